"""Absolute against squared error."""

import numpy as np
from numpy.random import Generator

from metrics.analyses.distribution.numbers import Distribution
from metrics.base.arrays import Floats, ratio, weighted
from metrics.base.memo import memo
from metrics.base.sums import Sums
from metrics.base.text import counted, number, percent
from metrics.charts.scatter import Trace
from metrics.evaluation import Evaluation
from metrics.scoring.scorer import Scorer
from metrics.scoring.terms import WEIGHT
from metrics.tasks.regression.terms import ABSOLUTE_ERROR, SQUARED_ERROR
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, plot, share_axis
from metrics.teaching.controls import Slider
from metrics.teaching.lesson import Lesson, Reads, Theme, View
from metrics.teaching.picture import Picture, readout

ROWS = 20
_FARTHEST = 100
_VALUES = 11  # odd, so that one guess alone minimises MAE
_MOST_LEFT_OUT = 20  # per cent


def _both(x: Floats, sums: Sums, position: int) -> list[Trace]:
    return [
        *marks.tracked(x, scoring.score("mae", sums), position, "MAE", marks.GREEN),
        *marks.tracked(x, scoring.score("rmse", sums), position, "RMSE", marks.ORANGE),
    ]


def move_one_point(rng: Generator, miss: int) -> Picture:
    predicted = np.linspace(10, 90, ROWS)
    moved = np.arange(ROWS) == ROWS // 3
    misses = np.arange(_FARTHEST + 1.0)
    actuals = predicted + np.where(moved, misses[:, None], rng.normal(0, 5, ROWS))
    sums, actual = scoring.each_case(actuals, predicted), actuals[miss]
    mae, mse, rmse = (scoring.score(key, sums) for key in ("mae", "mse", "rmse"))
    carried = miss**2 / sums[SQUARED_ERROR][miss]
    points = [
        marks.curve([0, 100], [0, 100], "Perfect prediction", marks.GREY, "dash", width=2),
        marks.sticks(predicted, predicted, actual, colour=marks.GREY),
        marks.dots(predicted[~moved], actual[~moved]),
        marks.here(predicted[moved], actual[moved], marks.RED, "The point you move"),
    ]
    said = (
        f"One miss of {miss} among {ROWS} rows takes MAE from {number(mae[0])} to {number(mae[miss])}, and RMSE from "
        f"{number(rmse[0])} to {number(rmse[miss])}. Squaring gives that one row {percent(carried, 2)} of the MSE."
        if miss
        else f"With the point on the line, MAE is {number(mae[0])} and RMSE is {number(rmse[0])}. "
        "RMSE is never the smaller. Move the point to see them part."
    )
    return Picture(
        said,
        [
            plot("Each row and its miss", points, axis("Predicted", (0, 100)), axis("Actual", (-5, 145))),
            plot("The scores as the point moves", _both(misses, sums, miss), "Its miss", axis("Score", (0, 25))),
        ],
        [
            scoring.metric_readout("mae", mae[miss], "in the data's units"),
            scoring.metric_readout("rmse", rmse[miss], "in the data's units"),
            scoring.metric_readout("mse", mse[miss], "in squared units"),
            readout("Its share of the MSE", carried, f"1 row of {ROWS}", percent),
        ],
    )


def best_single_guess(rng: Generator, guess: float, last: int) -> Picture:
    values = np.append(rng.integers(10, 31, _VALUES - 1), last).astype(np.float64)
    found = Distribution(values)
    guesses = np.arange(0, 50.25, 0.5)
    sums, position = scoring.each_case(values, guesses[:, None]), round(2 * guess)
    mae, rmse = (scoring.score(key, sums)[position] for key in ("mae", "rmse"))
    at_best = scoring.each_case(values, [[found.median], [found.mean]])
    least_mae, least_rmse = scoring.score("mae", at_best)[0], scoring.score("rmse", at_best)[1]
    rows = np.arange(1, _VALUES + 1)
    points = [
        marks.sticks(rows, guess, values, colour=marks.GREY),
        marks.curve([0, _VALUES + 1], [guess] * 2, "Your guess", marks.PINK),
        marks.dots(rows[:-1], values[:-1]),
        marks.here(_VALUES, last, marks.RED, "The last value"),
    ]
    minima = [
        marks.upright(found.median, least_mae, "Median", marks.GREEN, "dot"),
        marks.upright(found.mean, least_rmse, "Mean", marks.ORANGE, "dot"),
    ]
    return Picture(
        f"Guessing {guess:g} for every value gives an MAE of {number(mae)} and an RMSE of {number(rmse)}. "
        f"MAE is lowest ({number(least_mae)}) at the median, {number(found.median)}. RMSE is lowest "
        f"({number(least_rmse)}) at the mean, {number(found.mean)}, which follows the last value wherever it goes.",
        [
            plot("One guess for every value", points, axis("Row", (0, _VALUES + 1)), axis("Value", (0, 155))),
            plot("The scores of every guess", [*_both(guesses, sums, position), *minima], "Guess", "Score"),
        ],
        [
            scoring.metric_readout("mae", mae, "of your guess"),
            readout("Median", found.median, "minimises MAE"),
            scoring.metric_readout("rmse", rmse, "of your guess"),
            readout("Mean", found.mean, "minimises MSE and RMSE"),
        ],
    )


