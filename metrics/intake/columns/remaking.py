"""A column made again from its recipe, with nothing detected."""

from dataclasses import replace

from metrics.base.errors import InputError
from metrics.base.text import listing, quoted
from metrics.intake.calendar import read_together
from metrics.intake.cells.calendar import Part
from metrics.intake.columns.bounds import middle_of
from metrics.intake.columns.cutoffs import horizons_of
from metrics.intake.columns.joined_time import at_time_of_day, from_parts
from metrics.intake.columns.multilabel.step import for_one_label
from metrics.intake.recipe import Method, Recipe
from metrics.intake.table import Column, Table


def remade(name: str, recipe: Recipe, table: Table, label: str | None) -> Column:
    """`label` is the one that is open."""
    try:
        column = _made(recipe, [table.column(one) for one in recipe.columns], table, label or "")
    except ValueError:  # also a recipe with the wrong number of columns or parts
        column = None
    if column is None:
        raise InputError(f"The column {quoted(name)} cannot be made again from {listing(recipe.columns)}.")
    return replace(column, name=name)


def _made(recipe: Recipe, columns: list[Column], table: Table, label: str) -> Column | None:
    first, *others = columns
    match recipe.method, others:
        case Method.CALENDAR, [_, *_] if recipe.parts[:1] == (Part.YEAR,) and len(set(recipe.parts)) == len(columns):
            return from_parts(dict(zip(map(Part, recipe.parts), columns, strict=True)), "")
        case Method.TIME_OF_DAY, [clock]:
            return at_time_of_day(first, clock)
        case Method.STEPS, [cutoff] if both := read_together(first, cutoff):
            return horizons_of(first, cutoff, both, table)[0]
        case Method.MEAN, _:
            return middle_of(columns)
        case Method.LABEL_SCORES | Method.LABEL_FLAGS | Method.LABEL_SETS, []:
            return for_one_label(label, first, recipe)
    return None
