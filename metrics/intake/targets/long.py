"""Long tables, where a column names the target of each row."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import pyarrow.compute as pc

from metrics.base.arrays import Ints
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import Hint, hint_of, is_pure
from metrics.intake.columns.splits import find_split
from metrics.intake.columns.truth import likely_truth
from metrics.intake.columns.truth_names import Claim, named_truths
from metrics.intake.joining.piling import FILE
from metrics.intake.receipt import Entry, rows_left_out
from metrics.intake.table import Column, Preset, Table
from metrics.intake.targets.choice import Opened, opened_among
from metrics.roles import Role
from metrics.settings import OFF, Settings

_NAMES_TARGETS = Preset(Role.TARGET_NAME, "It says which target each row is about.")
_LABEL = vocabulary.CLASS | {"tag", "topic"}
_SAMPLED = 2000  # rows
_MOST_UNNAMED = 20  # values of a column whose name does not speak of targets
_MOST_TRIED = 40  # columns
_FEWEST_ROWS = 3  # of a target, on average


@dataclass(frozen=True, eq=False)
class _Parts:
    """The rows of a table, by the value of one column."""

    names: list[str]  # in the order of the file
    codes: Ints  # into `names`; −1 where empty

    def rows(self) -> list[Ints]:
        return [np.flatnonzero(self.codes == code) for code in range(len(self.names))]


def rows_of_one_target(files: list[Table], settings: Settings) -> tuple[list[Table | None], Opened | None]:
    """Each file with only the open target's rows, or None where it has no such row."""
    if (name := _target_column(files, settings)) is None:
        return [_with_caution(table, settings) for table in files], None
    columns = [table.find(name) for table in files]
    found = {one.casefold(): one for column in columns if column for one in _parts(column).names}
    limits.TARGETS.check(len(found), files[0].place.file)
    if len(found) < 2:
        raise InputError(f"{name} does not hold the names of several targets. Choose another.", option="target_column")
    opened = opened_among(list(found.values()), settings)
    return [_only(t, c, opened.target) if c else t for t, c in zip(files, columns, strict=True)], opened


@memo
def _parts(column: Column) -> _Parts:
    labels = column.require_labels()
    present, first = np.unique(labels.codes, return_index=True)
    spellings: dict[str, str] = {}
    for name in filter(None, (labels.names[code] for code in present[np.argsort(first)] if code >= 0)):
        spellings.setdefault(name.casefold(), name)
    position = {folded: place for place, folded in enumerate(spellings)}
    codes = labels.recoded([position.get(name.casefold(), -1) if name else -1 for name in labels.names])
    return _Parts(list(spellings.values()), codes)


def _only(table: Table, column: Column, target: str) -> Table | None:
    parts = _parts(column)
    folded = [name.casefold() for name in parts.names]
    if target.casefold() not in folded:
        return None
    nameless = rows_left_out(table.place, table.lines[parts.codes < 0], f"because {column.name} is empty")
    marked = replace(
        table,
        columns=tuple(replace(c, preset=_NAMES_TARGETS) if c is column else c for c in table.columns),
        receipt=(*table.receipt, *nameless),
    )
    own = marked.take(np.flatnonzero(parts.codes == folded.index(target.casefold())))
    # A column may be for some targets alone, as probabilities are beside amounts.
    filled = [
        part
        for part, whole in zip(own.columns, table.columns, strict=True)
        if not _is_empty(part) or _is_empty(whole) or names.says_truth(part.words)
    ]
    model = _lone_model(own)
    return replace(own, columns=tuple(replace(c, owner=model) if model and hint_of(c) else c for c in filled))


def _lone_model(table: Table) -> str:
    """Where one model alone predicts this target, it keeps the name that it has under the others."""
    for column in table.columns:
        is_named = names.only(column.words, vocabulary.MODEL_COLUMN, vocabulary.BESIDE_MODEL_COLUMN)
        if is_named and column.labels() and len(_parts(column).names) == 1:
            return _parts(column).names[0]
    return ""


def _is_empty(column: Column) -> bool:
    return bool(arrow.is_empty(column.cells[:1]).all() and arrow.is_empty(column.cells).all())


def are_files_targets(files: list[Table], settings: Settings) -> bool:
    """The user chose the column that stacked files get."""
    return settings.target_column == FILE and len(files) > 1 and not any(table.find(FILE) for table in files)


def _target_column(files: list[Table], settings: Settings) -> str | None:
    if (chosen := settings.target_column) is not None:
        if chosen.lower() == OFF or are_files_targets(files, settings):
            return None
        having = next((table for table in files if table.find(chosen)), files[0])
        return having.column(chosen, "target_column").name
    return next((column.name for table in files if (column := _detected(table, _taken(table, settings)))), None)


def _taken(table: Table, settings: Settings) -> tuple[Column | None, ...]:
    """The columns that the user gave as the truth, the models' names and the id."""
    return tuple(table.find(name or "") for name in (settings.actual, settings.model_column, settings.id))


@memo(most=2)
def _detected(table: Table, taken: tuple[Column | None, ...]) -> Column | None:
    ids = [column for column in table.columns if names.says_id(column.words) and not _is_named(column)]
    columns = [column for column in table.columns if column not in taken and column not in ids]
    may_be_unnamed = bool(ids) and not any(column.is_dated() for column in columns[:_MOST_TRIED])  # or they are series
    unnamed = [c for c in columns[:_MOST_TRIED] if not _is_named(c) and not hint_of(c)] if may_be_unnamed else []
    for column in [*filter(_is_named, columns), *unnamed]:
        if _could_name_targets(column, table) and _names_targets(column, table, taken[0], ids):
            return column
    return None


