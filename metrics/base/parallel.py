"""Running independent array work side by side. NumPy and Arrow release the interpreter lock while they compute."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

WORTH_THREADS = 50_000  # rows
MOST_THREADS = 4
_MOST_ROWS_AT_ONCE = 16_000_000  # each thread holds its own temporary arrays


def side_by_side(work: Callable[[Item], Result], items: Iterable[Item], rows: int) -> list[Result]:
    if not WORTH_THREADS <= rows <= _MOST_ROWS_AT_ONCE // 2:
        return [work(item) for item in items]
    with ThreadPoolExecutor(min(MOST_THREADS, _MOST_ROWS_AT_ONCE // rows)) as pool:
        return list(pool.map(work, items))
