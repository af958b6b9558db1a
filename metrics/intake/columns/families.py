"""Sets of columns that give one score for each class."""

import re
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np
import scipy  # which loads its submodules on first use

from metrics.base.memo import memo
from metrics.intake import limits
from metrics.intake.cells.labels import label_key
from metrics.intake.columns import evidence
from metrics.intake.columns.class_names import class_names
from metrics.intake.table import Column

_MOST_SOLVED = 100  # columns

_MOST_SPARE = 20  # values


@dataclass(frozen=True)
class ScoreFamily:
    """One model's scores: several columns, or one column of lists."""

    columns: tuple[Column, ...]
    classes: tuple[str, ...]  # one for each score; empty where the names do not say
    stem: tuple[str, ...]

    @property
    def scores(self) -> tuple[Column, ...]:
        return self.columns[0].glance().parts() if _lists_classes(self.columns[0]) else self.columns

    @property
    def may_be_two_models(self) -> bool:
        """Nothing but their sum ties them, and a model sums to 1 with an inverted copy of itself too."""
        return len(self.columns) == 2 and not (self.classes or self.stem or differing_parts(self.columns)[0])


def find_families(columns: Sequence[Column], truth: Column) -> list[ScoreFamily]:
    """`columns` are in order of name, as are the scores of a family whose classes are open."""
    classes = class_names(truth)
    by_stem: dict[Hashable, dict[str, Column]] = defaultdict(dict)
    for column in columns:
        if evidence.numbers(column) is not None and (named := classes.named_inside(column.header)):
            by_stem[column.origin, named.stem].setdefault(named.label, column)
    complete = [list(members.values()) for members in by_stem.values() if len(members) == len(classes.classes) > 1]
    sets = [own for own in complete if total_of(own)]
    sets += probability_sets(_outside(sets, columns))
    sets += [own for own in complete if _outside(sets, own) == own and _are_raw_scores(own)]
    count = len(classes.classes) - len(evidence.stray_classes(truth))
    lists = [c for c in _outside(sets, columns) if _may_list(c, len(classes.classes)) and _lists_classes(c)]
    lists = [column for column in lists if not evidence.shared_labels(truth, column)]
    found = [_family(own, truth) for own in sets] + [_of_lists(column, truth) for column in lists]
    return [family for family in found if family.classes or len(family.scores) == count > 1]


def probability_sets(columns: Sequence[Column]) -> list[list[Column]]:
    """Columns that sum to 1, or to 100, in every row. Those whose names start or end alike are tried first."""
    shares = list(filter(_could_be_share, columns))
    sets: list[list[Column]] = []
    for stem in (slice(-1), slice(1, None), slice(1)):
        groups = defaultdict(list)
        for column in _outside(sets, shares):
            groups[column.origin, column.words[stem]].append(column)
        sets += filter(_is_set, groups.values())
    while group := _summing_to_one(list(filter(evidence.is_soft_probability, _outside(sets, shares)))):
        sets.append(group)
    return sets


def total_of(columns: Sequence[Column]) -> int | None:
    return next((total for total in (1, 100) if evidence.sum_to(columns, total)), None)


def differing_parts(columns: Sequence[Column]) -> tuple[str, dict[str, Column]]:
    """What the headers share, and each column by the rest of its header: cat and dog for p_cat and p_dog."""
    pieces = [re.findall(r"[^\W\d_]+|\d+|.", column.header) for column in columns]
    start = _shared_start([own[:-1] for own in pieces])
    end = _shared_start([own[:start:-1] for own in pieces])
    shared = "".join(pieces[0][:start] + pieces[0][len(pieces[0]) - end :]).strip("_-. :=()[]")
    return shared, {"".join(own[start : len(own) - end]): c for own, c in zip(pieces, columns, strict=True)}


def _shared_start(lists: list[list[str]]) -> int:
    return len(list(takewhile(lambda pieces: len(set(pieces)) == 1, zip(*lists, strict=False))))


