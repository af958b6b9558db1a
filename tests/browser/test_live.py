"""Sliders under the hand."""

from playwright.sync_api import expect
from sklearn import metrics as sk

from harness.dragging import SHOWN, held
from tests import data
from tests.browser.test_learn import parameters, takeaway
from tests.browser.test_phone import device  # noqa: F401
from tests.browser.test_walk import csv_of
from tests.teaching.screen import picture

MARK_CHARTS = "document.querySelectorAll('.js-plotly-plot').forEach(chart => chart.classList.add('earlier'))"
PLACES = "[...document.querySelectorAll('.pane, .slider input')].map(one => one.getBoundingClientRect().top)"


def test_the_threshold_moves_every_figure_before_it_is_let_go_and_is_one_step(dashboard, new_visitor):
    frame, page = data.binary(), dashboard.page
    dashboard.open()
    dashboard.upload({"churn.csv": csv_of(frame)})
    dashboard.go("Classification")
    slider, at_first = page.get_by_role("slider", name="Threshold"), page.evaluate(SHOWN)
    page.evaluate(MARK_CHARTS)
    with dashboard.rerunning(), held(slider) as move:
        with page.expect_request("**/frame") as asking:
            move(0.7)
        move(0.3)
        cut = slider.get_attribute("aria-valuetext")
        expect(takeaway(dashboard)).to_contain_text(f"At a threshold of {cut},")
        called = frame["prob_a"] >= float(cut)
        expect(page.locator(".card .value").first).to_have_text(f"{sk.recall_score(frame['actual'], called):.1%}")
        false_alarms = sk.confusion_matrix(frame["actual"], called)[0, 1]
        expect(page.locator(".textpoint", has_text="false alarms")).to_have_text(f"{false_alarms}false alarms")
        expect(page.get_by_label("Or type it")).to_have_value(cut)
        under_the_hand = page.evaluate(SHOWN), page.evaluate(PLACES)
    assert (page.evaluate(SHOWN), page.evaluate(PLACES)) == under_the_hand
    assert under_the_hand[0] != at_first
    expect(page.locator(".earlier")).to_have_count(3)

    def status(visitor, body=asking.value.post_data):
        line = {"Predlens-Line": asking.value.headers["predlens-line"]}
        return visitor.page.request.post(asking.value.url, data=body, headers=line).status

    stranger = new_visitor()
    stranger.page.request.get(dashboard.address, headers={"Accept": "text/html"})  # for a cookie of its own
    assert [status(dashboard), status(stranger)] == [200, 404]
    for body in (
        "[]",
        "{",
        '{"values": {"threshold": "0.3"}, "known": []}',
        '{"values": {"threshold": NaN}, "known": []}',
    ):
        assert status(dashboard, body.encode()) == 400

    with dashboard.rerunning():  # a held key repeats
        for _ in range(5):
            page.keyboard.down("ArrowRight")
        expect(takeaway(dashboard)).to_contain_text(f"At a threshold of {float(cut) + 0.005:g},")
        page.keyboard.up("ArrowRight")
    dashboard.go("Compare")
    dashboard.go("Classification")
    expect(page.locator(".earlier")).to_have_count(3)  # a page already visited gets its charts back as they were
    dashboard.go("Upload")
    dashboard.click("Undo")
    dashboard.click("Undo")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)
    dashboard.go("Classification")
    assert page.evaluate(SHOWN) == at_first
    dashboard.go("Upload")
    dashboard.click("Clear")
    assert status(dashboard) == 404


def test_a_lesson_follows_the_pointer_and_a_slow_server_gets_only_the_latest_value(dashboard):
    page, waiting = dashboard.page, []
    dashboard.open("/learn?lesson=threshold")
    at_first, entries = page.evaluate(SHOWN), page.evaluate("history.length")
    page.route("**/frame", lambda route: waiting.append(route))
    with dashboard.rerunning(), held(page.get_by_role("slider", name="Threshold")) as move:
        for share in (0.6, 0.7, 0.8, 0.9):
            move(share)
        for count in (1, 2):
            dashboard.wait_until(lambda count=count: len(waiting) >= count, "no frame was asked for")
            waiting[-1].continue_()
        expect(takeaway(dashboard)).to_have_text(picture("threshold", threshold=0.9).takeaway)
        page.unroute("**/frame")
        assert [route.request.post_data_json["values"]["threshold"] for route in waiting] == [0.6, 0.9]
        assert "threshold" not in parameters(dashboard)
        under_the_hand = page.evaluate(SHOWN), page.evaluate(PLACES)
    assert (page.evaluate(SHOWN), page.evaluate(PLACES)) == under_the_hand
    assert under_the_hand[0] != at_first
    assert (parameters(dashboard)["threshold"], page.evaluate("history.length")) == ("0.9", entries)


def test_a_finger_moves_a_lesson_on_the_loaded_data(dashboard, device):  # noqa: F811
    page = dashboard.page
    dashboard.open("/learn?lesson=threshold&own=true&sample=binary")
    slider = page.get_by_role("slider")
    box = slider.bounding_box()
    for kind, share in (("touchStart", 0.5), ("touchMove", 0.6), ("touchMove", 0.8)):
        point = {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2}
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    expect(takeaway(dashboard)).to_contain_text("At a threshold of 0.8")
    words, cell = page.locator(".pane-words"), page.locator(".textpoint", has_text="true positives")
    under_the_finger, out_of_view = words.all_inner_texts(), cell.text_content()
    with dashboard.rerunning():
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert words.all_inner_texts() == under_the_finger
    assert cell.text_content() != out_of_view
    expect(takeaway(dashboard)).to_contain_text(f"finds {cell.text_content().removesuffix('true positives')} of")
    assert parameters(dashboard)["cut"] == slider.get_attribute("aria-valuetext")


def test_a_drag_that_gets_no_answer_dims_the_figures_and_one_that_outlasts_its_page_changes_nothing(dashboard):
    page = dashboard.page
    dashboard.open("/compare?sample=binary")
    before = dashboard.text()
    dashboard.go("Classification")
    page.route("**/frame", lambda route: route.abort())
    with held(page.get_by_role("slider")) as move:
        move(0.2)
        expect(page.locator(".pane").first).to_have_css("opacity", "0.35")
        with dashboard.rerunning():
            page.go_back()
    page.unroute("**/frame")
    dashboard.settle()
    assert dashboard.text() == before
