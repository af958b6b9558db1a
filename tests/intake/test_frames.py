"""Nested cells, indexes and odd types in Parquet and DataFrames."""

import datetime
import decimal
import json
import uuid

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import metrics
from metrics.intake.reading.source import Source
from tests.intake.files import scored, table
from tests.intake.tables import cells, numbers
from tests.intake.test_formats import parquet

FRAME = pd.DataFrame({"actual": [10.5, 20, 30], "pred": [11, 18.25, 33]})
both_ways = pytest.mark.parametrize("saved", [Source.of, pd.DataFrame.to_parquet], ids=["DataFrame", "Parquet"])


@both_ways
def test_nested_fields_get_dotted_names(saved):
    found = table(saved(FRAME.assign(out=[{"label": "a", "p": {"cat": 0.5}}, None, {"label": "b"}])))
    assert list(cells(found).items())[2:] == [("out.label", ["a", "", "b"]), ("out.p.cat", ["0.5", "", ""])]


@both_ways
@pytest.mark.parametrize(
    ("values", "texts"),
    [
        ([[0.1, 0.9], None, [1.0, 0.0]], ["[0.1, 0.9]", "", "[1.0, 0.0]"]),
        ([np.float32([0.1, 0.7])] * 3, ["[0.1, 0.7]"] * 3),
        ([["a", 'é"'], [], [None]], ['["a", "é\\""]', "[]", "[null]"]),
        ([[[1, 2], [3]]] * 3, ["[[1, 2], [3]]"] * 3),
        ([[{"label": 1, "prob": 0.25}]] * 3, ['[{"label": 1, "prob": 0.25}]'] * 3),
    ],
)
def test_lists_stay_in_one_cell(saved, values, texts):
    assert cells(table(saved(FRAME.assign(out=values))))["out"] == texts


@both_ways
def test_long_arrays_keep_every_digit(saved):
    arrays = np.random.default_rng(0).random((3, 1500)) ** 9
    assert list(map(json.loads, cells(table(saved(FRAME.assign(out=list(arrays)))))["out"])) == arrays.tolist()


def test_a_map_and_a_dict_keyed_by_class():
    maps = [{0: 0.25, 1: 0.75}] * 3
    for content in (Source.of(FRAME.assign(p=maps)), parquet(p=pa.array(maps, pa.map_(pa.int8(), pa.float64())))):
        assert numbers(table(content), "p.1") == [0.75] * 3


def test_a_stored_number_among_text_is_never_a_thousand():
    assert numbers(table(Source.of(FRAME.assign(pred=[1.234, "2,5", 3.456]))), "pred") == [1.234, 2.5, 3.456]


@both_ways
@pytest.mark.parametrize(
    ("index", "header"),
    [
        (pd.RangeIndex(3, name="id"), "id"),
        (pd.RangeIndex(9, 3, -2, name="id"), "id"),
        (pd.RangeIndex(5, 8), ""),
        (pd.Index([7, 2, 40]), ""),
        (pd.Index(["a", "b", "c"], name="id"), "id"),
        (pd.Index(["a", "b", "c"]), ""),
    ],
)
def test_an_index_is_a_column(saved, index, header):
    found = table(saved(FRAME.set_axis(index)))
    column = found.column(header or "index")
    assert (column.header, cells(found)[column.name]) == (header, list(map(str, index)))


@both_ways
def test_the_default_counter_is_no_column(saved):
    assert table(saved(FRAME)).names == ["actual", "pred"]


@both_ways
def test_periods_read_as_they_print(saved):
    found = table(saved(FRAME.assign(month=pd.period_range("2026-01", periods=3, freq="M"))))
    assert cells(found)["month"] == ["2026-01", "2026-02", "2026-03"]


FAR = pa.array([0, 2**62, None], pa.timestamp("us"))
ODD_IN_PARQUET = {
    "durations": pa.array([1, 2**62, None], pa.duration("s")),
    "an unknown zone": pa.array([0, 1, 2], pa.timestamp("us", "Pacific Standard Time")),
    "a far timestamp": FAR,
    "a far date": pa.array([0, 2**30, None], pa.date32()),
    "a nested timestamp": pa.StructArray.from_arrays([FAR], ["until"]),
    "listed timestamps": pa.ListArray.from_arrays([0, 1, 3, 3], FAR),
    "a map of timestamps": pa.MapArray.from_arrays([0, 1, 2, 3], ["a", "b", "c"], FAR),
    "times": pa.array([1, 2, 3], pa.time64("ns")),
    "binary": pa.array([b"\xff", b"a", None]),
    "listed binary": pa.array([[b"\xff"], [], None]),
    "nulls": pa.nulls(3),
    "empty lists": pa.array([[], [], []]),
    "halves": pa.array(np.float16([1, 2, 3])),
    "listed halves": pa.ListArray.from_arrays([0, 1, 2, 3], pa.array(np.float16([1, 2, 3]))),
    "listed categories": pa.ListArray.from_arrays([0, 1, 2, 3], pa.array(["a", "b", "a"]).dictionary_encode()),
    "uuids": pa.array([uuid.UUID(int=2**127).bytes] * 3, pa.uuid()),
    "tensors": pa.FixedShapeTensorArray.from_numpy_ndarray(np.ones((3, 2, 2))),
    "views": pa.array(["a", "b", None], pa.string_view()),
}
ODD_IN_A_FRAME = {
    "bins": pd.cut([1, 5, 9], 2),
    "intervals": pd.interval_range(0, 3),
    "durations": pd.to_timedelta([1, 2, None], "h"),
    "complex": [1j, 2, 3],
    "sparse": pd.arrays.SparseArray([0, 0, 1]),
    "matrices": [np.ones((2, 2))] * 3,
    "sets": [{1}, {"a", 2}, set()],
    "objects": [object(), len, pd.NA],
    "mixed categories": pd.Categorical([1, "a", 2.5]),
    "decimals": [decimal.Decimal("1.5"), decimal.Decimal("Infinity"), None],
    "mixed zones": [datetime.datetime(2026, 1, 1), datetime.datetime(2026, 1, 1, tzinfo=datetime.UTC), pd.NaT],
    "odd keys": [[{(1, 2): 3}], {(1, 2): 3}, b"\xff"],
}


@pytest.mark.parametrize("name", ODD_IN_PARQUET)
def test_an_odd_parquet_column_blocks_nothing(name):
    content = parquet(**FRAME, odd=ODD_IN_PARQUET[name])
    assert len(table(content).head()) == scored(content)["rows"]["used"] == 3


@pytest.mark.parametrize("name", ODD_IN_A_FRAME)
def test_an_odd_frame_column_blocks_nothing(name):
    content = Source.of(FRAME.assign(odd=ODD_IN_A_FRAME[name]))
    assert len(table(content).head()) == scored(content)["rows"]["used"] == 3


def test_predicted_durations_are_amounts_whatever_their_units():
    minutes = pd.Series(range(10, 70))
    frame = pd.DataFrame({"actual": pd.to_timedelta(minutes, "min"), "predicted": pd.to_timedelta(minutes + 2, "min")})
    result = metrics.evaluate(frame.astype({"actual": "timedelta64[s]", "predicted": "timedelta64[ns]"}))
    assert result.to_dict()["models"]["predicted"]["mae"]["value"] == 120
    assert "read as seconds" in " ".join(result.notes)
