"""A model's worst rows, including those that are not scored because another model is blank on them."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Floats, Ints
from metrics.intake.usable import unshared_rows
from metrics.present.rows import Rows
from metrics.study import Scored, Study

_SCORED = ("yes", "no: a model is blank")


@dataclass(frozen=True, eq=False)
class Worst:
    positions: Ints
    badness: Floats
    extras: dict[str, Array] = field(default_factory=dict)  # columns to show beside them


def worst_first(study: Study[Scored], scorer: Scored, pick: Callable[[Scored], Worst], most: int | None = None) -> Rows:
    data, worst = study.data, pick(scorer)
    source: Callable[[Ints], pd.DataFrame] = data.frame
    rows, badness, extras = worst.positions, worst.badness, worst.extras
    if (others := unshared_rows(data, scorer.name)) is not None:
        more = pick(study.of(others).counterpart(scorer))
        extras = {name: np.append(values, more.extras[name]) for name, values in extras.items()}
        extras["Scored"] = np.repeat(np.array(_SCORED, object), [len(rows), len(more.positions)])
        source, rows = data.table.frame, np.append(data.table_rows(rows), others.table_rows(more.positions))
        badness = np.append(badness, more.badness)
    order = np.argsort(-badness, kind="stable")[:most]
    return Rows(lambda picked: source(rows[picked]), order, extras, (data.actual_name, scorer.name))
