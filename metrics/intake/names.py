"""What a column's name says about it."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from metrics.intake import vocabulary
from metrics.intake.cells.calendar import Part

Words = Sequence[str]

_CASE_CHANGE = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_QUANTILE = re.compile(r"q\d+|p\d\d")
_PREDICTS = vocabulary.PREDICTION | vocabulary.PROBABILITY
_SCORES = vocabulary.SCORE | vocabulary.CONFIDENCE
_MODELS = vocabulary.MODEL_NAME | vocabulary.MODEL
_BY_PRODUCTS = vocabulary.ERROR | vocabulary.ABOUT_PREDICTION
_CODED_LABELS = vocabulary.SURELY_TRUTH | vocabulary.CLASS | {"target", "gt", "gold", "pred", "predicted"}
_ROLES = vocabulary.TRUTH | _PREDICTS
_KNOWN = _ROLES | vocabulary.FILLER | vocabulary.AMOUNT | vocabulary.OUTCOME | vocabulary.ERROR | vocabulary.TARGET
_LONG_WORD = 8  # letters: too many to turn up inside another word by chance


def without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def words(name: str) -> tuple[str, ...]:
    """'predictedPrice_v2' → ('predicted', 'price', 'v', '2')"""
    spaced = _CASE_CHANGE.sub(" ", without_accents(unicodedata.normalize("NFC", name).replace("ŷ", "y hat ")))
    return tuple(part for word in re.findall(r"[^\W\d_]+|\d+", spaced.casefold()) for part in _uncompounded(word))


def _uncompounded(word: str) -> tuple[str, ...]:
    """Splits a role's word from a known word, or a long one from any: actualprice and Istumsatz, but not Istanbul."""
    for cut in range(3, len(word) - 2) if word not in _KNOWN and len(word) < 40 else ():
        halves = word[:cut], word[cut:]
        for role, other in (halves, halves[::-1]):
            if role in _ROLES and len(other) > 3 and (other in _KNOWN or len(role) >= _LONG_WORD):
                return halves
    return (word,)


def has(name: Words, known: frozenset[str]) -> bool:
    # Neighbours are joined too, since 'LightGBM' and 'K-NN' split in the middle of a word.
    return not known.isdisjoint([*name, *map(str.__add__, name, name[1:])])


def only(name: Words, known: frozenset[str], beside: frozenset[str] = vocabulary.FILLER) -> bool:
    """The name has a known word and says nothing else."""
    return not known.isdisjoint(name) and all(word in known or word in beside for word in name)


def less(name: Words, dropped: frozenset[str]) -> tuple[str, ...]:
    return tuple(word for word in name if word not in dropped)


def says_prediction(name: Words) -> bool:
    return has(name, _PREDICTS)


def says_version(name: Words) -> bool:
    return len(name) == 2 and name[0] in ("v", "m") and name[1].isdigit()


def says_model(name: Words) -> bool:
    return says_version(name) or has(name, _MODELS)


def says_score(name: Words) -> bool:
    return has(name, _SCORES)


def says_truth(name: Words) -> bool:
    return has(name, vocabulary.TRUTH) or only(name, vocabulary.TARGET)


def says_role(name: Words) -> bool:
    return bool(roles_named([name])) or says_score(name)


def roles_named(worded: Sequence[Words]) -> int:
    """How many of the two roles, prediction and truth, these names mention. No name counts for both."""
    predicts = [says_prediction(name) or says_score(name) or has(name, vocabulary.MODEL_NAME) for name in worded]
    others = [name for name, is_taken in zip(worded, predicts, strict=True) if not is_taken]
    return [any(predicts), any(map(says_truth, others))].count(True)


def says_id(name: Words) -> bool:
    if not name or name[0] == "unnamed":  # a saved index
        return True
    # A coded label is no id: true_class_id.
    if has(name, _CODED_LABELS):
        return False
    is_numbered = len(name) > 1 and only(name, vocabulary.COUNTER, vocabulary.ID | vocabulary.ENTITY)  # customer_no
    return (
        name[-1] in vocabulary.SURELY_ID
        or name[0] == "id"
        or is_numbered
        or only(name, vocabulary.ID, vocabulary.ENTITY)
    )


def says_bound(name: Words) -> bool:
    """An end of an interval, a quantile or a spread."""
    return not vocabulary.BOUND.isdisjoint(name) or any(map(_QUANTILE.fullmatch, map(str.__add__, name, name[1:])))


def calendar_part(name: Words) -> Part | None:
    """The finest that it speaks of: a week for week_of_year and for yyyyww. A day of the week is none."""
    parts = [Part(part) for part, known in vocabulary.CALENDAR_PARTS.items() if not known.isdisjoint(name)]
    return parts[-1] if parts and not {Part.WEEK, Part.DAY} <= set(parts) else None


def says_feature(name: Words) -> bool:
    """By its first or last word: lag_1, temp_max."""
    return not vocabulary.FEATURE.isdisjoint([*name[:1], *name[-1:]])


def says_runner_up(name: Words) -> bool:
    return any(word == "top" and rank.isdigit() and rank != "1" for word, rank in pairwise(name))


def says_by_product(name: Words) -> bool:
    """An error, a bound, a second guess (top2), or something else derived from a prediction."""
    is_leverage = tuple(name) == ("hat",)  # in R
    return says_bound(name) or not _BY_PRODUCTS.isdisjoint(name) or says_runner_up(name) or is_leverage
