"""Opening the dashboard on a result. One server serves every result of this Python process."""

import atexit
import sys
from collections.abc import Sequence

from metrics.evaluation import Evaluation
from metrics.intake.reading.source import Source
from metrics.launch import Handover, Server, announce
from metrics.saving.writing import saved_bytes
from metrics.scoring.metric import Metric
from metrics.settings import Settings

_servers: list[Server] = []


def show(result: Evaluation, extra_metrics: Sequence[Metric], open_browser: bool) -> None:
    if not (_servers and _servers[-1].is_running()):
        _servers.append(Server())
    saved = Source("analysis.predlens", saved_bytes(result))
    announce(_servers[-1].address_for(Handover([saved], Settings(), extra_metrics)), open_browser)


@atexit.register
def _outlast_a_script() -> None:
    is_interactive = hasattr(sys, "ps1")  # at a prompt, or in a notebook
    if _servers and _servers[-1].is_running() and not is_interactive:
        print("Press Ctrl-C to stop the dashboard.", flush=True)
        _servers[-1].wait()
