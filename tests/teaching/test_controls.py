import pytest

from metrics.teaching.controls import Slider
from tests.teaching.screen import VIEWS

SLIDERS = [control for view in VIEWS.values() for control in view.controls if type(control) is Slider]


def test_every_stop_of_a_slider_survives_the_address():
    for slider in [*SLIDERS, Slider("tiny", "Tiny", -3e-12, 4e-12, 1e-12, 1e-14)]:
        stops = slider.stops()
        assert [slider.read(str(stop)) for stop in stops] == list(stops)
        assert (min(stops), max(stops)) == slider.ends
        assert len(set(stops.values())) == len(stops) == round((slider.high - slider.low) / slider.step) + 1


@pytest.mark.parametrize("text", [None, "", "nan", "inf", "1e999", "two", "-1", "11"])
def test_an_address_that_makes_no_sense_gives_the_default(text):
    assert Slider("n", "n", 0, 10, 3).read(text) == 3
