import csv
import io

import pandas as pd
import pytest

from metrics.base import escaping, text
from metrics.present import html


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (0.995, "0.995"),
        (0.99996, "0.99996"),
        (1_234_567.891, "1.23M"),
        (999_999, "1.00M"),
        (12_345.678, "12,346"),
        (-44.26, "−44.3"),
        (9.996, "10.0"),
        (0.000123456, "0.000123"),
        (1.5e-9, "1.50e-09"),
        (8e18, "8.00e+18"),
        (0, "0"),
        (None, "undefined"),
        (float("nan"), "undefined"),
    ],
)
def test_numbers(value, shown):
    assert text.number(value) == shown


def test_a_share_short_of_everything_is_not_100_percent():
    assert [text.percent(share) for share in (0.1833, 0.99996, 1)] == ["18.3%", "99.996%", "100%"]


def test_enough_digits_to_tell_models_apart_and_no_more():
    assert text.digits_to_tell_apart([0.91234, 0.91241, None]) == 4
    assert text.digits_to_tell_apart([0.5, 0.5 + 1e-15, 0.7]) == 3


def test_listing():
    assert text.listing("abc") == "a, b and c"
    assert text.listing(range(9), 2, "or") == "0, 1 or 7 more"


def test_no_downloaded_cell_starts_a_formula_in_any_locale():
    cells = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", " =A1", "\t=A1", "a;=A1", "-1.5", "plain"]
    saved = escaping.for_spreadsheet(pd.DataFrame({"=name": cells, "number": -2.5})).decode("utf-8-sig")
    for separator in ",;":
        rows = list(csv.reader(io.StringIO(saved), delimiter=separator))
        assert not [cell for row in rows for cell in row if cell.strip().startswith(("=", "+", "@", "-2+"))]
    assert saved.splitlines()[-2:] == ["-1.5,-2.5", "plain,-2.5"]


def test_each_medium_gets_inert_text():
    assert escaping.for_terminal("a\x1b[2J\nb\u202e") == r"a\x1b[2J\nb\u202e"
    assert escaping.for_markdown("a `b`\n\n# c") == "`` a `b` # c ``"
    assert escaping.for_chart("<b>%{x}") == "&lt;b&gt;%&#123;x}"
    assert "<h1>&lt;i a=&#39;&#34;&#39;&gt;</h1>" in html.fragment("page_title", "<i a='\"'>", [])
