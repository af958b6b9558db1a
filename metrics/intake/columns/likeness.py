"""How much a column's values are like a model's, whatever it is called."""

from enum import IntEnum

import numpy as np

from metrics.base.arrays import Floats
from metrics.base.memo import memo
from metrics.intake import vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.families import find_families
from metrics.intake.table import Column
from metrics.intake.values import UNDO
from metrics.roles import OF_AMOUNTS, Scale
from metrics.task_names import Holds


class Likeness(IntEnum):
    ALIEN = 0  # the wrong kind of value, such as words beside amounts
    NUMBERS = 1  # on another scale
    RELATED = 2  # on another scale, but they rise or fall with the truth: logs, or a raw score
    SHAPED = 3  # of the right kind and size, but they say little about the truth
    PLAUSIBLE = 4  # as a poor or a biased model's
    CLOSE = 5  # they predict the truth beyond chance, and at least half as well as the weakest named model


class Judge:
    def __init__(self, truth: Column, holds: Holds, named: list[Column]) -> None:
        self._truth = truth
        self._holds = holds
        self._named = named
        # The skill that noise rarely reaches.
        self._chance = 0.1 if holds == Holds.AMOUNTS else float(np.clip(3 / np.sqrt(len(truth.cells)), 0.1, 0.45))
        skills = [skill if (skill := self.skill(column)) > -np.inf else evidence.fit(truth, column) for column in named]
        self._close = max(self._chance, min(skills, default=0) / 2)
        self._least_strength = 0.0 if holds == Holds.AMOUNTS else max(1.5 * self._chance, 0.4)

    @memo
    def _strengths(self) -> list[float]:
        """Of the named models. Most files have no other column to set against them."""
        strengths = [self.strength(column) for column in self._named]
        if self._holds != Holds.MANY_CLASSES:
            return strengths
        families = find_families(self._named, self._truth)  # a class's score is no model on its own
        return [*(evidence.best_matching(self._truth, one.scores)[1] for one in families), *filter(None, strengths)]

    def likeness(self, column: Column) -> Likeness:
        if (skill := self.skill(column)) > self._close:
            return Likeness.CLOSE
        return self._as_amounts(column, skill) if self._holds == Holds.AMOUNTS else self._as_classes(column, skill)

    def skill(self, column: Column) -> float:
        """As a prediction, just as it is written: 0 for guessing, 1 for perfect, and −∞ where it cannot be one."""
        truth, values = self._truth, evidence.numbers(column)
        if self._holds == Holds.AMOUNTS:
            return evidence.explained(truth, column)
        if evidence.holds_labels_of(truth, column):
            return evidence.agreement(evidence.label_keys(truth), evidence.label_keys(column))
        if self._holds == Holds.TWO_CLASSES and values is not None and evidence.is_soft_probability(column):
            actual = evidence.in_commonest_class(truth)
            return max(evidence.r_squared(actual, values), evidence.r_squared(1 - actual, values))
        return -np.inf

    def would_lead(self, column: Column) -> bool:
        """It would beat every named model, as it is written or once it has the truth's scale and labels."""
        if self.strength(column) <= max(max(self._strengths(), default=np.inf), self._least_strength):
            return False
        if self._holds != Holds.TWO_CLASSES or self.skill(column) > -np.inf or evidence.numbers(column) is None:
            return True
        # Any number is a raw score, so it must clearly beat the models' own scores, and be no mere input of theirs.
        scores = list(filter(evidence.is_fractional, self._named))
        is_clear = self.strength(column) > max(self._strengths()) + self._chance / 6
        return bool(scores) and is_clear and all(abs(evidence.association(column, one)) < 0.999 for one in scores)

    def strength(self, column: Column) -> float:
        """How much it tells of the truth, up to 1: in logs or thousands too, as a raw score, or under other labels."""
        truth, values = self._truth, evidence.numbers(column)
        if self._holds == Holds.AMOUNTS:
            return _best_on_any_scale(evidence.numbers(truth), values)
        if self._holds == Holds.TWO_CLASSES and values is not None:
            return _gini(evidence.in_commonest_class(truth), values)
        if not (recoding := evidence.best_recoding(truth, column)):
            return 0.0
        recoded = np.array([recoding.get(key, "") for key in evidence.label_keys(column)], object)
        return evidence.agreement(evidence.label_keys(truth), recoded)

    def is_common_shape(self, column: Column) -> bool:
        """Its values are of a kind that features often have too: 0 or 1, yes or no, or small codes."""
        if self._holds == Holds.AMOUNTS or evidence.numbers(column) is not None:
            is_beyond_features = self._holds == Holds.MANY_CLASSES and self.skill(column) > 0.5
            return self._holds != Holds.AMOUNTS and evidence.is_whole(column) and not is_beyond_features
        keys = set(evidence.label_keys(column)) - {""}
        return len(keys) <= 2 and not keys.isdisjoint(vocabulary.POSITIVE)

    def _as_amounts(self, column: Column, skill: float) -> Likeness:
        actual, values = evidence.known_numbers(self._truth), evidence.known_numbers(column)
        if not len(values) or not len(actual):
            return Likeness.ALIEN
        is_related = evidence.association(self._truth, column) > 0.6
        is_biased = is_related and actual.std() / 2 < values.std() < 2 * actual.std()
        # Where the truth centres on zero, any column of small numbers is as good as guessing its mean.
        is_centred = skill > -0.25 and (abs(actual.mean()) > actual.std() / 2 or values.std() > actual.std() / 5)
        is_rescaled = self.strength(column) > self._close
        if is_biased or is_rescaled or (is_centred and not evidence.is_flag(column)):
            return Likeness.PLAUSIBLE
        if skill > -2 and not evidence.is_flag(column):
            return Likeness.SHAPED
        return Likeness.RELATED if is_related or actual.min() <= np.median(values) <= actual.max() else Likeness.NUMBERS

    def _as_classes(self, column: Column, skill: float) -> Likeness:
        if evidence.is_soft_probability(column):  # a probability that is badly calibrated still ranks
            strength, weakest = self.strength(column), min(self._strengths(), default=np.inf)
            if strength > max(0.98 * max(self._strengths(), default=np.inf), 2 * self._chance):
                return Likeness.CLOSE
            is_like = skill > 0.02 or strength > max(0.6 * weakest, 1.5 * self._chance)
            return Likeness.PLAUSIBLE if is_like else Likeness.SHAPED
        if skill > -np.inf:
            if not self.is_common_shape(column):
                return Likeness.CLOSE if skill > 0.1 else Likeness.PLAUSIBLE
            return Likeness.PLAUSIBLE if skill > self._chance else Likeness.SHAPED
        if evidence.fit(self._truth, column) > 0.2 or evidence.shared_labels(self._truth, column) > 0:
            return Likeness.RELATED
        return Likeness.ALIEN if evidence.numbers(column) is None else Likeness.NUMBERS


def _best_on_any_scale(actual: Floats | None, values: Floats | None) -> float:
    if actual is None or values is None or evidence.correlation(actual, values) <= 0:
        return -np.inf
    with np.errstate(all="ignore"):
        readings = [values, *(UNDO[scale](values) for scale in OF_AMOUNTS if scale != Scale.PERCENT)]
        return max(evidence.r_squared(actual, reading) for reading in readings)


def _gini(flags: Floats, values: Floats | None) -> float:
    """2·AUC − 1, whichever way the values point."""
    if values is None or len(set(flags[(known := ~np.isnan(flags + values))])) < 2:
        return 0.0
    ranks, is_in = evidence.ranks(values[known]), flags[known] == 1
    return float(2 * abs(ranks[is_in].mean() - ranks[~is_in].mean()) / len(ranks))
