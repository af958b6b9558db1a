"""Long tables, where a column names the model of each row."""

from dataclasses import dataclass, replace

import numpy as np

from metrics.arrays import Ints
from metrics.intake import limits, names, vocabulary
from metrics.intake.joining.keys import Key, find_key
from metrics.intake.joining.parts import Part, are_identical, disagreements
from metrics.intake.receipt import Entry, rows_left_out
from metrics.intake.roles.truth import named_truths
from metrics.intake.table import Column, Table
from metrics.settings import Settings

_MOST_NAMES = 4 * limits.MODELS.most  # more are refused if they are models, and otherwise not looked into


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
        return cls(column, list(spellings.values()), codes) if len(spellings) > 1 else None

    @property
    def names_models(self) -> bool:
        """Most of the names must, since a Forester is a car."""
        worded = [names.words(owner) for owner in self.owners]
        tests = (names.says_model, names.says_prediction, names.says_truth)  # a melted table stacks the truth too
        return 2 * sum(any(says(name) for says in tests) for name in worded) >= len(worded)

    def blocks(self, table: Table) -> list[Table]:
        rest = Table(tuple(column for column in table.columns if column is not self.column))
        return [rest.take(np.flatnonzero(self.codes == code)) for code in range(len(self.owners))]


def unstacked(part: Part, settings: Settings) -> list[Part]:
    """One part for each model of a long table, and any other table as it is."""
    table = part.table
    for stack in _stacks(table, settings):
        blocks = stack.blocks(table)
        if _describe_same_rows(stack, blocks, settings):
            limits.MODELS.check(len(blocks), table.place.file)
            nameless = rows_left_out(table.place, table.lines[stack.codes < 0], f"because {stack.column.name} is empty")
            blocks[0] = replace(blocks[0], receipt=(*table.receipt, *nameless))
            return [Part(owner, block) for owner, block in zip(stack.owners, blocks, strict=True)]
        if stack.names_models and _is_model_column(stack.column):
            note = f"The models in {stack.column.name} predict different rows, so they are scored together as one."
            return [replace(part, table=replace(table, receipt=(*table.receipt, Entry(note, serious=True))))]
    return [part]


def _is_model_column(column: Column) -> bool:
    return names.only(column.words, vocabulary.MODEL_COLUMN, vocabulary.BESIDE_MODEL_COLUMN)


def _stacks(table: Table, settings: Settings) -> list[_Stack]:
    """Columns named for models come first. One that melt or pivot_longer named must also hold models' names."""
    truth = table.find(settings.actual or "")
    columns = [column for column in table.columns if column is not truth] if len(table.columns) > 1 else []
    named = [_Stack.of(column) for column in columns if _is_model_column(column)]
    melted = [
        _Stack.of(column) for column in columns if names.only(column.words, vocabulary.MELTED_COLUMN, frozenset())
    ]
    stacks = [*filter(None, named), *(stack for stack in melted if stack and stack.names_models)]
    for stack in stacks:
        if len(stack.owners) > _MOST_NAMES and stack.names_models:
            limits.MODELS.check(len(stack.owners), table.place.file)
    return [stack for stack in stacks if len(stack.owners) <= _MOST_NAMES]


def _describe_same_rows(stack: _Stack, blocks: list[Table], settings: Settings) -> bool:
    """A car's model is a feature: its rows do not come back under the other names."""
    if _repeat_one_truth(blocks, settings):
        return True
    key = find_key(blocks, settings)
    if key is None:  # the join will ask how to match the rows
        sizes = [len(block) for block in blocks]
        return stack.names_models and _is_model_column(stack.column) and min(sizes) >= 0.9 * max(sizes)
    if stack.names_models:
        return key.overlaps()
    return key.tells_rows_apart() and key.count <= 0.7 * len(stack.codes) and _share_truths(blocks, key, settings)


def _truth_name(block: Table, settings: Settings) -> str | None:
    named = [block.find(settings.actual)] if settings.actual else named_truths(block.columns)[1]
    return next((column.name for column in named if column is not None), None)


def _repeat_one_truth(blocks: list[Table], settings: Settings) -> bool:
    name = _truth_name(blocks[0], settings)
    return name is not None and len(blocks[0]) > 1 and are_identical([block.find(name) for block in blocks])


def _share_truths(blocks: list[Table], key: Key, settings: Settings) -> bool:
    """Sales of each car model by month share their months, but not their truth."""
    name = _truth_name(blocks[0], settings)
    if name is None:
        return names.says_id(key.columns[0][0].words)
    rows = key.rows_for(0, 1)
    differing = disagreements(blocks[0].column(name), blocks[1].column(name).take(rows))
    return bool(np.count_nonzero(differing) < 0.25 * np.count_nonzero(rows >= 0))
