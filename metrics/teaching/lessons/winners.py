"""Equal models trade places from one test set to the next, and the best of many flatters itself."""

import numpy as np
from numpy.random import Generator

from metrics.base.text import amount, counted, percent
from metrics.inference.significance import ALPHA, sign_test
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, plot, share_axis
from metrics.teaching.controls import Slider
from metrics.teaching.lesson import Lesson, Theme, View
from metrics.teaching.picture import Picture, readout

ACCURACY = 0.8
TEST_SETS = 20
MOST_MODELS = 100
_SHARED = 0.5  # the share of rows on which the two models have the same luck
_SPAN = (0.6, 1.0)


def trade_places(rng: Generator, points: int, rows: int) -> Picture:
    luck = rng.random((2, TEST_SETS, rows))
    luck[1] = np.where(rng.random((TEST_SETS, rows)) < _SHARED, luck[0], luck[1])
    a, b = luck[0] < ACCURACY + points / 100, luck[1] < ACCURACY
    only_a, only_b = (a & ~b).sum(axis=1), (b & ~a).sum(axis=1)
    is_called = np.array([sign_test(*pair) < ALPHA for pair in zip(only_a, only_b, strict=True)])
    a_leads, b_leads, called = int((only_a > only_b).sum()), int((only_b > only_a).sum()), int(is_called.sum())
    truly = f"A is better by {counted(points, 'point')}" if points else "The two models are equally good"
    said = (
        f"{truly}. Of {TEST_SETS} test sets, A leads on {a_leads} and B on {b_leads}. "
        f"A paired test calls {called or 'none'} of those leads real."
    )
    sets, first, second = np.arange(1, TEST_SETS + 1), a.mean(axis=1), b.mean(axis=1)
    traces = [
        marks.sticks(sets[~is_called], first[~is_called], second[~is_called], "Could be chance", marks.GREY),
        marks.sticks(sets[is_called], first[is_called], second[is_called], "Called real", marks.GREEN, 6),
        marks.dots(sets, first, "Model A", marks.BLUE, 12),
        marks.dots(sets, second, "Model B", marks.ORANGE, 11, symbol="square"),
    ]
    return Picture(
        said,
        [
            plot(
                "The same two models on new test sets",
                traces,
                axis("Test set", (0.4, TEST_SETS + 0.6), dtick=1),
                share_axis("Accuracy", _SPAN),
            )
        ],
        [
            readout("A leads", a_leads, f"of {TEST_SETS} test sets", amount),
            readout("B leads", b_leads, f"of {TEST_SETS} test sets", amount),
            readout("Called real", called, f"at p < {ALPHA}", amount),
        ],
    )


def pick_the_best(rng: Generator, models: int, rows: int) -> Picture:
    tested, retested = rng.binomial(rows, ACCURACY, (2, MOST_MODELS))[:, :models] / rows
    order = np.argsort(-tested, kind="stable")
    best, again = float(tested[order[0]]), float(retested[order[0]])
    said = (
        f"Every model is right {percent(ACCURACY, 2)} of the time. The best of {models} scores {percent(best)} on the "
        f"rows that chose it, and {percent(again)} on new ones."
    )
    places, across = np.arange(1, models + 1), axis("Place on the first test set", (0, models + 1))
    charts = [
        plot(
            title,
            [
                marks.curve([0, models + 1], [ACCURACY] * 2, "True accuracy", marks.GREY, "dash", width=2),
                marks.dots(places, scores[order], "", marks.BLUE, 7),
                marks.here(1, scores[order[0]], marks.ORANGE, "The winner"),
            ],
            across,
            share_axis("Accuracy", _SPAN),
        )
        for title, scores in (("The test set that picks the winner", tested), ("A new test set", retested))
    ]
    return Picture(
        said,
        charts,
        [
            scoring.metric_readout("accuracy", best, "on the rows that chose it", "The winner"),
            scoring.metric_readout("accuracy", again, "on new rows", "The winner again"),
            readout("Its new place", int((retested > again).sum()) + 1, f"of {models}", amount),
        ],
    )


LESSON = Lesson(
    "winners",
    "Picking a winner",
    "Is the winner real?",
    Theme.SAMPLES,
    (
        View(
            "Trading places",
            trade_places,
            (
                Slider("advantage", "True advantage of A (points)", 0, 10, 0),
                Slider("test-rows", "Rows in each test set", 100, 3000, 200, 100),
            ),
            scoring.formulas_of("accuracy"),
            "The paired test is McNemar's: of the rows that only one model gets right, is the split too uneven for a "
            "fair coin? Between equal models it still calls up to one lead in twenty real.",
        ),
        View(
            "The best of many",
            pick_the_best,
            (
                Slider("tried", "Models tried", 2, MOST_MODELS, 40),
                Slider("choosing-rows", "Rows in each test set", 100, 3000, 200, 100),
            ),
            scoring.formulas_of("accuracy"),
            "The winner is the model with the most luck, so its score is too high. These models err independently; "
            "similar models share their luck, and the winner is flattered less.",
        ),
    ),
)
