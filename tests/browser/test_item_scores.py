"""Item scores, by clicks alone."""

from tests.browser.test_walk import table_in
from tests.tasks.item_scores.tables import long, wide


def test_list_the_items_that_one_model_passes_and_another_fails(dashboard):
    dashboard.open()
    dashboard.upload({"answers.jsonl": long().to_json(orient="records", lines=True)})
    dashboard.go("Residuals")
    assert "does not fit these data, which are item scores" in dashboard.text()
    with dashboard.rerunning():
        dashboard.page.get_by_role("link", name="See Compare instead").click()
    dashboard.tab("Head to head")
    dashboard.pick("Against", "ours")
    dashboard.pick("Rows won by", "ours")
    passes = wide()
    flipped = passes["question"][passes["ours"] & ~passes["gpt-4o"]]
    assert "“ours” passes and “gpt-4o” fails" in dashboard.text() and "truth" not in dashboard.text()
    assert sorted(table_in(dashboard.download())["question"]) == sorted(flipped)
