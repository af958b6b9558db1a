"""Scores that are named as logits, which are read as the probabilities that they stand for."""

from collections.abc import Sequence

import numpy as np

from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.chosen import said_of
from metrics.intake.columns.draft import Draft
from metrics.intake.table import Column
from metrics.roles import Role, Scale

_CERTAIN = 36  # beyond this, a float no longer tells the probability from 1


def convert_logits(draft: Draft, columns: Sequence[Column], scores: Sequence[Column], are_rivals: bool) -> None:
    """`scores` are the columns, or the parts of their cells. Those of rival classes share a total of 1."""
    are_named = all(names.has(one.words, vocabulary.LOGIT) and draft.uses[one].role == Role.SCORE for one in columns)
    if not are_named or columns[0] in said_of(draft.table, draft.settings, "scale_of"):
        return
    values = np.concatenate([evidence.known_numbers(one) for one in scores])
    # Logit is also the name of a model, whose columns hold probabilities or points.
    if draft.uses[columns[0]].scale != Scale.AS_WRITTEN or not len(values):
        return
    if values.min() >= -1e-6 and not (are_rivals and values.max() > 1 + 1e-6):
        return
    for column in columns:
        draft.refine(column, scale=Scale.LOGIT)
    how = "softmax" if are_rivals else "sigmoid"
    model = draft.uses[columns[0]].model
    said = f"The scores of {model} were read as logits, and a {how} turned them into probabilities."
    if (np.ptp(values) / 2 if are_rivals else values.max()) > _CERTAIN:
        said += " The largest may round to 1, and so tie. Set their scale to “as written” to rank them as they stand."
    draft.note(said)
