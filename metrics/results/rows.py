"""The source rows behind a mark."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from metrics.arrays import Array, Ints
from metrics.intake.table import unique_name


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
        frame = frame[list(dict.fromkeys([frame.columns[0], *(c for c in self.leading if c in frame), *frame.columns]))]
        for place, (name, values) in enumerate(self.extras.items(), 1):
            frame.insert(place, unique_name(name, frame.columns), values[positions])
        return frame
