"""The families of columns that predict the labels."""

from collections.abc import Sequence

import numpy as np

from metrics.base.text import listing, quoted
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.labels import label_key, sort_key
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.hints import Hint, hint_of
from metrics.intake.columns.multilabel.families import Family, holds_flags, key_of, namesakes_among, says_output
from metrics.intake.label_values import sets_of
from metrics.intake.receipt import accepting, doubt
from metrics.intake.table import Column
from metrics.roles import Role

_SHARED = 0.8  # of an unnamed column's labels, for it to be a model's
_SUMMARIES = frozenset({"n", "num", "count", "missed", "missing", "wrong", "correct", "errors"})


def outputs_for(draft: Draft, truth: Family, labels: Sequence[str], pool: Sequence[Column]) -> list[Family]:
    pool = [column for column in pool if column not in truth.labels]
    found = _by_header(draft, truth, labels, pool)
    taken = {column for family in found for column in family.labels}
    rest = [c for c in pool if c not in taken and c not in draft.having(Role.DERIVED) and not evidence.is_id(c)]
    return found + [family for column in rest if (family := _in_cells(draft, column, truth, labels))]


def _by_header(draft: Draft, truth: Family, labels: Sequence[str], pool: Sequence[Column]) -> list[Family]:
    wanted = {key_of(label): label for label in labels}
    groups = [one for one in namesakes_among(pool) if len(wanted.keys() & one.members.keys()) > 1]
    found: list[Family] = []
    taken: set[Column] = set()
    for group in sorted(groups, key=lambda one: -len(wanted.keys() & one.members.keys())):
        family = group.family(wanted)
        if not taken.isdisjoint(family.labels) or not _is_output(draft, family, truth):
            continue
        if not truth.values and group.stem and says_output(family.words):  # a label may be in no true set
            others = {key: label for key, (label, column) in group.members.items() if _is_like(column, family)}
            family = group.family({key: one for key, one in others.items() if _is_plain(key)} | wanted)
        taken.update(family.labels)
        if lacking := [label for key, label in wanted.items() if key not in group.members]:
            _set_aside(draft, family, lacking)
        else:
            found.append(family)
    return found


def _is_like(column: Column, family: Family) -> bool:
    return evidence.is_soft_probability(column) if family.holds_scores else holds_flags(column)


def _is_plain(key: Sequence[str]) -> bool:
    """It names neither a summary of the scores nor another family."""
    return len(key) == 1 and not names.has(key, vocabulary.ROLE | vocabulary.STATISTIC | vocabulary.FEATURE)


def _is_output(draft: Draft, family: Family, truth: Family) -> bool:
    columns = list(family.labels)
    if not all(holds_flags(column) or evidence.numbers(column) is not None for column in columns):
        return False
    if any(column in draft.chosen for column in columns) or says_output(family.words):
        return True
    if names.only(family.words, vocabulary.REPLY):  # mlr writes truth.art and response.art
        return True
    if family.stem == truth.stem and names.has(family.words, vocabulary.SURELY_TRUTH):  # a join keeps only unlike ones
        sentence = f"The true labels of {family.first.owner} differ from those of {truth.first.owner}, which are used."
        draft.receipt.append(doubt(sentence, accepting("truths_disagree")))
    if names.says_by_product(family.words) or names.has(family.words, vocabulary.TRUTH):
        for column in columns:
            draft.assign(column, Role.DERIVED, "Its name speaks of a label's results, but it is no prediction.")
        return False
    if names.says_feature(family.words) or not all(map(evidence.is_probability, columns)):
        return family.first.origin != truth.first.origin
    if not family.stem and truth.first.origin == family.first.origin and not family.holds_scores:
        return False  # the true sets again, as flags
    if family.first.origin == truth.first.origin:
        draft.note(
            f"{listing([c.name for c in columns], 3)} were taken for a model, since they are named after labels."
        )
    return True


def _set_aside(draft: Draft, family: Family, lacking: Sequence[str]) -> None:
    for column in family.labels:
        draft.assign(column, Role.DERIVED, "It predicts a label, but other labels have no such column.")
    sentence = (
        f"{listing([column.name for column in family.labels], 3)} are not scored, since there is no such column "
        f"for {listing(list(map(quoted, lacking)))}."
    )
    draft.receipt.append(doubt(sentence, accepting("missing_labels", "Leave them out"), unscored_models=[family.stem]))


def _in_cells(draft: Draft, column: Column, truth: Family, labels: Sequence[str]) -> Family | None:
    is_named = column in draft.uses or hint_of(column) >= Hint.LIKELY
    is_other = names.says_by_product(column.words) or names.says_truth(column.words)
    if (is_other and not is_named and column.origin == truth.first.origin) or _is_aside(draft, column):
        return None
    parts = column.glance().parts()
    if parts and (any(map(evidence.is_fractional, parts)) or all(map(holds_flags, parts))):
        own = _labels_of_parts(draft, column, labels) if is_named or hint_of(column) or column.owner else ()
        return Family(column.header, {column: own}) if own else None
    is_empty = column.cells.null_count == len(column.cells)
    is_number = evidence.numbers(column) is not None
    if is_empty or (is_number and not is_named) or (is_number and not arrow.is_text(column.cells) and truth.values):
        return None
    keys = set(map(label_key, labels))
    given = [label_key(member) for own in sets_of(column.glance(), labels).members for member in own]
    shared = float(np.mean([key in keys for key in given])) if given else float(is_named)
    if shared > 0 if is_named and not is_number else shared >= _SHARED:
        return Family(column.header, {column: ()}) if is_named or _is_unnamed_model(draft, column, labels) else None
    if is_named and not is_number:
        sentence = f"{column.name} is not scored, since it has none of the labels ({listing(labels)})."
        draft.receipt.append(
            doubt(sentence, accepting("foreign_labels", "Leave it out"), unscored_models=[column.name])
        )
    return None


def _is_aside(draft: Draft, column: Column) -> bool:
    """A count of the predicted labels, or a list of those that were missed, is no model."""
    return column not in draft.chosen and len(column.words) > 1 and not _SUMMARIES.isdisjoint(column.words)


def _is_unnamed_model(draft: Draft, column: Column, labels: Sequence[str]) -> bool:
    """A feature such as a main topic may use the same names, but only one in each row."""
    if not hint_of(column) and max(map(len, sets_of(column.glance(), labels).members)) < 2:
        return False
    if not hint_of(column) and not column.owner:
        draft.note(f"{column.name} was taken for a model, since it lists the same labels as the truth.")
    return True


def _labels_of_parts(draft: Draft, column: Column, labels: Sequence[str]) -> tuple[str, ...]:
    """By their keys; failing that by position, in the labels' sorted order, as in scikit-learn."""
    keys = [part.header for part in column.glance().parts()]
    known = {label_key(label): label for label in labels}
    if known.keys() <= set(map(label_key, keys)):
        return tuple(known.get(label_key(key), key) for key in keys)
    if len(keys) != len(labels):
        sentence = f"{column.name} is not scored, since it lists {len(keys)} values for {len(labels)} labels."
        draft.receipt.append(
            doubt(sentence, accepting("missing_labels", "Leave it out"), unscored_models=[column.name])
        )
        return ()
    in_order = tuple(sorted(labels, key=lambda label: (sort_key(label)[0], label)))
    draft.note(f"The values in {column.name} were taken to be for {listing(in_order)}, in that order.")
    return in_order
