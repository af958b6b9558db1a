"""The `predlens` command."""

import io
import sys
from collections.abc import Sequence

from metrics.cli.arguments import parsed


def main(arguments: Sequence[str] | None = None) -> int:
    given = parsed(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe cannot hold − or ŷ
            stream.reconfigure(errors="replace")
    from metrics.cli.commands import run  # here, so that help does not wait for pandas

    return run(given)
