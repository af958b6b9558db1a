"""Starting the dashboard, from a checkout or from an installed wheel."""

import os
import socket
import subprocess
import sys
from pathlib import Path

from metrics.capacity import MEMORY_VARIABLE

_PACKAGE = Path(__file__).resolve().parent
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_EVERY_INTERFACE = ("0.0.0.0", "::")


def dashboard_command(host: str, port: int | None, open_browser: bool) -> list[str]:
    bundled = _PACKAGE / "_dashboard" / "app.py"
    script = bundled if bundled.exists() else _PACKAGE.parent / "app.py"
    options = {"server.address": host, "server.port": port, "server.headless": None if open_browser else "true"}
    # Without a name to print, Streamlit would ask an outside service for this machine's address.
    options["browser.serverAddress"] = socket.gethostname() if host in _EVERY_INTERFACE else host
    if host not in _LOOPBACK:  # others reach it under names that cannot be known here
        options["server.allowedHosts"] = "*"
    flags = [f"--{name}={value}" for name, value in options.items() if value is not None]
    # -P keeps the current folder off the import path, where a user's own metrics.py would shadow this package.
    return [sys.executable, "-P", "-m", "streamlit", "run", str(script), *flags]


def start_dashboard(host: str, port: int | None, open_browser: bool, memory: float | None) -> int:
    if memory is not None:
        os.environ[MEMORY_VARIABLE] = str(memory)
    command = dashboard_command(host, port, open_browser)
    if sys.platform != "win32":  # which cannot replace a process
        os.execv(command[0], command)
    return subprocess.call(command)
