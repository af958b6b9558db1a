"""Which rows are scored, and the receipt for the others."""

from dataclasses import replace

import numpy as np

from metrics.base.arrays import Mask
from metrics.base.errors import InputError, Remedy
from metrics.base.text import counted, listing, percent, quoted
from metrics.intake.cells import arrow
from metrics.intake.columns.splits import Split, row_splits
from metrics.intake.joining.matching import unmatched_rows
from metrics.intake.past_and_future import past_and_future
from metrics.intake.predictions import Model, Predictions, gaps_of
from metrics.intake.receipt import Entry, accepting, doubt, own_lines, rows_left_out
from metrics.intake.spec import Use
from metrics.intake.table import Column, Table
from metrics.intake.values import without_labels
from metrics.roles import Role
from metrics.settings import OFF, Settings

FEWEST_COVERED = 0.5
_MANY_LOST = 0.2
_MANY_UNMATCHED = 0.1


def usable_rows(everything: Predictions, table: Table, truth: Column, settings: Settings) -> Predictions:
    """The held-out rows that have a truth and a prediction from every model."""
    sieve = _Sieve(table, truth)
    if split := everything.spec.column_for(Role.SPLIT):
        sieve.split_by(table.column(split), settings.keep or ())
    if settings.ignore_label:
        sieve.ignore(arrow.is_empty(without_labels(truth, settings.ignore_label).cells) & ~arrow.is_empty(truth.cells))
    sieve.drop(truth, gaps_of(everything.actual))
    if everything.weight is not None:
        sieve.drop(table.column(everything.weight.name), ~(everything.weight.values > 0), "empty or zero")
    if not sieve.scored().any():
        raise truth.error("has no true values to score against. Choose another column.", "actual")
    scorable = sieve.scored()
    models = _covering_models(everything, table, sieve, settings.accept or ())

    used = sieve.scored()
    if not used.any():
        names = ("each of " if len(models) > 1 else "") + listing([model.name for model in models])
        raise InputError(f"{truth.place.file}: no row has both a truth and a prediction from {names}.", option="models")
    kept = replace(everything, models=models)
    past, future = past_and_future(kept, used)
    lacking = sieve.incomplete() & ~past & (True if kept.weights is None else kept.weights > 0)
    sieve.excuse(past, future)
    receipt = (*everything.receipt, *sieve.receipt, *sieve.heavy_loss(), *_unplaced(everything, truth, used))
    training, unshared = (
        kept.subset(rows) if rows.any() else None for rows in (sieve.training & sieve.complete, scorable & ~used)
    )
    unscored = kept.subset(lacking) if lacking.any() else None
    return replace(kept.subset(used), receipt=receipt, training=training, unshared=unshared, unscored=unscored)


def unshared_rows(data: Predictions, name: str) -> Predictions | None:
    """That model alone, on the rows that it predicts but another model does not."""
    if data.unshared is None:
        return None
    (model,) = (model for model in data.unshared.models if model.name == name)
    predicts = ~model.gaps()
    return replace(data.unshared, models=(model,)).subset(predicts) if predicts.any() else None


