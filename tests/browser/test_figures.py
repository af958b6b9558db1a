"""What the pages show is what the figures are."""

import json
import shlex

import numpy as np
import pandas as pd

from metrics.cli import main
from tests import data
from tests.browser.test_walk import csv_of, table_in

# Tables are drawn on a canvas, and their accessible copy holds the unformatted values.
RECORD_DRAWN_TEXT = """() => {
  window.drawn = new Set();
  const fillText = CanvasRenderingContext2D.prototype.fillText;
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    window.drawn.add(text);
    return fillText.call(this, text, ...rest);
  };
}"""


def drawn(dashboard, heading):
    dashboard.page.wait_for_function("heading => window.drawn.has(heading)", arg=heading)
    return set(dashboard.page.evaluate("[...window.drawn]"))


def run_shown_command(dashboard, capsys):
    command = shlex.split(dashboard.page.locator("[data-testid=stCode] code").first.inner_text())
    assert main([*command[1:], "--json"]) == 0
    return command, json.loads(capsys.readouterr().out)["verdict"]


def test_the_command_and_report_of_a_sample_hold_an_added_metric(dashboard, capsys):
    dashboard.open("/scoreboard?sample=regression")
    dashboard.pick("Metrics shown", "MSE")
    dashboard.page.keyboard.press("Escape")
    dashboard.tab("Report and command")
    command, verdict = run_shown_command(dashboard, capsys)
    assert command[-1] == "--show=mse"
    assert verdict in dashboard.text()
    assert "MSE" in table_in(dashboard.download())
    assert b">MSE<small>" in dashboard.download("Save the report")


def test_the_command_runs_on_pasted_cells(dashboard, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    dashboard.open()
    dashboard.tab("Paste cells")
    dashboard.page.locator("textarea").fill(data.regression(rows=40).to_csv(sep="\t", index=False))
    dashboard.click("Use these cells")
    dashboard.go("Scoreboard")
    dashboard.tab("Report and command")
    (tmp_path / "pasted-cells.txt").write_bytes(dashboard.download("which the command reads"))
    assert run_shown_command(dashboard, capsys)[1] in dashboard.text()


def test_a_margin_for_accuracy_is_typed_in_points(dashboard):
    dashboard.open("/compare?sample=multiclass")
    dashboard.enter("Too small to matter (percentage points)", 0.5)
    dashboard.go("Scoreboard")
    dashboard.tab("Report and command")
    assert "--margin=0.005" in dashboard.text()


def test_a_share_in_a_table_is_rounded_and_not_cut(dashboard):
    actual = np.repeat(["ant", "bee", "cat"], [59, 30, 30])
    predicted = np.repeat(["ant", "bee", "cat"], [29, 60, 30])
    dashboard.open()
    dashboard.page.evaluate(RECORD_DRAWN_TEXT)
    dashboard.upload({"insects.csv": csv_of(pd.DataFrame({"actual": actual, "predicted": predicted}))})
    dashboard.go("Classification")
    dashboard.tab("Each class")
    assert f"{29 / 59:.2%}" in drawn(dashboard, "Recall")


def test_a_table_of_rows_draws_the_cells_as_written(dashboard):
    cells = ["62.94", "34.81", "00173", "0.000012345"]
    dashboard.open()
    dashboard.page.evaluate(RECORD_DRAWN_TEXT)
    dashboard.upload({"codes.csv": f"actual,predicted,zip,dose\n{','.join(cells)}\n1.5,2.5,00174,0.5\n3,4,00175,2"})
    dashboard.go("Residuals")
    dashboard.tab("Worst rows")
    assert set(cells) <= drawn(dashboard, "Residual")
