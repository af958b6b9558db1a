"""What a student can move. A control's key is its name in the address, so no two controls may share one."""

import math
from dataclasses import dataclass

from metrics.base.text import in_digits, stepped


@dataclass(frozen=True)
class Slider:
    """Whole numbers throughout give a slider of whole numbers."""

    key: str
    label: str
    low: float
    high: float
    default: float
    step: float = 1
    unit: str = ""

    @property
    def ends(self) -> tuple[float, float]:
        return self.low, self.high

    def accept(self, value: object) -> float:
        """The nearest step, or the default for anything that is not a number in range."""
        if not isinstance(value, int | float) or not math.isfinite(value) or not self.low <= value <= self.high:
            return self.default
        return self.default if value == self.default else self._after(round((value - self.low) / self.step))

    def read(self, text: str | None) -> float:
        """What an address says."""
        try:
            return self.accept(float(text or ""))
        except ValueError:
            return self.default

    def stops(self) -> dict[float, str]:
        """Every value that it can take, in order, with how it is written."""
        steps = range(round((self.high - self.low) / self.step) + 1)
        return {value: in_digits(value, 12) + self.unit for value in sorted({*map(self._after, steps), self.default})}

    def _after(self, steps: int) -> float:
        return min(self.high, stepped(self.low, self.step, steps))


@dataclass(frozen=True)
class Count(Slider):
    """Typed instead of dragged."""


@dataclass(frozen=True)
class Choice:
    """Options are shown as Markdown, so they must be the product's own words."""

    key: str
    label: str
    options: tuple[str, ...]
    default: str

    @property
    def ends(self) -> tuple[str, ...]:
        return self.options

    def accept(self, value: object) -> str:
        return str(value) if value in self.options else self.default


@dataclass(frozen=True)
class Switch:
    key: str
    label: str
    overrides: tuple[str, ...] = ()  # keys of the controls that do nothing while it is on
    default: bool = False

    @property
    def ends(self) -> tuple[bool, bool]:
        return False, True

    def accept(self, value: object) -> bool:
        return value if isinstance(value, bool) else self.default


Control = Slider | Choice | Switch
