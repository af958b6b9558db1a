"""How often a file's own prediction intervals hold the truth."""

from dataclasses import dataclass, replace

import numpy as np

from metrics.base.arrays import Floats
from metrics.base.memo import memo
from metrics.base.text import amount, counted, number, percent, quoted
from metrics.inference.intervals import Estimate
from metrics.intake.predictions import Model, Predictions
from metrics.intake.values import values_of
from metrics.present.tables import Cell, FigureTable, Heading, Row, metric_cells
from metrics.roles import Role
from metrics.scoring.scorer import Scorer
from metrics.standings import Standings
from metrics.study import Contest
from metrics.task_names import TaskName
from metrics.tasks.classification.catalogue.labels import ACCURACY


@dataclass(frozen=True, eq=False)
class Band:
    data: Predictions
    lower: Floats
    upper: Floats
    level: float | None

    @property
    def name(self) -> str:
        return f"{100 * self.level:g}% interval" if self.level else "interval"

    @memo
    def figures(self) -> tuple[Estimate, float, int]:
        """Coverage, mean width and crossed rows, over the rows with both bounds. A crossed row covers nothing."""
        known = ~np.isnan(self.lower + self.upper)
        is_inside = ((self.lower <= self.data.actual) & (self.data.actual <= self.upper)).astype(np.int32)
        # Coverage is the accuracy of always saying 'inside', which brings its interval with it.
        always = Model("inside", np.ones(len(is_inside), np.int32))
        asked = replace(
            self.data, task=TaskName.BINARY, actual=is_inside, models=(always,), classes=("outside", "inside")
        )
        contest = Contest(asked.subset(known))
        widths = (self.upper - self.lower)[known]
        width = float(np.average(np.maximum(widths, 0), weights=contest.data.weights))
        return (
            contest.estimate(ACCURACY, contest.scorer(contest.data.models[0])),
            width,
            int(np.count_nonzero(widths < 0)),
        )


def bounds_of(standings: Standings, scorer: Scorer) -> list[Band]:
    data, views, level = standings.data, standings.study.views, standings.settings.interval_level

    def read() -> list[Band]:
        if data.table is None or data.task != TaskName.REGRESSION:
            return []
        table = data.table
        lowers, uppers = (
            {use.level: data.of_these_rows(values_of(table, use)) for use in data.spec.having(role, model=scorer.name)}
            for role in (Role.LOWER, Role.UPPER)
        )
        widest_first = sorted(lowers.keys() & uppers.keys(), key=lambda promised: -(promised or 0))
        bands = [Band(data, lowers[promised], uppers[promised], promised or level) for promised in widest_first]
        return [band for band in bands if not np.isnan(band.lower + band.upper).all()]

    return views.get(("bounds", scorer.model, level), read)


class Coverage:
    def __init__(self, standings: Standings) -> None:
        self._standings = standings
        self.bands = [(scorer, band) for scorer in standings.in_order() for band in bounds_of(standings, scorer)]

    @property
    def needs_level(self) -> bool:
        return self._standings.settings.interval_level is not None or any(band.level is None for _, band in self.bands)

    def sentence(self, model: str) -> str:
        band = next((band for scorer, band in self.bands if scorer.name == model), None)
        if band is None:
            return f"The file has no interval columns for {quoted(model)}."
        found, _, crossed = band.figures()
        said = f"The {band.name} of {quoted(model)} holds the truth {percent(found.value)} of the time"
        if band.level is None or found.low is None or found.high is None:
            said += "." if band.level else "; the file does not say what it promises."
        elif found.low <= band.level <= found.high:
            said += ", and these rows cannot show that it breaks its promise."
        else:
            said += ", so it is too narrow." if found.high < band.level else ", so it is wider than it needs to be."
        if crossed:
            said += f" Its lower bound is above its upper bound in {counted(crossed, 'row')}, which count as misses."
        return said

    def table(self) -> FigureTable:
        rows = []
        for scorer, band in self.bands:
            found, width, crossed = band.figures()
            promised = Cell(percent(band.level, 2) if band.level else "not stated", band.level)
            cells = [
                promised,
                *metric_cells(ACCURACY, [found]),
                Cell(number(width), width),
                Cell(amount(crossed), crossed),
            ]
            rows.append(Row(scorer.name, cells, self._standings.colour(scorer)))
        return FigureTable(
            "Model", [Heading(name) for name in ("Promised", "Covered", "Mean width", "Crossed rows")], rows
        )
