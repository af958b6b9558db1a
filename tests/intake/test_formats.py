import datetime
import gzip
import io

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

from metrics.intake.reading.source import Source
from tests.intake.files import notes, pairs, read, refusal, source, table

TEXT = "town,actual,predicted\nZürich,10.5,11\nMálaga,20,18.25\nKöln,30,33\n"
FRAME = pd.read_csv(io.StringIO(TEXT))
ROWS = [list(FRAME.columns), *FRAME.to_numpy().tolist()]
PAIRS = [(10.5, 11), (20, 18.25), (30, 33)]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def parquet(**columns):
    pyarrow.parquet.write_table(pa.table(columns), saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        gzip.compress(TEXT.encode()),
        TEXT.encode("utf-8-sig"),
        TEXT.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("utf-32"),
        TEXT.replace("\n", "\r") + "\x1a",
        TEXT.replace("\n", "\r\r\n"),
        FRAME.to_parquet(),
        workbook(Sheet1=ROWS),
        Source("the DataFrame", FRAME),
    ],
    ids=range(11),
)
def test_every_format_reads_the_same_and_without_notes(content):
    data = read(content)
    assert pairs(data) == PAIRS
    assert list(data.table.head()["town"]) == ["Zürich", "Málaga", "Köln"]
    assert notes(data) == ""


def test_a_legacy_encoding_is_a_guess_and_gets_a_note():
    content = "actual,pred\nnégatif,négatif\ndétecté,détecté\ndétecté,négatif\nnégatif,négatif\n".encode("cp1252")
    data = read(content, positive="détecté")
    assert data.spec.classes == ("détecté", "négatif")
    assert "not UTF-8" in notes(data)
    assert notes(read(content, encoding="cp1252")) == ""


def test_the_note_about_an_encoding_shows_a_label_as_it_was_read():
    rows = [f"患者{row}の検査の結果について,{'陰性' if row % 3 else '陽性'},陰性" for row in range(30)]
    assert "which gives “陰性”" in notes(table("\n".join(["remark,actual,pred", *rows]).encode("cp932")))
    assert "which gives “Größe”" in notes(table("Größe,pred\n1,2\n3,4\n".encode("cp1252")))


def test_a_named_encoding_is_used_or_refused():
    content = "actual,pred\nżółty,żółty\nbiały,żółty\n".encode("cp1250")
    assert read(content, encoding="cp1250").spec.classes == ("biały", "żółty")
    assert refusal(content, encoding="utf-8").option == "encoding"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\n \n", "is empty"),
        (b"actual,predicted\n", "no data rows"),
        (b"actual,predicted\n,\n,\n", "no data rows"),
        (b"%PDF-1.7", "a PDF"),
        (b'{"name": "a", "run": {"seed": 1}}', "holds no table"),
        (gzip.compress(TEXT.encode())[:-9], "damaged"),
        (FRAME.to_parquet()[:-9], "damaged"),
        (workbook(Sheet1=ROWS)[:-99], "damaged"),
        (workbook(Sheet1=[]), "is empty"),
    ],
    ids=range(10),
)
def test_what_is_no_table_is_refused_with_its_cause(content, cause):
    assert cause in str(refusal(content))


def test_the_sheet_that_names_predictions_is_read():
    content = workbook(Notes=[["About"], ["Made in March"]], Empty=[], Results=[["Review"], [], *ROWS], hidden=ROWS)
    data = read(content)
    assert pairs(data) == PAIRS
    assert data.table.lines.tolist() == [4, 5, 6]
    assert "sheet “Results”" in notes(data)


def test_two_likely_sheets_are_a_question():
    content = workbook(March=ROWS, April=ROWS[:3])
    error = refusal(content)
    assert (error.option, error.choices) == ("sheet", ("March", "April"))
    assert pairs(read(content, sheet="April")) == PAIRS[:2]
    assert refusal(content, sheet="May").option == "sheet"


def test_workbook_cells_keep_their_values_beside_text_and_errors():
    rows = [["actual", "pred"], [1.234, 2.5], [12.345, "#DIV/0!"], ["n/a", 1], [3.456, "4,5"], ["Total", 8]]
    data = read(workbook(Sheet1=rows))
    assert pairs(data) == [(1.234, 2.5), (3.456, 4.5)]
    assert "“#DIV/0!” (row 3)" in notes(data)


def test_workbook_dates_and_booleans():
    rows = [[datetime.datetime(2026, 1, day, day % 2), day % 3 == 0, day / 20] for day in range(1, 15)]
    data = read(workbook(Sheet1=[["date", "actual", "prob"], *rows]))
    assert data.time.values[0] == np.datetime64("2026-01-01T01:00")
    assert data.actual.tolist() == [day % 3 == 0 for day in range(1, 15)]


def test_parquet_types():
    data = read(
        parquet(
            when=pd.date_range("2026-01-01", periods=12, tz="Europe/Paris"),
            label=pa.array(["no", "yes"] * 6).dictionary_encode(),
            score=pa.array([0.1, 0.7] * 6, pa.float32()),
            embedding=[[1.0, 2.0]] * 12,
        )
    )
    assert data.models[0].scores.tolist() == [0.1, 0.7] * 6
    assert data.time.values[0] == np.datetime64("2025-12-31T23:00")


def test_lists_in_cells_are_a_score_for_each_class():
    data = read(parquet(label=[0, 1, 1], probs=[[0.9, 0.1], [0.2, 0.8], [0.4, 0.6]]))
    assert data.models[0].scores.tolist() == [0.1, 0.8, 0.6]


def test_a_dataframe_with_gaps_mixed_types_and_an_index():
    frame = pd.DataFrame(
        {
            "actual": pd.array([1, None, 3, 8], "Int64"),
            "pred": [1.5, 2, "3.5", np.nan],
            7: pd.Categorical(list("abab")),
        },
        index=pd.Index(list("wxyz"), name="id"),
    )
    data = read(Source.of(frame))
    assert pairs(data) == [(1, 1.5), (3, 3.5)]
    assert data.table.names == ["id", "actual", "pred", "7"]


def test_a_dataframe_is_not_shared_with_its_owner():
    frame = FRAME.copy()
    data = read(Source.of(frame))
    frame.loc[0, "actual"] = 99
    assert pairs(data) == PAIRS


def test_the_format_comes_from_the_content_not_the_name():
    assert len(table(source(TEXT, "saved.xlsx"))) == len(table(source(FRAME.to_parquet(), "saved.csv"))) == 3
