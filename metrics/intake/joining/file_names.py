"""What the names of several files say about how they belong together."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from metrics.intake import names, vocabulary

_START = r"(?:(?<![^\W\d_])|(?<=[a-z])(?=[A-Z]))"
_FOLD = re.compile(_START + r"(?i:(?:k?fold|split|cv|resample)[ _=.-]?\d+(?:[ _-]?of[ _-]?\d+)?)")
_REPEAT = re.compile(_START + r"(?i:(?:seed|repeat|repetition|replicate|rep|random[ _-]?state)[ _=.-]?\d+)")
_SPLIT_WORDS = sorted(vocabulary.TRAIN | vocabulary.TEST | vocabulary.VALIDATION)
_SPLIT = re.compile(_START + rf"(?i:{'|'.join(_SPLIT_WORDS)})(?![a-z])")
_MONTHS = frozenset(word for short, others in vocabulary.MONTHS.items() for word in (short, *others.split()))
_BEFORE_PART = vocabulary.TIME | vocabulary.TIME_STEP | frozenset(["q", "w", "part", "batch", "chunk", "shard"])
_DATED = re.compile(r"(?<!\d)(?:19|20)\d\d(?:\d\d){0,2}(?!\d)")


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


def read_names(labels: Sequence[str]) -> list[FileName]:
    """Only what differs between the files counts, so the cv5 of cv5_fold0 is no fold."""
    rests, marks = list(labels), []
    for pattern in (_FOLD, _REPEAT, _SPLIT):
        found = [pattern.findall(rest) for rest in rests]
        common = set.intersection(*map(set, found))
        own = [next((text for text in reversed(texts) if text not in common), "") for texts in found]
        rests = ["".join(rest.rsplit(text, 1)) if text else rest for rest, text in zip(rests, own, strict=True)]
        marks.append(own)
    tidy = [re.sub(r"([ _./-])[ _./-]+", r"\1", rest).strip(" _./-") for rest in rests]
    return [FileName(*parts) for parts in zip(tidy, *marks, strict=True)]


def name_models(first: str, second: str) -> bool:
    """They differ as ridge and lasso do, or model_a and model_b, or v1 and v2."""
    return any(
        names.has(words[max(0, place - 1) : place + 2], vocabulary.MODEL_NAME - set(other) - {"".join(other)})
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
