"""Blocks drawn with replacement, for quantiles and maxima, where the jackknife fails. All models share the draws."""

import math
from functools import lru_cache

import numpy as np

from metrics.base.arrays import Floats, add_up
from metrics.inference.spread import Spread

_DRAWS = 500


@lru_cache(maxsize=3)
def times_drawn(blocks: int) -> Floats:
    """Draws × blocks."""
    draws = np.random.default_rng(0).integers(blocks, size=(_DRAWS, blocks)) + blocks * np.arange(_DRAWS)[:, None]
    return add_up(draws.ravel(), None, draws.size).reshape(draws.shape)


def spread_of(replicates: Floats, blocks: int) -> Spread:
    scale = math.sqrt(blocks / (blocks - 1) / (len(replicates) - 1))
    return Spread((replicates - replicates.mean()) * scale, blocks - 1, blocks)
