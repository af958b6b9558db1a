import os

import pytest
from playwright.sync_api import expect

from harness.driver import CHROMIUM, LAPTOP, Dashboard, chromium, serving

expect.set_options(timeout=60_000)
STATE_SECONDS = 1  # for which Streamlit keeps the state of a tab that has gone


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on PATH.")
    with chromium("--disable-gpu") as launched:  # an emulated graphics card only costs time
        yield launched


@pytest.fixture(scope="session")
def address(browser):
    with serving(env=os.environ | {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": str(STATE_SECONDS)}) as (address, _):
        yield address


@pytest.fixture(scope="session")
def spare_visitors():
    """Tabs are used again, since a new one spends seconds on compiling Streamlit's scripts."""
    return []


@pytest.fixture
def new_visitor(browser, address, spare_visitors):
    """Each has a private window of its own, with nothing stored, and gets a new session when it opens a page."""
    visitors = []

    def visitor(at=address):
        one = spare_visitors.pop() if spare_visitors else Dashboard(browser, at)
        one.address = at
        visitors.append(one)
        return one

    yield visitor
    for one in reversed(visitors):
        wipe(one)
        spare_visitors.append(one)


def wipe(visitor):
    page = visitor.page
    for other in set(page.context.pages) - {page}:
        other.close()
    page.evaluate("location.protocol == 'http:' && sessionStorage.clear()")
    page.goto("about:blank")
    tools = page.context.new_cdp_session(page)
    tools.send("Storage.clearDataForOrigin", {"origin": visitor.address, "storageTypes": "local_storage,indexeddb"})
    tools.send("Page.resetNavigationHistory")
    tools.detach()
    page.context.clear_cookies()
    page.set_viewport_size(LAPTOP)
    visitor.requests.clear()


@pytest.fixture
def dashboard(new_visitor):
    return new_visitor()
