"""One search of a study's rows, with what it did not look at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from metrics.analyses.grouping import group_by
from metrics.analyses.segments.derived import is_derived, tells_the_outcome
from metrics.analyses.segments.lens import Lens, Sources
from metrics.analyses.segments.search import MOST_ROWS, Search, Weakness
from metrics.analyses.segments.searchable import Scope, feature_columns, is_group, scope_of
from metrics.analyses.segments.weak_groups import can_be_split
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.text import listing, named, quoted
from metrics.intake.filters import column_of
from metrics.intake.predictions import Predictions
from metrics.intake.table import Column
from metrics.roles import SCORED, Role
from metrics.scoring.scorer import Scorer
from metrics.study import Study

_GLANCE = 5_000  # rows


@dataclass(frozen=True)
class Outcome:
    weaknesses: list[Weakness]
    searched: int
    omitted: list[str]  # in words
    has_single_groups: bool  # among the candidates


@memo(most=8)
def searched(
    study: Study[Any],
    unfiltered: Study[Any],
    conditions: tuple[str, ...],
    lens: Lens[Any],
    chosen: tuple[str, ...] | None,
    settings: tuple[float | None, ...],
) -> Outcome:
    """`conditions` are the filter's, `chosen` the columns that the user named, and `settings` each model's."""
    data, columns = study.data, _columns(study.data, chosen)
    # What a column was made from is judged before the filter: within one store, a promotion alone may set the sales.
    glance = _sampled(unfiltered, _GLANCE)
    sources = lens.sources(_scorers(glance, settings))
    derived = [] if chosen is not None else _derived(columns, glance.data, sources)
    is_chosen_by_truth = _is_chosen_by_truth(conditions, glance.data, sources)

    study = _sampled(study, MOST_ROWS)
    scorers = _scorers(study, settings)
    scope = scope_of([column for column in columns if column.name not in derived], study.data)
    search = Search(scope, {one: lens.signals(one, is_chosen_by_truth) for one in scorers}, study.design(), lens)
    omitted = _omitted_columns(data, columns, derived, scope)
    if is_chosen_by_truth and any(map(lens.chances, scorers)):
        omitted.append("whether the probabilities are right, since the filter picks rows by their outcome")
    if scope.groups and not can_be_split(scope.groups):
        omitted.append(f"several values of {quoted(scope.groups.column)} together")
    if search.searched and not study.design().has_enough:
        omitted.append("features, since there are too few groups or times to test them")
    if search.candidates.is_narrowed:
        omitted.append("pairs of the less promising columns")
    if len(data) > MOST_ROWS:
        omitted.append(f"rows outside a random {MOST_ROWS:,}")
    return Outcome(search.weaknesses(), search.searched, omitted, scope.groups is not None)


def _sampled(study: Study[Any], most: int) -> Study[Any]:
    if len(study.data) <= most:
        return study
    return study.of(study.data.take(np.sort(np.random.default_rng(0).choice(len(study.data), most, replace=False))))


def _scorers(study: Study[Any], settings: Sequence[float | None]) -> list[Scorer]:
    return [study.scorer(name, setting) for name, setting in zip(study.data.names, settings, strict=True)]


def _derived(columns: Sequence[Column], data: Predictions, sources: Sources) -> list[str]:
    """Never the group: stores can differ widely in size."""
    return [one.name for one in columns if not is_group(one, data) and is_derived(group_by(one, data.rows), sources)]


def picks_by_outcome(
    conditions: tuple[str, ...], unfiltered: Study[Any], lens: Lens[Any], settings: tuple[float | None, ...]
) -> bool:
    """Whether a filter reads the truth, or a column that was made from it or from the errors."""
    glance = _sampled(unfiltered, _GLANCE)
    return _is_chosen_by_truth(conditions, glance.data, lens.sources(_scorers(glance, settings)))


def _is_chosen_by_truth(conditions: Sequence[str], data: Predictions, sources: Sources) -> bool:
    columns = [data.table.column(name) for name in {column_of(one, data.table) for one in conditions}]
    return any(
        one in data.columns(Role.TRUTH) or tells_the_outcome(group_by(one, data.rows), sources) for one in columns
    )


def _columns(data: Predictions, chosen: Sequence[str] | None) -> list[Column]:
    if chosen is None:
        return feature_columns(data)
    columns = [data.table.column(name, "segments") for name in dict.fromkeys(chosen)]
    outputs = data.columns(Role.TRUTH, Role.HIDDEN, *SCORED)
    if refused := [column.name for column in columns if column in outputs]:
        message = f"{listing(refused)} cannot be searched: the truth and the predictions would only find themselves."
        raise InputError(message, option="segments", choices=[column.name for column in feature_columns(data)])
    return [column for column in columns if column not in data.columns(Role.ID)]


def _omitted_columns(data: Predictions, chosen: Sequence[Column], derived: list[str], scope: Scope) -> list[str]:
    columns = {
        **scope.left_out,
        "{} (not chosen)": [column.name for column in feature_columns(data) if column not in chosen],
        "{} (tied to the truth or a prediction)": derived,
        "{} (row ids)": [column.name for column in data.columns(Role.ID)],
    }
    return [form.format(named(names, 3)) for form, names in columns.items() if names]
