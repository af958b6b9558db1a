"""Rows that sum up the block above or below them. Each block starts where the last one ended."""

import math
from dataclasses import dataclass
from itertools import product

import numpy as np

from metrics.base.arrays import Floats, Ints, Mask
from metrics.intake.reading.ledger import PROOF, Ledger

_STRAY_ROWS = 2  # before the first block or after the last, such as a grand total and its mean
_UNMARKED_BAR = 2.0  # the surprise at which a row that looks like any other may end a block
_STACKED_BAR = 3.0
_MOST_NESTED = 64  # blocks under one subtotal of subtotals
_FIRST_WINDOW = 256
_PATIENCE = 100  # links


@dataclass(frozen=True)
class _Link:
    row: int
    surprise: float
    tries: int  # how many rows or blocks were tried to find it

    @property
    def evidence(self) -> float:
        """What it adds to the proof of a whole chain."""
        return self.surprise - 2 * math.log10(self.tries) - 0.5


def find_subtotals(ledger: Ledger) -> Ints:
    """Rows of the table. The longest chain wins, and marked rows are tried on their own first."""
    best = np.empty(0, np.int64)
    for is_marked_only, side in product((True, False), (ledger, ledger.take(slice(None, None, -1)))):
        candidates = side.breaks.is_marked if is_marked_only else np.ones(len(side), bool)
        for start in range(_STRAY_ROWS + 1 if candidates.any() else 0):
            links = _chain(side, candidates, start, 0.0 if is_marked_only else _UNMARKED_BAR)
            if _is_proven_throughout(side, links):
                return side.rows[[link.row for link in links]]
            proven = side.rows[[link.row for link in links if _is_proven_alone(side, link)]]
            best = max(best, proven, key=len)
    return best


def starts_with_subtotals(ledger: Ledger) -> bool:
    """A quick look for the first block. It is a reason to search, and no proof."""
    everyone = np.ones(len(ledger), bool)
    links = (_end_of_block(ledger, everyone, start, _UNMARKED_BAR) for start in range(_STRAY_ROWS + 1))
    return any(link and link.surprise - np.log10(link.tries) >= PROOF - 2 for link in links)


def _is_proven_alone(ledger: Ledger, link: _Link) -> bool:
    return bool(link.surprise + ledger.breaks.credit[link.row] - np.log10(link.tries) >= PROOF + 2)


def _is_proven_throughout(ledger: Ledger, links: list[_Link]) -> bool:
    """Blocks that fill the table prove each other, though each sum alone could be chance."""
    if len(links) < 2:
        return False
    rest = ledger.breaks.is_marked[links[-1].row + 1 :]
    if len(rest) > _STRAY_ROWS and not rest.all():
        return False
    credit = ledger.breaks.credit[[link.row for link in links]].min()
    return bool(credit + sum(link.evidence for link in links) >= PROOF + 1)


def _chain(ledger: Ledger, candidates: Mask, start: int, bar: float) -> list[_Link]:
    links: list[_Link] = []
    # The sums and counts of the data up to the end of each block.
    sums, counts = [np.zeros(len(ledger.values))], [np.zeros(len(ledger.values), np.int64)]
    while (link := _end_of_block(ledger, candidates, start, bar)) is not None:
        sums.append(sums[-1] + ledger.values[:, start : link.row].sum(axis=1))
        counts.append(counts[-1] + ledger.is_filled[:, start : link.row].sum(axis=1))
        while link is not None:
            links.append(link)
            start = link.row + 1
            if len(links) % _PATIENCE == 0 and _is_hopeless(ledger, links[-_PATIENCE:]):
                return links
            link = _stacked(ledger, start, sums, counts) if start < len(ledger) and candidates[start] else None
    return links


def _is_hopeless(ledger: Ledger, links: list[_Link]) -> bool:
    """Among equal values every block matches and none proves anything, so the chain would crawl to the end."""
    return sum(link.evidence for link in links) < 0 and not any(_is_proven_alone(ledger, link) for link in links)


def _end_of_block(ledger: Ledger, candidates: Mask, start: int, bar: float) -> _Link | None:
    """The window grows until it holds the end, so that a block costs no more than its length."""
    width, first, tried = _FIRST_WINDOW, start + 1, 0
    while first < len(ledger):
        stop = start + width
        rows = first + np.flatnonzero(candidates[first:stop])
        rows = rows[(rows > start + 1) | ledger.breaks.is_marked[rows]]  # a copy of one row is mostly just that
        sums = ledger.values[:, start:stop].cumsum(axis=1)[:, rows - start - 1]
        counts = ledger.is_filled[:, start:stop].cumsum(axis=1)[:, rows - start - 1]
        surprise, tries = ledger.surprise(rows, sums, counts), tried + 1 + np.arange(len(rows))
        if len(hits := np.flatnonzero(surprise - np.log10(tries) >= bar)):
            return _Link(int(rows[hits[0]]), float(surprise[hits[0]]), int(tries[hits[0]]))
        width, first, tried = 8 * width, stop, tried + len(rows)
    return None


def _stacked(ledger: Ledger, row: int, sums: list[Floats], counts: list[Ints]) -> _Link | None:
    """Under a subtotal may stand its mean, or the total of the last few blocks or of them all."""
    starts = [0, *range(max(1, len(sums) - _MOST_NESTED), len(sums) - 1)]
    spans = np.array([sums[-1] - sums[at] for at in starts]).T, np.array([counts[-1] - counts[at] for at in starts]).T
    surprise = float(ledger.surprise(np.full(len(starts), row), *spans).max())
    is_likely = surprise + ledger.breaks.credit[row] - np.log10(len(starts)) >= _STACKED_BAR
    return _Link(row, surprise, len(starts)) if is_likely else None
