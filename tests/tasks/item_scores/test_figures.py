"""The figures against statsmodels and scipy, and the lists against pandas."""

import numpy as np
import pytest
from scipy import stats
from statsmodels.api import OLS
from statsmodels.stats.contingency_tables import mcnemar
from statsmodels.stats.proportion import proportion_confint

import metrics
from metrics.present.blocks import Medium
from metrics.present.rows import Selection
from metrics.present.terminal import as_text
from tests.tasks.item_scores.tables import ITEMS, MODELS, long, wide

WIDE = wide()


def blocks(result, key):
    return next(one for one in result.sections() if one.key == key).blocks_for(result)


def test_passes_get_wilson_and_exact_mcnemar():
    found = metrics.evaluate(long()).to_dict()
    for model in MODELS:
        own = found["models"][model]["mean"]
        assert (own["low"], own["high"]) == pytest.approx(proportion_confint(WIDE[model].sum(), ITEMS, method="wilson"))
    for pair in found["comparisons"]:
        table = stats.contingency.crosstab(WIDE[pair["a"]], WIDE[pair["b"]]).count
        assert pair["p"] == pytest.approx(mcnemar(table, exact=True).pvalue)


@pytest.mark.parametrize(("column", "leader"), [("score", "gpt-4o"), ("loss", "ours"), ("latency_ms", "ours")])
def test_grades_get_the_t_interval_and_the_paired_t_test(column, leader):
    frame, grades = long()[["question_id", "model", "latency_ms"]], wide("latency_ms")
    found = metrics.evaluate(frame.rename(columns={"latency_ms": column})).to_dict()
    assert found["contenders"] == [leader]
    for model in MODELS:
        own = found["models"][model]["mean"]
        assert (own["low"], own["high"]) == pytest.approx(stats.ttest_1samp(grades[model], 0).confidence_interval())
    for pair in found["comparisons"]:
        assert pair["p"] == pytest.approx(stats.ttest_rel(grades[pair["a"]], grades[pair["b"]]).pvalue)


def test_another_measure_can_be_chosen():
    result = metrics.evaluate(long(), models="latency_ms")
    assert (sorted(result.names), result.contenders()) == (sorted(MODELS), ["ours"])


def test_tries_get_the_error_that_is_clustered_by_item():
    frame = long(tries=4)
    pair = metrics.evaluate(frame).to_dict()["comparisons"][0]
    a, b = (frame[frame["model"] == pair[side]] for side in "ab")
    gaps = a["correct"].to_numpy(float) - b["correct"].to_numpy(float)
    fit = OLS(gaps, np.ones(len(gaps))).fit(cov_type="cluster", cov_kwds={"groups": a["question_id"].factorize()[0]})
    # Groups get half the usual degrees of freedom.
    assert pair["p"] == pytest.approx(2 * stats.t.sf(abs(fit.tvalues[0]), (ITEMS - 1) / 2))


def test_flipped_items_are_listed_with_their_text_and_answers():
    rows, _ = metrics.evaluate(long()).comparison().duel("claude", "ours").rows_won_by("ours")
    listed = rows.to_frame()
    assert set(listed["question"]) == set(WIDE["question"][WIDE["ours"] & ~WIDE["claude"]])
    assert listed.columns[1] == "question" and "ours: answer" in listed


@pytest.mark.parametrize("tries", [1, 3])
def test_a_cell_of_the_chart_lists_its_items(tries):
    frame = long(tries)
    rates = frame.pivot_table("correct", "question", "model")
    duel = metrics.evaluate(frame).comparison().duel("gpt-4o", "ours")
    listed = duel.selected(Selection([{"y": 0, "x": tries}])).to_frame()
    assert sorted(listed["question"]) == sorted(rates.index[(rates["gpt-4o"] == 1) & (rates["ours"] == 0)])
    cells = duel.chart().data[-1]
    assert cells.hovertext[list(zip(cells.y, cells.x, strict=True)).index((0, tries))].endswith(f": {len(listed)}")


@pytest.mark.parametrize("tries", [1, 3])
def test_the_items_that_all_fail_are_listed_once_each(tries):
    frame = long(tries)
    never = ~frame.groupby("question")["correct"].any()
    sentence, listed = blocks(metrics.evaluate(frame), "hardest")
    assert sorted(listed.rows.to_frame()["question"]) == sorted(never.index[never])
    assert f"fails {never.sum()} of {ITEMS} items" in sentence.text


def test_results_by_category_are_on_the_page_and_in_the_terminal():
    result = metrics.evaluate(long())
    table = blocks(result, "by-category")[0].table.to_frame().set_index("category")
    assert table["ours"].to_dict() == pytest.approx(WIDE.groupby("category")["ours"].mean().to_dict())
    printed = "".join(as_text(one.blocks_for(result)) for one in result.sections(Medium.TERMINAL))
    assert "geometry" in printed and "Both fail" in printed and "Every model fails" in printed
