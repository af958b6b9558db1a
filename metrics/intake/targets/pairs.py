"""Targets side by side: columns of true values, each with predictions that are named after it."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import Hint, hint_of, is_pure, subject_of_truth, subjects
from metrics.intake.columns.truth_names import Claim, named_truths
from metrics.intake.table import Column, unique_name

Subject = tuple[str, ...]

_BESIDE_SUBJECT = vocabulary.TARGET | vocabulary.FILLER | {"ref", "lab", "exp", "experimental"}
_NO_SUBJECT = vocabulary.TRAIN | vocabulary.TEST | vocabulary.VALIDATION | _BESIDE_SUBJECT
_WORD = re.compile(r"[A-Z]+(?=[A-Z][a-z]{2})|[A-Z]*[^\W\d_A-Z]+|[A-Z]+|\d+")
_UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]\s*$")
_BETWEEN = " _.-:/|,"
_FOLLOWS = 0.5


@dataclass(frozen=True, eq=False)
class Pair:
    """One target's columns."""

    name: str
    truth: Column
    columns: list[Column]  # its predictions, and what comes with them, such as bounds and errors
    unmarked: list[Column]  # those of them that are models, although no word says so


def find_pairs(columns: Sequence[Column], are_aligned: bool = True) -> list[Pair]:
    """Two or more, in the order of their truths; or none. Rows that are not aligned leave it to the names."""
    about = _named_after(columns)
    recurring = Counter(rest for own in about.values() for rest in set(own.values()))
    is_hinted = any(hint_of(column) >= Hint.MODEL for column in columns)
    pairs: list[Pair] = []
    for truth in (column for column in columns if column in about):
        if any(truth in pair.columns or _is_same_truth(pair.truth, truth) for pair in pairs):
            continue
        own, is_marked = about[truth], names.has(truth.words, vocabulary.TRUTH - vocabulary.MAYBE_TRUTH)
        marked = [column for column, rest in own.items() if _predicts(column, rest, truth)]
        may_be_unmarked = are_aligned and not marked and (is_marked or not is_hinted)
        unmarked = [
            c for c, rest in own.items() if may_be_unmarked and recurring[rest] > 1 and _follows(c, rest, truth)
        ]
        if marked or unmarked:
            beside = [c for c, rest in own.items() if c in marked or c in unmarked or _comes_with(c, rest, truth)]
            pairs.append(Pair(unique_name(target_name(truth), [pair.name for pair in pairs]), truth, beside, unmarked))
    pairs = [pair for pair in pairs if not any(pair.truth in other.columns for other in pairs)]
    if len(pairs) < 2 or all(_is_flag(pair.truth) for pair in pairs) or _has_other_truth(columns, pairs):
        return []  # flags alone are the labels of one task, or a one-hot truth
    return pairs


def target_name(truth: Column) -> str:
    """Its header, less any word for 'actual'."""
    kept = subject_of_truth(truth)
    if kept == ("y",):
        return "y"
    if "truth" in truth.words:
        kept = names.less(kept, frozenset({"ground"}))
    if truth.words[:1] == kept[:1] == ("y",) and kept[1:2] != truth.words[1:2] and not "".join(kept[1:]).isdigit():
        kept = kept[1:]  # y_true is one word for it
    if not kept:
        return truth.name
    dropped = [word for word in truth.words if word not in kept]
    return without_words(truth.header, dropped) or " ".join(kept)


def without_words(text: str, dropped: Sequence[str]) -> str:
    """The text as written, less one occurrence of each word."""
    left, text = list(dropped), normalize("NFC", text)

    def cut(found: re.Match[str]) -> str:
        words = names.words(found[0])
        if not words or Counter(words) - Counter(left):
            return found[0]
        for word in words:
            left.remove(word)
        return "\0"

    text = _WORD.sub(cut, text)
    between = f"[{re.escape(_BETWEEN)}]*"
    text = re.sub(rf"[(\[](?:{between}\0)*{between}[)\]]", "\0", text)
    text = re.sub(rf"(?:\0{between})+", "", text).strip(_BETWEEN)
    return text[1:-1] if re.fullmatch(r"\([^()]*\)", text) else text


