"""Correcting what each column is, and which rows count."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from metrics import InputError
from metrics.analyses.column_table import ColumnTable, Field
from metrics.intake.chosen_rows import left_out_lines
from metrics.intake.receipt import Entry
from metrics.present.blocks import Tone
from metrics.roles import ROLES, SCALES, Role, Scale
from metrics.settings import OPTIONS
from pages.shared import choose, show
from pages.shared.session import Visit

_MOST_OFFERED = 100  # lines of each kind


def columns(visit: Visit, table: ColumnTable) -> None:
    config = st.column_config
    has_lists = any(len(use.classes) > 1 for use in table.spec.uses)
    # A new key after each edit, since the editor would lay its old edits over the new table.
    key = f"{visit.token} columns {visit.choices.get('edits', 0)}"
    st.data_editor(
        table.to_frame(),
        key=key,
        on_change=partial(_apply_edits, visit, key),
        hide_index=True,
        disabled=[Field.COLUMN, Field.VALUES, Field.REASON],
        column_config={
            Field.ROLE: config.SelectboxColumn(
                options=[role.value for role in ROLES],
                format_func=lambda role: ROLES[Role(str(role))].label,
                help="\n".join(f"- **{facts.label}**: {facts.meaning}" for facts in ROLES.values()),
                required=True,
                width=140,
            ),
            Field.MODEL: config.TextColumn(max_chars=100),
            Field.CLASS: config.TextColumn() if has_lists else config.SelectboxColumn(options=table.spec.classes),
            Field.SCALE: config.SelectboxColumn(
                options=[scale.value for scale in SCALES],
                format_func=lambda scale: SCALES[Scale(str(scale))],
                required=True,
            ),
        },
        row_height=30,
        placeholder="",
        alt="Every column, with its role, its model and the reason",
    )
    show.quiet(
        "Double-click a cell to change it. A new name renames a model, another model's name moves the column there, "
        "and an empty one makes it a model of its own."
    )


def _apply_edits(visit: Visit, key: str) -> None:
    proposal = visit.dataset.proposal(visit.applied())
    table = ColumnTable(proposal.table, proposal.spec)
    for row, cells in st.session_state[key]["edited_rows"].items():
        for field, value in cells.items():
            visit.change(**table.edit(visit.settings, int(row), field, value))
    visit.choices["edits"] = visit.choices.get("edits", 0) + 1


def rows(visit: Visit, receipt: Sequence[Entry]) -> None:
    with st.grid(2, min_column_width=260):
        _lines(visit, "leave_out", "keep", [], "Type a line number")
        _lines(
            visit, "keep", "leave_out", left_out_lines(receipt, _MOST_OFFERED), "Pick or type a line that was left out"
        )


def _lines(visit: Visit, option: str, opposite: str, offered: list[int], placeholder: str) -> None:
    def apply(lines: list[str]) -> None:
        try:
            chosen = getattr(visit.settings.changed(**{option: lines or None}), option)
        except InputError as error:
            show.notice(str(error), Tone.PROBLEM)
            return
        others = [line for line in getattr(visit.settings, opposite) or () if str(line) not in map(str, chosen or ())]
        visit.change(**{option: chosen, opposite: others or None})

    chosen = [str(line) for line in getattr(visit.settings, option) or ()]
    st.multiselect(
        OPTIONS[option].label,
        list(dict.fromkeys([*chosen, *map(str, offered)])),
        accept_new_options=True,
        placeholder=placeholder,
        **choose.bound(visit, option, chosen, apply),
    )
