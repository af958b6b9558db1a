"""A classifier whose labels or scores are not written as the truth is."""

from collections.abc import Iterator

import numpy as np
import scipy  # which loads its submodules on first use

from metrics.base.arrays import Floats, Ints
from metrics.base.errors import Remedy
from metrics.base.text import counted, listing, percent
from metrics.command_line import joined
from metrics.intake.audit import FEWEST_ROWS, glance_at, may_mark_gaps, stands_apart
from metrics.intake.cells.labels import as_number
from metrics.intake.placeholders import may_hold_places
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.intake.values import UNDO
from metrics.roles import Role, Scale
from metrics.tasks.classification.outputs import Classes, Classifier, ScoreModel

_GAIN = 0.25  # in accuracy, for another reading to be the likelier one
_FINE_GRAINED = 50  # different scores
_MANY = 0.15  # of the rows


def audit(data: Classes) -> list[Entry]:
    """For each model, only the first check that applies is told, since the later ones follow from it."""
    glance, entries = glance_at(data), list(_gap_codes(data))
    zeros = {model.name: 0.0 for model in glance.models if _has_unreal_zeros(glance, model)}
    entries += may_hold_places(data, zeros, "which comes true far more often than the next lowest scores do")
    for model, glanced in zip(data.models, glance.models, strict=True):
        checks = (
            check(glance, glanced) for check in (_shifted_codes, _mixed_percentages, _contradicted_labels, _class_order)
        )
        entries += filter(None, [next(filter(None, checks), None) or _unknown_classes(data, model)])
    return entries


def _gap_codes(data: Classes) -> Iterator[Entry]:
    numbers = _class_numbers(data)
    if len(numbers) < 3 or np.isnan(numbers).any():
        return
    is_called = np.zeros(len(numbers), bool)
    for model in data.models:
        if model.labels is not None:
            is_called[model.labels] = True
        if isinstance(model, ScoreModel):
            is_called |= model.scores.any(axis=1)
    for code in (numbers.min(), numbers.max()):
        if stands_apart(code, numbers[numbers != code], np.append(numbers[is_called], np.inf)):
            yield may_mark_gaps(data, code, int(data.class_rows()[numbers == code].sum()))


def _has_unreal_zeros(data: Classes, model: Classifier) -> bool:
    if not (data.is_binary and isinstance(model, ScoreModel) and model.are_probabilities):
        return False
    chances = 1 - model.scores if model.is_mirrored else model.scores
    if not FEWEST_ROWS <= (zeros := np.count_nonzero(chances == 0)) <= len(data) - 3 * FEWEST_ROWS:
        return False
    if len(np.unique(chances)) < _FINE_GRAINED:  # a tree's pure leaves are often overfitted
        return False
    came_true = data.actual != model.is_mirrored
    is_low = (chances > 0) & (chances <= np.quantile(chances[chances > 0], 1 / 3))
    rate, low_rate = came_true[chances == 0].mean(), came_true[is_low].mean()
    pooled = came_true[is_low | (chances == 0)].mean()
    by_chance = np.sqrt(pooled * (1 - pooled) * (1 / zeros + 1 / np.count_nonzero(is_low)))
    return bool(rate > max(2 * low_rate, low_rate + 3 * by_chance))


def _mixed_percentages(data: Classes, model: Classifier) -> Entry | None:
    """Fractions among percentages are read as under 1%, and then come true far too often."""
    uses = [use for use in data.spec.models().get(model.name, ()) if use.scale == Scale.PERCENT]
    if not (uses and data.is_binary and isinstance(model, ScoreModel)):
        return None
    is_tiny = (1 - model.scores if model.is_mirrored else model.scores) <= 0.01
    came_true = data.actual[is_tiny] != model.is_mirrored
    if len(came_true) < FEWEST_ROWS or came_true.sum() < 5 or came_true.mean() < 0.05:
        return None
    return doubt(
        f"{uses[0].column} may mix percentages with fractions. It was read as percentages, yet its rows of 1 or less "
        f"come true {percent(came_true.mean(), 2)} of the time. Write every row in one way.",
        accepting(f"mixed:{model.name}"),
    )


def _class_numbers(data: Classes) -> Floats:
    return np.array([np.nan if (number := as_number(name)) is None else number for name in data.classes])


