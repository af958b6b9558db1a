"""The command with no subcommand: the dashboard, opened on any files that were named."""

import argparse
import signal
from collections.abc import Sequence

from metrics.base.errors import InputError
from metrics.command_line import options_from_flags
from metrics.intake.reading.source import Source
from metrics.launch import Handover, Server, announce
from metrics.saving.opening import opened
from metrics.settings import Settings, flag


def serve(given: argparse.Namespace, sources: Sequence[Source]) -> int:
    options = {name: value for name, value in options_from_flags(vars(given)).items() if value is not None}
    if options and not sources:
        raise InputError(f"{flag(next(iter(options)))} needs a file. Name one first: predlens FILE.")
    settings = Settings().changed(**options)
    if sources:
        opened(sources, given=settings)  # a damaged saved file is refused here, and not in the browser
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # a container's first process would ignore it
    server = Server(given.host, given.port, given.memory, given.forget_after)
    announce(server.address_for(Handover(sources, settings) if sources else None), not given.no_browser)
    return server.wait()