def _named_after(columns: Sequence[Column]) -> dict[Column, dict[Column, Subject]]:
    """For each possible truth, the columns that have its name in theirs, with the rest of their words."""
    by_subject: dict[Subject, list[Column]] = defaultdict(list)
    for column in filter(_may_be_truth, columns):
        for subject in _subjects(column):
            by_subject[subject].append(column)
    if ("x",) in by_subject and any(("x",) in subjects(column) for column in columns):  # then y is a coordinate
        by_subject["y",] = [column for column in columns if subject_of_truth(column) == ("y",)]
    about: dict[Column, dict[Column, Subject]] = defaultdict(dict)
    for column in columns:
        if names.has(column.words, vocabulary.SURELY_TRUTH) and not names.says_prediction(column.words):
            continue
        # The word for a prediction may stand inside the truth's name, as in water_pred_g.
        name = tuple(sorted(column.words, key=vocabulary.PREDICTION.__contains__))
        found = [
            (truth, (*name[:start], *name[end:]))
            for start in range(len(name))
            for end in range(start + 1, len(name) + 1)
            for truth in by_subject.get(name[start:end], ())
            if truth is not column and (end - start < len(name) or truth.words != name)
        ]
        # A marked truth outranks a namesake: water_pred is for true_water, even beside a column called water.
        if found := [one for one in found if len(one[1]) == min(len(rest) for _, rest in found)]:
            truth, rest = max(
                found, key=lambda one: (_says_truth(one[0]), len(found) > 1 and evidence.fit(one[0], column))
            )
            about[truth][column] = rest
    # A model's column may be the stem of others: water_vendor beside water_vendor_lower.
    for truth, own in list(about.items()):
        for column in [column for column in own if column in about and truth in about]:
            if all(names.says_by_product(rest) for rest in about[column].values()):
                own |= {other: (*own[column], *rest) for other, rest in about.pop(column).items()}
    return about


def _says_truth(column: Column) -> bool:
    return names.has(column.words, vocabulary.TRUTH | vocabulary.TARGET)


def _may_be_truth(column: Column) -> bool:
    name = column.words
    is_model = names.has(name, vocabulary.MODEL_NAME - vocabulary.ALSO_FEATURE) and not _says_truth(column)
    is_training = names.has(name, vocabulary.TRAIN)
    return not (names.says_prediction(name) or is_model or is_training or names.says_id(name) or column.preset)


def _subjects(truth: Column) -> set[Subject]:
    """What its predictions may call it: y_true_water is predicted by y_pred_water, or by water_rf."""
    whole = subject_of_truth(truth)
    if whole in (("label",), ("class",), ("value",)):
        return set()
    unitless = names.less(names.words(_UNIT.sub("", truth.header)), vocabulary.TRUTH)
    return {one for one in (whole, unitless, names.less(whole, _BESIDE_SUBJECT)) if names.less(one, _NO_SUBJECT)}


def _predicts(column: Column, rest: Subject, truth: Column) -> bool:
    """The rest of its name marks a prediction, and its values could be one."""
    if names.says_by_product(rest) or names.has(rest, vocabulary.TRAIN) or truth.is_dated():
        return False
    if not vocabulary.SURELY_PREDICTION.isdisjoint(rest):
        return True
    is_score = names.says_score(rest) and evidence.is_soft_probability(column) and not evidence.is_fractional(truth)
    if not (names.says_prediction(rest) or (names.says_model(rest) and is_pure(rest)) or is_score):
        return False
    if evidence.is_soft_probability(column) and not evidence.is_fractional(truth):
        return evidence.class_count(truth) == 2 or names.has(rest, vocabulary.PROBABILITY)
    return evidence.holds_labels_of(truth, column) or evidence.explained(truth, column) > -3


def _follows(column: Column, rest: Subject, truth: Column) -> bool:
    is_other = names.says_by_product(rest) or names.says_feature(rest) or names.has(rest, vocabulary.TRANSFORM)
    is_numbered = bool(rest) and all(word.isdigit() for word in rest)
    if is_other or is_numbered or evidence.are_copies(truth, column):
        return False
    return evidence.fit(truth, column) > (0.1 if _says_truth(truth) else _FOLLOWS)


def _comes_with(column: Column, rest: Subject, truth: Column) -> bool:
    is_output = names.says_prediction(rest) or names.says_by_product(rest) or names.says_model(rest)
    return is_output or (not names.says_feature(rest) and evidence.fit(truth, column) > 0.2)


def _is_flag(truth: Column) -> bool:
    return not evidence.is_fractional(truth) and set(evidence.label_keys(truth)) <= {"0", "1", ""}


def _is_same_truth(first: Column, second: Column) -> bool:
    """One is the other again, or on another scale. A handful of rows may rank alike by chance."""
    if evidence.is_fractional(first) or evidence.is_fractional(second):
        is_rescaled = abs(evidence.association(first, second)) > 1 - 1e-6 and len(first.cells) >= 8
        return is_rescaled or evidence.are_copies(first, second)
    return evidence.are_copies(first, second) and len(set(evidence.label_keys(first))) < len(first.cells) / 2


def _has_other_truth(columns: Sequence[Column], pairs: list[Pair]) -> bool:
    """Beside a plain 'actual' or 'y_pred', these may be features, or models with their labels."""
    paired = {column for pair in pairs for column in (pair.truth, *pair.columns)}
    rest = [column for column in columns if column not in paired and not names.has(column.words, vocabulary.TRAIN)]
    claim, named = named_truths(rest)
    is_truth = claim >= Claim.TARGET and any(not names.less(subject_of_truth(c), _NO_SUBJECT) for c in named)
    return is_truth or any(hint_of(column) == Hint.PREDICTION for column in rest)
