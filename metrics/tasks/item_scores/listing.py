"""Items as rows to read: their text first, and then the scores and answers of the models in question."""

from collections.abc import Sequence

import numpy as np

from metrics.base.arrays import Array, Floats, Ints, add_up
from metrics.intake import names
from metrics.intake.items import words
from metrics.intake.items.recognition import is_question
from metrics.present.rows import Rows
from metrics.tasks.item_scores.scorer import ItemScorer


def listed(scorers: Sequence[ItemScorer], items: Ints, telling: Floats) -> Rows:
    """One row for each item. Of several tries, it is the one where `telling` is highest."""
    data = scorers[0].data
    extras: dict[str, Array] = {}
    positions = items
    if data.has_tries:
        codes, count = data.items(), data.item_count
        order = np.lexsort((-telling, codes))
        positions = order[np.searchsorted(codes[order], items)]
        tries = add_up(codes, None, count)
        extras = {f"{one.name}: mean of tries": (add_up(codes, one.scores, count) / tries)[codes] for one in scorers}
    return Rows(data.frame, positions, extras, _leading(scorers))


def _leading(scorers: Sequence[ItemScorer]) -> tuple[str, ...]:
    data, models = scorers[0].data, [scorer.name for scorer in scorers]
    columns, uses = data.table.columns, data.spec.models()
    questions = [column.name for column in columns if is_question(column) and not column.owner]
    replies = [c for c in columns if names.has(c.words, words.REPLY) and c.owner in ("", *models)]
    scores = [use.column for model in models for use in uses.get(model, ())]
    return (*(questions or data.table.ids), *scores, *(column.name for column in replies))
