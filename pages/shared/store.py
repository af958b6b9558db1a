"""Visitors' work, each under a token, and the room for it.

Streamlit holds on to every callback that it has been given, and to visitors who have left. So it gets only tokens,
and dropping a token here frees the data.
"""

import secrets
import time
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from threading import RLock
from typing import Any
from weakref import WeakKeyDictionary

from metrics.capacity import no_room
from metrics.settings import Settings
from metrics.workspace import Workspace
from pages.shared import internals

GIVES_WAY_AFTER = 10  # minutes without a tab
_MOST_UNDONE = 100
_MOST_LOSSES = 10_000


class Loss(Enum):
    CLEARED = auto()
    REPLACED = auto()
    EXPIRED = auto()
    GAVE_WAY = auto()
    UNKNOWN = auto()  # also all that another browser is told


@dataclass(eq=False)
class Tab:
    choices: dict[str, Any] = field(default_factory=dict)  # those that change a view, but no number
    downloads: dict[str, Callable[[], Any]] = field(default_factory=dict)  # by name, the latest of each


@dataclass(eq=False)
class Work:
    workspace: Workspace
    digest: str  # of the files' names and every byte, or the sample's key
    settings: Settings
    owner: str
    is_read: bool = True
    replaces: str | None = None  # the token of the work that is shown until this has been read
    is_touched: bool = False  # by any choice
    tabs: dict[str, Tab] = field(default_factory=dict)  # by Streamlit's id, the latest last
    earlier: deque[Settings] = field(default_factory=lambda: deque(maxlen=_MOST_UNDONE))
    seen: float = 0


class Store:
    def __init__(self, is_connected: Callable[[str], bool], clock: Callable[[], float] = time.monotonic) -> None:
        self._is_connected, self._clock = is_connected, clock
        self._work: dict[str, Work] = {}
        self._losses: deque[tuple[str, str, Loss]] = deque(maxlen=_MOST_LOSSES)  # token, owner and cause
        self._charges: WeakKeyDictionary[Workspace, int] = WeakKeyDictionary()
        self._lock = RLock()

    def add(self, work: Work, tab: str) -> str:
        token = secrets.token_hex(8)
        with self._lock:
            self.join(work, tab)
            self._work[token] = work
        return token

    def get(self, token: str | None) -> Work | None:
        return self._work.get(token or "")

    def owned_by(self, owner: str) -> dict[str, Work]:
        with self._lock:
            return {token: work for token, work in self._work.items() if secrets.compare_digest(work.owner, owner)}

    def join(self, work: Work, tab: str) -> Tab:
        """A new tab starts with the latest one's view. It takes the place of any that is away, as after a reload."""
        with self._lock:
            if tab not in work.tabs:
                latest = next(reversed(work.tabs.values()), Tab())
                work.tabs = {other: view for other, view in work.tabs.items() if self._is_connected(other)}
                work.tabs[tab] = Tab(dict(latest.choices))
            work.tabs[tab] = work.tabs.pop(tab)
            work.seen = self._clock()
            return work.tabs[tab]

    def leave(self, token: str | None, tab: str) -> None:
        """For other files. The work stays if another tab has it."""
        with self._lock:
            if token and (work := self.get(token)):
                work.tabs.pop(tab, None)
                if not work.tabs:
                    self.drop(token, Loss.REPLACED)

    def drop(self, token: str, cause: Loss) -> None:
        with self._lock:
            if work := self._work.pop(token, None):
                self._losses.append((token, work.owner, cause))

    def loss_of(self, token: str, owner: str) -> Loss:
        with self._lock:
            return next((cause for *whose, cause in self._losses if whose == [token, owner]), Loss.UNKNOWN)

    def expire(self, minutes: float | None) -> None:
        """Called every few seconds, since it also notes which work has a tab."""
        with self._lock:
            for token in self._without_a_tab_for(float("inf") if minutes is None else minutes):
                self.drop(token, Loss.EXPIRED)

    def admit(self, workspace: Workspace, charge: int, budget: float) -> None:
        """Idle work gives way, the longest idle first, and only if that is enough. Else this raises `InputError`."""
        with self._lock:
            staying = self._beside(workspace)
            idle = [token for token in self._without_a_tab_for(GIVES_WAY_AFTER) if token in staying]
            free = budget - self._charged(work for token, work in staying.items() if token not in idle)
            if charge > free:
                raise no_room(workspace.dataset.name, charge, free, budget)
            for token in idle:
                if charge > budget - self._charged(staying.values()):
                    del staying[token]
                    self.drop(token, Loss.GAVE_WAY)
            self._charges[workspace] = charge

    def _beside(self, workspace: Workspace) -> dict[str, Work]:
        """The other work that takes room, less any that this is about to replace."""
        others = {token: work for token, work in self._work.items() if work.workspace in self._charges}
        for token, work in self._work.items():
            if work.workspace is workspace:
                others.pop(token, None)
                if work.replaces in others and others[work.replaces].tabs.keys() <= work.tabs.keys():
                    del others[work.replaces]
        return others

    def _charged(self, works: Iterable[Work]) -> int:
        return sum(self._charges[workspace] for workspace in {work.workspace for work in works})

    def _without_a_tab_for(self, minutes: float) -> list[str]:
        now = self._clock()
        for work in self._work.values():
            if any(map(self._is_connected, work.tabs)):
                work.seen = now
        idle = (token for token, work in self._work.items() if now - work.seen > 60 * minutes)
        return sorted(idle, key=lambda token: self._work[token].seen)


STORE = Store(internals.is_connected)
