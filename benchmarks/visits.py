"""Timed visits in Chromium."""

import statistics
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from playwright.sync_api import Browser

from harness.dragging import held
from harness.driver import IS_DRAWN, IS_IDLE, Dashboard, serving

PATIENCE = 120_000  # milliseconds
_STEPS = 4
_DRAG_SECONDS = 2
_FLOOR = Path(__file__).parent / "floor" / "minimal.py"
_COUNT_UPDATES = """() => {
    window.updates = 0;
    let isChanged = false;
    const changes = new MutationObserver(() => { isChanged = true; });
    for (const pane of document.querySelectorAll('.pane'))
        changes.observe(pane, {subtree: true, childList: true, attributeFilter: ['d', 'transform']});
    const count = () => {
        window.updates += isChanged;
        isChanged = false;
        window.counting = requestAnimationFrame(count);
    };
    count();
}"""


@dataclass
class Drag:
    rate: float = 0.0  # updates a second
    server: float = 0.0  # CPU seconds for each update
    browser: float = 0.0

    def __str__(self) -> str:
        return f"{self.rate:.0f} a second ({self.server * 1e3:.0f} + {self.browser * 1e3:.0f} ms)"


@dataclass
class Timings:
    to_scoreboard: float = 0.0
    step: float = 0.0  # of the minimal app's slider
    drag: Drag = field(default_factory=Drag)
    first_visit: dict[str, float] = field(default_factory=dict)
    return_visit: dict[str, float] = field(default_factory=dict)
    peak_memory: int = 0


def floor_command(port: int) -> list[str]:
    options = ["--server.address=localhost", "--server.headless=true", "--server.maxUploadSize=1024"]
    return [
        sys.executable,
        "-m",
        "streamlit",
        "run",
        str(_FLOOR),
        f"--server.port={port}",
        *options,
        "--browser.gatherUsageStats=false",
    ]


@contextmanager
def peak_memory(pid: int) -> Iterator[list[int]]:
    """The list's one entry is the highest resident size so far."""
    peak, done, process = [0], threading.Event(), psutil.Process(pid)

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while not done.wait(0.02):
                peak[0] = max(peak[0], process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()


def timed(visitor: Dashboard, act: Callable[[], object], until: str) -> float:
    """From the action until the condition holds, the script is idle and every chart is drawn."""
    start = time.perf_counter()
    act()
    visitor.page.wait_for_function(f"() => {until} && {IS_IDLE} && {IS_DRAWN}")
    taken = time.perf_counter() - start
    visitor.settle()
    return taken


def _on_page(title: str) -> str:
    return f"document.querySelector('h1')?.innerText.trim() == '{title}'"


def to_scoreboard(visitor: Dashboard, path: Path) -> float:
    def act() -> None:
        visitor.picker().set_input_files(path)
        visitor.page.get_by_role("button", name="See the scoreboard").dispatch_event("click")

    return timed(visitor, act, f"{_on_page('Scoreboard')} && document.querySelector('.gtitle')")


def switch_to(visitor: Dashboard, title: str) -> float:
    link = visitor.page.get_by_role("link", name=title, exact=True).first.element_handle()
    return timed(visitor, lambda: link.dispatch_event("click"), _on_page(title))


def slider_step(visitor: Dashboard) -> float:
    """The minimal app's rerun: the median time until its chart has been drawn anew."""
    times = []
    for _ in range(_STEPS):
        visitor.page.get_by_role("slider").focus()
        visitor.page.evaluate("document.querySelectorAll('.gtitle').forEach(title => title.dataset.old = 'yes')")
        is_new = "document.querySelector('.gtitle:not([data-old])')"
        times.append(timed(visitor, lambda: visitor.page.keyboard.press("PageUp"), is_new))
    return statistics.median(times)


def _cpu_seconds(server: int) -> tuple[float, float]:
    """The server's, and the browser's."""
    browser = [one for one in psutil.Process().children(recursive=True) if "chrom" in one.name()]
    return sum(psutil.Process(server).cpu_times()[:2]), sum(sum(one.cpu_times()[:2]) for one in browser)


def drag(visitor: Dashboard, server: int, position: int = 0) -> Drag:
    """The pointer sweeps that slider to and fro, and an update is a painted frame in which a pane has changed."""
    page = visitor.page
    slider = page.get_by_role("slider").nth(position)
    stride = max(0.0073, 1 / slider.evaluate("one => +one.max"))  # each move reaches another value
    with held(slider) as move:
        page.evaluate(_COUNT_UPDATES)
        before, start, moves = _cpu_seconds(server), time.perf_counter(), 0
        while (taken := time.perf_counter() - start) < _DRAG_SECONDS:
            move(abs((moves := moves + 1) * stride % 2 - 1))
        updates = page.evaluate("cancelAnimationFrame(window.counting), window.updates")
        used = [(now - earlier) / max(1, updates) for earlier, now in zip(before, _cpu_seconds(server), strict=True)]
    visitor.settle()
    return Drag(updates / taken, *used)


def _uploads(visitor: Dashboard, path: Path, times: int, is_floor: bool) -> float:
    taken = []
    for _ in range(times):
        if not is_floor and "/scoreboard" in visitor.page.url:
            visitor.go("Upload")
            visitor.click("Clear")
        visitor.open()
        taken.append(to_scoreboard(visitor, path))
    return statistics.median(taken)


def visit(browser: Browser, path: Path, warm_up: Path, pages: list[str], is_floor: bool = False) -> Timings:
    """A fresh server, warmed with a small file so that neither side pays for imports or scripts."""
    found = Timings()
    with serving(floor_command if is_floor else None) as (address, pid), peak_memory(pid) as peak:
        visitor = Dashboard(browser, address, PATIENCE)
        for file in (warm_up, path):
            found.to_scoreboard = _uploads(visitor, file, 1 if file == warm_up else 3, is_floor)
            if is_floor and file == path:
                found.step = slider_step(visitor)
            for title in pages:
                found.first_visit[title] = switch_to(visitor, title)
                if title == "Classification" and file == path:
                    found.drag = drag(visitor, pid)
                    visitor.click("Reset")
        rounds = [{title: switch_to(visitor, title) for title in ["Upload", "Scoreboard", *pages]} for _ in range(3)]
        found.return_visit = {title: statistics.median(one[title] for one in rounds) for title in rounds[0]}
        found.peak_memory = peak[0]
        visitor.page.close()
    return found


def lesson_drag(visitor: Dashboard, server: int, key: str) -> Drag:
    """The slowest slider of its first view."""
    visitor.open(f"/learn?lesson={key}")
    drags = [drag(visitor, server, position) for position in range(visitor.page.get_by_role("slider").count())]
    return min(drags, key=lambda one: one.rate)
