"""Seeded predictions whose true quality, and planted faults, are known."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np
from scipy import signal, special

from metrics.base.arrays import Floats
from metrics.evaluation import Evaluation
from metrics.intake.predictions import Marker, Predictions
from metrics.settings import Settings
from metrics.task_names import TaskName
from metrics.tasks.classification.outputs import Classes, ScoreModel
from metrics.tasks.classification.task import BINARY, MULTICLASS
from metrics.tasks.item_scores.outputs import ItemModel, ItemScores, Scale
from metrics.tasks.item_scores.task import ITEM_SCORES
from metrics.tasks.multilabel.outputs import LabelSets, Tagger
from metrics.tasks.multilabel.task import MULTILABEL
from metrics.tasks.regression.outputs import AmountModel, Amounts
from metrics.tasks.regression.task import REGRESSION

Random = np.random.Generator
Data = TypeVar("Data", bound=Predictions)
LAG_ONE = 0.7


@dataclass(frozen=True)
class Layout:
    """How rows depend on each other. Every effect is scaled so that the noise keeps a variance of 1."""

    rows: int
    groups: int = 0
    timed: bool = False
    heavy_tails: bool = False
    weighted: bool = False
    has_rare_labels: bool = False  # 20 labels with shares from 1%, in place of six from 10%
    shocks: bool = True  # whether the groups share a persistent shock at each time

    def noise(self, random: Random) -> Floats:
        if self.heavy_tails:
            return random.standard_t(3, self.rows) / math.sqrt(3)
        parts = [random.normal(size=self.rows)] if self.groups or not self.timed else []
        if self.groups:
            parts.append(random.normal(size=self.groups)[self._group_codes()])
        if self.timed and self.shocks:
            times = self._times()
            shocks = random.normal(size=times.max() + 51) * np.sqrt(1 - LAG_ONE**2)
            parts.append(signal.lfilter([1], [1, -LAG_ONE], shocks)[50:][times])
        return np.asarray(np.sum(parts, axis=0) / np.sqrt(len(parts)))

    def marked(self, data: Data, random: Random) -> Data:
        return replace(
            data,
            group=Marker("group", self._group_codes()) if self.groups else None,
            time=Marker("time", self._times().astype(np.float64)) if self.timed else None,
            weight=Marker("weight", random.uniform(0.2, 3, self.rows)) if self.weighted else None,
        )

    def _group_codes(self) -> np.ndarray:
        return np.arange(self.rows) % self.groups

    def _times(self) -> np.ndarray:
        return np.arange(self.rows) // max(1, self.groups)


def regression(random: Random, layout: Layout, error_sizes: tuple[float, ...] = (1.0,)) -> Amounts:
    """Models that share half of their error variance."""
    level = random.uniform(60, 140, layout.rows)
    shared = layout.noise(random)
    actual = level + 7 * shared
    errors = [7 * size * (shared + layout.noise(random)) for size in error_sizes]
    models = tuple(AmountModel(f"model {place}", actual - error) for place, error in enumerate(errors))
    return layout.marked(Amounts("y", actual, models), random)


def binary(random: Random, layout: Layout, models: int = 1, prevalence: float = 0.35) -> Classes:
    actual = (random.random(layout.rows) < prevalence).astype(np.int32)
    shared = layout.noise(random)
    scores = [1.4 * (actual - 0.5) + (shared + layout.noise(random)) / np.sqrt(2) for _ in range(models)]
    chances = [special.expit(1.4 * score + special.logit(prevalence)) for score in scores]
    made = tuple(ScoreModel(f"model {place}", chance, True) for place, chance in enumerate(chances))
    return layout.marked(Classes("y", actual, made, ("0", "1")), random)


def multiclass(random: Random, layout: Layout, models: int = 1, classes: int = 4) -> Classes:
    actual = random.integers(classes, size=layout.rows).astype(np.int32)
    made = []
    for place in range(models):
        scores = random.normal(size=(classes, layout.rows))
        scores[actual, np.arange(layout.rows)] = 1.5 + layout.noise(random)
        made.append(ScoreModel(f"model {place}", special.softmax(1.5 * scores, axis=0), True))
    names = tuple(map(str, range(classes)))
    return layout.marked(Classes("y", actual, tuple(made), names), random)


def multilabel(random: Random, layout: Layout, models: int = 1) -> LabelSets:
    """Labels that tend to come together, and rows that are hard for every label and model at once."""
    labels, rarest = (20, 0.01) if layout.has_rare_labels else (6, 0.1)
    shares = np.geomspace(0.5, rarest, labels)[:, None]
    leaning = (random.normal(size=layout.rows) + random.normal(size=(labels, layout.rows))) / np.sqrt(2)
    flags = (leaning < special.ndtri(shares)).astype(np.int8)
    shared, made = layout.noise(random), []
    for place in range(models):
        noise = (shared + layout.noise(random) + random.normal(size=flags.shape)) / np.sqrt(3)
        chances = special.expit(2 * (2 * (flags - 0.5) + noise) + special.logit(shares))
        made.append(Tagger(f"model {place}", (chances >= 0.5).astype(np.int8), chances, True))
    codes = 2 ** np.arange(labels) @ flags
    sets = LabelSets("y", np.unique(codes, return_inverse=True)[1], tuple(made), tuple(map(str, range(labels))), flags)
    return layout.marked(sets, random)


def item_scores(random: Random, layout: Layout, models: int = 1) -> ItemScores:
    """Passes and fails, on items that are easy or hard for every model at once."""
    ease = layout.noise(random)
    made = tuple(
        ItemModel(f"model {place}", np.where(ease + layout.noise(random) > -0.7, 1.0, 0.0)) for place in range(models)
    )
    scale = Scale(are_passes=True, is_lower_better=False, best=1, worst=0)
    return layout.marked(ItemScores("", np.ones(layout.rows), made, scale), random)


WORLDS: dict[TaskName, Callable[..., Predictions]] = {
    TaskName.REGRESSION: regression,
    TaskName.BINARY: binary,
    TaskName.MULTICLASS: multiclass,
    TaskName.MULTILABEL: multilabel,
    TaskName.ITEM_SCORES: item_scores,
}


def evaluated(data: Predictions, **options: object) -> Evaluation:
    is_binary = isinstance(data, Classes) and data.is_binary
    tasks = {Amounts: REGRESSION, Classes: MULTICLASS, LabelSets: MULTILABEL, ItemScores: ITEM_SCORES}
    return (BINARY if is_binary else tasks[type(data)]).evaluate(data, Settings().changed(**options))
