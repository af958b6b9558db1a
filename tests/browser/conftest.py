import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.dashboard import QUIET_CHROMIUM, Dashboard, serving

PATIENCE = 60_000  # milliseconds
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET_CHROMIUM)


@pytest.fixture(scope="session")
def address(browser):
    with serving() as (address, _):
        yield address


@pytest.fixture
def new_visitor(browser, address):
    contexts = []

    def visitor(at=address):
        contexts.append(browser.new_context(viewport={"width": 1366, "height": 768}))
        contexts[-1].set_default_timeout(PATIENCE)
        return Dashboard(contexts[-1].new_page(), at)

    yield visitor
    for context in contexts:
        context.close()


@pytest.fixture
def dashboard(new_visitor):
    return new_visitor()
