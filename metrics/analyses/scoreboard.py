"""Models × metrics, beside the baselines."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from metrics.analyses.many_models import which_are_shown
from metrics.base.memo import memo
from metrics.base.text import percent
from metrics.charts.estimates import Mark, interval_chart
from metrics.charts.theme import Figure
from metrics.present.blocks import Block, Figures, Headline
from metrics.present.display import Displayed
from metrics.present.tables import Cell, FigureTable, Heading, Row, Standing, metric_cells, metric_heading
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

_SHOWN_AT_FIRST = 5
_HEADLINES = 4
_LONGEST_ON_A_CARD = 18  # characters of a model's name


@dataclass(frozen=True)
class ExtraColumn:
    heading: Heading
    texts: Mapping[Scorer, str]


class Scoreboard(Displayed):
    def __init__(self, result: Evaluation) -> None:
        self._result = result
        self._study = result.study

    def first_shown(self) -> list[str]:
        """The ranking metric, then the usual ones."""
        available = [metric.key for metric in self._result.available()]
        usual = [key for key in self._result.usual_metrics() if key in available][:_SHOWN_AT_FIRST]
        return list(dict.fromkeys([self._result.metric.key, *usual, *self._result.further_metrics()]))

    def shown(self) -> list[str]:
        """The ranking metric, then those that were asked for, or else the usual ones, and any whose need was given."""
        result = self._result
        chosen = [metric.key for name in result.settings.show or () if (metric := result.metrics.find(name))]
        given = [metric.key for metric in result.available() if metric.needs.can_be_given and self._is_supplied(metric)]
        return list(dict.fromkeys([result.metric.key, *(chosen or self.first_shown()), *given]))

    def headlines(self) -> list[Headline]:
        """The leader's main figures."""
        metrics = self._metrics(self.first_shown())[:_HEADLINES]
        leader = self._result.scorer()
        (estimates,) = self._result.estimates(metrics, [leader])
        name = leader.name if len(leader.name) <= _LONGEST_ON_A_CARD else "the leader"
        cells = [metric_cells(metric, [found])[0] for metric, found in zip(metrics, estimates, strict=True)]
        return [
            Headline(metric.name, cell.text, cell.interval or cell.note or "", metric.help, model=name)
            for metric, cell in zip(metrics, cells, strict=True)
        ]

    def table(self, keys: Sequence[str] | None = None, models: Sequence[Scorer] = ()) -> FigureTable:
        """Of every model, unless some are given."""
        metrics = self._metrics(keys)
        models = models or self._result.in_order()
        scorers = [*models, *self._study.fair_baselines()]
        by_metric = zip(*self._result.estimates(metrics, scorers), strict=True)
        columns = [metric_cells(metric, found, len(models)) for metric, found in zip(metrics, by_metric, strict=True)]
        headings = [metric_heading(metric) for metric in metrics]
        if folds := self._result.folds():
            headings.append(folds.heading())
            columns.append([folds.cell(scorer) for scorer in scorers])
        if extra := self._result.setting_column():
            headings.append(extra.heading)
            columns.append([Cell(text, text) for text in (extra.texts.get(scorer, "") for scorer in scorers)])
        if any(scorer.model.coverage < 1 for scorer in models):
            headings.append(
                Heading("Coverage", "The share of rows that it predicts. All are scored on the rows they share.")
            )
            columns.append([Cell(percent(scorer.model.coverage), scorer.model.coverage) for scorer in scorers])
        rows = [
            Row(one.name, cells, self._result.colour(one), self._standing(one))
            for one, *cells in zip(scorers, *columns, strict=True)
        ]
        return FigureTable("Model", headings, rows)

    def summary(self) -> list[Block]:
        return [Figures(self.table(models=self._result.leading()), "scoreboard", self.legend())]

    def legend(self) -> str:
        said = f"With each figure is its 95% interval, from {self._study.design().unit}."
        said = f"{which_are_shown(self._result)} {said}".strip()
        if len(self._result.contenders()) < 2:
            return said
        return f"{said} A contender is not shown to be behind on {self._result.metric.in_sentence}."

    @memo
    def chart(self, key: str | None = None) -> Figure:
        metric = self._result.metrics[key] if key else self._result.metric
        marks = [
            Mark(row.name, _number(cell), cell.low, cell.high, row.colour or "", _shown(cell), row.is_baseline)
            for row in self.table([metric.key], self._result.leading()).rows
            for cell in row.cells[:1]
        ]
        subtitle = "Lines are 95% intervals; diamonds are baselines"
        return interval_chart(
            f"{metric.name} by model", marks, metric.axis_title, subtitle=subtitle, is_percent=metric.is_percent
        )

    @memo
    def training_chart(self) -> Figure:
        metric, marks = self._result.metric, []
        parts = {"training": self._study.training(), "held out": self._study}
        for scorer in self._result.leading():
            for part, study in parts.items():
                if study is not None:
                    found = study.estimate(metric, scorer if study is self._study else study.counterpart(scorer))
                    figures = (
                        found.value,
                        found.low,
                        found.high,
                        self._result.colour(scorer),
                        metric.show(found.value),
                    )
                    marks.append(Mark(scorer.name, *figures, remark=part, is_hollow=study is not self._study))
        title = f"{metric.name} on training and held-out rows"
        subtitle = "Doing much better on the training rows is a sign of overfitting"
        return interval_chart(title, marks, metric.axis_title, subtitle=subtitle, is_percent=metric.is_percent)

    def _metrics(self, keys: Sequence[str] | None) -> list[Metric]:
        return [self._result.metrics[key] for key in keys or self.shown()]

    def _standing(self, scorer: Scorer) -> Standing | None:
        contenders = self._result.contenders()
        if scorer.is_baseline:
            return Standing.BASELINE
        if scorer.name not in contenders or len(self._result.ranked()) < 2:
            return None
        return Standing.CONTENDER if len(contenders) > 1 else Standing.BEST

    def _is_supplied(self, metric: Metric) -> bool:
        return any(scorer.supplies(metric.needs) for scorer in self._result.scorers)


def _number(cell: Cell) -> float | None:
    return cell.value if isinstance(cell.value, float) else None


def _shown(cell: Cell) -> str:
    return cell.text if cell.value is not None else f"Undefined. {cell.note}"
