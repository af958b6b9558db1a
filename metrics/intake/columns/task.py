"""What the truth holds, and so the task. The other steps ask only what it holds."""

import numpy as np

from metrics.base.errors import Remedy
from metrics.intake import limits, names, vocabulary
from metrics.intake.audit import FEWEST_ROWS
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import CHOSEN, Draft
from metrics.intake.columns.families import probability_sets
from metrics.intake.columns.hints import Hint, hint_of, is_bare_score, own_words
from metrics.intake.table import Column
from metrics.roles import SCORED, Role
from metrics.task_names import TASK_FACTS, Holds, TaskName

_FEWEST_AMOUNTS = 5
_SURELY_CODES = 10
_FEW_CODES = 20


def find_task(draft: Draft) -> None:
    """Whether the classes are two or more is settled again once the models' own classes are known."""
    if draft.settings.task is None:
        holds, reason = _detected(draft)
    else:
        holds, reason = TASK_FACTS[draft.settings.task].truth, CHOSEN
        draft.said_to_hold = holds
    if holds == Holds.AMOUNTS and evidence.numbers(draft.truth) is None:
        draft.truth.require_numbers("task")
    settle_task(draft, holds)
    draft.settle(task_reason=reason)
    if draft.settings.task is None and holds == Holds.MANY_CLASSES and _may_be_amounts(draft):
        draft.note(
            f"{draft.truth.name} is read as classes, so a near miss is as wrong as a far one. "
            "If it holds amounts, choose regression as the task."
        )


def _may_be_amounts(draft: Draft) -> bool:
    """Whole numbers whose misses are mostly by one, as ratings' are."""
    actual = evidence.numbers(draft.truth)
    if actual is None or evidence.class_count(draft.truth) < _FEWEST_AMOUNTS:
        return False
    called = (evidence.numbers(column) for column in _likeliest(draft)[:1] if evidence.is_whole(column))
    gaps = next((np.abs(actual - one) for one in called if one is not None), np.zeros(0))
    return bool(np.count_nonzero(gaps == 1) > 2 * np.count_nonzero(gaps > 1) + FEWEST_ROWS)


def settle_task(draft: Draft, holds: Holds) -> None:
    """The task is the one that the user chose if it fits such a truth, and otherwise the first that does."""
    fitting, chosen = tasks_for(holds), draft.settings.task
    draft.truth_holds = holds
    draft.settle(task=chosen if chosen in fitting else fitting[0])


def without_truth() -> Remedy:
    """For a question that has no answer if the file holds no truth at all."""
    return Remedy("They are item scores", {"task": tasks_for(Holds.NOTHING)[0]})


def tasks_for(holds: Holds) -> list[TaskName]:
    return [name for name, facts in TASK_FACTS.items() if facts.truth == holds]


def _detected(draft: Draft) -> tuple[Holds, str]:
    if _has_bounded_amounts(draft):
        holds, reason = Holds.AMOUNTS, "The predictions have bounds, so the truth holds amounts."
    elif _has_forecast_counts(draft):
        holds, reason = Holds.AMOUNTS, "The truth holds counts that are forecast over time."
    else:
        holds, reason = _by_values(draft.truth, _likeliest(draft), bool(draft.having(Role.SCORE, Role.CONFIDENCE)))
    if holds == Holds.AMOUNTS and (named := _names_of_codes(draft)):
        return Holds.MANY_CLASSES, f"The truth holds the codes of the classes in {named.name}."
    return holds, reason


def _has_bounded_amounts(draft: Draft) -> bool:
    """Bounds mean amounts, since class codes have no interval. Bounds within 0 to 1 may be a probability's."""
    has_bounds = not all(map(evidence.is_probability, draft.having(Role.UPPER)))
    return has_bounds and evidence.numbers(draft.truth) is not None and evidence.class_count(draft.truth) > 2


def _has_forecast_counts(draft: Draft) -> bool:
    """Demand that is mostly zero takes few values, and so would pass for class codes."""
    is_named = {"unique_id", "ds", "y"} <= set(draft.table.names)
    if not (draft.having(Role.CUTOFF) or is_named) or draft.having(Role.SCORE, Role.CONFIDENCE):
        return False
    is_classed = any(names.has(column.words, vocabulary.CLASS | vocabulary.PROBABILITY) for column in draft.columns)
    return not is_classed and evidence.is_whole(draft.truth) and (is_named or evidence.class_count(draft.truth) > 2)


def _names_of_codes(draft: Draft) -> Column | None:
    if any(map(evidence.is_fractional, [draft.truth, *_likeliest(draft)])):
        return None
    words = (column for column in draft.free() if evidence.numbers(column) is None and not column.is_dated())
    return next((column for column in words if evidence.are_copies(draft.truth, column)), None)


