"""Whether spans of time are what a file predicts."""

from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.text import listing
from metrics.intake import names
from metrics.intake.cells import arrow
from metrics.intake.cells.arrow import Cells
from metrics.intake.cells.durations import look_like_durations
from metrics.intake.reading.printing import printed
from metrics.intake.receipt import Entry

_FEW_SLOTS = 24
_PER_SECOND = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}


def without_durations(headers: Sequence[str], columns: Sequence[Cells], file: str) -> tuple[list[Cells], list[Entry]]:
    """As seconds where they are what is predicted. Else as text, so that a horizon of one day is not 86,400 steps."""
    spans = [header for header, cells in zip(headers, columns, strict=True) if pa.types.is_duration(cells.type)]
    are_amounts = any(names.says_role(names.words(header)) for header in spans)
    convert = _seconds if are_amounts else printed
    notes = [Entry(f"The durations in {listing(spans)} were read as seconds.", file=file)] if are_amounts else []
    return [convert(cells) if pa.types.is_duration(cells.type) else cells for cells in columns], notes


def predicts_durations(headers: Sequence[str], columns: Sequence[Cells]) -> bool:
    """As text. Every column that is named as a truth or a prediction must hold them, and two columns in all."""
    named = [cells for header, cells in zip(headers, columns, strict=True) if names.says_role(names.words(header))]
    if not named or not all(map(look_like_durations, named)):
        return False
    spans = list(filter(look_like_durations, columns))
    return len(spans) >= 2 and not all(map(_are_slots, spans))


def _are_slots(cells: Cells) -> bool:
    """A few values that recur, such as 09:00 and 12:00, are classes."""
    sample = arrow.sample(cells)
    return bool(pc.count_distinct(sample).as_py() <= min(_FEW_SLOTS, len(sample) / 2))


def _seconds(cells: Cells) -> Cells:
    return pc.divide(cells.cast(pa.int64()).cast(pa.float64(), safe=False), _PER_SECOND[cells.type.unit])
