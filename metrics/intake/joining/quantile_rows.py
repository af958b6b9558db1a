"""Tables with a row for each quantile, as scoringutils and the forecast hubs write them, put side by side."""

from dataclasses import replace

import numpy as np
import pandas as pd

from metrics.base.arrays import Floats, Ints, Mask, crossed
from metrics.base.text import counted
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import Hint, hint_of
from metrics.intake.columns.positions import quantile_in
from metrics.intake.columns.truth_names import named_truths
from metrics.intake.receipt import Entry, rows_left_out
from metrics.intake.room import make_room_for_gaps
from metrics.intake.table import Column, Preset, Table, unique_name
from metrics.roles import Role
from metrics.settings import Settings

_POINT = 0.0  # in place of a level, for a row that holds the mean or the point prediction
_KINDS = {"mean": _POINT, "point": _POINT, "median": 0.5}
_MOST_LEVELS = 199
_SAME = 0.9  # the share of its values that a column keeps from one level to another, if it describes the observation


def widened(table: Table, settings: Settings) -> Table:
    """One row for each forecast, with a column for each quantile. Any other table comes back as it is."""
    for column in table.columns:
        if column.name not in (settings.model_column, settings.actual) and _may_hold_levels(column):
            kind = next((other for other in table.columns if other is not column and _holds_kinds(other)), None)
            has_bounds = any(map(_is_bound, table.columns))
            levels = _levels(column, kind, has_bounds or names.has(column.words, vocabulary.QUANTILE))
            if levels is not None and (wide := _by_level(table, column, kind, levels, settings)) is not None:
                return wide
    return table


def _may_hold_levels(column: Column) -> bool:
    known = vocabulary.QUANTILE | vocabulary.MAYBE_QUANTILE
    return names.only(column.words, known, vocabulary.BESIDE_QUANTILE)


def _holds_kinds(column: Column) -> bool:
    return column.words[-1:] == ("type",) and "quantile" in evidence.label_keys(column)


def _levels(column: Column, kind: Column | None, may_be_percent: bool) -> Floats | None:
    """Each row's level; NaN for a row of another kind, such as a sample."""
    if kind is None and len(arrow.encoded(column.glance().cells)[1]) > _MOST_LEVELS + len(_KINDS):
        return None
    codes, texts = _spellings(column)
    numbers = pd.to_numeric(pd.Series(texts).str.replace(",", "."), errors="coerce").to_numpy(float)
    if kind is None and may_be_percent and np.nanmax(numbers, initial=0) > 10:
        numbers = numbers / 100
    named = np.array([_KINDS.get(text, quantile_in(text)) for text in texts], float)
    levels = np.where((numbers > 0) & (numbers < 1), numbers.clip(0, 1).round(7), named)[codes]
    if kind is not None:
        kinds, words = _spellings(kind)
        is_quantile = np.array([word == "quantile" for word in words])[kinds]
        levels = np.where(is_quantile, levels, np.array([_KINDS.get(word) for word in words], float)[kinds])
    else:
        levels[np.array([not text or text in vocabulary.MISSING for text in texts])[codes]] = _POINT
        if np.isnan(levels[~np.isin(numbers[codes], (0, 1))]).any():  # the least and the most are no quantiles to score
            return None
    return levels if 2 <= len(pd.unique(levels[levels > 0])) <= _MOST_LEVELS else None


def _spellings(column: Column) -> tuple[Ints, list[str]]:
    """The last is for empty cells, whose code is −1."""
    codes, distinct = arrow.encoded(column.cells)
    return codes, [*((text or "").strip().casefold() for text in arrow.as_text(distinct).to_pylist()), ""]


