"""What must hold for every kind of table, whatever its columns are called and however they are ordered."""

import json
from dataclasses import asdict

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from metrics import InputError
from tests.intake.files import columns_by_model, evaluated
from tests.intake.kinds import KINDS, ROWS

# Renaming the prediction leaves these with another named one, of which it is an exact copy or by-product.
HAVE_A_NAMED_TWIN = {"codes beside names", "logs beside amounts", "the probability of the true class"}
MISLED_BY_FLAGS = "one class's probability beside labels"
NOISES = {
    "chances": lambda random: random.random(ROWS),
    "scores": lambda random: random.normal(size=ROWS),
    "amounts": lambda random: random.normal(200, 50, ROWS),
    "flags": lambda random: random.integers(0, 2, ROWS),
    "codes": lambda random: random.integers(0, 3, ROWS),
    "words": lambda random: random.choice(["north", "south"], ROWS),
}

# Hypothesis tries the simplest example first. These strategies reject it, so that each kind gets one of its own.
once = settings(max_examples=1)


@st.composite
def meaningless_names(draw):
    letters = draw(st.lists(st.sampled_from("bcdfghjklqwz"), min_size=7, max_size=7))
    assume(len(set(letters)) > 1)
    return "".join(letters)


@st.composite
def with_noise(draw, frame):
    """The values come from NumPy, since those of Hypothesis have patterns and would not be noise."""
    noises = draw(st.lists(st.sampled_from(list(NOISES)), max_size=11))
    assume(noises)
    random = np.random.default_rng(draw(st.integers(0, 99)))
    noisy = frame.assign(**{f"extra{number}": NOISES[noise](random) for number, noise in enumerate(noises)})
    return noisy[draw(st.permutations(list(noisy)))]


def understanding(result):
    uses = {use.column: (use.role, use.model, use.classes, use.level, use.scale) for use in result.data.spec.uses}
    scores = {model: figures[result.metric.key]["value"] for model, figures in result.to_dict()["models"].items()}
    return result.data.spec.task, result.positive, uses, scores, sorted(result.warnings())


def accounts_for(frame, columns):
    """Each is scored, or named above the answer; or there is a question instead of an answer."""
    try:
        result = evaluated(frame)
    except InputError as error:
        return error.option is not None
    scored = {column for own in columns_by_model(result.data).values() for column in own}
    return all(column in scored or any(column in one for one in result.warnings()) for column in columns)


def is_scored(frame, column):
    try:
        return any(column in own for own in columns_by_model(evaluated(frame).data).values())
    except InputError:
        return False


def lone_columns(kind):
    """Of the first two models that have only one."""
    return [model[0] for model in kind.models if len(model) == 1][:2]


@pytest.mark.parametrize("name", KINDS)
def test_a_clean_table_has_no_warning_and_the_order_of_its_columns_changes_nothing(name):
    frame = KINDS[name].frame
    result = evaluated(frame)
    assert result.warnings() == []
    assert list(result.to_dict()["columns"])[: frame.shape[1]] == list(frame.columns)  # a horizon may follow
    assert all(use["reason"] for use in json.loads(json.dumps(asdict(result.data.spec)))["uses"])
    expected = understanding(result)

    @settings(max_examples=2)  # backwards, then shuffled
    @given(st.permutations(list(frame)[::-1]))
    def reorder(order):
        assert understanding(evaluated(frame[order])) == expected

    reorder()


@pytest.mark.parametrize(
    "name", [name for name in sorted(KINDS.keys() - HAVE_A_NAMED_TWIN) if lone_columns(KINDS[name])]
)
@once
@given(meaningless_names())
def test_a_model_under_a_random_name_is_scored_or_warned_of(name, new_name):
    for column in lone_columns(KINDS[name]):
        assert accounts_for(KINDS[name].frame.rename(columns={column: new_name}), [new_name])


@pytest.mark.parametrize("name", [name for name in KINDS if name != MISLED_BY_FLAGS])
@once
@given(st.data(), meaningless_names())
def test_noise_never_removes_a_model_in_silence(name, data, new_name):
    kind = KINDS[name]
    noisy = data.draw(with_noise(kind.frame))
    assert accounts_for(noisy, [column for model in kind.models for column in model])
    for column in lone_columns(kind):
        if not accounts_for(noisy.rename(columns={column: new_name}), [new_name]):
            assert not is_scored(kind.frame.rename(columns={column: new_name}), new_name)


@pytest.mark.xfail(strict=True, reason="the flags are taken for the truth, and no warning names the model")
def test_random_flags_remove_no_model_beside_one_probability():
    flags = NOISES["flags"](np.random.default_rng(6))
    assert accounts_for(KINDS[MISLED_BY_FLAGS].frame.assign(extra=flags), ["tfidf"])
