"""What a lesson declares about itself."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum

import numpy as np

from metrics.base.memo import Memo, memo
from metrics.teaching.controls import Control
from metrics.teaching.picture import Picture

FIRST_DRAW = 1
LAST_DRAW = 999_999
_SIMULATED: Memo[Hashable, Picture] = Memo(96)  # shared by all visitors, so nothing from a file may enter it


class Theme(Enum):
    ERRORS = "Measuring error"
    FIT = "Fitting lines"
    DECISIONS = "Making decisions"
    SHAPES = "Shapes of data"
    SAMPLES = "Learning from samples"


class Reads(Enum):
    """What a view needs of the loaded data. The value is said where the data has none."""

    REGRESSION = "a model that predicts amounts"
    LABELS = "a model of two classes, and rows of both"
    SCORES = "scores for two classes, and rows of both"
    COLUMN = "a column of numbers"


@dataclass(frozen=True, eq=False)
class View:
    """One screen. `draw` is given any subject, then a generator if it is random, then each control's value."""

    title: str
    draw: Callable[..., Picture]
    controls: tuple[Control, ...]
    formulas: Mapping[str, str] = field(default_factory=dict)
    about: str = ""
    is_random: bool = True
    reads: Reads | None = None  # its subject is then a described column, or an evaluation and a model's name
    fitted: Callable[..., tuple[Control, ...]] | None = None  # given the subject, controls on its own scale

    def controls_for(self, subject: Sequence[Hashable] = ()) -> tuple[Control, ...]:
        return self.fitted(*subject) if self.fitted and subject else self.controls

    def picture(
        self, chosen: Mapping[str, object] | None = None, seed: int = FIRST_DRAW, subject: Sequence[Hashable] = ()
    ) -> Picture:
        """A control that is missing from `chosen`, or has a value that it cannot take, is at its default."""
        values = tuple(control.accept((chosen or {}).get(control.key)) for control in self.controls_for(subject))
        seeds = (seed,) if self.is_random else ()
        if subject:
            return _kept_with(subject[0], self, tuple(subject[1:]), seeds, values)
        return _SIMULATED.get((self, seeds, values), lambda: self.draw(*map(np.random.default_rng, seeds), *values))


@memo
def _kept_with(
    owner: object, view: View, rest: tuple[Hashable, ...], seeds: tuple[int, ...], values: tuple[object, ...]
) -> Picture:
    """A picture of someone's data is remembered on that data, and goes when it goes."""
    return view.draw(owner, *rest, *map(np.random.default_rng, seeds), *values)


@dataclass(frozen=True, eq=False)
class Lesson:
    key: str
    title: str
    question: str
    theme: Theme
    views: tuple[View, ...]
    on_own_data: View | None = None

    def view(self, title: str | None = None) -> View:
        return next((view for view in self.views if view.title == title), self.views[0])


def seed_from(text: str | None) -> int:
    """The draw that an address names, or else the first."""
    is_number = text is not None and text.isascii() and text.isdigit() and len(text) <= len(str(LAST_DRAW))
    return max(FIRST_DRAW, int(text)) if text and is_number else FIRST_DRAW


def seed_of(rng: np.random.Generator) -> int:
    """The number of the draw that a view was given."""
    sequence = rng.bit_generator.seed_seq
    assert isinstance(sequence, np.random.SeedSequence) and isinstance(sequence.entropy, int)
    return sequence.entropy


def next_seed(seed: int) -> int:
    return seed % LAST_DRAW + 1
