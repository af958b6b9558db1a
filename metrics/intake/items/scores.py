"""Which columns hold item scores, and what their cells are worth."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from metrics.base.arrays import Floats
from metrics.base.memo import memo
from metrics.intake import names, vocabulary
from metrics.intake.cells.labels import means_missing
from metrics.intake.columns import evidence
from metrics.intake.items import words
from metrics.intake.table import Column

_WORTH = dict.fromkeys(words.PASSES | words.YES, 1.0) | dict.fromkeys(words.FAILS | words.NO, 0.0)
_MEASURES = words.PASS | words.GRADE | words.COST | words.RESULT
_LEAST_MARKED = 0.8  # of the cells; the others may say 'timeout'


class Measure(IntEnum):
    """What a column's name and cells say that it measures. Of several, the highest is scored."""

    NONE = 0
    COST = 1  # latency
    RESULT = 2  # value
    FAILURE = 3  # failed, as 0 and 1
    GRADE = 4  # score
    PASS = 5  # success
    JUDGED = 6  # correct


@memo
def holds_passes(column: Column) -> bool:
    """Pass or fail, in any spelling."""
    if len(values := evidence.known_numbers(column)):
        return bool(np.isin(values, (0, 1)).all())
    keys = [key for key in evidence.label_keys(column) if key and not means_missing(key)]
    if "c" in keys and not set(keys) <= {"c", "i"}:  # one of the options A to D
        return False
    return bool(keys) and sum(key in _WORTH for key in keys) >= _LEAST_MARKED * len(keys)


def spells_passes(column: Column) -> bool:
    """Its cells say pass or correct in words or as C and I, which 1 and yes do not."""
    is_text = evidence.numbers(column) is None
    keys = set(evidence.label_keys(column)) if is_text and holds_passes(column) else set()
    return {"c", "i"} <= keys or not keys.isdisjoint(words.PASSES | words.FAILS)


def scores_in(column: Column) -> Floats:
    """NaN where a cell is no score."""
    if evidence.numbers(column) is None and holds_passes(column):
        labels = column.require_labels()
        return np.array([*(_WORTH.get(key, np.nan) for key in labels.keys), np.nan])[labels.codes]
    return column.require_numbers("models")


@memo
def measure_of(column: Column) -> Measure:
    name = column.words
    if not names.has(name, _MEASURES) or _is_no_result(column):
        return Measure.NONE
    is_numeric = evidence.numbers(column) is not None
    if holds_passes(column):
        if names.has(name, words.JUDGED) or spells_passes(column):
            return Measure.JUDGED
        if names.has(name, words.PASS | words.GRADE):
            return Measure.PASS
        return Measure.FAILURE if names.has(name, words.FAILURE) else Measure.RESULT
    is_partial_credit = names.has(name, words.PASS) and evidence.is_probability(column)
    if is_partial_credit or (is_numeric and names.has(name, words.GRADE)):
        return Measure.GRADE
    if is_numeric and names.has(name, words.COST):
        return Measure.COST
    return Measure.RESULT if is_numeric and names.only(name, words.RESULT, frozenset()) else Measure.NONE


def _is_no_result(column: Column) -> bool:
    """Such as difficulty_score, pred_score and correct_answer, whose words also name a measure."""
    name = column.words
    is_answer = name[0] == "correct" and names.has(name, words.REPLY | {"option", "choice", "label"})
    is_answer |= name[0] == "scores" and name[-1] == "answer"  # as Inspect nests it
    is_about_item = names.has(name, words.ABOUT_ITEM - {"task"} | vocabulary.CONFIDENCE | {"max"})
    return is_answer or is_about_item or names.says_prediction(name) or evidence.is_id(column)


def is_measure_alone(column: Column) -> bool:
    """Its name says what is measured, and not of which model."""
    return names.only([w for w in column.words if not w.isdigit()], _MEASURES | {"f"}, words.BESIDE_MEASURE)


def names_model(name: names.Words) -> bool:
    is_variant = names.only(name, words.VARIANT, frozenset())
    return names.says_model(name) or names.has(name, words.SYSTEM | words.LANGUAGE_MODEL) or is_variant


def of_one_model(columns: Sequence[Column]) -> list[Column]:
    """The score among one model's columns, or none."""
    best = max(columns, key=lambda c: (measure_of(c), is_measure_alone(c), -len(c.words), c.name), default=None)
    return [best] if best and measure_of(best) else [column for column in columns if spells_passes(column)][:1]


def side_by_side_in(columns: Sequence[Column]) -> list[Column]:
    """The scores of a wide table: one for each model."""
    best = max(map(measure_of, columns), default=Measure.NONE)
    named = [column for column in columns if best and measure_of(column) == best]
    if best >= Measure.GRADE and len(several := _of_one_measure(named)) > 1:
        return several
    bare = [column for column in columns if not measure_of(column) and _may_be_a_model(column)]
    passes = list(filter(holds_passes, bare))
    grades = [column for column in bare if evidence.numbers(column) is not None]
    models = [column for column in bare if names_model(column.words) and column in (*passes, *grades)]
    if best >= Measure.GRADE and len(models) < 2:
        return of_one_model(named)
    if passes and set(models) <= set(passes):
        return passes
    if grades and (models or not named):
        return list(dict.fromkeys([*models, *(one for one in grades if not models or _is_on_scale(one, models))]))
    return _of_one_measure(named) or of_one_model(named)


def _of_one_measure(columns: list[Column]) -> list[Column]:
    """The most columns that name one measure and each a model, such as a_correct and b_correct."""
    families: dict[frozenset[str], list[Column]] = {}
    for column in sorted(columns, key=lambda column: column.name):
        if not is_measure_alone(column):
            families.setdefault((_MEASURES | {"norm", "strict"}).intersection(column.words), []).append(column)
    return max(families.values(), key=len, default=[])


def _may_be_a_model(column: Column) -> bool:
    name = column.words
    is_other = names.says_feature(name) or names.has(name, words.ABOUT_ITEM) or names.says_truth(name)
    is_reply = names.has(name, words.REPLY | words.COST | vocabulary.TRUTH | vocabulary.CONFIDENCE | {"tokens"})
    is_numbering = evidence.is_id(column) or names.only(name, words.TRY | words.ITEM, words.BESIDE_ID) or column.preset
    return not (is_numbering or is_reply or column.is_dated()) and (names_model(name) or not is_other)


def _is_on_scale(column: Column, models: list[Column]) -> bool:
    known = np.concatenate([[0.0, 1.0] if holds_passes(one) else evidence.known_numbers(one) for one in models])
    own, reach = evidence.known_numbers(column), np.ptp(known) / 2
    return bool(known.min() - reach <= own.min() and own.max() <= known.max() + reach and not holds_passes(column))
