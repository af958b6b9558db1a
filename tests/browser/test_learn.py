from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from metrics.teaching.catalogue import LESSONS
from metrics.teaching.glossary import search
from tests.teaching.screen import picture

MARKUP = "![x](/elsewhere.png) <b>**size**</b>"


def parameters(dashboard):
    return {name: values[0] for name, values in parse_qs(urlsplit(dashboard.page.url).query).items()}


def takeaway(dashboard):
    return dashboard.page.locator(".lead")


def drawn(dashboard):
    dashboard.page.locator(".js-plotly-plot .trace").first.wait_for(state="attached")
    return dashboard.page.evaluate(
        "[...document.querySelectorAll('.js-plotly-plot')].map(plot => plot._fullData.map(t => [[...t.x], [...t.y]]))"
        ".map(traces => JSON.stringify(traces))"
    )


def link(dashboard, name):
    return dashboard.page.locator("[data-testid=stMain]").get_by_role("link", name=name)


def test_an_address_reproduces_the_exact_picture(new_visitor):
    teacher, student = new_visitor(), new_visitor()
    teacher.open("/learn?lesson=estimators&sample=binary")
    untouched = drawn(teacher)
    with teacher.rerunning():
        teacher.page.get_by_text("Bessel's correction").click()
    with teacher.rerunning():
        teacher.page.get_by_role("slider", name="Values in each sample, n").press("ArrowRight")
    with teacher.rerunning():
        teacher.page.get_by_text("n + 1", exact=True).first.click()
    teacher.click("Draw again")
    expected = picture("estimators", "Bessel's correction", 2, values=6, divisor="n + 1").takeaway
    expect(takeaway(teacher)).to_have_text(expected)
    assert parameters(teacher)["sample"] == "binary"

    student.open(teacher.page.url.removeprefix(teacher.address))
    expect(takeaway(student)).to_have_text(expected)
    assert drawn(student) == drawn(teacher) != untouched


def test_every_lesson_fits_one_screen_and_asks_nothing_of_other_hosts(dashboard):
    dashboard.open("/learn")
    assert dashboard.page.locator("[class*=st-key-card-] img").count() == len(LESSONS)
    dashboard.page.locator(".st-key-card-residuals").click(position={"x": 60, "y": 30})
    main = dashboard.page.locator("[data-testid=stMain]")
    for position, lesson in enumerate(LESSONS.values()):
        if position:
            link(dashboard, "Next").click()
        shown = lesson.view().picture()
        expect(takeaway(dashboard)).to_have_text(shown.takeaway)
        expect(dashboard.page.locator(".js-plotly-plot")).to_have_count(len(shown.charts))
        expect(dashboard.page.locator(".card")).to_have_count(len(shown.readouts))
        assert main.evaluate("main => main.scrollHeight <= main.clientHeight"), lesson.key
    assert all(url.startswith((dashboard.address, "data:", "blob:")) for url in dashboard.requests)


def test_bad_values_in_the_address_fall_back_and_leaving_clears_the_rest(dashboard):
    dashboard.open("/learn?lesson=threshold&threshold=nan&separation=99&positives=40&draw=-3&own=maybe")
    expected = picture("threshold", positives=40).takeaway
    expect(takeaway(dashboard)).to_have_text(expected)
    with dashboard.rerunning():
        link(dashboard, "Next").click()
    assert parameters(dashboard) == {"lesson": "prevalence"}
    link(dashboard, "All lessons").click()
    expect(takeaway(dashboard)).to_have_count(0)
    dashboard.page.go_back()
    expect(takeaway(dashboard)).to_have_text(picture("prevalence").takeaway)
    dashboard.open("/learn?lesson=unknown")
    assert "does not exist" in dashboard.text() and LESSONS["shape"].question in dashboard.text()


def test_back_returns_to_the_previous_screen_as_it_was_left(dashboard):
    page = dashboard.page
    dashboard.open("/glossary?sample=regression")
    with dashboard.rerunning():
        page.get_by_placeholder("Search").press_sequentially("outlier")
        page.wait_for_url("**q=outlier**")
    link(dashboard, LESSONS["outliers"].title).first.click()
    page.get_by_role("slider").press("ArrowRight")
    moved = picture("outliers", miss=61).takeaway
    expect(takeaway(dashboard)).to_have_text(moved)
    link(dashboard, "Next").click()
    expect(takeaway(dashboard)).to_have_text(picture("percentage-errors").takeaway)
    for title in ("Learn", "Compare", "Residuals"):
        dashboard.go(title)
    for heading in ("Compare", "Learn", LESSONS["percentage-errors"].question, LESSONS["outliers"].question):
        page.go_back()
        expect(page.locator("h1")).to_have_text(heading)
    expect(takeaway(dashboard)).to_have_text(moved)
    page.go_back()
    expect(page.get_by_placeholder("Search")).to_have_value("outlier")
    assert parameters(dashboard) == {"q": "outlier", "sample": "regression"}


