"""Choosing the columns that identify a row in every table."""

from dataclasses import replace
from functools import reduce

from metrics.command_line import parted
from metrics.intake import names
from metrics.intake.joining.codes import Key, Twins
from metrics.intake.joining.members import are_identical
from metrics.intake.joining.resampled import across_repeats, shared_resamples
from metrics.intake.joining.twins import KeyFinder, Naming, PossibleKey, closest
from metrics.intake.table import Table
from metrics.settings import OFF, Settings

_MOST_KEY_COLUMNS = 6
_MOST_TRIED = 12


def find_key(tables: list[Table], settings: Settings) -> Key | None:
    """The fewest columns that tell the rows apart. Failing that, an id that repeats or matches nothing."""
    if settings.join == "position" or (settings.id or "").lower() == OFF:
        return None
    finder = KeyFinder(tables, settings.actual)
    resamples = shared_resamples(tables)
    if settings.id is not None:
        chosen = reduce(Key.combined, [Key.of(_chosen(tables, one, finder)) for one in _ids(tables, settings.id)])
        return (across_repeats(chosen, resamples) if resamples and chosen.repeats() else None) or chosen
    shared = [one for one in finder.shared() if one.twins not in resamples]
    components = [one for one in shared if one.is_named or one.is_text][:_MOST_KEY_COLUMNS]
    if any(one.identifies() for one in components):
        return _best(shared)
    if resamples and (repeated := _of_repeated(components, resamples)) is not None:
        return repeated
    if (composite := _fewest_together([one.key for one in components if one.key.overlaps()])) is not None:
        return composite
    if (by_values := _best(shared) or _best(finder.named_apart())) is not None:
        return by_values
    named = [one for one in components if one.is_named]
    if not named or not (names.says_id(named[0].twins[0].words) or named[0].twins[0].is_dated()):
        return None
    return reduce(Key.combined, [one.key for one in named if one.key.overlaps()] or [named[0].key])


def against_position(tables: list[Table], settings: Settings) -> list[Key]:
    """Unique columns, sure or not, by which the rows are not in the same order."""
    finder = KeyFinder(tables, settings.actual)
    found = [one for one in (*finder.shared()[:_MOST_TRIED], *finder.named_apart()) if not are_identical(one.twins)]
    if len({len(table) for table in tables}) == 1:
        found = [one for one in found if not one.only_counts()]
    keys = {one.name: one.key for one in reversed(found) if one.identifies() and one.key.misplaced() != 0}
    return list(reversed(keys.values()))


def _ids(tables: list[Table], given: str) -> tuple[str, ...]:
    """One column, or several with commas."""
    return (given,) if any(table.find(given) for table in tables) else parted(given) or (given,)


def _chosen(tables: list[Table], name: str, finder: KeyFinder) -> Twins:
    """A table without that name gives the column that has the same values."""
    own = [table.find(name) for table in tables]
    model = next(filter(None, own), None) or tables[0].column(name, "id")
    return [
        column or closest(model, finder.unique_columns(table)) or table.column(name, "id")
        for column, table in zip(own, tables, strict=True)
    ]


def _best(possible: list[PossibleKey]) -> Key | None:
    """The likeliest sure key, with its rivals: keys that match the rows otherwise, and whose names are no worse."""
    tried = possible[:_MOST_TRIED]
    first = next((one for one in tried if one.identifies() and one.is_sure()), None)
    if first is None:
        return None
    # An id that only counts the rows of each file may have been made when the file was saved.
    worst = Naming.NONE if first.only_counts() else first.naming
    others = [one for one in tried[tried.index(first) + 1 :] if one.naming <= worst]
    if others and are_identical(first.twins):
        others = [one for one in others if not are_identical(one.twins)]
    others = [one for one in others if one.identifies() and one.is_sure()]
    if rivals := [one.name for one in others if one.key.contradicts(first.key)]:
        return replace(first.key, rivals=(first.name, *rivals))
    equals = [first, *(one for one in others if one.naming == first.naming and one.is_named == first.is_named)]
    return max(equals, key=lambda one: one.key.overlap()).key


def _of_repeated(components: list[PossibleKey], resamples: list[Twins]) -> Key | None:
    """Where the columns that are named as keys repeat only as often as the folds and repeats explain."""
    usable = [one for one in components if one.key.overlaps()]
    for count in range(1, len(usable) + 1):
        observation = reduce(Key.combined, [one.key for one in usable[:count]])
        if observation.tells_rows_apart():
            return None
        if (key := across_repeats(observation, resamples)) is not None:
            whole = _fewest_together([one.key for one in usable])
            return whole if whole is not None and whole.overlap() >= key.overlap() else key
    return None


def _fewest_together(keys: list[Key]) -> Key | None:
    """A key of several columns, such as a store and a date. The least likely are the first to be done without."""
    if len(keys) < 2 or not (best := reduce(Key.combined, keys)).tells_rows_apart():
        return None
    for key in reversed(keys):
        rest = [other for other in keys if other is not key]
        if len(rest) > 1 and (shorter := reduce(Key.combined, rest)).tells_rows_apart():
            keys, best = rest, shorter
    return best
