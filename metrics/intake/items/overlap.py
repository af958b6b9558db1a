"""Whether two files of item scores hold the same items. They have no truth to tell by."""

import numpy as np

from metrics.intake import names
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.items import scores, words
from metrics.intake.items.recognition import Sheet, is_question, names_items, sheet_of
from metrics.intake.joining.codes import Key
from metrics.intake.joining.file_names import name_systems
from metrics.intake.joining.members import Member
from metrics.intake.joining.overlap import Overlap, by_share
from metrics.intake.table import Column
from metrics.settings import Settings

_HARDLY = 0.2  # of the questions: subsets may have a few in common
_FEW = 5  # texts: so few are instructions, and not the items
_BEYOND_CHANCE = 3  # standard errors of a correlation


def item_overlap(first: Member, second: Member, settings: Settings) -> Overlap:
    """By the questions, the category, the ids, and at last the scores."""
    columns = first.table.columns
    keys = {column: Key.of([column, second.table.column(column.name)]) for column in filter(_describes, columns)}
    texts = [column for column in keys if is_question(column) and keys[column].count > _FEW]
    ids = [keys[column] for column in keys if names_items(column) and not is_question(column) and not _counts(column)]
    by_id = by_share(max(ids, key=Key.overlap)) if any(key.overlaps() for key in ids) else None
    if texts and (likest := max((keys[column] for column in texts), key=Key.overlap)).overlap() > _HARDLY:
        return by_share(likest)
    # A prompt may be worded for each model, where a question is not.
    if any("question" in column.words for column in texts):
        return Overlap.IDS_ALONE if by_id else Overlap.NONE
    if by_id:
        return by_id
    counters = [keys[column] for column in keys if names_items(column) and _counts(column)]
    categories = [keys[column] for column in keys if _is_category(column)]
    if (ids and not counters) or not all(key.overlaps() for key in (*counters, *categories)):
        return Overlap.NONE
    return _by_scores(sheet_of(first, settings), sheet_of(second, settings))


def _describes(column: Column) -> bool:
    return (names_items(column) or _is_category(column)) and not evidence.is_fractional(column)


def _is_category(column: Column) -> bool:
    return names.only(column.words, words.CATEGORY, words.BESIDE_ID)


def _counts(column: Column) -> bool:
    """0, 1, 2, … or q1, q2, q3, …, as in any subset."""
    values = {text.lstrip("qQ") for text in arrow.as_text(arrow.encoded(column.cells)[1]).to_pylist()}
    return any(values == set(map(str, range(start, start + len(values)))) for start in (0, 1))


def _by_scores(first: Sheet, second: Sheet) -> Overlap:
    """Models find the same items hard. And files that name the same models inside are not rivals."""
    if _models(first) != _models(second) or _agree(first, second):
        return Overlap.SAME
    is_subset = _models(first) and not name_systems(first.member.owner, second.member.owner)
    return Overlap.NONE if is_subset else Overlap.COUNTS_ALONE


def _models(sheet: Sheet) -> set[str]:
    if sheet.model_column:
        return set(arrow.as_text(arrow.encoded(sheet.model_column.cells)[1]).to_pylist())
    return {column.name for column in sheet.scores} if len(sheet.scores) > 1 else set()


def _agree(first: Sheet, second: Sheet) -> bool:
    size = len(first.member.table)
    is_long = first.model_column and len(_models(first)) > 1  # then rows agree by their model alone
    if is_long or not (first.scores and second.scores) or size != len(second.member.table):
        return False
    ours, theirs = (scores.scores_in(sheet.scores[0]) for sheet in (first, second))
    return bool(evidence.correlation(ours, theirs) > _BEYOND_CHANCE / np.sqrt(size))
