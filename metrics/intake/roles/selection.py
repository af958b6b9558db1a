"""Choosing the prediction columns among the candidates: by name where it is sure, and otherwise by the values."""

from dataclasses import dataclass

import numpy as np

from metrics.intake import names, vocabulary
from metrics.intake.roles import evidence
from metrics.intake.roles.candidates import Candidates
from metrics.intake.roles.class_names import ClassNames
from metrics.intake.roles.families import find_families
from metrics.intake.roles.hints import Hint, is_bare_score, is_pure, subjects
from metrics.intake.table import Column
from metrics.settings import Task

_FOLLOWS = 0.2  # the fit at which a column plainly has to do with the truth


@dataclass(frozen=True)
class Selection:
    columns: list[Column]  # in the table's order
    guessed: list[Column]  # those among them that only their values speak for
    passed_over: list[Column]  # named like predictions, but with other values


def select(candidates: Candidates, task: Task) -> Selection:
    named = _held_out(candidates.hinted(Hint.MODEL, Hint.PREDICTION))
    named = named if task == Task.REGRESSION else _without_recodings(candidates.truth, named)
    sure = [column for column in named if not _belies_its_name(candidates, column, task)] or named
    found = _amounts(candidates, sure) if task == Task.REGRESSION else _labels_and_scores(candidates, sure)
    found = found or _last_resort(candidates, task)
    guessed = [] if candidates.hinted(Hint.PREDICTION) else _unnamed(candidates, found, task)
    chosen = {*found, *guessed}
    # A column that only repeats the model's name needs no explanation.
    passed_over = [column for column in named if column not in sure and evidence.class_count(column) > 1]
    return Selection([column for column in candidates.table.columns if column in chosen], guessed, passed_over)


def _held_out(columns: list[Column]) -> list[Column]:
    """test_pred, and not the train_pred beside it."""
    if not any(names.has(column.words, vocabulary.TEST | vocabulary.VALIDATION) for column in columns):
        return columns
    return [column for column in columns if not names.has(column.words, vocabulary.TRAIN)] or columns


def _belies_its_name(candidates: Candidates, column: Column, task: Task) -> bool:
    """prediction_source, a baseline measurement or pred_log. A plain pred_b is a model however poor it is."""
    truth, hint = candidates.truth, candidates.hints[column]
    if hint == Hint.PREDICTION and (column.role or is_pure(column.words)):
        return False
    if task != Task.REGRESSION and evidence.shared_labels(truth, column) > 0:
        return False
    if evidence.numbers(column) is None:
        return True
    if hint == Hint.PREDICTION:
        is_transformed = task == Task.REGRESSION and names.has(column.words, vocabulary.TRANSFORM)
        return is_transformed and _is_off_scale(truth, column)
    if not candidates.hinted(Hint.PREDICTION):  # bare names are this table's convention
        return False
    if task == Task.REGRESSION:
        return _is_off_scale(truth, column)
    return not evidence.is_probability(column) and evidence.fit(truth, column) < _FOLLOWS


def _is_off_scale(truth: Column, column: Column) -> bool:
    actual = evidence.known_numbers(truth)
    return len(actual) > 0 and not actual.min() <= np.median(evidence.known_numbers(column)) <= actual.max()


def _amounts(candidates: Candidates, sure: list[Column]) -> list[Column]:
    truth = candidates.truth
    sure = [column for column in sure if not names.has(column.words, vocabulary.PROBABILITY)] or sure
    return sure + [column for column in candidates.hinted(Hint.POSSIBLE) if _is_plausible_amount(truth, column)]


def _is_plausible_amount(truth: Column, column: Column) -> bool:
    if names.says_prediction(column.words):
        return evidence.explained(truth, column) > -1
    is_measure_of_truth = not set(column.words).isdisjoint(truth.words)  # baseline_bp beside bp
    return not is_measure_of_truth and evidence.explained(truth, column) > 0


def _labels_and_scores(candidates: Candidates, sure: list[Column]) -> list[Column]:
    truth = candidates.truth
    possible = candidates.hinted(Hint.POSSIBLE)
    found = sure + [column for column in possible if _is_plausible_output(truth, column, sure)]
    found += _class_columns(candidates, found)
    labels = [column for column in found if evidence.shared_labels(truth, column) >= evidence.SHARED]
    if len(labels) == len(found):
        found += [column for column in possible if column not in found and _is_raw_score(truth, column, labels)]
    if not labels:
        scored = {subject for column in found for subject in subjects(column)}  # top1 beside top1_prob
        replies = [*_replies(candidates), *(column for column in candidates.hints if column.words in scored)]
        found += [column for column in replies if _is_another_label(truth, column)]
    return found


