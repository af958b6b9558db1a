"""A server under a classroom, and at its limits: `python -m benchmarks.load`. All of it stays on loopback."""

import gzip
import http.client
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import psutil
from playwright.sync_api import Browser

import metrics
from benchmarks import visits
from benchmarks.files import Files
from benchmarks.timing import print_table, shown
from harness.driver import Dashboard, chromium, serving
from harness.heavy import HEAVY
from metrics.intake.dataset import Dataset
from metrics.intake.reading.source import Source
from metrics.launch import PATIENCE_VARIABLE
from metrics.settings import Settings
from metrics.workspace import Workspace

VISITORS = 30
UPLOADS = 50
ROWS = 100_000
_DRAG_SECONDS = 8
_DRAWING = 0.05  # seconds that a browser spends on a frame
_MEMORY_CAP = 4 * 2**30
_SOON_FORGOTTEN = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "2", PATIENCE_VARIABLE: "0.03"}


def _resident(pid: int) -> str:
    return f"{psutil.Process(pid).memory_info().rss / 1e6:,.0f} MB"


def classroom(browser: Browser, files: Files) -> Iterator[list[str]]:
    paths = [files.path("regression", ROWS, seed) for seed in range(VISITORS)]
    expected = [metrics.evaluate(path).scoreboard().table().rows[0].cells[0].interval for path in paths]
    with serving(env=os.environ | _SOON_FORGOTTEN) as (address, pid):
        for wave in ("First", "Second"):
            visitors = [Dashboard(browser, address, visits.PATIENCE) for _ in paths]
            for visitor in visitors:
                visitor.open("/scoreboard?sample=regression")  # so that the browser already has the chart library
                visitor.go("Upload")
                visitor.click("Clear")
            waits = _all_at_once(visitors, paths)
            right = sum(own in visitor.text() for own, visitor in zip(expected, visitors, strict=True))
            yield [f"{wave} class: visitors who see their own numbers", f"{right} of {VISITORS}"]
            slow = statistics.quantiles(waits, n=20)[-1]
            yield [
                f"{wave} class: wait for the scoreboard",
                f"median {shown(statistics.median(waits))}, 95th percentile {shown(slow)}",
            ]
            yield [f"{wave} class: server memory", _resident(pid)]
            for visitor in visitors:
                visitor.page.close()
            time.sleep(25)


def _all_at_once(visitors: list[Dashboard], paths: list[Path]) -> list[float]:
    """Each page times itself, and presses the button as soon as it appears."""
    watch = """() => { window.waited = new Promise(done => {
        let start, pressed;
        addEventListener("change", () => { start ??= performance.now(); }, true);
        new MutationObserver(() => {
            const buttons = [...document.querySelectorAll("button")];
            const next = buttons.find(one => one.textContent.includes("See the scoreboard"));
            if (next && !pressed) { pressed = true; next.click(); }
            if (document.querySelector(".gtitle")) done((performance.now() - start) / 1000);
        }).observe(document.body, {childList: true, subtree: true});
        setTimeout(() => done(null), 300000);
    }); }"""
    pickers = [visitor.picker().element_handle() for visitor in visitors]
    for visitor in visitors:
        visitor.page.evaluate(watch)
    for picker, path in zip(pickers, paths, strict=True):
        picker.set_input_files(path)
    return [float(visitor.page.evaluate("window.waited")) for visitor in visitors]


def class_dragging(browser: Browser) -> Iterator[list[str]]:
    """Each student has a tab, but a thread asks for its frames, since 30 tabs at work would starve the server."""
    turn_to = "address => { history.replaceState({}, '', address); dispatchEvent(new PopStateEvent('popstate')); }"
    with serving() as (address, pid), ThreadPoolExecutor(VISITORS) as students:
        visitors = [Dashboard(browser, address, visits.PATIENCE) for _ in range(VISITORS)]
        for visitor in visitors:
            visitor.open("/learn?lesson=threshold")
        lines = list(map(_line_of, visitors))
        for which, draws in (("the same picture", [1] * VISITORS), ("a draw each", range(2, 2 + VISITORS))):
            for visitor, draw in zip(visitors, draws, strict=True):
                with visitor.rerunning():
                    visitor.page.evaluate(turn_to, f"?lesson=threshold&draw={draw}")
            before = sum(psutil.Process(pid).cpu_times()[:2])
            lags, frames = zip(*students.map(partial(_dragging, address), lines, range(VISITORS)), strict=True)
            cost = (sum(psutil.Process(pid).cpu_times()[:2]) - before) / sum(frames)
            yield [
                f"{VISITORS} dragging at once, {which}: lag after the last move",
                f"median {shown(statistics.median(lags))}, longest {shown(max(lags))}; "
                f"{statistics.median(frames) / _DRAG_SECONDS:.0f} updates a second each, "
                f"at {cost * 1e3:.1f} ms of server CPU",
            ]
        for visitor in visitors:
            visitor.page.close()


def _line_of(visitor: Dashboard) -> dict[str, str]:
    """The headers with which that tab asks for frames."""
    with visitor.rerunning(), visitor.page.expect_request("**/frame") as asking:
        visitor.page.get_by_role("slider").first.press("ArrowRight")
    return {name: asking.value.all_headers()[name] for name in ("cookie", "predlens-line", "accept-encoding")}


