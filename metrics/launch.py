"""The dashboard as a process of its own, from a checkout or from an installed wheel.

Files reach it through a pipe, so they never touch the disk, and it ends when the pipe closes.
"""

import os
import socket
import subprocess
import sys
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import cloudpickle

from metrics.base.errors import InputError
from metrics.settings import Settings

if TYPE_CHECKING:
    from metrics.intake.reading.source import Source
    from metrics.scoring.metric import Metric

LOOPBACK = ("localhost", "127.0.0.1", "::1")
MEMORY_VARIABLE = "PREDLENS_MEMORY_GB"
PATIENCE_VARIABLE = "PREDLENS_FORGET_AFTER_MINUTES"
PIPE_VARIABLE = "PREDLENS_HAS_PIPE"
# One heap for all threads and for Arrow. Each run has a new thread, whose own heap would keep what Clear frees.
ONE_HEAP = {"MALLOC_ARENA_MAX": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
_PACKAGE = Path(__file__).resolve().parent
_EVERY_INTERFACE = ("0.0.0.0", "::")


@dataclass(frozen=True)
class Handover:
    sources: Sequence["Source"]
    settings: Settings
    extra_metrics: Sequence["Metric"] = ()


class Server:
    def __init__(
        self,
        host: str = "localhost",
        port: int | None = None,
        memory: float | None = None,
        patience: float | None = None,
    ) -> None:
        _require_a_place(host, port)
        chosen = {MEMORY_VARIABLE: memory, PATIENCE_VARIABLE: patience, PIPE_VARIABLE: 1}
        self._process = subprocess.Popen(
            dashboard_command(host, port),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=ONE_HEAP | os.environ | {name: str(value) for name, value in chosen.items() if value is not None},
            start_new_session=True,  # interrupting a notebook's cell signals the kernel's whole process group
        )

    def is_running(self) -> bool:
        return self._process.poll() is None

    def address_for(self, handover: Handover | None = None) -> str:
        """Waits until the server is up. With a handover, the address opens it once."""
        requests, replies = self._process.stdin, self._process.stdout
        assert requests and replies
        try:
            packed = handover and cloudpickle.dumps(handover)
        except Exception as error:  # pickling runs the code of whatever the function refers to
            raise InputError(f"One of your own metrics cannot be handed to the dashboard: {error}.") from None
        with suppress(BrokenPipeError):
            cloudpickle.dump((sys.path, packed), requests)
            requests.flush()
        if address := next((line for line in replies if line.startswith(b"http")), None):
            return address.decode().strip()
        raise InputError("The dashboard did not start. The terminal has the details.")

    def wait(self) -> int:
        """Until Ctrl-C, or until the server fails."""
        try:
            with suppress(KeyboardInterrupt):
                return self._process.wait()
            return 0
        finally:
            self._process.terminate()


def dashboard_command(host: str, port: int | None) -> list[str]:
    bundled = _PACKAGE / "_dashboard" / "app.py"
    script = bundled if bundled.exists() else _PACKAGE.parent / "app.py"
    options = {"server.address": host, "server.port": port, "server.headless": "true", "logger.level": "warning"}
    # Without a name to print, Streamlit would ask an outside service for this machine's address.
    options["browser.serverAddress"] = socket.gethostname() if host in _EVERY_INTERFACE else host
    if host not in LOOPBACK:  # others reach it under names that cannot be known here
        options["server.allowedHosts"] = "*"
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    # -P keeps the current folder off the import path, where a user's own metrics.py would shadow this package.
    return [sys.executable, "-P", "-m", "streamlit", "run", str(script), *flags]


def announce(address: str, open_browser: bool) -> None:
    print(f"Predlens is at {address}", flush=True)
    if open_browser:  # some browsers return only when they are closed
        Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def _require_a_place(host: str, port: int | None) -> None:
    if port is not None and not 0 <= port <= 65535:
        raise InputError(f"{port} is not a port. Choose one from 1024 to 65535.", option="port")
    for tried, option in ((0, "host"), (port or 0, "port")):
        try:
            socket.create_server((host, tried), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
        except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded
            place = f"port {port}" if tried else host
            cause = (
                os.strerror(error.errno)
                if tried and isinstance(error, OSError) and error.errno
                else "it is not an address of this machine"
            )
            raise InputError(f"Predlens cannot listen on {place}: {cause}.", option=option) from None
