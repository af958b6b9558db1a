"""What the user said about the columns."""

from dataclasses import replace

from metrics.base.errors import InputError
from metrics.command_line import parted
from metrics.intake import names
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.table import Column, Table, unique_name
from metrics.intake.values import relabelled, rescaled
from metrics.roles import ROLES, SCALES, Role, Scale
from metrics.settings import Settings


def rewritten_as_chosen(table: Table, settings: Settings) -> Table:
    """The table with the user's scales and classes applied, so that steps judge the values that will be scored."""
    rewritten = _rewritings(table, settings)
    columns = (
        relabelled(rescaled(c, rewritten[c][0]), rewritten[c][1]) if c in rewritten else c for c in table.columns
    )
    return replace(table, columns=tuple(columns))


def record_rewritings(draft: Draft, written: Table) -> None:
    for column, (scale, classes) in _rewritings(written, draft.settings).items():
        own = draft.table.column(column.name)
        draft.refine(own, scale=scale, classes=classes or draft.uses[own].classes)
        if scale != Scale.AS_WRITTEN:
            draft.note(f"{column.name} was converted, since you said that it is written in {SCALES[scale]}.")


def _rewritings(table: Table, settings: Settings) -> dict[Column, tuple[Scale, tuple[str, ...]]]:
    """Each column's chosen scale, and the classes that its labels stand for where `class_of` lists several."""
    scales, classes = said_of(table, settings, "scale_of"), said_of(table, settings, "class_of")
    recoded = {
        column: listed
        for column, text in classes.items()
        if len(listed := parted(text)) > 1 and not evidence.is_fractional(column) and not column.glance().parts()
    }
    return {c: (Scale(scales.get(c, Scale.AS_WRITTEN)), recoded.get(c, ())) for c in (*scales, *recoded)}


def apply_choices(draft: Draft) -> None:
    table, settings = draft.table, draft.settings
    if settings.actual is not None:
        draft.choose(table.column(settings.actual, "actual"), Role.TRUTH)
    for column, role in said_of(table, settings, "role_of").items():
        if role == Role.MODEL_NAME:
            raise column.error("can name the models only through its own option.", "model_column", [column.name])
        if role == Role.TARGET_NAME:
            raise column.error("can name the targets only through its own option.", "target_column", [column.name])
        draft.choose(column, Role(role))
    _choose_models(draft)
    for column, model in said_of(table, settings, "model_of").items():
        draft.choose(column, Role.PREDICTION)
        if ROLES[draft.uses[column].role].has_model:
            draft.refine(column, model=model)


def said_of(table: Table, settings: Settings, option: str) -> dict[Column, str]:
    """An option for each column. A header that a join has renamed stands for its columns in the first file."""
    said: dict[Column, str] = {}
    for name, value in getattr(settings, option) or ():
        renamed = [] if table.find(name) else [column for column in table.columns if column.header == name]
        columns = [column for column in renamed if column.place == renamed[0].place] or [table.column(name, option)]
        said |= dict.fromkeys(columns, value)
    return said


def _choose_models(draft: Draft) -> None:
    taken: list[str] = []
    settled = set(draft.uses)
    for name, wanted in draft.settings.models or ():
        columns = dict.fromkeys(column for one in wanted for column in _columns_called(one, draft.table))
        if not columns:
            raise InputError(f"The model {name} has no column. Give it one.", option="models")
        if name is not None:
            taken.append(unique_name(name, taken))
        for column in columns:
            if column in draft.having(Role.TRUTH):
                raise column.error("cannot be both the truth and a prediction. Choose another column.", "models")
            choose = draft.choose if name is None or column in settled else draft.choose_again
            choose(column, Role.PREDICTION, model=None if name is None else taken[-1])


def _columns_called(name: str, table: Table) -> list[Column]:
    """A name that is no column's may be the header that the models of a join share, or one of those models."""
    if table.find(name) is None:
        owned = [column for column in table.columns if column.owner]
        for columns in (
            [column for column in owned if column.header == name],
            [column for column in owned if column.owner == name and not names.says_by_product(column.words)],
        ):
            if columns:
                return columns
    return [table.column(name, "models")]
