"""Driving the dashboard as a visitor does."""

import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager

from metrics.launch import dashboard_command

QUIET_CHROMIUM = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@contextmanager
def serving(command=None, **process):
    """A server on a free loopback port. Yields its address and its process."""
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
        yield address, server
    finally:
        server.kill()
        server.wait()


class Dashboard:
    def __init__(self, page, address):
        self.page = page
        self.address = address
        self.requests = []
        page.on("request", lambda request: self.requests.append(request.url))

    def settle(self):
        """Wait until the script has stayed idle for a moment, and every element has loaded."""
        self.page.wait_for_selector("h1")
        self.page.evaluate("window.busyAt = Date.now()")
        self.page.wait_for_function(
            """() => {
                const busy = !document.querySelector('[data-test-script-state="notRunning"]')
                    || document.querySelector('[data-testid="stSkeleton"], [data-stale="true"]');
                if (busy) window.busyAt = Date.now();
                return Date.now() - window.busyAt > 400;
            }"""
        )
        assert "Something went wrong" not in self.text()

    def open(self, path="/"):
        self.page.goto(self.address + path)
        self.settle()

    def go(self, title):
        self.page.get_by_role("link", name=title, exact=True).first.click()
        self.page.get_by_role("heading", name=title, exact=True).or_(
            self.page.get_by_role("heading", name="Predlens")
        ).wait_for()
        self.settle()

    def upload(self, files):
        """`files` maps each name to its text or bytes."""
        payloads = [
            {"name": name, "mimeType": "text/csv", "buffer": content.encode() if isinstance(content, str) else content}
            for name, content in files.items()
        ]
        picker = self.page.locator("input[type=file]").first.element_handle()
        picker.set_input_files(payloads)
        self.page.wait_for_function("picker => !picker.isConnected", arg=picker)  # emptied once the file is taken
        self.settle()

    def click(self, name):
        self.page.get_by_role("button", name=name).first.click()
        self.settle()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        self.settle()

    def pick(self, label, option):
        self.page.get_by_role("combobox", name=label).first.click()
        self.page.get_by_role("option", name=option, exact=True).click()
        self.settle()

    def enter(self, label, value):
        box = self.page.locator("input").and_(self.page.get_by_label(label)).first
        box.fill(str(value))
        box.press("Enter")
        self.settle()

    def download(self, name="Download CSV", position=0):
        with self.page.expect_download() as arriving:
            self.page.get_by_role("button", name=name).nth(position).click()
        return arriving.value.path().read_bytes()

    def text(self):
        return self.page.locator("[data-testid=stMain]").inner_text()
