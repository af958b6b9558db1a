"""What follows from the rows of labels alone."""

from collections.abc import Sequence

import numpy as np

from metrics.analyses.skill import skill_findings
from metrics.base.arrays import Array, add_up
from metrics.finding import Finding
from metrics.inference.design import Design, design_for
from metrics.study import Study
from metrics.tasks.multilabel import findings
from metrics.tasks.multilabel.outputs import LabelSets, Tagger
from metrics.tasks.multilabel.reading import CUT
from metrics.tasks.multilabel.scorer import SetScorer


class SetStudy(Study[SetScorer]):
    data: LabelSets

    def _new_scorer(self, position: int, setting: float | None) -> SetScorer:
        return SetScorer(self.data, self.data.models[position], self.design())

    def _new_baselines(self) -> Sequence[SetScorer]:
        """Guesses that are hard to beat on Hamming loss, on exact match and on F1."""
        data = self.data
        shares = np.array([np.average(own, weights=data.weights) for own in data.flags])
        commonest = data.flags[:, np.argmax(data.actual == add_up(data.actual, data.weights).argmax())]

        def always(values: Array) -> Array:
            return np.broadcast_to(values[:, None], data.flags.shape)

        scores = always(shares) if any(model.scores is not None for model in data.models) else None
        by_shares = always((shares >= CUT).astype(np.int8))
        guesses = (
            Tagger("label shares", by_shares, scores, True, guess="guessing by the label shares"),
            Tagger("commonest set", always(commonest), guess="always guessing the commonest set"),
            Tagger("every label", always(np.ones_like(commonest)), guess="always guessing every label"),
        )
        return [SetScorer(data, guess, self.design()) for guess in guesses]

    def _new_design(self) -> Design:
        return design_for(self.data, len(self.data.labels))

    def _grave_finding(self, scorer: SetScorer) -> Finding | None:
        return findings.copied_truth(scorer) or findings.inverted(scorer)

    def findings_on(self, scorer: SetScorer) -> list[Finding]:
        return [
            *skill_findings(self, scorer, self.baselines()[0], findings.yardstick(scorer)),
            *findings.never_predicted(scorer),
            *findings.unlearnt(scorer),
        ]
