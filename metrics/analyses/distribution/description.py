"""One column, described."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from metrics.analyses.as_json import FORMAT
from metrics.analyses.distribution import charts
from metrics.analyses.distribution.numbers import MOST_MODES, Distribution, association, normal_share_within
from metrics.analyses.distribution.shape import shape_sentence
from metrics.base.arrays import Floats, Ints, evenly_spaced, largest
from metrics.base.memo import memo
from metrics.base.text import (
    UNDEFINED,
    amount,
    counted,
    digits_to_tell_apart,
    listing,
    named,
    number,
    p_value,
    percent,
    quoted,
)
from metrics.charts import drawable, scatter, theme
from metrics.charts.theme import Figure
from metrics.intake.table import Table
from metrics.present.blocks import Block, Bullets, Figures, Headline, Sentence
from metrics.present.display import Displayed
from metrics.present.rows import Rows
from metrics.present.tables import Cell, FigureTable, Heading, Row

_MOST_DOTS = 1_000
_MOST_BARS = 20
_FIGURES = {
    "n": "Values",
    "missing": "Missing",
    "mean": "Mean",
    "median": "Median",
    "modes": "Mode",
    "min": "Minimum",
    "max": "Maximum",
    "range": "Range",
    "variance": "Variance (sample, n − 1)",
    "population_variance": "Variance (population)",
    "sd": "SD (sample, n − 1)",
    "population_sd": "SD (population)",
    "skewness": "Skewness",
    "kurtosis": "Kurtosis (normal = 3)",
    "excess_kurtosis": "Excess kurtosis",
    "q1": "First quartile",
    "q3": "Third quartile",
    "iqr": "IQR",
    "lower_fence": "Lower fence (k = 1.5)",
    "upper_fence": "Upper fence (k = 1.5)",
    "outliers": "Outside the fences",
    "shapiro_p": "Shapiro-Wilk p",
    "shapiro_n": "Values in that test",
}


@dataclass(frozen=True)
class OutlierRule:
    """Beyond `size` IQRs from the quartiles, or `size` SDs from the mean."""

    size: float = 1.5
    by_z_score: bool = False


_USUAL_FENCES = OutlierRule()


class _Described(Displayed):
    notes: list[str]

    @abstractmethod
    def sentence(self) -> str: ...

    @abstractmethod
    def table(self) -> FigureTable: ...

    def summary(self) -> list[Block]:
        return [Sentence(self.sentence()), Figures(self.table(), "summary"), Bullets(self.notes)]


class NumberDescription(_Described):
    def __init__(
        self,
        name: str,
        found: Distribution,
        table: Table,
        rows: Ints | None,
        notes: list[str],
        colour: str = theme.PALETTE[0],
    ) -> None:
        """`rows` says where the values stand in the table; None for all of it."""
        self.name = name
        self.found = found
        self.notes = notes
        self._table = table
        self._rows = rows
        self._colour = colour

    def sentence(self) -> str:
        return shape_sentence(self.name, self.found)

    def to_dict(self) -> dict[str, Any]:
        found = self.found
        fences = found.fences()
        worked_out = {
            "modes": found.modes(),
            "range": found.max - found.min,
            "population_variance": found.population_variance(),
            "population_sd": found.population_variance() ** 0.5,
            "lower_fence": fences[0],
            "upper_fence": fences[1],
            "outliers": found.count_outside(fences),
            "shapiro_p": found.shapiro_p(),
        }
        figures = {key: worked_out[key] if key in worked_out else getattr(found, key) for key in _FIGURES}
        return {"format": FORMAT, "column": self.name, "notes": self.notes, **figures}

    def headlines(self) -> list[Headline]:
        found, digits = self.found, self._digits()
        return [
            Headline("Mean", number(found.mean, digits)),
            Headline("Median", number(found.median, digits)),
            Headline("SD", number(found.sd), help="The sample standard deviation, which divides by n − 1."),
            Headline("Skewness", number(found.skewness, 2), help="Asymmetry: positive with a long right tail."),
            Headline(
                "Excess kurtosis", number(found.excess_kurtosis, 2), help="Weight of the tails: 0 for a normal curve."
            ),
        ]

    def table(self) -> FigureTable:
        figures, digits = self.to_dict(), max(4, self._digits())
        why = "The values do not vary." if self.found.is_constant and self.found.n > 3 else "Too few values."
        cells = {
            key: Cell(UNDEFINED, note=why) if value is None else Cell(amount(value, digits), value)
            for key in _FIGURES
            if key != "modes"
            for value in [figures[key]]
        }
        modes = listing([amount(mode, digits) for mode in figures["modes"]], 3) or "no value repeats"
        cells["modes"] = Cell(modes, modes)
        return FigureTable(
            "Figure", [Heading(self.name)], [Row(label, [cells[key]]) for key, label in _FIGURES.items()]
        )

    def normal_table(self) -> FigureTable:
        rows = [
            Row(
                f"{z} SD of the mean",
                [Cell(percent(share), share) for share in (self.found.share_within(z), normal_share_within(z))],
            )
            for z in (1, 2, 3)
        ]
        return FigureTable("Within", [Heading("Observed"), Heading("Normal")], rows)

    def normality(self) -> str:
        found = self.found
        if (p := found.shapiro_p()) is None:
            return "A normality test needs at least three values that vary."
        tested = (
            f"a random {found.shapiro_n:,} of the {found.n:,} values"
            if found.shapiro_n < found.n
            else counted(found.n, "value")
        )
        reading = (
            "That is evidence against a normal curve. With many rows even a harmless departure shows, "
            "so judge its size on the Q-Q plot."
            if p < 0.05
            else "That does not reject a normal curve, nor does it prove one."
        )
        return f"Shapiro-Wilk on {tested}: {p_value(p)}. {reading}"

    @memo
    def histogram(self) -> Figure:
        found = self.found
        bars = drawable.histogram(np.full(found.n, found.median) if found.is_constant else found.ordered)
        marks = {"Mean": found.mean, "Median": found.median}
        return charts.histogram_chart(self.name, bars, found.normal_curve(bars), self._colour, marks)

    @memo
    def qq_chart(self) -> Figure:
        return charts.qq_chart(self.name, self.found.qq(), self._colour)

    @memo
    def box_chart(self, rule: OutlierRule = _USUAL_FENCES) -> Figure:
        outside = self._outside(rule)
        dots = np.union1d(outside[:_MOST_DOTS], outside[evenly_spaced(len(outside), _MOST_DOTS)])
        where = f"{rule.size:g} SD from the mean" if rule.by_z_score else f"{rule.size:g} IQR beyond the quartiles"
        drawn = f"; {len(dots):,} are drawn, with all of the farthest" if len(dots) < len(outside) else ""
        subtitle = (
            f"{counted(len(outside), 'value')} ({percent(len(outside) / self.found.n, 2)}) more than {where}{drawn}"
        )
        box = drawable.box(self.name, self.found.ordered, 1.5 if rule.by_z_score else rule.size)
        return charts.box_chart(box, self._limits(rule), self.found.values[dots], self._colour, subtitle)

    def outliers(self, rule: OutlierRule = _USUAL_FENCES) -> Rows:
        return Rows(self._source, self._outside(rule), {"Value": self.found.values})

    @memo
    def relation(self, other: "NumberDescription") -> tuple[list[Headline], Figure]:
        """Covariance and correlation with another column, over the rows that have both, and their chart."""
        x, y = other._by_table_row(), self._by_table_row()
        found = association(x, y)
        headlines = [
            Headline(
                "Correlation", number(found.correlation), help="Pearson's r, from −1 to 1. It sees only straight lines."
            ),
            Headline("Covariance", number(found.covariance), help="The sample covariance. It changes with the units."),
            Headline("Rows with both", amount(found.rows)),
        ]
        return headlines, scatter.scatter(
            f"{self.name} against {other.name}", drawable.cloud(x, y), self._colour, other.name, self.name
        )

    def _source(self, positions: Ints) -> pd.DataFrame:
        return self._table.frame(positions if self._rows is None else self._rows[positions])

    def _by_table_row(self) -> Floats:
        if self._rows is None:
            return self.found.values
        values = np.full(len(self._table), np.nan)
        values[self._rows] = self.found.values
        return values

    def _digits(self) -> int:
        return digits_to_tell_apart([self.found.q1, self.found.median, self.found.q3], 12)

    def _limits(self, rule: OutlierRule) -> tuple[float, float]:
        return self.found.z_limits(rule.size) if rule.by_z_score else self.found.fences(rule.size)

    def _outside(self, rule: OutlierRule) -> Ints:
        return self.found.outside(self._limits(rule))


class TextDescription(_Described):
    def __init__(
        self, name: str, values: Callable[[Ints], list[str]], counts: Floats, missing: int, notes: list[str]
    ) -> None:
        """`values` gives the text of the values at some positions in `counts`."""
        self.name = name
        self.notes = notes
        self._values = values
        self._counts = counts
        self._missing = missing
        self._n = int(counts.sum())
        self._distinct = int(np.count_nonzero(counts))

    def modes(self) -> list[str]:
        is_unique = self._counts.max() == 1 < self._n
        return (
            [] if is_unique else sorted(self._values(np.flatnonzero(self._counts == self._counts.max())[:MOST_MODES]))
        )

    def sentence(self) -> str:
        has = f"{quoted(self.name)} has {counted(self._distinct, 'different value')} in {counted(self._n, 'row')}"
        if not (modes := self.modes()):
            return f"{has}, so none repeats."
        each = f"{counted(int(self._counts.max()), 'row')}, {percent(self._counts.max() / self._n)}"
        return f"{has}. The commonest, its mode, is {named(modes, 3, 'or')} ({each})."

    def to_frame(self, most: int | None = None) -> pd.DataFrame:
        order = largest(self._counts, min(most or self._distinct, self._distinct))
        counts = self._counts[order]
        return pd.DataFrame({"Value": self._values(order), "Rows": counts.astype(np.int64), "Share": counts / self._n})

    def table(self) -> FigureTable:
        rows = [
            Row(value, [Cell(amount(count), count), Cell(percent(share), share)])
            for value, count, share in self.to_frame(_MOST_BARS).itertuples(index=False)
        ]
        return FigureTable(self.name, [Heading("Rows"), Heading("Share")], rows)

    def to_dict(self) -> dict[str, Any]:
        counts = {value: int(count) for value, count, _ in self.to_frame(100).itertuples(index=False)}
        known = {"n": self._n, "missing": self._missing, "modes": self.modes(), "counts": counts}
        return {"format": FORMAT, "column": self.name, "notes": self.notes, **dict.fromkeys(_FIGURES), **known}

    @memo
    def chart(self) -> Figure:
        top, total = self.to_frame(_MOST_BARS), self._distinct
        subtitle = f"The {len(top)} commonest of {total:,} values" if total > len(top) else ""
        return charts.bar_chart(
            f"Counts of {self.name}", top["Value"].tolist(), top["Rows"].tolist(), "Rows", theme.PALETTE[0], subtitle
        )


Description = NumberDescription | TextDescription