def _dragging(address: str, headers: dict[str, str], student: int) -> tuple[float, int]:
    """As `live.js` asks: one frame at a time, for the latest value. Gives the lag, and the number of frames."""
    connection = http.client.HTTPConnection(address.removeprefix("http://"))
    stop, frames = time.perf_counter() + _DRAG_SECONDS, 0
    while True:
        now = min(time.perf_counter(), stop)
        threshold = round(abs((student / 15 + now / 3) % 2 - 1), 2)
        body = json.dumps({"values": {"threshold": threshold}, "known": []})
        connection.request("POST", "/predlens/frame", body, headers)
        response = connection.getresponse()
        assert response.read() and response.status == 200
        if now == stop:
            return time.perf_counter() - stop, frames
        frames += 1
        time.sleep(max(0, min(now + _DRAWING, stop) - time.perf_counter()))


def uploads_in_a_row(browser: Browser, files: Files) -> list[str]:
    with serving() as (address, pid):
        visitor = Dashboard(browser, address)
        visitor.open()
        sizes = []
        for upload in range(1, UPLOADS + 1):
            visitor.upload({f"{upload}.csv": files.path("regression", ROWS, upload % VISITORS).read_bytes()})
            visitor.go("Scoreboard")
            visitor.go("Upload")
            sizes += [_resident(pid)] if upload % 10 == 0 else []
        visitor.page.close()
    return [f"Server memory after each 10 of {UPLOADS} uploads in a row", ", ".join(sizes)]


def _charge(path: Path) -> int:
    workspace = Workspace(Dataset([Source.of(path)]))
    workspace.evaluation(Settings())
    return workspace.dataset.room.charge()


def charged_against_used(browser: Browser, files: Files, shape: str, rows: int) -> list[str]:
    """Every tab of every page, which fills the caches."""
    path = files.path(shape, rows)
    charge = _charge(path)
    with serving() as (address, pid):
        visitor = Dashboard(browser, address, visits.PATIENCE)
        visitor.open("/scoreboard?sample=regression")
        before = psutil.Process(pid).memory_info().rss
        with visits.peak_memory(pid) as peak:
            visitor.open()
            waited = visits.to_scoreboard(visitor, path)
            for title in ("Compare", "Residuals", "Classification", "Distribution", "Segments", "Scoreboard"):
                visitor.go(title)
                for tab in visitor.tabs()[1:]:
                    visitor.tab(tab)
        visitor.page.close()
    found = f"scoreboard in {shown(waited)}; peak {(peak[0] - before) / 1e6:,.0f} MB of {charge / 1e6:,.0f} MB charged"
    return [f"Every tab, {shape}, {rows:,} rows ({path.stat().st_size / 1e6:,.0f} MB)", found]


def _outcome(path: Path) -> list[str]:
    """Of the command, under a memory cap."""
    start = time.perf_counter()
    with (
        subprocess.Popen(
            [Path(sys.executable).parent / "predlens", "score", path],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_CAP, _MEMORY_CAP)),
        ) as command,
        visits.peak_memory(command.pid) as peak,
    ):
        message = command.stderr.read() if command.stderr else b""
    outcome = (
        "refused"
        if command.returncode == 2 and b"limit" in message
        else "**failed**"
        if command.returncode
        else "scored"
    )
    return [f"`{path.name}`", f"{outcome} in {shown(time.perf_counter() - start)} and {peak[0] / 1e6:,.0f} MB"]


def heavy_files(folder: Path) -> Iterator[list[str]]:
    for name, write in HEAVY.items():
        (path := folder / name).write_bytes(write())
        yield _outcome(path)
        path.unlink()


def past_the_limits(folder: Path) -> Iterator[list[str]]:
    row = b"1,0.123456789012345678901234567890123456789012345678901234567890\n"
    contents = {
        "over 1 GB.csv": (b"actual,prob\n", row * 100_000, 170),
        "over 1 GB unpacked.csv.gz": (gzip.compress(b"actual,prob\n"), gzip.compress(row * 100_000), 1_700),
        "21 million rows.csv": (b"actual,prob\n", b"1,0.5\n" * 1_000_000, 21),
        "3,000 columns.csv": (",".join(f"c{n}" for n in range(3_000)).encode() + b"\n", b"1," * 2_999 + b"1\n", 20_000),
        "5,000 classes.csv": (b"actual,pred\n", b"".join(b"k%d,k%d\n" % (n, n) for n in range(5_000)), 200),
        "600 models.csv": (
            ",".join(["actual", *(f"pred_{n}" for n in range(600))]).encode() + b"\n",
            b"1.5," * 600 + b"2.5\n",
            200_000,
        ),
    }
    for name, (header, chunk, repeats) in contents.items():
        with (path := folder / name).open("wb") as file:
            file.writelines([header, *[chunk] * repeats])
        yield _outcome(path)
        path.unlink()


def measurements(folder: Path) -> Iterator[list[str]]:
    files = Files(folder)
    with chromium() as browser:
        yield from classroom(browser, files)
        yield from class_dragging(browser)
        yield uploads_in_a_row(browser, files)
        for shape, rows in (
            ("regression", 1_000_000),
            ("groups and dates", 1_000_000),
            ("binary", 19_900_000),
        ):
            yield charged_against_used(browser, files, shape, rows)
    yield from past_the_limits(folder)
    yield from heavy_files(folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table("Under load", ["Check", "Result"], measurements(Path(scratch)))
