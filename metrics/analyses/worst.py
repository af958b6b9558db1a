"""A model's worst rows, including those that are not scored because another model is blank on them."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Floats, Ints, largest
from metrics.intake.usable import unshared_rows
from metrics.present.rows import Rows
from metrics.scoring.scorer import RegressionScorer, Scorer
from metrics.study import Contest
from metrics.tasks.classification.catalogue.probabilities import chance_of_class
from metrics.tasks.classification.scorer import ClassScorer

WORST_ROWS = 1_000
_SCORED = ("yes", "no: a model is blank")

# Given a scorer: the positions of its worst rows, how bad each is, and any columns to show beside them.
Picker = Callable[[Scorer], tuple[Ints, Floats, dict[str, Array]]]


def largest_misses(scorer: Scorer) -> Rows:
    return _worst_first(scorer, _misses, WORST_ROWS)


def mistakes(scorer: Scorer) -> Rows:
    """With probabilities, the rows that gave the actual class least come first."""
    return _worst_first(scorer, _wrong_labels)


def _misses(scorer: Scorer) -> tuple[Ints, Floats, dict[str, Array]]:
    assert isinstance(scorer, RegressionScorer)
    worst = largest(scorer.losses(), WORST_ROWS)
    return worst, scorer.losses()[worst], {"Residual": scorer.residuals()[worst]}


def _wrong_labels(scorer: Scorer) -> tuple[Ints, Floats, dict[str, Array]]:
    assert isinstance(scorer, ClassScorer)
    wrong, scores = np.flatnonzero(scorer.losses()), scorer.model.scores
    if scores is None or not scorer.model.are_probabilities:
        return wrong, np.zeros(len(wrong)), {}
    return wrong, -chance_of_class(scores[..., wrong], scorer.ranks.actual()[wrong]), {}


def _worst_first(scorer: Scorer, pick: Picker, most: int | None = None) -> Rows:
    data = scorer.data
    rows, badness, extras = pick(scorer)
    source: Callable[[Ints], pd.DataFrame] = data.frame
    if (others := unshared_rows(data, scorer.name)) is not None:
        assert data.table is not None and data.rows is not None and others.rows is not None
        more, their_badness, their_extras = pick(Contest(others).scorer(others.models[0], scorer.setting))
        extras = {name: np.append(values, their_extras[name]) for name, values in extras.items()}
        extras["Scored"] = np.repeat(np.array(_SCORED, object), [len(rows), len(more)])
        rows, badness = np.append(data.rows[rows], others.rows[more]), np.append(badness, their_badness)
        source = data.table.frame
    order = np.argsort(-badness, kind="stable")[:most]
    return Rows(lambda picked: source(rows[picked]), order, extras, (data.actual_name, scorer.name))
