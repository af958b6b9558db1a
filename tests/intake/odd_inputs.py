"""Strategies for inputs that nobody would write on purpose: odd types, extreme values and damaged bytes."""

import datetime as dt
import decimal
import gzip
import io
import json
import tempfile
import warnings
import zipfile
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
from hypothesis import strategies as st

import metrics
from harness.workbooks import ods, xlsx

ROWS = 24
NAMES = st.sampled_from(
    [
        *[
            "y_true",
            "y_pred",
            "y_prob",
            "actual",
            "pred_b",
            "sample_weight",
            "date",
            "id",
            "fold",
            "model",
            "note",
            "",
            "0",
        ],
        *["lower_90", "upper_90", "quantile", "split", "cutoff", "labels", "correct", "group_id", "year", "month"],
    ]
)
EXTREMES = [0.0, -0.0, 5e-324, 1e-300, 1e-170, 1e-60, 1e-19, 1.0, -1.0, 0.5, 1e19, 1e99, -1e99, 1e308, np.inf, np.nan]
WORDS = [
    *["", " ", "NA", "Total", "yes", "a|b", "[0.1, 0.9]", "[]", "{'a': 1, 'b': 2}", "{", '"', "\x00", "é", "²", "٣"],
    *["1,5", "1e999", "9" * 30, "12%", "$5", "5 kg", "2024-02-30", "0001-01-01", "9999-12-31 23:59:60", "13/13/13"],
    *["2024-01-01T00:00+99:99", "2024-W54", "2024Q5", "Jan", "202413", "train", "test", "# a", "a\nb"],
]
_WHOLE = st.sampled_from([0, 1, -1, 2, 86_400, 2**31 - 1, -(2**31), 2**53 + 1, 2**63 - 1, -(2**63) + 1, None])
_ZONES = [None, "UTC", "Europe/Paris", "+05:30", "W. Europe Standard Time", "+99:00"]
_UNITS = ["s", "ms", "us", "ns"]
VALUES = st.recursive(
    st.one_of(st.sampled_from(EXTREMES), st.sampled_from(WORDS), _WHOLE, st.booleans(), st.just(10**400)),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "b", "label", ""]), inner),
    max_leaves=4,
)
_OBJECTS = st.sampled_from(
    [
        *[dt.date.min, dt.datetime.max, dt.time(1, 2), dt.timedelta.max, pd.NaT, pd.NA, pd.Timestamp.max, 1 + 2j],
        *[dt.datetime(2024, 1, 1, tzinfo=dt.timezone(dt.timedelta(seconds=61))), np.datetime64("30000-01-01")],
        *[decimal.Decimal("1e500"), decimal.Decimal("NaN"), b"\xff", {1, 2}, (1, 2), range(2), {(1, 2): 3}, "\ud800"],
        *[np.zeros((2, 2)), np.array(1), np.float16(1), np.uint64(2**64 - 1), pd.Interval(0, 1), pd.Period("2024")],
        *[np.timedelta64(1, "Y"), pd.Series([1])],
    ]
)


def columns_of(values):
    """A few values, repeated down the column."""
    return st.lists(values, min_size=1, max_size=5).map(lambda few: (few * ROWS)[:ROWS])


def _plain(seed, kind):
    random = np.random.default_rng(seed)
    amounts = random.normal(size=ROWS)
    truth = {
        "amounts": amounts,
        "flags": (amounts > 0) * 1,
        "words": np.array(list("abc"))[random.integers(3, size=ROWS)],
    }
    guess = {"amounts": amounts + random.normal(size=ROWS), "flags": random.random(ROWS), "words": truth["words"][::-1]}
    return {"y_true": truth[kind].tolist(), "y_pred": guess[kind].tolist()}


