import pytest
from markupsafe import escape

import metrics
from metrics.finding import merged
from metrics.samples import SAMPLES
from tests import data


@pytest.mark.parametrize("key", SAMPLES)
def test_the_report_has_the_pages_sentences_and_figures(key):
    result = metrics.evaluate(SAMPLES[key].source())
    page = metrics.report_html(result, ["sample.csv"])
    assert all(escape(part) in page for part in result.verdict_parts())
    assert all(escape(found.text) in page for found in merged(result.findings()))
    assert result.scoreboard().table().to_html().strip() in page
    assert page.count('class="chart"') >= 4


def test_it_holds_no_rows_unless_asked_and_stays_under_6_mb():
    frame = data.with_weak_segment(rows=120_000).assign(note="private remark")
    result = metrics.evaluate(frame)
    without, with_rows = (metrics.report_html(result, ["big.csv"], include_rows) for include_rows in (False, True))
    assert "private remark" not in without
    assert with_rows.count("private remark") == 100
    assert len(with_rows.encode()) <= 6_000_000
