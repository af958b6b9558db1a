"""A spec while it is being written. The first step to give a column its role decides it."""

from copy import copy
from dataclasses import replace
from typing import Any

from metrics.intake.cells.labels import sort_key
from metrics.intake.receipt import Entry
from metrics.intake.spec import ColumnSpec, Use
from metrics.intake.table import Column, Table
from metrics.roles import SCORED, Role
from metrics.settings import Settings
from metrics.task_names import Holds

CHOSEN = "You chose it."


class Draft:
    truth: Column  # as it is scored: a one-hot truth as one column, and without ignored labels
    truth_holds: Holds
    said_to_hold: Holds | None = None  # what the truth must hold for the task that the user chose
    is_truth_named = True  # by the user, a layout or its own name
    has_truth_and_models = False  # one step found both, so those that look for either are passed over
    are_targets_side_by_side = False  # so that models' names have their target's in them

    def __init__(self, table: Table, settings: Settings) -> None:
        self.table = table
        self.settings = settings
        # By name, so that no step can depend on the order of the columns.
        self.columns = sorted(table.columns, key=lambda column: sort_key(column.name))
        self.uses: dict[Column, Use] = {}
        self.chosen: set[Column] = set()  # the columns whose role the user gave
        self.rewritten: dict[str, Column] = {}  # by name, those that are scored with other cells than were written
        self.receipt: list[Entry] = []
        self.whole = ColumnSpec(())  # what is settled about the table as a whole

    def copy_for(self, target: str | None) -> "Draft":
        """One that later steps can write in without changing this one."""
        draft = copy(self)
        vars(draft).update({name: copy(one) for name, one in vars(self).items() if isinstance(one, list | dict | set)})
        draft.settings = replace(self.settings, target=target)
        return draft

    def free(self) -> list[Column]:
        return [column for column in self.columns if column not in self.uses]

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column in self.uses and self.uses[column].role in roles]

    def is_settled(self, role: Role) -> bool:
        """For a role with an option of its name: a column has it, or the user said that none does."""
        return getattr(self.settings, role) is not None or bool(self.having(role))

    def outputs(self) -> list[Column]:
        return self.having(*SCORED, Role.HIDDEN)

    def assign(self, column: Column, role: Role, reason: str, **details: Any) -> None:
        self.uses.setdefault(column, Use(column.name, role, reason, **details))

    def assign_again(self, column: Column, role: Role, reason: str, **details: Any) -> None:
        """A column may serve twice: a date as time and group, or one score in two models."""
        self.assign(self._unassigned(column), role, reason, **details)

    def choose(self, column: Column, role: Role, **details: Any) -> None:
        """As `assign`, for a role that the user gave."""
        if column not in self.uses:
            self.chosen.add(column)
            self.assign(column, role, CHOSEN, **details)

    def choose_again(self, column: Column, role: Role, **details: Any) -> None:
        self.choose(self._unassigned(column), role, **details)

    def _unassigned(self, column: Column) -> Column:
        """The column itself, or a new copy of it if it has a role already."""
        if column in self.uses:
            column = replace(column)
            self.columns.append(column)
        return column

    def add_column(self, column: Column) -> Column:
        """One that was made from others. It is returned under a name of its own."""
        self.table = self.table.with_column(column)
        self.columns.append(self.table.columns[-1])
        return self.columns[-1]

    def add_output(self, column: Column, reason: str) -> None:
        """Whether it holds labels or scores, and for which model, is worked out once all outputs are known."""
        if self.settings.models is None:
            self.assign(column, Role.PREDICTION, reason)
        else:
            self.assign(column, Role.HIDDEN, "It is not among the models that you chose.")

    def refine(self, column: Column, **details: Any) -> None:
        """Adds what only a later step can know, such as the model or the class."""
        self.uses[column] = replace(self.uses[column], **details)

    def settle(self, **facts: Any) -> None:
        self.whole = replace(self.whole, **facts)

    def note(self, sentence: str) -> None:
        self.receipt.append(Entry(sentence, file=self.table.place.file))

    def spec(self) -> ColumnSpec:
        why = "The same rows come back under each of its values."
        stacked = [Use(name, Role.MODEL_NAME, why) for name in self.table.model_columns]
        in_order = dict.fromkeys([*self.table.columns, *self.uses])
        return replace(self.whole, uses=(*stacked, *(self.uses[column] for column in in_order)))
