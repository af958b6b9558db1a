"""Next month's files have other names, and so have the models and columns that are named after them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from metrics.intake import names
from metrics.intake.joining.file_names import name_models, read_names
from metrics.intake.reading.source import stem_of
from metrics.saving import choices
from metrics.saving.document import Document, Resolved
from metrics.settings import OPTIONS, PER_MODEL

_AFTER_OWNER = (": ", ", ")  # as in 'ridge: pred' and 'ridge, alpha=1'


def successors(document: Document, files: Sequence[str], digests: Sequence[str]) -> dict[str, str]:
    """For each saved name that is gone, such as ridge_jan, the one that took its place."""
    before, now = [stem_of(file.name) for file in document.files], list(map(stem_of, files))
    rests = ([name.rest for name in read_names(stems)] for stems in (before, now))  # of stacked folds or seeds
    saved = [file.sha256 for file in document.files]
    copies = {
        old: now[digests.index(digest)]
        for old, digest in zip(before, saved, strict=True)
        if digests.count(digest) == saved.count(digest) == 1 and old not in now
    }
    return _paired(*rests) | _paired(before, now) | copies


def _paired(before: Sequence[str], now: Sequence[str]) -> dict[str, str]:
    """Names that alone are equal, but for the words that only one side has. Another model is no successor."""
    sides = [
        [name for name in dict.fromkeys(own) if name not in other] for own, other in ((before, now), (now, before))
    ]
    shared = set.intersection(*({word for name in side for word in names.words(name)} for side in sides))
    alike: dict[tuple[str, ...], tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for place, side in enumerate(sides):
        for name in side:
            alike[tuple(word for word in names.words(name) if word in shared)][place].append(name)
    pairs = {old[0]: new[0] for words, (old, new) in alike.items() if words and len(old) == len(new) == 1}
    return {old: new for old, new in pairs.items() if not name_models(old, new)}


class Renaming:
    def __init__(self, document: Document, successors: Mapping[str, str]) -> None:
        self._successors = successors
        chosen = choices.read(document.choices)
        self._given = {name for name, _ in chosen.models or ()} | {name for _, name in chosen.model_of or ()}
        self._document = document

    def document(self) -> Document:
        document = choices.in_document(self._document, self._item)
        return replace(document, resolved=tuple(map(self._resolved, document.resolved)))

    def column(self, name: str) -> str:
        for mark in _AFTER_OWNER:
            owner, found, rest = name.partition(mark)
            if found and owner in self._successors:
                return self._successors[owner] + mark + rest
        return name

    def model(self, name: str) -> str:
        return name if name in self._given else self._successors.get(name) or self.column(name)

    def _item(self, option: str, item: Any) -> Any:
        if option in PER_MODEL and isinstance(item, tuple):
            return self.model(item[0]), item[1]
        if OPTIONS[option].is_per_column:
            return self.column(item[0]), item[1]
        if option == "models":
            return item[0], tuple(self._successors.get(name) or self.column(name) for name in item[1])
        if option == "truth_file":
            return self._successors.get(stem_of(item)) or self._successors.get(item, item)
        if option == "accept":
            kind, colon, subject = item.partition(":")
            return kind + colon + self.model(subject)
        return self.column(item) if isinstance(item, str) and option != "leave_out" else item

    def _resolved(self, saved: Resolved) -> Resolved:
        columns = tuple(
            replace(one, name=self.column(one.name), model=one.model and self.model(one.model)) for one in saved.columns
        )
        return replace(saved, truth=saved.truth and self.column(saved.truth), columns=columns)
