"""Cells as ids: 7, 007 and 7.0 are one id, and long ids keep every digit."""

import pyarrow as pa
import pyarrow.compute as pc

from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells

_PADDED = r"^0+(\d+)(?:\.0+)?$|^(\d+)\.0+$"


def read_ids(cells: Cells) -> Cells:
    """Integers where every id is one, since they compare fastest. Otherwise text."""
    if (integers := as_integers(cells)) is not None:
        return integers
    text = arrow.without_blanks(pc.utf8_trim_whitespace(arrow.as_text(cells)))
    if pc.any(pc.match_substring_regex(text, _PADDED)).as_py():  # far cheaper than replacing
        text = pc.replace_substring_regex(text, _PADDED, r"\1\2")
    return text if (integers := as_integers(text)) is None else integers


def as_integers(cells: Cells) -> Cells | None:
    try:
        cells[:100].cast(pa.int64())  # a cast goes on to the last cell before it fails
        return cells.cast(pa.int64())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None
