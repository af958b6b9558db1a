"""Healthy predictions, and the same with one fault planted."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import special

from harness import periods, worlds
from harness.worlds import Layout, Random
from metrics.base.arrays import Floats
from metrics.intake.predictions import Marker, Model, Predictions
from metrics.tasks.regression.outputs import AmountModel, Amounts

Maker = Callable[[Random, int], Predictions]


def amounts(errors: Callable[[Random, Floats], Floats]) -> Maker:
    """`errors` gets each prediction's place in its range, from −1 to 1."""

    def make(random: Random, rows: int) -> Predictions:
        place = random.uniform(-1, 1, rows)
        predicted = 100 + 40 * place
        return Amounts("y", predicted + 10 * errors(random, place), (AmountModel("model", predicted),))

    return make


def _noise(random: Random, place: Floats) -> Floats:
    return random.normal(size=len(place))


def _dated(make: Maker) -> Maker:
    return lambda random, rows: replace(make(random, rows), time=Marker("time", np.arange(float(rows))))


def _missed_walk(random: Random, rows: int) -> Predictions:
    walk = 500 + random.normal(size=rows).cumsum()
    return Amounts("actual", walk, (AmountModel("model", walk + random.normal(0, 3, rows)),))


def _trained(training_errors: float) -> Maker:
    training = amounts(lambda random, place: training_errors * _noise(random, place))
    return lambda random, rows: replace(amounts(_noise)(random, rows), training=training(random, rows))


def _classifier(random: Random, rows: int, prevalence: float = 0.4) -> Predictions:
    return worlds.binary(random, Layout(rows), prevalence=prevalence)


def _altered(make: Maker, change: Callable[[Random, Any], Model]) -> Maker:
    def altered(random: Random, rows: int) -> Predictions:
        data = make(random, rows)
        return replace(data, models=(change(random, data.models[0]),))

    return altered


def _shuffled(random: Random, model: Model) -> Model:
    return model.take(random.permutation(len(model.gaps())))


def misstated(shift: float = 0, slope: float = 1, prevalence: float = 0.4) -> Maker:
    """Right probabilities, then moved and stretched on the logit scale."""
    return _altered(
        lambda random, rows: _classifier(random, rows, prevalence),
        lambda _, model: replace(model, scores=special.expit(shift + slope * special.logit(model.scores))),
    )


HEALTHY: dict[str, Maker] = {
    "regression": amounts(_noise),
    "regression with dates": _dated(amounts(_noise)),
    "regression with training rows": _trained(1.0),
    "regression in 40 clusters": lambda random, rows: worlds.regression(random, Layout(rows, groups=40)),
    "binary": _classifier,
    "multiclass": lambda random, rows: worlds.multiclass(random, Layout(rows)),
}


def _with_first_label(change: Callable[[Random, Floats], Floats]) -> Maker:
    """Several labels, with the model's probabilities for the commonest one changed."""

    def make(random: Random, rows: int) -> Predictions:
        data = worlds.multilabel(random, Layout(rows))
        scores = np.array(data.models[0].scores)
        scores[0] = change(random, scores[0])
        return replace(data, models=(replace(data.models[0], scores=scores, flags=(scores >= 0.5).astype(np.int8)),))

    return make


PLANTED: list[tuple[str, str, Maker]] = [
    ("no_better_than_baseline", "shuffled amounts", _altered(amounts(_noise), _shuffled)),
    ("no_better_than_baseline", "shuffled scores", _altered(_classifier, _shuffled)),
    ("bias", "half an SD too low", amounts(lambda r, place: _noise(r, place) + 0.5)),
    ("curvature", "a bow of 1.5 SD", amounts(lambda r, place: _noise(r, place) + 1.5 * place**2)),
    ("growing_spread", "SD triples over the range", amounts(lambda r, place: _noise(r, place) * (1 + place / 2))),
    (
        "few_rows_carry_error",
        "1% of rows miss by 15 SD",
        amounts(lambda r, place: _noise(r, place) + 15 * (np.arange(len(place)) % 100 == 0)),
    ),
    ("correlated_errors", "lag-1 of 0.7", _dated(amounts(lambda r, place: Layout(len(place), timed=True).noise(r)))),
    ("loses_to_last_value", "a random walk, missed by three of its steps", _dated(_missed_walk)),
    ("flattered_accuracy", "8% positives, cut at 0.5", lambda random, rows: _classifier(random, rows, 0.08)),
    (
        "inverted_scores",
        "1 − probability",
        _altered(_classifier, lambda _, model: replace(model, scores=1 - model.scores)),
    ),
    ("label_never_predicted", "one label's probabilities halved", _with_first_label(lambda _, chances: chances / 2)),
    ("label_not_learnt", "one label's probabilities shuffled", _with_first_label(np.random.Generator.permutation)),
    ("miscalibrated", "logits 0.8 too high", misstated(shift=0.8)),
    ("miscalibrated", "logits 2.5 times too large", misstated(slope=2.5)),
    ("equal_to_truth", "a copy of the truth", amounts(lambda _, place: 0 * place)),
    ("changed_over_time", "the last of 5 months 1 SD too low", periods.late_bias),
    ("overfitting", "training errors 60% as large", _trained(0.6)),
]
