"""Sets of columns that give one score for each class."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from metrics.intake import names, vocabulary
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


def find_families(columns: Sequence[Column], classes: ClassNames) -> list[Scores]:
    found: list[Scores] = []
    for origin in dict.fromkeys(column.origin for column in columns):
        numeric = [column for column in columns if column.origin == origin and evidence.numbers(column) is not None]
        named = _by_name(numeric, classes)
        used = {column for family in named for column in family.columns}
        found += named + _by_position([column for column in numeric if column not in used], classes)
    return found


def lone_score(column: Column, neighbours: Sequence[Column], classes: ClassNames) -> Scores:
    """A column that is in no family, with the class that its name gives."""
    named = classes.named_in(column.header)
    if named is None:
        is_for_class = names.has(column.words, vocabulary.PROBABILITY) or column.words[:1] == ("p",)
        return Scores((column,), (classes.implied_by(column.words) if is_for_class else None,), column.words)
    if _is_short(named.label) and _numbers_models(column, named.stem, neighbours):
        return Scores((column,), (None,), column.words)
    others = [label for label in classes.classes if label != named.label]
    if named.stem and named.stem[-1] in vocabulary.NEGATION and len(others) == 1:
        return Scores((column,), (others[0],), named.stem[:-1])
    return Scores((column,), (named.label,), named.stem)


def _is_short(label: str) -> bool:
    return len(label) == 1 or label.isdigit()


def _numbers_models(column: Column, stem: tuple[str, ...], neighbours: Sequence[Column]) -> bool:
    """prob_1 names a class, unless prob_2 beside it, or a name such as model_1, shows that the digit counts models."""
    series = [other for other in neighbours if other.origin == column.origin and other.words[:-1] == stem]
    is_series = len(series) > 1 and not _adds_up(series)
    return is_series or (names.says_model(stem) and not names.says_prediction(stem))


def _by_name(columns: list[Column], classes: ClassNames) -> list[Scores]:
    by_stem: dict[tuple[str, ...], dict[str, Column]] = defaultdict(dict)
    unnamed = []
    for column in columns:
        if named := classes.named_inside(column.header):
            by_stem[named.stem].setdefault(named.label, column)
        else:
            unnamed.append(column)
    completed = {stem: _with_absent_classes(members, stem, unnamed) for stem, members in by_stem.items()}
    return [
        Scores(tuple(members.values()), tuple(members), stem)
        for stem, members in completed.items()
        if _is_family(members, classes.classes)
    ]


def _with_absent_classes(members: dict[str, Column], stem: tuple[str, ...], unnamed: list[Column]) -> dict[str, Column]:
    """A class that the model knows may have no rows in this file."""
    more = {label: column for column in unnamed if (label := _label_beside(stem, column))}
    return members | more if more and _adds_up([*(members | more).values()]) else members


def _label_beside(stem: tuple[str, ...], column: Column) -> str:
    name = column.words
    if not stem:
        return column.header if evidence.is_soft_probability(column) else ""
    if name[: len(stem)] == stem:
        return " ".join(name[len(stem) :])
    return " ".join(name[: -len(stem)]) if name[-len(stem) :] == stem else ""


def _is_family(members: dict[str, Column], classes: list[str]) -> bool:
    columns = list(members.values())
    if set(classes) <= set(members):
        return _adds_up(columns) or _are_raw_scores(columns)
    # As many columns as classes, but other ones, are positions: p0, p1, p2 for the classes 1, 2, 3.
    return len(columns) != len(classes) and _adds_up(columns)


def _adds_up(columns: list[Column]) -> bool:
    return evidence.sum_to(columns) or evidence.sum_to(columns, 100)


def _are_raw_scores(columns: list[Column]) -> bool:
    """Logits and one-vs-rest scores do not sum to 1, but two classes' scores still pull apart."""
    if len(columns) < 2 or not any(map(evidence.is_fractional, columns)):
        return False
    first, second = evidence.numbers(columns[0]), evidence.numbers(columns[1])
    assert first is not None and second is not None
    return len(columns) > 2 or evidence.correlation(first, second) < -0.5


def _by_position(columns: list[Column], classes: ClassNames) -> list[Scores]:
    """Runs of as many probabilities as there are classes, which sum to 1."""
    count = len(classes.classes)
    families = []
    columns = [column for column in columns if evidence.is_probability(column)]
    while len(columns) >= count > 1:
        run = columns[:count]
        is_family = evidence.sum_to(run) and any(map(evidence.is_fractional, run))
        if is_family:
            stem = tuple(word for word in run[0].words if all(word in column.words for column in run))
            families.append(Scores(tuple(run), _in_order(run, classes), stem, by_position=True))
        columns = columns[count if is_family else 1 :]
    return families


def _in_order(run: list[Column], classes: ClassNames) -> tuple[str, ...]:
    """Sorted classes, as scikit-learn writes them, unless the names say otherwise: prob_pos, prob_neg."""
    first, second = (classes.implied_by(column.words) for column in run[:2])
    is_reversed = first != second and (first == classes.classes[1] or second == classes.classes[0])
    return tuple(reversed(classes.classes) if is_reversed else classes.classes)
