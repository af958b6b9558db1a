"""Every figure that the pages can draw for one result."""

from collections.abc import Iterator

from metrics.analyses.distribution.description import NumberDescription
from metrics.charts.theme import Figure
from metrics.evaluation import Evaluation
from metrics.present.blocks import Charts, Medium, in_one_column
from metrics.tasks.classification.confusion.matrix import Shown
from metrics.tasks.classification.confusion.view import MOST_CLASSES_SHOWN
from metrics.tasks.classification.evaluation import BinaryEvaluation, ClassEvaluation
from metrics.tasks.regression.evaluation import RegressionEvaluation

_COLUMNS = 5


def every_figure(result: Evaluation) -> Iterator[Figure]:
    leader = result.scorer().name
    for section in result.sections(model=leader):
        blocks = in_one_column(section.blocks_for(result, leader), Medium.PAGE)
        yield from (figure for block in blocks if isinstance(block, Charts) for figure in block.draw())
    yield result.scoreboard().chart()
    if len(result.names) > 1:
        yield result.comparison().duel(*result.names[:2]).chart()
    yield from _behind_controls(result)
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


def _behind_controls(result: Evaluation) -> Iterator[Figure]:
    if isinstance(result, RegressionEvaluation):
        residuals = result.residuals()
        yield from map(residuals.chart_against, residuals.other_columns()[:_COLUMNS])
    if isinstance(result, ClassEvaluation):
        yield result.classification().matrix_chart(Shown.BY_ROW, MOST_CLASSES_SHOWN)
    if isinstance(result, BinaryEvaluation) and (choice := result.changed(goal="cost").threshold_choice()):
        yield choice.chart()
