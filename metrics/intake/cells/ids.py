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


def are_distinct(cells: Cells) -> bool:
    """No id comes twice. The first rows mostly show it if one does."""
    for part in (cells[: arrow.SAMPLE_ROWS], cells):
        ids = read_ids(part).drop_null()
        only_rise = pc.all(pc.less(ids[:-1], ids[1:])).as_py()
        if not only_rise and len(arrow.encoded(ids)[1]) < len(ids):
            return False
    return True


def as_integers(cells: Cells) -> Cells | None:
    try:
        cells[:100].cast(pa.int64())  # a cast goes on to the last cell before it fails
        return cells.cast(pa.int64())
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
        return None
