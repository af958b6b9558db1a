"""How often a file's own prediction intervals hold the truth."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from metrics.base.arrays import Floats
from metrics.base.memo import memo
from metrics.base.text import amount, counted, number, percent, quoted
from metrics.inference.intervals import Estimate
from metrics.intake.values import values_of
from metrics.present.tables import Cell, FigureTable, Heading, Row, metric_cells
from metrics.roles import Role
from metrics.scoring.estimators import Proportion
from metrics.scoring.metric import UNIT, Direction, Metric
from metrics.scoring.terms import WEIGHT
from metrics.tasks.regression.outputs import AmountModel, Amounts
from metrics.tasks.regression.study import RegressionStudy
from metrics.tasks.regression.terms import amount_term

if TYPE_CHECKING:
    from metrics.tasks.regression.evaluation import RegressionEvaluation

# It is scored on a model that predicts 1 where the truth is inside the band, and 0 elsewhere.
_INSIDE = amount_term(lambda rows: rows.predicted)
_COVERED = Metric(
    key="covered",
    name="Covered",
    estimator=Proportion(lambda s: s[_INSIDE], lambda s: s[WEIGHT]),
    range=UNIT,
    direction=Direction.NONE,
    is_percent=True,
)


@dataclass(frozen=True, eq=False)
class Band:
    data: Amounts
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
        is_inside = (self.lower <= self.data.actual) & (self.data.actual <= self.upper)
        inside = AmountModel("inside", is_inside.astype(np.float64))
        study = RegressionStudy(replace(self.data, models=(inside,)).subset(known))
        widths = (self.upper - self.lower)[known]
        width = float(np.average(np.maximum(widths, 0), weights=study.data.weights))
        return study.scorer(inside.name).estimate(_COVERED), width, int(np.count_nonzero(widths < 0))


@memo
def _bands(data: Amounts, model: str, level: float | None) -> list[Band]:
    """The widest first. `level` is for bounds whose names promise none."""
    lowers, uppers = (
        {use.level: data.of_these_rows(values_of(data.table, use)) for use in data.spec.having(role, model=model)}
        for role in (Role.LOWER, Role.UPPER)
    )
    widest_first = sorted(lowers.keys() & uppers.keys(), key=lambda promised: -(promised or 0))
    bands = [Band(data, lowers[promised], uppers[promised], promised or level) for promised in widest_first]
    return [band for band in bands if not np.isnan(band.lower + band.upper).all()]


class Coverage:
    def __init__(self, result: RegressionEvaluation) -> None:
        self._result = result
        self._level = result.settings.interval_level
        self.bands = [(scorer, band) for scorer in result.leading() for band in self.bands_of(scorer.name)]

    def bands_of(self, model: str) -> list[Band]:
        return _bands(self._result.data, model, self._level)

    @property
    def needs_level(self) -> bool:
        return self._level is not None or any(band.level is None for _, band in self.bands)

    def sentence(self, model: str) -> str:
        band = next(iter(self.bands_of(model)), None)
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
                *metric_cells(_COVERED, [found]),
                Cell(number(width), width),
                Cell(amount(crossed), crossed),
            ]
            rows.append(Row(scorer.name, cells, self._result.colour(scorer)))
        return FigureTable(
            "Model", [Heading(name) for name in ("Promised", "Covered", "Mean width", "Crossed rows")], rows
        )
