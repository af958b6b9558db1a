"""Many groups that are weak together. No one of them stands out, since the rest holds the others."""

import numpy as np

from metrics.analyses.grouping import Grouping, Part
from metrics.analyses.segments.candidates import FEWEST_GROUP_ROWS, Piece
from metrics.base.arrays import Floats, Ints, Mask, add_up

_LEAST_SHARE = 0.25  # of the rows. Fewer weak groups leave the rest nearly sound, and so are found one by one
_MOST_NAMED = 6


def can_be_split(groups: Grouping) -> bool:
    """A filter selects several groups by excluding each of the others, so all must have a name."""
    return all(part.conditions for part in groups.parts)


def earlier_halves(groups: Grouping, order: Ints) -> Mask:
    """The first half of each group's rows. `order` is by group and then by time."""
    sizes = np.bincount(groups.codes)
    places = np.empty(len(order), np.int64)
    places[order] = np.arange(len(order))
    return np.asarray(places < (np.cumsum(sizes) - sizes / 2)[groups.codes])


def higher_groups(groups: Grouping, values: Floats, rows: Mask) -> Piece | None:
    """The groups above the cut that best parts their means on these rows, if they are many."""
    count, codes = len(groups.parts), groups.codes[rows]
    sizes, sums = add_up(codes, None, count), add_up(codes, values[rows], count)
    judged = np.flatnonzero((np.bincount(groups.codes, minlength=count) >= FEWEST_GROUP_ROWS) & (sizes > 0))
    if len(judged) < 3:
        return None
    order = judged[np.argsort(-sums[judged] / sizes[judged], kind="stable")]
    above, totals = np.cumsum(sizes[order]), np.cumsum(sums[order])
    shares = above[:-1] / above[-1]
    cut = int(np.argmax((totals[:-1] - shares * totals[-1]) / np.sqrt(shares * (1 - shares))))
    return (
        _as_piece(groups, np.isin(np.arange(count), order[: cut + 1])) if cut and shares[cut] >= _LEAST_SHARE else None
    )


def _as_piece(groups: Grouping, is_member: Mask) -> Piece:
    names = [groups.parts[code].label for code in np.flatnonzero(is_member)]
    label = f"{', '.join(names[:-1])} or {names[-1]}"
    if len(names) > _MOST_NAMED:
        label = f"one of {len(names):,} values ({', '.join(names[:3])}, …)"
    others = (groups.parts[code].conditions[0].removeprefix(groups.column) for code in np.flatnonzero(~is_member))
    parts = [Part(label, tuple(f"{groups.column}!{equality}" for equality in others)), Part("others", ())]
    return Piece(Grouping(groups.column, np.where(is_member, 0, 1)[groups.codes], parts, []), 0, 0)
