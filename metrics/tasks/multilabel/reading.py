"""The columns of labels → flags and scores."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from metrics.base.arrays import Floats, Ints
from metrics.base.errors import InputError
from metrics.base.text import counted, listing, named, quoted
from metrics.intake import limits
from metrics.intake.build import Reader
from metrics.intake.label_values import flags_for, scores_for
from metrics.intake.predictions import gaps_of
from metrics.intake.receipt import Entry, accepting, doubt
from metrics.intake.room import make_room
from metrics.intake.spec import ColumnSpec, Use
from metrics.intake.table import Column, Table
from metrics.roles import Role
from metrics.tasks.classification.reading import as_probabilities
from metrics.tasks.multilabel.outputs import LabelSets, Tagger

CUT = 0.5


def _truth(table: Table, spec: ColumnSpec) -> Column:
    """What stands for the truth on the receipt. For several columns, one that is empty where any has a gap."""
    uses = spec.having(Role.TRUTH)
    first = table.column(uses[0].column)
    if len(uses) == 1:
        return first
    has_gap = gaps_of(_flags(table, uses, spec.classes))
    return replace(first.holding(np.where(has_gap, np.nan, 1.0)), name="one of the true flags")


def _read(table: Table, spec: ColumnSpec, truth: Column) -> LabelSets:
    labels, uses = spec.classes, spec.having(Role.TRUTH)
    limits.LABEL_CELLS.check(len(labels) * len(table), table.place.file)
    listing_sets = sum(not use.classes for use in spec.having(Role.TRUTH, Role.PREDICTION))
    make_room(listing_sets * len(labels) * len(table), f"{len(table):,} rows × {len(labels):,} labels")
    flags = _flags(table, uses, labels)
    models = tuple(_model(table, name, own, labels) for name, own in spec.models().items())
    sets = [table.column(use.column) for use in spec.having(Role.TRUTH, Role.PREDICTION) if not use.classes]
    receipt = tuple(entry for column in sets for entry in _empty_sets(column))
    return LabelSets(str(spec.truth), _set_codes(flags), models, labels, flags, receipt=receipt)


def _check_model(name: str, uses: list[Use]) -> None:
    given = [(use.role, label) for use in uses for label in use.classes or [None]]
    if len(set(given)) < len(given):
        raise InputError(f"{quoted(name)} has two columns for one label. Give each its own.", option="class_of")


READER = Reader((Role.SCORE,), _read, _truth, _check_model)


def _by_label(uses: Sequence[Use], labels: Sequence[str]) -> dict[str, Use]:
    found = {label: use for use in uses for label in use.classes or labels}
    if unknown := [label for label, use in found.items() if label not in labels and len(use.classes) == 1]:
        raise InputError(f"{named(unknown)} is no label. The labels are {listing(labels)}.", option="class_of")
    return found


def _flags(table: Table, uses: Sequence[Use], labels: Sequence[str]) -> Ints:
    """A label without a column is never flagged."""
    flags, found = np.zeros((len(labels), len(table)), np.int8), _by_label(uses, labels)
    for code, label in enumerate(labels):
        if use := found.get(label):
            flags[code] = flags_for(label, table.column(use.column), use, labels)
    return flags


def _scores(table: Table, uses: Sequence[Use], labels: Sequence[str]) -> Floats:
    """A label without a column gets the lowest score."""
    scores, found = np.zeros((len(labels), len(table))), _by_label(uses, labels)
    for code, label in enumerate(labels):
        if use := found.get(label):
            scores[code] = scores_for(label, table.column(use.column), use)
    if lacking := [code for code, label in enumerate(labels) if label not in found]:
        scores[lacking] = np.fmin.reduce(scores, axis=None)
    return scores


def _model(table: Table, name: str, uses: list[Use], labels: tuple[str, ...]) -> Tagger:
    flagged, scored = ([use for use in uses if use.role == role] for role in (Role.PREDICTION, Role.SCORE))
    if not scored:
        return Tagger(name, _flags(table, flagged, labels), labels=labels)
    scores, are_probabilities = as_probabilities(_scores(table, scored, labels))
    is_called = scores >= CUT if are_probabilities else scores > 0
    flags = _flags(table, flagged, labels) if flagged else is_called.astype(np.int8)
    flags[np.isnan(scores)] = -1
    return Tagger(name, flags, scores, are_probabilities, labels)


def _set_codes(flags: Ints) -> Ints:
    """By a sum of random 64-bit numbers, one for each label, which no two sets share in practice."""
    marks = np.random.default_rng(0).integers(2**63, size=len(flags))
    sums = np.zeros(flags.shape[1], np.int64)
    for mark, own in zip(marks, flags, strict=True):
        sums += mark * own
    return np.where(gaps_of(flags), -1, pd.factorize(sums, sort=True)[0])


def _empty_sets(column: Column) -> list[Entry]:
    count = column.cells.null_count - int(np.count_nonzero(column.lines == 0))
    note = f"{counted(count, 'empty cell')} in {column.name} {'was' if count == 1 else 'were'} read as no labels."
    return [Entry(note, file=column.place.file, column=column.name)] if count > 0 else []


def audit(data: LabelSets) -> list[Entry]:
    entries = []
    for model in data.models:
        is_cut = not data.spec.having(Role.PREDICTION, model=model.name)
        if model.scores is not None and not model.are_probabilities and is_cut:
            note = f"The scores of {model.name} are not probabilities, so a label counts as predicted above 0."
            flags_all = f"{note} None is below 0, so only AUC and average precision are of use."
            entries.append(Entry(note) if model.scores.min() < 0 else doubt(flags_all, accepting(f"cut:{model.name}")))
        unknown = np.flatnonzero(model.flags.any(axis=1) & (data.label_rows() == 0))
        if len(unknown):
            names = listing([data.labels[code] for code in unknown])
            entries.append(Entry(f"{model.name} predicts {counted(len(unknown), 'label')} that no row has: {names}."))
    return entries
