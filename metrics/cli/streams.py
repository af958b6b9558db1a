"""Writing to streams that may be closed, or unable to hold every sign."""

import codecs
import io
import os
import sys
import unicodedata
from typing import TextIO

CLOSED_PIPE = 141  # as a shell reports SIGPIPE. Never 0, which a failed check must not become
_STAND_INS = {
    **{"−": "-", "–": "-", "₋": "-", "·": "-", "“": '"', "”": '"', "×": "x", "±": "+/-", "→": "->", "∞": "inf"},
    **{"≤": "<=", "≥": ">=", "≠": "!=", "√": "sqrt ", "Σ": "sum ", "ŷ": "y^", "β": "beta", "κ": "kappa", "χ": "chi"},
}


def prepare() -> None:
    codecs.register_error("stand_in", _stand_in)
    # Python has None for a stream that the shell closed.
    sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="stand_in")


def write(text: str, stream: TextIO) -> None:
    if not (stream.encoding or "utf").lower().startswith("utf"):
        text = text.replace("−", "-")  # cp932 has one, but twice as wide, and no program reads it as a minus
    print(text, file=stream, flush=True)


def discard(*streams: TextIO) -> None:
    """What could not be written, or Python would try again as it exits, and report that."""
    for stream in streams:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """Another letter is spelled by its code, so that two names never look alike."""
    assert isinstance(error, UnicodeEncodeError)
    sign = error.object[error.start]
    plain = _STAND_INS.get(sign) or unicodedata.normalize("NFKC", sign)  # which makes R² R2, and … three points
    return plain if plain.isascii() else sign.encode("ascii", "backslashreplace").decode(), error.start + 1
