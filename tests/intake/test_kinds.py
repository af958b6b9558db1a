import numpy as np
import pytest

from tests.intake.files import columns_by_model, read
from tests.intake.kinds import KINDS


def summary(data):
    context = {role: column for role in ("weight", "group", "time", "split") if (column := data.spec.column_for(role))}
    return data.spec.task, data.actual_name, list(columns_by_model(data).values()), context


def assert_same_models(first, second, order=slice(None)):
    assert [model.name for model in first.models] == [model.name for model in second.models]
    assert (first.spec.classes, first.spec.positive) == (second.spec.classes, second.spec.positive)
    for one, other in zip(first.models, second.models, strict=True):
        for part in ("predicted", "labels", "scores", "confidence"):
            values = getattr(one, part, None)
            np.testing.assert_array_equal(None if values is None else values[..., order], getattr(other, part, None))


@pytest.mark.parametrize("name", KINDS)
def test_roles_are_found_and_survive_being_passed_back_or_shuffled(name):
    kind = KINDS[name]
    found = read(kind.frame)
    assert summary(found) == (kind.task, kind.truth, kind.models, kind.context)
    assert not found.spec.targets

    mapping = columns_by_model(found)
    for models in (mapping, [column for columns in mapping.values() for column in columns]):
        again = read(kind.frame, models=models)
        assert summary(again) == summary(found)
        assert_same_models(found, again)

    order = np.random.default_rng(3).permutation(len(kind.frame))
    shuffled = read(kind.frame.iloc[order])
    assert summary(shuffled) == summary(found)
    if "split" not in kind.context:
        assert_same_models(found, shuffled, order)
