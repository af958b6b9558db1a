import json
import re
import shlex
import socket
from pathlib import Path

import pandas as pd
import pytest

import metrics
from metrics.cli import main
from metrics.command_line import command_for
from metrics.launch import dashboard_command
from metrics.settings import Settings
from tests import data


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(frame, *arguments):
        frame.to_csv("in.csv", index=False)
        status = main(arguments)
        return status, *capsys.readouterr()

    return command


def test_json_is_what_python_gives(run):
    frame = data.with_weak_segment(rows=2_000)
    printed = {name: json.loads(run(frame, name, "in.csv", "--json")[1]) for name in ("score", "segments", "describe")}
    assert printed["score"] == metrics.evaluate("in.csv").to_dict()
    assert printed["segments"] == metrics.evaluate("in.csv").segments().to_dict()
    assert printed["describe"] == metrics.describe("in.csv", "actual").to_dict() | {
        "notes": printed["describe"]["notes"]
    }


def test_score_prints_the_verdict_and_a_table_with_intervals(run):
    status, out, _ = run(data.regression(), "score", "in.csv")
    rmse = data.scores(data.regression())["rmse"]
    assert status == 0
    assert metrics.evaluate("in.csv").verdict() in out
    assert re.search(rf"pred_a +\* {rmse['value']:.1f}.*\n +{rmse['low']:.3g} to", out)
    assert "mean (baseline)" in out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "absent.csv"], "absent.csv cannot be opened"),
        (["score", "in.csv", "--actual", "nope"], 'Pass --actual with "actual"'),
        (["score", "in.csv", "--metric", "auc"], "not a regression metric"),
        (["score", "in.csv", "--show", "auc"], "Pass --show"),
        (["score", "in.csv", "--threshold", "0.3"], "for a binary task"),
        (["score", "in.csv", "--predictors", "many"], "not a valid predictors"),
        (["score", "in.csv", "--predictors", "nobody=3"], "the models are pred_a and pred_b"),
        (["describe", "in.csv", "--column", "nope"], "Pass --column"),
        (["report", "in.csv", "-o", "in.csv"], "one of the input files"),
        (["report", "in.csv", "-o", "absent/report.html"], "cannot be written"),
    ],
)
def test_bad_input_gives_status_2_and_one_line(run, arguments, message):
    status, out, error = run(data.regression(), *arguments)
    assert (status, out, error.count("\n")) == (2, "", 1)
    assert message in error


def test_a_cell_cannot_steer_the_terminal(run):
    frame = pd.DataFrame(
        {"actual": ["a\x1b[2J", "b"] * 20, "pred\x07": ["a\x1b[2J", "b", "b", "b"] * 10, "note": "words " * 40}
    )
    for command in (["score"], ["describe", "--column", "actual"]):
        out = run(frame, *command, "in.csv")[1]
        assert r"\x1b[2J" in out
        assert not {"\x1b", "\x07"} & set(out)


@pytest.mark.parametrize(
    "options",
    [
        {
            "models": ["P (y=1)", "a=b, c"],
            "threshold": {"a=b, c": 0.25},
            "weight": "w",
            "positive": "0",
            "metric": "f1",
        },
        {"models": {'my "best", =ever': ["a=b, c"]}, "filter": ["w>=0.5", "w<2"], "day_first": False, "margin": 1e-5},
        {"models": ["a=b, c"], "goal": "cost", "miss_cost": 10, "prevalence": 0.02, "group": "none"},
    ],
)
def test_the_shown_command_reproduces_the_settings(run, options):
    frame = data.binary().rename(columns={"prob_a": "P (y=1)", "prob_b": "a=b, c"})
    command = shlex.split(command_for("score", ["in.csv"], Settings().changed(**options)))
    assert json.loads(run(frame, *command[1:], "--json")[1]) == metrics.evaluate("in.csv", **options).to_dict()


def test_an_unknown_keyword_is_a_type_error():
    with pytest.raises(TypeError, match="Unknown option treshold"):
        metrics.evaluate(data.binary(), treshold=0.3)


def test_only_an_explicit_host_opens_the_dashboard_to_other_names():
    assert not [flag for flag in dashboard_command("localhost", None, True) if "allowedHosts" in flag]
    shared = dashboard_command("0.0.0.0", 9000, False)
    assert {"--server.allowedHosts=*", f"--browser.serverAddress={socket.gethostname()}"} <= set(shared)


def test_the_metrics_that_were_asked_for_are_in_the_terminal_and_the_report(run):
    frame = data.regression()
    _, out, _ = run(frame, "score", "in.csv", "--show", "mse,max_error")
    assert re.search(r"Model +RMSE +MSE +Largest error\n", out)
    assert f"{((frame['actual'] - frame['pred_a']) ** 2).mean():.3g}" in out
    run(frame, "report", "in.csv", "--show", "mse", "--predictors", "3")
    page = Path("report.html").read_text("utf-8")
    assert re.findall(r'<th scope="col"[^>]*>([^<]*)', page) == ["Model", "RMSE", "MSE", "Adjusted R²"]
    assert re.search(r"<pre>(.*?)</pre>", page)[1] == "predlens score in.csv --predictors=3 --show=mse"
