import json
import re
import shlex
import socket
from pathlib import Path

import pandas as pd
import pytest

import metrics
from metrics.base.shells import Shell
from metrics.cli import main
from metrics.command_line import command_for, commands_for
from metrics.intake.reading.source import Source, named_apart
from metrics.launch import dashboard_command
from metrics.samples import SAMPLES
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
    assert re.search(rf"pred_a \(best\) +{rmse['value']:.1f}.*\n +{rmse['low']:.3g} to", out)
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
    assert not [flag for flag in dashboard_command("localhost", None) if "allowedHosts" in flag]
    shared = dashboard_command("0.0.0.0", 9000)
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


def test_a_sample_needs_no_file(run):
    status, out, _ = run(data.binary(), "score", SAMPLES["forecast"].argument, "--json")
    assert (status, json.loads(out)) == (0, metrics.evaluate(SAMPLES["forecast"].source()).to_dict())
    assert [run(data.binary(), "report", "sample:regression")[0] for _ in range(2)] == [0, 0]


def two_runs():
    frame = data.regression().rename_axis("id").reset_index()
    return [frame[["id", "actual", name]].rename(columns={name: "pred"}) for name in ("pred_a", "pred_b")]


def test_two_uploads_of_one_name_give_the_same_verdict_in_the_command(run):
    sources = named_apart([Source("preds.csv", frame.to_csv(index=False).encode()) for frame in two_runs()])
    assert [(one.name, one.is_named_here) for one in sources] == [("preds.csv", False), ("preds (2).csv", True)]
    for source in sources:
        Path(source.name).write_bytes(source.content)
    command = shlex.split(command_for("score", [source.name for source in sources], Settings()))
    assert json.loads(run(data.binary(), *command[1:], "--json")[1]) == metrics.evaluate(sources).to_dict()


def test_a_reports_command_keeps_the_folders_that_name_the_models(run, tmp_path):
    paths = [tmp_path / folder / "preds.csv" for folder in ("ridge", "forest")]
    for path, frame in zip(paths, two_runs(), strict=True):
        path.parent.mkdir()
        frame.to_csv(path, index=False)
    run(data.binary(), "report", *map(str, paths))
    command = re.search(r"<pre>(.*?)</pre>", Path("report.html").read_text("utf-8"))[1]
    assert command == "predlens score ridge/preds.csv forest/preds.csv"


@pytest.mark.parametrize(
    ("word", "powershell", "cmd"),
    [
        ("--margin=0.5", "--margin=0.5", "--margin=0.5"),
        ("--filter=age>=40", "'--filter=age>=40'", '"--filter=age>=40"'),
        ("--model=m=a,b", "'--model=m=a,b'", '"--model=m=a,b"'),
        ("it's $5", "'it''s $5'", '"it\'s $5"'),
        ('a "b&c"', "'a \"b&c\"'", '"a ""b&c"""'),
        ("%PATH% up", "'%PATH% up'", '^%"PATH"^%" up"'),
        ("my dir\\", "'my dir\\'", '"my dir\\\\"'),
    ],
)
def test_quoting_for_windows(word, powershell, cmd):
    assert (Shell.POWERSHELL.join([word]), Shell.CMD.join([word])) == (powershell, cmd)


def test_shells_that_spell_a_command_alike_share_it():
    assert commands_for("score", ["a.csv"], Settings()) == {"": "predlens score a.csv"}
    assert commands_for("score", ["a b.csv"], Settings()) == {
        "macOS, Linux, PowerShell": "predlens score 'a b.csv'",
        "Command Prompt": 'predlens score "a b.csv"',
    }


def test_a_dashboard_that_cannot_start_says_why(run):
    with socket.create_server(("localhost", 0)) as taken:
        causes = {
            ("--port", str(taken.getsockname()[1])): "already in use",
            ("--port", "99999"): "is not a port",
            ("missing.csv",): "cannot be opened",
            ("in.csv", "--margin", "wide"): "not a valid margin",
            ("--metric", "mae"): "--metric needs a file",
        }
        for arguments, cause in causes.items():
            status, _, error = run(data.regression(), *arguments)
            assert status == 2 and cause in error
