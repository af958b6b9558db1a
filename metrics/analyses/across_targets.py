"""Targets × models. Each target keeps its own metric and unit, so only leads are counted across them."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

from metrics.base.errors import InputError
from metrics.base.text import counted, listing, named, quoted
from metrics.present.blocks import Block, Figures, Sentence, Tone
from metrics.present.tables import Cell, FigureTable, Heading, Row, Standing, metric_cells
from metrics.targets import Targets

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

_MOST_MODELS = 8  # columns
_MOST_LEADERS = 4  # in the sentence
_NOTHING = Cell("", "")


def separate_targets(result: Evaluation) -> Targets | None:
    """Those that stand on their own. Labels do not: their task reports on them together."""
    targets = result.targets()
    return None if targets is None or targets.have_a_whole else targets


class AcrossTargets:
    def __init__(self, targets: Targets) -> None:
        self._outcomes = targets.outcomes()
        self._scored = {name: one for name, one in self._outcomes.items() if not isinstance(one, InputError)}
        self._leaders = {name: _leaders(one) for name, one in self._scored.items()}
        self._models = list(dict.fromkeys(model for one in self._scored.values() for model in one.names))
        self._leads = Counter(leaders[0] for leaders in self._leaders.values() if len(leaders) == 1)

    def blocks(self) -> list[Block]:
        failed = [(name, one) for name, one in self._outcomes.items() if isinstance(one, InputError)]
        return [
            Sentence(self.sentence(), Tone.LEAD),
            *(Sentence(f"{quoted(name)} cannot be scored. {why}", Tone.WARNING) for name, why in failed),
            Figures(self.table(), "targets", self._legend()),
        ]

    def sentence(self) -> str:
        targets = counted(len(self._outcomes), "target")
        if not self._leads and not any(self._leaders.values()):
            return f"There are {targets}, each scored on its own."
        most = self._leads.most_common()
        said = [f"{quoted(model)} on {count}" for model, count in most[1:_MOST_LEADERS]]
        said += [f"other models on {sum(count for _, count in most[_MOST_LEADERS:])}"] * (len(most) > _MOST_LEADERS)
        sentences = [f"{listing([f'{quoted(most[0][0])} leads on {most[0][1]} of {targets}', *said])}."] if most else []
        if tied := sum(len(leaders) > 1 for leaders in self._leaders.values()):
            sentences.append(f"The lead is shared on {tied}{'' if most else f' of {targets}'}.")
        return " ".join([*sentences, *([self._how_sure()] if most else [])])

    def table(self) -> FigureTable:
        models = sorted(self._models, key=lambda model: -self._leads[model])[:_MOST_MODELS]
        headings = [
            Heading("Metric"),
            *map(Heading, models),
            Heading("Baseline", "The best that can be scored with no model at all."),
            *([Heading("Contenders", "The leader, and those that it does not beat.")] * (len(self._models) > 1)),
        ]
        rows = [Row(name, _cells(one, models)[: len(headings)]) for name, one in self._scored.items()]
        return FigureTable("Target", headings, rows)

    def _how_sure(self) -> str:
        led = [name for name, leaders in self._leaders.items() if len(leaders) == 1]
        sure = [name for name in led if len(self._scored[name].contenders()) == 1]
        if len(sure) == len(led):
            return "Each lead is more than chance would explain."
        if not sure:
            return "Chance could explain each lead."
        return f"The lead is more than chance would explain only on {named(sure)}."

    def _legend(self) -> str:
        said = "Each target has its own metric and unit, with 95% intervals, and is tested on its own."
        if len(self._models) > _MOST_MODELS:
            said += f" Of {len(self._models)} models, the {_MOST_MODELS} that lead most often are shown."
        return said


def _leaders(result: Evaluation) -> list[str]:
    """Several where they tie, and none without a rival."""
    ranked = result.ranked()
    values = [result.study.scorer_for(result.metric, one).value(result.metric) for one in ranked]
    return [one.name for one, value in zip(ranked, values, strict=True) if value == values[0] and len(ranked) > 1]


def _cells(result: Evaluation, models: list[str]) -> list[Cell]:
    metric, contenders = result.metric, result.contenders() if len(result.ranked()) > 1 else []
    scorers = [result.scorer(model) for model in models if model in result.names]
    known = {one: value for one in result.study.fair_baselines() if (value := one.value(metric)) is not None}
    baseline = sorted(known, key=lambda one: metric.badness(known[one]))[:1]
    estimates = [found for (found,) in result.estimates([metric], [*scorers, *baseline])]
    figures = metric_cells(metric, estimates, len(scorers))
    standing = Standing.CONTENDER if len(contenders) > 1 else Standing.BEST
    by_model = {
        one.name: replace(cell, standing=standing if one.name in contenders else None)
        for one, cell in zip(scorers, figures, strict=False)
    }
    hint = metric.direction.value
    said = listing(contenders, 3)
    return [
        Cell(metric.name, metric.name, interval=hint, note=" ".join(result.warnings()) or None),
        *(by_model.get(model, Cell("not scored")) for model in models),
        replace(figures[-1], standing=Standing.BASELINE) if baseline else _NOTHING,
        Cell(said, said),
    ]
