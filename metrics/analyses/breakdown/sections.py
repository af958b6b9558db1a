"""A breakdown as blocks, for the Segments page, the report and the command."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from metrics.analyses.breakdown import change
from metrics.analyses.breakdown.choice import opening_column
from metrics.analyses.breakdown.columns import meaningful, period_names
from metrics.analyses.breakdown.tenths import Tenths
from metrics.analyses.breakdown.view import Breakdown
from metrics.base.errors import InputError
from metrics.base.text import quoted
from metrics.inference.design import FEW_ROWS
from metrics.present.blocks import Block, Charts, Figures, Medium, Sentence, Tone, chart
from metrics.present.section import Section
from metrics.present.tables import FigureTable

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation


def answer(result: Evaluation, found: Breakdown, model: str | None = None, metric: str | None = None) -> list[Block]:
    """A sentence, and the charts that show it."""
    means = chart(lambda: found.means_chart(model))
    if isinstance(found, Tenths):
        return [Sentence(found.sentence()), means]
    metric = metric or found.opening_metric(model)
    said = _in_words(result, found, model, metric)
    if found.is_over_time and found.has_means(model):
        return [Sentence(said), Charts(lambda: [found.means_chart(model), found.chart(metric)])]
    return [Sentence(said), chart(lambda: found.chart(metric))]


def tables(found: Breakdown, model: str | None = None, keys: Sequence[str] = ()) -> list[Block]:
    """One model's levels, and the gaps between them."""
    levels = Figures(found.model_table(model, keys), f"by {found.column}", found.caption(model, keys))
    if isinstance(found, Tenths) and found.reference is None:
        return [levels]
    gaps = found.gap_table(model, keys)
    if not (gaps.rows and gaps.headings):
        return [levels]
    if found.reference is None:
        return [levels, Figures(gaps, "gaps", found.gap_caption())]
    return [
        levels,
        Figures(gaps, "gaps", found.gap_caption(), shown_in=Medium.PAGE),
        Figures(_every_other_column(gaps, 0), "differences", found.gap_caption(), shown_in=~Medium.PAGE),
        Figures(_every_other_column(gaps, 1), "ratios", shown_in=~Medium.PAGE),
    ]


def _every_other_column(table: FigureTable, first: int) -> FigureTable:
    """Differences and ratios together are too wide to print."""
    rows = [replace(row, cells=row.cells[first::2]) for row in table.rows]
    return FigureTable(table.corner, table.headings[first::2], rows)


def in_full(result: Evaluation, found: Breakdown) -> list[Block]:
    """The leader in every figure, and then the leading models in one."""
    if isinstance(found, Tenths):
        return [*answer(result, found), *tables(found)]
    metric = result.metrics[found.opening_metric()]
    blocks = [*answer(result, found), *tables(found, keys=found.usual_metrics(metric=metric.key))]
    if len(result.names) == 1:
        return blocks
    return [*blocks, Figures(found.table(metric.key), "by model", f"The {metric.in_sentence} of each leading model.")]


def _in_words(result: Evaluation, found: Breakdown, model: str | None, metric: str | None) -> str:
    """Over time, whether the model changed comes first, and then what could not be looked at."""
    gaps, unscored = [found.sentence(model, metric), found.other_gaps(model, metric)], found.about_unscored(model)
    scorer, study, lens = result.scorer(model), result.study, result.task.lens
    if not found.is_over_time or change.CHANGED not in result.task.faults or len(found.levels) < 2:
        said = [unscored, *gaps]
    elif not (checked := change.checked(found.levels[0].levels)):
        said = [unscored, *gaps, f"No change over time was looked for, since that takes periods of {FEW_ROWS} rows."]
    elif changed := change.change_by(study, lens, scorer, found.column):
        said = [f"{quoted(scorer.name)} changed.", changed, unscored]
    else:
        small = f", among those of {FEW_ROWS} rows" if len(checked) < len(found.levels) else ""
        which = "scored period" if unscored else "period"
        said = [unscored, f"No {which} stands out from the rest both clearly and by much{small}.", *gaps]
    return " ".join(filter(None, said))


def _reported(result: Evaluation, column: str | None) -> list[Block]:
    try:
        return in_full(result, result.breakdown(column))
    except InputError as error:
        return [Sentence(str(error), Tone.NOTICE)]


def opening_period(result: Evaluation, model: str | None = None) -> str:
    """The column that the options name, or else the one that shows a change, or else the likeliest."""
    names = period_names(result.data)
    return next(filter(None, [_asked_period(result), _changed_column(result, model), *names]))


def _asked_period(result: Evaluation) -> str | None:
    column = result.data.table.find(result.settings.by) if result.settings.by else None
    return column.name if column and column.name in period_names(result.data) else None


def _changed_column(result: Evaluation, model: str | None) -> str | None:
    is_checked = change.CHANGED in result.task.faults
    return change.changed_column(result.study, result.task.lens, result.scorer(model)) if is_checked else None


def _by_period(result: Evaluation, _: str | None) -> list[Block]:
    """Unasked, a report has it only for periods large enough to check, and their table only with something to see."""
    name = opening_period(result)
    if _asked_period(result):
        return _reported(result, name)
    if (periods := change.periods_of(result.study, result.task.lens, name)) is None or not change.checked(periods):
        return []
    found = Breakdown(result, name, periods)
    has_news = _changed_column(result, None) or found.outlooks(result.scorer())
    return [*answer(result, found), *(tables(found)[:1] if has_news else [])]


def _by_column(result: Evaluation, _: str | None) -> list[Block]:
    """Unasked, it is by a column of few values, and only for a task that says what to compare."""
    is_worthwhile = result.settings.by or (result.task.lens.compared and meaningful(result.data, only_few_values=True))
    is_by_period = _asked_period(result) or opening_column(result) in period_names(result.data)
    return _reported(result, None) if is_worthwhile and not is_by_period else []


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
    applies=lambda result, _: bool(period_names(result.data)),
)
