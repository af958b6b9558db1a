"""Which item each row is about, and which try at it."""

from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Ints, evenly_spaced
from metrics.base.errors import Remedy
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.context import FEWEST_GROUPS
from metrics.intake.items import scores, words
from metrics.intake.items.recognition import is_question
from metrics.intake.joining.codes import Key
from metrics.intake.joining.keys import find_key
from metrics.intake.joining.piling import names_files
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.intake.table import Column, Table, unique_name
from metrics.roles import Role
from metrics.settings import OFF, Settings

_MOST_OFFERED = 3
_MOST_VALUES = 20  # of a setting


@dataclass(frozen=True, eq=False)
class Identified:
    tables: list[Table]  # with a column for the item and one for the try, where those had to be made
    key: Key | None  # of the rows
    items: tuple[str, ...] = ()  # the columns that name an item; only one where it has several tries
    receipt: tuple[Entry, ...] = ()


def identified(tables: list[Table], settings: Settings) -> Identified:
    if settings.join == "position" or (settings.id or "").lower() == OFF:
        return Identified(tables, None)
    shared = [c for c in _unscored(tables[0]) if all(c.name in table.names for table in tables)]
    key = None if settings.id else _likeliest(tables, shared)
    if key is None and (settings.id or len(tables) > 1):
        key = find_key(tables, replace(settings, actual=None))
    if key is None:
        return Identified(tables, None)
    # Harnesses number the items afresh in each subject.
    for column in [c for c in shared if is_question(c) or _names_subset(c)]:
        if key.repeats() and (finer := key.combined(_key(tables, column))).count > key.count and _is_shared(finer):
            key = finer
    if not key.repeats():
        return Identified(tables, key, tuple(column.name for column in key.columns[0]))
    return _with_tries(tables, key, [column for column in shared if column not in key.columns[0]])


def names_try(column: Column) -> bool:
    """Tries are numbered. Runs that have names may well be models."""
    if column.preset:
        return column.preset.role == Role.REPEAT
    return names.only(column.words, words.TRY, words.BESIDE_ID) and evidence.numbers(column) is not None


def names_repeat(column: Column) -> bool:
    """A seed or a run may be lucky on all its items at once, where a sample's number means nothing across items."""
    return names_try(column) and (column.preset is not None or names.has(column.words, words.REPEAT))


def settings_in(table: Table, model_column: Column | None) -> list[Column]:
    """Columns that are named as settings, and under whose values one model's items come back."""
    columns = [column for column in _unscored(table) if column is not model_column]
    named = [c for c in columns if names.only(c.words, words.SETTING, words.BESIDE_SETTING)]
    named = [c for c in named if 1 < pc.count_distinct(c.cells).as_py() <= _MOST_VALUES]
    others = [column for column in columns if column not in named]
    if not named or (key := _likeliest([table], others)) is None:
        return []
    for column in filter(None, [model_column, *filter(_names_subset, others)]):
        key = key.combined(Key.of([column]))
    return [column for column in named if key.combined(Key.of([column])).count > 1.2 * key.count]


def _unscored(table: Table) -> list[Column]:
    return [column for column in table.columns if not column.preset or column.preset.role != Role.PREDICTION]


def _names_subset(column: Column) -> bool:
    is_named = names.only(column.words, words.CATEGORY | {"split"}, vocabulary.FILLER | {"doc"})
    return is_named or (names_files(column) and not names_try(column))


def _key(tables: list[Table], column: Column) -> Key:
    return Key.of([table.column(column.name) for table in tables])


def _is_shared(key: Key) -> bool:
    return key.count > 0 and (len(key.codes) == 1 or key.overlap() > 0.5)


def _likeliest(tables: list[Table], shared: list[Column]) -> Key | None:
    """An id that is named for items, then any other, then the items' text. An id of each answer matches nothing."""
    ids = [c for c in shared if evidence.is_id(c) or names.only(c.words, words.ITEM, words.BESIDE_ID)]
    columns = [c for c in dict.fromkeys([*ids, *filter(is_question, shared)]) if not evidence.is_fractional(c)]
    has_tries = any(map(names_try, shared))

    def place(column: Column) -> tuple[bool, bool, bool, bool, int, str]:
        distinct = pc.count_distinct(column.glance().cells).as_py()
        is_coarse = distinct < min(FEWEST_GROUPS, len(column.cells))
        is_row_number = has_tries and len(tables) == 1 and not _key(tables, column).repeats()
        is_named = names.has(column.words, words.ITEM) and (evidence.is_id(column) or not _is_category(column))
        return is_coarse, is_row_number, is_question(column), not is_named, -distinct, column.name

    keys = (_key(tables, column) for column in sorted(columns, key=place) if not _is_category(column, columns))
    return next(filter(_is_shared, keys), None)


