"""What the names of several files say about how they belong together."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from metrics.intake import names, vocabulary
from metrics.intake.items.words import EDITION, LANGUAGE_MODEL, SETTING, SYSTEM, VARIANT

_START = r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))"
_FOLD = re.compile(_START + r"(?i:(?:k?fold|split|cv|resample)[ _=.-]?\d+(?:[ _-]?of[ _-]?\d+)?)")
_REPEAT = re.compile(_START + r"(?i:(?:seed|repeat|repetition|replicate|rep|random[ _-]?state)[ _=.-]?\d+)")
_RUN = re.compile(_START + r"(?i:run[ _=.-]?\d+)")
_SPLIT_WORDS = sorted(vocabulary.TRAIN | vocabulary.TEST | vocabulary.VALIDATION)
_SPLIT = re.compile(_START + rf"(?i:{'|'.join(_SPLIT_WORDS)})(?![a-z])")
_MONTHS = frozenset(word for short, others in vocabulary.MONTHS.items() for word in (short, *others.split()))
_BEFORE_PART = vocabulary.TIME | vocabulary.TIME_STEP | frozenset(["q", "w", "part", "batch", "chunk", "shard"])
_DATED = re.compile(r"(?<!\d)(?:19|20)\d\d(?:\d\d){0,2}(?!\d)")
_TIME_STAMP = re.compile(r"[ _-]\d{4}-\d\d-\d\dT\d\d[-:]\d\d[-:]\d\d[\d.Z]*")
_CUT = re.compile(r"[ _./-]+|(?<=[a-z])(?=[A-Z\d])")
_PRESENT = {"current", "recent", "live"}  # beside these, a baseline is earlier rows and no model
_MODELS = vocabulary.MODEL_NAME | LANGUAGE_MODEL
_MOST_TRIED = 8  # names
_FULL = 0.8  # of all owners × parts

Crossing = list[list[tuple[str, str, str]]]  # for each owner and each part: the whole name, the owner and the part


@dataclass(frozen=True)
class FileName:
    """ridge_seed2_fold0 has a fold and a repeat, and the rest is ridge."""

    rest: str
    fold: str = ""
    repeat: str = ""
    split: str = ""

    @property
    def part(self) -> str:
        return "_".join(filter(None, (self.split, self.repeat, self.fold)))


def told_apart(stems: Sequence[str], folders: Sequence[str]) -> list[tuple[str, str]]:
    """For each file, as few folders as tell it from the others, and its name less a time stamp that is not needed."""
    plain = [_TIME_STAMP.sub("", stem) for stem in stems]
    stems = plain if len(set(zip(plain, folders, strict=True))) == len(stems) else stems
    paths, kept = [folder.split("/")[::-1] for folder in folders], [""] * len(stems)
    for depth in range(max(map(len, paths))):
        level = ["".join(path[depth : depth + 1]) for path in paths]
        labels = [f"{folder}/{stem}" for folder, stem in zip(kept, stems, strict=True)]
        # In ridge/seed0 and lasso/seed5 the names differ, but only the folders have the models.
        has_models = 1 < len(set(level)) < len(level) and len({name.rest for name in read_names(labels)}) == 1
        if len(set(labels)) == len(labels) and not has_models:
            break
        if len(set(level)) > 1:
            kept = [f"{above}/{folder}".strip("/") for above, folder in zip(level, kept, strict=True)]
    return list(zip(kept, stems, strict=True))


def read_names(labels: Sequence[str]) -> list[FileName]:
    """Only what differs between the files counts, so the cv5 of cv5_fold0 is no fold."""
    rests, marks = list(labels), []
    for pattern in (_FOLD, _RUN if _number_runs(labels) else _REPEAT, _SPLIT):
        found = [pattern.findall(rest) for rest in rests]
        common = set.intersection(*map(set, found))
        own = [next((text for text in reversed(texts) if text not in common), "") for texts in found]
        rests = ["".join(rest.rsplit(text, 1)) if text else rest for rest, text in zip(rests, own, strict=True)]
        marks.append(own)
    tidy = [re.sub(r"([ _./-])[ _./-]+", r"\1", rest).strip(" _./-") for rest in rests]
    return [FileName(*parts) for parts in zip(tidy, *marks, strict=True)]


def _number_runs(labels: Sequence[str]) -> bool:
    """A run is a repeat where the rest names its model. A bare run1 and run2 may be any two experiments."""
    rests = Counter(_RUN.sub("", _FOLD.sub("", label)) for label in labels if _RUN.search(label))
    are_named = len(rests) > 1 or any(names.has(names.words(rest), _MODELS | vocabulary.MODEL) for rest in rests)
    return are_named and max(rests.values()) > 1 and not any(map(_REPEAT.search, labels))


def crossings(labels: Sequence[str]) -> Iterator[Crossing]:
    """Each way to read the names as owners × parts, such as ridge_oct, ridge_nov, lasso_oct and lasso_nov.

    A few may be missing, but none of the first owner's or the first part's.
    """
    known, seen = set(labels), set()
    for first, cut in ((label, cut) for label in labels[:_MOST_TRIED] for cut in _CUT.finditer(label)):
        head, tail = first[: cut.end()], first[cut.start() :]
        heads = [label.removesuffix(tail) for label in dict.fromkeys([first, *labels]) if label.endswith(tail)]
        tails = [label.removeprefix(head) for label in dict.fromkeys([first, *labels]) if label.startswith(head)]
        if min(len(heads), len(tails)) < 2 or len(labels) < _FULL * len(heads) * len(tails) or frozenset(heads) in seen:
            continue
        by_head = [[(label, h, t) for t in tails if (label := h + cut[0] + t) in known] for h in heads]
        if sum(map(len, by_head)) == len(labels):
            seen.add(frozenset(heads))
            yield by_head
            yield [[(label, t, h) for h in heads if (label := h + cut[0] + t) in known] for t in tails]


def name_systems(first: str, second: str) -> bool:
    """They differ as models do, or as one model's sizes and settings do: 8b and 70b, or cot and zero_shot."""
    differing = [word for _, _, _, word in _differences(first, second)]
    are_numbered = all(word.isdigit() or len(word) == 1 for word in differing)
    return are_numbered or name_models(first, second) or names.has(differing, SYSTEM | VARIANT | EDITION | SETTING)


