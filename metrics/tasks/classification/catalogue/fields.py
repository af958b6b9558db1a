"""Metrics of classifiers that particular fields expect: credit, fairness, retrieval and grading."""

import numpy as np

from metrics.base.arrays import Floats, Mask, ratio
from metrics.base.sums import Sums
from metrics.inference.design import Design
from metrics.scoring.catalogue import Factory
from metrics.scoring.estimators import FromSums, Proportion
from metrics.scoring.metric import POSITIVE, SIGNED_UNIT, UNIT, Direction, Metric
from metrics.scoring.scorer import Scorer
from metrics.scoring.terms import WEIGHT, Term, row_term, term_of
from metrics.tasks.classification.catalogue.estimators import mcnemar
from metrics.tasks.classification.catalogue.observed import EventRatio
from metrics.tasks.classification.catalogue.probabilities import AUC, chance_of_class
from metrics.tasks.classification.catalogue.separation import Gini, LargestGap
from metrics.tasks.classification.counts import called, fn, fp, support, tp
from metrics.tasks.classification.scorer import LABELS, PROBABILITIES, SCORES, ClassScorer, ScoreScorer

GINI = Metric(
    key="gini",
    name="Gini",
    is_named_after_someone=True,
    aliases=("Gini coefficient", "accuracy ratio", "Somers' D"),
    formula="2·AUC − 1",
    estimator=Gini(),
    range=SIGNED_UNIT,
    direction=Direction.HIGHER,
    needs=SCORES,
    meaning="AUC on a scale where guessing scores 0 and a perfect ranking 1.",
    prefer="where your field reports it, as credit scoring does. It ranks models exactly as AUC does.",
    misleads="between portfolios: a more varied one gives the same model a higher figure.",
    undefined=AUC.undefined,
    lesson="threshold",
)
KS = Metric(
    key="ks",
    name="KS",
    aliases=("Kolmogorov-Smirnov statistic",),
    formula="the largest |recall − false positive rate| over the thresholds",
    estimator=LargestGap(),
    range=UNIT,
    direction=Direction.HIGHER,
    needs=SCORES,
    meaning="the largest gap between the two classes' cumulative distributions of scores.",
    prefer="where your field reports it, or to see how well the best single cut separates the classes.",
    misleads="with few rows, where even noise scores well above 0. Inverted scores get the same figure.",
    undefined=AUC.undefined,
    lesson="threshold",
)
SELECTION_RATE = Metric(
    key="selection_rate",
    name="Selection rate",
    aliases=("flag rate", "predicted positive rate"),
    formula="(TP + FP) / n",
    estimator=Proportion(lambda s: tp(s) + fp(s), lambda s: support(s).sum(axis=-1)),
    range=UNIT,
    direction=Direction.NONE,
    needs=LABELS,
    is_percent=True,
    meaning="the share of rows that are called positive.",
    prefer="to size a workload, or to compare how often groups are flagged.",
    misleads="as a measure of quality: it ignores what actually happened.",
    lesson="threshold",
)
OBSERVED_TO_EXPECTED = Metric(
    key="observed_to_expected",
    name="Observed to expected",
    aliases=("O/E", "actual to expected"),
    formula="Σy / Σ probability",
    estimator=EventRatio(),
    range=POSITIVE,
    direction=Direction.NEAREST_ONE,
    needs=PROBABILITIES,
    meaning="the positives that occurred over those that the probabilities foretold. Above 1, risk is understated.",
    prefer="to check the overall level of the probabilities, in all rows or in one group or period.",
    misleads="as a measure of accuracy: giving every row the base rate scores exactly 1.",
    undefined="Every probability is 0.",
    lesson="prevalence",
)


def _f_beta(beta: float) -> Metric:
    if not 1e-6 <= beta <= 1e6:
        raise ValueError("β must be above 0, and at most a million.")
    of_misses = beta**2 / (1 + beta**2)
    return Metric(
        key="fbeta",
        name=f"F{beta:.15g} score",
        aliases=("F-beta",),
        formula="(1 + β²)·TP / ((1 + β²)·TP + β²·FN + FP)",
        estimator=FromSums(lambda s: ratio(tp(s), tp(s) + of_misses * fn(s) + (1 - of_misses) * fp(s))),
        range=UNIT,
        direction=Direction.HIGHER,
        needs=LABELS,
        meaning="F1 with recall counting β times as much as precision.",
        prefer="with β above 1 when misses matter more than false alarms, and below 1 when they matter less.",
        misleads="if read as a cost: it ignores the true negatives, and changes with the prevalence.",
        undefined="No row is positive or was called positive.",
        lesson="threshold",
    )