def _likeliest(draft: Draft) -> list[Column]:
    """The predictions to judge the truth by."""
    truth, known = draft.truth, draft.having(*SCORED)
    if draft.settings.models is not None:
        return known
    free = [c for c in draft.free() if not evidence.is_id(c) and not c.is_dated()]
    hints = {c: hint_of(c, truth) for c in free if not names.says_by_product(own_words(c, truth))}
    possible = [column for column, hint in hints.items() if Hint.NONE < hint < Hint.MODEL]
    if sure := known + [column for column, hint in hints.items() if hint >= Hint.MODEL]:
        return sure + [column for column in possible if evidence.is_probability(column)]
    return (
        possible + [column for column in free if column not in possible and evidence.fit(truth, column) > 0.2] or free
    )


def _by_values(truth: Column, predicted: list[Column], has_scores: bool) -> tuple[Holds, str]:
    if evidence.is_fractional(truth):
        return Holds.AMOUNTS, "The truth holds amounts."
    count = evidence.class_count(truth) - len(evidence.stray_classes(truth))
    classes = Holds.TWO_CLASSES if count <= 2 else Holds.MANY_CLASSES
    if evidence.numbers(truth) is None:
        return classes, "The truth holds labels."

    if has_scores or any(len(column.glance().parts()) >= count for column in predicted):
        return classes, "The truth holds class codes, with scores beside them."
    numeric = [column for column in predicted if evidence.numbers(column) is not None]
    fractional = [column for column in numeric if evidence.is_fractional(column)]
    if predicted and not numeric and count <= _FEW_CODES:
        return classes, "The predictions hold labels."
    if (
        count == 1
        and not all(map(evidence.is_probability, fractional))
        and not any(is_bare_score(column.words) for column in fractional)
    ):
        return Holds.AMOUNTS, "The truth is one number, and the predictions are amounts."
    if count <= 2 and any(set(evidence.known_numbers(truth)) <= codes for codes in ({0, 1}, {-1, 1})):
        return classes, "The truth has two values." if count == 2 else "The truth holds a class code."
    if fractional and count <= limits.CLASSES.most and _are_class_scores(truth, count, numeric, fractional):
        return classes, "The truth holds class codes, with scores beside them."
    if fractional or not numeric:
        return Holds.AMOUNTS, "The truth holds whole numbers, but the predictions are fractional."
    if _are_codes(truth, count, numeric[0]):
        return classes, "The truth and the predictions share a set of whole numbers, read as class codes."
    return Holds.AMOUNTS, "The truth holds whole numbers that behave as amounts."


def _are_class_scores(truth: Column, count: int, numeric: list[Column], fractional: list[Column]) -> bool:
    """The fractions are scores for classes, and not predictions of counts or ratings that lie between 0 and 1."""
    if len(fractional) >= count > 2 and evidence.classes_named_by(truth, fractional) == 1:
        return evidence.sum_to(fractional) or not _predict_amounts(truth, fractional)
    if any(len(scores) >= count for scores in probability_sets(fractional)):
        return True
    if not all(map(evidence.is_probability, fractional)):
        return False
    return (
        all(names.has(column.words, vocabulary.PROBABILITY) for column in fractional)
        or (len(fractional) < len(numeric) and any(names.says_score(column.words) for column in fractional))
        or (count == 2 and evidence.known_numbers(truth).min() > 0)
    )


def _predict_amounts(truth: Column, columns: list[Column]) -> bool:
    """Each follows the truth as an amount, so they are models: pred_1, pred_2 and pred_3 beside ratings of 1 to 3."""
    return all(evidence.explained(truth, column) > -0.5 for column in columns) and not evidence.sum_to(columns[:3])


def _are_codes(truth: Column, count: int, predicted: Column) -> bool:
    name = (*truth.words, *predicted.words)
    shared = evidence.shared_labels(truth, predicted)
    if names.has(name, vocabulary.CLASS) and shared >= 0.4:
        return True
    if shared < 0.6 or count > limits.CLASSES.most or names.has(name, vocabulary.AMOUNT):
        return False
    actual, called = evidence.numbers(truth), evidence.numbers(predicted)
    assert actual is not None and called is not None
    gaps = np.abs(actual - called)
    exact = np.mean(gaps == 0)
    if count < len(truth.cells) and (count <= _SURELY_CODES or (count <= _FEW_CODES and exact >= 0.4)):
        return True
    # A wrong class is any other code, whereas a wrong amount is a nearby one.
    misses = gaps[gaps > 0]
    is_scattered = not len(misses) or misses.mean() > 0.6 * np.nanstd(actual)
    is_often_right = exact >= min(0.2, 0.02 + 3 * evidence.chance_agreement(truth))
    return bool(is_scattered and is_often_right and 2 * count <= len(truth.cells))
