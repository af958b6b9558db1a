"""How a column was made from others, as plain data. Saved analyses hold these words."""

from dataclasses import dataclass
from enum import StrEnum


class Method(StrEnum):
    CALENDAR = "calendar"  # a time from a year and its finer parts
    TIME_OF_DAY = "time_of_day"  # from a date and its hour
    STEPS = "steps"  # from a time and its cutoff
    MEAN = "mean"
    LABEL_SCORES = "label_scores"  # the open label's, from a list in each cell
    LABEL_FLAGS = "label_flags"  # from a flag, or a list of them in each cell
    LABEL_SETS = "label_sets"  # whether each cell names the open label


@dataclass(frozen=True)
class Recipe:
    method: Method
    columns: tuple[str, ...]
    parts: tuple[str, ...] = ()  # the calendar's part in each column, or the labels that the one column holds
