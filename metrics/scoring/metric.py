"""What a metric declares about itself."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

from metrics.base import text
from metrics.base.arrays import Floats
from metrics.base.sums import Sums
from metrics.scoring.estimators import Estimator, FromSums, Total

UNIT = (0.0, 1.0)
SIGNED_UNIT = (-1.0, 1.0)
POSITIVE = (0.0, math.inf)
UP_TO_ONE = (-math.inf, 1.0)
ANY = (-math.inf, math.inf)
_AS_GOOD_AS_ZERO = 1e-5  # on a scale where guessing scores 0 and perfection 1


class Direction(Enum):
    HIGHER = "higher is better"
    LOWER = "lower is better"
    NEAREST_ZERO = "nearer zero is better"
    NEAREST_ONE = "nearer 1 is better"
    NONE = "describes the data, and does not rank models"

    @property
    def ideal(self) -> float | None:
        """Where a value can be too high as well as too low."""
        return {Direction.NEAREST_ZERO: 0.0, Direction.NEAREST_ONE: 1.0}.get(self)


@dataclass(frozen=True, eq=False)
class Need:
    """What a model must supply for a metric. Each task declares its own, and its scorers say which they meet."""

    reason: str = ""  # shown where a model does not
    reads_setting: bool = False  # the value changes with the model's own setting, such as a threshold
    can_be_given: bool = False  # by the user, so the metric is on offer even while no model meets it


NOTHING_MORE = Need()


@dataclass(frozen=True, eq=False, kw_only=True)
class Metric:
    key: str
    name: str
    estimator: Estimator[Any]
    direction: Direction
    range: tuple[float, float] = ANY
    needs: Need = NOTHING_MORE
    is_percent: bool = False
    is_one_sided: bool = False  # it is gained at another metric's cost, so it names no overall winner
    gives_way: bool = False  # to a user's own metric of its name, since no view reads it
    undefined: str = "Too few rows."  # why, where it has no value
    caveat: Callable[[Any], str | None] | None = None  # given the scorer, what to know when reading its value
    obstacle: Callable[[Any], str | None] | None = None  # given the scorer, why it does not apply to those rows
    # Prose, all of it optional.
    aliases: tuple[str, ...] = ()
    is_named_after_someone: bool = False
    formula: str = ""
    meaning: str = ""
    prefer: str = ""
    misleads: str = ""
    lesson: str | None = None

    @property
    def ranks(self) -> bool:
        return self.direction != Direction.NONE

    @property
    def in_sentence(self) -> str:
        """In lower case, unless it starts with an abbreviation or a person's name."""
        keeps_capital = self.is_named_after_someone or not self.name.split()[0][1:].islower()
        return self.name if keeps_capital else self.name[0].lower() + self.name[1:]

    @property
    def superlative(self) -> str:
        words = {Direction.HIGHER: "highest", Direction.LOWER: "lowest", Direction.NEAREST_ONE: "best"}
        return words.get(self.direction, "smallest")

    @property
    def axis_title(self) -> str:
        return f"{self.name} ({self.direction.value})" if self.ranks else self.name

    def of(self, sums: Sums) -> Floats:
        """On sums that come from no scorer, such as the counts at another prevalence."""
        if not isinstance(self.estimator, FromSums):
            raise TypeError(f"{self.name} is not a formula over sums.")
        return self.estimator.formula(sums)

    def badness(self, value: float) -> float:
        """A number that is lower for the better model."""
        if self.direction.ideal is not None:
            return abs(value - self.direction.ideal)
        return -value if self.direction == Direction.HIGHER else value

    def show(self, value: float | None, digits: int = 3) -> str:
        if self.is_percent:
            return text.percent(value, digits)
        if value and self.range[0] < 0 and self.range[1] == 1 and abs(value) < _AS_GOOD_AS_ZERO:
            return "0.000"
        return text.amount(value, digits) if isinstance(self.estimator, Total) else text.number(value, digits)

    def show_difference(self, difference: float | None) -> str:
        if self.is_percent and difference is not None:
            return f"{text.number(100 * difference)} points"
        return self.show(difference)

    @property
    def range_text(self) -> str:
        low, high = (self.show(end, 1) if math.isfinite(end) else "" for end in self.range)
        if low and high:
            return f"{low} to {high}"
        if low or high:
            return f"{low} or more" if low else f"at most {high}"
        return "any"

    @property
    def help(self) -> str:
        return self.name + self.explanation

    @property
    def explanation(self) -> str:
        """What follows its name in the help."""
        opening = f" (also {', '.join(self.aliases)})" if self.aliases else ""
        if self.meaning:
            opening += f": {self.meaning}"
        advice = [
            f"{lead} {said}" for lead, said in (("Prefer it", self.prefer), ("It misleads", self.misleads)) if said
        ]
        facts = f"Range: {self.range_text}; {self.direction.value}."
        return "\n\n".join([opening, *advice, f"{self.formula}. {facts}" if self.formula else facts])
