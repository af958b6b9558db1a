import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from metrics.intake.joining.keys import find_key
from metrics.intake.joining.matching import match
from metrics.intake.joining.members import Member
from metrics.intake.joining.truths import Truths
from metrics.intake.receipt import itemised
from metrics.settings import Settings
from tests.intake.files import notes, pairs, read, refusal, table
from tests.intake.kinds import amount, far, near, row
from tests.intake.test_joins import IDS, assert_amounts, frame, shuffled

_draw = np.random.default_rng(5)
SPARSE, OTHER = _draw.choice(90_000, (2, len(row)), replace=False) + 10_000
MIXED = _draw.permutation(row)
PAIRS = list(zip(amount, near, strict=True))
FEATURE = _draw.normal(size=len(row)).round(6)


def files(ours, theirs, truth="actual"):
    return {"truth.csv": frame(**ours, **{truth: amount}), "model.csv": shuffled(frame(**theirs, pred=near))}


def mirrored(content):
    return {name: own[own.columns[::-1]] for name, own in content.items()}


FOUND = {
    "an unfamiliar name": files({"beleg": SPARSE}, {"beleg": SPARSE}),
    "an unfamiliar name and truth": files({"beleg": SPARSE}, {"beleg": SPARSE}, "kwh"),
    "a shuffled counter": files({"beleg": row}, {"beleg": row}),
    "numbers named apart": files({"beleg": SPARSE}, {"ticket": SPARSE}),
    "words named apart": files({"town": IDS}, {"ville": IDS}),
    "a run named apart": files({"beleg": row + 5001}, {"ticket": row + 5001}),
    "counters named as ids": files({"customer_id": row + 1}, {"cust_no": row + 1}),
    "a saved index": files({"beleg": SPARSE}, {"": SPARSE}),
    "one of several unique columns": files({"beleg": SPARSE, "zip": OTHER}, {"ticket": SPARSE, "size": OTHER + 1}),
    "a fractional feature": files({"depth": FEATURE}, {"depth": [f"{value:.8f}" for value in FEATURE]}),
    "two keys that agree": files({"beleg": SPARSE, "zip": OTHER}, {"beleg": SPARSE, "zip": OTHER}),
    "a name that settles it": files({"order_no": SPARSE, "zip": OTHER}, {"order_no": SPARSE, "zip": OTHER[MIXED]}),
    "an id that repeats": files({"shop_id": row // 5, "beleg": SPARSE}, {"shop_id": row // 5, "beleg": SPARSE}),
}


@pytest.mark.parametrize("name", FOUND)
def test_ids_are_found_by_their_values(name):
    for content in (FOUND[name], mirrored(FOUND[name]) if name != "a saved index" else FOUND[name]):
        data = read(content)
        assert pairs(data) == PAIRS
        assert notes(data) == ""


@pytest.mark.parametrize(("truth", "prediction"), [("actual", "pred"), ("kwh", "kwh"), ("place", "guess")])
def test_a_truth_or_a_prediction_is_no_id(truth, prediction):
    ours, theirs = frame(**{truth: SPARSE}), frame(**{prediction: SPARSE[MIXED]})
    assert refusal({"truth.csv": ours, "model.csv": theirs}).option == "join"


def test_an_unnamed_truth_in_both_files_stays_the_truth():
    first, second = (frame(kwh=amount, age=row % 9, pred=values) for values in (near, far))
    assert_amounts(read({"ridge.csv": first, "mine.csv": shuffled(second)}), ridge=near, mine=far)


@pytest.mark.parametrize(("ours", "theirs"), [("seat", "lap"), ("customer_id", "row_id")])
def test_two_counters_are_no_key(ours, theirs):
    content = {"truth.csv": frame(**{ours: row + 1}, actual=amount), "model.csv": frame(**{theirs: row}, pred=near)}
    assert refusal(content).option == "join"


small_features = st.permutations(range(20, 32)).map(lambda values: values[:8])


@settings(max_examples=40)
@given(small_features, small_features)
def test_small_features_that_overlap_are_no_key(age, rooms):
    assume(set(age) != set(rooms))
    content = {"truth.csv": frame(age=age, actual=amount[:8]), "model.csv": frame(rooms=rooms, pred=near[:8])}
    assert refusal(content).option in ("id", "join")


def test_a_doubtful_key_is_offered_beside_position():
    content = files({"seat": row}, {"lap": row})
    error = refusal(content)
    assert (error.option, error.choices) == ("id", ("seat", "none"))
    for name in ("seat", "lap"):
        assert_amounts(read(content, id=name), pred=near)
    assert refusal(content, id="none").option == "join"


@pytest.mark.parametrize(("right", "wrong"), [("beleg", "zip"), ("order_id", "user_id")])
def test_keys_that_contradict_each_other_are_a_question(right, wrong):
    content = files({right: SPARSE, wrong: OTHER}, {right: SPARSE, wrong: OTHER[MIXED]})
    for error in (refusal(content), refusal(mirrored(content))):
        assert (error.option, error.choices) == ("id", (right, wrong))
    assert pairs(read(content, id=right)) == PAIRS


def test_an_id_that_counts_each_files_rows_does_not_outweigh_a_column_that_disagrees():
    content = {name: own.assign(id=row) for name, own in FOUND["an unfamiliar name"].items()}
    assert refusal(content).choices == ("id", "beleg")


@pytest.mark.parametrize(("name", "values"), [("id", IDS), ("beleg", SPARSE), ("depth", FEATURE)])
def test_position_against_a_unique_column_is_a_warning(name, values):
    content = files({name: values}, {name: values})
    (warning,) = [entry.note for entry in read(content, join="position").receipt if entry.serious]
    assert f"in another order by {name}" in warning
    content["model.csv"] = content["model.csv"].sort_index()
    assert notes(read(content, join="position")) == ""


def test_unmatched_ids_are_named_and_listed():
    content = {"truth.csv": frame(beleg=IDS, actual=amount)[5:], "model.csv": frame(ticket=IDS, pred=near)}
    data = read(content)
    assert "no match in truth: ticket “r000”, “r001”, “r002” and 2 more (lines 2, 3, 4, 5 and 6)" in notes(data)
    assert itemised(data.receipt).query("Action == 'left out'")["Written"].tolist() == list(IDS[:5])


def test_a_matching_gives_the_key_columns_of_its_base():
    tables = [table(own) for own in FOUND["numbers named apart"].values()]
    parts, truths = (
        [Member("truth", tables[0]), Member("model", tables[1])],
        Truths(0, [tables[0].column("actual"), None]),
    )
    assert match(parts, find_key(tables, Settings()), truths, Settings()).key_columns == [tables[0].column("beleg")]
    assert match(parts, None, truths, Settings(join="position")).key_columns == []
