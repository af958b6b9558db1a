"""Every figure that the pages can draw for one result."""

from collections.abc import Iterator

from metrics.analyses.distribution.description import NumberDescription
from metrics.charts.theme import Figure
from metrics.evaluation import Evaluation
from metrics.task_names import TaskName
from metrics.tasks.classification.confusion.binary import BinaryClassification
from metrics.tasks.classification.confusion.matrix import Shown
from metrics.tasks.classification.confusion.view import MOST_CLASSES_SHOWN

_COLUMNS = 5


def every_figure(result: Evaluation) -> Iterator[Figure]:
    yield from (result.scoreboard().chart(), result.comparison().forest_chart())
    if len(result.names) > 1:
        yield result.comparison().duel(*result.names[:2]).chart()
    yield from _residuals(result) if result.data.task == TaskName.REGRESSION else _classes(result)
    yield from result.segments().charts()
    yield from (result.segments().by(name).chart() for name in result.segments().columns()[:2])
    for name in result.variables().names()[:_COLUMNS]:
        described = result.variables().describe(name)
        if isinstance(described, NumberDescription):
            yield from (
                described.histogram(),
                described.qq_chart(),
                described.box_chart(),
                described.relation(described)[1],
            )
        else:
            yield described.chart()


def _residuals(result: Evaluation) -> Iterator[Figure]:
    residuals = result.residuals()
    yield from (residuals.chart(), residuals.fit_chart(), residuals.spread_chart())
    yield from map(residuals.chart_against, residuals.other_columns()[:_COLUMNS])
    if forecast := result.forecast():
        yield from (forecast.chart(), forecast.error_chart(), forecast.autocorrelation_chart())


def _classes(result: Evaluation) -> Iterator[Figure]:
    view = result.classification()
    yield from (view.matrix_chart(), view.matrix_chart(Shown.BY_ROW, MOST_CLASSES_SHOWN))
    if reliability := result.calibration():
        yield reliability.chart()
    if not isinstance(view, BinaryClassification):
        yield from view.curve_charts(tuple(view.weakest_classes()[:12])) if view.has_curves else ()
    elif view.has_curves and view.scorer.has_threshold:
        yield from (view.roc_chart(), view.precision_recall_chart(), view.score_chart(), *view.gain_and_lift_charts())
        if choice := Evaluation(result.study, result.settings.changed(goal="cost")).threshold_choice(view.name):
            yield choice.chart()
