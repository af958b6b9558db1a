import pytest

from metrics.intake.reading import body
from metrics.intake.receipt import itemised
from tests.intake.files import notes, pairs, read, refusal, table

HEADER = "town,actual,predicted\n"
BODY = "Bern,10.5,11\nLyon,20,18.25\nKiel,30,33\nGent,41,40\n"
PAIRS = [(10.5, 11), (20, 18.25), (30, 33), (41, 40)]

CLEAN = {
    "semicolons": (HEADER + BODY).replace(",", ";"),
    "bars": (HEADER + BODY).replace(",", "|"),
    "padded": (HEADER + BODY).replace(",", " , "),
    "trailing separator on the rows": HEADER + BODY.replace("\n", ",\n"),
    "trailing separator everywhere": (HEADER + BODY).replace("\n", ",,\n"),
    "trailing separator on the header": HEADER.replace("\n", ",\n") + BODY,
    "blank lines at the end": HEADER + BODY + "\n,,\n \n",
    "blank lines at the start": "\n\n" + HEADER + BODY,
    "no last line end": HEADER + BODY.strip(),
    "a saved index": ",actual,predicted\n0,10.5,11\n1,20,18.25\n2,30,33\n3,41,40\n",
    "row names from R": '"actual","predicted"\n"a",10.5,11\n"b",20,18.25\n"c",30,33\n"d",41,40\n',
    "quotes after spaces": HEADER + BODY.replace(",10.5", ', "10.5"'),
    "a cell of several lines": HEADER + BODY.replace("Lyon", '"Lyon, ""centre""\nFrance"'),
    "an inch mark": HEADER + BODY.replace("Lyon", '5" pipe'),
    "a header from savetxt": "# actual,predicted\n10.5,11\n20,18.25\n30,33\n41,40\n",
    "a company called Total": HEADER + BODY.replace("Lyon", "Total"),
    "a last row that is only large": HEADER + BODY.replace("Gent", "Total War"),
    "a grade called Average": HEADER + BODY.replace("Gent", "Average"),
}
CLUTTERED = {
    "titles": (
        "Forecast review,,\nExported in March,,\n,,\n" + HEADER + BODY,
        "titles above the table (lines 1 and 2)",
    ),
    "metadata": ("Model:,ridge\nRows:,4\n\n" + HEADER + BODY, "titles above the table (lines 1 and 2)"),
    "comments": ("# actual, predicted and more\n# v2\n" + HEADER + BODY, "(lines 1 and 2)"),
    "many comments": ("# key: value\n" * 120 + HEADER + BODY, "120 rows were left out as titles"),
    "a title that names roles": ("Town,Actual sales,Predicted by model\n\nt,sales,forecast\n" + BODY, "titles"),
    "an unlabelled average": (HEADER + BODY + "\n,25.375,25.5625\n", "averages of other rows (line 7)"),
    "sep=": ("sep=;\n" + (HEADER + BODY).replace(",", ";"), "(line 1)"),
    "units": (HEADER + ",kWh,kWh\n" + BODY, "units under the header (line 2)"),
    "a header over the header": (",Sales,Sales\n" + HEADER + BODY, "(line 1)"),
    "blank rows": (HEADER + BODY.replace("Kiel", "\n,,\nKiel"), "blank (lines 4 and 5)"),
    "a comment among the rows": (HEADER + BODY.replace("Kiel", "# a, b, c, d\nKiel"), "remarks, not data (line 4)"),
    "a footer": (HEADER + BODY + "\nSource: sales team\n", "remarks, not data (line 7)"),
    "a row count": (HEADER + BODY + "\n(4 rows affected)\n", "remarks, not data (line 7)"),
    "pasted files": (HEADER + BODY.replace("Kiel", "\ufeff" + HEADER + "Kiel"), "repeating the header (line 4)"),
    "a total": (HEADER + BODY + "Total,101.5,102.25\n", "totals or averages of other rows (line 6)"),
    "a rounded total": (HEADER + BODY + "Grand Total,102,102\n", "(line 6)"),
    "an unlabelled total": (HEADER + BODY + ",101.5,102.25\n", "totals or averages of other rows (line 6)"),
    "a total on top": (HEADER + "Gesamt,101.5,102.25\n" + BODY, "totals or averages of other rows (line 2)"),
    "subtotals": (
        HEADER + BODY.replace("Kiel", "South Total,30.5,29.25\nKiel") + "North Total,71,73\nTotal,101.5,102.25\n",
        "(lines 4, 7 and 8)",
    ),
    "statistics": (HEADER + BODY + "\nMean,25.38,25.56\nStd,13.1,13.3\nMAE,,1.56\n", "(lines 7, 8 and 9)"),
    "a Markdown table": (
        "| actual | predicted |\n|---|---:|\n| 10.5 | 11 |\n| 20 | 18.25 |\n| 30 | 33 |\n| 41 | 40 |\n",
        "(line 2)",
    ),
}


@pytest.mark.parametrize("name", CLEAN)
def test_harmless_layouts_need_no_note(name):
    data = read(CLEAN[name])
    assert (pairs(data), notes(data)) == (PAIRS, "")


