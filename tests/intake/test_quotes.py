"""Valid CSV is never refused, and stray quotes never swallow rows in silence."""

import csv
import io

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from metrics.intake.reading import body
from tests.intake.files import notes, table
from tests.intake.strategies import repeating
from tests.intake.tables import cells

AWKWARD = (
    "fine",
    "The answer is\n1,000,000",
    "| a | b |\n|---|---|\n| 1 | 2 |",
    "int a;\nint b;\nreturn a;",
    "def f():\n\tif x:\n\t\treturn 1",
    "def f():\n\t\treturn 1",
    "\x1b[31mfailed\x1b[0m",
    "\x00\x01\x07\x0b\x0c\x1c \u2028é",
    '"',
    'He said "yes", "no"\n"and" left',
    '["a", "b"]',
    '5" pipe',
    "a\n\n\nb\n",
    "# a heading\n\nactual,predicted",
    "a;b|c\td",
    "C:\\temp\\",
    "line\n" * 300,
    "",
)


@pytest.fixture(params=[False, True], ids=["one stretch", "many stretches"])
def stretches(request, monkeypatch):
    if request.param:
        monkeypatch.setattr(body, "LONGEST_STRETCH", 2048)
        monkeypatch.setattr(body, "SHORTEST_STRETCH", 64)


@st.composite
def tables_with_texts(draw):
    """The header, then the rows."""
    texts = st.sampled_from(draw(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=6, unique=True)))
    amounts = st.integers(100, 9_900).map(lambda cents: f"{cents / 100:.2f}")
    columns = {"actual": amounts, "predicted": amounts, "reply": texts, "prompt": texts}
    header = draw(st.permutations(list(columns)[: draw(st.integers(3, 4))]))
    return [header, *draw(repeating(st.tuples(*(columns[name] for name in header)), [3, 12, 250]))]


@settings(max_examples=120, suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture])
@given(tables_with_texts(), st.sampled_from(",;\t|"), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_whatever_csv_writer_writes_reads_back_the_same(stretches, written, separator, quoting):
    header, *rows = written
    text, lines = io.StringIO(newline=""), []
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerow(header)
    for row in rows:
        lines.append(text.getvalue().count("\n") + 1)
        writer.writerow(row)
    found = table(text.getvalue())
    assert cells(found) == dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))
    assert (found.lines.tolist(), notes(found)) == (lines, "")


def test_a_cell_of_very_many_lines():
    long = "a line of a log, with commas\n" * 200_000
    found = table(f'actual,pred,log\n1,2,"{long}"\n3,4,short\n')
    assert (cells(found)["log"], found.lines.tolist()) == ([long, "short"], [2, 200_003])


def test_cells_of_several_lines_are_left_to_arrow(monkeypatch, stretches):
    monkeypatch.delattr(body.Body, "_read_irregular")
    found = table("actual,pred,reply\n" + '1,2,"a, ""b""\nc"\n' * 1000)
    assert found.lines.tolist() == list(range(2, 2002, 2))


@pytest.mark.parametrize("separator", "\t| ")
@pytest.mark.parametrize(
    "odd",
    [
        {3: '"'},
        {3: '"', 9: '"'},
        {3: '"', 4: '"'},
        {0: '"Well', 7: 'done"'},
        {2: '"a"b'},
        {5: '5"'},
        {700: '"', 710: '"', 720: '"quoted"'},
    ],
    ids=str,
)
def test_in_a_file_that_quotes_nothing_a_quote_is_a_character(separator, odd, stretches):
    tokens = [odd.get(row, f"w{row}") for row in range(800)]
    lines = [separator.join([token, f"T{row % 3}", f"T{row % 2}"]) for row, token in enumerate(tokens)]
    found = table("\n".join([separator.join(["token", "gold", "pred"]), *lines]))
    assert (cells(found)["token"], notes(found)) == (tokens, "")


def test_two_quotes_on_one_line_of_a_tab_file():
    found = table('token\tlemma\tgold\tpred\nA\ta\tDT\tDT\n"\t"\tP\tP\nCats\tcat\tN\tDT\n')
    assert cells(found)["lemma"] == ["a", '"', "cat"]


@pytest.mark.parametrize("foot", ["", "Source: the sales team\n"])
@pytest.mark.parametrize("last", ['Gent",41,40', 'Gent,41,40"'])
def test_quotes_around_whole_rows_are_obeyed_with_a_warning(last, foot):
    found = table(f'town,actual,pred\nBern,10,11\n"Lyon,20,18\nKiel,30,33\n{last}\nRome,50,52\nOslo,7,8\n{foot}')
    (warning,) = [entry for entry in found.receipt if entry.serious]
    assert (warning.lines.tolist(), found.lines.tolist()) == ([3, 4, 5], [2, 3, 6, 7])
    assert "lines 3 to 5" in warning.note
