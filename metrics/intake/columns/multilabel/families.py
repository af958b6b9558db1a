"""Columns that between them give a value for each label: prob_art and prob_law, or one column of lists or sets."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from metrics.base.memo import memo
from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.label_values import FLAGS
from metrics.intake.table import Column

Words = tuple[str, ...]

_PIECE = re.compile(r"(?:[A-Z]+(?![^\W\d_A-Z])|[^\W\d_][^\W\d_A-Z]*|\d+)[+#]*")  # c++ and c# are not c
_MOST_PIECES = 12
_MOSTLY = 0.98


@dataclass(frozen=True, eq=False)
class Family:
    stem: str  # what the headers share, as written
    labels: Mapping[Column, tuple[str, ...]]  # those that each column is about; none for a column of sets

    @property
    def first(self) -> Column:
        return next(iter(self.labels))

    @property
    def words(self) -> Words:
        return names.words(self.stem)

    @property
    def values(self) -> list[Column]:
        """A column of flags or scores for each label; none for sets."""
        return [
            part
            for column, own in self.labels.items()
            for part in (column.glance().parts() if len(own) > 1 else [column] * len(own))
        ]

    @property
    def holds_scores(self) -> bool:
        return not all(map(holds_flags, self.values))


@dataclass(frozen=True, eq=False)
class Namesakes:
    """Columns whose headers differ in one stretch, which may name a label."""

    stem: str
    members: dict[Words, tuple[str, Column]]  # by the words of that stretch: it as written, and the column

    def family(self, labels: Mapping[Words, str]) -> Family:
        return Family(self.stem, {self.members[key][1]: (labels[key],) for key in labels if key in self.members})


def namesakes_among(columns: Sequence[Column]) -> list[Namesakes]:
    found: dict[object, dict[Words, tuple[str, Column]]] = defaultdict(dict)
    stems: dict[object, str] = {}
    for column in columns:
        for before, key, after, label, stem in _cuts(column):
            found[column.origin, before, after].setdefault(key, (label, column))
            stems.setdefault((column.origin, before, after), stem)
    return [Namesakes(stems[key], members) for key, members in found.items() if len(members) > 1]


def key_of(label: str) -> Words:
    return tuple(piece.casefold() for piece in _PIECE.findall(label))


@memo
def _cuts(column: Column) -> list[tuple[Words, Words, Words, str, str]]:
    """Each stretch of the header: the words before, in and after it; then it and the rest, as written."""
    header, words = column.header, key_of(column.header)
    pieces = list(_PIECE.finditer(header))
    cuts = []
    for start, end in combinations(range(len(words) + 1), 2) if len(words) <= _MOST_PIECES else ():
        left, right = pieces[start].start(), pieces[end - 1].end()
        stem = (header[:left].rstrip("_-. :=([") + header[right:]).strip("_-. :=()[]")
        cuts.append((words[:start], words[start:end], words[end:], header[left:right], stem))
    return cuts


@memo
def holds_flags(column: Column) -> bool:
    if evidence.is_fractional(column) or len(set(evidence.known_numbers(column))) > 3:
        return False
    keys = [key for key in evidence.label_keys(column) if key]
    return bool(keys) and sum(key in FLAGS for key in keys) >= _MOSTLY * len(keys)


def says_output(words: Words) -> bool:
    is_named = names.says_prediction(words) or names.says_score(words) or names.says_model(words)
    return is_named and not names.says_by_product(words) and not names.has(words, vocabulary.SURELY_TRUTH)
