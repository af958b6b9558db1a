"""A result at a prompt, in a notebook and as Markdown."""

import html
import re

import numpy as np
import pytest
from markdown_it import MarkdownIt

import metrics

random = np.random.default_rng(0)
Y = random.integers(0, 2, 80)
SCORE = 0.4 * Y + 0.6 * random.random(80)
NAMES = ["a|b *c*", "<img src=x>", "[d](e) `f", "_g_ ~~h~~ &amp;", "1. i\\", "@j #1 www.k.org"]


@pytest.fixture(scope="module")
def result():
    models = {name: SCORE ** (place + 1) for place, name in enumerate(NAMES)}
    return metrics.evaluate(Y, models | {NAMES[1]: 1 - SCORE}, features={"<img>": np.arange(80) % 2})


def test_a_result_shows_its_warnings_verdict_and_table(result):
    (warning,) = result.warnings()
    for shown in (repr(result), html.unescape(result._repr_html_())):
        assert shown.index(warning) < shown.index(result.verdict_parts()[0]) < shown.index("Accuracy")
        assert "class_of={'<img src=x>': '0'}" in shown


def test_every_display_is_escaped_and_keeps_its_style_to_itself(result):
    views = [result.breakdown("<img>"), result.segments(), result.comparison(), result.scoreboard().table()]
    for one in [result, *views, metrics.describe({"<img>": SCORE})]:
        page = one._repr_html_()
        assert "<img" not in page
        assert "<img" in repr(one)
        (style,) = re.findall("<style>(.*?)</style>", page, re.DOTALL)
        assert re.fullmatch(r"\.predlens \{([^{}]|\{[^{}]*\})*\}", style)


def test_names_are_text_in_markdown(result):
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(result.to_markdown())
    assert set(re.findall(r"<(\w+)", page)) == {
        *["p", "blockquote", "strong", "code", "table", "thead", "tbody", "tr", "th", "td"]
    }
    cells = [html.unescape(re.sub("<.*?>", "", cell)) for cell in re.findall(r"<tr>\n<td[^>]*>(.*)</td>", page)]
    assert {cell.removesuffix(" (contender)") for cell in cells} >= set(NAMES)
    assert not re.search(r"@|#1|www", re.sub("<code>.*?</code>", "", page))
