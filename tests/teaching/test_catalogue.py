import subprocess
import sys
from xml.etree import ElementTree

import pytest

from metrics.teaching import lesson as lessons
from metrics.teaching.catalogue import LESSONS, by_theme, following
from metrics.teaching.charts.thumbnail import thumbnail
from metrics.teaching.controls import Choice, Count, Slider, Switch
from tests.data import CATALOGUE
from tests.teaching.screen import VIEWS, assert_sound, settings_at_the_ends

THREE_LINES = 310  # characters of a takeaway at 1366 pixels
OWN_VIEWS = [lesson.on_own_data for lesson in LESSONS.values() if lesson.on_own_data]


@pytest.mark.parametrize("name", VIEWS)
def test_every_view_draws_at_both_ends_of_every_control(name):
    for chosen in settings_at_the_ends(VIEWS[name]):
        shown = VIEWS[name].picture(chosen)
        assert_sound(shown)
        assert len(shown.takeaway) <= THREE_LINES
        assert shown.charts or shown.table or not any(chosen.values())


@pytest.mark.parametrize("name", VIEWS)
def test_every_control_and_the_seed_change_the_picture(name):
    view = VIEWS[name]

    def seen(chosen=None, seed=1):
        return tuple(chart.to_json() for chart in view.picture(chosen, seed).charts)

    for control in view.controls:
        assert len({seen({control.key: end}) for end in control.ends}) == len(control.ends), control.key
    assert (seen(seed=1) != seen(seed=2)) == view.is_random


def test_a_seed_gives_the_same_picture_without_the_cache(monkeypatch):
    first = [lesson.view().picture(seed=7) for lesson in LESSONS.values()]
    monkeypatch.setattr(lessons, "_SIMULATED", lessons.Memo(1))
    for lesson, before in zip(LESSONS.values(), first, strict=True):
        again = lesson.view().picture(seed=7)
        assert again is not before
        assert [one.to_json() for one in again.charts] == [one.to_json() for one in before.charts]


def test_views_have_few_controls_and_a_formula():
    for view in (*VIEWS.values(), *OWN_VIEWS):
        assert sum(not isinstance(control, Count) for control in view.controls) <= 3
        assert view.formulas
        assert all(control.accept(control.default) == control.default for control in view.controls)


def test_a_key_in_the_address_means_one_control():
    """A widget keeps its value while its key stays on the page, so a shared key would carry it to another lesson."""
    controls = {control for view in (*VIEWS.values(), *OWN_VIEWS) for control in view.controls}
    keys = [*(control.key for control in controls), "lesson", "view", "draw", "own", "sample", "model", "column"]
    assert sorted(keys) == sorted(set(keys))


def test_metrics_link_to_lessons_that_exist():
    linked = {metric.lesson for metrics in CATALOGUE.values() for metric in metrics.values()}
    assert linked - {None} <= set(LESSONS)


def test_the_gallery_and_the_next_links_reach_every_lesson():
    in_gallery = [lesson for group in by_theme().values() for lesson in group]
    assert in_gallery == list(LESSONS.values())
    assert [following(lesson) for lesson in in_gallery] == [*in_gallery[1:], None]


@pytest.mark.parametrize("key", LESSONS)
def test_every_lesson_has_a_cover(key):
    drawing = thumbnail(LESSONS[key].view().picture().charts[0])
    assert len(ElementTree.fromstring(drawing)) >= 2
    assert "nan" not in drawing


@pytest.mark.parametrize("bad", [None, "3", -1, 11, float("nan"), float("inf"), [2]])
def test_a_value_that_a_control_cannot_take_falls_back(bad):
    assert Slider("s", "S", 0, 10, 4).accept(bad) == 4
    assert Choice("c", "C", ("a", "b"), "b").accept(bad) == "b"
    assert Switch("w", "W").accept(bad) is False


def test_a_value_between_steps_goes_to_the_nearest():
    assert Slider("s", "S", 0.0, 1.0, 0.5, 0.1).accept(0.333) == 0.3
    assert type(Slider("s", "S", 0, 20, 10, 2).accept(6.7)) is int


@pytest.mark.parametrize(
    ("text", "seed"), [("12", 12), (None, 1), ("", 1), ("0", 1), ("-4", 1), ("1.5", 1), ("²", 1), ("9" * 5000, 1)]
)
def test_seeds_from_the_address(text, seed):
    assert lessons.seed_from(text) == seed


def test_the_draw_after_the_last_is_the_first():
    assert [lessons.next_seed(seed) for seed in (1, lessons.LAST_DRAW)] == [2, 1]


def test_lessons_load_neither_streamlit_nor_scipy_stats():
    code = "import sys, metrics.teaching.glossary; print({'streamlit', 'scipy.stats'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
