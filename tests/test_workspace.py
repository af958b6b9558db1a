"""Each stage is cached under only the options that it reads."""

import numpy as np

from metrics.intake.dataset import Dataset
from metrics.intake.reading.source import Source
from metrics.settings import Settings
from metrics.tasks.classification.ranking import Ranking
from metrics.workspace import Workspace
from tests import data


def counting(monkeypatch, owner, name):
    calls = []
    original = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(name) or original(*arguments))
    return calls


def test_a_threshold_step_neither_parses_nor_sorts_nor_visits_the_rows(monkeypatch):
    workspace = Workspace(Dataset([Source("a.csv", data.binary().to_csv(index=False).encode())]))

    def page(threshold):
        result = workspace.evaluation(Settings().changed(threshold=threshold))
        view = result.classification("prob_a")
        return (
            result.warnings(),
            view.matrix_chart(),
            view.roc_chart(),
            result.cut("prob_a").score_chart(),
            view.rates(),
            view.sentence(),
        )

    before = page(0.5)
    calls = [counting(monkeypatch, *target) for target in ((Source, "read"), (Ranking, "of"), (np, "bincount"))]
    assert page(0.3)[-1] != before[-1]
    assert calls == [[], [], []]


def test_a_change_of_roles_does_not_parse_again(monkeypatch):
    reads = counting(monkeypatch, Source, "read")
    workspace = Workspace(Dataset([Source("a.csv", data.regression().to_csv(index=False).encode())]))
    results = [
        workspace.evaluation(Settings().changed(**options)) for options in ({}, {"weight": "w"}, {"filter": "w>1"})
    ]
    assert len({result.verdict() for result in results}) == 3
    assert len(reads) == 1


def test_a_result_does_not_follow_later_changes_to_the_frame():
    frame = data.regression()
    expected = data.values(frame)
    result = Workspace(Dataset([Source.of(frame)])).evaluation(Settings())
    frame.loc[:, "pred_a"] = 0.0
    assert result.to_dict()["models"]["pred_a"]["rmse"]["value"] == expected["rmse"]