def _by_level(table: Table, level: Column, kind: Column | None, levels: Floats, settings: Settings) -> Table | None:
    rest = [column for column in table.columns if column not in (level, kind)]
    truth = table.find(settings.actual) if settings.actual else _truth(rest)
    if truth is not None and (evidence.numbers(truth) is None or evidence.class_count(truth) <= 2):
        return None
    places, distinct = pd.factorize(levels, sort=True)
    counts = np.bincount(places[places >= 0]) * (distinct > 0)
    commonest = np.flatnonzero(counts >= np.sort(counts)[-2])
    low, high = commonest[0], commonest[-1]
    codes = {column: arrow.encoded(column.cells)[0] for column in rest}
    kept = {column: _share_kept(codes[column], places == low, places == high) for column in rest}
    named = [c for c in rest if c is not truth and _is_named_value(c) and evidence.numbers(c) is not None]
    key = [column for column in rest if kept[column] >= _SAME and (column not in named or kept[column] == 1)]
    if not key or (truth is not None and truth not in key):
        return None
    forecasts, has_twins = _forecasts(crossed(*(codes[column] for column in key)), places)
    if has_twins and any(kept[column] < 1 for column in key):
        return None
    cause = f"The values of {level.name} differ from one forecast to the next. Keep the levels that they share."
    make_room_for_gaps(int(forecasts.max()) + 1, len(distinct), len(table), table.place.file, cause, per_cell=40)
    rows = np.full((len(distinct), forecasts.max() + 1), -1)
    rows[places[places >= 0], forecasts[places >= 0]] = np.flatnonzero(places >= 0)
    rows = rows[:, (rows >= 0).any(axis=0)]
    is_sure = kind is not None or names.has(level.words, vocabulary.QUANTILE)
    values = [
        column
        for column in rest
        if column not in key and _may_be_value(column) and _rises(column, rows[low], rows[high], is_sure)
    ]
    values = [column for column in values if column in named or _is_like(column, truth)] or values[:is_sure]
    # Beside bounds that change with it, the level is their interval's.
    bounds = [column for column in rest if column not in key and _is_bound(column) and _may_be_value(column)]
    if not any(_rises(column, rows[low], rows[high], is_sure) for column in bounds or values):
        return None

    # A forecast has the line of its most central row.
    central = rows[np.argsort(np.abs(np.where(distinct > 0, distinct, 0.5) - 0.5), kind="stable")]
    firsts = central[(central >= 0).argmax(axis=0), np.arange(rows.shape[1])]
    order = np.argsort(firsts)
    base = replace(table, columns=tuple(rest)).take(firsts[order])
    columns: list[Column] = []
    for column, own in zip(rest, base.columns, strict=True):
        if column in (bounds or values):
            at = dict(zip(distinct.tolist(), np.append(column.require_numbers(), np.nan)[rows[:, order]], strict=True))
            columns += (_as_bounds if bounds else _as_quantiles)(own, at, table)
        else:
            columns.append(own)
    noun = "interval" if bounds else "quantile"
    note = (
        f"{level.name} gives each row's {noun}, so {np.count_nonzero(places >= 0):,} rows were read as "
        f"{counted(len(firsts), 'prediction')} with up to {np.count_nonzero(distinct)} {noun}s each."
    )
    others = rows_left_out(table.place, table.lines[places < 0], "for holding no quantile, mean or median")
    receipt = (*table.receipt, Entry(note, file=table.place.file), *others)
    return replace(base, columns=tuple(columns), receipt=receipt)


def _truth(columns: list[Column]) -> Column | None:
    """A column of words that is called target may name what is forecast."""
    possible = [c for c in columns if c.words != ("target",) or evidence.numbers(c) is not None]
    return next(iter(named_truths(possible)[1]), None)


def _is_bound(column: Column) -> bool:
    return names.has(column.words, vocabulary.LOWER_BOUND | vocabulary.UPPER_BOUND)


def _share_kept(codes: Ints, first: Mask, second: Mask) -> float:
    counts = [np.bincount(codes[rows] + 1, minlength=codes.max() + 2) for rows in (first, second)]
    return float(np.minimum(*counts).sum() / min(counts[0].sum(), counts[1].sum()))


def _forecasts(key: Ints, places: Ints) -> tuple[Ints, bool]:
    """Each row's forecast, and whether some look alike. Those are told apart by their order in the file."""
    turns = pd.Series(key).groupby(key * (int(places.max()) + 2) + places, sort=False).cumcount().to_numpy() * (
        places >= 0
    )
    return (crossed(key, turns.astype(np.int64)), True) if turns.any() else (key, False)


def _is_named_value(column: Column) -> bool:
    return hint_of(column) >= Hint.LIKELY or column.words == ("value",)


def _may_be_value(column: Column) -> bool:
    is_number = evidence.numbers(column) is not None and not evidence.is_id(column)
    return is_number and not names.has(column.words, vocabulary.ERROR | {"pinball", "score"})


def _is_like(column: Column, truth: Column | None) -> bool:
    return truth is not None and evidence.explained(truth, column) > -3


def _rises(column: Column, low: Ints, high: Ints, is_sure: bool) -> bool:
    """A higher quantile is higher. A penalty called alpha moves some predictions up and others down."""
    both, values = (low >= 0) & (high >= 0), column.require_numbers()
    steps = values[high[both]] - values[low[both]]
    ups, downs = np.count_nonzero(steps > 0), np.count_nonzero(steps < 0)
    is_paired = both.sum() >= 0.5 * min(np.count_nonzero(low >= 0), np.count_nonzero(high >= 0))
    return bool(is_paired and ups > (1 if is_sure else 19) * downs)


def _as_quantiles(column: Column, at: dict[float, Floats], table: Table) -> list[Column]:
    """The point prediction under the column's own name, and then its quantiles."""
    levels = sorted(filter(None, at), key=lambda level: abs(level - 0.5))
    middles = [(at[level] + at[other]) / 2 for level in levels if level <= 0.5 and (other := round(1 - level, 7)) in at]
    point = at.get(_POINT, np.full(len(column.cells), np.nan))
    for values in (*middles, *(at[level] for level in levels)):
        point = np.where(np.isnan(point), values, point)
    why = "It is the mean or point prediction; failing that the median, or the middle of the narrowest interval."
    found = [replace(column.holding(point), preset=Preset(Role.PREDICTION, why))]
    for level in sorted(levels):
        role = Role.LOWER if level < 0.5 else Role.UPPER if level > 0.5 else Role.MEDIAN
        own = _headed(column.holding(at[level]), f"q{np.format_float_positional(level)}", table)
        found.append(replace(own, preset=Preset(role, f"It holds the rows of the {level:g} quantile.")))
    return found


def _as_bounds(column: Column, at: dict[float, Floats], table: Table) -> list[Column]:
    return [_headed(column.holding(at[level]), f"{100 * level:g}", table) for level in at if level]


def _headed(column: Column, level: str, table: Table) -> Column:
    header = f"{column.header} {level}"
    return replace(column, name=unique_name(header, table.names), header=header)
