"""One line on a terminal that says what is being done, once that has taken a while."""

import sys
import threading
import time
from types import TracebackType
from typing import Self

PATIENCE = 1.5  # seconds
_TICK = 0.25
_WIDTH = 39  # a line that wrapped could not be written over


class Progress:
    def __init__(self) -> None:
        self.doing = "Starting"
        self._ended = threading.Event()
        self._ticker = threading.Thread(target=self._tick, daemon=True)

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            self._ticker.start()
        return self

    def __exit__(self, kind: type | None, error: BaseException | None, where: TracebackType | None) -> None:
        self.end()

    def end(self) -> None:
        self._ended.set()
        if self._ticker.is_alive():
            self._ticker.join()

    def _tick(self) -> None:
        start = time.monotonic()
        if self._ended.wait(PATIENCE):
            return
        while not self._ended.is_set():
            _overwrite(f"{self.doing}... {time.monotonic() - start:.0f} s")
            self._ended.wait(_TICK)
        _overwrite("")


def _overwrite(line: str) -> None:
    """With spaces, since not every Windows console knows the code that erases a line."""
    print(f"\r{line[:_WIDTH]:{_WIDTH}}\r", end="", file=sys.stderr, flush=True)
