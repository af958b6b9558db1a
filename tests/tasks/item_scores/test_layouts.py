"""Item scores are recognised however they are saved, and nothing else is taken for them."""

import numpy as np
import pandas as pd
import pytest

import metrics
from tests.tasks.item_scores.tables import ITEMS, MODELS, long, wide

LONG, WIDE, TRIED = long(), wide(), long(tries=3)
RATES = LONG.groupby("model")["correct"].mean().to_dict()
BARE = LONG[["question_id", "model", "correct"]]


def means(source, **options):
    found = metrics.evaluate(source, **options).to_dict()
    assert (found["task"], found["actual"], found["warnings"]) == ("item_scores", None, [])
    return {name: own["mean"]["value"] for name, own in found["models"].items()}


def spelled(passed, failed):
    return WIDE.assign(**{model: np.where(WIDE[model], passed, failed) for model in MODELS})


def in_words(frame):
    return frame.assign(**{name: "It is " + frame[name].astype(str) for name in ("answer", "reference")})


LAYOUTS = {
    "long": LONG,
    "long and shuffled": LONG.sample(frac=1, random_state=0),
    "long and bare": BARE.rename(columns={"question_id": "id"}),
    "long without an id": LONG.drop(columns="question_id"),
    "long with an id for each answer": LONG.assign(id=np.arange(len(LONG))),
    "long with answers in words": in_words(LONG),
    "long with a gold answer": in_words(LONG).rename(columns={"reference": "ground_truth", "answer": "response"}),
    "long with a target and a prediction": in_words(LONG).rename(
        columns={"reference": "target", "answer": "prediction"}
    ),
    "long with a result in words": BARE.assign(correct=np.where(LONG["correct"], "PASS", "FAIL")).rename(
        columns={"correct": "result"}
    ),
    "long with a score": LONG.assign(correct=LONG["correct"] * 1.0).rename(columns={"correct": "score"}),
    "long with the time of each run": LONG.assign(timestamp=pd.date_range("2025-01-01", periods=len(LONG), freq="min")),
    "long with ids that restart": LONG.assign(question_id=LONG.groupby(["model", "category"]).cumcount()).drop(
        columns="question"
    ),
    "long for code": BARE.rename(columns={"question_id": "task_id", "correct": "passed", "model": "agent"}),
    "wide with a suffix": WIDE.rename(columns={model: f"{model}_correct" for model in MODELS}).assign(
        **{f"{model}_latency": wide("latency_ms")[model] for model in MODELS},
        **{f"{model}_answer": wide("answer")[model] for model in MODELS},
        reference=wide("reference")["ours"],
    ),
    "wide in ones and zeros": spelled(1, 0),
    "wide in yes and no": spelled("yes", "no"),
    "wide in words": spelled("pass", "fail"),
    "wide in other words": spelled("Correct", "Incorrect").drop(columns=["question", "question_id"]),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout_needs_no_option(name):
    assert means(LAYOUTS[name]) == pytest.approx(RATES)
    result = metrics.evaluate(LAYOUTS[name])
    assert result.design.is_plain and len(result.data) == ITEMS
    assert "truth" not in " ".join(result.subject())


def test_json_lines_and_a_file_for_each_model(tmp_path):
    LONG.to_json(tmp_path / "all.jsonl", orient="records", lines=True)
    assert means(tmp_path / "all.jsonl") == pytest.approx(RATES)
    for seed, (model, own) in enumerate(LONG.groupby("model")):
        own = own.drop(columns="model").sample(frac=1, random_state=seed)
        own.to_json(tmp_path / f"{model}.jsonl", orient="records", lines=True)
    assert means([tmp_path / f"{model}.jsonl" for model in MODELS]) == pytest.approx(RATES)
    assert means(tmp_path / "ours.jsonl") == pytest.approx({"ours": RATES["ours"]})


EITHER = {
    "ones and zeros": spelled(1, 0).rename(columns={"ours": "mine"}),
    "yes and no": spelled("yes", "no")[MODELS].set_axis(list("ABC"), axis=1),
    "multiple choice": LONG.assign(
        reference=np.array(list("ABCD"))[LONG["reference"] % 4],
        answer=np.array(list("ABCD"))[(LONG["reference"] + ~LONG["correct"]) % 4],
    ),
}


@pytest.mark.parametrize("name", EITHER)
def test_a_file_that_could_be_either_is_asked_about(name):
    with pytest.raises(metrics.InputError) as asked:
        metrics.evaluate(EITHER[name])
    assert asked.value.option == "task" and "item_scores" in asked.value.choices
    assert sorted(means(EITHER[name], task="item_scores").values()) == pytest.approx(sorted(RATES.values()))


def test_naming_a_truth_settles_it_the_other_way():
    assert metrics.evaluate(spelled(1, 0), actual="ours").task.name == "binary"


@pytest.mark.parametrize("frame", [EITHER["multiple choice"], LONG], ids=["classes", "numbers"])
@pytest.mark.parametrize(("truth", "called"), [("label", "prediction"), ("y_true", "y_pred")])
def test_a_truth_and_predictions_beside_correct_stay_what_they_are(frame, truth, called):
    frame = frame.rename(columns={"reference": truth, "answer": called, "question_id": "id"}).drop(columns="question")
    assert metrics.evaluate(frame).to_dict()["actual"] == truth


def test_ordinary_files_with_the_same_words_keep_their_truth():
    random = np.random.default_rng(0)
    passed, intent = random.integers(2, size=ITEMS), np.char.add("intent ", random.integers(40, size=ITEMS).astype(str))
    near = {name: np.where(random.random(ITEMS) < 0.85, passed, 1 - passed) for name in ("rf", "xgb")}
    called, asked = np.where(passed, intent, "intent 0"), {"question": WIDE["question"]}
    tables = {
        "passed": {"passed": passed, **near},
        "is_sick": {"is_sick": passed, **near},
        "gold": {**asked, "gold": passed, "gpt4": near["rf"], "llama": near["xgb"]},
        "label": {**asked, "label": passed, "score": 0.4 * passed + 0.6 * random.random(ITEMS)},
        "expected": {**asked, "expected": intent, "predicted": called, "correct": intent == called},
    }
    assert [metrics.evaluate(pd.DataFrame(table)).data.actual_name for table in tables.values()] == list(tables)


def test_runs_with_names_are_not_silently_taken_for_tries():
    frame = BARE.rename(columns={"model": "run"}).replace({"gpt-4o": "red", "claude": "blue", "ours": "green"})
    (warning,) = metrics.evaluate(frame).doubts()
    assert means(frame, **warning.remedies[0].options)["green"] == pytest.approx(RATES["ours"])


def test_correct_is_the_truth_where_a_model_predicts_it():
    chances = (0.3 + 0.3 * WIDE["ours"] + np.random.default_rng(0).uniform(-0.25, 0.25, ITEMS)).round(3)
    frame = pd.DataFrame({"question_id": WIDE["question_id"], "correct": WIDE["ours"] * 1, "prob": chances})
    assert metrics.evaluate(frame, actual="correct").task.name == "binary"
    assert metrics.evaluate(frame.rename(columns={"correct": "label"})).task.name == "binary"


@pytest.mark.parametrize("dropped", [[], ["attempt"], ["question_id"]])
def test_tries_unstack_and_the_item_is_the_group(dropped):
    frame = TRIED.drop(columns=dropped).sample(frac=1, random_state=0)
    assert means(frame) == pytest.approx(TRIED.groupby("model")["correct"].mean().to_dict())
    result = metrics.evaluate(frame)
    assert result.design.unit.startswith(f"{ITEMS} groups by “question")
    assert f"several tries at {ITEMS} items" in result.subject()


def test_a_column_that_parts_the_items_is_not_silently_taken_for_tries():
    frame = TRIED.rename(columns={"attempt": "turn"})
    assert "different values of turn" in metrics.evaluate(frame).warnings()[0]
    expected = frame[frame["turn"] == 2].groupby("model")["correct"].mean().to_dict()
    assert means(frame.sample(frac=1, random_state=0), filter="turn=2") == pytest.approx(expected)


def test_models_that_agree_on_every_item_stay_apart():
    assert set(means(LONG.assign(correct=True))) == set(MODELS)


def test_a_word_that_is_no_score_is_left_out_with_a_warning():
    frame = spelled("pass", "fail")
    frame.loc[:2, "ours"] = "timeout"
    result = metrics.evaluate(frame)
    assert len(result.data) == ITEMS - 3 and "“timeout”" in result.warnings()[0]


def test_files_about_other_questions_get_a_warning():
    frame = LONG.assign(question=LONG["question"].where(LONG["model"] != "ours", "Why?"))
    assert "question differs between the models" in metrics.evaluate(frame).warnings()[0]
