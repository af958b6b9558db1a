"""The sections of the Forecast page."""

from metrics.base.text import quoted
from metrics.present.blocks import Block, Charts, Figures, Medium, Sentence, SortableTable, Tone, chart
from metrics.present.section import Section
from metrics.tasks.regression.evaluation import RegressionEvaluation
from metrics.tasks.regression.time.by_horizon import NO_LAST_VALUE
from metrics.tasks.regression.time.record import record_of

PAGE = "forecast"


def _over_time(result: RegressionEvaluation, model: str | None) -> list[Block]:
    if (forecast := result.forecast(model)) is None:
        return []
    which = f"This is the worst of {len(forecast.series()):,} series for {quoted(result.scorer(model).name)}."
    return [chart(forecast.chart), *([Sentence(which, Tone.QUIET)] if len(forecast.series()) > 1 else [])]


def _by_horizon(result: RegressionEvaluation, model: str | None) -> list[Block]:
    if (view := result.by_horizon()) is None:
        return []
    return [
        *(Sentence(said) for said in [view.sentence(result.scorer(model).name)] if said),
        chart(view.chart),
        Figures(view.table(), "error by horizon", view.caption(), shown_in=~Medium.TERMINAL),
    ]


def _errors(result: RegressionEvaluation, model: str | None) -> list[Block]:
    if (forecast := result.forecast(model)) is None:
        return []
    return [chart(forecast.metric_chart), Charts(lambda: [forecast.error_chart(), forecast.autocorrelation_chart()])]


def _by_series(result: RegressionEvaluation, model: str | None) -> list[Block]:
    if (view := result.by_series()) is None:
        return []
    scorer = result.scorer(model)
    percents = [metric.name for metric in result.metrics.values() if metric.is_percent]
    return [
        Sentence(view.sentence(scorer, quoted(scorer.name))),
        SortableTable(view.frame(scorer), "series", view.caption(scorer), percents),
    ]


def _last_value(result: RegressionEvaluation, model: str | None) -> list[Block]:
    forecast = result.forecast(model)
    if found := forecast and forecast.against_last_value():
        return [Sentence(found[0]), Figures(found[1], "against the last value")]
    why = "There is no last value to compare with: each series needs one actual value at each of several times."
    return [Sentence(NO_LAST_VALUE if record_of(result.data)[0].knows_horizons else why, Tone.NOTICE)]


def is_dated(result: RegressionEvaluation, _: str | None) -> bool:
    return result.data.time is not None


OVER_TIME = Section(
    "over-time", _over_time, page=PAGE, tab="Over time", heading="Over time", also_in=Medium.REPORT, applies=is_dated
)
BY_HORIZON = Section(
    "by-horizon",
    _by_horizon,
    page=PAGE,
    tab="Error by horizon",
    heading="Error by horizon",
    also_in=Medium.REPORT | Medium.TERMINAL,
    applies=lambda result, _: result.has_horizons(),
)
BY_SERIES = Section(
    "by-series", _by_series, page=PAGE, tab="Series", applies=lambda result, _: result.by_series() is not None
)
SECTIONS = (
    OVER_TIME,
    BY_HORIZON,
    Section("error-over-time", _errors, page=PAGE, tab="Error over time", applies=is_dated),
    BY_SERIES,
    Section("last-value", _last_value, page=PAGE, tab="Against the last value", applies=is_dated),
)
