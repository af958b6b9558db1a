import gzip
import json
from dataclasses import replace

import pandas as pd
import pytest

from metrics import InputError
from metrics.intake import limits
from metrics.intake.reading import json_lines, json_text
from tests.intake.files import notes, table
from tests.intake.tables import cells, numbers

FRAME = pd.DataFrame({"town": ["Köln", "Bern", "Lyon"], "actual": [10.5, 20, 30], "pred": [0.5, 1.234, 33]})
RECORDS = FRAME.to_dict("records")
COLUMNS = FRAME.to_dict("list")


def lines_of(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def problem(content):
    with pytest.raises(InputError) as raised:
        table(content)
    return raised.value


SHAPES = {
    "lines": lines_of(RECORDS),
    "gzipped lines": gzip.compress(lines_of(RECORDS).encode()),
    "a byte order mark": json.dumps(RECORDS).encode("utf-8-sig"),
    "UTF-16": json.dumps(RECORDS, indent=1).encode("utf-16"),
    "one indented record after another": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "under a comment": "// exported in March\n" + lines_of(RECORDS),
    "in a Markdown fence": f"```json\n{json.dumps(RECORDS, indent=1)}\n```\n",
    "lists": json.dumps(COLUMNS),
    "lists beside metadata": json.dumps({"model": "ridge", "seeds": [1], **COLUMNS}),
    "wrapped lists": json.dumps({"config": {"seed": 1}, "results": COLUMNS}),
    "wrapped records": json.dumps({"model": "ridge", "config": {"seed": 1}, "rows": RECORDS}),
    "records two deep": json.dumps({"data": {"rows": RECORDS}}),
    "wrapped columns": json.dumps({"version": 2, "data": FRAME.to_dict()}),
    "rows under a header": json.dumps([list(FRAME), *FRAME.to_numpy().tolist()]),
    "table": FRAME.to_json(orient="table", index=False),
    **{orient: FRAME.to_json(orient=orient) for orient in ("records", "columns", "index", "split")},
}


@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_reads_the_same_and_without_notes(name):
    found = table(SHAPES[name])
    assert (found.names, notes(found)) == (list(FRAME), "")
    assert [cells(found)["town"], numbers(found, "actual"), numbers(found, "pred")] == list(COLUMNS.values())


@pytest.mark.parametrize("orient", ["columns", "index", "split"])
@pytest.mark.parametrize("index", [["17", "4", "9"], ["a", "b", "c"]])
def test_an_index_is_a_saved_index(orient, index):
    found = table(FRAME.set_axis(index).to_json(orient=orient))
    assert (found.names, cells(found)["index"]) == (["index", *FRAME], index)


def test_values_by_id_and_a_lone_list():
    assert cells(table('{"a7": 0.5, "b2": 0.25}')) == {"index": ["a7", "b2"], "value": ["0.5", "0.25"]}
    assert cells(table('{"pred": [1, 0, 1]}')) == {"pred": ["1", "0", "1"]}
    assert cells(table("[1, 0, 1]")) == {"column 1": ["1", "0", "1"]}


def test_nested_lists_get_dotted_names():
    assert table('{"y": [1, 2], "pred": {"a": [1, 3], "b": [2, 2]}}').names == ["y", "pred.a", "pred.b"]


def test_several_tables_are_told_apart_by_their_names_or_asked_about():
    assert table(json.dumps({"runs": [{"seed": 1}, {"seed": 2}], "rows": RECORDS})).names == list(FRAME)
    content = json.dumps({"train": RECORDS, "test": RECORDS[:2]})
    assert (problem(content).option, problem(content).choices) == ("sheet", ("train", "test"))
    assert len(table(content, sheet="test")) == 2


def test_a_list_of_another_length_is_never_dropped_in_silence():
    assert "y has 3 and pred has 2" in str(problem('{"y": [1, 2, 3], "pred": [1, 2]}'))
    found = table(json.dumps({**COLUMNS, "ours": [1, 2]}))
    assert ["“ours” was not read" in entry.note for entry in found.receipt if entry.serious] == [True]


def test_nested_missing_and_mixed_values():
    records = [
        {"id": 12345678901234567890123, "y": 1.234, "out": {"label": "a", "p": [0.1, 0.9]}, "n": 2**53 + 1},
        {"id": 2, "y": "n/a", "out": "timeout", "n": float("nan")},
        {"id": 3, "y": 12.345, "out": {"label": float("nan"), "p": [{"é": None}]}, "late": "\ud83d"},
    ]
    found = table(lines_of(records).replace("\n", "\n\n", 1))
    assert numbers(found, "y")[::2] == [1.234, 12.345]
    assert found.lines.tolist() == [1, 3, 4]
    assert {name: column for name, column in cells(found).items() if name != "y"} == {
        "id": ["12345678901234567890123", "2", "3"],
        "out": ["", "timeout", ""],
        "out.label": ["a", "", ""],
        "out.p": ["[0.1, 0.9]", "", '[{"é": null}]'],
        "n": [str(2**53 + 1), "", ""],
        "late": ["", "", "?"],
    }


def test_an_object_keyed_by_data_stays_in_one_cell():
    found = table(lines_of({"y": row % 2, "counts": {f"w{row}": 1}} for row in range(2500)))
    assert (found.names, cells(found)["counts"][7]) == (["y", "counts"], '{"w7": 1}')


def long_records():
    return [
        {
            "id": 2**60 + row,
            "day": "2026-01-01",
            "y": row % 2 == 0,
            "p": row / 7 if row % 5 else float("nan"),
            "out": {"scores": [row / 3, 1.0], "top": [{"label": 'a"', "p": 0.5}]} if row % 3 else None,
        }
        for row in range(1, 5000)
    ]


@pytest.mark.parametrize("odd", [{}, {"late": 1}, {"p": "error"}, {"id": 10**30}])
def test_long_files_read_the_same_quickly_or_slowly(odd, monkeypatch):
    records = long_records()
    records[1] |= odd  # a line that is not sampled
    content = lines_of(records).replace("\n", "\n\n", 1)
    assert (json_lines.read_regular_lines(content.encode(), "") is None) == bool(odd)
    quick = table(content)
    monkeypatch.setattr(json_text, "read_regular_lines", lambda *_: None)
    slow = table(content)
    assert (cells(quick), quick.lines.tolist()) == (cells(slow), slow.lines.tolist())


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ('{"y": 1}\n{"y": 2\n{"y": 3}\n', 2),
        ('{"y": 1\n{"y": 2}\n', 1),
        ('{"y": 1}\n{"y": 2}\n{"y": "a', 3),
        ('{"y": 1}\nDone.\n', 2),
        ('{"y": 1},\n{"y": 2},\n', 1),
        ("{'y': 1}\n{'y': 2}\n", 1),
        ('[\n {"y": 1},\n {"y": },\n {"y": 3}\n]', 3),
        ('{"y": 1}\n7\n', 2),
        ('# a run\n{"y": 1}\n{"y": }\n', 3),
        (lines_of(RECORDS * 1000) + '{"town": }\n' + lines_of(RECORDS * 1000), 3001),
    ],
    ids=range(10),
)
def test_broken_json_is_refused_by_line(content, line):
    assert f"line {line} is not" in str(problem(content))


@pytest.mark.parametrize("content", ["[]", "{}", "[{}]", "[[]]", '{"a": []}', "[null]", '{"a": ' * 5000])
def test_json_without_rows_is_an_input_error(content):
    assert "file.csv" in str(problem(content))


@pytest.mark.parametrize("first", ["[id]", "{id}", "[1]", '["a"]', "{}", "[[a]]", '{"a": 1}'])
def test_a_csv_may_start_with_a_bracket(first):
    assert cells(table(f"{first},actual,pred\na,1,2\nb,3,5\n"))["pred"] == ["2", "5"]


def test_limits_apply(monkeypatch):
    assert "2,000 columns" in str(problem(json.dumps([dict.fromkeys(map(str, range(2001)), 1)])))
    monkeypatch.setattr(limits, "ROWS", replace(limits.ROWS, most=2))
    for content in (*SHAPES.values(), lines_of(RECORDS * 1000)):
        assert "20 million rows" in str(problem(content))
