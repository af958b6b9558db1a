"""Array types, and the few array operations that every layer needs."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.signedinteger[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Array: TypeAlias = NDArray[Any]

_STRETCH = 2**16  # rows; temporaries of this size stay in the processor's cache


def read_only(*arrays: Array | None) -> None:
    """Cached arrays are shared between threads, so nobody may write to them."""
    for array in arrays:
        if array is not None:
            array.setflags(write=False)


def ratio(top: ArrayLike, bottom: ArrayLike) -> Floats:
    """top / bottom, and NaN (undefined) where bottom is zero."""
    with np.errstate(all="ignore"):
        quotient, is_zero = np.asarray(np.divide(top, bottom)), np.equal(bottom, 0)
    return np.where(is_zero, np.nan, quotient) if np.count_nonzero(is_zero) else quotient


def evenly_spaced(count: int, most: int) -> Ints:
    """At most `most` positions out of `count`, with the first and the last."""
    return np.arange(count) if count <= most else np.linspace(0, count - 1, most).astype(np.int64)


def stretches(rows: int) -> list[slice]:
    return [slice(start, start + _STRETCH) for start in range(0, rows, _STRETCH)]


def count_below(edges: Floats, values: Floats) -> Ints:
    """For each value, how many of the sorted edges lie below it. `searchsorted` takes far longer on unsorted values."""
    halvings = len(edges).bit_length()
    padded = np.append(edges, np.full(2**halvings - len(edges), np.inf))
    counts = np.zeros(len(values), np.intp)
    for stretch in stretches(len(values)):
        found = counts[stretch]
        for width in 2 ** np.arange(halvings)[::-1]:
            middles = padded[width - 1 :: 2 * width].take(found)
            found += found
            found += middles < values[stretch]
    return counts


def largest(values: Array, count: int) -> Ints:
    """Positions of the `count` largest values, largest first."""
    chosen = np.argpartition(values, -count)[-count:] if len(values) > count else np.arange(len(values))
    return chosen[np.lexsort((chosen, -values[chosen]))]


def add_up(codes: Ints, terms: Array | None, count: int = 0) -> Floats:
    """The sum of the terms for each code below `count`, or up to the highest. Without terms, the number of rows."""
    if terms is None or not count:
        return np.bincount(codes, terms, count).astype(np.float64, copy=False)
    totals = np.zeros(count)
    np.add.at(totals, codes, terms.astype(np.float64, copy=False))  # bincount would copy read-only arrays first
    return totals


def crossed(*parts: Ints) -> Ints:
    """A code from 0 for each combination of codes that occurs, in their order. No code is below −1."""
    codes = np.zeros(len(parts[0]), np.int64)
    for part in parts:
        cells = codes * (int(part.max(initial=0)) + 2)
        cells += part + 1
        if (highest := cells.max(initial=0)) < 4 * len(cells):  # counting is much quicker than sorting
            occurs = np.zeros(highest + 1, bool)
            occurs[cells] = True
            codes = (np.cumsum(occurs) - 1).take(cells)
        elif not _follows_from(part, codes):
            codes = np.unique(cells, return_inverse=True)[1]
    return codes


def _follows_from(part: Ints, codes: Ints) -> bool:
    """Each code has one value of the part, which therefore splits none."""
    of_code = np.empty(codes.max(initial=0) + 1, part.dtype)
    of_code[codes] = part
    return bool((of_code.take(codes) == part).all())


def count_up_to(keys: Ints, wanted: Ints) -> Ints:
    """How many of the sorted keys, which are from 0 up, are at most each of those wanted, which are too."""
    if len(keys) and keys[-1] < 4 * len(wanted):  # counting is much quicker than searching
        return np.cumsum(np.bincount(keys)).take(wanted, mode="clip")
    return np.searchsorted(keys, wanted, "right")


def as_numbers(times: Array) -> Floats:
    """Dates as milliseconds, which is how a chart's date axis reads numbers. Other values stay as they are."""
    if times.dtype.kind != "M":
        return times
    numbers = times.astype("datetime64[ms]").view(np.int64).astype(np.float64)
    numbers[np.isnat(times)] = np.nan
    return numbers


def dot(first: Array, second: Array) -> float:
    """Not `@`, whose BLAS threads fight with ours."""
    return float(np.einsum("i,i", first, second))


def weighted(terms: Array, weights: Floats | None) -> Floats:
    return terms if weights is None else terms * weights


def median(values: Floats, weights: Floats | None = None) -> float:
    """The weighted median; with equal weights, the usual one."""
    if weights is None:
        half = len(values) // 2
        parted = np.partition(values, half)  # at one place, which is several times quicker than `np.median`
        return float(parted[half] if len(values) % 2 else (parted[:half].max() + parted[half]) / 2)
    order = np.argsort(values)
    reached = np.cumsum(weights[order])
    halfway = reached[-1] / 2 * np.array([1 - 1e-12, 1 + 1e-12])
    return float(values[order[np.searchsorted(reached, halfway)]].mean())
