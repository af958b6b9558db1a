"""What the segment search and a breakdown look at in each row. Each task has its own lens."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any, Generic, TypeVar

from metrics.base.arrays import Array, Floats, Mask
from metrics.intake.predictions import Model
from metrics.scoring.estimators import Estimator
from metrics.scoring.metric import ANY, UNIT, Direction, Metric
from metrics.scoring.scorer import Scorer

Scored = TypeVar("Scored", bound=Scorer)


class Measure(Enum):
    LOSS = auto()  # or its rank
    TAIL = auto()  # how far the loss is among the very largest
    GAP = auto()  # the outcome less its probability


class Excuse(Enum):
    """Why the predictions themselves may lead one to expect a larger loss."""

    SIZE = "Judging by the other rows, the size of the predictions accounts for most of this."
    RISK = "These rows are harder to call, and the model's probabilities rightly say so."


@dataclass(frozen=True, eq=False)
class Chances:
    """For each row, whether an event happened, and the probability that the model gave it."""

    happened: Floats
    stated: Floats
    event: str


@dataclass(frozen=True, eq=False)
class Outlook:
    """For each row, the number that a model predicts and the one that came true, with the metrics of their means."""

    observed: Array
    predicted: Floats
    mean_observed: Metric
    mean_predicted: Metric | None  # None for scores that only rank the rows
    ranks_outcomes: bool = True  # a confidence does not
    is_negated: bool = False  # the file's scores fall as the outcome grows likelier

    def adds_up(self) -> bool:
        """The outcomes are parts of a whole, as counts and costs are."""
        return bool(self.ranks_outcomes and self.observed.min() >= 0 and self.observed.any())


@dataclass(frozen=True, eq=False)
class Signal:
    """A segment stands out where its values are high."""

    measure: Measure
    values: Floats
    expected: Callable[[Mask], Floats] | None = (
        None  # each row's loss as its prediction foretells, learnt on these rows
    )
    chances: Chances | None = None  # behind a gap

    @property
    def directions(self) -> tuple[int, ...]:
        return (1, -1) if self.measure == Measure.GAP else (1,)


@dataclass(frozen=True, eq=False)
class Sources:
    """What a derived column could have been made from."""

    outcomes: Sequence[Array]  # the errors, and the truth where it is a class
    labels: Sequence[Array] = ()  # predicted, where no score stands behind them
    predictions: Sequence[Array] = ()  # amounts or scores
    amount: Array | None = None  # the truth, where it is a size


class Lens(ABC, Generic[Scored]):
    metric: Metric  # of the mean loss. Another metric can even be better where the losses are worse
    excuse: Excuse
    # The keys of the metrics that a breakdown shows at first, between groups and over time. Else the scoreboard's.
    compared: tuple[str, ...] = ()
    monitored: tuple[str, ...] = ()
    validated: tuple[str, ...] = ("observed_to_expected",)  # by tenth, and wherever the outcomes add up

    @abstractmethod
    def loss_signals(self, scorer: Scored) -> list[Signal]: ...

    @abstractmethod
    def sources(self, scorers: Sequence[Scored]) -> Sources: ...

    def losses(self, scorer: Scored) -> Floats:
        """Those that `metric` is the mean of."""
        return scorer.losses()

    def chances(self, scorer: Scored) -> Chances | None:
        return None

    def outlook(self, scorer: Scored) -> Outlook | None:
        return None

    def predicted(self, model: Model) -> Floats:
        """What the outlook calls predicted, for rows that have no outcome. Only asked of a model with an outlook."""
        raise NotImplementedError

    def setting_in_words(self, scorer: Scored) -> str:
        return ""

    def watched(self, scorer: Scored) -> tuple[Metric, Callable[[], Floats]]:
        """The metric in which a model is seen to get worse over time, and a number for each row that then rises."""
        return self.metric, scorer.losses

    def signals(self, scorer: Scored, is_chosen_by_truth: bool) -> list[Signal]:
        """Rows that were chosen by their truth cannot show whether probabilities are right."""
        signals = self.loss_signals(scorer)
        if (chances := self.chances(scorer)) is None:
            return signals
        if is_chosen_by_truth:
            return [replace(signal, expected=None) for signal in signals]
        return [*signals, Signal(Measure.GAP, chances.happened - chances.stated, chances=chances)]


def mean_metric(side: str, estimator: Estimator[Any], is_share: bool = False, name: str = "") -> Metric:
    """For an outlook, whose sides are 'observed' and 'predicted'."""
    return Metric(
        key=f"mean_{side}",
        name=name or side.capitalize(),
        estimator=estimator,
        direction=Direction.NONE,
        range=UNIT if is_share else ANY,
        is_percent=is_share,
        meaning=f"the mean of what was {side} in these rows.",
    )
