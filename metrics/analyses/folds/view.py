"""The ranking metric in each fit: its mean and SD, and who wins where."""

from __future__ import annotations

import statistics
from dataclasses import dataclass
from typing import TYPE_CHECKING

from metrics.analyses.folds.charts import Dots, linked_dots
from metrics.analyses.many_models import which_are_shown
from metrics.base.memo import memo
from metrics.base.text import UNDEFINED, counted, quoted
from metrics.charts.theme import Figure
from metrics.inference.fits import Fits
from metrics.present.tables import Cell, FigureTable, Heading, Row
from metrics.scoring.scorer import Scorer

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation


@dataclass(frozen=True)
class FoldValues:
    """The mean and SD are over the folds in which the metric is defined."""

    values: list[float | None]
    mean: float | None
    sd: float | None


class Folds:
    def __init__(self, result: Evaluation, fits: Fits) -> None:
        self._result = result
        self._metric = result.metric
        self._fits = fits
        self.names = fits.names
        self.noun = fits.noun

    @memo
    def of(self, scorer: Scorer) -> FoldValues:
        values = self._result.study.values_by_fit(self._metric, scorer)
        known = [value for value in values if value is not None]
        return FoldValues(
            values, statistics.fmean(known) if known else None, statistics.stdev(known) if len(known) > 1 else None
        )

    def heading(self) -> Heading:
        about = f"{self._metric.name} in each {self.noun}: the mean ± the standard deviation. That is no interval."
        return Heading(f"{self._metric.name} over {counted(self._fits.count, self.noun)}", about, "mean ± SD")

    def cell(self, scorer: Scorer) -> Cell:
        if scorer.is_baseline:
            return Cell("")
        found, show = self.of(scorer), self._metric.show
        if found.sd is None:
            return Cell(UNDEFINED, note=f"Undefined within single {self.noun}s.")
        lacking = found.values.count(None)
        note = f"Leaves out {counted(lacking, self.noun)} where it is undefined." if lacking else None
        text = f"{show(found.mean)} ± {show(found.sd, 2)}"
        return Cell(text, text, note=note)

    def wins(self, a: Scorer, b: Scorer) -> tuple[int, int]:
        """The folds in which a is better, and those in which b is."""
        badness = self._metric.badness
        pairs = zip(self.of(a).values, self.of(b).values, strict=True)
        known = [(badness(one), badness(other)) for one, other in pairs if one is not None and other is not None]
        return sum(one < other for one, other in known), sum(other < one for one, other in known)

    def sentence(self, reference: str | None = None) -> str:
        """The reference against its nearest rival."""
        anchor = self._result.scorer(reference)
        rival = next((one for one in self._result.in_order() if one is not anchor), None)
        if rival is None:
            return f"{self._metric.name} varies from {self.noun} to {self.noun}: {self.cell(anchor).text}."
        won, lost = self.wins(anchor, rival)
        said = f"{quoted(anchor.name)} beats {quoted(rival.name)} in {won} of {counted(self._fits.count, self.noun)}"
        return f"{said}, and loses in {lost}."

    @memo
    def table(self, reference: str | None = None) -> FigureTable:
        result, anchor = self._result, self._result.scorer(reference)
        rows = []
        for scorer in self._shown(anchor):
            counts = [Cell("") if scorer is anchor else Cell(str(count), count) for count in self.wins(scorer, anchor)]
            rows.append(Row(scorer.name, [self.cell(scorer), *counts], result.colour(scorer)))
        against = f"against {anchor.name}"
        return FigureTable("Model", [self.heading(), Heading("Won", hint=against), Heading("Lost", hint=against)], rows)

    @memo
    def chart(self, reference: str | None = None) -> Figure:
        result = self._result
        models = [
            Dots(one.name, result.colour(one), self.of(one).values, self.of(one).mean)
            for one in self._shown(result.scorer(reference))
        ]
        return linked_dots(self._metric, self.noun, self.names, models)

    def caption(self) -> str:
        caution = "Fits share their rows, so a count of wins proves little. The verdict is the test."
        return f"{caution} {which_are_shown(self._result)}".strip()

    def _shown(self, anchor: Scorer) -> list[Scorer]:
        first = self._result.leading()
        return first if anchor in first else [*first[:-1], anchor]
