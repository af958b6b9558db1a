"""Renaming and hiding models."""

from dataclasses import dataclass, field
from functools import partial

import streamlit as st

from metrics.escaping import for_markdown
from metrics.intake.roles.assign import Roles
from metrics.settings import for_model
from pages.shared import choose
from pages.shared.session import Visit

_PER_MODEL = ("threshold", "predictors")


@dataclass
class _Listed:
    name: str
    columns: list[str]
    is_shown: bool = field(default=True, compare=False)
    settings: dict[str, float | None] = field(default_factory=dict, compare=False)  # kept while it is hidden


def model_editor(visit: Visit, roles: Roles) -> None:
    """The full list is kept, so that a hidden model can come back."""
    active = [_Listed(model.name, [column.name for column in model.columns]) for model in roles.models]
    if [model for model in visit.choices.get("all models", ()) if model.is_shown] != active:
        visit.choices["all models"] = active
    with st.grid(3, min_column_width=260):
        for position, model in enumerate(visit.choices["all models"]):
            with st.container(horizontal=True, vertical_alignment="bottom"):
                name = choose.bound(visit, f"name {position}", model.name, partial(_edit, visit, model, "name"))
                st.text_input(f"Name of {for_markdown(model.columns[0])}", max_chars=100, **name)
                shown = choose.bound(
                    visit, f"shown {position}", model.is_shown, partial(_edit, visit, model, "is_shown")
                )
                st.toggle("Show", disabled=model.is_shown and len(active) == 1, **shown)


def _edit(visit: Visit, edited: _Listed, attribute: str, value: str | bool) -> None:
    models: list[_Listed] = visit.choices["all models"]
    if isinstance(value, str) and (value := value.strip()) in ("", *(model.name for model in models)):
        return
    for model in [model for model in models if model.is_shown]:
        model.settings = {option: for_model(getattr(visit.settings, option), model.name) for option in _PER_MODEL}
    setattr(edited, attribute, value)
    shown = [model for model in models if model.is_shown]
    kept = {
        option: {model.name: model.settings[option] for model in shown if model.settings.get(option) is not None}
        or None
        for option in _PER_MODEL
    }
    visit.change(models={model.name: model.columns for model in shown}, segments=visit.settings.segments, **kept)
