"""Driving the dashboard in Chromium as a visitor does. The browser tests use it too."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Locator, Page, ViewportSize, WebSocket, expect, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from metrics.launch import ONE_HEAP, dashboard_command

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
LAPTOP = ViewportSize(width=1366, height=768)
IS_IDLE = """(document.querySelector('[data-test-script-state="notRunning"]')
    && !document.querySelector('[data-testid="stSkeleton"], [data-stale="true"], [inert].st-key-after-release')
    && [...document.querySelectorAll('.stBidiComponent')].every(one => one.querySelector('.pane, .slider')))"""
IS_DRAWN = "[...document.querySelectorAll('.stPlotlyChart')].every(chart => chart.querySelector('.main-svg'))"
# Three frames, each with the tasks queued before it: a click is sent, and a message drawn, a few tasks later.
_STAYS_READY = f"""async () => {{
    for (let frame = 0; frame < 3; frame++) {{
        await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        if (!(document.querySelector('h1') && {IS_IDLE} && {IS_DRAWN})) return false;
    }}
    return true;
}}"""


@contextmanager
def chromium(*flags: str) -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*_QUIET, *flags])


@contextmanager
def serving(command: Callable[[int], list[str]] | None = None, **process: Any) -> Iterator[tuple[str, int]]:
    """A server on a free loopback port. Yields its address and its process id."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    arguments = command(port) if command else dashboard_command("localhost", port)
    if command is None:
        process["env"] = ONE_HEAP | process.get("env", os.environ)
    server = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, **process)
    address = f"http://localhost:{port}"
    try:
        for _ in range(1200):
            try:
                urllib.request.urlopen(f"{address}/_stcore/health", timeout=2)
                break
            except OSError:
                assert server.poll() is None, "the server stopped"
                time.sleep(0.05)
        yield address, server.pid
    finally:
        server.kill()
        server.wait()


class _Runs:
    """The runs of the script, as the tab's messages tell them. The page itself shows no sign of one that is due."""

    def __init__(self, page: Page) -> None:
        self.requested = 0
        self._started = 0
        self._finished = 0
        self.session = ""
        page.on("websocket", self._listen)

    def are_finished(self) -> bool:
        return self._finished == self.requested

    def _listen(self, connection: WebSocket) -> None:
        connection.on("framesent", self._note_sent)
        connection.on("framereceived", self._note_received)

    def _note_sent(self, frame: bytes | str) -> None:
        if isinstance(frame, bytes) and BackMsg.FromString(frame).HasField("rerun_script"):
            self.requested += 1

    def _note_received(self, frame: bytes | str) -> None:
        assert isinstance(frame, bytes)
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session"):  # opens every run; one run may answer several requests
            self._started = self.requested
            self.session = message.new_session.initialize.session_id
        elif message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            self._finished = self._started


class Dashboard:
    def __init__(self, browser: Browser | BrowserContext, address: str, patience: float = 60_000) -> None:
        """In a browser, a private window. In the context of one, another tab of that window."""
        window = browser.new_context(viewport=LAPTOP) if isinstance(browser, Browser) else browser
        self.page: Page = window.new_page()
        self.page.set_default_timeout(patience)
        self.address = address
        self.requests: list[str] = []
        self.page.on("request", lambda request: self.requests.append(request.url))
        self._patience = patience
        self._runs = _Runs(self.page)

    def wait_until(self, holds: Callable[[], bool], failure: str) -> None:
        deadline = time.monotonic() + self._patience / 1000
        while not holds():
            assert time.monotonic() < deadline, failure
            self.page.wait_for_timeout(25)  # unlike a sleep, it lets the browser's events in

    def settle(self) -> None:
        """Wait until every run that has been requested is finished and drawn."""
        runs = self._runs
        self.wait_until(
            lambda: runs.are_finished() and self.page.evaluate(_STAYS_READY) and runs.are_finished(),
            "the page did not settle",
        )
        assert "Something went wrong" not in self.text()

    @contextmanager
    def rerunning(self) -> Iterator[None]:
        """Around an action whose request comes late: a slider, a search box and a grid wait for more input."""
        before = self._runs.requested
        yield
        self.wait_until(lambda: self._runs.requested > before, "the action did not run the script again")
        self.settle()

    def open(self, path: str = "/") -> None:
        with self.rerunning():
            self.page.goto(self.address + path)

    def go(self, title: str) -> None:
        with self.rerunning():
            self.page.get_by_role("link", name=title, exact=True).first.click()
        self.page.locator("h1", has_text=title).or_(self.page.locator("h1", has_text="Predlens")).wait_for()

    def session(self) -> str:
        """Streamlit's id for the state that it keeps of this tab."""
        return self._runs.session

    def picker(self, adds: bool = False) -> Locator:
        return self.page.locator(f"[class*=st-key-picker-{'add' if adds else 'replace'}] input")

    def upload(self, files: Mapping[str, str | bytes]) -> None:
        picker = self.picker().element_handle()
        with tempfile.TemporaryDirectory() as folder:  # Playwright is slow to pass bytes to a page
            for name, content in files.items():
                Path(folder, name).write_bytes(content.encode() if isinstance(content, str) else content)
            picker.set_input_files([Path(folder, name) for name in files])
            self.page.wait_for_function("picker => !picker.isConnected", arg=picker)  # emptied once the file is taken
        self.settle()

    def click(self, name: str) -> None:
        self.page.get_by_role("button", name=name).first.click()
        self.settle()

    def tab(self, name: str) -> None:
        self.page.get_by_role("tab", name=name).click()
        self.settle()

    def tabs(self) -> list[str]:
        return self.page.get_by_role("tab").all_inner_texts()

    def pick(self, label: str, option: str) -> None:
        self.page.get_by_role("combobox", name=label).first.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def enter(self, label: str, value: object) -> None:
        box = self.page.locator("input").and_(self.page.get_by_label(label)).first
        box.fill(str(value))
        box.press("Enter")
        self.settle()

    def edit_column(self, column: str, field: str, value: str) -> None:
        """The table of columns is drawn on a canvas, so its cell is reached by the keyboard.

        Its accessible copy, which lags behind the canvas, tells where the cells are and which one is selected.
        """
        table = self.page.locator("[data-testid=stDataFrame]").first
        table.scroll_into_view_if_needed()
        names = table.locator("td[aria-colindex='1']")
        names.get_by_text(column, exact=True).wait_for(state="attached")
        fields, row = table.locator("th").all_text_contents(), names.all_text_contents().index(column)
        cells = table.locator("tbody tr").nth(row).locator("td")
        table.click(position={"x": 20, "y": 50 + 30 * row})
        for position in range(fields.index(field) + 1):
            if position:
                self.page.keyboard.press("ArrowRight")
            expect(cells.nth(position)).to_be_focused(timeout=self._patience)
        self.page.keyboard.press("Enter")
        with self.rerunning():
            if field == "Model":
                self.page.locator("#portal textarea").fill(value)
                self.page.keyboard.press("Enter")
            else:
                self.page.get_by_role("option", name=value, exact=True).click()

    def download(self, name: str = "Download CSV", position: int = 0) -> bytes:
        with self.page.expect_download() as arriving:
            self.page.get_by_role("button", name=name).nth(position).click()
        return arriving.value.path().read_bytes()

    def text(self) -> str:
        return self.page.locator("[data-testid=stMain]").inner_text()
