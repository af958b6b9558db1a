"""A spec as a table that people can edit. Each edit becomes options, and leaves every other choice as it was."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any

import numpy as np
import pandas as pd

from metrics.base.text import listing
from metrics.command_line import joined
from metrics.intake.spec import ColumnSpec, Use
from metrics.intake.table import Table
from metrics.roles import OF_RANGE, ROLES, Role, Scale
from metrics.settings import OFF, PER_MODEL, Settings

Options = dict[str, Any]

_IN_VIEW = 11  # rows
_LONGEST_VALUE = 12


class Field(StrEnum):
    COLUMN = "Column"
    VALUES = "First values"
    ROLE = "Role"
    MODEL = "Model"
    CLASS = "Class"
    SCALE = "Written as"
    REASON = "Why"


class ColumnTable:
    def __init__(self, table: Table, spec: ColumnSpec) -> None:
        self._table = table
        self.spec = spec
        self._uses = list(spec.by_column().values())
        if len(self._uses) > _IN_VIEW:  # what is scored must not hide under the features
            self._uses.sort(key=lambda use: (use.role != Role.TRUTH, use.role == Role.FEATURE))

    def to_frame(self) -> pd.DataFrame:
        """Class and scale appear only where some column has one."""
        fields = {
            Field.COLUMN: [use.column for use in self._uses],
            Field.VALUES: [self._first_values(use.column) for use in self._uses],
            Field.ROLE: [use.role.value for use in self._uses],
            Field.MODEL: [use.model or "" for use in self._uses],
            Field.CLASS: [use.classes[0] if len(use.classes) == 1 else joined(use.classes, ",") for use in self._uses],
            Field.SCALE: [use.scale.value for use in self._uses],
            Field.REASON: [use.reason for use in self._uses],
        }
        is_shown = {
            Field.CLASS: any(fields[Field.CLASS]),
            Field.SCALE: set(fields[Field.SCALE]) != {Scale.AS_WRITTEN},
        }
        return pd.DataFrame({field.value: cells for field, cells in fields.items() if is_shown.get(field, True)})

    def summary(self) -> list[str]:
        """A line for each role that some column has."""
        columns = {role: [use.column for use in self.spec.having(role)] for role in ROLES}
        return [f"{ROLES[role].label}: {listing(own, 12)}" for role, own in columns.items() if own]

    def edit(self, settings: Settings, row: int, field: str, value: str | None) -> Options:
        use, value = self._uses[row], (value or "").strip()
        if field == Field.ROLE:
            return self._with_role(settings, use, Role(value))
        if field == Field.MODEL:
            return self._with_model(settings, use, value)
        if field == Field.CLASS:
            return self._with_class(settings, use, value)
        return {"scale_of": _updated(settings.scale_of, {one.column: value for one in self._family(use)})}

    def _first_values(self, name: str) -> str:
        column = self._table.find(name)
        cells = column.written(np.arange(min(3, len(self._table)))) if column else self._table.model_columns[name]
        texts = [" ".join(cell.split()) or "–" for cell in cells]
        return ", ".join(text if len(text) <= _LONGEST_VALUE else f"{text[: _LONGEST_VALUE - 3]}…" for text in texts)

    def _family(self, use: Use) -> list[Use]:
        """A model's scores for its classes stay together, as do a hidden model's columns and a one-hot truth's."""
        return (
            self.spec.having(use.role, model=use.model) if use.role in (Role.SCORE, Role.HIDDEN, Role.TRUTH) else [use]
        )

    def _with_role(self, settings: Settings, use: Use, role: Role) -> Options:
        old, new = ROLES[use.role], ROLES[role]
        # A role that was found is switched off, or another column would be found for it. One that was chosen is not.
        is_found = use.role != Role.TRUTH and old.option and getattr(settings, old.option) is None
        options: Options = {old.option: OFF if is_found else None} if old.option else {}
        if role == Role.TRUTH:
            return options | as_truth(settings, use.column)
        if new.option:
            others = {column: one for column, one in settings.role_of or () if one != role and column != use.column}
            own = (
                {} if role in (Role.MODEL_NAME, Role.TARGET_NAME) else {use.column: role}
            )  # so that it gives up its present role
            return options | _forgetting(settings, use.column) | {new.option: use.column, "role_of": others | own}
        moved = self.spec.models()[str(use.model)] if role == Role.HIDDEN and old.is_scored else self._family(use)
        if use.role == Role.HIDDEN and new.is_scored and len(moved) > 1:
            role = Role.PREDICTION  # which of them are labels, and which scores, shows in their values
        return options | {"role_of": _updated(settings.role_of, {one.column: role for one in moved})}

    def _with_model(self, settings: Settings, use: Use, name: str) -> Options:
        """A new name renames the model, another model's name moves the column there, and none parts it from its own."""
        other = [one for one in self._uses if one.model == name]
        if not name or other or not use.model or use.role in OF_RANGE:
            moved = {one.column: name or use.column for one in (*other, *self._family(use))}
            options: Options = {} if ROLES[use.role].has_model else self._with_role(settings, use, Role.PREDICTION)
            return options | {"model_of": _updated(settings.model_of, moved)}
        own = {one.column: name for one in self._uses if one.model == use.model}
        per_model = {option: given for option in PER_MODEL if isinstance(given := getattr(settings, option), tuple)}
        renamed = {
            o: {name if model == use.model else model: n for model, n in given} for o, given in per_model.items()
        }
        return {"model_of": _updated(settings.model_of, own), **renamed}

    def _with_class(self, settings: Settings, use: Use, label: str) -> Options:
        """The column that had this class takes the old one. The positive class stays what it is."""
        swapped = {one.column: use.classes[0] for one in self._family(use) if one.classes == (label,) and use.classes}
        chosen = _updated(settings.class_of, swapped | {use.column: label})
        positive = None if use.role == Role.TRUTH else self.spec.positive
        return {"class_of": {column: one for column, one in chosen.items() if one}, "positive": positive}


def as_truth(settings: Settings, column: str) -> Options:
    return _forgetting(settings, column) | {"actual": column}


def _forgetting(settings: Settings, column: str) -> Options:
    """Without the role and the model that this column was given."""
    options = [facts.option for facts in ROLES.values() if facts.option and getattr(settings, facts.option) == column]
    given = {option: getattr(settings, option) or () for option in ("role_of", "model_of")}
    kept = {option: {name: value for name, value in pairs if name != column} for option, pairs in given.items()}
    return dict.fromkeys(options) | kept


def _updated(pairs: Iterable[tuple[str, str]] | None, changes: Mapping[str, str]) -> dict[str, str]:
    return {**dict(pairs or ()), **changes}
