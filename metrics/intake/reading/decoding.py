"""Bytes in any common encoding → UTF-8 with one kind of line end."""

import chardet

from metrics.errors import InputError
from metrics.intake.receipt import Entry

_CERTAIN = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Left to choose among all that it knows, chardet reads short Western files as Big5 or cp862.
_LEGACY = ("cp1252", "cp1251", "cp932", "gb18030", "cp949")


def decoded(data: bytes, name: str, chosen: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it had."""
    known = (*_CERTAIN, *_LEGACY)
    encoding = chosen or chardet.detect(data, max_bytes=len(data) or 1, include_encodings=known)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is not a text file, a workbook or Parquet. Save the predictions as CSV.")
    try:
        data = data if encoding == "ascii" and data.isascii() else data.decode(encoding).lstrip("\ufeff").encode()
    except UnicodeError:
        raise InputError(
            f"{name} is not {encoding} text. Name its encoding, or save it as CSV UTF-8.", option="encoding"
        ) from None
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data.removesuffix(b"\x1a"), encoding  # some Windows programs end a file with Ctrl-Z


def guessed_encoding(name: str, encoding: str, chosen: str | None) -> list[Entry]:
    """Legacy encodings can only be told apart by which letters are likely."""
    if chosen or encoding.lower() in _CERTAIN:
        return []
    return [
        Entry(
            f"The text is not UTF-8, and was read as {encoding}. If letters look wrong, name its encoding.", file=name
        )
    ]
