"""Timed visits in Chromium."""

import statistics
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from playwright.sync_api import Browser

from harness.driver import IS_IDLE, Dashboard, serving

PATIENCE = 120_000  # milliseconds
_STEPS = 4
_FLOOR = Path(__file__).parent / "floor" / "minimal.py"
_DRAWN = "[...document.querySelectorAll('.stPlotlyChart')].every(chart => chart.querySelector('.main-svg'))"


@dataclass
class Timings:
    to_scoreboard: float = 0.0
    step: float = 0.0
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
    visitor.page.wait_for_function(f"() => {until} && {IS_IDLE} && {_DRAWN}")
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


def slider_step(visitor: Dashboard, steps: int = _STEPS, keys: tuple[str, str] = ("PageUp", "PageDown")) -> float:
    """The median time until a chart has been drawn anew."""
    slider = visitor.page.get_by_role("slider").first
    key = keys[0] if slider.evaluate("one => one.value - one.min < one.max - one.value") else keys[1]
    times = []
    for _ in range(steps):
        slider.focus()
        visitor.page.evaluate("document.querySelectorAll('.gtitle').forEach(title => title.dataset.old = 'yes')")
        is_new = "document.querySelector('.gtitle:not([data-old])')"
        times.append(timed(visitor, lambda: visitor.page.keyboard.press(key), is_new))
    return statistics.median(times)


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
                    found.step = slider_step(visitor)
                    visitor.click("Reset")
        rounds = [{title: switch_to(visitor, title) for title in ["Upload", "Scoreboard", *pages]} for _ in range(3)]
        found.return_visit = {title: statistics.median(one[title] for one in rounds) for title in rounds[0]}
        found.peak_memory = peak[0]
        visitor.page.close()
    return found


def lesson_step(visitor: Dashboard, key: str) -> float:
    visitor.open(f"/learn?lesson={key}")
    return slider_step(visitor, steps=3, keys=("ArrowRight", "ArrowLeft"))
