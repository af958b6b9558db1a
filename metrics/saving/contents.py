"""The bytes that stand for a source in a saved file."""

import hashlib
import io

import pyarrow as pa
import pyarrow.parquet

from metrics.base.memo import memo
from metrics.intake.reading.source import Source


def content_of(source: Source) -> bytes:
    """A file's own. For a DataFrame, Parquet of the cells that were read, which have only plain types."""
    if isinstance(source.content, bytes):
        return source.content
    headers, columns = zip(*source.cells(), strict=True)
    # Parquet's reader would move a nameless column to the front, as an index. This is the name that it gets anyway.
    names = [
        header or (f"column {place + 1}" if place and cells.null_count < len(cells) else " " * bool(place))
        for place, (header, cells) in enumerate(zip(headers, columns, strict=True))
    ]
    stream = io.BytesIO()
    pyarrow.parquet.write_table(pa.Table.from_arrays(list(columns), names), stream)
    return stream.getvalue()


@memo
def digest_of(source: Source) -> str:
    return hashlib.sha256(content_of(source)).hexdigest()
