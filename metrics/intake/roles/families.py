"""Sets of columns that give one score for each class."""

from collections import defaultdict
from dataclasses import dataclass

from metrics.intake import names, vocabulary
from metrics.intake.cells.labels import label_key
from metrics.intake.roles import evidence
from metrics.intake.roles.class_names import ClassNames
from metrics.intake.table import Column


@dataclass(frozen=True)
class Scores:
    """One model's score columns."""

    columns: tuple[Column, ...]
    classes: tuple[str | None, ...]  # None where a lone column does not say
    stem: tuple[str, ...]
    by_position: bool = False


def find_families(columns: list[Column], classes: ClassNames) -> list[Scores]:
    found: list[Scores] = []
    for owner in dict.fromkeys(column.owner for column in columns):
        numeric = [column for column in columns if column.owner == owner and evidence.numbers(column) is not None]
        named = _by_name(numeric, classes)
        used = {column for family in named for column in family.columns}
        found += named + _by_position([column for column in numeric if column not in used], classes)
    return found


def lone_score(column: Column, siblings: list[Column], classes: ClassNames) -> Scores:
    """prob_1 names a class, unless prob_2 beside it shows that the digit counts models."""
    named = classes.named_in(column.header)
    if named is None:
        return Scores((column,), (None,), column.words)
    is_series = any(
        other is not column and other.owner == column.owner and other.words[:-1] == named.stem for other in siblings
    )
    is_short = len(named.label) == 1 or named.label.isdigit()
    if is_short and (is_series or (names.says_model(named.stem) and not names.says_prediction(named.stem))):
        return Scores((column,), (None,), column.words)
    others = [label for label in classes.classes if label != named.label]
    if named.stem[-1:] and named.stem[-1] in vocabulary.NEGATION and len(others) == 1:
        return Scores((column,), (others[0],), named.stem[:-1])
    return Scores((column,), (named.label,), named.stem)


def _by_name(columns: list[Column], classes: ClassNames) -> list[Scores]:
    by_stem: dict[tuple[str, ...], dict[str, Column]] = defaultdict(dict)
    unnamed = []
    for column in columns:
        if named := classes.named_in(column.header):
            by_stem[named.stem].setdefault(named.label, column)
        else:
            unnamed.append(column)

    families = []
    for stem, members in by_stem.items():
        if not _adds_up(list(members.values())):
            # A class that the model knows may have no rows in this file.
            extra = {_rest(c, stem): c for c in unnamed if _rest(c, stem) and not evidence.is_whole(c)}
            members = members | extra if _adds_up([*members.values(), *extra.values()]) else members
        found = list(members.values())
        covers_all = set(classes.classes) <= set(members)
        if len(found) == len(classes.classes) and not covers_all:
            continue  # p0, p1, p2 for the classes 1, 2, 3
        if _adds_up(found) or (covers_all and len(found) > 1 and _are_raw_scores(found)):
            families.append(Scores(tuple(found), tuple(members), stem))
    return families


def _rest(column: Column, stem: tuple[str, ...]) -> str:
    if not stem:
        return column.header if evidence.is_probability(column) else ""
    return " ".join(names.without(column.words, stem) or ())


def _adds_up(columns: list[Column]) -> bool:
    return evidence.sum_to(columns) or evidence.sum_to(columns, 100)


def _are_raw_scores(columns: list[Column]) -> bool:
    """Logits and one-vs-rest scores do not sum to 1, but two classes' scores still pull apart."""
    if all(map(evidence.is_whole, columns)):
        return False
    first, second = evidence.numbers(columns[0]), evidence.numbers(columns[1])
    assert first is not None and second is not None
    return len(columns) > 2 or evidence.correlation(first, second) < -0.5


def _by_position(columns: list[Column], classes: ClassNames) -> list[Scores]:
    count = len(classes.classes)
    families = []
    columns = [column for column in columns if evidence.is_probability(column)]
    while len(columns) >= count > 1:
        run = columns[:count]
        is_family = evidence.sum_to(run) and not all(map(evidence.is_whole, run))
        if is_family:
            stem = tuple(word for word in run[0].words if all(word in column.words for column in run))
            families.append(Scores(tuple(run), _in_order(run, classes.classes), stem, by_position=True))
        columns = columns[count if is_family else 1 :]
    return families


def _in_order(run: list[Column], classes: list[str]) -> tuple[str, ...]:
    """Sorted classes, as scikit-learn writes them, unless the names say otherwise: prob_pos, prob_neg."""
    if len(run) == 2:
        says_yes = [bool(set(column.words) & {*vocabulary.POSITIVE, "true"} - {"1", "y"}) for column in run]
        says_no = [not vocabulary.NEGATION.isdisjoint(column.words) for column in run]
        if (says_yes == [True, False] or says_no == [False, True]) and label_key(classes[1]) in vocabulary.POSITIVE:
            return classes[1], classes[0]
    return tuple(classes)
