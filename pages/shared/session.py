"""One visitor's data and choices, which live in the store. Only samples are shared."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import streamlit as st

from metrics import Evaluation, InputError
from metrics.base.errors import Remedy
from metrics.capacity import release_memory
from metrics.intake.dataset import Dataset
from metrics.samples import SAMPLES
from metrics.settings import Settings
from metrics.workspace import Workspace
from pages.shared import internals
from pages.shared.owner import owner_of
from pages.shared.store import STORE, Loss, Tab, Work

Content = TypeVar("Content")

ANALYSIS, SAMPLE = "analysis", "sample"  # in the address; browsing.js carries both from page to page
_LATEST, _REFUSAL = "latest work", "refusal"


@dataclass(frozen=True)
class Visit:
    """One tab's handle on a piece of work. It holds no data, so a callback may keep it."""

    token: str  # also in widget keys, so that new data starts afresh
    tab: str

    @classmethod
    def on(cls, token: str) -> "Visit":
        return cls(token, internals.session_id())

    @property
    def _work(self) -> Work:
        if (work := STORE.get(self.token)) is None:
            raise InputError("That data is no longer loaded.")
        return work

    @property
    def _view(self) -> Tab:
        return STORE.join(self._work, self.tab)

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
        return self._view.choices

    @property
    def can_undo(self) -> bool:
        return bool(self._work.earlier)

    @property
    def is_as_it_comes(self) -> bool:
        """A sample on which nothing was chosen, so that its key says it all."""
        return self.digest in SAMPLES and not self._work.is_touched

    def attend(self) -> None:
        """Work that a connected tab attends is never dropped."""
        STORE.join(self._work, self.tab)

    def touch(self) -> None:
        self._work.is_touched = True

    def begin(self) -> None:
        """The files have been read, and take the place of the earlier ones."""
        work = self._work
        work.is_read = True
        STORE.leave(work.replaces, self.tab)
        work.replaces = None

    def lend(self, name: str, make: Callable[[], Content]) -> Callable[[], Content]:
        """A stand-in for a download's callback, which would otherwise keep the data alive."""
        self._view.downloads[name] = make
        return lambda: cast(Content, self._view.downloads[name]())

    def evaluation(self) -> Evaluation:
        return self.workspace.evaluation(self.applied())

    def applied(self) -> Settings:
        return self.workspace.applicable(self.settings)

    def file_names(self) -> list[str]:
        if self.digest in SAMPLES:
            return [SAMPLES[self.digest].argument]
        return self.workspace.file_names(self.applied())

    def in_address(self, name: str, names: Sequence[str]) -> str:
        """A model or column as a link spells it. An upload's names are private, so it is given by its number."""
        return name if self.digest in SAMPLES else str(names.index(name) + 1)

    def change(self, **options: Any) -> None:
        self.adopt(self.settings.picked(**options))

    def answer(self, option: str, **options: Any) -> None:
        """Naming a truth or a sheet that was missing voids no choice, since none was made for another."""
        self.adopt(
            self.settings.changed(**options) if option in ("actual", "sheet") else self.settings.picked(**options)
        )

    def adopt(self, settings: Settings) -> None:
        work = self._work
        if settings != work.settings:
            work.earlier.append(work.settings)
            work.settings = settings
            self.touch()
            self._view.downloads.clear()  # they may hold rows that are no longer in use

    def undo(self) -> None:
        if self.can_undo:
            self._work.settings = self._work.earlier.pop()

    def settle(self, remedy: Remedy) -> None:
        extended = self.settings.extended(**remedy.options)
        self.change(**{name: getattr(extended, name) for name in remedy.options})

    def change_for_model(self, option: str, model: str, value: float | None) -> None:
        given = getattr(self.settings, option)
        each = dict.fromkeys(self.evaluation().names, given) if isinstance(given, float) else dict(given or ())
        chosen = each | {model: value}
        self.change(**{option: {name: number for name, number in chosen.items() if number is not None} or None})


def owner() -> str:
    """Where cookies are blocked, work belongs to its tab alone."""
    return owner_of(st.context.cookies) or internals.session_id()


def current() -> Visit | None:
    """The work whose figures are shown."""
    token = latest_token()
    if (work := _own(token)) and not work.is_read:
        token = work.replaces
    return Visit.on(token) if token and _own(token) else None


def arrived() -> Visit | None:
    """Files that were chosen, but have yet to be read. The loaded data stays until they have."""
    token = latest_token()
    return Visit.on(token) if token and (work := _own(token)) and not work.is_read else None


def latest_token() -> str | None:
    """Of the files that this tab chose last, even if they are gone."""
    token: str | None = st.session_state.get(_LATEST)
    return token


def resume(token: str | None) -> None:
    st.session_state[_LATEST] = token


def expect(workspace: Workspace, digest: str, settings: Settings) -> None:
    forget_arrival()
    earlier = current()
    work = Work(workspace, digest, settings, owner(), is_read=False, replaces=earlier.token if earlier else None)
    resume(STORE.add(work, internals.session_id()))


def refuse(reason: str) -> None:
    """The reason stays on every page, since a click may cut short the run that found it."""
    forget_arrival()
    st.session_state[_REFUSAL] = reason


def refusal() -> str | None:
    reason: str | None = st.session_state.get(_REFUSAL)
    return reason


def forget_arrival() -> None:
    st.session_state.pop(_REFUSAL, None)
    if visit := arrived():
        earlier = current()
        resume(earlier.token if earlier else None)
        STORE.drop(visit.token, Loss.CLEARED)
        st.query_params.pop(ANALYSIS, None)


def clear() -> None:
    forget_arrival()
    if visit := current():
        discard(visit.token)
    resume(None)
    st.query_params.clear()


def discard(token: str) -> None:
    STORE.drop(token, Loss.CLEARED)
    release_memory()


def open_sample(key: str) -> None:
    expect(_sample_workspace(key), key, Settings())
    if visit := arrived():
        visit.begin()
    st.query_params[SAMPLE] = key


def lend(name: str, make: Callable[[], Content]) -> Callable[[], Content]:
    visit = current()
    return visit.lend(name, make) if visit else make


def _own(token: str | None) -> Work | None:
    """Every way to a visit leads through here, so a token alone shows nothing."""
    work = STORE.get(token)
    return work if work and secrets.compare_digest(work.owner, owner()) else None


@st.cache_resource(show_spinner=False)
def _sample_workspace(key: str) -> Workspace:
    return Workspace(Dataset([SAMPLES[key].source()]))