def _shifted_codes(data: Classes, model: Classifier) -> Entry | None:
    if model.labels is None or len(data.classes) < 3:
        return None
    codes = _class_numbers(data)
    actual, called = codes[data.actual], codes[model.labels]
    for scale, side in ((Scale.ONE_HIGHER, "higher"), (Scale.ONE_LOWER, "lower")):
        right, shifted = np.mean(actual == called), np.mean(actual == UNDO[scale](called))
        fits_better = np.isin(UNDO[scale](called), actual).mean() > np.isin(called, actual).mean()
        if shifted > max(right + _GAIN, 2 * right) and (fits_better or len(data) >= 30):
            (use,) = data.spec.having(Role.PREDICTION, model=model.name)
            return doubt(
                f"The codes of {use.column} seem shifted: one {side} than those of {data.actual_name} in "
                f"{percent(shifted, 2)} of the rows, and equal in {percent(right, 2)}.",
                Remedy("Shift them back", {"scale_of": {use.column: scale}}),
                accepting(f"shift:{model.name}"),
            )
    return None


def _unknown_classes(data: Classes, model: Classifier) -> Entry | None:
    if model.labels is None:
        return None
    actual, called = (np.bincount(codes, minlength=len(data.classes)) for codes in (data.actual, model.labels))
    unknown = np.flatnonzero((called > 0) & (actual == 0))
    if not len(unknown) or np.count_nonzero(actual) < 2:
        return None
    note = (
        f"{model.name} predicts {counted(len(unknown), 'class', 'classes')} that {data.actual_name} never has: "
        f"{listing([data.classes[code] for code in unknown])}. Those predictions count as wrong."
    )
    # Where most classes have a row or two, it is no surprise that some have none.
    is_serious = called[unknown].sum() > _MANY * len(data) and 2 * np.count_nonzero(actual) <= len(data)
    return doubt(note, accepting(f"unknown_classes:{model.name}")) if is_serious else Entry(note)


def _contradicted_labels(data: Classes, model: Classifier) -> Entry | None:
    if not isinstance(model, ScoreModel) or model.labels is None or len(data) < FEWEST_ROWS:
        return None
    if model.scores.ndim > 1:
        wrong = np.mean(model.scores[model.labels, np.arange(len(data))] < model.scores.max(axis=0))
    else:  # at the threshold that suits the labels best
        is_positive = model.labels == 1
        in_order = is_positive[np.lexsort((is_positive, model.scores))]
        wrong = np.cumsum([np.count_nonzero(~in_order), *np.where(in_order, 1, -1)]).min() / len(data)
    if wrong < _MANY:
        return None
    (labels,) = data.spec.having(Role.PREDICTION, model=model.name)
    scores = data.spec.having(Role.SCORE, Role.CONFIDENCE, model=model.name)
    apart = {labels.column: labels.column, **{use.column: scores[0].column for use in scores}}
    return doubt(
        f"The scores of {model.name} contradict its labels in {percent(wrong, 2)} of the rows. They may be for the "
        "classes in another order, or come from another model.",
        *_reordering(data, model, model.labels),
        Remedy("Score them apart", {"model_of": apart}),
        accepting(f"contradiction:{model.name}"),
    )


def _class_order(data: Classes, model: Classifier) -> Entry | None:
    if model.labels is not None or not (remedies := _reordering(data, model, data.actual)):
        return None
    sentence = f"The scores of {model.name} match {data.actual_name} far better with their classes in another order."
    return doubt(sentence, *remedies, accepting(f"class_order:{model.name}"))


def _reordering(data: Classes, model: Classifier, labels: Ints) -> list[Remedy]:
    """Where the scores would give these labels far more often if they were for other classes."""
    count = len(data.classes)
    if not isinstance(model, ScoreModel) or data.is_binary or len(data) < 6 * count:
        return []
    called = model.scores.argmax(axis=0)
    together = np.bincount(called * count + labels, minlength=count**2).reshape(count, count)
    order = scipy.optimize.linear_sum_assignment(together, maximize=True)[1]
    if np.mean(order[called] == labels) < np.mean(called == labels) + max(_GAIN, 2 / np.sqrt(len(data))):
        return []
    renamed = {name: data.classes[code] for name, code in zip(data.classes, order, strict=True)}
    uses = data.spec.having(Role.SCORE, model=model.name)
    classes = {use.column: [renamed.get(name, name) for name in use.classes] for use in uses}
    written = {column: joined(own, ",") if len(own) > 1 else own[0] for column, own in classes.items()}
    return [Remedy("Reorder the classes", {"class_of": written})]
