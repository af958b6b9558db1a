"""Which rows are scored, and the receipt for the others."""

from dataclasses import replace

import numpy as np

from metrics.arrays import Array, Mask
from metrics.errors import InputError
from metrics.intake.cells import arrow
from metrics.intake.predictions import Model, Predictions
from metrics.intake.receipt import Entry, rows_left_out
from metrics.intake.roles.assign import Roles
from metrics.intake.roles.models import ModelColumns
from metrics.intake.roles.splits import Part, split_parts
from metrics.intake.roles.truth import no_true_values
from metrics.intake.table import Column
from metrics.text import counted, listing, percent, quoted

FEWEST_COVERED = 0.5
_MANY_LOST = 0.2
_MANY_UNMATCHED = 0.1


def usable_rows(everything: Predictions, roles: Roles) -> Predictions:
    """The held-out rows that have a truth and a prediction from every model."""
    sieve = _Sieve(roles.truth, roles.context.split)
    sieve.drop(roles.truth, _gaps(everything.actual))
    if everything.weights is not None and roles.context.weight is not None:
        sieve.drop(roles.context.weight, ~(everything.weights > 0), "empty or zero")
    if not sieve.scored().any():
        raise no_true_values(roles.truth)
    models = _covering_models(everything, roles, sieve)

    used = sieve.scored()
    if not used.any():
        names = listing([model.name for model in models])
        message = f"{roles.truth.place.file}: no row has both a truth and a prediction from {names}."
        raise InputError(message, option="models")
    kept = replace(everything, models=models)
    receipt = (*everything.receipt, *sieve.receipt, *sieve.heavy_loss(), *_unplaced(everything, roles, used))
    training = sieve.training & sieve.complete
    return replace(kept.subset(used), receipt=receipt, training=kept.subset(training) if training.any() else None)


class _Sieve:
    """The rows that are still in. Each row that drops out is listed once, under its first cause."""

    def __init__(self, truth: Column, split: Column | None) -> None:
        self._truth = truth
        self.receipt: list[Entry] = []
        self.complete = np.ones(len(truth.cells), bool)
        self.training = ~self.complete
        self._held_out = self.complete.copy()
        if split is not None:
            self._split_by(split)

    def scored(self) -> Mask:
        return self._held_out & self.complete

    def drop(self, column: Column, lacking: Mask, state: str = "") -> None:
        if not lacking.any():
            return
        listed = lacking & self.scored()
        self.complete &= ~lacking
        is_unmatched = column.lines == 0
        self.receipt += self._unmatched(column, listed & is_unmatched) + _unusable(
            column, listed & ~is_unmatched, state
        )

    def heavy_loss(self) -> list[Entry]:
        used, wanted = np.count_nonzero(self.scored()), int(np.count_nonzero(self._held_out))
        if used >= (1 - _MANY_LOST) * wanted or any(entry.serious for entry in self.receipt):
            return []
        return [Entry(f"Only {used:,} of {counted(wanted, 'row')} could be scored.", serious=True)]

    def _split_by(self, column: Column) -> None:
        parts = split_parts(column)
        if parts is None:
            raise column.error("does not mark rows as train or test. Choose another column.", "split")
        if (parts == Part.TRAIN).all():
            note = f"Every row is a training row, by {column.name}: these scores flatter."
            self.receipt.append(Entry(note, serious=True))
            return
        self.training = parts == Part.TRAIN
        self._held_out = parts == parts.max() if parts.max() > Part.TRAIN else ~self.training
        others = ~self._held_out & ~self.training
        for rows, why in ((self.training, "as training rows"), (others, "for not being test rows")):
            self.receipt += rows_left_out(
                self._truth.place, self._truth.lines[rows], f"{why}, by {column.name}", column.name
            )

    def _unmatched(self, column: Column, rows: Mask) -> list[Entry]:
        """A row that a join did not find has no line in that file, so the truth's is given."""
        why = f"of {self._truth.place.file} for having no match in {column.owner or column.place.file}"
        is_serious = bool(np.count_nonzero(rows) > _MANY_UNMATCHED * np.count_nonzero(self._held_out))
        return [
            replace(one, serious=is_serious) for one in rows_left_out(self._truth.place, self._truth.lines[rows], why)
        ]


def _covering_models(everything: Predictions, roles: Roles, sieve: _Sieve) -> tuple[Model, ...]:
    """A model that predicts few of the rows is set aside, so that it does not shrink the data for the rest."""
    scorable = sieve.scored()
    gaps = [_model_gaps(model) for model in everything.models]
    coverages = [1 - np.count_nonzero(gap & scorable) / np.count_nonzero(scorable) for gap in gaps]
    models = []
    for model, columns, gap, coverage in zip(everything.models, roles.models, gaps, coverages, strict=True):
        if coverage < min(FEWEST_COVERED, max(coverages)):
            sieve.receipt.append(
                Entry(f"{model.name} was set aside: it predicts only {percent(coverage)} of the rows.")
            )
            continue
        models.append(replace(model, coverage=float(coverage)))
        for column in columns.columns if gap.any() else ():
            sieve.drop(column, gap & _column_gaps(column, columns, model))
    return tuple(models)


def _gaps(values: Array) -> Mask:
    missing = np.isnan(values) if values.dtype.kind == "f" else values < 0
    return np.asarray(missing.any(axis=0) if missing.ndim > 1 else missing)


def _model_gaps(model: Model) -> Mask:
    parts = [_gaps(values) for values in (model.predicted, model.scores, model.confidence) if values is not None]
    return np.asarray(np.logical_or.reduce(parts))


def _column_gaps(column: Column, columns: ModelColumns, model: Model) -> Mask:
    if column is columns.prediction and model.predicted is not None:
        return _gaps(model.predicted)
    return _gaps(column.require_numbers())


def _unusable(column: Column, lacking: Mask, state: str) -> list[Entry]:
    rows = np.flatnonzero(lacking)
    filled = rows[~arrow.is_empty(column.cells)[rows]]
    if not state and len(filled):
        examples = listing([quoted(text) for text in dict.fromkeys(column.written(filled[:50]))][:3], last="or")
        state = f"{'empty or ' if len(filled) < len(rows) else ''}not a usable value, such as {examples}"
    why = f"because {column.name} is {state or 'empty'}"
    return rows_left_out(column.place, column.lines[rows], why, column.name, lambda part: column.written(rows[part]))


def _unplaced(everything: Predictions, roles: Roles, used: Mask) -> list[Entry]:
    """Rows without a group or a time still count."""
    truth, receipt = roles.truth, []
    for marker, what in ((everything.group, "group"), (everything.time, "time")):
        if marker is None:
            continue
        is_unknown = marker.values < 0 if what == "group" else np.isnan(marker.values)
        if len(lines := truth.lines[is_unknown & used]):
            note = f"{counted(len(lines), 'row has', 'rows have')} no {what} in {marker.name} ({truth.place.at(lines)})"
            note += f", and {'is' if len(lines) == 1 else 'are'} scored all the same."
            receipt.append(Entry(note, file=truth.place.file, column=marker.name, lines=lines))
    return receipt
