"""Files that would expand or stall out of all proportion to their size, each with sound predictions in it."""

import gzip
import io
import json
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet

from harness.workbooks import ods, ods_cell, ods_row, xlsx, xlsx_row

PROMPT = "Answer the question below. " * 400


def amounts(rows: int) -> pd.DataFrame:
    random = np.random.default_rng(0)
    actual = random.normal(100, 20, rows)
    return pd.DataFrame({"actual": actual, "predicted": actual + random.normal(0, 5, rows)}).round(3)


def as_rows(frame: pd.DataFrame) -> list[list[Any]]:
    return [list(frame.columns), *frame.to_numpy(object).tolist()]


def parquet(frame: pd.DataFrame, copies: int = 1, **columns: pa.Array) -> bytes:
    """Without Arrow's own schema, as other programs write it."""
    table = pa.table({**{str(name): column for name, column in frame.items()}, **columns})
    with pyarrow.parquet.ParquetWriter(stream := io.BytesIO(), table.schema, store_schema=False) as writer:
        for _ in range(copies):
            writer.write_table(table)
    return stream.getvalue()


def repeated(rows: int, *texts: str) -> pa.Array:
    return pa.DictionaryArray.from_arrays(np.arange(rows, dtype=np.int32) % len(texts), list(texts))


def vectors(values: np.ndarray[Any, Any]) -> pa.Array:
    return pa.FixedSizeListArray.from_arrays(values.ravel(), values.shape[1])


def json_lines(rows: int, more: Callable[[int], dict[str, Any]]) -> bytes:
    return "\n".join(json.dumps(one | more(row)) for row, one in enumerate(amounts(rows).to_dict("records"))).encode()


def short_rows(rows: int, width: int) -> bytes:
    head = amounts(150).join(pd.DataFrame(1, range(150), [f"f{n}" for n in range(width)]))
    return _csv(head) + b"1.5,2.5\n" * rows


def label_sets(rows: int, labels: int) -> bytes:
    sets = [f"l{a}|l{b}" if a % 3 else f"l{a}" for a, b in np.random.default_rng(0).integers(labels, size=(rows, 2))]
    return _csv(pd.DataFrame({"y_true": sets, "y_pred": sets[: rows // 2] + sets[rows // 2 :][::-1]}))


def models_on_few_rows(rows: int, models: int) -> bytes:
    """One model predicts every row, and each of the others a few."""
    whole = amounts(rows).assign(id=np.arange(rows))
    return _csv(pd.concat([whole.assign(model="forest"), whole.assign(model=[f"v{n % models}" for n in range(rows)])]))


def _csv(frame: pd.DataFrame) -> bytes:
    return frame.to_csv(index=False).encode()


def _versions(rows: int, features: int) -> bytes:
    versions = np.random.default_rng(0).integers(1, 21, (rows, features))
    return _csv(amounts(rows).join(pd.DataFrame(versions).map("v{}".format).add_prefix("feature_")))


def _false_totals(rows: int) -> bytes:
    frame = pd.DataFrame({"kind": np.where(np.arange(rows) % 3 == 2, "Total", "item"), "actual": 1.5, "predicted": 2.5})
    return _csv(frame) + b"item,1e9,2.5\n"


HEAVY: dict[str, Callable[[], bytes]] = {
    "stray cell.xlsx": lambda: xlsx(as_rows(amounts(50)), xlsx_row(1_048_576, "XFD")),
    "long shared text.xlsx": lambda: xlsx(as_rows(amounts(100_000).assign(prompt=pd.Categorical([PROMPT] * 100_000)))),
    "long merged text.xlsx": lambda: xlsx(
        [["actual", "predicted", "prompt"], [1.5, 2.5, PROMPT], *as_rows(amounts(100_000))[1:]], merged=["C2:C100002"]
    ),
    "repeated cells.ods": lambda: ods(as_rows(amounts(50)), ods_row(ods_cell(1, 90), 1_000_000)),
    "stray cell.ods": lambda: ods(
        as_rows(amounts(50)), ods_row("", 10**6) + ods_row(ods_cell(None, 80) + ods_cell("x"))
    ),
    "long repeated text.parquet": lambda: parquet(amounts(400_000), prompt=repeated(400_000, PROMPT)),
    "lists of zeros.parquet": lambda: parquet(amounts(1_000), 40, mask=vectors(np.zeros((1_000, 5_000)))),
    "runs of zeros.parquet": lambda: parquet(amounts(10_000), 100, **{f"c{n}": np.zeros(10_000) for n in range(240)}),
    "embeddings.parquet": lambda: parquet(
        amounts(30_000), embedding=vectors(np.random.default_rng(0).random((30_000, 384), np.float32))
    ),
    "900 MB of one row.csv.gz": lambda: gzip.compress(b"actual,pred\n") + gzip.compress(b"1,0.5\n" * 10**6) * 150,
    "wide header, short rows.csv.gz": lambda: gzip.compress(short_rows(1_000_000, 1_900)),
    "200 MB line.csv": lambda: b"1," * 100_000_000,
    "30 MB cell.csv": lambda: _csv(amounts(300).assign(note=["a"] * 299 + ["word " * 6_000_000])),
    "ever-new keys.jsonl": lambda: json_lines(100_000, lambda row: {f"key {row % 1_900}": 1}),
    "ever-new inner keys.jsonl": lambda: json_lines(100_000, lambda row: {"meta": {f"key {row % 900}": 1}}),
    "deep nesting.jsonl": lambda: json_lines(3_000, lambda row: {"a": json.loads('{"a":' * 200 + "1" + "}" * 200)}),
    "400 models on few rows.csv": lambda: models_on_few_rows(200_000, 400),
    "990 labels.csv": lambda: label_sets(190_000, 990),
    "version-like features.csv": lambda: _versions(1_000, 50),
    "false totals.csv": lambda: _false_totals(200_000),
}
