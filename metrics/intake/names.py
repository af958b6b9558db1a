"""What a column's name says about it."""

import re
import unicodedata
from collections.abc import Sequence

from metrics.intake import vocabulary

Words = Sequence[str]

_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_QUANTILE = re.compile(r"q\d+|p\d\d")


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def words(name: str) -> tuple[str, ...]:
    """'predictedPrice_v2' → ('predicted', 'price', 'v', '2')"""
    spaced = _CASE_CHANGE.sub(" ", without_accents(unicodedata.normalize("NFC", name).replace("ŷ", "y hat ")))
    return tuple(re.findall(r"[^\W\d_]+|\d+", spaced.casefold()))


def has(name: Words, known: frozenset[str]) -> bool:
    # Neighbours are joined too, since 'LightGBM' and 'K-NN' split in the middle of a word.
    return not known.isdisjoint([*name, *map(str.__add__, name, name[1:])])


def only(name: Words, known: frozenset[str], beside: frozenset[str] = vocabulary.FILLER) -> bool:
    """The name has a known word and says nothing else."""
    return not known.isdisjoint(name) and all(word in known or word in beside for word in name)


def without(name: Words, part: Words) -> tuple[str, ...] | None:
    """The name less the last run of words equal to `part`, or None where there is no such run."""
    for start in range(len(name) - len(part), -1, -1) if part else ():
        if tuple(name[start : start + len(part)]) == tuple(part):
            return (*name[:start], *name[start + len(part) :])
    return None


def says_prediction(name: Words) -> bool:
    return has(name, vocabulary.PREDICTION | vocabulary.PROBABILITY)


def says_model(name: Words) -> bool:
    is_version = len(name) == 2 and name[0] in ("v", "m") and name[1].isdigit()
    return is_version or has(name, vocabulary.MODEL_NAME | vocabulary.MODEL)


def says_score(name: Words) -> bool:
    return has(name, vocabulary.SCORE | vocabulary.CONFIDENCE)


def says_truth(name: Words) -> bool:
    return has(name, vocabulary.TRUTH) or only(name, vocabulary.TARGET)


def says_id(name: Words) -> bool:
    if not name or name[0] == "unnamed":
        return True
    is_coded_label = has(name, vocabulary.TRUTH | vocabulary.TARGET | vocabulary.PREDICTION)  # true_class_id
    is_named_id = name[-1] in ("id", "uid", "uuid") or name[0] == "id" or only(name, vocabulary.ID, vocabulary.ENTITY)
    return is_named_id and not is_coded_label and tuple(name) not in (("no",), ("number",))


def says_by_product(name: Words) -> bool:
    """An error, an interval bound, or something else derived from a prediction."""
    if not (vocabulary.ERROR | vocabulary.BOUND | vocabulary.ABOUT_PREDICTION).isdisjoint(name):
        return True
    return len(name) > 1 and any(_QUANTILE.fullmatch(joined) for joined in map(str.__add__, name, name[1:]))