PLAIN = st.builds(_plain, st.integers(0, 3), st.sampled_from(["amounts", "flags", "words"]))
_SCALED = st.builds(
    lambda scale, spread: [scale * (1 + row / ROWS) * spread ** (row % 3) for row in range(ROWS)],
    st.sampled_from(EXTREMES),
    st.sampled_from([1.0, 1e-24, 1e-45, 1e-150]),
)
NUMBERS = columns_of(st.sampled_from(EXTREMES)) | _SCALED


def tables(odd):
    """Sound predictions, with odd columns beside them or in their place."""
    return st.builds(lambda plain, more: plain | more, PLAIN, st.dictionaries(NAMES, odd, min_size=1, max_size=3))


def _viewed(whole, kind):
    if kind.bit_width == 32:
        return pa.array([one and one % 2**32 - 2**31 for one in whole], pa.int32()).view(kind)
    return pa.array(whole, pa.int64()).view(kind)


def _nested(cells, how):
    offsets = pa.array(range(ROWS + 1), pa.int32())
    return {
        "list": lambda: pa.ListArray.from_arrays(offsets, cells),
        "view": lambda: pa.ListViewArray.from_arrays(offsets[:-1], [1] * ROWS, cells),
        "pairs": lambda: pa.FixedSizeListArray.from_arrays(pa.concat_arrays([cells, cells]), 2),
        "struct": lambda: pa.StructArray.from_arrays([cells, cells], ["a", "a"]),
        "map": lambda: pa.MapArray.from_arrays(offsets, pa.array(["k"] * ROWS), cells),
        "dictionary": lambda: pa.DictionaryArray.from_arrays(pa.array(range(ROWS), pa.int8()), cells),
        "runs": lambda: pa.RunEndEncodedArray.from_arrays(offsets[1:], cells),
        "union": lambda: pa.UnionArray.from_sparse(pa.array([0] * ROWS, pa.int8()), [cells]),
        "opaque": lambda: pa.ExtensionArray.from_storage(pa.opaque(cells.type, "odd", "tests"), cells),
    }[how]()


def _if_possible(make):
    """Not every type can be nested in every other, or written to every format."""

    def made(*given):
        try:
            return make(*given)
        except (pa.ArrowException, ValueError, TypeError, ArithmeticError, AttributeError, OSError):
            return None

    return made


def _possible(make, *strategies):
    return st.builds(_if_possible(make), *strategies).filter(lambda made: made is not None)


_FIXED = [
    *[pa.timestamp(unit, zone) for unit in _UNITS for zone in _ZONES],
    *map(pa.duration, _UNITS),
    *[pa.date32(), pa.date64(), pa.time32("s"), pa.time64("ns"), pa.uint64(), pa.int64(), pa.float32(), pa.binary(8)],
]
_TEXTS = [pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.binary_view(), pa.json_()]
_FLAT = st.one_of(
    st.builds(_viewed, columns_of(_WHOLE), st.sampled_from(_FIXED)),
    st.builds(pa.array, columns_of(st.sampled_from([*WORDS, None])), st.sampled_from(_TEXTS)),
    _possible(
        lambda numbers, kind: pa.array(numbers).cast(kind, safe=False),
        NUMBERS,
        st.sampled_from(
            [pa.float16(), pa.float32(), pa.float64(), pa.decimal256(70, 5), pa.decimal32(5, 2), pa.bool_()]
        ),
    ),
    st.sampled_from([pa.nulls(ROWS), pa.array([{}] * ROWS), pa.array([b"0" * 16] * ROWS, pa.uuid())]),
    st.just(pa.array([(1, 2, 3)] * ROWS, pa.month_day_nano_interval())),
)
_NESTINGS = st.sampled_from(["list", "view", "pairs", "struct", "map", "dictionary", "runs", "union", "opaque"])
ARROW = st.recursive(_FLAT, lambda inner: _possible(_nested, inner, _NESTINGS), max_leaves=3)

_DTYPES = ["object", "category", "str", "Float32", "Int64", "boolean", "complex128", "float16", "longdouble"]
_DTYPES += ["Sparse[float64]", "datetime64[s]", "datetime64[ns, UTC]", "timedelta64[s]", "period[D]", "interval"]


