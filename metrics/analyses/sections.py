"""The sections that every task has. A task's own stand between the opening and the closing ones."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrics.analyses.breakdown.sections import BY_COLUMN, BY_PERIOD
from metrics.analyses.folds.words import what_is_covered
from metrics.analyses.many_models import ALL_MODELS, MOST_PAIRED, MOST_SHOWN, which_are_shown
from metrics.analyses.tuning_curve import TUNING
from metrics.finding import merged, none_found
from metrics.present.blocks import Beside, Block, Bullets, Charts, Figures, Medium, Sentence, SortableTable, Tone, chart
from metrics.present.section import Section

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

_MOST_FINDINGS = 20
_PRINTED = Medium.REPORT | Medium.TERMINAL


def _scoreboard(result: Evaluation, _: str | None) -> list[Block]:
    board = result.scoreboard()
    table, legend = board.table(models=result.leading()), board.legend()
    return [
        Figures(table, "scoreboard", legend, shown_in=~Medium.REPORT),
        Figures(table, "scoreboard", f"{legend} {what_is_covered(result.design)}", shown_in=Medium.REPORT),
        chart(board.chart, shown_in=Medium.REPORT),
    ]


def _findings(result: Evaluation, _: str | None) -> list[Block]:
    found = [f"{one.fault.title}. {one.text}" for one in merged(result.findings())]
    nothing = Sentence(none_found(result.task.faults), shown_in=Medium.REPORT)
    return [Bullets(found, _MOST_FINDINGS) if found else nothing]


def _differences(result: Evaluation, reference: str | None) -> list[Block]:
    comparison = result.comparison()
    method = f"The tests pair the models on the same {result.design.unit}. {what_is_covered(result.design)}"
    words = [Sentence(comparison.closest_call(reference) or ""), Sentence(method, Tone.QUIET, shown_in=Medium.PAGE)]
    words += [Sentence(shown, Tone.QUIET) for shown in [which_are_shown(result)] if shown]
    return [Beside([chart(lambda: comparison.forest_chart(reference))], words, (2, 1))]


def _folds(result: Evaluation, reference: str | None) -> list[Block]:
    if (folds := result.folds()) is None:
        return []
    wins = [Figures(folds.table(reference), "folds", folds.caption())] if len(result.names) > 1 else []
    return [Sentence(folds.sentence(reference)), chart(lambda: folds.chart(reference)), *wins]


def _pairs(result: Evaluation, _: str | None) -> list[Block]:
    caption = "p is Holm-adjusted over these pairs; the intervals are not. Undecided does not mean the same."
    if len(result.names) > MOST_PAIRED:
        caption = (
            "The leader against each model. p is adjusted for every possible pair, since any model could have led."
        )
    table = result.comparison().pairs_table()
    if len(result.names) > MOST_SHOWN:
        return [SortableTable(table.to_frame(), "all pairs", caption, [])]
    return [Figures(table, "all pairs", caption)]


def _training(result: Evaluation, _: str | None) -> list[Block]:
    return [chart(result.scoreboard().training_chart)]


def _weak_segments(result: Evaluation, _: str | None) -> list[Block]:
    segments = result.segments()
    if not segments.found():
        rule = "A segment is reported only when chance cannot explain it, after allowing for all that were tried."
        return [Sentence(rule, Tone.QUIET, shown_in=Medium.PAGE)]
    return [
        Charts(segments.charts, is_stacked=True),
        Figures(segments.table(), "weak segments", segments.method()),
    ]


def _has_rivals(result: Evaluation, _: str | None) -> bool:
    return len(result.names) > 1


def _has_a_reference(result: Evaluation, reference: str | None) -> bool:
    """A lone model is set against the baselines only where it is asked about."""
    return reference is not None or len(result.names) > 1


SCOREBOARD = Section("scoreboard", _scoreboard, heading="Scoreboard", also_in=_PRINTED)
FINDINGS = Section(
    "findings", _findings, page="scoreboard", tab="Chart and findings", heading="Findings", also_in=_PRINTED
)
MEANINGS = Section("meanings", page="scoreboard", tab="What the metrics mean")
TRAINING = Section(
    "training",
    _training,
    page="scoreboard",
    tab="Training against held-out",
    applies=lambda result, _: result.data.training is not None,
)
SHARING = Section("sharing", page="scoreboard", tab="Report and command")
DIFFERENCES = Section(
    "differences",
    _differences,
    page="compare",
    tab="Differences",
    heading="Differences",
    also_in=Medium.REPORT,
    applies=_has_a_reference,
)
FOLDS = Section(
    "folds",
    _folds,
    page="compare",
    tab="Fit by fit",
    heading="Fit by fit",
    also_in=Medium.REPORT,
    applies=lambda result, _: result.folds() is not None,
)
DUEL = Section("duel", page="compare", tab="Head to head", applies=_has_rivals)
PAIRS = Section("pairs", _pairs, page="compare", tab="All pairs", applies=_has_rivals)
WEAK_SEGMENTS = Section("weak-segments", _weak_segments, page="segments", tab="Weak segments")

OPENING = (SCOREBOARD, FINDINGS, TUNING, ALL_MODELS, MEANINGS, DIFFERENCES, FOLDS, DUEL, PAIRS)
CLOSING = (TRAINING, SHARING, WEAK_SEGMENTS, BY_COLUMN, BY_PERIOD)
