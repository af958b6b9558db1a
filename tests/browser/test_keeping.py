"""Work survives, belongs to one browser, and says so when it is gone."""

import os
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from harness.driver import Dashboard
from tests import data
from tests.browser.conftest import STATE_SECONDS
from tests.browser.test_walk import csv_of

HOUSES, LOANS = {"houses.csv": csv_of(data.regression())}, {"loans.csv": csv_of(data.binary())}
_NOTE_SOCKETS = (
    "WebSocket = class extends WebSocket { constructor(...given) { super(...given); window.socket = this; } }"
)


@pytest.fixture
def new_tab():
    return lambda beside: Dashboard(beside.page.context, beside.address)


def path_of(dashboard):
    return dashboard.page.url.removeprefix(dashboard.address)


def main(dashboard):
    return dashboard.page.get_by_test_id("stMain")


def rank_houses_by_mae(dashboard):
    dashboard.open()
    dashboard.upload(HOUSES)
    dashboard.go("Scoreboard")
    dashboard.pick("Rank by", "MAE")


@contextmanager
def offline(dashboard):
    dashboard.page.route("**/_stcore/*", lambda route: route.abort())
    dashboard.page.evaluate("socket.close()")
    yield
    with dashboard.rerunning():
        dashboard.page.unroute("**/_stcore/*")


def test_work_survives_a_reload_and_a_new_tab_and_is_hidden_from_a_stranger(dashboard, new_visitor, new_tab):
    rank_houses_by_mae(dashboard)
    scoreboard, shown = path_of(dashboard), dashboard.text()
    with dashboard.rerunning():
        dashboard.page.reload()
    assert dashboard.text() == shown and "Its MAE is" in shown
    assert "predlens" not in dashboard.page.evaluate("document.cookie")

    stranger = new_visitor()
    for path in (scoreboard, scoreboard.replace("scoreboard", "")):
        stranger.open(path)
        assert "belongs to another browser" in stranger.text() and "houses" not in stranger.page.content()

    second, link = new_tab(dashboard), dashboard.page.get_by_role("link", name="Upload", exact=True)
    link.hover()
    second.open(link.get_attribute("href").removeprefix(dashboard.address))
    assert "houses.csv is ready" in second.text()
    second.upload(LOANS)
    dashboard.go("Compare")
    assert "houses.csv" in dashboard.text() and "loans.csv is ready" in second.text()

    second.open()
    assert "Continue with loans.csv" in second.text()
    second.click("Continue with houses.csv")
    second.click("Clear")
    expect(main(dashboard)).to_contain_text("This analysis was cleared.")
    expect(main(dashboard)).not_to_contain_text("pred_a")


def test_work_outlasts_its_connection_and_a_tab_that_returns_shows_no_stale_figures(dashboard, new_tab):
    sleeper = new_tab(dashboard)
    sleeper.page.add_init_script(_NOTE_SOCKETS)
    rank_houses_by_mae(sleeper)
    session, shown = sleeper.session(), sleeper.text()
    with offline(sleeper):
        sleeper.page.wait_for_timeout(2000 * STATE_SECONDS)
    assert sleeper.session() != session and sleeper.text() == shown
    with offline(sleeper):
        dashboard.open(path_of(sleeper).replace("scoreboard", ""))
        dashboard.click("Clear")
    assert "This analysis was cleared." in sleeper.text() and "MAE" not in sleeper.text()


def test_a_sample_keeps_its_choices_and_its_address_opens_it_afresh_for_others(dashboard, new_visitor):
    dashboard.open("/scoreboard?sample=regression")
    assert path_of(dashboard) == "/scoreboard?sample=regression"
    dashboard.pick("Rank by", "MAE")
    dashboard.open(chosen := path_of(dashboard))
    assert "lowest MAE" in dashboard.text()
    (stranger := new_visitor()).open(chosen)
    assert "lowest RMSE" in stranger.text()


@pytest.mark.parametrize(
    ("content", "outcome"),
    [(LOANS["loans.csv"], "late.csv · two classes"), ("%PDF-1.7", "late.csv is a PDF")],
    ids=["read", "refused"],
)
def test_a_file_arrives_on_whichever_page_is_open(dashboard, content, outcome):
    dashboard.open("/?sample=regression")
    held = []
    dashboard.page.route("**/upload_file/**", lambda route: held.append(route))
    dashboard.picker().set_input_files({"name": "late.csv", "mimeType": "text/csv", "buffer": content.encode()})
    dashboard.wait_until(lambda: held, "the file was not sent")
    dashboard.go("Scoreboard")
    expect(dashboard.page.get_by_test_id("stFileChip")).to_be_visible()
    held[0].continue_()
    dashboard.page.unroute("**/upload_file/**")
    expect(main(dashboard)).to_contain_text(outcome)
    dashboard.go("Compare")
    assert outcome in dashboard.text()


def test_a_file_that_fails_on_its_way_is_named_although_others_arrive(dashboard):
    dashboard.open()
    fates = iter(["continue_", "abort"])
    dashboard.page.route("**/upload_file/**", lambda route: getattr(route, next(fates))())
    dashboard.upload(HOUSES | LOANS)
    dashboard.page.unroute("**/upload_file/**")
    lost = "loans.csv" if "houses.csv is ready" in dashboard.text() else "houses.csv"
    expect(dashboard.page.get_by_text(f"Not loaded: {lost}")).to_be_visible()


@pytest.mark.parametrize("caller", ["command", "python"])
def test_files_that_are_handed_over_open_once_for_one_browser(new_visitor, tmp_path, caller):
    (tmp_path / "houses.csv").write_text(HOUSES["houses.csv"])
    (tmp_path / "costs.py").write_text("def cost(actual, predicted): return abs(actual - predicted)")
    script = {
        "command": "import metrics.cli; metrics.cli.main('houses.csv --metric mae --no-browser --port 0'.split())",
        "python": "import costs, metrics, pandas; own = metrics.row_metric('cost', costs.cost, direction='lower');"
        "metrics.evaluate(pandas.read_csv('houses.csv'), extra_metrics=[own], metric='cost').show(open_browser=False)",
    }[caller]
    with subprocess.Popen(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        text=True,
    ) as host:
        try:
            address, page, query = host.stdout.readline().split()[-1].partition("/scoreboard")
            first, second = new_visitor(address), new_visitor(address)
            first.open(page + query)
            first.open(path_of(first))
            assert {"command": "Its MAE is", "python": "Its cost is"}[caller] in first.text()
            for path in (page + query, path_of(first)):
                second.open(path)
                assert "pred_a" not in second.text()
            assert sorted(path.name for path in tmp_path.iterdir()) == ["costs.py", "houses.csv"]
        finally:
            host.kill()
    expect(first.page.get_by_test_id("stApp")).not_to_have_attribute("data-test-connection-state", "CONNECTED")