def _is_named(column: Column, known: frozenset[str] = vocabulary.MAYBE_TARGET_COLUMN) -> bool:
    return names.only(column.words, vocabulary.TARGET_COLUMN | known, vocabulary.BESIDE_TARGET_COLUMN)


@memo
def _sampled(column: Column) -> Column:
    """At random, since evenly spaced rows may all be one target's."""
    rows = len(column.cells)
    return column if rows <= _SAMPLED else column.take(np.unique(np.random.default_rng(0).integers(0, rows, _SAMPLED)))


def _could_name_targets(column: Column, table: Table) -> bool:
    """It has a few words, which name neither models nor the classes that are predicted."""
    if evidence.numbers(column) is not None:
        return False
    sample = _sampled(column)
    most = min(limits.TARGETS.most if _is_named(column) else _MOST_UNNAMED, len(table) // _FEWEST_ROWS)
    if pc.count_distinct(sample.cells).as_py() > most or column.labels() is None or len(_parts(sample).names) < 2:
        return False
    worded = [names.words(name) for name in _parts(sample).names]
    models = sum(names.says_prediction(one) or (names.says_model(one) and is_pure(one)) for one in worded)
    if 2 * models >= len(worded) or (names.has(column.words, vocabulary.SPLIT) and find_split([column])):
        return False
    others = [other for other in table.columns[: 5 * _MOST_TRIED] if other is not column]
    outputs = [other for other in others if hint_of(other)]
    is_predicted = any(evidence.shared_labels(column, other) >= 0.5 for other in outputs)
    return not is_predicted and evidence.classes_named_by(column, others) < 0.5


def _names_targets(column: Column, table: Table, truth: Column | None, ids: list[Column]) -> bool:
    """The less its name says, the more the rows must show."""
    others = [other for other in table.columns if other is not column]
    claim, named = (Claim.TRUTH, [truth]) if truth else named_truths(others)
    is_sure = claim >= Claim.SUBJECT
    if not is_sure and not _is_named(column):
        return False
    truth = named[0] if is_sure else _followed(others)
    if truth is None:
        return any(map(_stacks_truth, others)) and _recur(ids, column)
    sample, parts = _sampled(truth), _parts(_sampled(column))
    truths = [sample.take(rows) for rows in parts.rows()]
    if all(pc.count_distinct(one.cells).as_py() <= 1 for one in truths):
        return False  # it is the truth again, in words
    if not _is_named(column):
        are_labels = names.only(column.words, _LABEL, vocabulary.BESIDE_TARGET_COLUMN) and evidence.is_flag(truth)
        return (are_labels or are_apart(truths)) and _recur(ids, column)
    if is_sure and _is_named(column, frozenset()):
        return True
    sizes = np.bincount(_parts(column).codes + 1)[1:]
    if _recur(ids, column) or (is_sure and _restart(ids, column)):
        return True
    return are_apart(truths) and (is_sure or sizes.min() == sizes.max())


def _stacks_truth(column: Column) -> bool:
    """In a melted table the truth stands under the models, in one column of values."""
    sample = _sampled(column)
    is_few = evidence.numbers(column) is None and pc.count_distinct(sample.cells).as_py() <= _MOST_UNNAMED
    return is_few and any(names.only(names.words(name), vocabulary.SURELY_TRUTH) for name in _parts(sample).names)


def _followed(columns: list[Column]) -> Column | None:
    truth = likely_truth(Table(tuple(columns))) if len(columns) > 1 else None
    predictions = [column for column in columns if hint_of(column) >= Hint.MODEL]
    return truth if truth and any(evidence.fit(truth, column) > 0.2 for column in predictions) else None


def are_apart(truths: list[Column]) -> bool:
    """Some two have next to no values in common: they are in other units, or have other classes."""
    spans = [np.quantile(known, [0.05, 0.95]) for one in truths if len(known := evidence.known_numbers(one))]
    classes = [set(evidence.label_keys(one)) - {""} for one in truths if evidence.numbers(one) is None]
    classes = [own for own in classes if len(own) > 1]
    return (
        bool(spans and classes)
        or any(a[1] < b[0] or b[1] < a[0] for a, b in combinations(spans, 2))
        or any(a.isdisjoint(b) for a, b in combinations(classes, 2))
    )


def _recur(ids: list[Column], column: Column) -> bool:
    """The same observations come back under most of its values."""
    parts = _parts(column)
    for codes, count in (one.entities() for one in ids[:3]):
        known = (codes >= 0) & (parts.codes >= 0)
        pairs = len(np.unique(codes[known].astype(np.int64) * len(parts.names) + parts.codes[known]))
        if count >= _FEWEST_ROWS and pairs >= 0.7 * count * len(parts.names) and pairs >= known.sum() / 200:
            return True
    return False


def _restart(ids: list[Column], column: Column) -> bool:
    """Each value has ids of its own from the same start, as data sets of different sizes have."""
    rows = _parts(column).rows()
    for codes, count in (one.entities() for one in ids[:3]):
        own = [np.unique(codes[part]) for part in rows]
        if max(map(len, own)) == count and all(one[-1] + 1 == len(one) >= _FEWEST_ROWS for one in own):
            return True
    return False


def _with_caution(table: Table, settings: Settings) -> Table:
    """Where a name suggests targets and the rows do not bear it out, the receipt says how to part them."""
    named = [c for c in table.columns if names.only(c.words, vocabulary.SOMETIMES_TARGET_COLUMN)]
    for column in named if settings.target_column is None else ():
        is_feature = named_truths([other for other in table.columns if other is not column])[0] >= Claim.SUBJECT
        if is_feature and column not in _taken(table, settings) and _could_name_targets(column, table):
            note = f"All values of {column.name} are scored together. If they name several targets, set target_column."
            return replace(table, receipt=(*table.receipt, Entry(note, file=table.place.file)))
    return table
