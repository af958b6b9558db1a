"""Wide tables with a column for each model and seed, such as rf_seed0 and rf_seed1."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pyarrow as pa

from metrics.intake import limits, names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.items.scores import names_model
from metrics.intake.joining.file_names import read_names
from metrics.intake.joining.piling import under_one_another
from metrics.intake.room import make_room
from metrics.intake.table import Column, Preset, Table, unique_name
from metrics.roles import Role

_REPEAT = Preset(Role.REPEAT, "The names of the models' columns number the seeds or repeats.")


def with_seeds_as_rows(table: Table) -> Table:
    """Each row once for each seed, and one column for each model. The nth seed of one goes with the nth of another."""
    if not (families := _families(table)):
        return table
    size, seeds = len(table), list(next(iter(families.values())))
    limits.ROWS.check(size * len(seeds), table.place.file)
    copied = set(table.columns).difference(*(by_seed.values() for by_seed in families.values()))
    make_room(len(seeds) * sum(column.cells.nbytes for column in copied), "a copy of its rows for each seed")
    rows = np.tile(np.arange(size), len(seeds))
    long = table.take(rows)
    columns = dict(zip(table.columns, long.columns, strict=True))
    for name, by_seed in families.items():
        first, *others = by_seed.values()
        whole = under_one_another([first, *others], [size] * len(seeds))
        columns[first] = replace(whole, name=name, header=name, lines=columns[first].lines)
        columns = {old: new for old, new in columns.items() if old not in others}

    def made(name: str, cells: arrow.Cells, preset: Preset | None = None) -> Column:
        return Column(unique_name(name, table.names), name, cells, long.lines, table.place, preset=preset)

    ids = [] if any(map(evidence.is_id, table.columns)) else [made("row_id", pa.array(table.lines[rows]))]
    repeat = made("repeat", pa.array(np.repeat(seeds, size)), _REPEAT)
    return replace(long, columns=(*columns.values(), *ids, repeat), set_aside=table.set_aside * len(seeds))


def _families(table: Table) -> dict[str, dict[str, Column]]:
    """None, unless all have as many seeds and one is named as a model: a team has a seed too."""
    marks = vocabulary.REPEAT | vocabulary.MAYBE_REPEAT
    columns = [column for column in table.columns if not marks.isdisjoint(column.words)]
    families: dict[str, dict[str, Column]] = defaultdict(dict)
    for column, name in zip(columns, read_names([c.name for c in columns]) if columns else (), strict=True):
        if name.repeat and name.rest and not (name.fold or name.split):
            families[name.rest][name.part] = column
    sizes = set(map(len, families.values()))
    is_named = any(names_model(name) or names.says_prediction(name) for name in map(names.words, families))
    return families if is_named and len(sizes) == 1 and sizes != {1} and not set(families) & set(table.names) else {}
