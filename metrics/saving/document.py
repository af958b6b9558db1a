"""The JSON in a saved file. Each field's name is a word of the format, which every later release must read.

A field may be added, with a default that means what its absence did. Any other change needs a new `FORMAT`.
"""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from metrics.intake.recipe import Recipe
from metrics.roles import Role, Scale
from metrics.task_names import TaskName

FORMAT = 1

Choices: TypeAlias = dict[str, Any]  # by the options' keywords


@dataclass(frozen=True)
class SavedFile:
    name: str
    sha256: str
    folder: str = ""  # only as much as tells it from the other files
    stored_as: str | None = None  # its member of the zip, unless the data were left out
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    left_out: tuple[int, ...] | None = None  # the lines that were no data, such as totals; None where they are many


@dataclass(frozen=True)
class Joining:
    """How the files became one table. But for the last, these are values of the options with these names."""

    id: str | None = None
    join: str | None = None
    truth_file: str | None = None
    model_column: str | None = None
    target_column: str | None = None
    sha256: str = ""  # of the columns' names, and the line that each of their cells came from


@dataclass(frozen=True)
class SavedColumn:
    name: str
    role: Role
    model: str | None = None
    classes: tuple[str, ...] = ()
    scale: Scale = Scale.AS_WRITTEN
    level: float | None = None
    quantile: float | None = None
    made: Recipe | None = None
    reason: str = ""


@dataclass(frozen=True)
class SavedRemedy:
    label: str
    options: Choices
    subject: str | None = None


@dataclass(frozen=True)
class Note:
    """What detection put on the receipt."""

    text: str
    file: str = ""
    is_warning: bool = False
    is_routine: bool = False
    remedies: tuple[SavedRemedy, ...] = ()
    parted_by: str = ""
    warns_if_leading: str | None = None
    unscored_models: tuple[str, ...] = ()


@dataclass(frozen=True)
class Resolved:
    """All that was worked out for one target."""

    target: str | None = None
    task: TaskName = field(kw_only=True)
    truth: str | None = None
    classes: tuple[str, ...] = ()
    positive: str | None = None
    is_lower_better: bool = False
    metric: str = field(kw_only=True)
    model_order: tuple[str, ...] = ()
    observation: tuple[str, ...] = ()
    repeats_keep_order: bool = False
    choices: Choices | None = None  # where some of the document's are for other targets
    joining: Joining = field(kw_only=True)
    columns: tuple[SavedColumn, ...] = field(kw_only=True)  # after the first target, without the others' columns
    # The rest, like a column's reason, may quote the data, so they are left out with it.
    task_reason: str = ""
    positive_reason: str = ""
    notes: tuple[Note, ...] = ()
    rows: int | None = None
    figures: dict[str, float | None] = field(default_factory=dict)  # each model's value of the metric


@dataclass(frozen=True)
class Document:
    format: int
    files: tuple[SavedFile, ...]
    choices: Choices
    own_metrics: tuple[str, ...] = ()
    targets: tuple[str, ...] = ()
    resolved: tuple[Resolved, ...] = field(kw_only=True)  # all labels together first; none for a target that failed
    sha256: str = ""  # of all the rest. Once read, it is empty if that was edited

    @property
    def has_data(self) -> bool:
        return all(file.stored_as for file in self.files)

    def for_target(self, target: str | None) -> Resolved | None:
        """With no target named: the only one, all labels together, or else the first that could be scored."""
        return next((one for one in self.resolved if target in (None, one.target)), None)
