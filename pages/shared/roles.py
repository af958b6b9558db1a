"""Pickers for how the files are read, showing what was detected and why."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from metrics.analyses.column_table import as_truth
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Table
from metrics.roles import Role
from metrics.settings import OFF, OPTIONS, SEPARATORS, Better
from metrics.task_names import TaskName
from pages.shared import choose, questions, show
from pages.shared.session import Visit

_DETECT = "Detect"


def main_pickers(visit: Visit, table: Table, spec: ColumnSpec, asked: str | None) -> None:
    """What is asked most often. The table of columns has the rest. The option that is `asked` shows no guess."""
    truth = next(iter(spec.having(Role.TRUTH)), None)
    with st.grid(3 if spec.positive or table.lacks_truth else 2, min_column_width=170):
        names = list(dict.fromkeys([*table.names, *filter(None, [spec.truth])]))
        if asked == "actual":
            _picker(visit, "actual", names, None, is_asked=True)
        else:
            _picker(visit, "actual", names, spec.truth, truth.reason if truth else "")
        _picker(visit, "task", list(TaskName), spec.task or visit.settings.task, spec.task_reason)
        if spec.positive is not None:
            _picker(visit, "positive", spec.classes, spec.positive, spec.positive_reason)
        if table.lacks_truth:
            _picker(visit, "better", list(Better), Better.of(spec.is_lower_better))


def reading_pickers(visit: Visit, files: Sequence[Table]) -> None:
    settings = visit.settings
    with st.grid(4, min_column_width=180):
        if sheets := [sheet for table in files if len(table.sheets) > 1 for sheet in table.sheets]:
            _picker(visit, "sheet", list(dict.fromkeys(sheets)), next(t.sheet for t in files if len(t.sheets) > 1))
        if used := next((table.encoding for table in files if table.encoding), None):
            _picker(visit, "encoding", list(dict.fromkeys([used, *questions.ENCODINGS])), used)
            _picker(visit, "separator", list(SEPARATORS), settings.separator)
        _picker(visit, "decimal", list(OPTIONS["decimal"].choices), settings.decimal)
        _picker(visit, "day_first", ["yes", "no"], {True: "yes", False: "no", None: None}[settings.day_first])
        if len(files) > 1 or settings.id or settings.join:
            _picker(visit, "id", list(dict.fromkeys(name for table in files for name in table.names)), settings.id)
            _picker(visit, "join", list(OPTIONS["join"].choices), settings.join)
        if files:
            names = list(dict.fromkeys(name for table in files for name in table.names))
            _picker(visit, "target_column", [OFF, *names], settings.target_column)
        if len(files) > 1:
            _picker(visit, "truth_file", visit.dataset.owners(), settings.truth_file)


def _picker(
    visit: Visit, name: str, options: Sequence[str], value: str | None, reason: str = "", is_asked: bool = False
) -> None:
    option = OPTIONS[name]
    state = choose.bound(visit, name, value if value in options else None, partial(_choose, visit, name, is_asked))
    with st.container(gap="xsmall"):
        written = option.choices.__getitem__ if option.choices else choose.fitted(options, 280)
        st.selectbox(option.label, options, format_func=written, placeholder=_DETECT, **state)
        if reason:
            show.quiet(reason)


def _choose(visit: Visit, name: str, is_asked: bool, chosen: str | None) -> None:
    options = as_truth(visit.settings, chosen) if name == "actual" and chosen else {name: chosen}
    if is_asked:
        visit.answer(name, **options)
    else:
        visit.change(**options)
