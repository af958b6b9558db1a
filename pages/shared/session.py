"""One visitor's data and choices, which live in the store. Only samples are shared."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import streamlit as st

from metrics import Evaluation, InputError
from metrics.base.errors import Remedy
from metrics.intake.dataset import Dataset
from metrics.samples import SAMPLES
from metrics.settings import Settings
from metrics.workspace import Workspace
from pages.shared import internals
from pages.shared.store import STORE, Work

Content = TypeVar("Content")

_CURRENT, _ARRIVED = "visit", "arrived"


@dataclass(frozen=True)
class Visit:
    """A handle on one visitor's work. It holds only the token, so a callback may keep it."""

    token: str  # also in widget keys, so that new data starts afresh

    @classmethod
    def to(cls, workspace: Workspace, digest: str, settings: Settings | None = None) -> "Visit":
        return cls(STORE.add(Work(workspace, digest, settings or Settings(), internals.session_id())))

    @property
    def _work(self) -> Work:
        if (work := STORE.get(self.token)) is None:
            raise InputError("That data is no longer loaded.")
        return work

    @property
    def workspace(self) -> Workspace:
        return self._work.workspace

    @property
    def dataset(self) -> Dataset:
        return self.workspace.dataset

    @property
    def digest(self) -> str:
        return self._work.digest

    @property
    def settings(self) -> Settings:
        return self._work.settings

    @property
    def choices(self) -> dict[str, Any]:
        return self._work.choices

    @property
    def can_undo(self) -> bool:
        return bool(self._work.earlier)

    def lend(self, name: str, make: Callable[[], Content]) -> Callable[[], Content]:
        """A stand-in for a download's callback, which would otherwise keep the data alive."""
        self._work.downloads[name] = make
        return lambda: cast(Content, self._work.downloads[name]())

    def evaluation(self) -> Evaluation:
        return self.workspace.evaluation(self.applied())

    def applied(self) -> Settings:
        return self.workspace.applicable(self.settings)

    def file_names(self) -> list[str]:
        if self.digest in SAMPLES:
            return [SAMPLES[self.digest].argument]
        return [source.name for source in self.dataset.sources]

    def in_address(self, name: str, names: Sequence[str]) -> str:
        """A model or column as a link spells it. An upload's names are private, so it is given by its number."""
        return name if self.digest in SAMPLES else str(names.index(name) + 1)

    def change(self, **options: Any) -> None:
        self.adopt(self.settings.picked(**options))

    def adopt(self, settings: Settings) -> None:
        work = self._work
        if settings != work.settings:
            work.earlier.append(work.settings)
            work.settings = settings
            work.downloads.clear()  # they may hold rows that are no longer in use

    def undo(self) -> None:
        if self.can_undo:
            self._work.settings = self._work.earlier.pop()

    def settle(self, remedy: Remedy) -> None:
        extended = self.settings.extended(**remedy.options)
        self.change(**{name: getattr(extended, name) for name in remedy.options})

    def change_for_model(self, option: str, model: str, value: float | None) -> None:
        chosen = dict(getattr(self.settings, option) or ()) | {model: value}
        self.change(**{option: {name: number for name, number in chosen.items() if number is not None} or None})


def current() -> Visit | None:
    return _held(_CURRENT)


def arrived() -> Visit | None:
    """Files that were chosen, but have yet to be read. The loaded data stays until they have."""
    return _held(_ARRIVED)


def expect(visit: Visit | None) -> None:
    _hold(_ARRIVED, visit)


def begin(visit: Visit | None) -> None:
    if visit == arrived():
        st.session_state.pop(_ARRIVED, None)
    expect(None)
    _hold(_CURRENT, visit)
    _keep_address_current()


def clear() -> None:
    begin(None)


def open_sample(key: str) -> None:
    begin(Visit.to(_sample_workspace(key), key))


def lend(name: str, make: Callable[[], Content]) -> Callable[[], Content]:
    visit = current()
    return visit.lend(name, make) if visit else make


def _held(place: str) -> Visit | None:
    token: str | None = st.session_state.get(place)
    return Visit(token) if token and STORE.get(token) else None


def _hold(place: str, visit: Visit | None) -> None:
    if earlier := st.session_state.get(place):
        STORE.drop(earlier)
    st.session_state[place] = visit and visit.token


def follow_address() -> None:
    """Open the sample that the address names, and keep it in the address from page to page."""
    key, visit = st.query_params.get("sample"), current()
    # An upload is never dropped for an old address, such as one that the Back button brings.
    if key in SAMPLES and (visit is None or (visit.digest in SAMPLES and visit.digest != key)):
        open_sample(key)
    _keep_address_current()


def _keep_address_current() -> None:
    visit = current()
    if visit is None or visit.digest not in SAMPLES:
        st.query_params.pop("sample", None)
    elif st.query_params.get("sample") != visit.digest:
        st.query_params["sample"] = visit.digest


@st.cache_resource(show_spinner=False)
def _sample_workspace(key: str) -> Workspace:
    return Workspace(Dataset([SAMPLES[key].source()]))
