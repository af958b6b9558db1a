"""Item scores, and reading them from a table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from metrics.base.arrays import Floats, Ints, Mask, read_only
from metrics.base.memo import memo
from metrics.base.text import counted, quoted
from metrics.intake.audit import stands_apart
from metrics.intake.build import Reader
from metrics.intake.cells import arrow
from metrics.intake.cells.labels import means_missing
from metrics.intake.columns import evidence
from metrics.intake.items.roles import has_tries
from metrics.intake.items.scores import scores_in
from metrics.intake.placeholders import USUAL_CODES, may_hold_places
from metrics.intake.predictions import Model, Predictions, gaps_of
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Column, Table
from metrics.intake.values import rescaled


@dataclass(frozen=True, eq=False)
class ItemModel(Model):
    scores: Floats

    def __post_init__(self) -> None:
        read_only(self.scores)

    def take(self, keep: Ints) -> Self:
        return replace(self, scores=self.scores.take(keep))

    def gaps(self) -> Mask:
        return gaps_of(self.scores)


@dataclass(frozen=True, eq=False, kw_only=True)
class Scale:
    """Of the whole file, so that a part of it is scored alike."""

    are_passes: bool
    is_lower_better: bool
    best: float
    worst: float


@dataclass(frozen=True, eq=False)
class ItemScores(Predictions):
    actual: Floats  # the best score, in every row
    models: tuple[ItemModel, ...]
    scale: Scale
    item_column: Column | None = None  # where items have several tries

    @memo
    def items(self) -> Ints:
        """Each row's item, numbered from 0 without gaps. A row with no id is an item of its own."""
        rows = np.arange(len(self))
        if self.item_column is None:
            return rows
        codes = self.of_these_rows(self.item_column.entities()[0])
        return np.unique(np.where(codes < 0, codes.max() + 1 + rows, codes), return_inverse=True)[1]

    @property
    def item_count(self) -> int:
        return int(self.items().max()) + 1

    @property
    def has_tries(self) -> bool:
        return self.item_count < len(self)


def _read(table: Table, spec: ColumnSpec, _: Column) -> ItemScores:
    columns = {name: rescaled(table.column(uses[0].column), uses[0].scale) for name, uses in spec.models().items()}
    models = tuple(ItemModel(name, scores_in(column)) for name, column in columns.items())
    known = np.concatenate([model.scores[~model.gaps()] for model in models])
    if not len(known):
        raise next(iter(columns.values())).error("holds no scores. Choose another column.", "models")
    is_lower, are_passes = spec.is_lower_better, bool(((known == 0) | (known == 1)).all())
    low, high = (0.0, 1.0) if are_passes else (float(known.min()), float(known.max()))
    best, worst = (low, high) if is_lower else (high, low)
    scale = Scale(are_passes=are_passes, is_lower_better=is_lower, best=best, worst=worst)
    item = table.find(table.ids[0]) if len(table.ids) == 1 else None
    receipt = [entry for column, model in zip(columns.values(), models, strict=True) for entry in _odd(column, model)]
    tried = item if item and has_tries(item) else None
    return ItemScores("", np.full(len(table), best), models, scale, tried, receipt=tuple(receipt))


def _odd(column: Column, model: ItemModel) -> Iterator[Entry]:
    """A word such as timeout may well be a fail, and leaving it out then flatters the model."""
    if evidence.numbers(column) is not None:
        yield from column.conversions()
    rows = np.flatnonzero(model.gaps() & ~arrow.is_empty(column.cells))
    if odd := [text for text in column.written(rows) if not means_missing(text.strip())]:
        yield doubt(
            f"{column.name} has no score in {counted(len(odd), 'row')}, but a word such as {quoted(odd[0])}. "
            "Those rows are left out for every model; if they are fails, write them so.",
            accepting("unscored", "Leave them out"),
        )


def audit(data: ItemScores) -> list[Entry]:
    return [*_gap_codes(data)] or [*_other_scales(data)]


def _gap_codes(data: ItemScores) -> Iterator[Entry]:
    """A judge that gave no grade is often written as −1."""
    for code in {data.scale.best, data.scale.worst}.intersection(USUAL_CODES):
        scores = np.concatenate([model.scores for model in data.models])
        if (scores != code).any() and stands_apart(code, scores[scores != code], np.array([np.inf])):
            models = [model.name for model in data.models if code in model.scores]
            yield from may_hold_places(data, dict.fromkeys(models, code), "unlike any other score")


def _other_scales(data: ItemScores) -> Iterator[Entry]:
    """Grades out of 10 beside shares of 1 would rank the scales, and not the models."""
    tops = {model.name: float(np.abs(model.scores).max()) for model in data.models}
    small, large = min(tops, key=tops.__getitem__), max(tops, key=tops.__getitem__)
    if not data.scale.is_lower_better and 0 < tops[small] <= 1 and tops[large] >= 5:
        yield doubt(
            f"The scores of {small} end at {tops[small]:g}, and those of {large} at {tops[large]:g}. "
            "They may be on different scales.",
            accepting("scales"),
        )


READER = Reader((), _read)
