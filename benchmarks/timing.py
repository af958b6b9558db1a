"""Timing, and printing the results as Markdown. It needs only the standard library, since the peers import it too."""

import gc
import time
from collections.abc import Callable, Iterable, Sequence


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of several runs. Slow work is run once."""
    times: list[float] = []
    while len(times) < repeats and sum(times) < 15:
        gc.collect()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def shown(time_taken: float) -> str:
    return f"{time_taken:.2f} s" if time_taken < 10 else f"{time_taken:.0f} s"


def print_table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
