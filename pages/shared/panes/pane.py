"""Putting a pane on a page."""

import hashlib
from itertools import count
from pathlib import Path
from typing import Any

import streamlit as st

from metrics.present.panes import Pane
from metrics.present.rows import Selection
from pages.shared.panes import scripts

_NUMBERS = "pane numbers"


def begin_page() -> None:
    st.html(Path(__file__).with_name("style.css"))
    st.session_state[_NUMBERS] = count()


def draw(pane: Pane, can_pick: bool = False) -> Selection:
    """A pane takes the place of the last run's of the same number. What was picked goes when the chart changes."""
    number = next(st.session_state[_NUMBERS])
    key = hashlib.sha256(str(pane.rows).encode()).hexdigest() if can_pick else str(number)
    return mount(pane, key, can_pick)


def mount(pane: Pane, key: str, can_pick: bool, /, **live: Any) -> Selection:
    data = {"rows": pane.rows, "parts": pane.parts, "canPick": can_pick, **live}
    if not can_pick:
        scripts.mount("pane", data, f"pane {key}")
        return Selection()
    picked = scripts.mount("pane", data, f"pane {key}", on_picked_change=lambda: None).get("picked")
    return Selection(picked["points"], picked["boxes"]) if picked else Selection()
