"""The breakdown that a name asks for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrics.analyses.breakdown.columns import meaningful, on_offer
from metrics.analyses.breakdown.levels import levels_of
from metrics.analyses.breakdown.tenths import TENTH, Tenths
from metrics.analyses.breakdown.view import Breakdown
from metrics.base.errors import InputError
from metrics.base.text import quoted

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation


def choices(result: Evaluation, model: str | None = None) -> list[str]:
    """The likeliest first. The tenths come before the ids, the truth and the predictions."""
    tenths = [TENTH] if has_tenths(result, model) else []
    likely = meaningful(result.data)
    return list(dict.fromkeys([*likely[:1], *tenths, *on_offer(result.data)]))


def has_tenths(result: Evaluation, model: str | None = None) -> bool:
    """A column of that name comes first."""
    return result.data.table.find(TENTH) is None and result.task.lens.outlook(result.scorer(model)) is not None


def opening_column(result: Evaluation, model: str | None = None) -> str | None:
    """The one that the options name, or else one that means something."""
    likely = meaningful(result.data) or ([TENTH] if has_tenths(result, model) else [])
    return result.settings.by or next(iter(likely), None)


def breakdown_of(
    result: Evaluation,
    column: str | None,
    reference: str | None = None,
    model: str | None = None,
    metric: str | None = None,
) -> Breakdown:
    table, opening = result.data.table, opening_column(result, model)
    if (column := column or opening) is None:
        raise InputError("No column parts these rows into levels. Name one.", option="by", choices=table.names)
    if reference is None and column == opening:
        reference = result.settings.reference_level
    if column.casefold() in (TENTH, "decile") and table.find(column) is None:
        return Tenths(result, model, reference, metric)
    if (found := table.find(column)) is None:
        message = f"{table.place.file} has no column {quoted(column)}."
        raise InputError(message, option="by", choices=choices(result, model))
    name = found.name
    return Breakdown(result, name, levels_of(result.study, result.task.lens, name), reference, metric)