def test_a_link_keeps_a_samples_column_and_a_new_tab_keeps_the_sample(new_visitor):
    teacher, student = new_visitor(), new_visitor()
    teacher.open("/learn?lesson=normal&own=true&sample=regression")
    teacher.pick("Column", "decision_tree residuals")
    student.open(teacher.page.url.removeprefix(teacher.address))
    expect(takeaway(student)).to_contain_text("values of decision_tree residuals")

    with teacher.page.context.expect_page() as opening:
        teacher.page.get_by_role("link", name="Compare").click(modifiers=["ControlOrMeta"])
    opening.value.wait_for_url("**/compare?sample=regression&analysis=*")
    student.open("/upload?sample=binary")
    assert student.page.url == f"{student.address}/?sample=binary"


def test_small_screens(dashboard):
    page = dashboard.page
    page.set_viewport_size({"width": 390, "height": 844})
    dashboard.open("/glossary?q=sufficient")
    page.get_by_test_id("stExpandSidebarButton").click()
    dashboard.go("Learn")
    expect(page.get_by_test_id("stSidebarNavLink").first).not_to_be_in_viewport()
    link(dashboard, LESSONS["threshold"].title).click()
    expect(page.locator(".js-plotly-plot")).to_have_count(3)
    expect(page.locator("h1")).to_be_in_viewport()

    page.set_viewport_size({"width": 1024, "height": 768})
    page.wait_for_function(
        """() => [...document.querySelectorAll('.js-plotly-plot text')].every(text => {
            const [label, chart] = [text, text.closest('.js-plotly-plot')].map(one => one.getBoundingClientRect());
            const isWhole = label.left >= chart.left - 1 && label.right <= chart.right + 1;
            return !label.width || (chart.width < 300 && isWhole);
        })"""
    )


def test_the_quiz_counts_first_answers_and_offers_its_rows(dashboard):
    dashboard.open("/learn?lesson=residuals&view=Name+the+fault")
    shown = picture("residuals", "Name the fault")
    wrong = next(option for option in shown.quiz.options if option != shown.quiz.answer)
    for answer, reply in ((wrong, "No, the answer is"), (shown.quiz.answer, "Right.")):
        dashboard.page.get_by_text(answer, exact=True).click()
        expect(dashboard.page.locator(".notice")).to_contain_text(reply)
    assert "0 of 1 right" in dashboard.text()
    rows = dashboard.download("CSV exercise").decode("utf-8-sig")
    assert rows.splitlines() == shown.exercise.to_csv(index=False).splitlines()
    dashboard.click("Draw again")
    expect(dashboard.page.locator(".notice")).to_have_count(0)


def test_a_lesson_runs_on_an_upload_that_no_other_visitor_sees(new_visitor):
    owner, other = new_visitor(), new_visitor()
    owner.open()
    owner.upload({"sizes.csv": "\n".join([MARKUP, *(str(value**2) for value in range(57))])})
    owner.go("Learn")
    link(owner, "The normal curve").click()
    owner.page.get_by_text("Use the loaded data").click()
    expect(takeaway(owner)).to_contain_text(f"Of 57 values of {MARKUP}")
    assert not any("elsewhere" in url for url in [*owner.requests, owner.page.url])
    assert parameters(owner)["column"] == "1"

    other.open(owner.page.url.removeprefix(owner.address))
    expect(takeaway(other)).to_contain_text("No data is loaded yet")
    other.click("Open the sample")
    expect(takeaway(other)).to_contain_text("Of 442 values")


def test_the_glossary_searches_quizzes_and_links_to_a_view(dashboard):
    query = "sufficient stat"
    (entry,) = search(query)
    dashboard.open("/glossary")
    dashboard.page.get_by_placeholder("Search").press_sequentially(query)
    expect(dashboard.page.locator(".entry")).to_have_count(1)
    dashboard.page.get_by_text("Flashcards").click()
    expect(dashboard.page.locator(".st-key-flashcard")).to_contain_text(entry.term)
    assert entry.meaning not in dashboard.page.locator(".st-key-flashcard").inner_text()
    for button in ("Show the answer", "Ask me again", "Show the answer", "I knew it"):
        with dashboard.rerunning():
            dashboard.page.get_by_role("button", name=button).press("Enter")
        expect(dashboard.page.locator(".st-key-flashcard-buttons button").first).to_be_focused()
    expect(takeaway(dashboard)).to_have_text("You knew 0 of 1 card at the first try.")
    dashboard.page.get_by_text("Flashcards").click()
    link(dashboard, LESSONS[entry.lesson].title).click()
    expect(takeaway(dashboard)).to_have_text(picture(entry.lesson, entry.view).takeaway)
