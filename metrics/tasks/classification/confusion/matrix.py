"""Views of a confusion matrix. Rows are actual classes and columns predicted ones."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from metrics.base.arrays import Floats, Ints, Mask, largest, ratio
from metrics.intake.table import unique_name


class Shown(StrEnum):
    COUNTS = "Counts"
    BY_ROW = "Share of actual"
    BY_COLUMN = "Share of predicted"


@dataclass(frozen=True, eq=False)
class Matrix:
    labels: list[str]
    counts: Floats
    places: Ints  # for each class, its row and column here; classes that are not shown share the last
    is_folded: bool = False

    @classmethod
    def of(cls, counts: Floats, classes: tuple[str, ...], most: int, order: list[int] | None = None) -> "Matrix":
        """With more than `most` classes, those in the most mistakes are kept and the others folded into one."""
        kept = np.array(order) if order else np.arange(len(classes))
        if len(classes) > most:
            mistakes = _mistakes(counts)
            kept = np.sort(largest(mistakes.sum(axis=0) + mistakes.sum(axis=1), most))
        places = np.full(len(classes), len(kept))
        places[kept] = np.arange(len(kept))
        labels = [classes[code] for code in kept]
        is_folded = len(kept) < len(classes)
        if is_folded:
            labels.append(unique_name(f"{len(classes) - len(kept)} others", labels))
        folding = np.eye(len(labels))[places]
        return cls(labels, folding.T @ counts @ folding, places, is_folded)

    def values(self, shown: Shown) -> Floats:
        whole = self.counts.sum(axis=1 if shown == Shown.BY_ROW else 0, keepdims=True)
        values = self.counts.copy() if shown == Shown.COUNTS else ratio(self.counts, whole)
        if self.is_folded:  # others against others mixes right and wrong
            values[-1, -1] = np.nan
        return values

    def rows_in(self, cell: tuple[int, int], actual: Ints, called: Ints) -> Mask:
        return np.asarray((self.places == cell[0])[actual] & (self.places == cell[1])[called])


@dataclass(frozen=True)
class Confusion:
    actual: int
    predicted: int
    count: float
    share: float  # of the actual class


def most_confused(counts: Floats, most: int) -> list[Confusion]:
    mistakes = _mistakes(counts)
    cells = [divmod(int(cell), len(counts)) for cell in largest(mistakes.ravel(), most)]
    return [Confusion(a, p, counts[a, p], counts[a, p] / counts[a].sum()) for a, p in cells if mistakes[a, p] > 0]


def _mistakes(counts: Floats) -> Floats:
    return counts - np.diag(np.diag(counts))
