"""One list of classes for the truth and every model, and the choice of the positive one."""

from collections import Counter

import numpy as np

from metrics.arrays import Ints
from metrics.errors import InputError
from metrics.intake import limits, vocabulary
from metrics.intake.cells.labels import Labels, as_number, label_key, means_missing, sort_key
from metrics.intake.receipt import CONVERTED, Entry
from metrics.intake.roles import evidence
from metrics.intake.roles.assign import Roles
from metrics.intake.table import Column
from metrics.settings import Settings, Task
from metrics.text import counted, listing, quoted

_OPPOSITES = {"1": "0", "-1": "1", "True": "False", "true": "false", "TRUE": "FALSE", "yes": "no", "Yes": "No"}


class Classes:
    def __init__(self, roles: Roles, settings: Settings) -> None:
        self._truth = roles.truth
        truth = _labels(roles.truth)
        letters = {name for name in truth.names if name is not None and len(name) == 1}
        self._keeps_case = len({letter.casefold() for letter in letters if letter.isalpha()}) < sum(
            map(str.isalpha, letters)
        )
        label_columns = [model.prediction for model in roles.models if model.prediction is not None]
        # A lone score can only be for two classes, so an NA beside yes and no is a gap.
        self._drops_markers = roles.task == Task.BINARY and (not label_columns or settings.task == Task.BINARY)
        self._drops_markers &= sum(not means_missing(key) for key in truth.keys()) == 2  # noqa: SIM118

        self._sizes = self._count(truth)
        limits.CLASSES.check(len(self._sizes), f"{roles.truth.place.file}: column {quoted(roles.truth.name)}")
        self._names = self._spellings(truth)
        self.receipt: list[Entry] = []
        for column in label_columns:
            self._add_predicted(column, settings)
        for model in roles.models:
            for label in model.scores.classes if model.scores else ():
                if label is not None and not (self._drops_markers and means_missing(label)):
                    self._names.setdefault(self._key(label), label)
        if len(self._names) == 1:
            self._add_opposite(settings.positive)
        limits.CLASSES.check(len(self._names), roles.truth.place.file)

        keys = sorted(self._names, key=lambda key: sort_key(self._names[key]))
        self._codes = {key: code for code, key in enumerate(keys)}
        self.names = tuple(self._names[key] for key in keys)

    def code(self, label: str, option: str = "positive") -> int:
        if (key := self._key(label)) not in self._codes:
            message = f"{quoted(label)} is not a class of {self._truth.name}. Choose {listing(self.names, last='or')}."
            raise InputError(message, option=option, choices=self.names)
        return self._codes[key]

    def codes(self, column: Column) -> Ints:
        """Each row's class, or −1. Spellings that had to be merged go on the receipt."""
        labels = _labels(column)
        codes = [self._codes[self._key(name)] if self._is_class(name) else -1 for name in labels.names]
        merged = [
            spelling
            for spelling, (written, code) in enumerate(zip(labels.written, codes, strict=True))
            if code >= 0 and written != self.names[code] and as_number(label_key(self.names[code])) is None
        ]
        recoded = labels.recoded(codes)
        if merged:
            rows = np.flatnonzero(np.isin(labels.codes, merged))
            pairs = listing([f"{quoted(labels.written[s])} as {quoted(self.names[codes[s]])}" for s in merged], 3)
            self.receipt.append(
                Entry(
                    f"Spellings of a class were merged in {column.name}: {pairs} ({column.place.at(column.lines[rows])}).",
                    CONVERTED,
                    column.place.file,
                    column.name,
                    column.lines[rows],
                    lambda part: column.written(rows[part]),
                    lambda part: [self.names[code] for code in recoded[rows[part]]],
                )
            )
        return recoded

    def positive(self, roles: Roles, chosen: str | None) -> tuple[int, str]:
        """The positive class and the reason for it."""
        if chosen is not None:
            return self.code(chosen), "You chose it."
        for model in roles.models:
            if model.scores and len(model.scores.columns) == 1 and model.scores.classes[0] is not None:
                return self.code(model.scores.classes[0]), f"The column {model.scores.columns[0].name} names it."
        keys = list(self._codes)
        for word in vocabulary.POSITIVE:
            if word in keys:
                return self._codes[word], "It is the usual name of a positive class."
        return min((1, 0), key=lambda code: self._sizes[keys[code]]), "It is the rarer class."

    def _key(self, name: str | None) -> str:
        assert name is not None
        return name if self._keeps_case and len(name) == 1 and name.isalpha() else label_key(name)

    def _is_class(self, name: str | None) -> bool:
        return name is not None and not (self._drops_markers and means_missing(name))

    def _uses(self, labels: Labels) -> Counter[str]:
        uses: Counter[str] = Counter()
        for name, count in zip(labels.names, np.bincount(labels.codes + 1)[1:].tolist(), strict=True):
            if name is not None and self._is_class(name):
                uses[name] += count
        return uses

    def _count(self, labels: Labels) -> Counter[str]:
        sizes: Counter[str] = Counter()
        for name, count in self._uses(labels).items():
            sizes[self._key(name)] += count
        return sizes

    def _spellings(self, labels: Labels) -> dict[str, str]:
        """Each class under its commonest spelling."""
        by_use = sorted(self._uses(labels).items(), key=lambda use: (use[1], use[0]))
        return {self._key(name): name for name, _ in by_use}

    def _add_predicted(self, column: Column, settings: Settings) -> None:
        called = self._spellings(_labels(column))
        foreign = [name for key, name in called.items() if key not in self._sizes]
        is_recoded = len(self._sizes) == len(called) == 2 and foreign and settings.task != Task.MULTICLASS
        is_one_sided = len(self._sizes) == len(called) == 1  # every row wrong, in a file with one class
        if called and ((len(foreign) == len(called) and not is_one_sided) or is_recoded):
            actual = listing(sorted((self._names[key] for key in self._sizes), key=sort_key))
            raise column.error(
                f"has the labels {listing(sorted(called.values(), key=sort_key))}, but the classes of "
                f"{quoted(self._truth.name)} are {actual}. Write the classes the same way in both columns."
            )
        if foreign and len(self._sizes) > 1:
            note = (
                f"{column.name} predicts {counted(len(foreign), 'class', 'classes')} that {self._truth.name} never has"
            )
            self.receipt.append(Entry(f"{note}: {listing(foreign)}. Those predictions count as wrong."))
        self._names = called | self._names

    def _add_opposite(self, positive: str | None) -> None:
        (name,) = self._names.values()
        opposites = {second: first for first, second in _OPPOSITES.items()} | _OPPOSITES
        opposite = (
            positive if positive and self._key(positive) != self._key(name) else opposites.get(name, f"not {name}")
        )
        self._names[self._key(opposite)] = opposite


def _labels(column: Column) -> Labels:
    if evidence.numbers(column) is None:
        column.refuse_several_values()
    labels = column.labels()
    if labels is None:
        limits.CLASSES.check(len(column.cells), f"{column.place.file}: column {quoted(column.name)}")
    assert labels is not None
    return labels
