"""Any dialect reads back the same, and any bytes give a result or an `InputError`."""

import csv
import gzip
import io
import json

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from metrics import InputError
from tests.intake.files import pairs, read, scored
from tests.intake.kinds import KINDS
from tests.intake.strategies import repeating
from tests.intake.test_formats import FRAME, ROWS, workbook
from tests.intake.test_joins import CLASSIFIERS, JOINS

TOWNS = ("Zürich", "Málaga", "Besançon", "Paris, Texas", 'The "Hub"', "a;b|c", "two\nlines", "Köln")
CLASSES = ("cat", "None", "big dog", "a, b", "x;y", "7", "total", "mean")
NUMBER_STYLES = (
    "{:.2f}".format,
    "{:,.2f}".format,
    "{:.6e}".format,
    "tensor({:.2f})".format,
    lambda value: f"{value:.2f}".replace(".", ","),
    lambda value: f"{value:,.2f}".translate(str.maketrans(",.", ".,")),
    lambda value: f"{value:,.2f} €".translate(str.maketrans(",.", "\u00a0,")),
    lambda value: f"${value:,.2f}" if value >= 0 else f"(${-value:,.2f})",
)
SPLINTERS = [
    *(bytes([byte]) for byte in b'",;|\t\n\r\x00\xff .-%#[]01'),
    *(b"NA", b"inf", b"1e99", b"1e400", b"\n\n", b"Total", b"train", b"2026-02-30", b"True", "ŷ²".encode()),
]
PACKED = {
    "gzip": gzip.compress(b"y,pred\n1,2\n3,5\n", mtime=0),
    "parquet": FRAME.to_parquet(),
    "workbook": workbook(Sheet1=ROWS),
}
JOINED = [
    {name: one.sort_index() for name, one in (files if isinstance(files, dict) else {"long.csv": files}).items()}
    for files in (*JOINS.values(), *CLASSIFIERS.values())
]

sometimes = st.sampled_from([False, False, False, True])
amounts = st.integers(-300_000, 900_000).map(lambda cents: cents / 100)


@st.composite
def in_some_dialect(draw, header, rows):
    above = draw(st.sampled_from([[], [], [["Forecast review"], []], [["Model:", "ridge"], ["Rows:", len(rows)]]]))
    below = draw(st.sampled_from([[], [], [[], []], [["Source: the sales team"]]]))
    table = [header, *rows]
    if draw(sometimes):
        table = [["", *header], *([number, *row] for number, row in enumerate(rows))]
    if draw(sometimes):
        table = [[*row, ""] for row in table]
    if draw(sometimes):
        table.insert(draw(st.integers(1, len(rows))), [])

    text = io.StringIO(newline="")
    separator, line_end = draw(st.sampled_from(",;\t|")), draw(st.sampled_from(["\n", "\r\n"]))
    if draw(sometimes):
        text.write(f"sep={separator}{line_end}")
    quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(above + table + below)
    content = text.getvalue().encode(draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])))
    return gzip.compress(content, mtime=0) if draw(sometimes) else content


@st.composite
def files_of_amounts(draw):
    """A file, and the pairs that it holds."""
    rows = draw(repeating(st.tuples(st.sampled_from(TOWNS), amounts, amounts), [3, 8, 40, 300]))
    assume(any(actual % 1 for _, actual, _ in rows))  # a few whole numbers may rightly be read as classes
    first, second = draw(st.sampled_from(NUMBER_STYLES)), draw(st.sampled_from(NUMBER_STYLES))
    written = [[town, first(actual), second(predicted)] for town, actual, predicted in rows]
    return draw(in_some_dialect(["town", "actual", "predicted"], written)), [row[1:] for row in rows]


@st.composite
def files_of_labels(draw):
    """A file, and the pairs that it holds."""
    classes = draw(st.lists(st.sampled_from(CLASSES), min_size=2, max_size=5, unique=True))
    assume(set(classes) != {"7", "None"})  # among numbers alone, None is a missing cell
    label = st.sampled_from(classes)
    rows = [(name, name) for name in classes] * 2 + draw(st.just([]) | repeating(st.tuples(label, label), [2, 9, 300]))
    assume(classes[0] == "7" or rows.count(("7", "7")) < len(rows) / 3)  # the expected failure below
    return draw(in_some_dialect(["actual", "predicted"], rows)), rows


@settings(max_examples=120)
@given(files_of_amounts())
def test_amounts_read_back_the_same_in_any_dialect(case):
    content, expected = case
    assert pairs(read(content)) == expected


@settings(max_examples=120)
@given(files_of_labels())
def test_labels_read_back_the_same_in_any_dialect(case):
    content, expected = case
    assert pairs(read(content)) == expected


@pytest.mark.xfail(strict=True, reason="the first row is taken for units")
def test_a_first_row_of_words_stays_when_they_are_a_class_among_numbers():
    assert pairs(read("actual,predicted\ncat,cat\n7,7\ncat,cat\n7,7\n")) == [("cat", "cat"), ("7", "7")] * 2


@st.composite
def damaged(draw, content):
    places = st.sampled_from(range(len(content) + 1))  # `integers` would favour the first bytes
    cuts = st.tuples(places, st.sampled_from([0, 0, 1, 1, 5, 60]), st.sampled_from([b"", *SPLINTERS]))
    for start, length, splinter in draw(st.lists(cuts, min_size=1, max_size=draw(st.sampled_from([1, 2, 6, 30])))):
        content = content[:start] + splinter + content[start + length :]
    return content


@st.composite
def damaged_heads(draw, choices):
    """One of the choices, each of which maps file names to frames."""
    frames = choices[draw(st.sampled_from(range(len(choices))))]
    return {
        name: draw(damaged(frame.head(draw(st.sampled_from([1, 2, 5, 25]))).to_csv(index=False).encode()))
        for name, frame in frames.items()
    }


def outcomes(contents, examples):
    """Whether each gave a result. Anything but a result that is strict JSON, or an `InputError`, is raised."""
    found = []

    @settings(max_examples=examples)
    @given(contents)
    def attempt(content):
        try:
            result = scored(content)
        except InputError as error:
            assert str(error)
            found.append(False)
        else:
            assert json.loads(json.dumps(result, allow_nan=False))["rows"]["used"] > 0
            found.append(True)

    attempt()
    return found


def test_a_damaged_table_gives_a_result_or_an_input_error():
    tables = damaged_heads([{"file.csv": kind.frame} for kind in KINDS.values()])
    assert set(outcomes(tables, 200)) == {True, False}


def test_a_damaged_join_gives_a_result_or_an_input_error():
    assert set(outcomes(damaged_heads(JOINED), 80)) == {True, False}


def test_arbitrary_bytes_give_a_result_or_an_input_error():
    splinters = st.lists(st.sampled_from(SPLINTERS), min_size=3, max_size=40).map(b"".join)
    found = outcomes(st.binary(max_size=300) | splinters, 150)
    assert sum(found) < len(found) / 2


@pytest.mark.parametrize("packing", PACKED)
def test_a_damaged_packed_file_gives_a_result_or_an_input_error(packing):
    assert False in outcomes(damaged(PACKED[packing]), 40)
