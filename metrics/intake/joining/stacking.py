"""Long tables, where a column names the model of each row."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pyarrow.compute as pc

from metrics.base.arrays import Ints
from metrics.base.errors import Remedy
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.ids import are_distinct
from metrics.intake.cells.labels import as_number
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import hint_of
from metrics.intake.columns.truth import likely_truth
from metrics.intake.columns.truth_names import named_truths
from metrics.intake.joining.grids import Grid, may_be_grid, possible_grids, with_fixed_parameters
from metrics.intake.joining.keys import find_key
from metrics.intake.joining.members import Member, are_identical, disagreements, hold_same_values, is_in_runs
from metrics.intake.joining.piling import names_files
from metrics.intake.joining.resampled import shared_resamples
from metrics.intake.receipt import doubt, rows_left_out
from metrics.intake.table import Column, Table
from metrics.settings import OFF, Settings

_MOST_NAMES = 4 * limits.MODELS.most  # more are refused if they are models, and otherwise not looked into
_SHOWN = 3  # values of a column that names the models
_BEYOND_CHANCE = 30  # rows
_FEWEST_TUNED = 5  # rows of a setting
_MOST_UNDER_ANY_NAME = 50  # models in a column whose name does not say that it holds them
_MOST_GUESSED = 3  # such columns are tried, since each try reads the whole table again


@dataclass(frozen=True, eq=False)
class _Stack:
    """A column that may name the models."""

    column: Column
    owners: list[str]
    codes: Ints  # into `owners`; −1 where empty

    @classmethod
    def of(cls, column: Column) -> "_Stack | None":
        if (labels := column.labels()) is None:
            return None
        spellings: dict[str, str] = {}
        for name in filter(None, labels.names):
            spellings.setdefault(name.casefold(), name)
        position = {folded: place for place, folded in enumerate(spellings)}
        codes = labels.recoded([position[name.casefold()] if name else -1 for name in labels.names])
        owners = [
            name if as_number(name) is None or _is_model_column(column) else f"{column.name} {name}"
            for name in spellings.values()
        ]
        return cls(column, owners, codes) if len(spellings) > 1 else None

    @property
    def names_models(self) -> bool:
        """At least half the names must be models', since one may match by chance: a column of cars has a Forester."""
        worded = [names.words(owner) for owner in self.owners]
        models = sum(names.says_model(name) or names.says_prediction(name) for name in worded)
        truths = 1 if any(map(names.says_truth, worded)) else 0  # a melted table stacks the truth with the models
        return models > 0 and 2 * (models + truths) >= len(worded)

    @property
    def evenness(self) -> float:
        """1 where each name has as many rows, as models do and the values of a feature hardly ever."""
        sizes = np.bincount(self.codes[self.codes >= 0])
        return float(sizes.min() / sizes.max())

    def blocks(self, table: Table) -> list[Table]:
        blocks = _blocks(table, [self.column], self.codes)
        written = self.column.written(np.unique(self.codes, return_index=True)[1][-len(blocks) :])
        if _is_model_column(self.column) or any(as_number(text) is None for text in written):
            return blocks
        grid = {owner: ((self.column.name, text),) for owner, text in zip(self.owners, written, strict=True)}
        return [replace(blocks[0], grid=grid), *blocks[1:]]


def _blocks(table: Table, naming: list[Column], codes: Ints) -> list[Table]:
    """Each model's rows, without the columns that name it."""
    rest = tuple(column for column in table.columns if column not in naming)
    order = np.argsort(codes, kind="stable")
    firsts = order[np.searchsorted(codes[order], np.arange(min(_SHOWN, codes.max() + 1)))]
    whole = Table(rest, model_columns={column.name: column.written(firsts) for column in naming}).take(order)
    ends = np.searchsorted(codes[order], np.arange(codes.max() + 2)).tolist()
    return [whole.take(slice(start, end)) for start, end in pairwise(ends)]


