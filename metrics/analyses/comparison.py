"""Whether the differences between models are real."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from metrics.analyses.duel import Duel
from metrics.analyses.verdict import explained
from metrics.base.memo import memo
from metrics.base.text import listing, p_figure, p_value, quoted
from metrics.charts.estimates import Mark, interval_chart
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.present.blocks import Block, Figures, Sentence
from metrics.present.display import Displayed
from metrics.present.tables import Cell, FigureTable, Heading, Row
from metrics.scoring.differences import Difference, Verdict, judged
from metrics.scoring.metric import Direction
from metrics.scoring.scorer import Scorer

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation


class Comparison(Displayed):
    def __init__(self, result: Evaluation) -> None:
        self._result = result
        self._metric = result.metric

    def against(self, reference: str | None = None) -> list[tuple[Scorer, Difference]]:
        """Every other model and each baseline, minus the reference. The baselines are their own family of tests."""
        result = self._result
        anchor = result.scorer(reference)
        models = [(one, result.between(one.name, anchor.name)) for one in result.leading() if one is not anchor]
        baselines = [one for one in result.study.fair_baselines() if one.supplies(self._metric.needs)]
        gaps = result.study.differences(self._metric, [(one, anchor) for one in baselines])
        return [
            *models,
            *((one, judged(gap, result.margin)) for one, gap in zip(baselines, gaps, strict=True)),
        ]

    def closest_call(self, reference: str | None = None) -> str | None:
        """The reference against its nearest rival, with the rows that would settle it."""
        gaps = [gap for _, gap in self.against(reference)]
        return self.explain(gaps[0]) if gaps else None

    def summary(self) -> list[Block]:
        pairs = [Figures(self.pairs_table(), "all pairs")] if len(self._result.names) > 1 else []
        return [Sentence(self.closest_call() or self._result.verdict()), *pairs]

    def explain(self, gap: Difference) -> str:
        return explained(gap, len(self._result.data), self._result.design.has_independent_rows)

    @memo
    def forest_chart(self, reference: str | None = None) -> Figure:
        anchor, metric = self._result.scorer(reference), self._metric
        marks = [
            Mark(
                scorer.name,
                gap.difference,
                gap.low,
                gap.high,
                self._result.colour(scorer),
                metric.show_difference(gap.difference),
                scorer.is_baseline,
                _outcome(gap),
            )
            for scorer, gap in self.against(reference)
        ]
        sides = {Direction.HIGHER: " (right is better)", Direction.LOWER: " (left is better)"}.get(metric.direction, "")
        return interval_chart(
            f"{metric.name} against {short_name(anchor.name, self._result.names)}",
            marks,
            f"Difference in {metric.in_sentence}{sides}",
            subtitle="Paired 95% intervals; the dashed line is no difference",
            is_percent=metric.is_percent,
            reference=0,
            margin=self._result.margin,
        )

    @memo
    def pairs_table(self) -> FigureTable:
        rows = []
        for gap in self._result.comparisons():
            winner = {Verdict.A_BETTER: gap.a, Verdict.B_BETTER: gap.b}.get(gap.verdict)
            verdict = f"{quoted(winner)} is better" if winner else gap.verdict.value
            ends = [self._metric.show_difference(end) for end in (gap.low, gap.high) if end is not None]
            difference = Cell(
                self._metric.show_difference(gap.difference), gap.difference, gap.low, gap.high, " to ".join(ends)
            )
            tests = [Cell(p_figure(p), p) for p in (gap.p, gap.p_adjusted)]
            rows.append(Row(f"{gap.a} − {gap.b}", [difference, *tests, Cell(verdict, verdict)]))
        headings = [f"Difference in {self._metric.in_sentence}", "p", "Adjusted p", "Verdict"]
        return FigureTable("Pair", [Heading(name) for name in headings], rows)

    @memo
    def depends_on_metric(self) -> str | None:
        """Says so when another of the usual metrics has another leader."""
        result = self._result
        leader = result.scorer()
        rivals: dict[str, list[str]] = {}
        for key in result.scoreboard().first_shown():
            metric = result.metrics[key]
            # Errors that cancel are no measure of accuracy.
            is_overall = metric.direction.ideal is None and not metric.is_one_sided
            ranked = result.ranked(metric) if is_overall else []
            if leader.value(self._metric) is None or leader not in ranked:
                continue
            if ranked[0].value(metric) != leader.value(metric):
                rivals.setdefault(ranked[0].name, []).append(metric.in_sentence)
        if not rivals:
            return None
        others = [f"{quoted(name)} on {listing(metrics)}" for name, metrics in rivals.items()]
        leads = f"{quoted(leader.name)} leads on {self._metric.in_sentence}"
        return f"The winner depends on the metric: {leads}, but {listing(others)}."

    @memo
    def duel(self, a: str, b: str) -> Duel[Any]:
        result = self._result
        return result.task.duel(result.scorer(a), result.scorer(b), result.colour(result.scorer(a)))


def _outcome(gap: Difference) -> str:
    if gap.rests_on_tuning and gap.verdict == Verdict.UNDECIDED:
        return "may be the threshold alone"
    words = {Verdict.A_BETTER: "better", Verdict.B_BETTER: "worse"}.get(gap.verdict, gap.verdict.value)
    return words if gap.verdict == Verdict.EQUIVALENT else f"{words}, {p_value(gap.p_adjusted)}"