@pytest.mark.parametrize("name", CLUTTERED)
def test_clutter_is_left_out_and_named_by_line(name):
    text, note = CLUTTERED[name]
    data = read(text)
    assert pairs(data) == PAIRS
    assert note in notes(data)
    assert data.rows_read == 4


def test_a_last_row_near_the_mean_is_data():
    assert len(read("actual,pred\n1001.5,1002\n1004,1003\n1000,1001\n1003,1005\n\n1002.5,1002\n")) == 5


def test_a_metric_under_labels_is_not_a_class():
    data = read("actual,pred\ncat,cat\ndog,cat\ndog,dog\nAccuracy,0.67\n")
    assert (data.spec.classes, len(data)) == (("cat", "dog"), 3)


def test_a_class_called_average_is_kept():
    assert read("actual,pred\ngood,good\npoor,good\npoor,poor\naverage,poor\n").spec.classes == (
        "average",
        "good",
        "poor",
    )


def test_a_table_of_words_finds_its_header():
    text = "Review of the pets\nanimal,guess\ncat,cat\ndog,cat\ndog,dog\ncat,cat\n"
    assert pairs(read(text)) == [("cat", "cat"), ("dog", "cat"), ("dog", "dog"), ("cat", "cat")]


@pytest.mark.parametrize("text", ["10,11\n20,19\n30,33.5\n", "cat,cat\ndog,cat\ndog,dog\n", "0,1\n1,1\n0,0\n"])
def test_without_a_header_no_row_is_lost_and_the_truth_is_asked_for(text):
    error = refusal(text)
    assert (error.option, error.choices) == ("actual", ("column 1", "column 2"))
    data = read(text, actual="column 1")
    assert len(data) == 3
    assert "no header row" in notes(data)


def test_columns_that_pandas_numbered_are_a_header():
    assert table("species,0,1\ncat,0.9,0.1\ndog,0.2,0.8\ndog,0.4,0.6\n").names == ["species", "0", "1"]
    assert table("0,1\n1.5,2.5\n3.5,4.5\n").names == ["0", "1"]


def test_repeated_and_missing_headers_are_numbered():
    data = read("actual,pred,pred,\n10,11,15,a\n20,19,26,b\n")
    assert data.table.names == ["actual", "pred", "pred (2)", "column 4"]
    assert pairs(data, 1) == [(10, 15), (20, 26)]
    assert "pred (2)" in notes(data)


@pytest.mark.parametrize(
    ("text", "expected"), [("y,pred\n1.5,2\n", [(1.5, 2)]), ("y;pred\na;a\nb;a", [("a", "a"), ("b", "a")])]
)
def test_tiny_files(text, expected):
    assert pairs(read(text)) == expected


def test_rows_with_extra_cells_are_a_question():
    text = "actual,pred\n10,11\n20,22\n30,33,x\n40,44,y\n50,55,z\n"
    error = refusal(text)
    assert (error.option, error.choices) == ("long_rows", ("skip", "trim"))
    assert "lines 4, 5 and 6" in str(error)
    assert pairs(read(text, long_rows="trim"))[2:] == [(30, 33), (40, 44), (50, 55)]
    skipped = read(text, long_rows="skip")
    assert (pairs(skipped), skipped.rows_read) == ([(10, 11), (20, 22)], 5)


def test_short_rows_are_filled_and_named():
    data = read("actual,pred,remark\n10,11,a\n20,22\n30,33,b\n")
    assert len(data) == 3
    assert "read as empty (line 3)" in notes(data)


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        (BODY.replace("Lyon", '"Lyon'), 3),
        (BODY.replace("Lyon", '"Lyon').replace("Gent", '"Gent'), 3),
        (BODY.replace(",40", ',"40'), 5),
    ],
)
def test_an_unclosed_quote_never_swallows_rows(rows, line):
    assert f"line {line} opens a quote" in str(refusal(HEADER + rows))


def test_irregular_rows_far_down_a_file_keep_their_line_numbers(monkeypatch):
    monkeypatch.setattr(body, "LONGEST_STRETCH", 2048)
    monkeypatch.setattr(body, "SHORTEST_STRETCH", 64)
    lines, expected = [HEADER.strip()], []
    for row in range(3000):
        expected.append(len(lines) + 1)
        lines += (f'"a\n{"b" * (row % 90)}\nc",{row},{row}.5' if row % 97 == 0 else f"a,{row},{row}.5").split("\n")
        lines += [""] * (row % 501 == 0)
    data = read("\n".join(lines))
    assert pairs(data) == [(row, row + 0.5) for row in range(3000)]
    assert data.table.lines.tolist() == expected
    assert f"line {len(lines) + 1} opens a quote" in str(refusal("\n".join([*lines, '"a,1,2', *["a,1,2"] * 500])))


def test_the_receipt_lists_each_line_with_what_was_written():
    data = read('Title\nactual,pred\n"$1,500.00",1450\n20,#N/A\n30,31\n40,44\n50,52\n')
    found = itemised(data.receipt)[["Line", "Column", "Action", "Written", "Read as"]].to_numpy().tolist()
    assert found == [
        [1, "", "left out", "", ""],
        [3, "actual", "converted", "$1,500.00", "1500"],
        [4, "pred", "left out", "#N/A", ""],
    ]
