"""What must hold for every kind of table, whatever its columns are called and however they are ordered."""

import json
import random
import zlib
from dataclasses import asdict

import numpy as np
import pytest

from metrics import InputError
from tests.intake.files import columns_by_model, evaluated
from tests.intake.kinds import KINDS, ROWS

# Renaming the prediction leaves these with another named one, of which it is an exact copy or by-product.
HAVE_A_NAMED_TWIN = {"codes beside names", "logs beside amounts", "the probability of the true class"}


def draws(name):
    return np.random.default_rng(zlib.crc32(name.encode()))


def understanding(result):
    uses = {use.column: (use.role, use.model, use.classes, use.level, use.scale) for use in result.data.spec.uses}
    scores = {model: figures[result.metric.key]["value"] for model, figures in result.to_dict()["models"].items()}
    return result.data.task, result.positive, uses, scores, sorted(result.warnings())


def accounts_for(frame, columns):
    """Each is scored, or named above the answer; or there is a question instead of an answer."""
    try:
        result = evaluated(frame)
    except InputError as error:
        return error.option is not None
    scored = {column for own in columns_by_model(result.data).values() for column in own}
    return all(column in scored or any(column in one for one in result.warnings()) for column in columns)


def with_random_name(kind, draw):
    """Each table in which a model of one column has a name that says nothing, and that name."""
    for column in [model[0] for model in kind.models if len(model) == 1][:2]:
        name = "".join(draw.choice(list("bcdfghjklqwz"), 7))
        yield kind.frame.rename(columns={column: name}), name


def with_noise(frame, draw):
    makers = (
        lambda: draw.random(ROWS),
        lambda: draw.normal(size=ROWS),
        lambda: draw.normal(200, 50, ROWS),
        lambda: draw.integers(0, 2, ROWS),
        lambda: draw.integers(0, 3, ROWS),
        lambda: draw.choice(["north", "south"], ROWS),
    )
    noisy = frame.assign(**{f"extra{number}": makers[draw.integers(6)]() for number in range(draw.integers(1, 12))})
    return noisy[draw.permutation(noisy.columns)]


@pytest.mark.parametrize("name", KINDS)
def test_a_clean_table_has_no_warning_and_the_order_of_its_columns_changes_nothing(name):
    frame = KINDS[name].frame
    result = evaluated(frame)
    assert result.warnings() == []
    assert list(result.to_dict()["columns"]) == list(frame.columns)
    assert all(use["reason"] for use in json.loads(json.dumps(asdict(result.data.spec)))["uses"])
    for order in (frame.columns[::-1], random.Random(name).sample(list(frame.columns), frame.shape[1])):
        assert understanding(evaluated(frame[list(order)])) == understanding(result)


@pytest.mark.parametrize("name", sorted(KINDS.keys() - HAVE_A_NAMED_TWIN))
def test_a_model_under_a_random_name_is_scored_or_warned_of(name):
    assert all(accounts_for(frame, [column]) for frame, column in with_random_name(KINDS[name], draws(name)))


@pytest.mark.parametrize("name", KINDS)
def test_noise_never_removes_a_model_in_silence(name):
    kind, draw = KINDS[name], draws(name)
    assert accounts_for(with_noise(kind.frame, draw), [column for model in kind.models for column in model])
    for frame, column in with_random_name(kind, draw):
        try:
            was_scored = any(column in own for own in columns_by_model(evaluated(frame).data).values())
        except InputError:
            continue
        assert not was_scored or accounts_for(with_noise(frame, draw), [column])
