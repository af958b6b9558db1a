"""Small files that hold large tables. Most tests lower the limits, so that the files can be tiny."""

import gzip

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import metrics
from harness import heavy
from harness.heavy import PROMPT, amounts, as_rows, parquet, repeated, vectors
from harness.workbooks import ods, ods_cell, ods_row, xlsx, xlsx_row
from metrics.intake import limits
from metrics.intake.dataset import Dataset
from metrics.intake.reading import abridging
from metrics.intake.reading import parquet as parquet_reader
from metrics.intake.reading.source import Source
from metrics.settings import Settings
from metrics.workspace import Workspace
from tests.intake.files import evaluated, notes, read, refusal, source, table

PLAIN = amounts(60)
PROMPTS = [f"{PROMPT}{number}" for number in range(3)]


@pytest.fixture
def small_limits(monkeypatch):
    monkeypatch.setattr(limits, "FREE_EXPANSION", 200_000)
    monkeypatch.setattr(limits, "FREE_GAPS", 50_000)
    monkeypatch.setattr(abridging, "_BULKY", 10_000)


def written(data, name):
    return data.table.column(name).written(np.arange(len(data.table)))


@pytest.mark.parametrize(
    ("write", "cause"),
    [
        (lambda: gzip.compress(b"actual,pred\n" + b"1,0.5\n" * 50_000), "its decompressed data"),
        (lambda: heavy.short_rows(8_000, 30), "header has 32 names"),
        (lambda: heavy.json_lines(300, lambda row: {f"key {row}": 1}), "Most rows lack most of the columns"),
        (lambda: parquet(pd.DataFrame(np.zeros((200_000, 3)))), "200,000 rows × 3 columns"),
        (lambda: parquet(PLAIN, y_prob=vectors(np.zeros((60, 5_000)))), "the column “y_prob”"),
        (lambda: ods(as_rows(PLAIN), ods_row(ods_cell(1, 90), 10**6)), "90,000,122 cells"),
        (lambda: ods(as_rows(PLAIN), ods_row("", 10**6) + ods_row(ods_cell("x"))), "row 1,000,062, column 2"),
        (lambda: xlsx(as_rows(PLAIN), merged=["A2:B61"] * 1_000), "merged cells that overlap"),
        (lambda: heavy.models_on_few_rows(400, 40), "almost all empty"),
        (lambda: b"1," * 600_000, "line 1 has more than the limit of 2,000 columns"),
    ],
)
def test_a_refusal_names_what_expands(small_limits, write, cause):
    assert cause in str(refusal(write()))


@pytest.mark.parametrize("place", [(1_048_576, "XFD"), (1_048_576, "C"), (70, "XFD")])
def test_a_stray_cell_changes_no_row_and_no_line(place):
    data = read(xlsx([[], [], *as_rows(PLAIN.assign(site=["a", ""] * 30))], xlsx_row(*place), ["C4:C5"]))
    assert data.actual.tolist() == PLAIN["actual"].tolist()
    assert data.table.lines[:60].tolist() == list(range(4, 64))
    assert written(data, "site")[:4] == ["a", "a", "a", ""]


def test_the_empty_rows_that_end_an_ods_file_cost_nothing(small_limits):
    assert read(ods(as_rows(PLAIN))).actual.tolist() == PLAIN["actual"].tolist()


@pytest.mark.parametrize(
    "write",
    [
        lambda frame: parquet(frame.drop(columns="prompt"), prompt=repeated(len(frame), *PROMPTS)),
        lambda frame: xlsx(as_rows(frame)),
        lambda frame: Source.of(frame),
    ],
)
def test_long_repeated_texts_are_kept_short_and_lose_nothing(write):
    frame = amounts(2_100).assign(prompt=pd.Series(PROMPTS * 700, dtype=object))
    result = evaluated(write(frame), filter=f"prompt={PROMPTS[1]}")
    assert result.data.actual.tolist() == frame["actual"][1::3].tolist()
    assert result.data.table.column("prompt").cells.nbytes < 100 * len(frame)
    assert written(result.data, "prompt") == frame["prompt"].tolist()


