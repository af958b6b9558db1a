from dataclasses import replace

from metrics.intake.columns.propose import propose
from metrics.intake.reading.source import Source
from metrics.settings import Settings
from metrics.task_names import TASK_FACTS, Holds, TaskFacts, TaskName
from tests.intake.kinds import KINDS


def spec_of(frame, task=None):
    proposal = propose(Source.of(frame).read(Settings()), Settings(task=task))
    assert proposal.question is None
    return proposal.spec


def test_a_second_task_for_the_same_truth_is_used_only_when_chosen_and_gets_the_same_columns(monkeypatch):
    frame, second = KINDS["two classifiers"].frame, TaskName.MULTICLASS
    usual = spec_of(frame, TaskName.BINARY)
    assert spec_of(frame, second).task == TaskName.BINARY

    monkeypatch.setitem(TASK_FACTS, second, TaskFacts("Another task", Holds.TWO_CLASSES))
    assert spec_of(frame).task == TaskName.BINARY
    assert spec_of(frame, second) == replace(usual, task=second)