class _Sieve:
    """The rows that are still in. Each row that drops out is listed once, under its first cause."""

    def __init__(self, table: Table, truth: Column) -> None:
        self._table = table
        self._truth = truth
        self.receipt: list[Entry] = []
        self.complete = np.ones(len(truth.cells), bool)
        self.training = ~self.complete
        self._held_out = self.complete.copy()

    def scored(self) -> Mask:
        return self._held_out & self.complete

    def incomplete(self) -> Mask:
        return self._held_out & ~self.complete

    def drop(self, column: Column, lacking: Mask, state: str = "") -> None:
        if not lacking.any():
            return
        listed = lacking & self.scored()
        self.complete &= ~lacking
        is_unmatched = column.lines == 0
        self.receipt += self._unmatched(column, listed & is_unmatched) + _unusable(
            column, listed & ~is_unmatched, state
        )

    def ignore(self, rows: Mask) -> None:
        why = f"because {self._truth.name} has a value that you chose to ignore"
        self.receipt += rows_left_out(self._truth.place, self._truth.lines[rows & self._held_out], why)
        self._held_out &= ~rows

    def excuse(self, past: Mask, future: Mask) -> None:
        """These rows were never meant to be scored, so they are no loss."""
        for rows, why in ((past, "before the forecasts, as their history"), (future, "after the last true value")):
            if count := int(np.count_nonzero(rows & self._held_out)):
                self.receipt.append(Entry(f"Of the rows left out, {counted(count, 'comes', 'come')} {why}."))
            self._held_out &= ~rows

    def heavy_loss(self) -> list[Entry]:
        used, wanted = np.count_nonzero(self.scored()), int(np.count_nonzero(self._held_out))
        if used >= (1 - _MANY_LOST) * wanted or any(entry.serious for entry in self.receipt):
            return []
        return [doubt(f"Only {used:,} of {counted(wanted, 'row')} could be scored.", accepting("rows_lost"))]

    def split_by(self, column: Column, keep: tuple[int, ...]) -> None:
        parts = row_splits(column)
        if parts is None:
            raise column.error("does not mark rows as train or test. Choose another column.", "split")
        if (parts == Split.TRAIN).all():
            note = f"Every row is a training row, by {column.name}: these scores flatter."
            self.receipt.append(doubt(note, Remedy("They are held out", {"split": OFF})))
            return
        self.training = parts == Split.TRAIN
        self._held_out = parts == parts.max() if parts.max() > Split.TRAIN else ~self.training
        if keep:
            self._held_out |= np.isin(own_lines(self._truth.lines), keep)
            self.training &= ~self._held_out
        others = ~self._held_out & ~self.training
        for rows, why in ((self.training, "as training rows"), (others, "for not being test rows")):
            self.receipt += rows_left_out(
                self._truth.place, self._truth.lines[rows], f"{why}, by {column.name}", column.name
            )

    def _unmatched(self, column: Column, rows: Mask) -> list[Entry]:
        """A row that a join did not find has no line in that file, so the truth's is given."""
        why = f"of {self._truth.place.file} for having no match in {column.owner or column.place.file}"
        ids, positions = [self._table.column(name) for name in self._table.ids], np.flatnonzero(rows)
        is_serious = bool(len(positions) > _MANY_UNMATCHED * np.count_nonzero(self._held_out))
        place, lines = self._truth.place, self._truth.lines
        entries = unmatched_rows(ids, positions, lines, place, why) if ids else rows_left_out(place, lines[rows], why)
        return [replace(entry, serious=is_serious, remedies=(accepting("unmatched"),)) for entry in entries]


def _covering_models(
    everything: Predictions, table: Table, sieve: _Sieve, accepted: tuple[str, ...]
) -> tuple[Model, ...]:
    """A model that predicts few of the rows is set aside, so that it does not shrink the data for the rest."""
    scorable = sieve.scored()
    gaps = [model.gaps() for model in everything.models]
    coverages = [1 - np.count_nonzero(gap & scorable) / np.count_nonzero(scorable) for gap in gaps]
    models, uses_of = [], everything.spec.models()
    for model, gap, coverage in zip(everything.models, gaps, coverages, strict=True):
        uses = uses_of[model.name]
        if coverage < min(FEWEST_COVERED, max(coverages)) and f"few_rows:{model.name}" not in accepted:
            sieve.receipt.append(_set_aside(model, uses, coverage))
            continue
        models.append(replace(model, coverage=float(coverage)))
        for use in uses if gap.any() else ():
            column = table.column(use.column)
            sieve.drop(column, gap & model.gaps_in(column, use))
    return tuple(models)


def _set_aside(model: Model, uses: list[Use], coverage: float) -> Entry:
    hide = Remedy("Hide it", {"role_of": {use.column: Role.HIDDEN for use in uses}})
    compare = [accepting(f"few_rows:{model.name}", "Compare all on its rows")] if coverage else []
    sentence = f"{model.name} was set aside: it predicts only {percent(coverage)} of the rows."
    return doubt(sentence, *compare, hide, unscored_models=[model.name])


def _unusable(column: Column, lacking: Mask, state: str) -> list[Entry]:
    rows = np.flatnonzero(lacking)
    filled = rows[~arrow.is_empty(column.cells)[rows]]
    if not state and len(filled):
        examples = listing([quoted(text) for text in dict.fromkeys(column.written(filled[:50]))][:3], last="or")
        state = f"{'empty or ' if len(filled) < len(rows) else ''}not a usable value, such as {examples}"
    why = f"because {column.name} is {state or 'empty'}"
    return rows_left_out(column.place, column.lines[rows], why, column.name, lambda part: column.written(rows[part]))


def _unplaced(everything: Predictions, truth: Column, used: Mask) -> list[Entry]:
    """Rows without a group or a time still count."""
    receipt = []
    for marker, what in ((everything.group, "group"), (everything.time, "time")):
        if marker is None:
            continue
        is_unknown = marker.values < 0 if what == "group" else np.isnan(marker.values)
        if len(lines := truth.lines[is_unknown & used]):
            note = f"{counted(len(lines), 'row has', 'rows have')} no {what} in {marker.name} ({truth.place.at(lines)})"
            note += f", and {'is' if len(lines) == 1 else 'are'} scored all the same."
            receipt.append(Entry(note, file=truth.place.file, column=marker.name, lines=lines, parts=truth.place.parts))
    return receipt
