"""Spans of time as text: 1:02:30, or 2 days 01:02:30.5 as pandas and Python print them.

2:30 is 150 of its last unit, whether that is seconds or minutes.
"""

import numpy as np
import pyarrow.compute as pc

from metrics.base.arrays import Floats
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells

_SPAN = (
    r"^ *(?:(?P<days>-?\d{1,9}) days?,? \+?)?(?P<minus>-?)"
    r"(?:(?P<hours>\d{1,9}):)?(?P<minutes>\d{1,4}):(?P<seconds>[0-5]\d(?:\.\d+)?) *$"
)
_MOSTLY = 0.6


def look_like_durations(cells: Cells) -> bool:
    sample = arrow.sample(cells)
    if not arrow.is_text(sample) or not arrow.contains(sample, ":").any():
        return False
    return bool(arrow.matches(sample, _SPAN).mean() >= _MOSTLY)


def read_seconds(cells: Cells) -> Floats:
    """NaN for any other cell."""
    parts = pc.extract_regex(cells, _SPAN)
    days, hours, minutes, seconds = (
        arrow.as_floats(arrow.without_blanks(pc.struct_field(parts, name)))
        for name in ("days", "hours", "minutes", "seconds")
    )
    sign = np.where(arrow.contains(pc.struct_field(parts, "minus"), "-"), -1, 1)
    hours = np.where(np.isnan(days), np.nan_to_num(hours), hours)  # after days, 01:02 has no sure unit
    return np.asarray(86_400 * np.nan_to_num(days) + sign * (3_600 * hours + 60 * minutes + seconds))
