"""Reading a class out of a column's name: p_churn, .pred_yes, P (Churn=no), VF."""

import re
from dataclasses import dataclass
from itertools import pairwise

from metrics.base.memo import memo
from metrics.command_line import joined
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells.labels import label_key, sort_key
from metrics.intake.columns import evidence
from metrics.intake.table import Column

_SAYS_YES = vocabulary.OUTCOME | frozenset({*vocabulary.POSITIVE, "true"}) - {"1", "y", "t"}


@dataclass(frozen=True)
class NamedClass:
    label: str
    stem: tuple[str, ...]  # the words that remain


class ClassNames:
    def __init__(self, classes: list[str], subject: names.Words) -> None:
        self.classes = classes
        self._subject = frozenset(subject)  # the words of the truth's name
        folded = {spelling: label for label in classes for spelling in (label.casefold(), label_key(label))}
        self._by_spelling = folded | {label: label for label in classes}
        by_words = {names.words(label): label for label in classes}
        # Words are used only where they tell all the classes apart, which they do not for <=50K and >50K.
        self._by_words = by_words if len(by_words) == len(classes) else {}

    def named_in(self, header: str) -> NamedClass | None:
        text = re.sub(r"(?<=\d)\.0$", "", header)
        endings = dict.fromkeys([text, text.rstrip(")]'\" ")])
        return next(filter(None, map(self._at_end, endings)), None) or self._among_words(names.words(text))

    def named_inside(self, header: str) -> NamedClass | None:
        """As `named_in`, but the class may also stand before a word for the role, as in churn_1_prediction."""
        name = names.words(header)
        found = self.named_in(header)
        if found is None and name and name[-1] in vocabulary.ROLE and (found := self._among_words(name[:-1])):
            return NamedClass(found.label, (*found.stem, name[-1]))
        return found

    def implied_by(self, name: names.Words) -> str | None:
        """Where the classes are yes and no in some spelling: the one that prob_churn or prob_negative is for."""
        if len(self.classes) != 2 or label_key(self.classes[1]) not in vocabulary.POSITIVE:
            return None
        says_yes = _SAYS_YES | (self._subject - vocabulary.ROLE)
        # A negation counts only before a word for the outcome, or at the end: not in prob_no_tuning.
        negated = [word for before, word in pairwise(name) if before in vocabulary.NEGATION - self._subject]
        if says_yes.intersection(negated) or (vocabulary.NEGATIVE - self._subject).intersection(name[-1:]):
            return self.classes[0]
        return self.classes[1] if says_yes.intersection(name) else None

    def _at_end(self, text: str) -> NamedClass | None:
        """The longest ending, so that not_spam is not read as spam."""
        for start in range(len(text)):
            rest, ending = text[:start], text[start:]
            starts_word = not rest[-1:].isalnum() or rest[-1].isdigit() != ending[0].isdigit()
            label = self._by_spelling.get(ending) or self._by_spelling.get(ending.casefold())
            if starts_word and label:
                return NamedClass(label, names.words(rest))
        return None

    def _among_words(self, name: tuple[str, ...]) -> NamedClass | None:
        """A class whose words start or end the name, however they are joined: probIrisSetosa, cat_prob."""
        for size in range(len(name), 0, -1):
            for part, stem in ((name[-size:], name[:-size]), (name[:size], name[size:])):
                if part in self._by_words:
                    return NamedClass(self._by_words[part], stem)
        return None


@memo
def class_names(truth: Column) -> ClassNames:
    labels = None if evidence.is_fractional(truth) else truth.labels()
    if labels is None or len(labels.names) > 2 * limits.CLASSES.most:
        return ClassNames([], truth.words)
    known = sorted(name for name in labels.names if name is not None)
    spellings = {name if len(name) == 1 and name.isalpha() else label_key(name): name for name in known}
    return ClassNames(sorted(spellings.values(), key=sort_key), truth.words)


def as_classes(truth: Column, column: Column) -> str | None:
    """For labels that are written another way, the value of `class_of` under which they agree best with the truth."""
    recoding = evidence.best_recoding(truth, column)
    labels = column.labels() if recoding else None
    if labels is None or evidence.holds_labels_of(truth, column) or set(recoding) != labels.classes:
        return None
    by_key = {label_key(name): name for name in class_names(truth).classes}
    if len(recoding) == len(by_key) > 1:  # one label for each class, even where a class is too rare to win any
        flags = [column.glance().holding((evidence.label_keys(column) == key).astype(float)) for key in recoding]
        recoding = dict(zip(recoding, evidence.best_matching(truth, flags)[0], strict=True))
    if not set(recoding.values()) <= set(by_key) or len(recoding) < 2:
        return None
    return joined([by_key[recoding[key]] for key in sorted(recoding, key=sort_key)], ",")
