"""Something to read, and the choice of its reader."""

import gzip
import hashlib
import io
import os
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePath

import pandas as pd
import pyarrow as pa

from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.intake import limits
from metrics.intake.reading.compact import compacted
from metrics.intake.reading.decoding import decoded, guessed_encoding
from metrics.intake.reading.delimited import read_delimited
from metrics.intake.reading.frames import frame_cells, read_cells
from metrics.intake.reading.json_text import read_json
from metrics.intake.reading.parquet import read_parquet
from metrics.intake.reading.typed import NamedCells
from metrics.intake.reading.workbook import read_workbook
from metrics.intake.room import make_room
from metrics.intake.table import Table, unique_name
from metrics.settings import Settings

_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_WHILE_READING = 2  # times the size: the bytes, and their cells
_STEP = 2**24  # bytes
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"BZh91AY": "a bzip2 archive",
    b"\xfd7zXZ": "an xz archive",
    b"ARROW1": "a Feather file",
    b"\x93NUMPY": "a NumPy array",
    b"\x80\x04\x95": "a Python pickle",
    b"\x80\x05\x95": "a Python pickle",
    b"<!DOCTYPE": "a web page",
    b"<html": "a web page",
    b"<?xml": "XML",
}


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    content: bytes | pd.DataFrame
    folder: str = ""  # its whole path, with forward slashes
    is_named_here: bool = False  # so the user has no file of this name

    @classmethod
    def of(cls, given: "Source | pd.DataFrame | str | os.PathLike[str]") -> "Source":
        if isinstance(given, Source):
            return given
        if isinstance(given, pd.DataFrame):
            return cls("the DataFrame", given)
        path = Path(given).expanduser()
        try:
            limits.BYTES.check(path.stat().st_size, path.name)
            return cls(path.name, path.read_bytes(), path.parent.as_posix())
        except OSError as error:
            raise InputError(f"{path} cannot be opened: {error.strerror}. Check the path.") from None

    def digest(self) -> str:
        """Identifies an upload by every byte of it."""
        assert isinstance(self.content, bytes)
        return hashlib.sha256(self.content).hexdigest()

    @memo
    def cells(self) -> list[NamedCells]:
        """Of a DataFrame, as they were when it was first read."""
        assert isinstance(self.content, pd.DataFrame)
        return frame_cells(self.content, self.name)

    def read(self, settings: Settings) -> Table:
        """The format is told from the content, since files are often saved under the wrong extension."""
        if isinstance(self.content, pd.DataFrame):
            return read_cells(self.cells(), self.name, settings)
        data = self._unzipped(self.content) if self.content.startswith(b"\x1f\x8b") else self.content
        limits.BYTES.check(len(data), self.name)
        if data.startswith(b"PAR1"):
            return read_parquet(data, self.name, settings)
        if data.startswith(_WORKBOOK):
            return read_workbook(data, self.name, settings)
        for start, kind in _OTHER_FORMATS.items():
            if data.startswith(start):
                raise InputError(f"{self.name} is {kind}, not a table. Save the predictions as CSV, Excel or Parquet.")
        table = self._read_text(data, settings)
        pa.default_memory_pool().release_unused()  # the calculations allocate elsewhere, and could not reuse it
        return table

    def _read_text(self, data: bytes, settings: Settings) -> Table:
        data, encoding = decoded(data, self.name, settings.encoding)
        table = read_json(data, self.name, settings)
        if table is None:
            table = compacted(read_delimited(data, self.name, settings))
        receipt = (*guessed_encoding(table, encoding, settings.encoding), *table.receipt)
        return replace(table, receipt=receipt, encoding=encoding)

    def _unzipped(self, data: bytes) -> bytes:
        subject = f"{self.name}, once decompressed,"
        try:
            # Measured before it is kept, so that refusing a file takes no memory.
            with gzip.open(io.BytesIO(data)) as stream:
                while step := len(stream.read(_STEP)):
                    limits.BYTES.check(stream.tell(), subject)
                    make_room(_WHILE_READING * step, "its decompressed data")
                size = stream.tell()
                stream.seek(0)
                return stream.read(size)
        except (OSError, EOFError, zlib.error):
            raise InputError(f"{self.name} is a damaged or incomplete gzip file. Compress it again.") from None


def stem_of(name: str) -> str:
    return PurePath(name.removesuffix(".gz")).stem


def named_apart(sources: Sequence[Source]) -> list[Source]:
    """Numbers repeated names, since a browser gives no folders: a second preds.csv becomes preds (2).csv."""
    named: list[Source] = []
    for source in sources:
        if any(other.name == source.name for other in named):
            stem = stem_of(source.name)
            fresh = unique_name(stem, [stem_of(other.name) for other in (*sources, *named)])
            source = replace(source, name=source.name.replace(stem, fresh, 1), is_named_here=True)
        named.append(source)
    return named
