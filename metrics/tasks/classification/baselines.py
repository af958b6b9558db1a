"""What can be scored with no model at all."""

import numpy as np

from metrics.base.arrays import add_up, median
from metrics.base.sums import Partition
from metrics.intake.predictions import Model, Predictions
from metrics.scoring.scorer import RegressionScorer, Scorer
from metrics.task_names import TaskName
from metrics.tasks.classification.ranks import Ranks
from metrics.tasks.classification.scorer import ClassScorer, RandomGuesser

MEAN, MEDIAN, MAJORITY, SHARES = "mean", "median", "majority class", "class shares"
DESCRIPTIONS = {
    MEAN: "always guessing the mean",
    MEDIAN: "always guessing the median",
    MAJORITY: "always guessing the commonest class",
    SHARES: "guessing by the class shares",
}


def baselines(data: Predictions, blocks: Partition) -> list[Scorer]:
    """They are fitted on the scored rows, which makes them a little hard to beat."""
    rows = len(data)
    if data.task == TaskName.REGRESSION:
        guesses = {MEAN: np.average(data.actual, weights=data.weights), MEDIAN: median(data.actual, data.weights)}
        models = [Model(name, np.broadcast_to(guess, rows)) for name, guess in guesses.items()]
        return [RegressionScorer(data, model, blocks, predictors=0) for model in models]

    sizes = add_up(data.actual, data.weights, len(data.classes))
    shares = sizes / sizes.sum()
    majority = Model(MAJORITY, np.broadcast_to(np.int32(sizes.argmax()), rows))
    by_shares = Model(SHARES)
    if any(model.scores is not None for model in data.models):
        scores = np.broadcast_to(shares[:, None], (len(shares), rows))
        by_shares = Model(SHARES, None, scores[data.positive] if data.task == TaskName.BINARY else scores, True)
    return [ClassScorer(Ranks(data, majority), blocks), RandomGuesser(Ranks(data, by_shares), blocks, shares)]
