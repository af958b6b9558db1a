"""A table's amounts, and how unlikely it is that a row equals the sum or the mean of others by chance."""

from dataclasses import dataclass, replace

import numpy as np

from metrics.base.arrays import Floats, Ints, Mask, evenly_spaced
from metrics.intake import names
from metrics.intake.cells import arrow
from metrics.intake.limits import LARGEST_NUMBER
from metrics.intake.reading.breaks import Breaks
from metrics.intake.table import Column, Table

PROOF = 6.0  # digits of surprise: one chance in a million

_FEWEST_COLUMNS, _MOST_COLUMNS = 3, 12
_MOST_CELLS = 500_000
_MOST_DECIMALS = 9
_DISSENT = 0.5  # digits lost for each column whose number sums up nothing


def amount_columns(table: Table) -> list[Column]:
    """Those most likely to be summed, in an order that is not the file's."""

    def rank(column: Column) -> tuple[bool, int, str]:
        is_scored = names.says_truth(column.words) or names.says_prediction(column.words)
        return not is_scored, column.cells.null_count, column.name

    filled = [column for column in table.columns if column.cells.null_count < len(table)]
    return sorted((column for column in filled if column.glance().numbers() is not None), key=rank)[:_MOST_COLUMNS]


@dataclass(frozen=True, eq=False)
class Ledger:
    """Matrices have a row for each column of amounts, and a column for each row of the table."""

    rows: Ints  # in the table
    breaks: Breaks
    values: Floats  # 0 where a cell has no number
    is_filled: Mask
    step: Floats  # the last written digit of each cell
    density: Floats  # of the column's values around each cell
    least_chance: Floats  # of each cell's very value
    grain: Floats  # for each column, the step of which all its values are multiples
    likeness: Floats  # for each pair of columns, the digits of one that the other foretells
    unlisted_sums: Floats  # for each column, of the rows that the ledger leaves out
    unlisted_counts: Ints

    @classmethod
    def of(cls, table: Table, most_cells: int = _MOST_CELLS, ends: int | None = None) -> "Ledger | None":
        """With `ends`, only so many rows at each end are listed."""
        columns = amount_columns(table)[: max(_FEWEST_COLUMNS, most_cells // len(table))]
        found = [numbers.values for column in columns if (numbers := column.numbers()) is not None]
        found = [values for values in found if np.count_nonzero(~np.isnan(values)) > 2]
        if not found:
            return None
        middle = slice(ends, -ends) if ends else slice(0)
        sums = np.array([[np.nansum(np.clip(values[middle], -LARGEST_NUMBER, LARGEST_NUMBER))] for values in found])
        counts = np.array([[np.count_nonzero(~np.isnan(values[middle]))] for values in found])
        rows = np.delete(np.arange(len(table)), middle)
        found, breaks = [values[rows] for values in found], Breaks.of(table.take(rows) if ends else table)
        if any(np.count_nonzero(~np.isnan(values)) <= 2 for values in found):
            return None
        is_filled = ~np.isnan(found)
        values = np.where(is_filled, np.clip(found, -LARGEST_NUMBER, LARGEST_NUMBER), 0)
        step = _last_digits(values)
        grain = np.array([_grain(*column) for column in zip(values, step, strict=True)])
        density, least = np.stack([_commonness(*column) for column in zip(values, is_filled, grain, strict=True)], 1)
        return cls(
            rows, breaks, values, is_filled, step, density, least, grain[:, None], _likeness(values), sums, counts
        )

    def __len__(self) -> int:
        return len(self.rows)

    def take(self, rows: Mask | slice) -> "Ledger":
        return replace(
            self,
            rows=self.rows[rows],
            breaks=Breaks(self.breaks.credit[rows], self.breaks.is_marked[rows], self.breaks.is_labelled[rows]),
            values=self.values[:, rows],
            is_filled=self.is_filled[:, rows],
            step=self.step[:, rows],
            density=self.density[:, rows],
            least_chance=self.least_chance[:, rows],
        )

    def surprise(self, rows: Ints, sums: Floats, counts: Ints, may_average: Mask | bool = True) -> Floats:
        """For each row and the block that it may sum up: −log10 of the chance of so good a match, or −inf for none."""
        written, is_filled, step = self.values[:, rows], self.is_filled[:, rows], self.step[:, rows]
        terms, size = np.maximum(counts, 1), np.abs(written)
        off_sum, off_mean = np.abs(written - sums), np.abs(written - sums / terms)
        # The summary is rounded, and so may be the rows since it was worked out.
        drift = np.minimum(self.grain * np.sqrt(terms), 1e-3 * size)
        slack = np.where(self.breaks.is_labelled[rows], 2e-4, 1e-6) * size
        is_sum = is_filled & (off_sum <= step / 2 + drift + slack)
        is_mean = is_filled & (off_mean <= step / 2 + drift / terms + 1e-9 * size) & may_average & ~is_sum
        # A count is no evidence, since a row's number is also the count of the rows above it.
        is_count = (written == counts) | (written == counts + 1)
        agrees = is_sum | is_mean
        pro, contra = agrees.sum(axis=0), (is_filled & ~agrees & ~is_count).sum(axis=0)
        # An average may have one dissenting column at most, or rows with imputed features would pass for one.
        is_match = (pro > np.minimum(contra, 1)) & ((is_sum & (written != 0)).any(axis=0) | (contra <= 1))

        result = np.full(len(rows), -np.inf)
        if is_match.any():
            miss = np.where(is_sum, off_sum, off_mean)[:, is_match]
            digits = self._digits(rows[is_match], miss, agrees[:, is_match])
            result[is_match] = digits - _DISSENT * contra[is_match]
        return result

    def _digits(self, rows: Ints, miss: Floats, agrees: Mask) -> Floats:
        """Only the best two columns count, since a third may follow from them, as an error does."""
        chance = np.maximum(self.grain, 2 * miss) * self.density[:, rows]
        digits = -np.log10(np.clip(chance, self.least_chance[:, rows], 1)) * agrees
        best, likeness = digits.max(axis=0), self.likeness[:, digits.argmax(axis=0)]
        second = np.maximum(digits - likeness, 0).max(axis=0)
        # The best column's digits are capped where it follows a coarser column that has matched.
        capped = np.min(digits + np.maximum(best - likeness, 0), axis=0, where=agrees, initial=np.inf)
        return np.asarray(np.minimum(best, capped) + second)


def _last_digits(values: Floats) -> Floats:
    """The place of each value's last digit: 0.1 for 40754.1, and 100 for 40800. Three digits count at least."""
    size = np.abs(values)
    step = np.full(values.shape, 10.0**-_MOST_DECIMALS)
    for decimals in range(_MOST_DECIMALS - 1, -4, -1):
        scaled = size * 10.0**decimals
        is_round = np.abs(scaled - np.rint(scaled)) <= 1e-14 * scaled
        step[is_round if decimals >= 0 else is_round & (scaled >= 100)] = 10.0**-decimals
    # A small whole number among fractions is taken to be as precise as they are.
    return np.where(size > 10, step, np.minimum(step, np.maximum(10 * step.min(axis=1, keepdims=True), size / 10)))


def _grain(values: Floats, step: Floats) -> float:
    """The step that all the values are multiples of. Coarse ones, such as whole thousands, often meet by chance."""
    finest, largest = float(step.min()), float(np.abs(values).max())
    if largest > 1e15 * finest:
        return 1e-15 * largest
    return finest * max(1, int(np.gcd.reduce(np.rint(values / finest).astype(np.int64))))


def _commonness(values: Floats, is_filled: Mask, grain: float) -> Floats:
    """The density around each value, from its neighbours in size; and the least chance of that very value."""
    known = values[is_filled]
    ordered = np.sort(known[evenly_spaced(len(known), arrow.SAMPLE_ROWS)])
    count, reach = len(ordered), int(np.sqrt(len(ordered)))
    left, right = np.searchsorted(ordered, values), np.searchsorted(ordered, values, "right")
    # The denser side counts, so that an outlier does not make its neighbours look rare.
    density = np.zeros(len(values))
    for near, far in ((left, np.maximum(left - reach, 0)), (right - 1, np.minimum(right - 1 + reach, count - 1))):
        density = np.maximum(density, np.abs(far - near) / count / np.maximum(np.abs(ordered[far] - values), grain))
    # Even a heavy tail thins out beyond its second largest value.
    runner_up = max(np.sort(np.abs(ordered))[-2], grain)
    density *= runner_up / np.maximum(np.abs(values), runner_up)

    least = np.maximum((right - left - 2) / count, 1e-15)  # but for itself and a twin: a total may stand at both ends
    least[values == 0] = 1
    # Where many values are whole, a whole one is no rarer for the decimals of the others.
    if 3 * np.count_nonzero(ordered % 1 == 0) > count:
        least = np.where(values % 1 == 0, np.clip(density, least, 1), least)
    # A value that its neighbour repeats is the sum or the mean of that neighbour, and no wonder.
    rows = np.flatnonzero(values)
    repeats = np.flatnonzero(np.diff(values[rows]) == 0)
    for copies in (rows[repeats], rows[repeats + 1]):
        least[copies] = np.maximum(least[copies], 0.1)
    return np.array([density, least])


def _likeness(values: Floats) -> Floats:
    """For each pair of columns, the digits of one that the other foretells. Those are no second proof of a sum."""
    sample = values[:, evenly_spaced(values.shape[1], arrow.SAMPLE_ROWS)]
    sample = sample - sample.mean(axis=1, keepdims=True)
    sample /= np.maximum(np.abs(sample).max(axis=1, keepdims=True), 1e-300)  # or tiny values' squares would vanish
    sample /= np.maximum(np.linalg.norm(sample, axis=1, keepdims=True), 1e-300)
    unexplained = 1 - np.einsum("ik,jk->ij", sample, sample) ** 2
    likeness = np.where(unexplained > 1e-12, -np.log10(np.maximum(unexplained, 1e-12)) / 2, np.inf)
    np.fill_diagonal(likeness, np.inf)
    return likeness
