import numpy as np
import pandas as pd
import pytest

from metrics.intake.reading import compact
from tests.intake.files import notes, pairs, read, refusal, table


def column(*cells, **options):
    text = "name\tvalue\n" + "".join(f"row\t{cell}\n" for cell in cells)
    return table(text, **options).column("value")


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("1,5", 1.5),
        ("2.800,31", 2800.31),
        ("2,800.31", 2800.31),
        ("1 234 567,5", 1234567.5),
        ("1\u202f234,5", 1234.5),
        ("1'234.5", 1234.5),
        ("12,34,567", 1234567),
        ("$1,500.00", 1500),
        ("($200.00)", -200),
        ("-€3,50", -3.5),
        ("R$ 9,90", 9.9),
        ("12 EUR", 12),
        ("85%", 0.85),
        ("8,5 %", 0.085),
        ("−4.5", -4.5),
        ("4.5-", -4.5),
        ("1,5E+03", 1500),
        ("[0.93]", 0.93),
        ("[[0.93]]", 0.93),
        ("tensor(0.93)", 0.93),
        ("tensor([0.93], device='cuda:0')", 0.93),
        ("np.float32(9.3e-01)", 0.93),
        ("'007", 7),
        ("１２．５", 12.5),
        (" 7 ", 7),
        ("*0.7159", 0.7159),
    ],
)
def test_spellings_of_a_number(cell, value):
    assert column(cell, "3").require_numbers().tolist() == pytest.approx([value, 3])


@pytest.mark.parametrize(
    "cell", ["#N/A", "#DIV/0!", "#WERT!", "inf", "-Infinity", "NaN", "NULL", "-", "about 5", "10²"]
)
def test_a_cell_that_is_no_number_is_left_out_and_listed(cell):
    data = read(f"actual,pred\n10,12.5\n20,{cell}\n40,37\n50,51\n")
    assert pairs(data) == [(10, 12.5), (40, 37), (50, 51)]
    assert f"such as “{cell}” (line 3)" in notes(data)


def test_one_cell_settles_the_decimal_mark_of_its_column():
    assert column("1,234", "2,5").require_numbers().tolist() == [1.234, 2.5]
    assert column("1,234", "2.5").require_numbers().tolist() == [1234, 2.5]
    assert column("1.234", "1.234.567").require_numbers().tolist() == [1234, 1234567]


def test_another_column_settles_it_too():
    assert pairs(read("actual;pred\n1.200;1.190,5\n2.500;2.610,5\n")) == [(1200, 1190.5), (2500, 2610.5)]


def test_each_column_has_its_own_mark():
    assert pairs(read("actual;pred\n1,5;1.25\n2,5;2.75\n")) == [(1.5, 1.25), (2.5, 2.75)]


@pytest.mark.parametrize(
    ("cells", "by_point", "by_comma"),
    [
        (("1,234", "987"), [1234, 987], [1.234, 987]),
        (("12.500", "987"), [12.5, 987], [12500, 987]),
        (("1,234", "1,5", "2.5"), [1234, 1.5, 2.5], [1.234, 1.5, 2.5]),
    ],
)
def test_a_number_that_reads_two_ways_is_a_question(cells, by_point, by_comma):
    error = refusal("actual\tpred\n" + "".join(f"{cell}\t1\n" for cell in cells), task="regression")
    assert (error.option, error.choices) == ("decimal", (".", ","))
    assert f"“{cells[0]}” on line 2" in str(error)
    assert column(*cells, decimal=".").require_numbers().tolist() == by_point
    assert column(*cells, decimal=",").require_numbers().tolist() == by_comma


def test_types_come_from_the_whole_column():
    cells = [f"{row},5" for row in range(70_000)]
    cells[40_001], cells[69_001] = "1.234", "broken"
    values = column(*cells).require_numbers()
    assert values[[0, 40_001, 69_999]].tolist() == [0.5, 1234, 69_999.5]
    assert np.flatnonzero(np.isnan(values)).tolist() == [69_001]


