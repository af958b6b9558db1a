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
    # Parquet's reader would take these for an index. A space, which reading trims, tells them from one.
    are_like_index = [(place and not name) or name.startswith("__index_level_") for place, name in enumerate(headers)]
    names = [f" {name}" if is_like else name for name, is_like in zip(headers, are_like_index, strict=True)]
    stream = io.BytesIO()
    # Without dictionaries it is quicker, and never shrinks so far that reading would refuse its expansion.
    pyarrow.parquet.write_table(pa.Table.from_arrays(list(columns), names), stream, use_dictionary=False)
    return stream.getvalue()


@memo
def digest_of(source: Source) -> str:
    return hashlib.sha256(content_of(source)).hexdigest()
