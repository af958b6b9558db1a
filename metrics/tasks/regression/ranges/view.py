"""Whether the models' ranges keep their promises: sentences, tables and charts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from metrics.base.memo import memo
from metrics.base.text import amount, counted, listing, percent, quoted
from metrics.charts import theme
from metrics.charts.estimates import Mark, grouped_interval_chart
from metrics.charts.theme import Figure
from metrics.present.blocks import Block, Charts, Figures, Medium, Sentence, Tone
from metrics.present.tables import Cell, FigureTable, Heading, Row, metric_cells
from metrics.scoring.metric import Metric
from metrics.tasks.regression.ranges import catalogue, charts
from metrics.tasks.regression.ranges.coverage import Horizon, Reading, Share, horizons_of
from metrics.tasks.regression.ranges.outputs import Band, Range, ends_of
from metrics.tasks.regression.scorer import AmountScorer

if TYPE_CHECKING:
    from metrics.tasks.regression.evaluation import RegressionEvaluation

_MOST_DRAWN = 6  # models
_MANY_TIES = 0.02
_OF_INTERVAL = {Reading.TOO_FEW: "too narrow", Reading.TOO_MANY: "too wide"}
_OF_QUANTILE = {Reading.TOO_FEW: "too low", Reading.TOO_MANY: "too high"}
_OTHERWISE = {Reading.TIED: "unclear: ties", Reading.UNDECIDED: "no clear fault", Reading.UNTESTED: "not tested"}


class Coverage:
    def __init__(self, result: RegressionEvaluation) -> None:
        self._result = result
        self._promised = result.settings.interval_level
        self._compared_at = catalogue.Levels.shared_by(result.data.models, self._promised).interval
        ranged = [scorer for one in result.in_order() if (scorer := result.scorer(one.name)).model.range]
        self.scorers = [scorer for scorer in ranged if scorer in result.leading()] or ranged[:_MOST_DRAWN]
        self.bands = [(scorer, band) for scorer in self.scorers for band in self.bands_of(scorer.name)]

    def bands_of(self, model: str) -> list[Band]:
        """The one that its figures are for, and then the others, the widest first."""
        own = self._range(model)
        return sorted(own.bands().values(), key=lambda band: band.level != self._compared_at) if own else []

    @property
    def needs_level(self) -> bool:
        """There is a level to state, or several to choose from."""
        levels = {band.level for _, band in self.bands}
        return self._promised is not None or None in levels or len(levels) > 1

    def blocks(self, model: str | None) -> list[Block]:
        """For the model in view, or else the first that has a range."""
        name = model or self.scorers[0].name
        said = " ".join(filter(None, [self.sentence(name), self.horizon_sentence(name)]))
        found: list[Block] = [Sentence(said), Charts(self.charts)]
        if self.bands:
            caption = "Under each figure is its 95% interval. Each reading is a test of its own."
            found.append(Figures(self.table(name), "prediction intervals", caption))
        if self._horizons():
            found.append(Charts(lambda: [self.horizon_chart()]))
        if any(horizon.has_few_times for horizon in self._horizons()):
            why = (
                "With so few times at a horizon, its interval comes from the series or rows, and holds for those times."
            )
            found.append(Sentence(why, Tone.QUIET, shown_in=Medium.PAGE | Medium.REPORT))
        return found

    def reading(self, model: str) -> Reading:
        """Of the interval that the models are compared at."""
        return self._inside(self._result.scorer(model), self._compared_at).reading

    def remark(self, model: str) -> str | None:
        """For the verdict, which may rest on a metric that is blind to a faulty interval."""
        share = self._inside(self._result.scorer(model), self._compared_at)
        if not share.reading.is_fault or share.is_slight or share.promised is None:
            return None
        often = percent(share.with_ties.value)
        return f"Its {100 * share.promised:g}% interval is {_OF_INTERVAL[share.reading]}, and holds {often}."

    def sentence(self, model: str) -> str:
        if (own := self._range(model)) is None:
            return f"The file has no quantiles or bounds for {quoted(model)}."
        bands = self.bands_of(model)
        said = self._of_band(model, bands[0]) if bands else [self._of_quantile(model, max(own.quantiles, key=_depth))]
        if self._promised and bands and bands[0].level != round(self._promised, 6):
            said.append(f"It has no {percent(self._promised)} interval.")
        if crossed := int(np.count_nonzero(own.crossed())):
            said.append(
                f"Its quantiles or bounds cross in {counted(crossed, 'row')}; a crossed interval covers nothing."
            )
        return " ".join(said)

    def horizon_sentence(self, model: str) -> str:
        """Of the first and the last, which are not picked by their results."""
        if not self._horizons() or self._result.scorer(model) not in self._drawn_by_horizon():
            return ""
        said = []
        for horizon in (self._horizons()[0], self._horizons()[-1]):
            share = self._inside(horizon.study.scorer(model), self._compared_at)
            reading = f" ({_OF_INTERVAL[share.reading]})" if share.reading.is_fault else ""
            said.append(f"{percent(share.with_ties.value)} at horizon {horizon.label}{reading}")
        return f"It holds {listing(said)}."

    def table(self, model: str | None = None) -> FigureTable:
        """Every interval of that model, or of all; of the others, the one that they are compared at."""
        rows = []
        for scorer in dict.fromkeys([*self.scorers, *([self._result.scorer(model)] if model else [])]):
            bands = self.bands_of(scorer.name)[: None if model in (None, scorer.name) else 1]
            for band in sorted(bands, key=lambda band: -(band.level or 0)):
                share, plain = self._inside(scorer, band.level), self._result.study.scorer(scorer.name)
                figures = [metric_cells(one, [plain.estimate(one)])[0] for one in self._metrics(band.level)]
                reading = (_OTHERWISE | _OF_INTERVAL)[share.reading]
                crossed = int(np.count_nonzero(band.lower > band.upper))
                cells = [
                    Cell(f"{100 * band.level:g}%" if band.level else "not stated", band.level),
                    figures[0],
                    Cell(reading, reading),
                    *figures[1:],
                    Cell(amount(crossed), crossed),
                ]
                rows.append(Row(scorer.name, cells, self._result.colour(scorer)))
        names = ("Promised", "Covered", "Reading", "Mean width", "Interval score", "Crossed rows")
        return FigureTable("Model", [Heading(name) for name in names], rows)

    @memo
    def charts(self) -> list[Figure]:
        """Of the intervals, and of the quantiles, which show on which side they miss."""
        inside, below = {}, {}
        for scorer in self.scorers[:_MOST_DRAWN]:
            own, colour = self._range(scorer.name), self._result.colour(scorer)
            if own and (levels := sorted(filter(None, own.bands()))):
                inside[scorer.name] = colour, [self._inside(scorer, level) for level in levels]
            if own and own.quantiles:
                below[scorer.name] = colour, [self._below(scorer, level) for level in own.quantiles]
        which = f"; the first {_MOST_DRAWN} models" if len(self.scorers) > _MOST_DRAWN else ""
        drawn = (
            ("Coverage of intervals", f"Under the line is too narrow{which}", "Inside the interval", inside),
            ("Coverage of quantiles", f"Under the line is too low{which}", "At or under the quantile", below),
        )
        return [charts.promise_chart(*parts) for parts in drawn if parts[-1]]

    @memo
    def horizon_chart(self) -> Figure:
        level, groups = self._compared_at, {}
        coverage = self._metrics(level)[0]
        for horizon in self._horizons():
            found = {one: horizon.study.scorer(one.name).estimate(coverage) for one in self._drawn_by_horizon()}
            groups[horizon.label] = [
                Mark(scorer.name, one.value, one.low, one.high, self._result.colour(scorer), percent(one.value))
                for scorer, one in found.items()
            ]
        subtitle = "Lines are 95% intervals" + ("; the dashed line is the promise" if level else "")
        figure = grouped_interval_chart(f"{coverage.name} by horizon", groups, "Horizon", "Covered", True, subtitle)
        return figure.update_layout(shapes=[theme.rule(y=level)] if level else [], height=380)

    def _of_band(self, model: str, band: Band) -> list[str]:
        scorer = self._result.scorer(model)
        share = self._inside(scorer, band.level)
        found = share.with_ties
        if found.value is None:
            return [f"No row has all the quantiles of {quoted(model)}."]
        said = f"The {band.name} of {quoted(model)} holds the truth {percent(found.value)} of the time"
        if found.low is not None:
            said += f" ({percent(found.low)} to {percent(found.high)})"
        if band.level is None:
            return [f"{said}; the file does not say what it promises."]
        a_little = "a little " if share.is_slight else ""
        ending = {
            Reading.UNTESTED: "; there are too few units to judge it.",
            Reading.UNDECIDED: ", and these rows cannot show that it is too narrow or too wide.",
            Reading.TIED: ", so it keeps its promise.",
        }.get(share.reading) or f", so it is {a_little}{_OF_INTERVAL[share.reading]}."
        more = []
        if share.ties >= _MANY_TIES:
            more.append(f"The truth is on a bound in {percent(share.ties)} of the rows, which count as inside.")
        if share.reading == Reading.TOO_FEW:
            low, high = (self._below(scorer, end) for end in ends_of(band.level))
            under, over = percent(low.without_ties.value), percent(1 - (high.with_ties.value or 0))
            more.append(f"The truth is under it {under} of the time, and over it {over}.")
        return [said + ending, *more]

    def _of_quantile(self, model: str, level: float) -> str:
        share = self._below(self._result.scorer(model), level)
        often = percent(share.with_ties.value)
        said = f"The truth is at or under the {level:g} quantile of {quoted(model)} {often} of the time"
        if share.reading.is_fault:
            return f"{said}, so that quantile is {_OF_QUANTILE[share.reading]}."
        return f"{said}, and these rows cannot show that the quantile is too low or too high."

    def _range(self, model: str) -> Range | None:
        own = self._result.scorer(model).model.range
        return own and own.promising(self._promised)

    def _metrics(self, level: float | None) -> tuple[Metric, Metric, Metric]:
        return catalogue.of_interval(level, self._promised)

    def _inside(self, scorer: AmountScorer, level: float | None) -> Share:
        return Share.of(scorer, level, (self._metrics(level)[0], catalogue.strictly_inside(level, self._promised)))

    def _below(self, scorer: AmountScorer, level: float) -> Share:
        return Share.of(scorer, level, catalogue.shares_below(level, self._promised))

    def _drawn_by_horizon(self) -> list[AmountScorer]:
        return [scorer for scorer, band in self.bands if band.level == self._compared_at][:_MOST_DRAWN]

    def _horizons(self) -> list[Horizon]:
        names = tuple(scorer.name for scorer in self._drawn_by_horizon())
        return horizons_of(self._result.study, names) if names else []


def _depth(level: float) -> float:
    """How far out in a tail."""
    return abs(level - 0.5)
