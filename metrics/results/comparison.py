"""Whether the differences between models are real, and where two models part ways."""

import numpy as np

from metrics.arrays import Floats, add_up, largest
from metrics.charts import scatter, theme
from metrics.charts.classification import matrix_chart
from metrics.charts.estimates import Mark, interval_chart
from metrics.charts.theme import Figure
from metrics.diagnostics import drawable
from metrics.findings.verdict import explained
from metrics.inference.paired import Difference, Verdict, judged
from metrics.memo import memo
from metrics.results.rows import Rows
from metrics.results.scoreboard import Scoreboard
from metrics.results.standings import Standings
from metrics.results.tables import Cell, FigureTable, Heading, Row
from metrics.scores.metric import Direction
from metrics.scores.scorer import Scorer
from metrics.settings import Task
from metrics.text import amount, listing, p_value, percent

_MOST_ROWS = 1_000


class Comparison:
    def __init__(self, standings: Standings) -> None:
        self._standings = standings
        self._metric = standings.metric

    def against(self, reference: str | None = None) -> list[tuple[Scorer, Difference]]:
        """Every other model and each baseline, minus the reference. The baselines are their own family of tests."""
        standings = self._standings
        anchor = standings.scorer(reference)
        models = [(one, standings.between(one.name, anchor.name)) for one in standings.in_order() if one is not anchor]
        baselines = [one for one in standings.contest.baselines() if one.supplies(self._metric.needs)]
        gaps = standings.contest.against(self._metric, baselines, anchor)
        return [
            *models,
            *((one, judged(gap, standings.settings.margin)) for one, gap in zip(baselines, gaps, strict=True)),
        ]

    def closest_call(self, reference: str | None = None) -> str | None:
        """The reference against its nearest rival, with the rows that would settle it."""
        gaps = [gap for _, gap in self.against(reference)]
        return self.explain(gaps[0]) if gaps else None

    def explain(self, gap: Difference) -> str:
        data = self._standings.data
        return explained(gap, len(data), data.group is None and data.time is None)

    @memo
    def forest_chart(self, reference: str | None = None) -> Figure:
        anchor, metric = self._standings.scorer(reference), self._metric
        marks = [
            Mark(
                scorer.name,
                gap.difference,
                gap.low,
                gap.high,
                self._standings.colour(scorer),
                "Undefined"
                if gap.difference is None
                else f"{metric.show_difference(gap.difference)} · {_outcome(gap)}",
                scorer not in self._standings.scorers,
            )
            for scorer, gap in self.against(reference)
        ]
        sides = {Direction.HIGHER: " (right is better)", Direction.LOWER: " (left is better)"}.get(metric.direction, "")
        return interval_chart(
            f"{metric.name} against {anchor.name}",
            marks,
            f"Difference in {metric.in_sentence}{sides}",
            subtitle="Paired 95% intervals; the dashed line is no difference",
            is_percent=metric.is_percent,
            reference=0,
            margin=self._standings.settings.margin,
        )

    @memo
    def pairs_table(self) -> FigureTable:
        rows = []
        for gap in self._standings.comparisons():
            winner = {Verdict.A_BETTER: gap.a, Verdict.B_BETTER: gap.b}.get(gap.verdict)
            verdict = f"{winner} is better" if winner else gap.verdict.value
            ends = [self._metric.show_difference(end) for end in (gap.low, gap.high) if end is not None]
            difference = Cell(
                self._metric.show_difference(gap.difference), gap.difference, gap.low, gap.high, " to ".join(ends)
            )
            tests = [Cell(p_value(p).removeprefix("p ").removeprefix("= "), p) for p in (gap.p, gap.p_adjusted)]
            rows.append(Row(f"{gap.a} − {gap.b}", [difference, *tests, Cell(verdict, verdict)]))
        headings = [f"Difference in {self._metric.in_sentence}", "p", "Adjusted p", "Verdict"]
        return FigureTable("Pair", [Heading(name) for name in headings], rows)

    @memo
    def depends_on_metric(self) -> str | None:
        """Says so when another of the usual metrics has another leader."""
        standings = self._standings
        leader = standings.scorer()
        rivals: dict[str, list[str]] = {}
        for key in Scoreboard(standings).first_shown():
            metric = standings.metrics[key]
            # Precision and recall trade off by design, and bias is no measure of accuracy.
            is_overall = metric.direction != Direction.NEAREST_ZERO and key not in ("precision", "recall")
            ranked = standings.ranked(metric) if is_overall else []
            if leader in ranked and ranked[0].value(metric) != leader.value(metric):
                rivals.setdefault(ranked[0].name, []).append(metric.in_sentence)
        if not rivals:
            return None
        others = [f"{name} on {listing(metrics)}" for name, metrics in rivals.items()]
        leads = f"{leader.name} leads on {self._metric.in_sentence}"
        return f"The winner depends on the metric: {leads}, but {listing(others)}."

    @memo
    def duel(self, a: str, b: str) -> "Duel":
        return Duel(self._standings, self._standings.scorer(a), self._standings.scorer(b))