def _is_another_label(truth: Column, column: Column) -> bool:
    return evidence.shared_labels(truth, column) >= evidence.SHARED and not evidence.are_copies(truth, column)


def _without_recodings(truth: Column, columns: list[Column]) -> list[Column]:
    """A model may give its labels twice, as names and as codes. The truth is written one of these ways."""
    labels = [column for column in columns if not evidence.is_fractional(column)]
    matching = [column for column in labels if evidence.shared_labels(truth, column) > 0]
    recoded = {c for c in labels if c not in matching and any(evidence.are_copies(c, other) for other in matching)}
    return [column for column in columns if column not in recoded]


def _is_plausible_output(truth: Column, column: Column, sure: list[Column]) -> bool:
    says_prediction = names.says_prediction(column.words)
    if evidence.shared_labels(truth, column) >= evidence.SHARED:
        return says_prediction or evidence.fit(truth, column) > _FOLLOWS
    if not evidence.is_soft_probability(column):
        return False
    if says_prediction or is_bare_score(column):
        return True
    # Beside a named probability, ext_score is one of that model's inputs.
    is_input = names.says_score(column.words) and any(map(evidence.is_fractional, sure))
    return not is_input and evidence.fit(truth, column) > _FOLLOWS


def _class_columns(candidates: Candidates, found: list[Column]) -> list[Column]:
    """Columns named after the classes need no other hint, but the 0/1 columns of a one-hot truth are no model."""
    known = set(found)
    scores = [column for column in candidates.hints if column in known or not evidence.is_whole(column)]
    families = find_families(scores, ClassNames.of(candidates.truth))
    # Shares of anything sum to 1, so columns that match the classes only in number need some support.
    kept = [f for f in families if not f.by_position or not found or known & set(f.columns) or f.stem == ("p",)]
    return [column for family in kept for column in family.columns if column not in known]


def _is_raw_score(truth: Column, column: Column, labels: list[Column]) -> bool:
    if not is_bare_score(column) or evidence.numbers(column) is None:
        return False
    if not labels or any(evidence.follows_from(label, [column]) for label in labels):
        return True
    return evidence.is_fractional(column) and evidence.fit(truth, column) > _FOLLOWS


def _replies(candidates: Candidates, words: frozenset[str] = vocabulary.REPLY) -> list[Column]:
    return [column for column in candidates.hints if names.only(column.words, words)]


def _last_resort(candidates: Candidates, task: Task) -> list[Column]:
    """Weaker names, for when no column has a better one."""
    truth, possible = candidates.truth, candidates.hinted(Hint.POSSIBLE)
    if task == Task.REGRESSION:
        weak = [*_replies(candidates, vocabulary.REPLY | vocabulary.CENTRE), *candidates.reserves]
        fitting = [column for column in weak if -1 < evidence.explained(truth, column) < 1]
    else:
        weak = [column for column in (*possible, *candidates.reserves) if names.says_prediction(column.words)]
        fitting = [column for column in weak if evidence.fit(truth, column) > _FOLLOWS]
    return fitting or [column for column in possible if names.says_prediction(column.words)]


def _unnamed(candidates: Candidates, found: list[Column], task: Task) -> list[Column]:
    """Columns that track the truth as a model would. Beside named models, they must stand next to one."""
    truth = candidates.truth
    unnamed = [c for c in candidates.hinted(Hint.NONE) if c not in found and not names.has(c.words, vocabulary.FEATURE)]
    if not found and len(candidates.hints) == 1:
        return [column for column in candidates.hints if evidence.fit(truth, column) > 0]
    if found:
        unnamed = [column for column in unnamed if set(column.words).isdisjoint(truth.words)]
        if task != Task.REGRESSION:
            unnamed = [column for column in unnamed if not evidence.is_whole(column)]  # 0/1 features are everywhere
    tracking = [column for column in unnamed if _tracks(truth, column, task)]
    return _adjoining(candidates, found, tracking) if found else tracking


def _tracks(truth: Column, column: Column, task: Task) -> bool:
    if task == Task.REGRESSION:
        follows = evidence.explained(truth, column) > _FOLLOWS
    else:
        could_be = evidence.is_probability(column) or evidence.shared_labels(truth, column) >= evidence.SHARED
        follows = could_be and evidence.fit(truth, column) > 0.3
    return follows and not (evidence.fit(truth, column) > 1 - 1e-12 and len(truth.cells) >= 20)  # the truth again


def _adjoining(candidates: Candidates, found: list[Column], columns: list[Column]) -> list[Column]:
    position = {column: place for place, column in enumerate(candidates.table.columns)}
    reached = {position[column] for column in found}
    for column in (*columns, *reversed(columns)):
        if reached & {position[column] - 1, position[column] + 1}:
            reached.add(position[column])
    return [column for column in columns if position[column] in reached]
