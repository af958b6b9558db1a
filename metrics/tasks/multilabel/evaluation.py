"""Models of several labels under one set of options."""

from collections.abc import Sequence

import numpy as np

from metrics.analyses.worst import Worst, worst_first
from metrics.base.arrays import Array, Mask
from metrics.base.memo import memo
from metrics.base.text import counted
from metrics.evaluation import Evaluation
from metrics.present.rows import Rows
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer
from metrics.tasks.classification.scorer import SCORES
from metrics.tasks.multilabel.by_label import ByLabel
from metrics.tasks.multilabel.outputs import LabelSets
from metrics.tasks.multilabel.scorer import SetScorer
from metrics.tasks.multilabel.study import SetStudy


class SetEvaluation(Evaluation):
    study: SetStudy
    data: LabelSets
    scorers: Sequence[SetScorer]

    def default_metric(self, scorers: Sequence[Scorer]) -> Metric:
        has_scores = all(scorer.supplies(SCORES) for scorer in scorers)
        return self.metrics["auc" if has_scores and self.data.varies().any() else "f1_micro"]

    def _task_in_words(self) -> str:
        return counted(len(self.data.labels), "label")

    @property
    def classes(self) -> Sequence[str]:
        return self.data.labels

    def scorer(self, name: str | None = None) -> SetScorer:
        return self.scorers[self._position(name)]

    @memo
    def classification(self, model: str | None = None) -> ByLabel:
        return ByLabel(self.scorer(model))

    @memo(most=2)
    def worst_rows(self, model: str | None = None) -> Rows:
        return worst_first(self.study, self.scorer(model), _most_mistakes)


def _most_mistakes(scorer: SetScorer) -> Worst:
    """Among rows with as many wrong labels, those whose probabilities are furthest off come first."""
    data, model, wrong = scorer.data, scorer.model, np.flatnonzero(scorer.mistakes())
    actual, called = data.flags[:, wrong], model.flags[:, wrong]
    badness = scorer.mistakes()[wrong].astype(np.float64)
    if model.scores is not None and model.are_probabilities:
        badness += np.abs(model.scores[:, wrong] - actual).mean(axis=0) / 2
    extras = {
        "Wrong labels": scorer.mistakes()[wrong],
        "Missed": _in_words(actual > called, data.labels),
        "Falsely given": _in_words(actual < called, data.labels),
    }
    return Worst(wrong, badness, extras)


def _in_words(flags: Mask, labels: Sequence[str]) -> Array:
    words = np.full(flags.shape[1], "", object)
    for label, own in zip(labels, flags, strict=True):
        words[own] = [f"{earlier}, {label}" if earlier else label for earlier in words[own]]
    return words