def name_one_model(first: str, second: str) -> bool:
    return not LANGUAGE_MODEL.isdisjoint(set(names.words(first)) & set(names.words(second)))


def name_models(first: str, second: str) -> bool:
    """They differ as ridge and lasso do, or model_a and model_b, or v1 and v2."""
    if any(word in _PRESENT for _, _, _, word in _differences(first, second)):
        return False
    return any(
        names.has(words[max(0, place - 1) : place + 2], _MODELS - set(other) - {"".join(other)})
        or (_is_counter(word) and place > 0 and words[place - 1] in vocabulary.MODEL | {"v", "m", "version"})
        for words, other, place, word in _differences(first, second)
    )


def name_periods(first: str, second: str) -> bool:
    """They differ only as 2026-10 and 2026-11 do, or jan and feb, or part1 and part2."""
    are_dated = bool(_DATED.search(first) and _DATED.search(second))
    found = [
        word in _MONTHS or (word.isdigit() and (are_dated or (place > 0 and words[place - 1] in _BEFORE_PART)))
        for words, _, place, word in _differences(first, second)
    ]
    return bool(found) and all(found) and not name_models(first, second)


def _is_counter(word: str) -> bool:
    return len(word) == 1 or (word.isdigit() and len(word) < 4)


def _differences(first: str, second: str) -> list[tuple[names.Words, names.Words, int, str]]:
    """Each word that one name has and the other lacks: both names, and its place."""
    ours, theirs = names.words(first), names.words(second)
    return [
        (words, other, place, word)
        for words, other in ((ours, theirs), (theirs, ours))
        for place, word in enumerate(words)
        if word not in other
    ]