def _outcome(gap: Difference) -> str:
    words = {Verdict.A_BETTER: "better", Verdict.B_BETTER: "worse"}.get(gap.verdict, gap.verdict.value)
    return words if gap.verdict == Verdict.EQUIVALENT else f"{words}, {p_value(gap.p_adjusted)}"


class Duel:
    """Two models, row by row."""

    def __init__(self, standings: Standings, a: Scorer, b: Scorer) -> None:
        self._data = standings.data
        self._a, self._b = a, b
        self._colour = standings.colour(a)
        self.has_cells = self._data.task != Task.REGRESSION

    @memo
    def sentence(self) -> str:
        a, b = self._a.name, self._b.name
        if self.has_cells:
            (_, only_a), (only_b, neither) = self._agreement()
            return (
                f"Only {a} is right on {amount(only_a)} rows, and only {b} on {amount(only_b)}. "
                f"Both are wrong on {amount(neither)}."
            )
        gaps = self._a.losses() - self._b.losses()
        first, second = (np.average(wins, weights=self._data.weights) for wins in (gaps < 0, gaps > 0))
        return f"{a} is closer on {percent(first)} of the rows, and {b} on {percent(second)}."

    @memo
    def chart(self) -> Figure:
        a, b = self._a.name, self._b.name
        if self.has_cells:
            sides = ["right", "wrong"]
            captions = [["both right", f"only {theme.label(a, 16)}"], [f"only {theme.label(b, 16)}", "both wrong"]]
            title = f"Where {a} and {b} disagree"
            return matrix_chart(
                title,
                self._agreement(),
                (a, sides),
                (b, sides),
                captions=captions,
                colours=(theme.NEUTRAL, theme.WRONG),
            )
        first, second = self._a.losses(), self._b.losses()
        equal = scatter.diagonal((0, min(first.max(), second.max())), f"Above this line, {a} is closer")
        points = drawable.cloud(first, second)
        return scatter.scatter(
            "Error against error",
            points,
            self._colour,
            f"Absolute error of {a}",
            f"Absolute error of {b}",
            extras=[equal],
        )

    def rows_won_by(self, name: str) -> Rows:
        """Where that model alone is right; for amounts, where it is closer by the most."""
        winner, loser = (self._a, self._b) if name == self._a.name else (self._b, self._a)
        lead = loser.losses() - winner.losses()
        if self.has_cells:
            return self._rows(np.flatnonzero(lead > 0))
        best = largest(lead, _MOST_ROWS)
        return self._rows(best[lead[best] > 0], {"Closer by": lead})

    def rows_in(self, cell: tuple[int, int]) -> Rows:
        return self._rows(np.flatnonzero((self._a.losses() == cell[0]) & (self._b.losses() == cell[1])))

    def rows(self, positions: list[int]) -> Rows:
        return self._rows(np.array(positions, np.int64))

    def _rows(self, positions: np.ndarray, extras: dict[str, Floats] | None = None) -> Rows:
        return Rows(self._data.frame, positions, extras or {}, (self._data.actual_name, self._a.name, self._b.name))

    @memo
    def _agreement(self) -> Floats:
        cells = (2 * self._a.losses() + self._b.losses()).astype(np.int64)
        return add_up(cells, self._data.weights, 4).reshape(2, 2)
