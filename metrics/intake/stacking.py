"""Long tables, where a column names the model of each row."""

from dataclasses import replace

import numpy as np

from metrics.intake import limits, names, vocabulary
from metrics.intake.join import Part
from metrics.intake.keys import disagreements, find_key
from metrics.intake.receipt import Entry, rows_left_out
from metrics.intake.roles.truth import named_truths
from metrics.intake.table import Column, Table
from metrics.settings import Settings


def unstacked(part: Part, settings: Settings) -> list[Part]:
    """One part for each model of a long table, and any other table as it is."""
    table = part.table
    for column in table.columns:
        if not _may_name_models(column) or column.name == settings.actual or (labels := column.labels()) is None:
            continue
        spellings = {name.casefold(): name for name in reversed(labels.names) if name is not None}
        owners = list(dict.fromkeys(spellings[name.casefold()] for name in labels.names if name is not None))
        are_models = any(names.says_model(names.words(owner)) for owner in owners)
        if len(owners) < 2 or (not are_models and len(owners) > 4 * limits.MODELS.most):
            continue
        if are_models:
            limits.MODELS.check(len(owners), table.place.file)
        codes = labels.recoded(
            [-1 if name is None else owners.index(spellings[name.casefold()]) for name in labels.names]
        )
        rest = Table(tuple(other for other in table.columns if other is not column))
        if not rest.columns:
            continue
        blocks = [rest.take(np.flatnonzero(codes == code)) for code in range(len(owners))]
        key = find_key(blocks, settings.id)
        has_own_rows = key is not None and not key.overlaps()
        same_rows = key is not None and key.overlaps() and (are_models or (key.is_unique() and _mostly_shared(key.codes)))
        if same_rows or _repeat_one_truth(blocks, settings) or (are_models and not has_own_rows):
            nameless = rows_left_out(table.place, table.lines[codes < 0], f"because {column.name} is empty")
            blocks[0] = replace(blocks[0], receipt=(*table.receipt, *nameless))
            return [Part(owner, block) for owner, block in zip(owners, blocks, strict=True)]
        if are_models:
            note = f"The models in {column.name} predict different rows, so they are scored together as one."
            return [replace(part, table=replace(table, receipt=(*table.receipt, Entry(note, serious=True))))]
    return [part]


def _may_name_models(column: Column) -> bool:
    return names.only(column.words, vocabulary.MODEL_COLUMN, frozenset({"name", "id", "type", "desc", "version"}))


def _mostly_shared(codes: list[np.ndarray]) -> bool:
    """A car's model is a feature: its rows do not come back under the other names."""
    everything = np.concatenate(codes)
    return len(np.unique(everything)) <= 0.7 * len(everything)


def _repeat_one_truth(blocks: list[Table], settings: Settings) -> bool:
    if len({len(block) for block in blocks}) > 1 or len(blocks[0]) < 2:
        return False
    named = [blocks[0].find(settings.actual)] if settings.actual else named_truths(blocks[0].columns)[1]
    truth = next(iter(named), None)
    return truth is not None and not any(disagreements(truth, b.column(truth.name)).any() for b in blocks[1:])
