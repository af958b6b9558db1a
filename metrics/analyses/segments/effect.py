"""How much worse a segment is, and whether the predictions lead one to expect that."""

import numpy as np

from metrics.analyses.segments.lens import Signal
from metrics.base.arrays import Floats, Mask, dot


def matters(losses: Floats, signal: Signal, direction: int, inside: Mask, times: float, rows: Mask | slice) -> bool:
    """On these rows, the segment is so many times worse than the rest."""
    if (chances := signal.chances) is None:
        loss, rest = means(losses[rows], inside[rows])
        return loss >= times * rest
    (share, other_share), (chance, other_chance) = (
        means(values[rows], inside[rows]) for values in (chances.happened, chances.stated)
    )
    odds, stated_odds = share * (1 - chance), chance * (1 - share)
    higher, lower = (odds, stated_odds) if direction > 0 else (stated_odds, odds)
    gap, other_gap = direction * (share - chance), direction * (other_share - other_chance)
    return higher > times * lower and gap > times * other_gap


def means(values: Floats, inside: Mask) -> tuple[float, float]:
    """Inside and outside."""
    rows = int(np.count_nonzero(inside))
    return dot(values, inside) / rows, dot(values, ~inside) / (len(values) - rows)


def predictions_account_for(losses: Floats, signal: Signal, inside: Mask, left: Mask) -> bool:
    """The predictions foretell over half of the excess. Other rows must show it, or a segment would excuse itself."""
    if signal.expected is None:
        return False
    expected = signal.expected(left & ~inside)
    whole, foretold = (np.subtract(*means(values[left], inside[left])) for values in (losses, expected))
    return bool(foretold > whole / 2)