F_BETA = Factory("fbeta", _f_beta, 2, "β", 0.5)


class _AmongTheTop(Proportion):
    def __init__(self, places: int) -> None:
        self._places = places
        hits = row_term(self._hits)
        super().__init__(lambda s: s[hits], lambda s: s[WEIGHT])

    def exact_p(self, a: Scorer, b: Scorer, design: Design) -> float | None:
        if not (design.is_plain and isinstance(a, ScoreScorer) and isinstance(b, ScoreScorer)):
            return None
        return mcnemar(self._hits(b, slice(None)).astype(np.int8) - self._hits(a, slice(None)))

    def _hits(self, scorer: ScoreScorer, part: slice) -> Mask:
        """Of tied classes the later comes first, as in scikit-learn."""
        scores, actual = scorer.scores[:, part], scorer.data.actual[part]
        own, ahead = chance_of_class(scores, actual), np.zeros(len(actual), np.int32)
        for code, other in enumerate(scores):
            ahead += np.where(code > actual, other >= own, other > own)
        return ahead < self._places


def _top_k(places: float) -> Metric:
    if places < 1 or places % 1:
        raise ValueError("K must be a whole number, from 1 up.")
    too_few = f"Needs more than {places:g} classes."
    return Metric(
        key="top_k",
        name=f"Top-{places:g} accuracy",
        aliases=("top-k accuracy",),
        formula="rows whose actual class is among the K highest scores / n",
        estimator=_AmongTheTop(int(places)),
        obstacle=lambda scorer: too_few if len(scorer.data.classes) <= places else None,
        range=UNIT,
        direction=Direction.HIGHER,
        needs=SCORES,
        is_percent=True,
        meaning="the share of rows whose actual class is among the model's first K choices.",
        prefer="when someone picks from a short list of suggestions.",
        misleads="with few classes, or with many tied scores, where the later class in sorted order comes first.",
        lesson="prevalence",
    )


TOP_K = Factory("top_k", _top_k, 2, "K", 1.0)


def _steps(scorer: ClassScorer) -> Floats:
    """Each class's place in numeric order."""
    return np.argsort(np.argsort(scorer.data.numbers() or [])).astype(np.float64)


def _squared_steps(scorer: ClassScorer) -> Floats:
    return np.subtract.outer(_steps(scorer), _steps(scorer)) ** 2


def _moments(scorer: ClassScorer, counts: Floats) -> Floats:
    return counts @ _steps(scorer)[:, None] ** np.arange(3)


_SQUARED_MISS = term_of(lambda scorer: scorer.looked_up(_squared_steps(scorer)))
_OF_ACTUAL = Term(lambda scorer, partition: _moments(scorer, support(scorer.sums(partition))))
_OF_CALLED = Term(lambda scorer, partition: _moments(scorer, called(scorer.sums(partition))))


def _quadratic_kappa(s: Sums) -> Floats:
    """Exactly zero for guessing, and undefined for one class, whatever the rounding."""
    (weight, actual, actual_squares), (_, said, said_squares) = s[_OF_ACTUAL].T, s[_OF_CALLED].T
    squares = actual_squares + said_squares
    by_chance = squares - 2 * ratio(actual * said, weight)
    kappa = 1 - ratio(s[_SQUARED_MISS], np.where(by_chance <= 1e-12 * squares, 0.0, by_chance))
    return np.where(np.abs(kappa) <= 1e-10, 0.0, np.clip(kappa, -1, 1))


QUADRATIC_KAPPA = Metric(
    key="kappa_quadratic",
    name="Quadratic kappa",
    aliases=("quadratic weighted kappa", "QWK"),
    formula="1 − mean of (actual place − predicted place)² / the same by chance, with the classes in numeric order",
    estimator=FromSums(_quadratic_kappa),
    obstacle=lambda scorer: None if scorer.data.numbers() else "Needs classes that are numbers.",
    range=SIGNED_UNIT,
    direction=Direction.HIGHER,
    needs=LABELS,
    meaning="agreement beyond chance on ordered classes, where a miss by two grades counts four times a miss by one.",
    prefer="for grades, ratings and stages.",
    misleads="when the numbers are only codes. Steps count as equal, however far apart the numbers are.",
    undefined="Every actual and predicted label is the same class.",
    lesson="prevalence",
)
