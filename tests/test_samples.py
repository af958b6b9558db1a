import pytest

from metrics.samples import SAMPLES
from scripts.make_sample_pictures import picture


@pytest.mark.parametrize("key", SAMPLES)
def test_a_card_shows_its_own_sample(key):
    is_current = SAMPLES[key].picture.read_text(encoding="utf-8") == picture(SAMPLES[key])
    assert is_current, "run python -m scripts.make_sample_pictures"