def test_files_are_joined_by_a_long_text_that_only_one_keeps_short(small_limits):
    texts = [f"{number} {'x' * 300}" for number in range(60)]
    truth = pd.DataFrame({"id": texts, "actual": PLAIN["actual"], "note": "a"})
    truth.loc[0, "id"] = texts[0] = "y" * 150_000
    predicted = pd.DataFrame({"id": texts, "predicted": PLAIN["predicted"]})[:0:-1]
    data = read({"truth.csv": truth, "model.csv": predicted})
    assert data.models[0].predicted.tolist() == PLAIN["predicted"][1:].tolist()


def test_vectors_are_spelled_out_only_for_use(small_limits):
    random = np.random.default_rng(0)
    chances = random.dirichlet(np.ones(12), 240)
    frame = pd.DataFrame({"y_true": np.where(np.arange(240) % 5, chances.argmax(axis=1), np.arange(240) % 12)})
    data = read(parquet(frame, mine=vectors(chances), embedding=vectors(np.arange(240 * 64).reshape(240, 64))))
    assert all(data.table.column(name).originals for name in ("mine", "embedding"))
    assert (list(data.names), written(data, "embedding")[1]) == (["mine"], str(list(range(64, 128))))
    np.testing.assert_allclose(data.models[0].scores.T, chances)


def test_lists_too_large_to_read_are_left_out_with_a_note(monkeypatch):
    monkeypatch.setattr(parquet_reader, "_TOO_LARGE", 100_000)
    data = read(parquet(PLAIN, mask=vectors(np.zeros((60, 5_000)))))
    assert (data.table.names, "“mask” was not read" in notes(data)) == (["actual", "predicted"], True)


def test_rare_keys_keep_their_rows():
    found = table(heavy.json_lines(60, lambda row: {f"key {row % 30}": {"n": row}}))
    assert found.column("key 7.n").cells.to_pylist() == [row if row % 30 == 7 else None for row in range(60)]


def test_a_list_of_integers_that_ends_in_a_word_is_text():
    assert list(read(PLAIN.assign(tokens=f"{list(range(1000, 1100))} and more")).names) == ["predicted"]


def test_the_caller_hears_of_the_memory_before_it_is_taken(monkeypatch):
    def reserve(size):
        if size > 30e6:
            raise metrics.InputError("No room.")

    dataset = Dataset([source(parquet(amounts(10), 1, y_prob=vectors(np.zeros((10, 200_000)))))])
    dataset.room.reserve_with(reserve)
    monkeypatch.setattr(pa.parquet.ParquetFile, "read", None)
    with pytest.raises(metrics.InputError, match="No room"):
        dataset.files(Settings())


def test_each_target_adds_to_the_charge():
    frame = pd.concat(
        [PLAIN.add_prefix("price_"), (PLAIN[::-1].reset_index(drop=True) * 3).add_prefix("size_")], axis=1
    )
    workspace, charges = Workspace(Dataset([Source.of(frame)])), []
    for target in ("price", "size", "price"):
        workspace.evaluation(Settings(target=target))
        charges.append(workspace.dataset.room.charge())
    assert charges[0] < charges[1] == charges[2]


@pytest.mark.parametrize("scale", [1e-300, 1e-170, 1e90])
def test_the_size_of_the_weights_changes_no_metric(scale):
    weights = np.linspace(1, 3, 60)
    frame = pd.DataFrame({"y_true": PLAIN["actual"] > 100, "y_prob": PLAIN["predicted"] / 200})
    usual, extreme = (evaluated(frame.assign(sample_weight=weights * one)) for one in (1, scale))
    assert extreme.verdict() == usual.verdict()
    assert "were divided by the largest" in notes(extreme.data)
