"""Headers of several rows, and merged cells."""

import datetime
import io

import openpyxl
import pandas as pd
import pytest

from tests.intake.files import notes, table
from tests.intake.tables import cells, numbers

HEADER = ["town", "id", "actual", "pred"]
ROWS = [["Bern", 1, 10, 11], [None, 2, 20, 19], ["Lyon", 3, 15, 13], [None, 4, 28, 24]]


def sheet(rows, *merged, formats=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell_range in merged:
        book.active.merge_cells(cell_range)
    for cell, number_format in formats:
        book.active[cell].number_format = number_format
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def test_merged_cells_carry_their_value():
    found = table(sheet([HEADER, *ROWS, ["Kiel", 5, 10]], "A2:A3", "A4:A5", "C6:D6"))
    assert cells(found)["town"] == ["Bern", "Bern", "Lyon", "Lyon", "Kiel"]
    assert (numbers(found, "pred"), notes(found)) == ([11, 19, 13, 24, 10], "")


def test_merged_cells_in_a_table_away_from_the_corner():
    found = table(sheet([[], [], *([None, *row] for row in [HEADER, *ROWS])], "B4:B5", "B6:B9", "A1:A2"))
    assert cells(found)["town"] == ["Bern", "Bern", "Lyon", "Lyon"]


def test_a_merged_title_and_footnote_stay_outside_the_table():
    rows = [["Actual and predicted sales"], [], ["Model:", "all of them"], HEADER, *ROWS, ["Source: the sales team"]]
    found = table(sheet(rows, "A1:D2", "B3:D3", "A5:A6", "A7:A8", "A9:D10"))
    assert (found.names, found.lines.tolist()) == (HEADER, [5, 6, 7, 8])


def test_merging_that_only_widens_or_heightens_cells_adds_nothing():
    rows = [["actual", None, "pred"], [], [1, None, 2], [3, None, 5]]
    found = table(sheet(rows, "A1:B2", "C1:C2", "A3:B3", "A4:B4"))
    assert (cells(found), notes(found)) == ({"actual": ["1", "3"], "pred": ["2", "5"]}, "")


TIERED = pd.DataFrame(
    [[1.5, 2, 3, 4], [5, 6.5, 7, 9], [2, 1, 8, 3]],
    columns=pd.MultiIndex.from_product([["Actual", "CNN"], ["water", "fat"]]),
)


def tiered_workbook():
    TIERED.to_excel(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize(
    "content",
    [tiered_workbook(), TIERED.to_csv(), TIERED.to_csv().replace("Actual,Actual,CNN,CNN", "Actual,,CNN,")],
    ids=["merged", "repeated", "written once"],
)
def test_two_header_rows_are_joined_where_the_lower_names_repeat(content):
    found = table(content)
    assert found.names == ["index", "Actual water", "Actual fat", "CNN water", "CNN fat"]
    assert (numbers(found, "CNN fat"), notes(found)) == ([4, 9, 3], "")


def test_a_name_merged_over_both_header_rows_is_said_once():
    rows = [["id", "Actual", None, "CNN"], [None, "water", "fat", "water", "fat"], [7, 1, 2, 3, 4], [9, 5, 6, 7, 9]]
    found = table(sheet(rows, "A1:A2", "B1:C1", "D1:E1"))
    assert found.names == ["id", "Actual water", "Actual fat", "CNN water", "CNN fat"]


@pytest.mark.parametrize("text", ["Review,,\nactual,pred,pred\n", "actual,pred,pred\nkg,kg,t\n"])
def test_a_title_or_units_are_not_joined_to_repeated_names(text):
    assert table(text + "1,2,3\n4,6,7\n9,8,8\n").names == ["actual", "pred", "pred (2)"]


def test_a_number_too_large_for_a_duration_blocks_nothing():
    day = datetime.datetime(2026, 1, 1, 9)
    rows = [
        [],
        [None, "actual", "pred", "took", "when"],
        [None, 1, 2, 0.5, day],
        [None, 3, 5, 1.7e9],
        [None, 4, 7, 1, day],
    ]
    found = table(sheet(rows, formats=[("D3", "[h]:mm:ss"), ("D4", "[h]:mm:ss")]))
    assert numbers(found, "pred") == [2, 5, 7]
    assert cells(found)["when"] == [str(day), "", str(day)]


ANNOTATED = "age\tsurvived\tknn\ncontinuous\tno yes\tcontinuous\n{}\n76\tno\t0.3\n56\tyes\t0.8\n60\tno\t0.1\n"


@pytest.mark.parametrize("flags", ["\tclass\tmeta", "\tclass\t", "meta\tclass\tmeta"])
def test_rows_of_types_and_flags_are_left_out(flags):
    found = table(ANNOTATED.format(flags))
    assert (found.names, found.lines.tolist()) == (["age", "survived", "knn"], [4, 5, 6])
    assert "under the header (lines 2 and 3)" in notes(found)


def test_types_and_flags_over_labels_alone():
    found = table("gold\tpred\ndiscrete\tdiscrete\nclass\t\nno\tno\nyes\tno\nyes\tyes\n")
    assert found.lines.tolist() == [4, 5, 6]


@pytest.mark.parametrize(("keep", "lines"), [([2], [2, 4, 5, 6]), ([3], [3, 4, 5, 6]), ([2, 3], [2, 3, 4, 5, 6])])
def test_kept_lines_are_not_taken_for_units(keep, lines):
    assert table(ANNOTATED.format("\tclass\tmeta"), keep=keep).lines.tolist() == lines


def test_a_kept_long_row_is_trimmed_instead_of_skipped():
    found = table("actual,pred\n10,11\n20,22,x\n30,33,y\n40,44\n", long_rows="skip", keep=[3])
    assert (found.lines.tolist(), found.set_aside) == ([2, 3, 5], 1)
    assert "ignored (line 3)" in notes(found)
