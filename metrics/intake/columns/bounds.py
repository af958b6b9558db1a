"""Columns that give a model's quantiles, or an interval around its predictions."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.hints import Hint, hint_of
from metrics.intake.columns.positions import Position, positions_of, stem_of
from metrics.intake.recipe import Method, Recipe
from metrics.intake.table import Column
from metrics.roles import OF_RANGE, Role
from metrics.task_names import Holds

Family = dict[Column, Position]  # of one origin and one stem

_ROLE_OF_SIDE = {-1: Role.LOWER, 0: Role.MEDIAN, 1: Role.UPPER}
_STATES_LEVEL = ({"confidence", "level"}, {"interval", "level"}, {"interval", "width"}, {"nominal", "coverage"})


def find_bounds(draft: Draft) -> None:
    """A name makes a bound beside the other end, as in q10 and q90. Without it, the values must agree."""
    positions = positions_of(draft.free(), draft.truth)
    families: dict[object, Family] = defaultdict(dict)
    for column, position in positions.items():
        families[column.origin, position.stem].setdefault(column, position)
    for family in families.values():
        first = next(iter(family))
        others = [c for c in (*draft.outputs(), *draft.free()) if c.origin == first.origin and c not in family]
        named = [c for c in others if stem_of(c.words) == family[first].stem and evidence.numbers(c) is not None]
        points = [column for column in named if column in draft.outputs() or _may_be_point(column, draft.truth)]
        if ends := _ends(family, points, others, draft.truth):
            for column in ends:
                draft.assign(column, _ROLE_OF_SIDE[family[column].side], _reason(family[column]))
            _find_centre(draft, family, ends, points, [column for column in others if column not in positions])


def _ends(family: Family, points: list[Column], others: list[Column], truth: Column) -> list[Column]:
    """Those of the family that lie below or above the middle, if it is a range of predictions."""
    pairs = [
        (lower, upper)
        for lower, position in family.items()
        for upper in family
        if position.side < 0 and position.is_sure and family[upper] == replace(position, side=1)
    ]
    if pairs and _are_unrelated(pairs, truth):
        return []
    paired = [column for pair in pairs if _may_be_ends(*pair, points, others) for column in pair]
    quantiles = sorted((c for c in family if family[c].quantile), key=lambda column: family[column].quantile or 0)
    if paired or _rise_as_quantiles(quantiles, family, points, truth):
        return [c for c in family if c in paired or (family[c].level and (family[c].is_sure or not paired))]
    return []


def _are_unrelated(pairs: list[tuple[Column, Column]], truth: Column) -> bool:
    """In no order and off the truth's scale, as a survey's answers q10 and q90 are. Swapped ends are in an order."""
    is_unordered = 0.1 < np.mean([_share_in_order(*pair) for pair in pairs]) < 0.9
    return bool(is_unordered) and all(evidence.explained(truth, end) < -3 for pair in pairs for end in pair)


def _rise_as_quantiles(quantiles: list[Column], family: Family, points: list[Column], truth: Column) -> bool:
    """For levels without their other ends, and numbers that may be no levels."""
    if not quantiles or evidence.numbers(truth) is None or evidence.class_count(truth) <= 2:
        return False
    low, high = quantiles[0], quantiles[-1]
    first, last = family[low].quantile or 0, family[high].quantile or 0
    are_sure = all(family[column].is_sure for column in quantiles)
    if len(quantiles) == 1:
        beside = [(low, point) if first < 0.5 else (point, low) for point in points if hint_of(point)]
        is_usual = round(100 * first, 4) % 2.5 == 0 or first == 0.99  # unlike p1 and q3
        return are_sure and is_usual and any(_share_in_order(*pair) > 0.9 and _move_together(*pair) for pair in beside)
    if last - first < 0.2 or not (are_sure or first < 0.5 < last) or _share_in_order(low, high) < 0.9:
        return False
    is_on_scale = max(evidence.explained(truth, column) for column in quantiles) > -3
    return is_on_scale and _share_in_order(truth, high) - _share_in_order(truth, low) > (last - first) / 3


def _reason(position: Position) -> str:
    if position.quantile is None:
        return "Its name marks an end of an interval."
    return f"Its name marks the {position.quantile:g} quantile."


def _find_centre(draft: Draft, family: Family, ends: list[Column], points: list[Column], others: list[Column]) -> None:
    """The column that the bounds are named after is a prediction. Failing that the median is, or else their middle."""
    medians = [column for column, position in family.items() if position.side == 0]
    stem = family[ends[0]].stem
    if medians and not points and not stem:  # as in ridge, p10, p50, p90
        inside = [c for c in others if hint_of(c, draft.truth) >= Hint.MODEL and _lies_within(c, ends, family)]
        points = [c for c in inside if not stem_of(c.words) - vocabulary.FILLER - set(draft.truth.words)]
    is_named = not stem or hint_of(ends[0]) >= Hint.LIKELY
    for column in points or [one for one in medians if is_named or evidence.explained(draft.truth, one) > -3]:
        draft.add_output(column, "It has the bounds of an interval beside it.")
    for column in medians if points else ():
        draft.assign(column, Role.MEDIAN, f"It is the median beside {points[0].name}.")
    if not points and not medians and draft.settings.models is None:
        _stand_in(draft, family, ends, others)


def _stand_in(draft: Draft, family: Family, ends: list[Column], others: list[Column]) -> None:
    """A model that gives only bounds is still a model: their middle is its prediction, or else the most central."""
    rivals = [column for column in others if evidence.numbers(column) is not None]
    if family[ends[0]].stem and hint_of(ends[0]) >= Hint.LIKELY:  # it has a name, so it is no other named model's
        rivals = [column for column in rivals if not stem_of(column.words) - vocabulary.FILLER]
    is_rivalled = any(
        hint_of(c) >= Hint.LIKELY or c in draft.outputs() or _lies_within(c, ends, family) for c in rivals
    )
    if is_rivalled or evidence.class_count(draft.truth) <= 2:
        return
    sides = ([column for column in ends if family[column].side == side] for side in (-1, 1))
    inner = [min(side, key=lambda column: family[column].level or 1) for side in sides if side]
    first = inner[0]
    header = " ".join([*(word for word in first.words if word in family[first].stem), "centre"])
    name = f"{first.owner}: {header}" if first.owner else header
    centre = middle_of(inner)
    if evidence.explained(draft.truth, centre) > -3:
        source = f"the middle between {first.name} and {inner[1].name}" if len(inner) > 1 else first.name
        draft.add_output(draft.add_column(replace(centre, name=name, header=header)), f"It was added: {source}.")
        draft.note(f"There is no point prediction or median beside {first.name}, so {source} stands in for one.")


def middle_of(ends: list[Column]) -> Column:
    middle = ends[0].holding(np.mean([column.require_numbers("role_of") for column in ends], axis=0))
    return replace(middle, recipe=Recipe(Method.MEAN, tuple(column.name for column in ends)))


def _lies_within(column: Column, ends: list[Column], family: Family) -> bool:
    outer = max(family[end].level or 1 for end in ends)
    pairs = [(c, column) if family[c].side < 0 else (column, c) for c in ends if (family[c].level or 1) == outer]
    return all(_share_in_order(*pair) > 0.9 for pair in pairs)


def attach_bounds(draft: Draft) -> None:
    """Each goes to the model that it is named after, or else surrounds. A model has one column at each level."""
    if not (ends := draft.having(*OF_RANGE)):
        return
    predictions = draft.having(Role.PREDICTION, Role.HIDDEN) if draft.truth_holds == Holds.AMOUNTS else []
    positions, stated = positions_of([*ends, *predictions], draft.truth), _stated_level(draft)
    taken: set[tuple[str, Role, float | None]] = set()
    for column in sorted(ends, key=lambda end: (end not in draft.chosen, -_reach(end, draft))):
        use, position = draft.uses[column], positions.get(column)
        around = _surrounded(column, positions, predictions, draft)
        model = use.model or (draft.uses[around].model if around else None)
        level = None if use.role == Role.MEDIAN else (position and position.level) or stated
        if column.cells.null_count == len(column.cells):  # in a long table, a level that only other models have
            draft.refine(column, role=Role.DERIVED, reason="It is empty.")
        elif model and (model, use.role, level) not in taken:
            taken.add((model, use.role, level))
            side = next(side for side, role in _ROLE_OF_SIDE.items() if role == use.role)
            draft.refine(column, model=model, level=level, quantile=Position(side, frozenset(), level).quantile)
        elif around or draft.truth_holds != Holds.AMOUNTS or hint_of(column):
            draft.refine(column, role=Role.DERIVED, reason="It bounds no interval that is scored.")
        else:
            draft.refine(column, role=Role.FEATURE, reason="It does not lie around any model's predictions.")
    for column in predictions:
        has_range = any(model == draft.uses[column].model for model, _, _ in taken)
        if has_range and column in positions and positions[column].side == 0:
            draft.refine(column, quantile=0.5)


def _stated_level(draft: Draft) -> float | None:
    """Some tools give the level in a column of its own, the same in every row."""
    for column in draft.columns:
        if set(column.words) in _STATES_LEVEL and len(values := np.unique(evidence.known_numbers(column))) == 1:
            level = float(values[0] / 100 if values[0] > 1 else values[0])
            return level if 0.5 <= level < 1 else None
    return None


def _may_be_ends(lower: Column, upper: Column, points: list[Column], others: list[Column]) -> bool:
    """A word such as min or low marks a bound only in a prediction's name, and in order: not in temp_min.

    Where no column is named as a prediction, vendor_min may still bound vendor.
    """
    if vocabulary.MAYBE_LOWER.isdisjoint(lower.words):
        return True
    rest = names.less(lower.words, vocabulary.MAYBE_LOWER)
    has_namesake = any(point.words == rest for point in points) and all(hint_of(c) < Hint.LIKELY for c in others)
    return bool(hint_of(lower) or has_namesake) and _share_in_order(lower, upper) > 0.95


def _may_be_point(column: Column, truth: Column) -> bool:
    is_named = hint_of(column) or stem_of(column.words) or names.only(column.words, vocabulary.CENTRE | {"point"})
    is_like = hint_of(column) >= Hint.LIKELY or evidence.explained(truth, column) > -3
    return bool(is_named) and is_like and not names.says_by_product(column.words) and column.words[-1:] != ("median",)


def _surrounded(end: Column, positions: Family, predictions: list[Column], draft: Draft) -> Column | None:
    use, position = draft.uses[end], positions.get(end)
    stem = position.stem if position else frozenset()
    near = [column for column in predictions if column.owner == end.owner] or predictions
    for column in near:
        own = positions.get(column)
        if position and stem in (stem_of(column.words), own and (own.is_sure or not own.side) and own.stem):
            return column
    if end not in draft.chosen:
        in_order = {c: _share_in_order(end, c) if use.role == Role.LOWER else _share_in_order(c, end) for c in near}
        # A mean need not lie between the quantiles near the median.
        is_inner = use.role == Role.MEDIAN or (position is not None and (position.level or 1) < 0.75)
        near = [c for c in near if (is_inner or in_order[c] > 0.95) and (not stem or _move_together(end, c))]
    return max(near, key=lambda column: evidence.association(end, column), default=None)


def _move_together(first: Column, second: Column) -> bool:
    return evidence.association(first, second) > 0.8


def _share_in_order(lower: Column, upper: Column) -> float:
    low, high = evidence.numbers(lower), evidence.numbers(upper)
    return 0.0 if low is None or high is None else 1 - float(np.mean(low > high))


def _reach(end: Column, draft: Draft) -> float:
    """How far out an end lies. The wider of two intervals is preferred, since the narrower is for the mean."""
    mean = float(evidence.known_numbers(end).sum()) / max(1, len(evidence.known_numbers(end)))
    return mean if draft.uses[end].role == Role.UPPER else -mean
