import os

import pytest
from playwright.sync_api import expect

from harness.driver import CHROMIUM, Dashboard, chromium, serving

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def browser():
    if CHROMIUM is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on PATH.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def address(browser):
    with serving() as (address, _):
        yield address


@pytest.fixture
def new_visitor(browser, address):
    visitors = []

    def visitor(at=address):
        visitors.append(Dashboard(browser, at))
        return visitors[-1]

    yield visitor
    for one in visitors:
        one.page.close()


@pytest.fixture
def dashboard(new_visitor):
    return new_visitor()
