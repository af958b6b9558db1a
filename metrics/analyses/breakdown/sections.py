"""A breakdown as blocks, for the Segments page, the report and the command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from metrics.analyses.breakdown import change
from metrics.analyses.breakdown.choice import opening_column
from metrics.analyses.breakdown.columns import meaningful, period_column
from metrics.analyses.breakdown.tenths import Tenths
from metrics.analyses.breakdown.view import Breakdown
from metrics.base.errors import InputError
from metrics.base.text import quoted
from metrics.inference.design import FEW_ROWS
from metrics.present.blocks import Block, Charts, Figures, Medium, Sentence, Tone, chart
from metrics.present.section import Section

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation


def answer(result: Evaluation, found: Breakdown, model: str | None = None, metric: str | None = None) -> list[Block]:
    """A sentence, and the charts that show it."""
    means = chart(lambda: found.means_chart(model))
    if isinstance(found, Tenths):
        return [Sentence(found.sentence()), means]
    said = _in_words(result, found, model, metric)
    if found.is_over_time and found.has_means(model):
        return [Sentence(said), Charts(lambda: [found.means_chart(model), found.chart(metric)])]
    return [Sentence(said), chart(lambda: found.chart(metric))]


def tables(found: Breakdown, model: str | None = None, keys: Sequence[str] = ()) -> list[Block]:
    """One model's levels, and the gaps between them."""
    levels = Figures(found.model_table(model, keys), f"by {found.column}", found.caption(model))
    if isinstance(found, Tenths) and found.reference is None:
        return [levels]
    gaps = found.gap_table(model, keys)
    return [levels, Figures(gaps, "gaps", found.gap_caption())] if gaps.rows and gaps.headings else [levels]


def in_full(result: Evaluation, found: Breakdown) -> list[Block]:
    """The leader in every figure, and then the leading models in one."""
    blocks = [*answer(result, found), *tables(found)]
    if len(result.names) == 1 or isinstance(found, Tenths):
        return blocks
    return [*blocks, Figures(found.table(), "by model", f"The {found.metric.in_sentence} of each leading model.")]


def _in_words(result: Evaluation, found: Breakdown, model: str | None, metric: str | None) -> str:
    """Over time, whether the model changed comes first."""
    gaps = f"{found.sentence(model, metric)} {found.other_gaps(model, metric)}".strip()
    if not found.is_over_time or change.CHANGED not in result.task.faults or len(found.levels) < 2:
        return gaps
    scorer, periods = result.scorer(model), change.periods_of(result.study, result.task.lens)
    if periods is None or not change.checked(periods):
        return f"{gaps} No change over time was looked for, since that takes periods of {FEW_ROWS} rows."
    if changes := change.changes(result.study, result.task.lens, scorer):
        return f"{quoted(scorer.name)} changed. {changes[0].text}"
    small = f", among those of {FEW_ROWS} rows" if len(change.checked(periods)) < len(periods.each) else ""
    return f"No period stands out from the rest both clearly and by much{small}. {gaps}"


def _reported(result: Evaluation, column: str | None) -> list[Block]:
    try:
        return in_full(result, result.breakdown(column))
    except InputError as error:
        return [Sentence(str(error), Tone.NOTICE)]


def period_name(result: Evaluation) -> str | None:
    column = period_column(result.data)
    return column.name if column else None


def _by_period(result: Evaluation, _: str | None) -> list[Block]:
    """Unasked, a report has it only where the periods are large enough to be checked."""
    periods, name = change.periods_of(result.study, result.task.lens), period_name(result)
    return _reported(result, name) if result.settings.by == name or (periods and change.checked(periods)) else []


def _by_column(result: Evaluation, _: str | None) -> list[Block]:
    """Unasked, it is by a column of few values, and only for a task that says what to compare."""
    is_worthwhile = result.settings.by or (result.task.lens.compared and meaningful(result.data, only_few_values=True))
    return _reported(result, None) if is_worthwhile and opening_column(result) != period_name(result) else []


BY_COLUMN = Section(
    "by-column", _by_column, page="segments", tab="By column", heading="Breakdown", also_in=Medium.REPORT
)
BY_PERIOD = Section(
    change.BY_PERIOD,
    _by_period,
    page="segments",
    tab="By period",
    heading="By period",
    also_in=Medium.REPORT,
    applies=lambda result, _: period_name(result) is not None,
)
