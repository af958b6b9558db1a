"""What a metric declares about itself."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum

from metrics.base import text
from metrics.base.arrays import Floats, ratio
from metrics.base.sums import Sums
from metrics.tasks.classification.ranking import Ranking

Formula = Callable[[Sums], Floats]

UNIT = (0.0, 1.0)
SIGNED_UNIT = (-1.0, 1.0)
POSITIVE = (0.0, math.inf)
UP_TO_ONE = (-math.inf, 1.0)
ANY = (-math.inf, math.inf)


class Direction(Enum):
    HIGHER = "higher is better"
    LOWER = "lower is better"
    NEAREST_ZERO = "nearer zero is better"
    NONE = "describes the data, and does not rank models"


class Needs(Enum):
    """What a model must supply. The value is the reason shown where it does not."""

    PREDICTIONS = "Needs predictions."
    SCORES = "Needs scores or probabilities, not labels alone."
    PROBABILITIES = "Needs probabilities."
    PREDICTORS = "Needs the number of predictors."


@dataclass(frozen=True)
class FromSums:
    formula: Formula


@dataclass(frozen=True)
class Total(FromSums):
    """A count or a sum. It grows with the rows, so it has no interval."""


@dataclass(frozen=True)
class Proportion:
    successes: Formula
    trials: Formula

    def formula(self, sums: Sums) -> Floats:
        return ratio(self.successes(sums), self.trials(sums))


@dataclass(frozen=True)
class Ranked:
    """From the order of the scores; with several classes, the mean over each class against the rest."""

    value: Callable[[Ranking], float]
    influence: Callable[[Ranking], Floats]


@dataclass(frozen=True)
class ErrorQuantile:
    """The median or the maximum of the absolute errors."""

    is_median: bool


Method = FromSums | Proportion | Ranked | ErrorQuantile


@dataclass(frozen=True, eq=False, kw_only=True)
class Metric:
    key: str
    name: str
    aliases: tuple[str, ...] = ()
    formula: str
    method: Method
    range: tuple[float, float]
    direction: Direction
    meaning: str
    prefer: str
    misleads: str
    undefined: str = "Too few rows."  # why, where the formula has no value
    needs: Needs = Needs.PREDICTIONS
    is_percent: bool = False
    lesson: str

    @property
    def ranks(self) -> bool:
        return self.direction != Direction.NONE

    @property
    def in_sentence(self) -> str:
        """'recall' and 'log loss', but 'RMSE' and 'Brier score'."""
        keeps_capital = not self.name.split()[0][1:].islower() or self.name.startswith(("Brier", "Cohen"))
        return self.name if keeps_capital else self.name[0].lower() + self.name[1:]

    @property
    def superlative(self) -> str:
        return {Direction.HIGHER: "highest", Direction.LOWER: "lowest"}.get(self.direction, "smallest")

    @property
    def axis_title(self) -> str:
        return f"{self.name} ({self.direction.value})" if self.ranks else self.name

    def of(self, sums: Sums) -> Floats:
        assert isinstance(self.method, FromSums | Proportion)
        return self.method.formula(sums)

    def badness(self, value: float) -> float:
        """A number that is lower for the better model."""
        return {Direction.HIGHER: -value, Direction.NEAREST_ZERO: abs(value)}.get(self.direction, value)

    def show(self, value: float | None, digits: int = 3) -> str:
        if self.is_percent:
            return text.percent(value, digits)
        return text.amount(value, digits) if isinstance(self.method, Total) else text.number(value, digits)

    def show_difference(self, difference: float | None) -> str:
        if self.is_percent and difference is not None:
            return f"{text.number(100 * difference)} points"
        return self.show(difference)

    @property
    def range_text(self) -> str:
        low, high = (self.show(end, 1) if math.isfinite(end) else "" for end in self.range)
        return f"{low} to {high}" if low and high else f"{low} or more" if low else f"at most {high}" if high else "any"

    @property
    def help(self) -> str:
        also = f" (also {', '.join(self.aliases)})" if self.aliases else ""
        return (
            f"{self.name}{also}: {self.meaning}\n\nPrefer it {self.prefer}\n\nIt misleads {self.misleads}\n\n"
            f"{self.formula}. Range: {self.range_text}; {self.direction.value}."
        )
