import io

import numpy as np
import pandas as pd
import pytest

from tests.intake.files import notes, table
from tests.intake.tables import cells, numbers

FRAME = pd.DataFrame({"actual": [10.5, -20.25, 300.0, 41.0], "pred": [11.0, 18.25, -33.0, 4000.5]})
TOWNS = ["New York", "Bern", "La Paz", "Rio de Janeiro"]


def savetxt(**options):
    np.savetxt(saved := io.StringIO(), FRAME, **options)
    return saved.getvalue()


def from_r(names):
    rows = [f'"{name}" "{town}" {y} {p}' for name, town, (y, p) in zip(names, TOWNS, FRAME.to_numpy(), strict=True)]
    return "\n".join(['"town" "actual" "pred"', *rows])


BOTH = ["actual", "pred"]
SPACED = {
    "single spaces": (FRAME.to_csv(sep=" ", index=False), BOTH),
    "trailing spaces": (FRAME.to_csv(sep=" ", index=False).replace("\n", " \n"), BOTH),
    "decimal commas": (FRAME.to_csv(sep=" ", index=False, decimal=","), BOTH),
    "a saved index": (FRAME.to_csv(sep=" "), ["index", *BOTH]),
    "a title": ("Results of the run\n\n" + FRAME.to_csv(sep=" ", index=False), BOTH),
    "savetxt": (savetxt(), ["column 1", "column 2"]),
    "savetxt with a header": (savetxt(header="made on a Monday\nactual pred"), BOTH),
    "savetxt with a remark": (savetxt(header="made on a Monday"), ["column 1", "column 2"]),
    "savetxt, padded": (savetxt(fmt="%10.2f", header="actual pred"), BOTH),
    "savetxt, padded and bare": (savetxt(fmt="%10.2f"), ["column 1", "column 2"]),
    "R": (from_r("1234"), ["index", "town", *BOTH]),
    "R with row names": (from_r(TOWNS), ["index", "town", *BOTH]),
    "R without quotes": (FRAME.set_axis(list("abcd")).to_csv(sep=" ", index_label=False), ["index", *BOTH]),
    "aligned left": (
        "town      actual  pred\nNew York  10.5    11\n"
        "Bern      -20.25  18.25\nLa Paz    300     -33\nOslo      41      4000.5",
        ["town", *BOTH],
    ),
    "printed": (FRAME.to_string(), ["index", *BOTH]),
    "printed without an index": (FRAME.to_string(index=False), BOTH),
    "printed with a shuffled index": (FRAME.set_axis([17, 3, 120, 8]).to_string(), ["index", *BOTH]),
    "printed with a named index": (FRAME.rename_axis("id").to_string(), ["index", *BOTH]),
    "printed with its size": (FRAME.to_string(show_dimensions=True), ["index", *BOTH]),
    "printed with dates": (
        FRAME.set_axis(pd.date_range("2026-01-01", periods=4, freq="h")).to_string(),
        ["index", *BOTH],
    ),
    "printed with spaces in cells": (
        FRAME.assign(town=TOWNS, **{"seen at": pd.date_range("2026-01-01", periods=4, freq="h")})
        .iloc[:, [2, 3, 0, 1]]
        .to_string(),
        ["index", "town", "seen at", *BOTH],
    ),
    "printed with spaces in names": (
        FRAME.set_axis(["the actual value", "the pred"], axis=1).to_string(),
        ["index", "the actual value", "the pred"],
    ),
}


@pytest.mark.parametrize("name", SPACED)
def test_space_separated_text(name):
    text, names = SPACED[name]
    found = table(text)
    assert found.names == names
    assert [numbers(found, name) for name in names[-2:]] == FRAME.T.to_numpy().tolist()


def test_space_separated_labels():
    assert cells(table("gold pred\ncat cat\ndog cat\n")) == {"gold": ["cat", "dog"], "pred": ["cat", "cat"]}


@pytest.mark.parametrize(
    "lines",
    [
        ["text", "It was good", "I liked it a lot", "Not for me", "Far too long"],
        ["review text", "Very good", "Too long", "Quite dull"],
        ["text", "This is sentence 1", "This is sentence 2", "This is sentence 3"],
        ["prediction", "class 1", "class 2", "class 1"],
        ["predicted label", "class 1", "class 2", "class 1"],
        ["weight", "12 kg", "14 kg", "9 kg"],
        ["amount", "1 234.5", "2 800.5", "7 100.25"],
        ["when", "2026-01-01 10:00", "2026-01-02 11:00"],
        ["predicted price", "1.5", "2.5", "4.25"],
    ],
    ids=lambda lines: lines[1],
)
def test_one_column_with_spaces_is_not_split(lines):
    assert cells(table("\n".join(lines))) == {lines[0]: lines[1:]}


def test_spaces_lose_to_any_other_separator():
    assert table("My results\nthe town,actual,pred\nNew York,1,2\nLa Paz,3,5\n").names == ["the town", *BOTH]


def test_the_option_overrides_detection():
    text = "a;b,pred\nx;y,1\nz;y,2\n"
    assert table(text).names == ["a", "b,pred"]
    assert table(text, separator="comma").names == ["a;b", "pred"]
    assert table("word tag\ncat NN\nsat VB\ndog NN\n", separator="space").names == ["word", "tag"]
    assert table("actual pred\n1 2\n3 5\n", separator="tab").names == ["actual pred"]


def test_a_clean_spaced_file_has_no_notes():
    assert notes(table(SPACED["printed"][0])) == notes(table(SPACED["R"][0])) == ""
