"""Which rows are scored, and the receipt for the others."""

from dataclasses import replace

import numpy as np

from metrics.arrays import Array, Mask
from metrics.errors import InputError
from metrics.intake.cells import arrow
from metrics.intake.predictions import Model, Predictions
from metrics.intake.receipt import Entry, rows_left_out
from metrics.intake.roles import context
from metrics.intake.roles.assign import Roles
from metrics.intake.table import Column
from metrics.text import counted, listing, percent, quoted

FEWEST_COVERED = 0.5
_MANY_LOST = 0.2


def usable_rows(everything: Predictions, roles: Roles) -> Predictions:
    """The held-out rows that have a truth and a prediction from every model."""
    receipt: list[Entry] = []
    wanted, training = _held_out(roles, len(everything), receipt)
    complete = ~_gaps(everything.actual)
    receipt += _left_out(roles.truth, wanted & ~complete)
    if everything.weights is not None and roles.context.weight is not None:
        has_weight = everything.weights > 0
        receipt += _left_out(roles.context.weight, wanted & complete & ~has_weight, "empty or zero")
        complete &= has_weight
    scorable = wanted & complete
    if not scorable.any():
        raise roles.truth.error("has no true values to score against. Choose another column.", "actual")

    gaps = [_model_gaps(model) for model in everything.models]
    coverages = [1 - np.count_nonzero(gap & scorable) / np.count_nonzero(scorable) for gap in gaps]
    models = []
    for model, columns, gap, coverage in zip(everything.models, roles.models, gaps, coverages, strict=True):
        if coverage < min(FEWEST_COVERED, max(coverages)):
            receipt.append(Entry(f"{model.name} was set aside: it predicts only {percent(coverage)} of the rows."))
            continue
        models.append(replace(model, coverage=coverage))
        for column in columns.columns if gap.any() else ():
            has_no_label = column is columns.prediction and model.predicted is not None
            lacking = _gaps(
                model.predicted if has_no_label and model.predicted is not None else column.require_numbers()
            )
            receipt += _left_out(column, wanted & complete & lacking & gap, lines_of=roles.truth)
            complete &= ~(lacking & gap)
    used = wanted & complete
    if not used.any():
        names = listing([model.name for model in models])
        raise InputError(
            f"{roles.truth.place.file}: no row has both a truth and a prediction from {names}.", option="models"
        )
    if used.sum() < (1 - _MANY_LOST) * wanted.sum():
        receipt.append(
            Entry(f"Only {used.sum():,} of {counted(int(wanted.sum()), 'row')} could be scored.", serious=True)
        )

    kept = replace(everything, models=tuple(models))
    trained_on = kept.subset(training & complete) if (training & complete).any() else None
    return replace(kept.subset(used), receipt=(*everything.receipt, *receipt), training=trained_on)


def _held_out(roles: Roles, count: int, receipt: list[Entry]) -> tuple[Mask, Mask]:
    """The rows to score, and the training rows."""
    column = roles.context.split
    if column is None:
        return np.ones(count, bool), np.zeros(count, bool)
    parts = context.split_parts(column)
    if parts is None:
        raise column.error("does not mark rows as train or test. Choose another column.", "split")
    if parts.max() == context.TRAIN and (parts == context.TRAIN).all():
        receipt.append(Entry(f"Every row is a training row, by {column.name}: these scores flatter.", serious=True))
        return np.ones(count, bool), np.zeros(count, bool)
    training = parts == context.TRAIN
    wanted = parts == parts.max() if parts.max() > context.TRAIN else ~training
    for rows, why in ((training, "as training rows"), (~wanted & ~training, "for not being test rows")):
        receipt += rows_left_out(column.place, column.lines[rows], f"{why}, by {column.name}", column.name)
    return wanted, training


def _gaps(values: Array) -> Mask:
    missing = np.isnan(values) if values.dtype.kind == "f" else values < 0
    return np.asarray(missing.any(axis=0) if missing.ndim > 1 else missing)


def _model_gaps(model: Model) -> Mask:
    parts = [_gaps(values) for values in (model.predicted, model.scores, model.confidence) if values is not None]
    return np.asarray(np.logical_or.reduce(parts))


def _left_out(column: Column, lacking: Mask, state: str = "", lines_of: Column | None = None) -> list[Entry]:
    rows = np.flatnonzero(lacking)
    if not len(rows):
        return []
    filled = rows[~arrow.is_empty(column.cells)[rows]]
    if not state and len(filled):
        examples = listing([quoted(text) for text in dict.fromkeys(column.written(filled[:50]))][:3], last="or")
        state = f"{'empty or ' if len(filled) < len(rows) else ''}not a usable value, such as {examples}"
    # A row that a join did not find has no line in that file.
    located = lines_of if lines_of is not None and not column.lines[rows].all() else column
    why = f"because {column.name} is {state or 'empty'}"
    return rows_left_out(located.place, located.lines[rows], why, column.name, lambda part: column.written(rows[part]))
