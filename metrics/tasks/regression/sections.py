"""The sections of a regression."""

from dataclasses import replace

from metrics.present.blocks import Block, Figures, Medium, Sentence, SourceRows, chart
from metrics.present.section import Section
from metrics.tasks.regression.evaluation import RegressionEvaluation
from metrics.tasks.regression.sums_of_squares import sums_of_squares
from metrics.tasks.regression.time import sections as over_time

PAGE = "residuals"


def _residuals(result: RegressionEvaluation, model: str | None) -> list[Block]:
    residuals = result.residuals(model)
    return [Sentence(residuals.sentence()), chart(residuals.chart)]


def _fit(result: RegressionEvaluation, model: str | None) -> list[Block]:
    return [chart(result.residuals(model).fit_chart)]


def _spread(result: RegressionEvaluation, model: str | None) -> list[Block]:
    return [chart(result.residuals(model).spread_chart)]


def _worst_rows(result: RegressionEvaluation, model: str | None) -> list[Block]:
    return [SourceRows(result.worst_rows(model), "worst rows", "Largest misses first")]


def _intervals(result: RegressionEvaluation, model: str | None) -> list[Block]:
    return result.coverage().blocks(model)


def _sums_of_squares(result: RegressionEvaluation, _: str | None) -> list[Block]:
    caption = "SST = SSR + SSE only for least squares with an intercept, scored on its own training rows."
    return [Figures(sums_of_squares(result), "sums of squares", caption)]


def _adjusted_r2(result: RegressionEvaluation, _: str | None) -> list[Block]:
    return [Figures(result.scoreboard().table(["r2", "adjusted_r2"], result.leading()), "adjusted r2")]


def _has_ranges(result: RegressionEvaluation) -> bool:
    return any(model.range for model in result.data.models)


RESIDUALS = Section("residuals", _residuals, page=PAGE, tab="Residuals", heading="Residuals", also_in=Medium.REPORT)
AGAINST_A_COLUMN = Section("against-a-column", page=PAGE, tab="Against a column")
INTERVALS = Section(
    "intervals",
    _intervals,
    page=PAGE,
    tab="Prediction intervals",
    heading="Prediction intervals",
    also_in=Medium.REPORT | Medium.TERMINAL,
    applies=lambda result, _: result.data.time is None and _has_ranges(result),
)
DATED_INTERVALS = replace(
    INTERVALS,
    key="dated-intervals",
    page=over_time.PAGE,
    applies=lambda result, _: result.data.time is not None and _has_ranges(result),
)
ADJUSTED_R2 = Section("adjusted-r2", _adjusted_r2, page="scoreboard", tab="Adjusted R²")

SECTIONS = (
    RESIDUALS,
    Section("fit", _fit, page=PAGE, tab="Predicted against actual", also_in=Medium.REPORT),
    Section("spread", _spread, page=PAGE, tab="Spread"),
    AGAINST_A_COLUMN,
    Section("worst-rows", _worst_rows, page=PAGE, tab="Worst rows"),
    *over_time.SECTIONS,
    INTERVALS,
    DATED_INTERVALS,
    Section("sums-of-squares", _sums_of_squares, page="scoreboard", tab="Sums of squares"),
    ADJUSTED_R2,
)
