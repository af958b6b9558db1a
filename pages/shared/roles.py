"""Pickers for what each column is, showing what was detected and why."""

from collections.abc import Mapping, Sequence

import streamlit as st

from metrics import Evaluation
from metrics.intake.roles.assign import Roles
from metrics.intake.table import Table
from metrics.settings import OFF, OPTIONS, Task
from pages.shared import choose, questions, show
from pages.shared.session import Visit

_DETECT = "Detect"


def main_pickers(visit: Visit, table: Table, roles: Roles | None, result: Evaluation | None) -> None:
    """Without `roles`, detection failed, and the pickers show only what the user has chosen."""
    settings, reasons = visit.settings, roles.reasons if roles else {}
    with st.grid(4 if result and result.positive else 2, min_column_width=170):
        _picker(visit, "actual", table.names, roles.truth.name if roles else settings.actual, reasons)
        _picker(visit, "task", list(Task), roles.task if roles else settings.task, reasons)
        if result is not None and result.positive is not None:
            _picker(visit, "positive", result.data.classes, result.positive, reasons)
            if roles and any(
                model.scores and model.scores.classes == (None,) and not model.prediction for model in roles.models
            ):
                _picker(visit, "score_class", result.data.classes, settings.score_class or result.positive)

    truth = roles.truth.name if roles else settings.actual
    options = [name for name in table.names if name != truth]
    chosen = [name for _, columns in settings.models or () for name in columns if name in options]
    columns = [column.name for model in roles.models for column in model.columns] if roles else chosen
    state = choose.bound(
        visit, "models", list(dict.fromkeys(columns)), lambda names: visit.change(models=names or None)
    )
    with st.container(gap="xsmall"):
        st.multiselect(OPTIONS["models"].label, options, placeholder=_DETECT, **state)
        show.quiet(reasons.get("models", ""))


def context_pickers(visit: Visit, table: Table, roles: Roles | None, result: Evaluation | None) -> None:
    with st.grid(4, min_column_width=180):
        for name in ("weight", "group", "time", "split"):
            column = getattr(roles.context, name) if roles else None
            _picker(
                visit,
                name,
                [OFF, *table.names],
                column.name if column else getattr(visit.settings, name) or OFF,
                roles.reasons if roles else None,
            )
    if result is not None:
        show.quiet(f"Intervals and tests treat the data as {result.contest.design().unit}.")


def reading_pickers(visit: Visit, files: Sequence[Table]) -> None:
    settings = visit.settings
    with st.grid(4, min_column_width=180):
        if sheets := [sheet for table in files if len(table.sheets) > 1 for sheet in table.sheets]:
            _picker(visit, "sheet", list(dict.fromkeys(sheets)), next(t.sheet for t in files if len(t.sheets) > 1))
        if used := next((table.encoding for table in files if table.encoding), None):
            _picker(visit, "encoding", list(dict.fromkeys([used, *questions.ENCODINGS])), used)
        _picker(visit, "decimal", list(OPTIONS["decimal"].choices), settings.decimal)
        _picker(visit, "day_first", ["yes", "no"], {True: "yes", False: "no", None: None}[settings.day_first])
        if len(files) > 1 or settings.id or settings.join:
            _picker(visit, "id", list(dict.fromkeys(name for table in files for name in table.names)), settings.id)
            _picker(visit, "join", list(OPTIONS["join"].choices), settings.join)
        if len(files) > 1:
            _picker(visit, "truth_file", visit.workspace.dataset.owners(), settings.truth_file)


def _picker(
    visit: Visit, name: str, options: Sequence[str], value: str | None, reasons: Mapping[str, str] | None = None
) -> None:
    option = OPTIONS[name]
    state = choose.bound(
        visit, name, value if value in options else None, lambda chosen: visit.change(**{name: chosen})
    )
    with st.container(gap="xsmall"):
        st.selectbox(
            option.label, options, format_func=lambda one: option.choices.get(one, one), placeholder=_DETECT, **state
        )
        if reasons and name in reasons:
            show.quiet(reasons[name])
