"""Which of the saved columns a table lacks, and so which of the saved choices cannot apply to it."""

import re
from typing import Any

from metrics.intake.table import Table
from metrics.roles import ROLES, Role
from metrics.saving import choices
from metrics.saving.document import Resolved
from metrics.settings import OPTIONS, PER_MODEL, Settings

_NAME_A_COLUMN = {"by", "segments", *(facts.option for facts in ROLES.values() if facts.option)} - {"actual"}
_SIGN = re.compile(r"\s*(!=|[=<>])")


class Fit:
    def __init__(self, saved: Resolved, table: Table, first: Resolved) -> None:
        """`first` is the first target's, which also lists the others' columns."""
        self.saved, self.table = saved, table
        present = {*table.names, *table.model_columns}
        for column in saved.columns:
            if (column.made and present.issuperset(column.made.columns)) or (
                column.name not in present and table.find(column.name)
            ):
                present.add(column.name)
        self.missing = list(dict.fromkeys(one.name for one in saved.columns if one.name not in present))
        known = {found.name for one in (*saved.columns, *first.columns) if (found := table.find(one.name))}
        self.new = [name for name in table.names if name not in known]
        models = {one.model for one in saved.columns if one.model}
        self._lost_models = models - {one.model for one in saved.columns if one.name in present}
        self._lost = {name.casefold() for name in self.missing}

    @property
    def lost_truth(self) -> str | None:
        truths = [one.name for one in self.saved.columns if one.role == Role.TRUTH]
        return truths[0] if truths and set(truths) <= set(self.missing) else None

    def fitted(self, settings: Settings, saved: Settings | None = None) -> Settings:
        """Less what names something missing. Given the saved choices, only they are dropped: others are mistakes."""
        if not self.missing:
            return settings
        saved = saved or settings
        return choices.each_changed(
            settings, lambda name, item: self._fitted(name, item) if choices.holds(saved, name, item) else item
        )

    def _fitted(self, option: str, item: Any) -> Any:
        if option == "models":
            kept = tuple(
                name for name in item[1] if name.casefold() not in self._lost and name not in self._lost_models
            )
            return (item[0], kept) if kept else None
        if option in PER_MODEL:
            return None if isinstance(item, tuple) and item[0] in self._lost_models else item
        if option == "filter":
            named = [item[: sign.start()] for sign in _SIGN.finditer(item)]
        else:
            named = [item[0]] if OPTIONS[option].is_per_column else [item] if option in _NAME_A_COLUMN else []
        return item if self._lost.isdisjoint(name.casefold() for name in named) else None
