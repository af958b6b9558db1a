"""Visitors' data, each under a token.

Streamlit holds on to every callback that it has been given, and to visitors who have left. So it gets only tokens,
and dropping a token here frees the data.
"""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Lock
from typing import Any
from uuid import uuid4

from metrics.settings import Settings
from metrics.workspace import Workspace

_MOST_UNDONE = 100


@dataclass(eq=False)
class Work:
    workspace: Workspace
    digest: str  # of the files' names and every byte, or the sample's key
    settings: Settings
    session: str  # Streamlit's id of the tab
    earlier: deque[Settings] = field(default_factory=lambda: deque(maxlen=_MOST_UNDONE))
    choices: dict[str, Any] = field(default_factory=dict)  # those that change a view, but no number
    downloads: dict[str, Callable[[], Any]] = field(default_factory=dict)  # by name, the latest of each
    seen: float = field(default_factory=time.monotonic)


class Store:
    def __init__(self) -> None:
        self._work: dict[str, Work] = {}
        self._lock = Lock()

    def add(self, work: Work) -> str:
        token = uuid4().hex
        with self._lock:
            self._work[token] = work
        return token

    def get(self, token: str) -> Work | None:
        return self._work.get(token)

    def drop(self, token: str) -> None:
        with self._lock:
            self._work.pop(token, None)

    def drop_departed(self, is_connected: Callable[[str], bool], now: float, patience: float) -> None:
        """The work of tabs that have been away for more than `patience` seconds."""
        with self._lock:
            for token, work in list(self._work.items()):
                if is_connected(work.session):
                    work.seen = now
                elif now - work.seen > patience:
                    del self._work[token]


STORE = Store()
