"""Tenths of the predictions, and how far each level's predictions have shifted among them (PSI)."""

import numpy as np

from metrics.base.arrays import Floats, Ints, add_up, count_below

TENTHS = 10
SOME, LARGE = 0.1, 0.25
SCALE = f"By custom, under {SOME} is stable and over {LARGE} is a large shift."
_IN_AN_EMPTY_BIN = 0.5  # rows, since the index would otherwise be infinite


def tenth_edges(values: Floats, weights: Floats | None) -> Floats:
    """The top of each tenth but the last. Equal values stay together, so ties can leave fewer tenths."""
    shares = np.arange(1, TENTHS) / TENTHS
    if weights is None:
        return np.unique(np.sort(values)[np.ceil(shares * len(values) - 1e-9).astype(np.int64) - 1])
    return np.unique(np.quantile(values, shares, method="inverted_cdf", weights=weights))


def stability(values: Floats, weights: Floats | None, codes: Ints, reference: int) -> Floats:
    """The population stability index of each level: Σ (a − b)·ln(a / b), over the tenths of the reference level."""
    inside = codes == reference
    edges = tenth_edges(values[inside], None if weights is None else weights[inside])
    rows, bins = np.bincount(codes)[:, None], len(edges) + 1
    sizes = add_up(codes * bins + count_below(edges, values), weights, len(rows) * bins).reshape(-1, bins)
    shares = sizes / sizes.sum(axis=1, keepdims=True)
    is_used = (shares > 0) | (shares[reference] > 0)
    shares = np.where(shares > 0, shares, _IN_AN_EMPTY_BIN / rows)
    return np.asarray(((shares - shares[reference]) * np.log(shares / shares[reference]) * is_used).sum(axis=1))


def by_chance(rows: int, reference_rows: int) -> float:
    """The index that one pair in twenty exceeds with no shift at all: χ² on 9 degrees of freedom, scaled."""
    return 16.92 * (1 / rows + 1 / reference_rows)
