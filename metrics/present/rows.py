"""The source rows behind a mark."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from metrics.base.arrays import Array, Ints
from metrics.intake.table import SOURCE, unique_name


@dataclass(frozen=True)
class Selection:
    """What was picked on a chart: Plotly's points, and any boxes that were dragged."""

    points: Sequence[Mapping[str, Any]] = ()
    boxes: Sequence[Mapping[str, Any]] = ()

    def __bool__(self) -> bool:
        return bool(self.points or self.boxes)

    @property
    def cell(self) -> tuple[int, int] | None:
        """The row and column of a matrix."""
        return (self.points[0]["y"], self.points[0]["x"]) if self.points else None

    def positions(self, x: Array, y: Array) -> Ints:
        """A box takes every row inside it, also those that are only drawn as a density."""
        for box in self.boxes:
            inside = (y >= min(box["y"])) & (y <= max(box["y"]))
            is_on_margin = box["xref"] != "x"  # a histogram beside the chart, which shares only its y
            return np.flatnonzero(inside if is_on_margin else inside & (x >= min(box["x"])) & (x <= max(box["x"])))
        return np.array([point["customdata"] for point in self.points if "customdata" in point], np.int64)


@dataclass(frozen=True, eq=False)
class Rows:
    """Built on demand: a page shows the first few, and only a download takes them all."""

    source: Callable[[Ints], pd.DataFrame]
    positions: Ints
    extras: Mapping[str, Array] = field(default_factory=dict)  # worked-out columns, with a value for every row
    leading: tuple[str, ...] = ()  # source columns to show first

    def __len__(self) -> int:
        return len(self.positions)

    def to_frame(self, most: int | None = None) -> pd.DataFrame:
        positions = np.asarray(self.positions[:most])
        frame = self.source(positions)
        frame = frame[
            list(dict.fromkeys([frame.columns[0], *(c for c in (SOURCE, *self.leading) if c in frame), *frame.columns]))
        ]
        for place, (name, values) in enumerate(self.extras.items(), 1 + (SOURCE in frame)):
            frame.insert(place, unique_name(name, frame.columns), values[positions])
        return frame