def _is_category(column: Column, rivals: list[Column] | None = None) -> bool:
    """A column called task names the items only where nothing else does, and where it has many values."""
    if not names.only(column.words, words.CATEGORY, frozenset({"name"})):
        return False
    return rivals is None or len(rivals) > 1 or evidence.class_count(column) < min(FEWEST_GROUPS, len(column.cells))


def _with_tries(tables: list[Table], items: Key, others: list[Column]) -> Identified:
    """The first try of one model goes with the first of another. Which are paired changes no figure."""
    markers = sorted(filter(names_try, others), key=names_repeat, reverse=True)
    finer = ((column, items.combined(_key(tables, column))) for column in markers)
    marker, tried = next(((column, key) for column, key in finer if key.count > items.count), (None, items))
    parting = _parting(tables, tried, others) if tried.repeats() else None
    orders = [column.name for column in (marker, parting) if column]
    taken = {name for table in tables for name in table.names}
    item = items.columns[0][0].name if len(items.columns[0]) == 1 else unique_name("item", taken)
    marked = []
    for table, own, codes in zip(tables, items.columns, items.codes, strict=True):
        tries = _numbered(codes, [table.column(name).entities()[0] for name in orders])
        made = [_made(own[0], unique_name("try", taken), pa.array(tries, mask=codes < 0))]
        if len(own) > 1:
            parts = [arrow.as_text(column.cells).cast(pa.string()).fill_null("") for column in own]
            made.insert(0, _made(own[0], item, pc.binary_join_element_wise(*parts, " · ")))
        marked.append(made)
    key = items.combined(Key.of([made[-1] for made in marked]))
    kept = slice(-1) if marker else slice(None)
    tables = [replace(t, columns=(*t.columns, *made[kept])) for t, made in zip(tables, marked, strict=True)]
    if marker:
        key = replace(
            key, columns=[[*own, t.column(marker.name)] for own, t in zip(items.columns, tables, strict=True)]
        )
    if parting:
        return Identified(tables, key, (item,), (_pooled(parting, len(tables) == 1),))
    note = Entry(f"Rows with the same {items.name} were taken for several tries at one item.", is_routine=bool(marker))
    return Identified(tables, key, (item,), (note,))


def _made(like: Column, name: str, cells: arrow.Cells) -> Column:
    return replace(like, name=name, header=name, cells=cells)


def _numbered(items: Ints, orders: list[Ints]) -> Ints:
    """Each row's place among those of its item, from 1."""
    order = np.lexsort([*orders, items])
    sizes, tries = np.bincount(items + 1), np.empty(len(items), np.int64)
    tries[order] = np.arange(len(items)) - np.repeat(np.cumsum(sizes) - sizes, sizes) + 1
    return tries


def _parting(tables: list[Table], key: Key, others: list[Column]) -> Column | None:
    """A setting under each of whose values the items come back, such as a temperature or the name of a metric."""
    most = max(int(np.bincount(codes + 1)[1:].max(initial=0)) for codes in key.codes)
    for column in others:
        is_result = scores.measure_of(column) or names.has(column.words, words.REPLY) or names_try(column)
        if not is_result and 1 < pc.count_distinct(column.glance().cells).as_py() <= most:
            values = _key(tables, column)
            if key.combined(values).count >= 0.95 * key.count * values.count:
                return column
    return None


def _pooled(column: Column, may_name_models: bool) -> Entry:
    values = sorted(text.strip() for text in arrow.as_text(arrow.encoded(column.cells)[1]).to_pylist())
    offered = [values[place] for place in evenly_spaced(len(values), _MOST_OFFERED)]
    remedies = [Remedy("Only", {"filter": f"{column.name}={value}"}, value) for value in offered]
    if may_name_models:
        remedies = [Remedy("One model for each", {"model_column": column.name}, column.name), *remedies]
    sentence = f"Each item comes back with different values of {column.name}. These rows are pooled, as tries."
    return replace(doubt(sentence, *remedies, accepting("repeats", "Pool them")), parted_by=column.name)
