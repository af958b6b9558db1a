"""The `predlens` command. The rest is imported only once Ctrl-C is handled, since that takes a second or more."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from metrics.cli import streams
from metrics.cli.progress import Progress

INTERRUPTED = 130  # as a shell reports SIGINT


def main(arguments: Sequence[str] | None = None) -> int:
    streams.prepare()
    progress = Progress()
    try:
        with _ending_on_interrupt(progress):
            from metrics.cli.arguments import parsed

            try:
                given = parsed(arguments)
            finally:
                sys.stdout.flush()  # the help, while a closed pipe can still be caught
            from metrics.cli import commands

            if given.command is not None:
                return commands.run(given, progress)
        return commands.open_dashboard(given)
    except KeyboardInterrupt:  # while the dashboard starts, which has a server to stop on the way out
        return INTERRUPTED
    except BrokenPipeError:
        streams.discard(sys.stdout, sys.stderr)
        return streams.CLOSED_PIPE


@contextmanager
def _ending_on_interrupt(progress: Progress) -> Iterator[None]:
    """Not by KeyboardInterrupt, which an import may turn into another error, and which waits for worker threads."""

    def end(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        progress.end()
        os._exit(INTERRUPTED)

    earlier = signal.signal(signal.SIGINT, end)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)
