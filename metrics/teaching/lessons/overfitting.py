"""Training, adjusted and held-out R² as useless predictors are added."""

import numpy as np
from numpy.random import Generator

from metrics.base.arrays import Floats
from metrics.base.sums import Sums
from metrics.base.text import amount, counted, number
from metrics.charts import theme
from metrics.scoring import terms
from metrics.tasks.regression.terms import PREDICTORS_IN_EACH_ROW
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, plot
from metrics.teaching.controls import Slider
from metrics.teaching.lesson import Lesson, Theme, View
from metrics.teaching.picture import Picture, readout

REAL = 3
MOST_NOISE = 35
HELD_OUT = 300
_MOST_ROWS = 200


def simulated(rng: Generator, rows: int) -> tuple[Floats, Floats]:
    """Predictors and outcomes, the held-out rows first. Only the first few predictors matter."""
    x = rng.standard_normal((HELD_OUT + _MOST_ROWS, REAL + MOST_NOISE))
    y = x[:, :REAL].sum(axis=1) + rng.normal(0, 1.3, len(x))
    return x[: HELD_OUT + rows], y[: HELD_OUT + rows]


def nested_fits(x: Floats, y: Floats) -> Floats:
    """Predictions of every row with 0, 1, 2… noise predictors. One QR serves them all, since each adds a column."""
    design = np.column_stack([np.ones(len(x)), x])
    q, r = np.linalg.qr(design[HELD_OUT:])
    # With @, the threads of BLAS would wake, and spin on a core for as long as the slider is dragged.
    steps = np.einsum("ij,jk->ik", design, np.linalg.inv(r)) * (y[HELD_OUT:] @ q)
    return np.asarray(np.cumsum(steps, axis=1).T[REAL:])


def add_noise_predictors(rng: Generator, noise: int, rows: int) -> Picture:
    x, y = simulated(rng, rows)
    fits, added = nested_fits(x, y), np.arange(MOST_NOISE + 1)
    trained = scoring.each_case(y[HELD_OUT:], fits[:, HELD_OUT:])
    charged = Sums(
        lambda term: (REAL + added) * trained[terms.ROWS] if term is PREDICTORS_IN_EACH_ROW else trained[term]
    )
    training, adjusted = scoring.score("r2", trained), scoring.score("adjusted_r2", charged)
    held_out = scoring.score("r2", scoring.each_case(y[:HELD_OUT], fits[:, :HELD_OUT]))
    fooled = int(np.count_nonzero(np.diff(adjusted[: noise + 1]) > 0))
    raised = f"yet {fooled} of the {noise} raised it" if fooled else "and none of these has raised it"
    said = (
        f"Adding {counted(noise, 'predictor')} of pure noise takes R² from {number(training[0], 2)} to "
        f"{number(training[noise], 2)} on the training rows, and from {number(held_out[0], 2)} to "
        f"{number(held_out[noise], 2)} on new ones. Adjusted R² charges for each predictor, {raised}."
        if noise
        else f"With only the {REAL} real predictors, R² is {number(training[0], 2)} on the training rows and "
        f"{number(held_out[0], 2)} on new ones. Now add some that are pure noise."
    )
    curves = [
        *marks.tracked(added, training, noise, "Training", marks.BLUE),
        *marks.tracked(added, adjusted, noise, "Adjusted", marks.GREEN),
        *marks.tracked(added, held_out, noise, "Held-out", marks.ORANGE),
    ]
    points = [
        marks.curve([-8, 8], [-8, 8], "", marks.GREY, "dash", width=2),
        marks.dots(y[:HELD_OUT], fits[noise, :HELD_OUT], "Held-out rows", marks.ORANGE, 6, opacity=0.6),
        marks.dots(y[HELD_OUT:], fits[noise, HELD_OUT:], "Training rows", marks.BLUE, 8),
    ]
    floor = min(held_out[noise], adjusted[noise], np.clip(held_out.min(), -1, 0)) - 0.1
    return Picture(
        said,
        [
            plot("Three kinds of R²", curves, "Noise predictors", axis("R²", (floor, 1.05)), shapes=[theme.rule(y=0)]),
            plot("The fit at this point", points, axis("Actual", (-8, 8)), "Predicted"),
        ],
        [
            scoring.metric_readout("r2", training[noise], "never falls", "Training R²"),
            scoring.metric_readout("adjusted_r2", adjusted[noise], "charged for each predictor"),
            scoring.metric_readout("r2", held_out[noise], f"on {HELD_OUT} new rows", "Held-out R²"),
            readout("Degrees of freedom", rows - REAL - noise - 1, f"{rows} − {REAL + noise} predictors − 1", amount),
        ],
    )


LESSON = Lesson(
    "overfitting",
    "Overfitting",
    "Why does a better fit sometimes predict worse?",
    Theme.FIT,
    (
        View(
            "Add noise predictors",
            add_noise_predictors,
            (
                Slider("noise", "Noise predictors", 0, MOST_NOISE, 25),
                Slider("training", "Training rows", 40, _MOST_ROWS, 50, 5),
            ),
            scoring.formulas_of("r2", "adjusted_r2") | {"Residual degrees of freedom": "n − p − 1"},
            "Each coefficient uses up one degree of freedom. With none left, the fit would pass through every "
            "training row, whatever the predictors were.",
        ),
    ),
)
