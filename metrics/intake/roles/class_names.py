"""Reading a class out of a column's name: p_churn, .pred_yes, P (Churn=no), VF."""

import re
from dataclasses import dataclass

from metrics.intake import limits, names
from metrics.intake.cells.labels import label_key, sort_key
from metrics.intake.roles import evidence
from metrics.intake.table import Column


@dataclass(frozen=True)
class Named:
    label: str
    stem: tuple[str, ...]  # the words that remain


class ClassNames:
    def __init__(self, classes: list[str]) -> None:
        self.classes = classes
        # Longest first, so that not_spam is not read as spam.
        self._spellings = sorted(
            ((spelling, label) for label in classes for spelling in dict.fromkeys((label, label_key(label)))),
            key=lambda pair: -len(pair[0]),
        )
        self._by_words = {names.words(label): label for label in classes}

    @classmethod
    def of(cls, truth: Column) -> "ClassNames":
        could_be_classes = evidence.numbers(truth) is None or evidence.is_whole(truth)
        labels = truth.labels() if could_be_classes else None
        if labels is None or len(labels.names) > 2 * limits.CLASSES.most:
            return cls([])
        spellings = {name if len(name) == 1 else label_key(name): name for name in labels.names if name is not None}
        return cls(sorted(spellings.values(), key=sort_key))

    def named_in(self, header: str) -> Named | None:
        text = re.sub(r"(?<=\d)\.0$", "", header).rstrip(")]'\" ")
        folded = text.casefold()
        ending = [(spelling, label) for spelling, label in self._spellings if folded.endswith(spelling.casefold())]
        for spelling, label in sorted(ending, key=lambda pair: (-len(pair[0]), not text.endswith(pair[0]))):
            rest = text[: len(text) - len(spelling)]
            if not rest or not rest[-1].isalnum() or rest[-1].isdigit() != spelling[0].isdigit():
                return Named(label, names.words(rest))
        name = names.words(text)
        for cut in range(len(name)):
            for part, stem in ((name[cut:], name[:cut]), (name[: len(name) - cut], name[len(name) - cut :])):
                if part in self._by_words and len(self._by_words) == len(self.classes):
                    return Named(self._by_words[part], stem)
        return None
