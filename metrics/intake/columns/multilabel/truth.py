"""Whether the truth gives a row several labels: as a flag for each, a list of flags, or a set."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from metrics.base.arrays import Ints
from metrics.base.text import quoted
from metrics.intake import names, vocabulary
from metrics.intake.audit import FEWEST_ROWS
from metrics.intake.cells.label_sets import is_bracketed, separator_of
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.hints import hint_of
from metrics.intake.columns.multilabel.families import (
    Family,
    Namesakes,
    holds_flags,
    key_of,
    namesakes_among,
    says_output,
)
from metrics.intake.columns.task import tasks_for
from metrics.intake.columns.truth_names import Claim, claims_of
from metrics.intake.label_values import Sets, as_flags, sets_in
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.task_names import Holds

_TRUTH = vocabulary.TRUTH | vocabulary.TARGET
_BESIDE_TRUTH = vocabulary.FILLER | {"has", "tag"}
_PARTS_OF_A_STUDY = vocabulary.RESAMPLE | vocabulary.TRAIN | vocabulary.TEST | vocabulary.VALIDATION | {"seed", "run"}
_ONE_HOT = 0.98  # of the rows
_COMPLETE = 0.8  # of the rows. With more gaps, each label is a target with rows of its own


def flag_columns(draft: Draft, pool: Sequence[Column], is_asked: bool) -> Family | None:
    """Flags whose headers come back in those of a model's columns."""
    chosen = draft.having(Role.TRUTH)
    if len(chosen) == 1 and not is_asked:
        return None
    groups = namesakes_among(pool)
    marked = [one for one in groups if _marks_truth(one) or (len(chosen) > 1 and set(chosen) <= {*_columns_of(one)})]
    found = [family for one in marked if (family := _predicted_flags(one, groups, is_asked))]
    found = [family for family in found if set(chosen) <= set(family.labels)]
    best = max(found, key=lambda one: (_sureness(one), len(one.labels), len(one.stem)), default=None)
    if best is None or is_asked:
        return best
    return best if _are_labels(best.values) and not _has_another_truth(best, pool) else None


def _sureness(family: Family) -> int:
    return names.has(family.words, vocabulary.TRUTH) + names.has(family.words, _TRUTH)


def _columns_of(group: Namesakes) -> list[Column]:
    return [column for _, column in group.members.values()]


def _marks_truth(group: Namesakes) -> bool:
    return all(word in _TRUTH or word in _BESIDE_TRUTH for word in names.words(group.stem))


def _predicted_flags(truth: Namesakes, groups: Sequence[Namesakes], is_asked: bool) -> Family | None:
    origin, words = _columns_of(truth)[0].origin, names.words(truth.stem)
    is_sure = is_asked or names.has(words, vocabulary.SURELY_TRUTH)
    best: dict[tuple[str, ...], str] = {}
    for other in groups:
        shared = [key for key in truth.members if key in other.members]
        if other is truth or len(shared) <= max(1, len(best)):
            continue
        columns = [other.members[key][1] for key in shared]
        is_foreign = columns[0].origin != origin and not names.has(names.words(other.stem), vocabulary.SURELY_TRUTH)
        if (
            says_output(names.words(other.stem))
            or is_foreign
            or (is_sure and all(map(evidence.is_soft_probability, columns)))
        ):
            flags = {key: truth.members[key][0] for key in shared if holds_flags(truth.members[key][1])}
            best = max(best, flags, key=len)
    is_no_label = all(names.has(key, _PARTS_OF_A_STUDY) or says_output(key) for key in best)
    return truth.family(best) if len(best) > 1 and (is_asked or not is_no_label) else None


def _has_another_truth(family: Family, pool: Sequence[Column]) -> bool:
    """Then the flags are models' labels, features, or some of several targets."""
    least = Claim.SUBJECT if names.has(family.words, vocabulary.TRUTH) else Claim.SCORED
    headers = {column.header for column in family.labels}
    others = [column for column in pool if column.header not in headers]
    return any(claim >= least for claim in claims_of(others, others).values())


def _are_labels(columns: Sequence[Column]) -> bool:
    """Not one class in each row, and not copies of one truth."""
    flags = _glanced(columns)
    flags = flags[:, (flags >= 0).any(axis=0)]
    return bool(np.mean((flags == 1).sum(axis=0) == 1) < _ONE_HOT and (flags != flags[0]).any())


def has_many_gaps(truth: Family) -> bool:
    """Many rows are known for only some of the labels."""
    if not truth.values:
        return False
    is_known = _glanced(truth.values) >= 0
    return bool(is_known.all(axis=0).sum() < _COMPLETE * is_known.any(axis=0).sum())


def _glanced(columns: Sequence[Column]) -> Ints:
    return np.array([as_flags(column.glance()) for column in columns])