def _series(values, dtype):
    cells = np.empty(ROWS, object)
    for row, value in enumerate(values):
        cells[row] = value
    with warnings.catch_warnings(action="ignore"):
        return pd.Series(cells, dtype=object).astype(dtype)


_SERIES = st.one_of(
    _possible(_series, columns_of(VALUES | _OBJECTS), st.just("object")),
    _possible(_series, NUMBERS | columns_of(_WHOLE) | columns_of(_OBJECTS), st.sampled_from(_DTYPES)),
    _possible(lambda cells: pd.Series(pd.arrays.ArrowExtensionArray(cells)), ARROW),
)
FRAMES = _possible(pd.DataFrame, tables(_SERIES))


def _parquet(columns, keeps_schema):
    pyarrow.parquet.write_table(pa.table(columns), stream := io.BytesIO(), store_schema=keeps_schema, compression=None)
    return stream.getvalue()


def _rows(columns):
    return [list(columns), *zip(*columns.values(), strict=True)]


def _json(columns, shape):
    records = [dict(zip(columns, row, strict=True)) for row in _rows(columns)[1:]]
    shapes = {"records": records, "columns": columns, "rows": _rows(columns), "keyed": dict(enumerate(records))}
    return ("\n".join(map(json.dumps, records)) if shape == "lines" else json.dumps(shapes[shape])).encode()


def _delimited(columns, separator):
    return pd.DataFrame(columns, dtype=object).to_csv(index=False, sep=separator).encode()


_CELLS = NUMBERS | columns_of(st.sampled_from(WORDS) | st.sampled_from(EXTREMES) | _WHOLE)
PARQUET = _possible(_parquet, tables(ARROW), st.booleans())
DELIMITED = st.builds(_delimited, tables(_CELLS), st.sampled_from(",;\t "))
JSON = st.builds(_json, tables(columns_of(VALUES)), st.sampled_from(["records", "columns", "rows", "keyed", "lines"]))
WORKBOOKS = st.builds(lambda columns, write: write(_rows(columns)), tables(_CELLS), st.sampled_from([xlsx, ods]))
EXTREME = st.builds(_delimited, tables(NUMBERS), st.just(","))


@cache
def _saved():
    with tempfile.TemporaryDirectory() as folder:
        metrics.evaluate(pd.DataFrame(_plain(0, "flags"))).save(path := Path(folder) / "one.predlens")
        return path.read_bytes()


def _changed(content, changes):
    for share, length, insert in changes:
        at = int(share * len(content))
        content = content[:at] + insert + content[at + (len(insert) if length is None else length) :]
    return content


def _damaged(content, changes, is_inside, is_zipped):
    if is_inside and content.startswith(b"PK"):  # past the archive's checksums
        with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(stream := io.BytesIO(), "w") as new:
            for part in old.namelist():
                is_changed = any(name in part for name in ("sheet1", "content.xml", "Strings", "predlens.json"))
                new.writestr(part, _changed(old.read(part), changes) if is_changed else old.read(part))
        return stream.getvalue()
    if is_zipped and not is_inside:
        return _changed(gzip.compress(content, mtime=0), changes)
    return _changed(content, changes)


_INSERTS = st.binary(min_size=1, max_size=2) | st.sampled_from([b'"', b"\n", b",", b"9999", b"\xff\xff\xff\x7f", b""])
_CHANGES = st.tuples(st.integers(0, 999).map(lambda n: n / 1000), st.sampled_from([None, None, 0, 1, 10**6]), _INSERTS)
DAMAGED = st.builds(
    _damaged,
    PARQUET | DELIMITED | JSON | WORKBOOKS | st.builds(_saved),
    st.lists(_CHANGES, min_size=1, max_size=3),
    st.booleans(),
    st.booleans(),
)
