"""Pairs of classifiers at tuned thresholds, and how often one is called better."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy import special

from harness import worlds
from harness.rates import seeded_runs
from harness.worlds import Layout, Random
from metrics.scoring.differences import Verdict, tested
from metrics.tasks.classification.outputs import Classes, Classifier, LabelModel, ScoreModel

Rival = Callable[[Random, ScoreModel], Classifier]


def _as_labels(_: Random, model: ScoreModel) -> Classifier:
    return LabelModel(model.name, (model.scores >= 0.5).astype(np.int32))


def _as_raw_scores(_: Random, model: ScoreModel) -> Classifier:
    return ScoreModel(model.name, special.logit(model.scores))


def _blurred(random: Random, model: ScoreModel) -> Classifier:
    logits = special.logit(model.scores)
    return replace(model, scores=special.expit(logits + random.normal(0, 2, len(logits))))


# What the second of two equal models is turned into, and the options.
CONTESTS: dict[str, tuple[Rival, dict[str, object]]] = {
    "Both tuned for F1, ranked by F1": (lambda _, model: model, {"goal": "f1", "metric": "f1"}),
    "Both tuned for F1, ranked by recall": (lambda _, model: model, {"goal": "f1", "metric": "recall"}),
    "Both tuned for 90% recall, ranked by accuracy": (lambda _, model: model, {"goal": "recall", "metric": "accuracy"}),
    "Tuned for F1 against labels cut at 0.5": (_as_labels, {"goal": "f1", "metric": "f1"}),
    "Probabilities at 0.5 against raw scores": (_as_raw_scores, {"metric": "balanced_accuracy"}),
    "Both tuned for F1, and one really worse": (_blurred, {"goal": "f1", "metric": "f1"}),
}


def wins(rival: Rival, options: dict[str, object], runs: int) -> tuple[float, float]:
    """The share of runs that name a winner: by the plain paired test, and by the verdict."""
    plain = fair = 0
    for random in seeded_runs(runs, 5):
        result = worlds.evaluated(_pair(random, rival), **options)
        (gap,) = tested(result.metric, [(result.scorers[0], result.scorers[1])])
        plain += gap.verdict != Verdict.UNDECIDED
        fair += len(result.contenders()) == 1
    return plain / runs, fair / runs


def _pair(random: Random, rival: Rival) -> Classes:
    data = worlds.binary(random, Layout(600), models=2, prevalence=0.2)
    first, second = (model for model in data.models if isinstance(model, ScoreModel))
    return replace(data, models=(first, rival(random, second)))
