"""One search of a study's rows, with what it did not look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.analyses.segments.lens import Lens
from metrics.analyses.segments.search import MOST_ROWS, Search, Weakness
from metrics.analyses.segments.searchable import Scope, feature_columns, scope_of
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.text import listing, named
from metrics.intake.predictions import Predictions
from metrics.intake.table import Column
from metrics.roles import SCORED, Role
from metrics.study import Study


@dataclass(frozen=True)
class Outcome:
    weaknesses: list[Weakness]
    searched: int
    omitted: list[str]  # in words


@memo(most=8)
def searched(
    study: Study[Any], lens: Lens[Any], chosen: tuple[str, ...] | None, settings: tuple[float | None, ...]
) -> Outcome:
    """`chosen` are the columns that the user named, and `settings` each model's."""
    data, columns = study.data, _columns(study.data, chosen)
    if len(data) > MOST_ROWS:
        study = study.of(data.take(np.sort(np.random.default_rng(0).choice(len(data), MOST_ROWS, replace=False))))
    scorers = [study.scorer(name, setting) for name, setting in zip(data.names, settings, strict=True)]
    scope = scope_of(columns, study.data, None if chosen is not None else lens.sources(scorers))
    search = Search(scope.groupings, scope.unpaired, {one: lens.signals(one) for one in scorers}, study.design())
    omitted = _omitted_columns(data, columns, scope)
    if search.searched and not study.design().has_enough:
        omitted.append("features, since there are too few groups or times to test them")
    if search.candidates.is_narrowed:
        omitted.append("pairs of the less promising columns")
    if len(data) > MOST_ROWS:
        omitted.append(f"rows outside a random {MOST_ROWS:,}")
    return Outcome(search.weaknesses(), search.searched, omitted)


def _columns(data: Predictions, chosen: Sequence[str] | None) -> list[Column]:
    if chosen is None:
        return feature_columns(data)
    columns = [data.table.column(name, "segments") for name in dict.fromkeys(chosen)]
    outputs = data.columns(Role.TRUTH, Role.HIDDEN, *SCORED)
    if refused := [column.name for column in columns if column in outputs]:
        message = f"{listing(refused)} cannot be searched: the truth and the predictions would only find themselves."
        raise InputError(message, option="segments", choices=[column.name for column in feature_columns(data)])
    return [column for column in columns if column not in data.columns(Role.ID)]


def _omitted_columns(data: Predictions, chosen: Sequence[Column], scope: Scope) -> list[str]:
    columns = {
        "the rarest values of {}": scope.with_rare_values,
        "{} (not chosen)": [column.name for column in feature_columns(data) if column not in chosen],
        "{} (tied to the truth or a prediction)": scope.derived,
        "{} (row ids)": [column.name for column in data.columns(Role.ID)],
    }
    return [form.format(named(names, 3)) for form, names in columns.items() if names]
