"""What the predictions say about a candidate for the truth."""

import numpy as np

from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.table import Column

FOLLOWED = 0.2  # the fit at which predictions plainly have to do with a column
FEWEST_ROWS = 20  # for the values to speak against a name
_MOST_COMPARED = 6  # predictions that a candidate is held against


class Following:
    def __init__(self, predicted: list[Column], sets: list[list[Column]], named: list[Column]) -> None:
        """`sets` are probabilities that sum to 1. `named` may be the truth by their names, or else a model's labels."""
        self._outputs = len(predicted)
        self._predicted = predicted[:_MOST_COMPARED]
        self._sets = sets
        self._named = named
        self._fits: dict[Column, float] = {}

    def fit(self, column: Column) -> float:
        if column not in self._fits:
            discount = 2 if self._predicted and _is_at_odds(column, self._predicted) else 1
            fits = [evidence.fit(column, other) / discount for other in self._predicted]
            self._fits[column] = max([0.0, *fits, *(_fit_of_set(column, scores) for scores in self._sets)])
        return self._fits[column]

    def is_made_by_model(self, column: Column) -> bool:
        """The scores decide it exactly over many rows, so it is a predicted label: no real model is always right."""
        if evidence.is_fractional(column) or self.fit(column) < FOLLOWED:
            return False
        keys = evidence.label_keys(column)
        if len(keys) - np.unique(keys.astype(str), return_counts=True)[1].max() < FEWEST_ROWS // 2:
            return False
        scores = [*self._sets, *([one] for one in self._predicted if evidence.is_fractional(one))]
        return any(evidence.follows_from(column, columns) for columns in scores)

    def is_unlike(self, column: Column) -> bool:
        """It cannot be what is predicted, as opposed to being the truth of a poor model."""
        if not self._predicted or len(column.cells) < FEWEST_ROWS:
            return False
        labels = [one for one in self._named if one is not column and evidence.holds_labels_of(column, one)]
        # Another named column may be a model's labels for this one, as top1 is beside top1_prob.
        if any(evidence.fit(column, one) > FOLLOWED for one in labels):
            return False
        return not any(self._could_predict(column, other) for other in self._predicted)

    def is_on_scale(self, column: Column) -> bool:
        return any(evidence.explained(column, other) > -1 for other in self._predicted)

    def _could_predict(self, truth: Column, other: Column) -> bool:
        if evidence.is_soft_probability(other):
            classes = evidence.class_count(truth) - len(evidence.stray_classes(truth))
            return classes <= self._outputs + 1 or evidence.is_probability(truth)
        if other.glance().parts() or (names.has(other.words, vocabulary.LOGIT) and not evidence.is_fractional(truth)):
            return True
        is_related = evidence.explained(truth, other) > -1 or evidence.association(truth, other) > 0.7
        return is_related or evidence.shared_labels(truth, other) > 0.5


def _fit_of_set(column: Column, scores: list[Column]) -> float:
    by_name = evidence.classes_named_by(column, scores) if evidence.numbers(column) is None else 0.0
    has_as_many = not evidence.is_fractional(column) and len(set(evidence.label_keys(column)) - {""}) == len(scores)
    return max(by_name, evidence.best_matching(column, scores)[1] if has_as_many else 0.0)


def _is_at_odds(column: Column, predicted: list[Column]) -> bool:
    """They may go together, but not as a truth and its predictions would: under other codes, or the wrong way round."""
    if flags := list(filter(evidence.is_flag, predicted)):
        return not any(evidence.shared_labels(column, other) for other in flags)
    return evidence.is_flag(column) and all(evidence.association(column, other) < 0 for other in predicted)
