"""Work that is done once for several targets, or on the first rows alone, gives what the long way would."""

import pandas as pd
import pyarrow as pa
import pytest

import metrics
from metrics.intake.cells.ids import are_distinct
from tests import data


def side_by_side():
    parts = {name: data.regression(seed, 60) for seed, name in enumerate(["fat", "water", "protein"])}
    truths = {f"true_{name}": own["actual"] for name, own in parts.items()}
    return pd.DataFrame(truths | {f"pred_{name}": own.iloc[:, -1] for name, own in parts.items()})


def stacked():
    return pd.concat(data.regression(seed, 60).assign(target_name=name) for seed, name in enumerate(["fat", "water"]))


@pytest.mark.parametrize("frame", [side_by_side(), stacked(), data.multilabel(rows=60)])
def test_a_target_is_the_same_alone_as_after_the_others(frame):
    together = metrics.evaluate(frame).to_dict()["targets"]
    assert len(together) > 1
    for name, found in together.items():
        assert found == metrics.evaluate(frame, target=name).to_dict()


@pytest.mark.parametrize("spelled", [str, "row {}".format])
@pytest.mark.parametrize(("last", "expected"), [(5_000, True), (-1, True), (7, False), (4_999, False)])
def test_an_id_that_comes_back_in_the_last_row_is_seen(spelled, last, expected):
    assert are_distinct(pa.array([None, None, *map(spelled, [*range(5_000), last])])) == expected


def test_ids_that_differ_only_in_padding_are_not_distinct():
    assert not are_distinct(pa.array(["007", "7", "x"]))


def test_utf_16_of_plain_letters_is_told_from_its_opening(tmp_path):
    (path := tmp_path / "long.csv").write_bytes(data.regression(rows=3_000).to_csv(index=False).encode("utf-16-le"))
    assert len(metrics.evaluate(path).data) == 3_000
