"""Driving the dashboard in Chromium as a visitor does. The browser tests use it too."""

import shutil
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from playwright.sync_api import Browser, FilePayload, Page, sync_playwright

from metrics.launch import dashboard_command

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
IS_IDLE = """(document.querySelector('[data-test-script-state="notRunning"]')
    && !document.querySelector('[data-testid="stSkeleton"], [data-stale="true"]'))"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


@contextmanager
def serving(command: Callable[[int], list[str]] | None = None, **process: Any) -> Iterator[tuple[str, int]]:
    """A server on a free loopback port. Yields its address and its process id."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    arguments = command(port) if command else dashboard_command("localhost", port, open_browser=False)
    server = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, **process)
    address = f"http://localhost:{port}"
    try:
        for _ in range(300):
            try:
                urllib.request.urlopen(f"{address}/_stcore/health", timeout=2)
                break
            except OSError:
                assert server.poll() is None, "the server stopped"
                time.sleep(0.2)
        yield address, server.pid
    finally:
        server.kill()
        server.wait()


class Dashboard:
    def __init__(self, browser: Browser, address: str, patience: float = 60_000) -> None:
        self.page: Page = browser.new_page(viewport={"width": 1366, "height": 768})
        self.page.set_default_timeout(patience)
        self.address = address
        self.requests: list[str] = []
        self.page.on("request", lambda request: self.requests.append(request.url))

    def settle(self) -> None:
        """Wait until the script has stayed idle for a moment, and every element has loaded."""
        self.page.wait_for_selector("h1")
        self.page.evaluate("window.busyAt = Date.now()")
        self.page.wait_for_function(
            f"() => {{ if (!{IS_IDLE}) window.busyAt = Date.now(); return Date.now() - window.busyAt > 400; }}"
        )
        assert "Something went wrong" not in self.text()

    def open(self, path: str = "/") -> None:
        self.page.goto(self.address + path)
        self.settle()

    def go(self, title: str) -> None:
        self.page.get_by_role("link", name=title, exact=True).first.click()
        self.page.locator("h1", has_text=title).or_(self.page.locator("h1", has_text="Predlens")).wait_for()
        self.settle()

    def upload(self, files: Mapping[str, str | bytes]) -> None:
        payloads = [
            FilePayload(
                name=name, mimeType="text/csv", buffer=content.encode() if isinstance(content, str) else content
            )
            for name, content in files.items()
        ]
        picker = self.page.locator("input[type=file]").first.element_handle()
        picker.set_input_files(payloads)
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
        """The table of columns is drawn on a canvas, so its cell is reached by the keyboard."""
        table = self.page.locator("[data-testid=stDataFrame]").first
        fields = table.locator("th").all_text_contents()
        columns = table.locator("td[aria-colindex='1']").all_text_contents()
        table.scroll_into_view_if_needed()
        table.click(position={"x": 20, "y": 50 + 30 * columns.index(column)})
        for key in [*["ArrowRight"] * fields.index(field), "Enter"]:
            self.page.wait_for_timeout(150)
            self.page.keyboard.press(key)
        if field == "Model":
            self.page.locator("#portal textarea").fill(value)
            self.page.keyboard.press("Enter")
        else:
            self.page.get_by_role("option", name=value, exact=True).click()
        self.settle()

    def download(self, name: str = "Download CSV", position: int = 0) -> bytes:
        with self.page.expect_download() as arriving:
            self.page.get_by_role("button", name=name).nth(position).click()
        return arriving.value.path().read_bytes()

    def text(self) -> str:
        return self.page.locator("[data-testid=stMain]").inner_text()
