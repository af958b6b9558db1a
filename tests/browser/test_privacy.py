"""Users' text stays text, and their files stay theirs."""

import os
import socket
import sys

import numpy as np
import pandas as pd
import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import metrics
from harness.driver import serving
from metrics.launch import MEMORY_VARIABLE, PATIENCE_VARIABLE
from tests import data
from tests.browser.test_walk import RESULT_PAGES, csv_of

# Relative addresses only: if any of it were rendered, it would point at the test's own server.
MARKUP = "=<a href=/planted>![x](/planted)</a>[y](/planted)`<img src=/planted></script>"
LIVE = "a[href*=planted], a[*|href*=planted], img[src*=planted]"


def marked_up(task):
    frame = data.FRAMES[task]().rename(
        columns={"actual": f"actual {MARKUP}", "pred_a": f"pred {MARKUP}", "prob_a": f"prob {MARKUP}"}
    )
    if task == "binary":
        frame[frame.columns[0]] = np.where(frame.iloc[:, 0], MARKUP, "plain")
    return pd.concat([pd.DataFrame({MARKUP: [MARKUP, "other"] * 150}), frame], axis=1)


@pytest.mark.parametrize("task", ["regression", "binary"])
def test_markup_in_a_file_stays_text_on_every_page_and_in_the_report(dashboard, task, tmp_path):
    dashboard.open()
    dashboard.upload({"<img src=planted>![x](planted).csv": csv_of(marked_up(task))})
    dashboard.page.get_by_role("combobox", name="Truth column").click()
    dashboard.page.get_by_role("option", name="actual =<a").click()
    dashboard.tab("Rows")
    preview = dashboard.download().decode()
    assert f",'{MARKUP}" in preview
    assert ",=" not in preview
    for page in ["Upload", *RESULT_PAGES]:
        dashboard.go(page)
        for name in dashboard.tabs() or [None]:
            if name:
                dashboard.tab(name)
            assert MARKUP in dashboard.text()
            assert dashboard.page.evaluate(f"document.querySelectorAll('{LIVE}').length") == 0, (page, name)
    dashboard.go("Scoreboard")
    (path := tmp_path / "report.html").write_bytes(dashboard.download("Save the report"))
    dashboard.page.goto(path.as_uri())
    dashboard.page.wait_for_selector(".gtitle")
    assert MARKUP in dashboard.page.locator("body").inner_text()
    assert dashboard.page.evaluate(f"document.querySelectorAll('{LIVE}').length") == 0
    assert not [url for url in dashboard.requests if url.endswith("/planted")]


def test_visitors_see_only_their_own_files(new_visitor):
    visitors = [new_visitor() for _ in range(2)]
    for seed, visitor in enumerate(visitors):
        visitor.open()
        assert "same.csv" not in visitor.text()
        visitor.upload({"same.csv": csv_of(data.regression(seed))})
    for seed, visitor in enumerate(visitors):
        visitor.go("Scoreboard")
        assert metrics.evaluate(data.regression(seed)).verdict() in visitor.text()


@pytest.mark.skipif(sys.platform != "linux", reason="counts the bytes that the process writes")
def test_a_private_server_writes_no_upload_to_disk_and_refuses_what_it_has_no_room_for(new_visitor):
    environment = os.environ | {MEMORY_VARIABLE: "0.09", "PYTHONDONTWRITEBYTECODE": "1"}
    with serving(env=environment | {PATIENCE_VARIABLE: "0.01"}) as (address, pid):
        process = psutil.Process(pid)
        assert {c.laddr.ip for c in process.net_connections() if c.status == "LISTEN"} <= {"127.0.0.1", "::1"}
        first, second = new_visitor(address), new_visitor(address)
        for visitor in (first, second):
            visitor.open()
        written = process.io_counters().write_chars
        content = csv_of(data.regression(rows=60_000))
        first.upload({"first.csv": content})
        assert process.io_counters().write_chars - written < len(content) / 4

        second.upload({"second.csv": content})
        assert "no room for second.csv" in second.text()
        first.go("Scoreboard")
        assert "“pred_a” is best" in first.text()

        for name in ("third.csv", "fourth.csv", "fifth.csv"):  # replaced files must stop counting
            first.go("Upload")
            first.upload({name: content})
            assert f"{name} is ready" in first.text()
            first.go("Scoreboard")

        left = first.page.url.removeprefix(address)
        first.page.goto("about:blank")
        for _ in range(20):  # until the server has noticed
            second.page.wait_for_timeout(2_000)
            second.upload({"second.csv": content})
            if "no room" not in second.text():
                break
        assert "second.csv is ready" in second.text()
        first.open(left)
        assert "dropped after 0.01 minutes without an open tab" in first.text()


def test_a_wrong_host_header_is_refused(address):
    port = int(address.rsplit(":", 1)[1])
    # Both connect to the test's own server on loopback; only the name in the header differs.
    with connect(f"ws://localhost:{port}/_stcore/stream", sock=socket.create_connection(("localhost", port))):
        pass
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws://other.invalid:{port}/_stcore/stream", sock=socket.create_connection(("localhost", port)))