@pytest.mark.parametrize(
    "form",
    [
        "[{0}, {1}]",
        "[{0} {1}]",
        "[[{0}, {1}]]",
        "tensor([{0}, {1}], device='cuda:0')",
        "({0}, {1})",
        "{0}; {1}",
        "[np.float32({0}), np.float32({1})]",
        "{{'yes': {1}, 'no': {0}}}",
        "[{{'score': {1}, 'label': 'yes'}}, {{'score': {0}, 'label': 'no'}}]",
    ],
)
def test_a_cell_may_list_a_probability_for_each_class(form):
    rows = [("no", 0.75, 0.25), ("yes", 0.125, 0.875), ("no", 0.5, 0.5), ("yes", 0.375, 0.625), ("no", 1.0, 0.0)]
    text = "y\tproba\n" + "".join(f"{label}\t{form.format(*chances)}\n" for label, *chances in rows) + "yes\t\n"
    data = read(text)
    assert data.models[0].scores.tolist() == [row[2] for row in rows]
    assert "proba is empty (line 7)" in notes(data)


def test_a_truth_of_several_amounts_is_refused_by_column_name():
    assert "“y” holds several values" in str(
        refusal("y\tpred\n" + "".join(f"[{n}.5, 2]\t[{n}, 3]\n" for n in range(9)))
    )


def test_a_number_too_large_to_square_is_refused():
    assert "too large" in str(refusal("actual,pred\n1.5,1e200\n2.5,3\n"))


@pytest.mark.parametrize(
    "layout",
    [
        "%Y-%m-%d",
        "%Y/%m/%d",
        "%Y-%m-%dT%H:%M:%SZ",
        "%Y-%m-%d %H:%M:%S+00:00",
        "%d/%m/%Y",
        "%m/%d/%y",
        "%d.%m.%Y %H:%M",
        "%m/%d/%Y %I:%M:%S %p",
        "%d-%b-%y",
        "%d%b%Y",
        "%b %d, %Y",
        "%A, %d %B %Y",
    ],
)
def test_layouts_of_a_date(layout):
    moments = pd.date_range("2026-02-25 14:30" if "%M" in layout else "2026-02-25", periods=20)
    np.testing.assert_array_equal(column(*moments.strftime(layout)).require_dates(), moments)


@pytest.mark.parametrize(
    ("cell", "day"),
    [
        ("3 de abril de 2026", "2026-04-03"),
        ("3. März 2026", "2026-03-03"),
        ("1er février 2026", "2026-02-01"),
        ("lunes, 6 de abril de 2026", "2026-04-06"),
        ("April 3rd, 2026", "2026-04-03"),
        ("03.04.2026", "2026-04-03"),
        ("Jan-26", "2026-01-01"),
        ("2026-04", "2026-04-01"),
        ("04/2026", "2026-04-01"),
        ("2026M04", "2026-04-01"),
        ("Q2 2026", "2026-04-01"),
        ("2026-W02", "2026-01-05"),
    ],
)
def test_spellings_of_a_date(cell, day):
    assert column(cell, cell).require_dates()[0] == np.datetime64(day)


def test_dates_whose_order_depends_on_the_reading_are_a_question():
    text = "date,y,pred\n" + "".join(f"{a:02}/{b:02}/2026,{a}.5,{b}\n" for a in range(1, 5) for b in range(1, 5))
    assert refusal(text).option == "day_first"
    assert read(text, day_first=True).time.values[1] == np.datetime64("2026-02-01")
    assert read(text, day_first=False).time.values[1] == np.datetime64("2026-01-02")


def test_dates_in_the_same_order_either_way_are_read_with_a_note():
    text = "date,y,pred\n" + "".join(f"01/{month:02}/{year},1.5,2\n" for year in (2025, 2026) for month in range(1, 13))
    data = read(text)
    assert data.time.values[1] == np.datetime64("2025-02-01")
    assert "read day first" in notes(data)


def test_ids_ignore_padding_and_keep_every_digit():
    codes, count = column("7", "007", "7.0", " 7", "", "12345678901234567890", "12345678901234567891").entities()
    assert (codes.tolist(), count) == ([2, 2, 2, 2, -1, 0, 1], 3)


def test_a_large_table_drops_the_text_of_plain_decimals_only(monkeypatch):
    text = 'id,code,actual,pred,cost\n1.10,12345678901234567890,1.5,2.25,"1,5"\n1.1,7,2.5,,2\n2,7,3.5,3,3\n'
    expected = read(text)
    monkeypatch.setattr(compact, "FEWEST_ROWS", 3)
    data = read(text)
    assert [column.name for column in data.table.columns if column.cells.type == "double"] == ["actual", "pred"]
    assert (pairs(data), notes(data)) == (pairs(expected), notes(expected))
