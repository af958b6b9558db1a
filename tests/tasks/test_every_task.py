"""What must hold for any task. A new one needs only a table in `tests.data.FRAMES`."""

import json
import re
from functools import cache

import pandas as pd
import pytest

import metrics
from metrics.present.blocks import Charts, Figures, Medium, in_one_column
from metrics.present.terminal import as_text
from metrics.task_names import TASK_FACTS
from metrics.tasks.registry import TASKS
from metrics.teaching.catalogue import LESSONS
from metrics.teaching.entry import Topic
from pages.shared import routes
from scripts.make_reference import DOCS
from tests import data

tasks = pytest.mark.parametrize("task", TASKS, ids=lambda task: task.name.value)


@cache
def with_everything(task):
    """Dated, and with training rows, so that the sections that need those apply."""
    frame = data.FRAMES[task.name](rows=400).drop(columns="w")
    extras = {"date": pd.date_range("2025-01-01", periods=400), "split": ["train", "test", "test", "test"] * 100}
    return metrics.evaluate(frame.assign(**extras), task=task.name)


def test_every_name_has_one_task():
    assert [task.name for task in TASKS] == list(TASK_FACTS)


@tasks
def test_its_declaration_is_consistent(task):
    assert set(task.usual_metrics) <= set(task.metrics)
    assert task.lens.metric in task.metrics.values()
    assert task.page in routes.KEYS and task.topic in list(Topic)


@tasks
def test_each_fault_leads_to_a_section_and_a_lesson(task):
    result = with_everything(task)
    keys = [section.key for section in result.sections(model=result.names[0])]
    assert len(set(keys)) == len(keys)
    for fault in task.faults:
        assert fault.section in keys and fault.example.lesson in LESSONS, fault.key


@tasks
@pytest.mark.parametrize("medium", Medium)
def test_every_section_renders_for_every_model(task, medium):
    result = with_everything(task)
    for model in result.names if medium == Medium.PAGE else [None]:
        sections = result.sections(medium, model)
        assert sections
        for section in sections:
            assert not section.page or (section.page in routes.KEYS and section.tab)
            blocks = in_one_column(section.blocks_for(result, model), medium)
            for block in blocks:
                if isinstance(block, Charts):
                    assert all(figure.layout.meta["title"] for figure in block.draw())
                if isinstance(block, Figures):
                    assert len(block.table.to_frame()) == block.table.to_html().count('scope="row"')
            assert not re.search(r"\b(nan|None)\b(?! of)", as_text(blocks))


@tasks
def test_the_common_views_serve_it(task):
    result = with_everything(task)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["task"] == task.name
    assert 0 < len(result.worst_rows().to_frame()) <= len(result.data)
    assert result.names[0] in result.segments().sentence() or result.names[1] in result.segments().sentence()
    duel = result.comparison().duel(result.names[0], result.names[-1])
    assert duel.sentence() and duel.chart().data and duel.rows_won_by(result.names[0])[1]
    assert result.verdict() in metrics.report_html(result, ["file.csv"], include_rows=True)


@tasks
def test_the_order_of_rows_and_columns_changes_no_value(task):
    frame = data.FRAMES[task.name]().drop(columns="w")
    turned = frame.iloc[::-1, ::-1]
    for model in metrics.evaluate(frame, task=task.name).names:
        assert data.values(turned, model, task=task.name) == pytest.approx(data.values(frame, model, task=task.name))


def test_the_public_names_of_a_result_are_documented():
    documented = (DOCS / "command-and-python.md").read_text("utf-8") + (DOCS / "architecture.md").read_text("utf-8")
    for task in TASKS:
        names = [name for name in dir(with_everything(task)) if not name.startswith("_")]
        assert [name for name in names if not re.search(rf"[.`]{name}\b", documented)] == []
