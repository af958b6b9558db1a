"""One term of the glossary."""

from dataclasses import dataclass
from enum import StrEnum


class Topic(StrEnum):
    REGRESSION = "Regression"
    CLASSIFICATION = "Classification"
    ITEM_SCORES = "Item scores"
    DATA = "Describing data"
    INFERENCE = "Inference"
    DISTRIBUTIONS = "Distributions"


@dataclass(frozen=True)
class GlossaryEntry:
    term: str
    meaning: str
    topic: Topic
    lesson: str | None = None
    view: str | None = None  # of that lesson, where it is not the first
    aliases: tuple[str, ...] = ()
    formula: str = ""
    advice: tuple[str, ...] = ()
