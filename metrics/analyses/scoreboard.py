"""Models × metrics, beside the baselines."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from metrics.base.memo import memo
from metrics.base.text import number, percent
from metrics.charts.estimates import Mark, interval_chart
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.present.tables import Cell, FigureTable, Heading, Row, Standing, metric_cells, metric_heading
from metrics.scoring.catalogue import FIRST_SHOWN
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer
from metrics.standings import Standings
from metrics.tasks.classification.scorer import ClassScorer

_SHOWN_AT_FIRST = 5
_HEADLINES = 4


@dataclass(frozen=True)
class Headline:
    label: str
    text: str
    detail: str = ""
    help: str = ""
    model: str = field(default="", kw_only=True)


class Scoreboard:
    def __init__(self, standings: Standings) -> None:
        self._standings = standings
        self._contest = standings.contest

    def first_shown(self) -> list[str]:
        """The ranking metric, then the usual ones."""
        available = [metric.key for metric in self._standings.available()]
        usual = [key for key in FIRST_SHOWN[self._standings.data.task] if key in available][:_SHOWN_AT_FIRST]
        return list(dict.fromkeys([self._standings.metric.key, *usual]))

    def shown(self) -> list[str]:
        """The ranking metric, then those that were asked for, or else the usual ones."""
        standings = self._standings
        chosen = [metric.key for metric in standings.asked_for] or self.first_shown()
        with_counts = ["adjusted_r2"] if standings.settings.predictors else []
        return list(dict.fromkeys([standings.metric.key, *chosen, *with_counts]))

    def headlines(self) -> list[Headline]:
        """The leader's main figures."""
        metrics = self._metrics(self.first_shown())[:_HEADLINES]
        leader = self._standings.scorer()
        (estimates,) = self._standings.estimates(metrics, [leader])
        name = short_name(leader.name, self._standings.names, 18)
        cells = [metric_cells(metric, [found])[0] for metric, found in zip(metrics, estimates, strict=True)]
        return [
            Headline(metric.name, cell.text, cell.interval or cell.note or "", metric.help, model=name)
            for metric, cell in zip(metrics, cells, strict=True)
        ]

    def table(self, keys: Sequence[str] | None = None) -> FigureTable:
        metrics = self._metrics(keys)
        models = self._standings.in_order()
        scorers = [*models, *self._contest.baselines()]
        by_metric = zip(*self._standings.estimates(metrics, scorers), strict=True)
        columns = [metric_cells(metric, found, len(models)) for metric, found in zip(metrics, by_metric, strict=True)]
        headings = [metric_heading(metric) for metric in metrics]
        if any(isinstance(one, ClassScorer) and one.threshold not in (None, 0.5) for one in models):
            headings.append(Heading("Threshold", "The scores, as they stand in the file, that are called positive."))
            columns.append([_threshold_cell(scorer) for scorer in scorers])
        if any(scorer.model.coverage < 1 for scorer in models):
            headings.append(
                Heading("Coverage", "The share of rows that it predicts. All are scored on the rows they share.")
            )
            columns.append([Cell(percent(scorer.model.coverage), scorer.model.coverage) for scorer in scorers])
        rows = [self._row(one, cells, self._standing(one)) for one, *cells in zip(scorers, *columns, strict=True)]
        return FigureTable("Model", headings, rows)

    def legend(self) -> str:
        said = f"Under each figure is its 95% interval, from {self._contest.design().unit}."
        if len(self._standings.contenders()) < 2:
            return said
        return f"{said} A contender is not shown to be behind on {self._standings.metric.in_sentence}."

    @memo
    def chart(self, key: str | None = None) -> Figure:
        metric = self._standings.metrics[key] if key else self._standings.metric
        marks = [
            Mark(row.name, _number(cell), cell.low, cell.high, row.colour or "", _shown(cell), row.is_baseline)
            for row in self.table([metric.key]).rows
            for cell in row.cells[:1]
        ]
        subtitle = "Lines are 95% intervals; diamonds are baselines"
        return interval_chart(
            f"{metric.name} by model", marks, metric.axis_title, subtitle=subtitle, is_percent=metric.is_percent
        )

    def sums_of_squares(self) -> FigureTable:
        """SST = SSR + SSE holds only for least squares on its own rows, so the remainder is shown."""
        metrics = self._metrics(["sst", "ssr", "sse"])
        rows = []
        for scorer in self._standings.in_order():
            sst, ssr, sse = (scorer.value(metric) or 0.0 for metric in metrics)
            remainder = 0.0 if abs(sst - ssr - sse) <= 1e-9 * sst else sst - ssr - sse
            rows.append(self._row(scorer, [Cell(number(value, 4), value) for value in (sst, ssr, sse, remainder)]))
        hints = ("total", "spread of the predictions", "error left")
        headings = [Heading(metric.name, metric.help, hint) for metric, hint in zip(metrics, hints, strict=True)]
        return FigureTable("Model", [*headings, Heading("Remainder", hint="SST − SSR − SSE")], rows)

    @memo
    def training_chart(self) -> Figure:
        metric, training = self._standings.metric, self._contest.training()
        assert training is not None
        marks = []
        for scorer in self._standings.in_order():
            trained = (training.counterpart(scorer), training)
            for part, (one, contest) in {"training": trained, "held out": (scorer, self._contest)}.items():
                found = contest.estimate(metric, one)
                colour = self._standings.colour(scorer)
                figures = (found.value, found.low, found.high, colour, metric.show(found.value))
                marks.append(Mark(scorer.name, *figures, remark=part, is_hollow=contest is training))
        title = f"{metric.name} on training and held-out rows"
        subtitle = "Doing much better on the training rows is a sign of overfitting"
        return interval_chart(title, marks, metric.axis_title, subtitle=subtitle, is_percent=metric.is_percent)

    def _metrics(self, keys: Sequence[str] | None) -> list[Metric]:
        return [self._standings.metrics[key] for key in keys or self.shown()]

    def _standing(self, scorer: Scorer) -> Standing | None:
        contenders = self._standings.contenders()
        if scorer not in self._standings.scorers:
            return Standing.BASELINE
        if scorer.name not in contenders or len(self._standings.ranked()) < 2:
            return None
        return Standing.CONTENDER if len(contenders) > 1 else Standing.BEST

    def _row(self, scorer: Scorer, cells: Sequence[Cell], standing: Standing | None = None) -> Row:
        return Row(scorer.name, cells, self._standings.colour(scorer), standing)


def _threshold_cell(scorer: Scorer) -> Cell:
    rule = scorer.rule(scorer.threshold) if isinstance(scorer, ClassScorer) and scorer.threshold is not None else ""
    return Cell(rule, rule)


def _number(cell: Cell) -> float | None:
    return cell.value if isinstance(cell.value, float) else None


def _shown(cell: Cell) -> str:
    return cell.text if cell.value is not None else f"Undefined. {cell.note}"
