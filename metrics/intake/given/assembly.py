"""One DataFrame made of several arguments, with the options that say what each column is."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import pandas as pd

from metrics.intake.given.pieces import Piece
from metrics.intake.table import unique_name
from metrics.roles import ROLES, Role
from metrics.settings import Settings

# The options that name a column, and so may be given the column itself.
CONTEXT = ("weight", "group", "time", "cutoff", "split", "fold", "repeat")


class Assembly:
    def __init__(self, options: Mapping[str, Any]) -> None:
        self.options = dict(options)
        self._columns: dict[str, pd.Series] = {}
        self._per_column: dict[str, dict[str, str]] = defaultdict(dict)

    def add(self, name: str, values: pd.Series, **facts: str) -> str:
        """Returns the name that it got. `facts` are per-column options, such as `class_of`."""
        name = unique_name(" ".join(name.split()) or "column", self._columns)
        self._columns[name] = values
        for option, value in facts.items():
            self._per_column[option][name] = value
        return name

    def add_features(self, features: Piece) -> None:
        """One that an option names, as in group="patient", has that role instead."""
        taken = {str(self.options.get(role.option or "")).casefold() for role in ROLES.values() if role.option}
        headers = features.headers or [f"x{position}" for position in range(features.width)]
        for header, (_, values) in zip(headers, features.frame.items(), strict=True):
            self.add(header, values, **({} if header.casefold() in taken - {"none"} else {"role_of": Role.FEATURE}))

    def add_context(self, option: str, piece: Piece) -> None:
        if piece.width > 1:
            raise piece.error(f"has {piece.width} columns, but needs one value for each row.")
        self.options[option] = self.add(option, piece.first)

    def finished(self) -> tuple[pd.DataFrame, dict[str, Any]]:
        """A copy of the data. What the caller's own options say of a column comes last, and so decides."""
        own = Settings().changed(**{option: self.options.get(option) for option in self._per_column})
        said = {option: facts | dict(getattr(own, option) or ()) for option, facts in self._per_column.items()}
        index = next(iter(self._columns.values())).index
        frame = pd.DataFrame({name: one.reset_index(drop=True) for name, one in self._columns.items()}, copy=True)
        return frame.set_axis(index.copy(deep=True).set_names(list(map(self._level_name, index.names)))), (
            self.options | said
        )

    def _level_name(self, name: object) -> object:
        """An index is read as the first columns, where it would take their name from those that the options mean."""
        read_as = "index" if name is None else " ".join(str(name).split())
        return unique_name(read_as, self._columns) if read_as in self._columns else name
