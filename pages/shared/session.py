"""One visitor's data and choices. Uploads and their results live here and nowhere else; only samples are shared."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

import streamlit as st

from metrics import Evaluation
from metrics.base.errors import Remedy
from metrics.intake.dataset import Dataset
from metrics.samples import SAMPLES
from metrics.settings import OPTIONS, Settings, Stage
from metrics.workspace import Workspace

_MOST_UNDONE = 100
_OF_THE_TASK = [
    "positive",
    "score_class",
    "class_of",
    *(name for name in OPTIONS if OPTIONS[name].stage == Stage.SCORE),
]
_OF_THE_GOAL = ["required", "miss_cost", "false_alarm_cost", "prevalence"]
# Choices that cannot outlive a change to the option on the left.
_DEPENDENTS = {
    "sheet": [name for name, option in OPTIONS.items() if option.stage > Stage.READ],
    "truth_file": ["actual", "task", *_OF_THE_TASK],
    "actual": ["task", "ignore_label", "accept", *_OF_THE_TASK],
    "task": _OF_THE_TASK,
    "positive": ["score_class", "threshold", "goal", *_OF_THE_GOAL],
    "score_class": ["threshold"],
    "metric": ["margin"],
    "goal": ["threshold", *_OF_THE_GOAL],
}


@dataclass
class Visit:
    workspace: Workspace
    digest: str  # of the files' names and every byte, or the sample's key
    settings: Settings = field(default_factory=Settings)
    earlier: deque[Settings] = field(default_factory=lambda: deque(maxlen=_MOST_UNDONE))
    choices: dict[str, Any] = field(default_factory=dict)  # those that change a view, but no number
    token: str = field(default_factory=lambda: uuid4().hex)  # in widget keys, so that new data starts afresh

    def evaluation(self) -> Evaluation:
        return self.workspace.evaluation(self.applied())

    def applied(self) -> Settings:
        return self.workspace.applicable(self.settings)

    def file_names(self) -> list[str]:
        if self.digest in SAMPLES:
            return [SAMPLES[self.digest].argument]
        return [source.name for source in self.workspace.dataset.sources]

    def in_address(self, name: str, names: Sequence[str]) -> str:
        """A model or column as a link spells it. An upload's names are private, so it is given by its number."""
        return name if self.digest in SAMPLES else str(names.index(name) + 1)

    def change(self, **options: Any) -> None:
        cleared = {dependent: None for name in options for dependent in _DEPENDENTS.get(name, ())}
        self.adopt(self.settings.changed(**cleared | options))

    def adopt(self, settings: Settings) -> None:
        if settings != self.settings:
            self.earlier.append(self.settings)
            self.settings = settings

    def undo(self) -> None:
        self.settings = self.earlier.pop() if self.earlier else self.settings

    def settle(self, remedy: Remedy) -> None:
        extended = self.settings.extended(**remedy.options)
        self.change(**{name: getattr(extended, name) for name in remedy.options})

    def change_for_model(self, option: str, model: str, value: float | None) -> None:
        chosen = dict(getattr(self.settings, option) or ()) | {model: value}
        self.change(**{option: {name: number for name, number in chosen.items() if number is not None} or None})


def current() -> Visit | None:
    visit: Visit | None = st.session_state.get("visit")
    return visit


def begin(visit: Visit | None) -> None:
    st.session_state.pop("visit", None)  # merely overwriting it would keep the old one until the next click
    st.session_state["visit"] = visit
    _keep_address_current()


def clear() -> None:
    st.session_state.pop("arrived", None)
    begin(None)
    st.session_state["cleared"] = True


def open_sample(key: str) -> None:
    st.session_state.pop("arrived", None)
    begin(Visit(_sample_workspace(key), key))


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
