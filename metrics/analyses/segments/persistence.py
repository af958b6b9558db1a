"""How much less a group's rows prove when errors persist. One short series cannot show that, but many can."""

import numpy as np

from metrics.base.arrays import Floats, Ints, add_up, dot

_ROUNDS = 5


def persistence_inflation(values: Floats, groups: Ints, order: Ints) -> float:
    """(1 + r) / (1 − r), for the lag-1 correlation r within groups. `order` is by group and then by time."""
    values, groups = values[order], groups[order]
    steps = np.diff(values)[np.diff(groups) == 0]
    if not steps.any():
        return 1.0
    sizes = np.bincount(groups)
    centred = values - (add_up(groups, values, len(sizes)) / np.maximum(sizes, 1))[groups]
    inflation = 1.0
    for _ in range(_ROUNDS):  # each group's own mean absorbs as many rows' worth of variance as the inflation
        variance = dot(centred, centred) / (len(values) - np.minimum(inflation, (sizes[sizes > 0] + 1) / 2).sum())
        inflation = max(1.0, 4 * variance / float(np.mean(steps**2)) - 1)
    return inflation
