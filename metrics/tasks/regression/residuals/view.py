"""One regression model's residuals."""

import numpy as np

from metrics.analyses.worst import Worst, worst_first
from metrics.base.arrays import Floats, as_numbers, largest
from metrics.base.memo import memo
from metrics.charts import drawable, scatter
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.intake.filters import categories
from metrics.intake.table import Column
from metrics.present.rows import Rows, Selection
from metrics.roles import SEARCHABLE, Role
from metrics.tasks.regression.catalogue import METRICS
from metrics.tasks.regression.residuals.findings import residual_summary
from metrics.tasks.regression.residuals.patterns import trend
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.study import RegressionStudy

_MOST_CATEGORIES = 20
_WORST_ROWS = 1_000
_RESIDUAL = "Residual (actual − predicted)"


@memo
def residuals_of(study: RegressionStudy, name: str, colour: str) -> "Residuals":
    return Residuals(study, name, colour)


def _largest_misses(scorer: AmountScorer) -> Worst:
    worst = largest(scorer.losses(), _WORST_ROWS)
    return Worst(worst, scorer.losses()[worst], {"Residual": scorer.residuals()[worst]})


class Residuals:
    def __init__(self, study: RegressionStudy, name: str, colour: str) -> None:
        self._study = study
        self._patterns = study.patterns(name)
        self._scorer = study.scorer(name)
        self._data = study.data
        self._colour = colour
        self._short_name = short_name(self._scorer.name, self._data.names)
        self._predicted = f"Prediction ({self._short_name})"
        self.name = self._scorer.name

    def sentence(self) -> str:
        return residual_summary(self._patterns, self._scorer.estimate(METRICS["bias"]))

    @memo
    def chart(self) -> Figure:
        residuals, bins = self._scorer.residuals(), self._patterns.trend()
        return scatter.residual_plot(
            f"Residuals of {self._short_name}",
            drawable.cloud(self._scorer.predicted, residuals),
            scatter.trend_line(bins.x, bins.mean, "Mean residual at each level"),
            drawable.histogram(residuals),
            self._colour,
            self._predicted,
        )

    @memo
    def fit_chart(self) -> Figure:
        actual, predicted = self._data.actual, self._scorer.predicted
        perfect = scatter.diagonal((actual.min(), actual.max()), "Perfect prediction")
        x = self._data.actual_label
        points = drawable.cloud(actual, predicted)
        return scatter.scatter(
            f"{self._short_name}: predicted against actual", points, self._colour, x, self._predicted, extras=[perfect]
        )

    @memo
    def spread_chart(self) -> Figure:
        losses = self._scorer.losses()
        bins, _ = trend(self._scorer.predicted, losses, self._data.weights)
        line = scatter.trend_line(bins.x, bins.mean, "Mean size at each level")
        points = drawable.cloud(self._scorer.predicted, losses)
        title = f"{self._short_name}: size of the error by level"
        return scatter.scatter(title, points, self._colour, self._predicted, "Absolute residual", extras=[line])

    def other_columns(self) -> list[str]:
        """Features first: they are where a missed pattern shows."""
        features = self._data.columns(*SEARCHABLE)
        return [column.name for column in dict.fromkeys([*features, *self._data.columns(*Role)])]

    @memo
    def chart_against(self, name: str) -> Figure:
        column = self._data.table.column(name)
        title = f"Residuals of {self._short_name} against {short_name(name, self.other_columns())}"
        if column.is_dated():
            dates = self._data.of_these_rows(column.require_dates())
            return self._against_numbers(title, name, as_numbers(dates), dated=True)
        if column.numbers() is not None:
            return self._against_numbers(title, name, self._data.of_these_rows(column.require_numbers()))
        return self._against_categories(title, column)

    @memo
    def worst_rows(self) -> Rows:
        return worst_first(self._study, self._scorer, _largest_misses, _WORST_ROWS)

    def selected(self, selection: Selection) -> Rows:
        """The rows that were picked on the main chart."""
        positions = selection.positions(self._scorer.predicted, self._scorer.residuals())
        leading = (self._data.actual_name, self.name)
        return Rows(self._data.frame, positions, {"Residual": self._scorer.residuals()}, leading)

    def _against_numbers(self, title: str, name: str, x: Floats, dated: bool = False) -> Figure:
        residuals, weights = self._scorer.residuals(), self._data.weights
        known = ~np.isnan(x)
        extras = []
        if known.any():
            bins, _ = trend(x[known], residuals[known], None if weights is None else weights[known])
            extras.append(scatter.trend_line(bins.x, bins.mean, "Mean residual"))
        points = drawable.cloud(x, residuals)
        return scatter.scatter(title, points, self._colour, name, _RESIDUAL, extras=extras, zero_line=True, dated=dated)

    def _against_categories(self, title: str, column: Column) -> Figure:
        codes, distinct = categories(column)
        codes, residuals = self._data.of_these_rows(codes) + 1, self._scorer.residuals()
        sizes = np.bincount(codes)
        shown = [code for code in largest(sizes, _MOST_CATEGORIES) if sizes[code]]
        boxes = [
            drawable.box(distinct[code - 1].as_py() if code else "(empty)", np.sort(residuals[codes == code]))
            for code in shown
        ]
        total = np.count_nonzero(sizes)
        subtitle = f"The {len(shown)} commonest of {total:,} values" if total > len(shown) else "Rows in brackets"
        return scatter.boxes_by_category(title, boxes, self._colour, column.name, _RESIDUAL, subtitle)
