"""Columns that give a prediction interval around a model's predictions."""

import re
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np

from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.hints import Hint, hint_of, own_words
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.task_names import Holds

_QUANTILE = re.compile(r"(?i)(?:(?:^|[^a-z])(?:q|p|quantile|percentile)[ _-]?|^(?=0\.)| (?=.*%$))(\d*\.?\d+)%?$")
_LOWER, _UPPER = vocabulary.LOWER_BOUND | vocabulary.MAYBE_LOWER, vocabulary.UPPER_BOUND | vocabulary.MAYBE_UPPER
_NOT_STEM = vocabulary.BOUND | _LOWER | _UPPER | vocabulary.PREDICTION | vocabulary.CENTRE | {"y", "point"}


@dataclass(frozen=True)
class _Position:
    """Where a name puts its column in a model's range of predictions."""

    side: int  # −1 below the middle, 0 at the median, 1 above
    stem: frozenset[str]
    level: float | None = None  # of the interval that it ends


def find_bounds(draft: Draft) -> None:
    """A name makes a bound only beside the other end: yhat_lower and yhat_upper, or q10 and q90."""
    numeric = [column for column in draft.free() if evidence.numbers(column) is not None]
    positions = {column: position for column in numeric if (position := _position(column, draft.truth))}
    for lower, upper in permutations(positions, 2):
        is_pair = positions[lower].side < 0 and positions[upper] == replace(positions[lower], side=1)
        if is_pair and lower.origin == upper.origin and _may_be_ends(lower, upper):
            draft.assign(lower, Role.LOWER, f"It bounds an interval, with {upper.name}.")
            draft.assign(upper, Role.UPPER, f"It bounds an interval, with {lower.name}.")
            own = [column for column in (*draft.outputs(), *numeric) if column.origin == lower.origin]
            _find_centre(draft, own, positions, positions[lower].stem)


def _find_centre(draft: Draft, columns: list[Column], positions: dict[Column, _Position], stem: frozenset[str]) -> None:
    """The column that the bounds are named after is a prediction. Failing such a column, the median is."""
    points = [c for c in columns if c not in positions and _stem(c.words) == stem and _may_be_point(c, draft.truth)]
    medians = [column for column in columns if positions.get(column) == _Position(0, stem)]
    for column in points or [median for median in medians if evidence.explained(draft.truth, median) > -3]:
        draft.add_output(column, "It has the bounds of an interval beside it.")
    for column in medians if points else ():
        draft.assign(column, Role.DERIVED, f"It is the median beside {points[0].name}.")


def attach_bounds(draft: Draft) -> None:
    """Each bound goes to the model that it is named after, or else surrounds. A model has one pair at each level."""
    predictions = draft.having(Role.PREDICTION, Role.HIDDEN) if draft.truth_holds == Holds.AMOUNTS else []
    taken: set[tuple[str, Role, float | None]] = set()
    ends = draft.having(Role.LOWER, Role.UPPER)
    for column in sorted(ends, key=lambda end: (end not in draft.chosen, -_reach(end, draft))):
        use, position = draft.uses[column], _position(column, draft.truth)
        around = _surrounded(column, position, predictions, draft)
        model = use.model or (draft.uses[around].model if around else None)
        level = position.level if position else None
        if model and (model, use.role, level) not in taken:
            taken.add((model, use.role, level))
            draft.refine(column, model=model, level=level)
        elif around or draft.truth_holds != Holds.AMOUNTS or hint_of(column):
            draft.refine(column, role=Role.DERIVED, reason="It bounds no interval that is scored.")
        else:
            draft.refine(column, role=Role.FEATURE, reason="It does not lie around any model's predictions.")


def _position(column: Column, truth: Column) -> _Position | None:
    own = own_words(column, truth)
    is_lower, is_upper = not _LOWER.isdisjoint(own), not _UPPER.isdisjoint(own)
    if is_lower != is_upper:
        level = next((word for word in reversed(own) if word.isdigit() and 50 <= int(word) < 100), None)
        stem = _stem(names.words(column.header.removesuffix(".0"))) - {level}
        return _Position(1 if is_upper else -1, stem, int(level) / 100 if level else None)
    if own[-1:] == ("median",):
        return _Position(0, _stem(column.words))
    if (found := _QUANTILE.search(column.header)) and any(word.isdigit() for word in own):
        share = float(found[1]) if float(found[1]) < 1 else float(found[1]) / 100
        stem = _stem(names.words(column.header[: found.start()]))
        if 0 < share < 1:
            return _Position(int(np.sign(share - 0.5)), stem, round(abs(2 * share - 1), 6) or None)
    return None


def _stem(name: names.Words) -> frozenset[str]:
    return frozenset(name) - _NOT_STEM


def _may_be_ends(lower: Column, upper: Column) -> bool:
    """A word such as min or low marks a bound only in a prediction's name, and in order: not in temp_min."""
    if vocabulary.MAYBE_LOWER.isdisjoint(lower.words):
        return True
    return bool(hint_of(lower)) and _share_in_order(lower, upper) > 0.95


def _may_be_point(column: Column, truth: Column) -> bool:
    is_named = hint_of(column) or _stem(column.words) or names.only(column.words, vocabulary.CENTRE)
    is_like = hint_of(column) >= Hint.LIKELY or evidence.explained(truth, column) > -3
    return bool(is_named) and is_like and not names.says_by_product(column.words)


def _surrounded(end: Column, position: _Position | None, predictions: list[Column], draft: Draft) -> Column | None:
    use, stem = draft.uses[end], position.stem if position else frozenset()
    near = [column for column in predictions if column.owner == end.owner] or predictions
    for column in near:
        own = _position(column, draft.truth)
        if position and stem == (own.stem if own else _stem(column.words)):
            return column
    if end not in draft.chosen:
        in_order = {c: _share_in_order(end, c) if use.role == Role.LOWER else _share_in_order(c, end) for c in near}
        near = [c for c in near if in_order[c] > 0.95 and (not stem or evidence.association(end, c) > 0.8)]
    return max(near, key=lambda column: evidence.association(end, column), default=None)


def _share_in_order(lower: Column, upper: Column) -> float:
    low, high = evidence.numbers(lower), evidence.numbers(upper)
    return 0.0 if low is None or high is None else 1 - float(np.mean(low > high))


def _reach(end: Column, draft: Draft) -> float:
    """How far out an end lies. The wider of two intervals is preferred, since the narrower is for the mean."""
    mean = float(evidence.known_numbers(end).sum()) / max(1, len(evidence.known_numbers(end)))
    return mean if draft.uses[end].role == Role.UPPER else -mean
