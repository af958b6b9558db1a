"""Item scores in subsets, under seeds and settings, and as harnesses write them."""

import numpy as np
import pandas as pd
import pytest

from metrics.intake.reading.source import Source
from metrics.roles import Role
from tests.intake.files import read, refusal, source
from tests.tasks.item_scores.tables import ITEMS, MODELS, long

LONG, TRIED = long(), long(tries=3)
LONG = LONG.assign(question_id=LONG.groupby(["model", "category"]).cumcount())
BARE = ["question_id", "correct"]


def rates(data):
    return {model.name: model.scores.mean() for model in data.models}


def expected(frame):
    return pytest.approx(frame.groupby("model")["correct"].mean().to_dict())


def files(frame, by, pattern, columns):
    return {pattern.format(*key): own[columns] for key, own in frame.groupby(by)}


@pytest.mark.parametrize(
    ("pattern", "columns", "join"),
    [("{0}_{1}.csv", BARE, None), ("{1}-{0}.csv", BARE, "stack"), ("{1}-{0}.csv", [*BARE, "question"], None)],
)
def test_subsets_of_each_model_are_stacked(pattern, columns, join):
    data = read(files(LONG, ["model", "category"], pattern, columns), join=join)
    assert (len(data), rates(data)) == (ITEMS, expected(LONG))
    assert set(data.table.column("file").written(np.arange(ITEMS))) == set(LONG["category"])


def test_a_model_may_lack_a_subset():
    frame = LONG[(LONG["model"] != "claude") | (LONG["category"] != "algebra")]
    data = read(files(frame, ["model", "category"], "{}_{}.csv", BARE))
    assert rates(data) == expected(LONG[LONG["category"] != "algebra"])


def test_subsets_that_name_their_models_inside_are_stacked():
    wide = LONG.pivot(index=["category", "question_id"], columns="model", values="correct").reset_index()
    wide = wide.rename(columns={model: f"{model}_correct" for model in MODELS})
    for frame, columns in ((LONG, [*BARE, "model"]), (wide, list(wide.columns[1:]))):
        assert rates(read(files(frame, ["category"], "{}.csv", columns))) == expected(LONG)


def test_one_models_subsets_are_told_by_their_questions_or_asked_about():
    own = LONG[LONG["model"] == "gpt-4o"]
    assert len(read(files(own, ["category"], "{}.csv", [*BARE, "question"]))) == ITEMS
    bare = files(own, ["category"], "gpt-4o_{}.csv", BARE)
    assert (refusal(bare).option, len(read(bare, join="stack"))) == ("join", ITEMS)


def test_settings_in_the_names_of_files_stay_rivals():
    frame = TRIED[TRIED["attempt"] < 2].replace({"attempt": {0: "cot", 1: "zero_shot"}})
    frame = frame.assign(question_id=frame.groupby(["model", "attempt"]).cumcount())
    assert len(read(files(frame, ["model", "attempt"], "{}_{}.csv", BARE)).models) == 6


SEEDED = {
    "a column": TRIED.rename(columns={"attempt": "seed"}),
    "other seeds for each model": TRIED.assign(seed=TRIED["attempt"] + TRIED["model"].str.len() * 10).drop(
        columns="attempt"
    ),
    "files": files(TRIED, ["model", "attempt"], "{}_seed{}.csv", BARE),
    "subsets too": files(TRIED, ["model", "category", "attempt"], "{}_{}_seed{}.csv", BARE),
}


@pytest.mark.parametrize("layout", SEEDED)
def test_seeds_are_repeats_of_the_items(layout):
    data = read(SEEDED[layout])
    assert rates(data) == expected(TRIED)
    assert (len(data.repeat.labels), len(set(data.observation.values)), data.group) == (3, ITEMS, None)


def test_a_seed_for_each_answer_only_numbers_the_tries():
    data = read(TRIED.drop(columns="attempt").assign(seed=np.arange(len(TRIED))))
    assert (data.repeat, data.spec.column_for(Role.GROUP)) == (None, "question_id")


def test_each_setting_is_a_model():
    frame = TRIED.rename(columns={"attempt": "temperature"})
    wanted = expected(frame.assign(model=frame["model"] + ", temperature=" + frame["temperature"].astype(str)))
    assert rates(read(frame)) == wanted
    assert rates(read(files(frame, ["model"], "{}.csv", [*BARE, "temperature"]))) == wanted
    assert set(rates(read(LONG.assign(temperature=LONG["model"].str.len())))) == set(MODELS)


def test_a_harness_needs_no_question_and_its_folders_name_the_models():
    key = LONG["reference"] % 4
    frame = LONG.assign(target=key, acc=LONG["correct"] * 1.0, doc_id=LONG["question_id"])
    frame = frame.assign(**{"doc.answer": key, "doc.question": LONG["question"]})
    columns = ["doc_id", "doc.question", "doc.answer", "target", "acc"]
    given = [
        Source(
            f"samples_{subset}_2024-06-0{len(model) % 9}T12-00-00.12.csv", source(own[columns]).content, f"out/{model}"
        )
        for (model, subset), own in frame.groupby(["model", "category"])
    ]
    assert rates(read(given)) == expected(LONG)


def test_c_and_i_beside_a_numeric_target_are_item_scores():
    renamed = {"question_id": "id", "attempt": "epoch", "question": "input", "reference": "target"}
    frame = TRIED.rename(columns=renamed | {"answer": "scores.match.answer"})
    frame["scores.match.value"] = np.where(frame["correct"], "C", "I")
    data = read(files(frame, ["model"], "{}.csv", [*renamed.values(), "scores.match.answer", "scores.match.value"]))
    assert (rates(data), data.repeat.name) == (expected(TRIED), "epoch")


def test_a_file_without_scores_is_named_in_a_warning():
    given = files(TRIED, ["model"], "{}.csv", BARE)
    given["ours.csv"] = pd.DataFrame({"question_id": given["ours.csv"]["question_id"], "remark": "none yet"})
    assert any(e.serious and "Not scored: ours" in e.note for e in read(given, task="item_scores").receipt)
