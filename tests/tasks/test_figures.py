"""Every chart, on ordinary, huge and awkward data: small, titled, and with users' text as text."""

import numpy as np
import pandas as pd
import pytest

import metrics
from harness.figures import every_figure
from metrics.intake.reading.source import Source
from metrics.samples import SAMPLES
from tests import data
from tests.data import TEMPLATES

MARKUP = "<a href='x'>%{y}</a>"


def many_classes(count, rows):
    random = np.random.default_rng(0)
    actual = random.integers(count, size=rows)
    predicted = np.where(random.random(rows) < 0.5, actual, random.integers(count, size=rows))
    return pd.DataFrame({"actual": actual, "predicted": predicted}).map("kind number {}".format)


SOURCES = {
    **{key: sample.source for key, sample in SAMPLES.items()},
    **{f"{task} template": lambda text=text: Source("t.csv", text.encode()) for task, text in TEMPLATES.items()},
    **{f"large {task}": lambda make=make: make(rows=60_000) for task, make in data.FRAMES.items()},
    **{f"one row of {task}": lambda make=make: make(rows=1) for task, make in data.FRAMES.items()},
    "most points": lambda: data.regression(rows=2_500),
    "long forecast": lambda: data.weekly_demand(weeks=4_000, products=3),
    "1,000 classes": lambda: many_classes(1_000, 30_000),
    "50 models": lambda: (
        pd.DataFrame(np.random.default_rng(0).random((3_000, 50)))
        .add_prefix("prob_m")
        .assign(actual=np.arange(3_000) % 2)
    ),
    "one class": lambda: data.binary().assign(actual=1),
    "constant": lambda: pd.DataFrame({"actual": [2.5] * 3_000, "pred": 2.5, "date": pd.Timestamp("2026-01-01")}),
    "raw scores": lambda: data.binary().assign(prob_a=lambda frame: 900 * frame["prob_a"] - 200),
}


@pytest.mark.parametrize("name", SOURCES)
def test_figures_are_small_and_titled(name):
    for figure in every_figure(metrics.evaluate(SOURCES[name]())):
        assert figure.layout.title.text
        assert len(figure.to_json()) <= 300_000, figure.layout.title.text


@pytest.mark.parametrize("task", data.FRAMES)
def test_markup_in_names_reaches_no_label(task):
    frame = data.multiclass(classes=(MARKUP, "b", "c")) if task == "multiclass" else data.FRAMES[task]()
    frame = frame.rename(columns={"actual": f"y{MARKUP}", "pred_a": f"pred{MARKUP}", "prob_a": f"prob{MARKUP}"})
    frame = frame.rename(columns={"system_a": f"system {MARKUP}"})
    frame.insert(0, f"x{MARKUP}", [MARKUP, "plain"] * 150)
    for figure in every_figure(metrics.evaluate(frame, actual=f"y{MARKUP}" if f"y{MARKUP}" in frame else None)):
        drawn = figure.to_plotly_json()
        del drawn["layout"]["meta"]  # not drawn
        assert "<a " not in str(drawn), figure.layout.title.text
