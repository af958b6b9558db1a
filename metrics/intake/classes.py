"""One list of classes for the truth and every model."""

from collections import Counter

import numpy as np

from metrics.arrays import Ints
from metrics.errors import InputError
from metrics.intake import limits
from metrics.intake.cells.labels import Labels, as_number, label_key, means_missing, sort_key
from metrics.intake.receipt import CONVERTED, Entry
from metrics.intake.roles import evidence
from metrics.intake.roles.assign import Roles
from metrics.intake.roles.truth import no_true_values
from metrics.intake.table import Column
from metrics.settings import Settings, Task
from metrics.text import counted, listing, quoted

_PAIRS = (("1", "0"), ("True", "False"), ("true", "false"), ("TRUE", "FALSE"), ("yes", "no"), ("Yes", "No"))
_OPPOSITES = {"-1": "1", **dict(_PAIRS), **{second: first for first, second in _PAIRS}}
_MANY_FOREIGN = 0.2  # of a model's rows: its codes are then probably shifted


class _Spelling:
    """Which names are one class, and which are no class."""

    def __init__(self, truth: Labels, has_two_classes: bool) -> None:
        letters = {name for name in truth.names if name is not None and len(name) == 1 and name.isalpha()}
        self._keeps_case = len({letter.casefold() for letter in letters}) < len(letters)  # a and A in handwriting
        self._drops_markers = has_two_classes and sum(not means_missing(key) for key in truth.classes) == 2

    def key(self, name: str) -> str:
        return name if self._keeps_case and len(name) == 1 and name.isalpha() else label_key(name)

    def is_class(self, name: str) -> bool:
        return not (self._drops_markers and means_missing(name))

    def census(self, labels: Labels) -> tuple[dict[str, str], Counter[str]]:
        """By key: each class's commonest spelling, and its number of rows."""
        uses: Counter[str] = Counter()
        for name, count in zip(labels.names, labels.counts(), strict=True):
            if name is not None and self.is_class(name):
                uses[name] += count
        sizes: Counter[str] = Counter()
        for name, count in uses.items():
            sizes[self.key(name)] += count
        return {self.key(name): name for name in sorted(uses, key=lambda name: (uses[name], name))}, sizes


class Classes:
    def __init__(self, roles: Roles, settings: Settings) -> None:
        self._truth = roles.truth
        self.receipt: list[Entry] = []
        predicted = [model.prediction for model in roles.models if model.prediction is not None]
        # A lone score can only be for two classes, so an NA beside yes and no is then a gap.
        has_two_classes = roles.task == Task.BINARY and (not predicted or settings.task == Task.BINARY)
        self._spelling = _Spelling(_labels(roles.truth), has_two_classes)
        self._actual, sizes = self._spelling.census(_labels(roles.truth))
        if not sizes:
            raise no_true_values(roles.truth)
        limits.CLASSES.check(len(sizes), _subject(roles.truth))

        others = self._scored_classes(roles)
        for column in predicted:
            others |= self._predicted_classes(column, may_add_third=settings.task == Task.MULTICLASS)
        self.receipt += self._doubtful_markers(others)
        found = self._at_least_two(others | self._actual, settings.positive)
        limits.CLASSES.check(len(found), roles.truth.place.file)

        keys = sorted(found, key=lambda key: sort_key(found[key]))
        self._codes = {key: code for code, key in enumerate(keys)}
        self.names = tuple(found[key] for key in keys)
        self.sizes = tuple(sizes[key] for key in keys)  # among the true values

    def code(self, label: str, option: str = "positive") -> int:
        if (key := self._spelling.key(label)) not in self._codes:
            message = f"{quoted(label)} is not a class of {self._truth.name}. Choose {listing(self.names, last='or')}."
            raise InputError(message, option=option, choices=self.names)
        return self._codes[key]

    def codes(self, column: Column) -> Ints:
        """Each row's class, or −1. Spellings that had to be merged go on the receipt."""
        labels = _labels(column)
        codes = [self.code(name) if name is not None and self._spelling.is_class(name) else -1 for name in labels.names]
        recoded = labels.recoded(codes)
        merged = {
            spelling: f"{quoted(written)} as {quoted(self.names[code])}"
            for spelling, (written, code) in enumerate(zip(labels.written, codes, strict=True))
            if code >= 0 and written != self.names[code] and as_number(label_key(self.names[code])) is None
        }
        if merged:
            rows = np.flatnonzero(np.isin(labels.codes, list(merged)))
            self.receipt.append(self._merger(column, rows, recoded[rows], list(merged.values())))
        return recoded

    def _merger(self, column: Column, rows: Ints, codes: Ints, examples: list[str]) -> Entry:
        lines = column.lines[rows]
        return Entry(
            f"Spellings of a class were merged in {column.name}: {listing(examples, 3)} ({column.place.at(lines)}).",
            CONVERTED,
            column.place.file,
            column.name,
            lines,
            lambda part: column.written(rows[part]),
            lambda part: [self.names[code] for code in codes[part]],
        )

    def _scored_classes(self, roles: Roles) -> dict[str, str]:
        named = [label for model in roles.models if model.scores for label in model.scores.classes if label is not None]
        return {self._spelling.key(label): label for label in named if self._spelling.is_class(label)}

    def _predicted_classes(self, column: Column, may_add_third: bool) -> dict[str, str]:
        called, sizes = self._spelling.census(_labels(column))
        foreign = [key for key in called if key not in self._actual]
        shares_none = len(foreign) == len(called) and not len(self._actual) == len(called) == 1  # else all are misses
        is_recoded = len(self._actual) == len(called) == 2 and not may_add_third  # 1 and 2 against 0 and 1
        if foreign and (shares_none or is_recoded):
            raise column.error(
                f"has the labels {_listed(called)}, but the classes of {quoted(self._truth.name)} are "
                f"{_listed(self._actual)}. Write the classes the same way in both columns.",
                "models",
            )
        if foreign and len(self._actual) > 1:
            note = (
                f"{column.name} predicts {counted(len(foreign), 'class', 'classes')} that {self._truth.name} never "
                f"has: {_listed({key: called[key] for key in foreign})}. Those predictions count as wrong."
            )
            self.receipt.append(Entry(note, serious=sum(sizes[key] for key in foreign) > _MANY_FOREIGN * sizes.total()))
        return called

    def _doubtful_markers(self, predicted: dict[str, str]) -> list[Entry]:
        """NA is a class among words, but one that no model knows may well be a gap."""
        markers = [quoted(name) for key, name in self._actual.items() if means_missing(name) and key not in predicted]
        note = f"{listing(markers)} in {self._truth.name} was read as a class. If it marks a gap, empty those cells."
        return [Entry(note, file=self._truth.place.file, column=self._truth.name)] if markers else []

    def _at_least_two(self, found: dict[str, str], positive: str | None) -> dict[str, str]:
        """A file with one class is still binary: the other class has no rows."""
        if len(found) != 1:
            return found
        ((key, name),) = found.items()
        is_other = positive is not None and self._spelling.key(positive) != key
        other = positive if positive and is_other else _OPPOSITES.get(name, f"not {name}")
        return {key: name, self._spelling.key(other): other}


def _listed(classes: dict[str, str]) -> str:
    return listing(sorted(classes.values(), key=sort_key))


def _subject(column: Column) -> str:
    return f"{column.place.file}: column {quoted(column.name)}"


def _labels(column: Column) -> Labels:
    if evidence.numbers(column) is None:
        column.refuse_several_values("models")
    if (labels := column.labels()) is None:
        raise limits.CLASSES.error(_subject(column))
    return labels