def unstacked(member: Member, settings: Settings) -> list[Member]:
    """One member for each model of a long table, and any other table as it is."""
    table = member.table
    if settings.model_column is None and (tuned := _grid_members(table, settings)):
        return tuned
    for stack in _stacks(table, settings):
        blocks = stack.blocks(table)
        if settings.model_column or _describe_same_rows(stack, blocks, settings):
            limits.MODELS.check(len(blocks), table.place.file)
            nameless = rows_left_out(table.place, table.lines[stack.codes < 0], f"because {stack.column.name} is empty")
            blocks[0] = replace(blocks[0], receipt=(*table.receipt, *nameless))
            return [Member(owner, block) for owner, block in zip(stack.owners, blocks, strict=True)]
        if stack.names_models and _is_model_column(stack.column):
            note = f"The models in {stack.column.name} predict different rows, so they are scored together as one."
            return [
                replace(
                    member,
                    table=replace(
                        table,
                        receipt=(*table.receipt, doubt(note, Remedy("Score them together", {"model_column": OFF}))),
                    ),
                )
            ]
    return [member]


def _grid_members(table: Table, settings: Settings) -> list[Member]:
    """One member for each setting of a tuning grid, and none for any other table."""
    if not may_be_grid(table):
        return []
    truth = _truth_name(table, settings)
    for grid in possible_grids(table, table.column(truth) if truth else None):
        members = for_each_setting(with_fixed_parameters(table), grid)
        if _are_rivals([member.table for member in members], truth, settings):
            limits.MODELS.check(len(members), table.place.file)
            return members
    return []


def for_each_setting(table: Table, grid: Grid) -> list[Member]:
    blocks, by_owner = _blocks(table, grid.columns, grid.codes), dict(zip(grid.owners, grid.settings, strict=True))
    blocks[0] = replace(blocks[0], receipt=table.receipt, set_aside=table.set_aside, grid=by_owner)
    return [Member(owner, block) for owner, block in zip(grid.owners, blocks, strict=True)]


def named_after_files(parts: dict[Member, list[Member]]) -> list[Member]:
    """Where several files have the same settings, each setting is named after its file too: ridge, alpha=1."""
    uses = Counter(owner for own in parts.values() for owner in own[0].table.grid)
    members = []
    for whole, own in parts.items():
        if any(uses[owner] > 1 for owner in own[0].table.grid):
            grid = {f"{whole.owner}, {name}": (("", whole.owner), *one) for name, one in own[0].table.grid.items()}
            tables = [replace(own[0].table, grid=grid), *(part.table for part in own[1:])]
            own = list(map(Member, grid, tables))
        members += own
    return members


def _are_rivals(blocks: list[Table], truth: str | None, settings: Settings) -> bool:
    """Stricter than for a column of models' names, since a feature may well be called alpha."""
    truths = [block.column(truth) for block in blocks] if truth else []
    if max(map(len, blocks)) < _FEWEST_TUNED:
        return False
    if truths and are_identical(truths) and not is_in_runs(truths[0]):
        return True
    if (key := find_key(blocks, settings)) is not None:
        are_same_rows = key.tells_rows_apart() and key.overlap() >= 0.9
        return are_same_rows and (not truths or _agree(truths[0], truths[1], key.rows_for(0, 1)))
    is_telling = bool(truths) and (evidence.is_fractional(truths[0]) or bool(shared_resamples(blocks)))
    return is_telling and _repeat_one_truth(truths)


def _is_model_column(column: Column) -> bool:
    return names.only(column.words, vocabulary.MODEL_COLUMN, vocabulary.BESIDE_MODEL_COLUMN)