@memo
def _without_the_worst(scorer: Scorer) -> tuple[Floats, Sums]:
    """How many rows each tenth of a per cent leaves out, and the sums of those that remain."""
    losses, weights = scorer.losses(), scorer.data.weights
    if weights is None:
        losses.sort()
    else:
        order = np.argsort(losses)
        losses, weights = losses[order], weights[order]
    dropped = len(losses) * np.arange(10 * _MOST_LEFT_OUT + 1) // 1000
    terms = {WEIGHT: np.ones(len(losses)), ABSOLUTE_ERROR: losses, SQUARED_ERROR: losses**2}
    kept = {term: np.cumsum(weighted(rows, weights))[len(losses) - 1 - dropped] for term, rows in terms.items()}
    return dropped.astype(np.float64), Sums(kept.__getitem__)


def leave_out_the_worst(result: Evaluation, model: str, share: float) -> Picture:
    dropped, sums = _without_the_worst(result.scorer(model))
    position, shares = round(10 * share), dropped / len(result.data)
    mae, rmse = (scoring.score(key, sums) for key in ("mae", "rmse"))
    absolute, squared = (1 - ratio(sums[term], sums[term][0]) for term in (ABSOLUTE_ERROR, SQUARED_ERROR))
    count = int(dropped[position])
    if not rmse[0]:
        said = f"{model} matches every actual value, so no row carries any error."
    elif count:
        said = (
            f"{percent(absolute[position], 2)} of the absolute error of {model}, and {percent(squared[position], 2)} "
            f"of its squared error, comes from the worst {counted(count, 'row')} of {len(result.data):,}. Keeping only "
            f"the rest takes MAE from {number(mae[0])} to {number(mae[position])}, and RMSE from {number(rmse[0])} to "
            f"{number(rmse[position])}."
        )
    else:
        said = f"With every row in, {model} has an MAE of {number(mae[0])} and an RMSE of {number(rmse[0])}."
    carried = [
        *marks.tracked(shares, absolute, position, "Absolute error", marks.GREEN),
        *marks.tracked(shares, squared, position, "Squared error", marks.ORANGE),
    ]
    worst = share_axis("Worst rows", None)
    return Picture(
        said,
        [
            plot("What the worst rows carry", carried, worst, share_axis("Share of the total")),
            plot("The scores without them", _both(shares, sums, position), worst, axis("Score", rangemode="tozero")),
        ],
        [
            scoring.metric_readout("mae", mae[0], "every row"),
            scoring.metric_readout("mae", mae[position], "without the worst", "MAE of the rest"),
            scoring.metric_readout("rmse", rmse[0], "every row"),
            scoring.metric_readout("rmse", rmse[position], "without the worst", "RMSE of the rest"),
        ],
    )


_FORMULAS = scoring.formulas_of("mae", "mse", "rmse")

LESSON = Lesson(
    "outliers",
    "Outliers: MAE and RMSE",
    "How much should one bad miss count?",
    Theme.ERRORS,
    (
        View(
            "Move one point",
            move_one_point,
            (Slider("miss", "How far the point misses", 0, _FARTHEST, 60),),
            _FORMULAS,
            "Neither score is always the right one. Choose the one that grows as the cost of a miss does.",
        ),
        View(
            "Best single guess",
            best_single_guess,
            (Slider("guess", "Your guess", 0.0, 50.0, 40.0, 0.5), Slider("last", "The last value", 10, 150, 120)),
            _FORMULAS,
            "A model trained on absolute error aims at the median; on squared error, at the mean.",
        ),
    ),
    View(
        "Your data",
        leave_out_the_worst,
        (Slider("worst", "Worst rows to leave out", 0.0, float(_MOST_LEFT_OUT), 5.0, 0.1, "%"),),
        _FORMULAS,
        "This shows where a score comes from. It is no reason to delete the rows.",
        is_random=False,
        reads=Reads.REGRESSION,
    ),
)
