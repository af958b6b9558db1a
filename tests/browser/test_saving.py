from harness.driver import serving
from tests.saving.layouts import churn

DOWNLOAD = "Download the .predlens file"


def scoreboard(dashboard):
    dashboard.go("Scoreboard")
    return dashboard.text()


def test_an_analysis_is_saved_and_reopened_by_a_server_that_never_saw_it(new_visitor):
    with serving() as (address, _):
        first = new_visitor(address)
        first.open()
        first.upload({"jan.csv": churn().to_csv(index=False)})
        first.pick("Positive class", "stay")
        before = scoreboard(first)
        first.click("Save the analysis")
        first.page.get_by_text("unused columns and sheets").wait_for()
        whole = first.download(DOWNLOAD)
        with first.rerunning():
            first.page.get_by_text("Include the data").click()
        first.page.get_by_text("no rows").wait_for()
        choices = first.download(DOWNLOAD)

    later = new_visitor()
    later.open()
    later.upload({"jan-choices.predlens": choices})
    assert "holds choices but no data" in later.text()
    later.upload({"jan.predlens": whole})
    assert "positive: stay" in before
    assert scoreboard(later) == before

    later.go("Upload")
    later.upload({"feb.csv": churn(1).drop(columns="prob_b").to_csv(index=False)})
    later.upload({"jan-choices.predlens": choices})
    assert "positive: stay" in later.text()
    assert "Missing here, but saved in jan-choices.predlens: “prob_b”" in later.text()
