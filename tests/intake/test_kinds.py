import numpy as np
import pytest

from tests.intake.files import columns_by_model, reading
from tests.intake.kinds import KINDS


def summary(roles):
    context = {name: getattr(roles.context, name) for name in ("weight", "group", "time", "split")}
    context = {name: column.name for name, column in context.items() if column is not None}
    return roles.task, roles.truth.name, list(columns_by_model(roles).values()), context


def assert_same_models(first, second, order=slice(None)):
    assert [model.name for model in first.models] == [model.name for model in second.models]
    assert (first.classes, first.positive) == (second.classes, second.positive)
    for one, other in zip(first.models, second.models, strict=True):
        for part in ("predicted", "scores", "confidence"):
            values = getattr(one, part)
            np.testing.assert_array_equal(None if values is None else values[..., order], getattr(other, part))


@pytest.mark.parametrize("name", KINDS)
def test_roles_are_found_and_survive_being_passed_back_or_shuffled(name):
    kind = KINDS[name]
    found = reading(kind.frame)
    assert summary(found.roles) == (kind.task, kind.truth, kind.models, kind.context)

    mapping = columns_by_model(found.roles)
    for models in (mapping, [column for columns in mapping.values() for column in columns]):
        again = reading(kind.frame, models=models)
        assert summary(again.roles) == summary(found.roles)
        assert_same_models(found.predictions, again.predictions)

    order = np.random.default_rng(3).permutation(len(kind.frame))
    shuffled = reading(kind.frame.iloc[order])
    assert summary(shuffled.roles) == summary(found.roles)
    if "split" not in kind.context:
        assert_same_models(found.predictions, shuffled.predictions, order)
