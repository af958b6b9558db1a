"""Populations to draw samples from."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from metrics.base.arrays import Floats


def normal_density(x: ArrayLike, mean: float = 0.0, sd: float = 1.0) -> Floats:
    return np.asarray(np.exp(-(((np.asarray(x) - mean) / sd) ** 2) / 2) / (sd * math.sqrt(math.tau)))


@dataclass(frozen=True)
class Population:
    draw: Callable[[Generator, tuple[int, ...]], Floats]
    density: Callable[[Floats], Floats]
    centre: float  # the mean, where there is one
    sd: float | None
    span: tuple[float, float]  # worth drawing
    is_skewed: bool = False


POPULATIONS = {
    "Normal": Population(lambda rng, size: rng.standard_normal(size), normal_density, 0, 1, (-4, 4)),
    "Skewed": Population(
        lambda rng, size: rng.exponential(size=size),
        lambda x: np.where(x >= 0, np.exp(-x), 0),
        1,
        1,
        (-1, 5),
        is_skewed=True,
    ),
    "Two peaks": Population(
        lambda rng, size: rng.normal(rng.choice([-2.0, 2.0], size), 0.5),
        lambda x: (normal_density(x, -2, 0.5) + normal_density(x, 2, 0.5)) / 2,
        0,
        math.hypot(2, 0.5),
        (-4, 4),
    ),
    "Heavy tails": Population(
        lambda rng, size: rng.laplace(size=size), lambda x: np.exp(-np.abs(x)) / 2, 0, math.sqrt(2), (-7, 7)
    ),
    "Cauchy": Population(
        lambda rng, size: rng.standard_cauchy(size), lambda x: 1 / (math.pi * (1 + x**2)), 0, None, (-8, 8)
    ),
}