def _outside(sets: list[list[Column]], columns: Sequence[Column]) -> list[Column]:
    used = {column for own in sets for column in own}
    return [column for column in columns if column not in used]


def _could_be_share(column: Column) -> bool:
    values = evidence.known_numbers(column)
    return bool(len(values) and values.min() >= 0 and values.max() <= 100)


def _is_set(columns: list[Column]) -> bool:
    """They sum to 1 or 100, and are not all flags, which would be a one-hot feature or truth."""
    return total_of(columns) is not None and not all(map(evidence.is_flag, columns))


def _summing_to_one(columns: list[Column]) -> list[Column]:
    """The columns that sum to 1, whatever their names: a least-squares fit of the constant 1 weights each by 1."""
    if not 2 <= len(columns) <= _MOST_SOLVED:
        return []
    values = np.array([evidence.numbers(column) for column in columns], float).T
    values = values[~np.isnan(values).any(axis=1)]
    ones, weights = np.ones(len(values)), np.ones(len(columns))
    if len(values) > len(columns):
        values = np.where(values < 1 / limits.LARGEST_NUMBER, 0, values)  # their weights would overflow
        if np.median(np.abs(values @ np.linalg.lstsq(values, ones)[0] - 1)) > 0.02:
            return []  # no weights of any sign fit, so the slow import is spared
        weights = scipy.optimize.nnls(values, ones)[0]
    chosen = [column for column, weight in zip(columns, weights, strict=True) if weight > 0.5]
    return chosen if evidence.sum_to(chosen) else []


def _family(columns: list[Column], truth: Column) -> ScoreFamily:
    """Its classes need not be the truth's: one may have no rows here, and one of the truth's may have no column."""
    classes = class_names(truth)
    named = [classes.named_inside(column.header) for column in columns]
    labels = [one.label if one else part for one, part in zip(named, differing_parts(columns)[1], strict=False)]
    stem = next(
        (one.stem for one in named if one), tuple(w for w in columns[0].words if all(w in c.words for c in columns))
    )
    return ScoreFamily(tuple(columns), _if_they_name_classes(labels, len(columns), classes.classes), stem)


def _may_list(column: Column, classes: int) -> bool:
    """An embedding is passed over unread: of far more values than there are classes, most would name none."""
    return 0 < column.part_count() <= max(_MOST_SPARE, 4 * classes)


@memo
def _lists_classes(column: Column) -> bool:
    """Each cell lists a score for each class. Lists that fall in every row are in order of rank, so do not count."""
    listed = [evidence.numbers(part) for part in column.glance().parts()]
    if any(part is None for part in listed):
        return False
    values = np.array(listed, float)
    return len(values) > 1 and (values.shape[1] < 20 or len(values) == 2 or bool((np.diff(values, axis=0) > 0).any()))


def _of_lists(column: Column, truth: Column) -> ScoreFamily:
    keys = [part.header for part in column.glance().parts()]
    return ScoreFamily((column,), _if_they_name_classes(keys, len(keys), class_names(truth).classes), column.words)


def _if_they_name_classes(labels: list[str], count: int, classes: list[str]) -> tuple[str, ...]:
    """The labels, if they are largely the classes. Others are positions: p0, p1 and p2 for the classes 1, 2 and 3."""
    given, known = set(map(label_key, labels)), set(map(label_key, classes))
    overlaps = count != len(classes) and 2 * len(given & known) >= max(1, min(count, len(known)))
    return tuple(labels) if (given == known or overlaps) and len(set(labels)) == count > 1 else ()


def _are_raw_scores(columns: list[Column]) -> bool:
    """Scores that need not sum to 1, such as logits. They are fractional and, if there are two, run opposite ways."""
    return any(map(evidence.is_fractional, columns)) and (len(columns) > 2 or evidence.association(*columns) < -0.5)
