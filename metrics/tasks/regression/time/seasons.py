"""The season that the dates suggest. It is never applied unasked."""

import numpy as np

from metrics.tasks.regression.time.record import Record

_DAY = 86_400_000  # milliseconds
# The days in a step, with its words and its season.
_USUAL = (
    (1 / 288, "five minutes apart", 288),
    (1 / 144, "ten minutes apart", 144),
    (1 / 96, "a quarter of an hour apart", 96),
    (1 / 48, "half an hour apart", 48),
    (1 / 24, "hourly", 24),
    (1, "daily", 7),
    (7, "weekly", 52),
    (30.4, "monthly", 12),
    (91.3, "quarterly", 4),
)


def suggested_season(record: Record) -> tuple[int, str] | None:
    """With the reason. None once a season is set, or where there is less than one to look back over."""
    calendar = record.calendar
    if record.season > 1 or not record.is_dated or not record.is_forecast():
        return None
    for days, words, steps in _USUAL:
        if abs(calendar.usual_gap / _DAY / days - 1) < 0.05:
            season = len(np.unique(calendar.times // _DAY % 7)) if days == 1 else steps  # 5 for trading days
            return (season, f"The times are {words}") if len(calendar) > max(season, steps) + 1 else None
    return None
