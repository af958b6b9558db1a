"""Sliders, and the panes that follow them.

While a slider moves, the browser asks `answer` for frames, and nothing is stored. Letting go hands the value to the
script, whose run draws the same panes from the same functions.
"""

import json
import secrets
import sys
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, Generic, Self, TypeVar
from weakref import WeakValueDictionary

import streamlit as st
from anyio import CapacityLimiter, to_thread
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from streamlit.delta_generator import DeltaGenerator

from metrics import InputError
from metrics.base.memo import Memo
from metrics.present.blocks import Block
from metrics.present.panes import Pane
from metrics.present.rows import Selection
from pages.shared.owner import owner_of
from pages.shared.panes import pane, scripts

State = TypeVar("State")
Values = Mapping[str, Any]  # by the key of each control

_LINE = "live line"
_LONGEST_REQUEST = 100_000  # bytes
_SHARED: Memo[Hashable, Pane] = Memo(2_000)  # a frame is about five panes and 30 KB
_WORKERS = CapacityLimiter(3)  # more would only take turns, and starve the visitors who are not dragging


@dataclass(eq=False)
class _Line:
    """One tab's way to its latest scene. It goes with the tab's session."""

    owner: str | None
    token: str = field(default_factory=secrets.token_urlsafe)
    scene: "Scene[Any] | None" = None
    heard: int = 0  # the number of the last release, by which the browser tells a run that is behind the hand
    is_busy: bool = False


_LINES: WeakValueDictionary[str, _Line] = WeakValueDictionary()


def _line() -> _Line:
    if _LINE not in st.session_state:
        st.session_state[_LINE] = _Line(owner_of(st.context.cookies))
    line: _Line = st.session_state[_LINE]
    return _LINES.setdefault(line.token, line)


def _progress() -> dict[str, object]:
    return {"line": _line().token, "heard": _line().heard}


def slider(
    key: str,
    label: str,
    stops: Mapping[float, str],
    value: float,
    apply: Callable[[float], None],
    *,
    is_disabled: bool = False,
    label_once_moved: str = "",
    address: Mapping[str, object] | None = None,
    box: str = "",
) -> None:
    """`stops` has every value in order, with how it is written. `apply` gets the one on which it is let go.

    With the `default` that `address` gives, the value is also kept in the address, under `key`.
    `box` is the key of a container whose input shows the same value.
    """
    widget, line = f"slider {key}", _line()

    def let_go() -> None:
        release = st.session_state.get(widget, {}).get("released")  # the slider may have left with its page
        if release and release["number"] > line.heard:  # it is sent again until it has been heard
            line.heard = release["number"]
            apply(release["value"])

    track = {"values": list(stops), "texts": list(stops.values()), "place": list(stops).index(value)}
    words = {"label": label, "labelOnceMoved": label_once_moved or label}
    extras = {"isDisabled": is_disabled, "address": address, "box": box}
    scripts.mount("slider", {"key": key, **track, **words, **extras, **_progress()}, widget, on_released_change=let_go)


def after_release() -> DeltaGenerator:
    """For a list of rows, which takes a pass over the data. It gives way while the sliders are ahead of it."""
    return st.container(key="after-release")


class Scene(Generic[State]):
    """What the sliders of a page move. Its functions outlive the run, so they may keep a visit, but never a result.

    `shared_as` names the state at those values where it is the same for every visitor. A pane's name must then say
    all else that the pane depends on.
    """

    def __init__(
        self, state_at: Callable[[Values], State], values: Values, shared_as: Callable[[Values], Hashable] | None = None
    ) -> None:
        self._state_at, self._values, self._shared_as = state_at, values, shared_as
        self._line = _line()
        self._views: dict[str, Callable[[State], Sequence[Block]]] = {}

    def __enter__(self) -> Self:
        self._resting = cache(partial(self._state_at, self._values))
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        del self._resting
        self._line.scene = None if failure else self  # a run that was cut short may lack some panes

    def draw(self, name: str, view: Callable[[State], Sequence[Block]], can_pick: bool = False) -> Selection:
        self._views[name] = view
        return pane.mount(self._pane(name, self._values, self._resting), name, can_pick, name=name, **_progress())

    def frame(self, moved: Values, known: set[str]) -> bytes:
        """Every pane at those values, less the parts of charts that the browser has."""
        values = {key: moved.get(key, value) for key, value in self._values.items()}
        state = cache(partial(self._state_at, values))
        panes = {name: self._pane(name, values, state) for name in self._views}
        parts = {digest: text for one in panes.values() for digest, text in one.parts.items() if digest not in known}
        return json.dumps({"panes": {name: one.rows for name, one in panes.items()}, "parts": parts}).encode()

    def _pane(self, name: str, values: Values, state: Callable[[], State]) -> Pane:
        def made() -> Pane:
            return Pane.of(self._views[name](state()))

        return _SHARED.get((self._shared_as(values), name), made) if self._shared_as else made()


async def answer(request: Request) -> Response:
    line = _LINES.get(request.headers.get("predlens-line", ""))
    if line is None or line.scene is None or line.owner != owner_of(request.cookies):
        return Response(status_code=404)
    if line.is_busy:
        return Response(status_code=429)
    line.is_busy = True
    try:
        if (asked := await _asked(request)) is None:
            return Response(status_code=400)
        frame = await to_thread.run_sync(line.scene.frame, *asked, limiter=_WORKERS)
        return Response(frame, headers={"Cache-Control": "no-store"}, media_type="application/json")
    except InputError:  # the data has been cleared
        return Response(status_code=404)
    finally:
        line.is_busy = False


async def _asked(request: Request) -> tuple[Values, set[str]] | None:
    try:
        if int(request.headers["content-length"]) > _LONGEST_REQUEST:
            return None
        asked = await request.json()
        values = asked["values"]
        return (values, set(asked["known"])) if all(abs(one) <= sys.float_info.max for one in values.values()) else None
    except (ValueError, TypeError, KeyError, AttributeError, ClientDisconnect):
        return None


def routes() -> list[Route]:
    return [scripts.route("frame", answer, "POST"), scripts.route("{version}/{name}", scripts.serve)]
