"""Learners that are really fitted in each fold, and how often one is called better."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from harness.rates import seeded_runs
from harness.worlds import Random, evaluated
from metrics.base.arrays import Floats
from metrics.intake.predictions import Marker
from metrics.scoring.differences import Verdict
from metrics.tasks.regression.outputs import AmountModel, Amounts

ROWS = 200

Learn = Callable[[Random, Floats, Floats, Floats], Floats]  # from training features and truths, for test features


def _least_squares(_: Random, x: Floats, y: Floats, test: Floats) -> Floats:
    fit = np.linalg.lstsq(np.column_stack([np.ones(len(x)), x]), y)[0]
    return np.asarray(fit[0] + test @ fit[1:])


def _neighbours(_: Random, x: Floats, y: Floats, test: Floats) -> Floats:
    distances = ((test[:, None] - x) ** 2).sum(axis=2)
    return np.asarray(y[np.argpartition(distances, 3)[:, :3]].mean(axis=1))


def _unstable(random: Random, x: Floats, y: Floats, test: Floats) -> Floats:
    return _least_squares(random, x, y, test) + random.normal(0, 0.5)


# Each with the number of features that it sees, of which one is real.
LEARNERS: dict[str, tuple[Learn, int]] = {
    "least squares": (_least_squares, 10),
    "3 nearest neighbours": (_neighbours, 2),
    "a random offset in each fit": (_unstable, 2),
}
SCHEMES = {"3 folds": (1, 3), "5 folds": (1, 5), "10 folds": (1, 10), "5 × 5": (5, 5), "10 × 10": (10, 10)}


def cross_validated(random: Random, learner: str, repeats: int, folds: int, gap: float = 0.0) -> Amounts:
    """The truth is (1 + gap)·a + b + noise. One model sees a and the other b, so at no gap they are equal."""
    features = random.normal(size=(2, ROWS, LEARNERS[learner][1]))
    actual = (1 + gap) * features[0, :, 0] + features[1, :, 0] + random.normal(size=ROWS)
    return _refitted(random, learner, features, actual, repeats, folds)


def many_equal(random: Random, learner: str, models: int) -> Amounts:
    """On five folds. Each model sees its own noisy copy of one signal."""
    signal, features = random.normal(size=ROWS), random.normal(size=(models, ROWS, LEARNERS[learner][1]))
    features[..., 0] = (signal + 0.7 * features[..., 0]) / np.hypot(1, 0.7)
    return _refitted(random, learner, features, 1.4 * signal + random.normal(size=ROWS), 1, 5)


def _refitted(random: Random, learner: str, features: Floats, actual: Floats, repeats: int, folds: int) -> Amounts:
    dealt = np.array([random.permutation(ROWS) % folds for _ in range(repeats)])
    predicted = np.empty((len(features), repeats, ROWS))
    for model, repeat, fold in np.ndindex(len(features), repeats, folds):
        x, test = features[model], dealt[repeat] == fold
        predicted[model, repeat, test] = LEARNERS[learner][0](random, x[~test], actual[~test], x[test])
    return Amounts(
        "y",
        np.tile(actual, repeats),
        tuple(AmountModel(f"model {place}", own.ravel()) for place, own in enumerate(predicted)),
        fold=Marker("fold", dealt.ravel(), tuple(map(str, range(folds)))),
        repeat=Marker("repeat", np.repeat(np.arange(repeats), ROWS), tuple(map(str, range(repeats)))),
        observation=Marker("id", np.tile(np.arange(ROWS), repeats)),
    )


def seeded(random: Random, seeds: int, gap: float = 0.0) -> Amounts:
    """Two unstable learners on one test set. They are trained on so many rows that only the seed is luck."""
    features = random.normal(size=(2, ROWS))
    actual = (1 + gap) * features[0] + features[1] + random.normal(size=ROWS)
    predicted = np.array([[1 + gap], [1]])[..., None] * features[:, None] + random.normal(0, 0.5, (2, seeds, 1))
    return Amounts(
        "y",
        np.tile(actual, seeds),
        (AmountModel("a", predicted[0].ravel()), AmountModel("b", predicted[1].ravel())),
        repeat=Marker("seed", np.repeat(np.arange(seeds), ROWS), tuple(map(str, range(seeds)))),
        observation=Marker("id", np.tile(np.arange(ROWS), seeds)),
    )


def wins(make: Callable[[Random], Amounts], runs: int) -> tuple[float, float]:
    """The share of runs in which any pair has a winner: with every row taken as independent, and by the verdict."""
    named = np.zeros(2)
    for random in seeded_runs(runs, 6):
        data = make(random)
        readings = replace(data, fold=None, repeat=None, observation=None), data
        verdicts = ({gap.verdict for gap in evaluated(one, metric="mse").comparisons()} for one in readings)
        named += [found != {Verdict.UNDECIDED} for found in verdicts]
    return named[0] / runs, named[1] / runs