def _stacks(table: Table, settings: Settings) -> list[_Stack]:
    """Columns named for models come first. Any other must hold the names of models."""
    if settings.model_column is not None:
        chosen = None if settings.model_column.lower() == OFF else table.find(settings.model_column)
        return [stack] if chosen and (stack := _Stack.of(chosen)) else []
    truth = table.find(settings.actual or "")
    columns = [column for column in table.columns if column is not truth] if len(table.columns) > 1 else []
    named = [column for column in columns if _is_model_column(column)]
    others = [
        column for column in columns if column not in named and not names_files(column) and _holds_model_names(column)
    ]
    guessed = list(filter(None, map(_Stack.of, others)))
    likeliest = sorted(guessed, key=lambda stack: -stack.evenness)[:_MOST_GUESSED]
    stacks = [*filter(None, map(_Stack.of, named)), *(stack for stack in guessed if stack in likeliest)]
    for stack in stacks:
        if len(stack.owners) > _MOST_NAMES and stack.names_models:
            limits.MODELS.check(len(stack.owners), table.place.file)
    return [stack for stack in stacks if len(stack.owners) <= _MOST_NAMES]


def _holds_model_names(column: Column) -> bool:
    glance = column.glance()
    if (
        hint_of(column)
        or names.says_truth(column.words)
        or pc.count_distinct(glance.cells).as_py() > _MOST_UNDER_ANY_NAME
    ):
        return False
    return glance.numbers() is None and (stack := _Stack.of(glance)) is not None and stack.names_models


def _describe_same_rows(stack: _Stack, blocks: list[Table], settings: Settings) -> bool:
    """The same observations come back under each name. Otherwise the column is a feature, such as a car's model."""
    truth = _truth_name(blocks[0], settings)
    if truth is not None and _repeat_one_truth([block.column(truth) for block in blocks]):
        return True
    is_surely_models = stack.names_models and _is_model_column(stack.column)
    if not is_surely_models and len(blocks) > 2:  # two blocks show a feature for what it is, at a fraction of the cost
        first = find_key(sorted(blocks, key=len)[-2:], settings)
        if first is None or not first.overlaps():
            return False
    key = find_key(blocks, settings)
    if key is None:  # the join will ask how to match the rows
        sizes = [len(block) for block in blocks]
        return is_surely_models and min(sizes) >= 0.9 * max(sizes)
    if is_surely_models:
        return key.overlaps() and not (key.repeats() > 0.1 * len(stack.codes) and _have_own_ids(blocks))
    rows = len(stack.codes)
    if key.repeats() > 0.1 * rows or key.count > 0.7 * rows or not key.overlaps():
        return False
    if truth is None:
        return stack.names_models or names.says_id(key.columns[0][0].words)
    return _agree(blocks[0].column(truth), blocks[1].column(truth), key.rows_for(0, 1))


def _have_own_ids(blocks: list[Table]) -> bool:
    """As in the log of an A/B test, where each request goes to one model."""
    ids = ([block.column(one.name).cells for block in blocks] for one in filter(evidence.is_id, blocks[0].columns))
    return any(are_distinct(arrow.stacked(parts, parts[0].type)) for parts in ids)


def _truth_name(block: Table, settings: Settings) -> str | None:
    named = [block.find(settings.actual)] if settings.actual else named_truths(block.columns)[1]
    truth = next(filter(None, named), None) or (None if settings.actual else likely_truth(block))
    return truth.name if truth else None


def _repeat_one_truth(truths: list[Column]) -> bool:
    """All have the same true values: in the same order, or in any order once the rows are too many for chance."""
    if len({len(column.cells) for column in truths}) > 1 or len(truths[0].cells) < 2:
        return False
    return are_identical(truths) or (len(truths[0].cells) >= _BEYOND_CHANCE and hold_same_values(truths))


def _agree(truth: Column, other: Column, rows: Ints) -> bool:
    """Matched rows mostly have the same truth. A shared key is not enough: the sales of two cars share months."""
    return bool(np.count_nonzero(disagreements(truth, other.take(rows))) < 0.25 * np.count_nonzero(rows >= 0))
