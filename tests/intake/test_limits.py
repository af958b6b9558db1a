import gzip
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from metrics import InputError
from metrics.intake import limits
from metrics.intake.reading.source import Source
from tests.intake.files import read, refusal


def amounts(models):
    return pd.DataFrame({"y": [1.5, 2.5], **{f"pred_{number}": [1, 3] for number in range(models)}})


def test_models_up_to_the_limit_and_no_more(monkeypatch):
    monkeypatch.setattr(limits, "MODELS", replace(limits.MODELS, most=10))
    assert len(read(amounts(10)).models) == 10
    error = refusal(amounts(11))
    assert ("500 models" in str(error), error.option) == (True, "models")
    assert len(read(amounts(11), models=["pred_7"]).models) == 1


def test_too_many_models_in_a_long_table_or_in_files():
    table = amounts(501).assign(id=[1, 2]).melt(["id", "y"], var_name="model", value_name="pred")
    assert "500 models" in str(refusal(table))
    assert "2,000 files" in str(refusal({f"{number}.csv": "" for number in range(2001)}))


def test_a_thousand_classes_and_no_more():
    names = [f"c{number}" for number in range(1001)]
    assert len(read(pd.DataFrame({"y": names[1:], "pred": names[1:]})).spec.classes) == 1000
    assert "1,000 classes" in str(refusal(pd.DataFrame({"y": names, "pred": names})))
    assert "1,000 classes" in str(refusal(pd.DataFrame({"y": np.arange(30_000), "pred": 1}), task="multiclass"))


def test_two_thousand_columns_and_no_more():
    table = pd.DataFrame(np.ones((2, 2001)))
    for content in (table, table.to_parquet(), Source.of(table)):
        assert "2,000 columns" in str(refusal(content))


def test_too_many_rows(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", replace(limits.ROWS, most=300))
    table = pd.DataFrame({"y": np.arange(301) + 0.5, "pred": 1})
    assert len(read(table[:300])) == 300
    for content in (table, table.to_parquet(), Source.of(table)):
        assert "20 million rows" in str(refusal(content))


def test_too_many_bytes_also_once_decompressed(monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "BYTES", replace(limits.BYTES, most=1000))
    text = b"y,pred\n" + b"1.5,2\n" * 500
    assert "once decompressed, has more than the limit of 1 GB" in str(refusal(gzip.compress(text)))
    (tmp_path / "large.csv").write_bytes(text)
    with pytest.raises(InputError, match="1 GB"):
        Source.of(tmp_path / "large.csv")
