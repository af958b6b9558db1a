"""Ctrl-C, closed pipes, progress and code pages."""

import io
import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from metrics.cli import main, progress
from tests import data

START = "import sys; from metrics.cli import main; sys.exit(main())"


def command(program, *arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run([sys.executable, "-c", program, *arguments], cwd=Path(__file__).parent.parent, **streams)


def interrupted_on_importing(module):
    hook = f"lambda event, about: event == 'import' and about[0] == '{module}' and signal.raise_signal(signal.SIGINT)"
    return f"import signal, sys; sys.addaudithook({hook}); {START}"


def test_ctrl_c_during_the_imports_is_silent():
    ended = command(interrupted_on_importing("numpy"), "score", "sample:binary")
    assert (ended.returncode, ended.stderr) == (130, b"")


def test_help_loads_no_library_of_numbers():
    assert command(interrupted_on_importing("numpy"), "check", "--help").returncode == 0


def test_a_closed_pipe_is_silent_and_no_success(monkeypatch, capsys):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe, open(os.devnull, "w") as errors:  # noqa: PTH123
        ended = command(START, "--help", stdout=pipe)
        assert (ended.returncode in (0, 141), ended.stderr) == (True, b"")
        monkeypatch.setattr(sys, "stdout", pipe)
        monkeypatch.setattr(sys, "stderr", errors)
        assert main(["check", "sample:regression", "--require", "rmse<0"]) == 141


@pytest.mark.parametrize("encoding", ["cp1252", "cp932"])
def test_code_pages(encoding, tmp_path, monkeypatch):
    def printed(*arguments):
        monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
        try:
            main(arguments)
        except SystemExit as end:
            assert end.code == 0
        return sys.stdout.buffer.getvalue().decode(encoding)

    for name in ("score", "check", "segments", "breakdown", "report", "describe"):
        assert not {"?", "\\"} & set(printed(name, "--help"))
    frame, path = data.regression()[:60], str(tmp_path / "in.csv")
    frame.assign(**{"pred_한": frame["actual"] * 3}).to_csv(path, index=False)
    table = printed("score", path)
    assert " -" in table and "R2" in table.replace("²", "2") and r"pred_\ud55c" in table
    assert "?" not in table
    assert "pred_한" in json.loads(printed("score", path, "--json"))["models"]


class Screen(io.StringIO):
    def __init__(self, is_terminal):
        super().__init__()
        self.isatty = lambda: is_terminal
        self.was_written = threading.Event()

    def flush(self):
        self.was_written.set()


def test_progress_is_for_long_work_on_a_terminal_and_is_cleared(monkeypatch):
    def shown(is_terminal, patience):
        monkeypatch.setattr(progress, "PATIENCE", patience)
        monkeypatch.setattr(sys, "stderr", screen := Screen(is_terminal))
        with progress.Progress():
            screen.was_written.wait(30 if is_terminal and not patience else 0.02)
        return screen.getvalue()

    assert shown(False, 0) == shown(True, 60) == ""
    first, *_, last = filter(None, shown(True, 0).split("\r"))
    assert (first.strip(), last) == ("Starting... 0 s", " " * len(first))
