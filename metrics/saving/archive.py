"""The zip: a document, and the files beside it. It is only ever read in memory."""

import hashlib
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, Any

from metrics.base.errors import InputError
from metrics.base.text import quoted
from metrics.intake import limits
from metrics.intake.reading.source import Source
from metrics.saving import choices
from metrics.saving.document import FORMAT, Document
from metrics.saving.plain import Malformed, from_plain, to_plain

SUFFIX = ".predlens"
DOCUMENT = "predlens.json"
DOCUMENT_BYTES = limits.Limit(32 * 2**20, "32 MB of column roles", "Save fewer targets or columns.")
SAVED_BYTES = limits.Limit(limits.BYTES.most, limits.BYTES.wording, "Save the choices without the data.")

_ZIP = b"PK\x03\x04"
_FIRST_NAME = 30  # where the name of a zip's first member begins
_MOST_COMPRESSED = 16 * 2**20  # bytes, which take about half a second. Files beyond them are stored as they are
_MOST_EXPANSION = 10  # beyond what Predlens compresses; it leaves room for a file that was zipped again
_MOST_MEMBERS = 100 * limits.FILES.most  # those of the workbooks inside count too
_LIST_OF_MEMBERS = 2**20  # bytes at the end


def is_saved(source: Source) -> bool:
    """By its content. A file with the suffix that is no zip counts too, so that it is reported as damaged."""
    content, name = source.content, DOCUMENT.encode()
    if not isinstance(content, bytes):
        return False
    if not content.startswith(_ZIP) or len(content) < _FIRST_NAME + len(name):
        return source.name.lower().endswith(SUFFIX)
    return content.startswith(name, _FIRST_NAME) or name in content[-_LIST_OF_MEMBERS:]


def required_saved(source: Source) -> Source:
    if not is_saved(source):
        raise InputError(f"{source.name} is not a saved analysis. Give a {SUFFIX} file as the settings.")
    return source


def member_name(place: int, name: str) -> str:
    """One that is safe for whoever unpacks the zip."""
    return f"data/{place + 1}-" + re.sub(r"[^\w.-]", "_", name)[-100:]


def write(stream: IO[bytes], document: Document, contents: Sequence[bytes]) -> None:
    """`contents` are those of the document's files, or none."""
    plain = json.loads(json.dumps(to_plain(document), ensure_ascii=False, allow_nan=False).encode(errors="replace"))
    text = json.dumps(plain | {"sha256": _seal(plain)}, indent=1, ensure_ascii=False).encode()
    DOCUMENT_BYTES.check(len(text), "This analysis")
    SAVED_BYTES.check(len(text) + sum(len(content) + 1024 for content in contents), "This analysis, with its data,")
    room = _MOST_COMPRESSED
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(_member(DOCUMENT), text, zipfile.ZIP_DEFLATED)
        for file, content in zip(document.files, contents, strict=False):
            room -= len(content)
            method = zipfile.ZIP_DEFLATED if room >= 0 else zipfile.ZIP_STORED
            archive.writestr(_member(str(file.stored_as)), content, method, compresslevel=1)


def document_in(saved: Source) -> Document:
    with _reading(saved) as archive:
        DOCUMENT_BYTES.check(archive.getinfo(DOCUMENT).file_size, saved.name)
        plain = json.loads(_unpacked(archive, DOCUMENT))
        number = from_plain(int, plain.get("format") if isinstance(plain, dict) else None, "format")
        if number > FORMAT:
            raise _newer(saved, f"in format {number}, and this one reads up to {FORMAT}")
        document: Document = from_plain(Document, plain, "document")
        limits.FILES.check(len(document.files), saved.name)
        if number < 1 or not document.files or not document.resolved:
            raise Malformed("format" if number < 1 else "resolved" if document.files else "files")
        remedies = (remedy.options for one in document.resolved for note in one.notes for remedy in note.remedies)
        for given in (document.choices, *(one.choices or {} for one in document.resolved), *remedies):
            choices.read(given)
        return document if document.sha256 == _seal(plain) else replace(document, sha256="")


def files_in(saved: Source, document: Document) -> list[Source]:
    with _reading(saved) as archive:
        size = sum(archive.getinfo(str(file.stored_as)).file_size for file in document.files)
        limits.BYTES.check(size, f"{saved.name}, once decompressed,")
        if size > _MOST_COMPRESSED + _MOST_EXPANSION * len(saved.content):
            raise InputError(f"{saved.name} expands far more than a saved analysis does. Save it again from Predlens.")
        sources = [Source(file.name, _unpacked(archive, str(file.stored_as)), file.folder) for file in document.files]
    for source, file in zip(sources, document.files, strict=True):
        if source.digest() != file.sha256:
            raise _damaged(saved, f"{quoted(file.name)} in it is not the file that was saved")
    return sources


def _seal(plain: dict[str, Any]) -> str:
    rest = {key: value for key, value in plain.items() if key != "sha256"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()


def _member(name: str) -> zipfile.ZipInfo:
    """With no date, so that the same analysis gives the same bytes."""
    member = zipfile.ZipInfo(name)
    member.external_attr = 0o644 << 16
    return member


def _unpacked(archive: zipfile.ZipFile, name: str) -> bytes:
    """No more than the size that it declares. Other methods than these would decompress without that bound."""
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile
    with archive.open(member) as stream:
        return stream.read(member.file_size + 1)


@contextmanager
def _reading(saved: Source) -> Iterator[zipfile.ZipFile]:
    assert isinstance(saved.content, bytes)
    limits.BYTES.check(len(saved.content), saved.name)
    try:
        if saved.content.count(b"PK\x01\x02") > _MOST_MEMBERS:
            raise zipfile.BadZipFile
        with zipfile.ZipFile(io.BytesIO(saved.content)) as archive:
            yield archive
    except InputError:
        raise
    except choices.UnknownOption as error:
        raise _newer(saved, f"with the option {quoted(ascii(str(error))[1:-1])}") from None
    except Malformed as error:
        raise _damaged(saved, f"{quoted(error)} in its {DOCUMENT} is missing or not valid") from None
    except (json.JSONDecodeError, UnicodeError, RecursionError):
        raise _damaged(saved, f"its {DOCUMENT} is not valid JSON") from None
    except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, EOFError, RuntimeError, OverflowError):
        raise _damaged(saved, "it is incomplete, or no zip as Predlens writes one") from None


def _damaged(saved: Source, why: str) -> InputError:
    return InputError(f"{saved.name} is a damaged saved analysis: {why}. Copy or save it again.")


def _newer(saved: Source, how: str) -> InputError:
    return InputError(f"{saved.name} was saved by a newer Predlens, {how}. Upgrade Predlens to open it.")
