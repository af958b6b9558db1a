"""The sections of a regression."""

from metrics.present.blocks import Block, Figures, Medium, Sentence, SourceRows, Tone, chart
from metrics.present.section import Section
from metrics.tasks.regression.evaluation import RegressionEvaluation
from metrics.tasks.regression.sums_of_squares import sums_of_squares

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


def _over_time(result: RegressionEvaluation, model: str | None) -> list[Block]:
    return [chart(forecast.chart)] if (forecast := result.forecast(model)) else []


def _last_value(result: RegressionEvaluation, model: str | None) -> list[Block]:
    forecast = result.forecast(model)
    if found := forecast and forecast.against_last_value():
        return [Sentence(found[0]), Figures(found[1], "against the last value")]
    why = "There is no last value to compare with: each series needs one actual value at each of several times."
    return [Sentence(why, Tone.NOTICE)]


def _intervals(result: RegressionEvaluation, model: str | None) -> list[Block]:
    return result.coverage().blocks(model)


def _sums_of_squares(result: RegressionEvaluation, _: str | None) -> list[Block]:
    caption = "SST = SSR + SSE only for least squares with an intercept, scored on its own training rows."
    return [Figures(sums_of_squares(result), "sums of squares", caption)]


def _adjusted_r2(result: RegressionEvaluation, _: str | None) -> list[Block]:
    return [Figures(result.scoreboard().table(["r2", "adjusted_r2"], result.leading()), "adjusted r2")]


def _is_dated(result: RegressionEvaluation, _: str | None) -> bool:
    return result.data.time is not None


RESIDUALS = Section("residuals", _residuals, page=PAGE, tab="Residuals", heading="Residuals", also_in=Medium.REPORT)
AGAINST_A_COLUMN = Section("against-a-column", page=PAGE, tab="Against a column")
OVER_TIME = Section(
    "over-time", _over_time, page=PAGE, tab="Over time", heading="Over time", also_in=Medium.REPORT, applies=_is_dated
)
INTERVALS = Section(
    "intervals",
    _intervals,
    page=PAGE,
    tab="Prediction intervals",
    heading="Prediction intervals",
    also_in=Medium.REPORT | Medium.TERMINAL,
    applies=lambda result, _: any(model.range for model in result.data.models),
)
ADJUSTED_R2 = Section("adjusted-r2", _adjusted_r2, page="scoreboard", tab="Adjusted R²")

SECTIONS = (
    RESIDUALS,
    Section("fit", _fit, page=PAGE, tab="Predicted against actual", also_in=Medium.REPORT),
    Section("spread", _spread, page=PAGE, tab="Spread"),
    AGAINST_A_COLUMN,
    Section("worst-rows", _worst_rows, page=PAGE, tab="Worst rows"),
    OVER_TIME,
    Section("last-value", _last_value, page=PAGE, tab="Against the last value", applies=_is_dated),
    INTERVALS,
    Section("sums-of-squares", _sums_of_squares, page="scoreboard", tab="Sums of squares"),
    ADJUSTED_R2,
)
