"""Drawing probabilities, evenly or by their log-odds."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from metrics.base.arrays import Floats
from metrics.base.text import in_digits
from metrics.charts import theme
from metrics.tasks.classification.log_odds.scale import LogOdds


def placed(values: ArrayLike, scale: LogOdds | None) -> Floats:
    return np.asarray(values, np.float64) if scale is None else scale.place(values)


def chance_axis(title: str, scale: LogOdds | None, is_percent: bool = False, **if_even: Any) -> dict[str, Any]:
    if scale is None:
        return theme.axis(title, **if_even)
    marks = scale.marks()
    texts = [written(100 * mark) + "%" if is_percent else written(mark) for mark in marks]
    low, high = scale.place([scale.low, scale.high])
    room = (high - low) / 50
    return theme.axis(
        f"{title} (log-odds scale)", tickvals=scale.place(marks), ticktext=texts, range=[low - room, high + room]
    )


def written(chance: float) -> str:
    return in_digits(chance, 12)