def listing_column(draft: Draft, pool: Sequence[Column], is_asked: bool) -> Family | None:
    """One column that lists flags or labels in each cell."""
    candidates = draft.having(Role.TRUTH) or _surest(pool) or _unnamed(pool)
    if len(candidates) != 1:
        return None
    (column,) = candidates
    numbers = evidence.numbers(column)
    if not is_asked and numbers is not None and np.count_nonzero(np.isnan(numbers)) <= column.glance().cells.null_count:
        if draft.settings.task is None and (example := _pair_of_codes(column)):
            raise column.error(
                f"has cells such as {quoted(example)}. Is that two labels, or a number with a decimal comma?",
                "task",
                [*tasks_for(Holds.LABELS), *tasks_for(Holds.AMOUNTS)],
            )
        return None
    if (parts := column.glance().parts()) and all(map(holds_flags, parts)):
        is_wanted = is_asked or _are_labels(parts)
        return Family(column.name, {column: tuple(part.header for part in parts)}) if is_wanted else None
    return Family(column.name, {column: ()}) if is_asked or _holds_sets(column) else None


def _pair_of_codes(column: Column) -> str | None:
    """A cell such as 2,4, where many cells are whole, and what follows a comma is always another of those."""
    numbers = column.glance().numbers()
    if numbers is None or numbers.converted is None or column.decimal.chosen or numbers.converted.mean() > 0.7:
        return None
    sets = sets_in(column.glance())
    alone, pairs = {own[0] for own in sets.members if len(own) == 1}, [own for own in sets.members if len(own) == 2]
    are_codes = all(first != second and second in alone for first, second in pairs)
    return ",".join(pairs[0]) if are_codes and len({second for _, second in pairs}) > 2 else None


def _surest(pool: Sequence[Column]) -> list[Column]:
    """None where another truth has predictions too: those are several targets."""
    claims = claims_of(pool, pool)
    least = min(Claim.SUBJECT, max([Claim.SCORED, *claims.values()]))
    return [column for column, claim in claims.items() if claim >= least]


def _unnamed(pool: Sequence[Column]) -> list[Column]:
    """Columns of sets whose labels come back in the cells or the headers of predictions."""
    outputs = [column for column in pool if hint_of(column)]
    texts = [column for column in pool if column not in outputs and evidence.numbers(column) is None]

    def is_predicted(column: Column) -> bool:
        sets = sets_in(column.glance())
        if max(map(len, sets.members), default=0) < 2 or not _are_combinations(sets):
            return False
        listed = {key for one in outputs if evidence.numbers(one) is None for key in sets_in(one.glance()).spellings()}
        named = {key for group in namesakes_among(outputs) for key in group.members}
        found = [key in listed or key_of(label) in named for key, label in sets.spellings().items()]
        return 2 * sum(found) > len(found)

    return list(filter(is_predicted, texts)) if outputs else []


def _holds_sets(column: Column) -> bool:
    sets = sets_in(column.glance())
    several = _with_several(sets, column.glance())
    if not several:
        if _are_spaced_labels(column):
            raise _question(column, max(sets.cells, key=len))
        return False
    if not _are_combinations(sets):
        return False
    alone = {own[0] for own in sets.members if len(own) == 1}
    if any(map(is_bracketed, several)):  # lists of numbers that are all as long hold several targets
        return len(set(map(len, sets.members))) > 1 or not column.glance().parts()
    recombined = [cell for cell, own in several.items() if alone.issuperset(own)]
    if len(recombined) == 1 and separator_of(sets.cells) == ",":
        raise _question(column, recombined[0])
    if separator_of(sets.cells) == "|" and not all(map(alone.isdisjoint, several.values())):
        return True
    return bool(recombined) or _change_places(sets)


def _with_several(sets: Sets, column: Column) -> dict[str, list[str]]:
    """The cells with several labels, less those that are numbers, as 1,5 may be."""
    numbers = evidence.numbers(column)
    amounts = set() if numbers is None else set(sets.codes[~np.isnan(numbers)].tolist())
    return {sets.cells[code]: own for code, own in enumerate(sets.members) if len(own) > 1 and code not in amounts}


def _are_combinations(sets: Sets) -> bool:
    """Labels come back in other rows, unlike the clauses of a text; and not in the same cell, unlike tags of words."""
    rows = [sets.members[code] for code in sets.codes if code >= 0]
    counts = Counter(member for own in rows for member in own)
    recurring = sum(count for count in counts.values() if count > 1)
    repeats = sum(len(set(own)) < len(own) for own in rows)
    return (2 * recurring >= counts.total() or len(rows) < FEWEST_ROWS) and repeats <= 0.1 * len(rows)


def _change_places(sets: Sets) -> bool:
    """In a path such as animal|dog, or in 'Paris, France', each name keeps its place."""
    first, later = {own[0] for own in sets.members if own}, {member for own in sets.members for member in own[1:]}
    return len(first & later) > 1 and len(first | later) < len(sets.cells)


def _are_spaced_labels(column: Column) -> bool:
    if evidence.numbers(column) is not None or column.is_dated():
        return False
    sets = sets_in(column.glance(), True)
    return len(sets.cells) > 1.5 * len(sets.spellings()) and _change_places(sets) and _are_combinations(sets)


def _question(column: Column, example: str) -> Exception:
    return column.error(
        f"has cells such as {quoted(example)}. Is that several labels, or the name of one class?",
        "task",
        [*tasks_for(Holds.LABELS), *tasks_for(Holds.MANY_CLASSES)],
    )
