"""Seeded properties: any dialect reads back the same, and any bytes give a result or an `InputError`."""

import csv
import gzip
import io
import json
import random

import pytest

from metrics import InputError
from tests.intake.files import pairs, read, scored
from tests.intake.kinds import KINDS
from tests.intake.test_formats import FRAME, ROWS, workbook
from tests.intake.test_joins import CLASSIFIERS, JOINS

TOWNS = ("Zürich", "Málaga", "Besançon", "Paris, Texas", 'The "Hub"', "a;b|c", "two\nlines", "Köln")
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


def in_some_dialect(header, rows, draw):
    separator = draw.choice(",;\t|")
    above = draw.choice([[], [], [["Forecast review"], []], [["Model:", "ridge"], ["Rows:", str(len(rows))]]])
    below = draw.choice([[], [], [[], []], [["Source: the sales team"]]])
    table = [header, *rows]
    if draw.random() < 0.3:
        table = [[str(number - 1) if number else "", *row] for number, row in enumerate(table)]
    if draw.random() < 0.2:
        table = [[*row, ""] for row in table]
    if draw.random() < 0.3:
        table.insert(draw.randrange(1, len(table)), [])

    text = io.StringIO(newline="")
    line_end = draw.choice(["\n", "\r\n"])
    text.write(f"sep={separator}{line_end}" * (draw.random() < 0.15))
    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    csv.writer(text, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(above + table + below)
    data = text.getvalue().encode(draw.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    return gzip.compress(data) if draw.random() < 0.2 else data


@pytest.mark.parametrize("seed", range(6))
def test_amounts_read_back_the_same_in_any_dialect(seed):
    draw = random.Random(seed)
    for _ in range(20):
        count = draw.choice([3, 8, 40, 300])
        expected = [tuple(draw.randrange(-300_000, 900_000) / 100 for _ in "ap") for _ in range(count)]
        first, second = draw.choices(NUMBER_STYLES, k=2)
        rows = [[draw.choice(TOWNS), first(actual), second(predicted)] for actual, predicted in expected]
        content = in_some_dialect(["town", "actual", "predicted"], rows, draw)
        assert pairs(read(content)) == expected, content[:300]


@pytest.mark.parametrize("seed", range(6))
def test_labels_read_back_the_same_in_any_dialect(seed):
    draw = random.Random(seed)
    for _ in range(20):
        classes = draw.sample(["cat", "None", "big dog", "a, b", "x;y", "7", "total", "mean"], draw.choice([2, 3, 5]))
        expected = [(name, name) for name in classes] * 2
        expected += [tuple(draw.choices(classes, k=2)) for _ in range(draw.choice([0, 9, 300]))]
        content = in_some_dialect(["actual", "predicted"], [list(pair) for pair in expected], draw)
        assert pairs(read(content)) == expected, content[:300]


def mutated(data, draw):
    for _ in range(draw.choice([1, 2, 6, 30])):
        start = draw.randrange(len(data) + 1)
        end = start + draw.choice([0, 0, 1, 1, 5, 60])
        data = data[:start] + draw.choice([b"", *SPLINTERS]) + data[end:]
    return data


def gives_result(content):
    """Anything but a result that is strict JSON, or an `InputError`, is raised."""
    try:
        return json.loads(json.dumps(scored(content), allow_nan=False))["rows"]["used"] > 0
    except InputError as error:
        assert str(error)
        return False


def small(frame, draw):
    return frame.head(draw.choice([1, 2, 5, 25])).to_csv(index=False).encode()


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_table_gives_a_result_or_an_input_error(seed):
    draw = random.Random(seed)
    results = [
        gives_result(mutated(small(kind.frame, draw), draw)) for kind in draw.choices(list(KINDS.values()), k=50)
    ]
    assert set(results) == {True, False}


@pytest.mark.parametrize("seed", range(2))
def test_a_damaged_join_gives_a_result_or_an_input_error(seed):
    draw = random.Random(seed)
    results = []
    for files in draw.choices([*JOINS.values(), *CLASSIFIERS.values()], k=40):
        files = files if isinstance(files, dict) else {"long.csv": files.sort_index()}
        results.append(
            gives_result({name: mutated(small(one.sort_index(), draw), draw) for name, one in files.items()})
        )
    assert set(results) == {True, False}


@pytest.mark.parametrize("seed", range(2))
def test_arbitrary_bytes_give_a_result_or_an_input_error(seed):
    draw = random.Random(seed)
    packed = [FRAME.to_parquet(), workbook(Sheet1=ROWS), gzip.compress(b"y,pred\n1,2\n3,5\n")]
    contents = [draw.randbytes(draw.choice([1, 9, 300])) for _ in range(30)]
    contents += [b"".join(draw.choices(SPLINTERS, k=draw.choice([3, 40]))) for _ in range(60)]
    contents += [mutated(draw.choice(packed), draw) for _ in range(30)]
    assert sum(map(gives_result, contents)) < len(contents) / 2
