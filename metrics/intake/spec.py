"""What every column of a table is, as plain data. `columns.propose` writes it, and all later work only reads it."""

from dataclasses import dataclass
from typing import Any

from metrics.roles import SCORED, Role, Scale
from metrics.task_names import TaskName


@dataclass(frozen=True)
class Use:
    """One column's role."""

    column: str
    role: Role
    reason: str
    model: str | None = None
    classes: tuple[str, ...] = ()  # the class that a score or a one-hot flag is for; one for each value of a list
    level: float | None = None  # the coverage that a bound promises
    scale: Scale = Scale.AS_WRITTEN
    quantile: float | None = None  # the one that a bound of known level, or a median, is


@dataclass(frozen=True)
class ColumnSpec:
    uses: tuple[Use, ...]  # in the table's order. A column has a second use only where the user gave it two roles
    task: TaskName | None = None  # None, as is the truth, while a question is open
    truth: str | None = None  # its name, which for a one-hot truth is no column's
    model_order: tuple[str, ...] = ()  # as the user listed them; the others follow in the table's order
    classes: tuple[str, ...] = ()
    positive: str | None = None
    task_reason: str = ""
    positive_reason: str = ""
    is_lower_better: bool = False  # of item scores
    observation: tuple[str, ...] = ()  # the columns by which a row is known again in another fold or repeat
    repeats_keep_order: bool = False  # a row is then known again by its place in its repeat
    targets: tuple[str, ...] = ()  # where there are several targets or labels, each of which `target` can open
    target: str | None = None  # the one that is open; None for all labels together

    def having(self, *roles: Role, model: str | None = None) -> list[Use]:
        return [use for use in self.uses if use.role in roles and model in (None, use.model)]

    def column_for(self, role: Role) -> str | None:
        return next((use.column for use in self.having(role)), None)

    def by_column(self) -> dict[str, Use]:
        found: dict[str, Use] = {}
        for use in self.uses:
            found.setdefault(use.column, use)
        return found

    def models(self) -> dict[str, list[Use]]:
        """The columns that are scored, by model."""
        found: dict[str, list[Use]] = {}
        for use in self.having(*SCORED):
            found.setdefault(use.model or use.column, []).append(use)
        return {model: found[model] for model in (*self.model_order, *found) if model in found}

    def to_dict(self) -> dict[str, dict[str, Any]]:
        return {
            column: {
                "role": use.role.value,
                "model": use.model,
                "reason": use.reason,
                "classes": list(use.classes),
                "level": use.level,
                "quantile": use.quantile,
                "scale": use.scale.value,
            }
            for column, use in self.by_column().items()
        }
