import numpy as np
import pandas as pd
import pytest

import metrics
from metrics import InputError
from metrics.analyses import filter_builder
from metrics.intake.dataset import Dataset
from metrics.intake.reading.source import Source
from metrics.settings import Settings
from metrics.workspace import Workspace

IS, IS_NOT, BETWEEN = filter_builder.Test
RANDOM = np.random.default_rng(0)
ROWS = 3_000
FRAME = pd.DataFrame(
    {
        "town": RANDOM.choice([*(f"town {n}" for n in range(1_200)), "a=b", *[""] * 20], ROWS),
        "floor": RANDOM.integers(0, 40, ROWS),
        "price": RANDOM.lognormal(3, 1, ROWS).round(2),
        "sold": (np.datetime64("2026-01-01") + RANDOM.integers(0, 300, ROWS)).astype(str),
        "card": (9_007_199_254_741_000 + RANDOM.integers(0, 4, ROWS)).astype(str),
        "actual": RANDOM.normal(size=ROWS),
    }
).assign(predicted=lambda frame: frame["actual"] + RANDOM.normal(size=ROWS))
WORKSPACE = Workspace(Dataset([Source("sales.csv", FRAME.to_csv(index=False).encode())]))


@pytest.mark.parametrize(
    ("column", "test", "typed", "expected"),
    [
        ("town", IS, ["town 1199"], FRAME["town"] == "town 1199"),
        ("town", IS, ["a=b"], FRAME["town"] == "a=b"),
        ("town", IS_NOT, [filter_builder.EMPTY], FRAME["town"] != ""),
        ("floor", IS, ["35"], FRAME["floor"] == 35),
        ("price", BETWEEN, ["10", " 20.5 "], FRAME["price"].between(10, 20.5)),
        ("price", BETWEEN, ["", "10"], FRAME["price"] <= 10),
        ("sold", BETWEEN, ["2026-03-01", "2026-03-31"], FRAME["sold"].str.startswith("2026-03")),
        ("card", IS, ["9007199254741001"], FRAME["card"] == "9007199254741001"),
    ],
)
def test_any_value_or_range_becomes_a_filter(column, test, typed, expected):
    builder = WORKSPACE.filter_builder(Settings())
    assert test in builder.tests(column)
    conditions = builder.narrowed((), column, test, *typed)
    assert builder.rows(conditions).positions.tolist() == np.flatnonzero(expected).tolist()
    assert len(WORKSPACE.evaluation(Settings(filter=conditions)).data) == expected.sum() > 0


@pytest.mark.parametrize("column", ["floor", "card"])
def test_the_values_on_offer_part_the_rows(column):
    builder = WORKSPACE.filter_builder(Settings())
    sizes = {value: len(builder.rows(builder.narrowed((), column, IS, value))) for value in builder.values(column)}
    assert sizes == FRAME[column].astype(str).value_counts().to_dict()


def test_a_new_test_replaces_the_columns_own_and_keeps_the_others():
    builder = WORKSPACE.filter_builder(Settings())
    assert builder.narrowed(("floor=3", "price>=5"), "floor", IS, "4") == ("price>=5", "floor=4")
    assert builder.narrowed(("floor!=3",), "floor", IS_NOT, "4") == ("floor!=3", "floor!=4")
    assert builder.narrowed(("floor=3",), "price", BETWEEN, "", " ") is None


@pytest.mark.parametrize("condition", ["sold<=20260401", "sold>=01/03/2026", "card>=9007199254741001"])
def test_a_bound_that_cannot_be_compared_exactly_is_refused(condition):
    with pytest.raises(InputError, match=condition[:4]):
        WORKSPACE.filter_builder(Settings()).rows([condition])


def test_rows_that_are_not_scored_can_be_found_too():
    content = FRAME.assign(actual=FRAME["actual"].mask(FRAME["floor"] == 3)).to_csv(index=False)
    builder = Workspace(Dataset([Source("sales.csv", content.encode())])).filter_builder(Settings())
    assert len(builder.rows(["floor=3"])) == 0
    assert len(builder.rows(["floor=3"], counts_unscored=True)) == (FRAME["floor"] == 3).sum()


def test_one_group_alone_gets_the_intervals_of_its_own_rows():
    frame = FRAME[["floor", "actual", "predicted"]]
    alone = metrics.evaluate(frame[frame["floor"] == 3], group="none").to_dict()
    filtered = metrics.evaluate(frame, group="floor", filter="floor=3").to_dict()
    assert filtered["models"] == alone["models"] and filtered["models"]["predicted"]["rmse"]["low"]
