"""Several tables, one for each model or for the truth, made into one."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from metrics.arrays import Ints
from metrics.errors import InputError
from metrics.intake import names, vocabulary
from metrics.intake.keys import Key, disagreements, find_key
from metrics.intake.receipt import Entry, rows_left_out
from metrics.intake.roles.truth import SURE, hints_at_prediction, named_truths
from metrics.intake.table import Column, Table, unique_name
from metrics.settings import Settings
from metrics.text import counted, listing

POOR_MATCH = 0.9


@dataclass(frozen=True, eq=False)
class Part:
    owner: str  # the file's name without its extension, or a long table's model
    table: Table


def join(parts: list[Part], settings: Settings) -> Table:
    key = None if settings.join == "position" else find_key([part.table for part in parts], settings.id)
    keys = key.columns if key else [[] for _ in parts]
    values = [
        [column for column in part.table.columns if column not in ids and not names.says_id(column.words)]
        for part, ids in zip(parts, keys, strict=True)
    ]
    truths = _truth_columns(parts, values, settings)
    base = max(range(len(parts)), key=lambda part: (truths[part] is not None, len(parts[part].table)))
    if key is not None and not (key.is_unique() and key.overlaps()) and _have_one_truth(truths) and not settings.id:
        key = None
    rows, receipt = _by_id(parts, base, key) if key else _by_position(parts, truths, settings)

    aligned = [{c: c if part == base else c.take(rows[part]) for c in values[part]} for part in range(len(parts))]
    columns = _merged(parts, base, aligned, truths)
    table = Table(columns, (*(entry for part in parts for entry in _signed(part, parts)), *receipt))
    truth = truths[base]
    others = [aligned[part][other] for part, other in enumerate(truths) if other is not None and part != base]
    return _where_truths_agree(table, truth, others) if truth is not None and others else table


def _signed(part: Part, parts: list[Part]) -> list[Entry]:
    """A file's own notes, which now need its name."""
    is_one_file = all(other.table.place == part.table.place for other in parts)
    return [
        entry if is_one_file else replace(entry, note=f"{entry.file}: {entry.note}") for entry in part.table.receipt
    ]


def _truth_columns(parts: list[Part], values: list[list[Column]], settings: Settings) -> list[Column | None]:
    """Each part's column of true values, if it has one."""
    found: list[Column | None] = []
    for part, columns in zip(parts, values, strict=True):
        rank, named = named_truths(columns)
        by_name = named[0] if rank >= SURE or (rank and len(named) == 1 and len(columns) > 1) else None
        chosen = part.table.find(settings.actual) if settings.actual else by_name
        found.append(chosen if chosen in columns else None)

    # Where a file has nothing but a value column, it is either the truth or a submission.
    lone = [part for part, columns in enumerate(values) if len(columns) == 1 and not hints_at_prediction(columns[0])]
    holders = [part for part, column in enumerate(found) if column is not None]
    if settings.truth_file is None and (
        not lone or (len(holders) == 1 and found[holders[0]] is not None and _only_holder(holders[0], values, found))
    ):
        return found
    source = _truth_part(parts, values, lone, settings)
    headers = {values[part][0].words for part in lone if part != source}
    twin = next((column for column in values[source] if column.words in headers), None)
    truth = found[source] or twin or (values[source][0] if len(values[source]) == 1 else None)
    return [truth if part == source else None if part in lone else column for part, column in enumerate(found)]


def _only_holder(holder: int, values: list[list[Column]], found: list[Column | None]) -> bool:
    """A submission may call its column target or label, so that word alone does not make a file the truth."""
    truth = found[holder]
    return truth is not None and (names.has(truth.words, vocabulary.TRUTH) or len(values[holder]) > 1)


def _truth_part(parts: list[Part], values: list[list[Column]], lone: list[int], settings: Settings) -> int:
    owners = [part.owner for part in parts]
    if settings.truth_file is not None:
        wanted = settings.truth_file.replace("\\", "/").rsplit("/", 1)[-1]
        likely = [place for place, part in enumerate(parts) if wanted in (part.owner, part.table.place.file)]
    else:
        worded = [names.words(owner) for owner in owners]
        says_model = [names.says_prediction(name) or names.says_model(name) for name in worded]
        likely = [p for p, name in enumerate(worded) if names.has(name, vocabulary.TRUTH_FILE) and not says_model[p]]
        likely = likely or [p for p, columns in enumerate(values) if not any(map(hints_at_prediction, columns))]
        likely = [part for part in likely if part not in lone] or likely if len(likely) > 1 else likely
    if len(likely) != 1:
        message = f"It is not clear which of {listing(owners)} holds the true values. Which one does?"
        raise InputError(message, option="truth_file", choices=owners)
    return likely[0]


def _have_one_truth(truths: list[Column | None]) -> bool:
    first = truths[0]
    return first is not None and all(
        other is not None and len(other.cells) == len(first.cells) and not disagreements(first, other).any()
        for other in truths[1:]
    )


def _by_position(parts: list[Part], truths: list[Column | None], settings: Settings) -> tuple[list[Ints], list[Entry]]:
    sizes = [len(part.table) for part in parts]
    owners = listing([part.owner for part in parts])
    if len(set(sizes)) > 1:
        raise InputError(
            f"{owners} have {listing([f'{size:,}' for size in sizes])} rows and no id column in common, so their rows "
            "cannot be matched. Give them an id column with the same name.",
            option="id",
        )
    if settings.join != "position" and not _have_one_truth(truths):
        raise InputError(
            f"{owners} have no id column in common. Give them one, or confirm that their rows are in the same order.",
            option="join",
            choices=["position"],
        )
    why = "as you chose" if settings.join == "position" else "since their true values are identical"
    return [np.arange(sizes[0])] * len(parts), [Entry(f"The rows of {owners} were matched by position, {why}.")]


def _by_id(parts: list[Part], base: int, key: Key) -> tuple[list[Ints], list[Entry]]:
    key.refuse_repeats()
    rows = [key.rows_for(base, part) for part in range(len(parts))]
    total = len(parts[base].table)
    receipt: list[Entry] = []
    for place, part in enumerate(parts):
        if place == base:
            continue
        matched = rows[place][rows[place] >= 0]
        if not len(matched):
            first, second = (key.columns[table][0].describe_cell(0) for table in (base, place))
            raise InputError(
                f"No {key.name} of {part.owner} ({second}) is in {parts[base].owner} ({first}). "
                "Check that they describe the same rows, or name another id column.",
                option="id",
            )
        missing = parts[base].table.lines[rows[place] < 0]
        note = (
            f"{len(matched):,} of the {counted(total, 'row')} of {parts[base].owner} matched {part.owner} by {key.name}"
        )
        note += f"; {len(missing):,} did not ({parts[base].table.place.at(missing)})." if len(missing) else "."
        file = parts[base].table.place.file
        receipt.append(Entry(note, file=file, lines=missing, serious=len(matched) < POOR_MATCH * total))
        why = f"of {part.owner} for having no match in {parts[base].owner}"
        receipt += rows_left_out(part.table.place, np.delete(part.table.lines, matched), why)
    if len(parts) > 2 and not any(len(entry.lines) for entry in receipt):
        owners = listing([part.owner for part in parts])
        receipt = [Entry(f"All {counted(total, 'row')} of {owners} matched by {key.name}, and none repeats.")]
    return rows, receipt


def _merged(
    parts: list[Part], base: int, aligned: list[dict[Column, Column]], truths: list[Column | None]
) -> tuple[Column, ...]:
    """Columns that the parts agree on stand once. The others are named after their part."""
    uses = Counter(column.name for columns in aligned for column in columns)
    merged = {c.name: c for c in parts[base].table.columns if c not in aligned[base]}
    for place, part in enumerate(parts):
        own = []
        for original, column in aligned[place].items():
            if original is truths[place]:
                if place == base:
                    merged[unique_name(column.name, merged)] = replace(
                        column, name=unique_name(column.name, merged), role="truth"
                    )
                continue
            twins = [
                twin
                for columns in aligned
                for source, twin in columns.items()
                if twin.name == column.name and source not in truths
            ]
            is_shared = len(twins) > 1 and len(aligned[place]) > 1 and not hints_at_prediction(column)
            if is_shared and not any(disagreements(twins[0], twin).any() for twin in twins[1:]):
                merged[column.name] = column if place == base else merged.get(column.name, column)
            else:
                own.append(column)
        outputs = [column for column in own if not names.says_by_product(column.words)]
        for column in own:
            owner = part.owner if uses[column.name] > 1 else ""
            name = unique_name(f"{owner}: {column.name}" if owner else column.name, merged)
            is_prediction = outputs == [column] and any(truths) and (place != base or bool(owner))
            merged[name] = replace(column, name=name, owner=owner, role="prediction" if is_prediction else None)
    # The first column gives the table its line numbers.
    lead = next(
        column
        for column in merged.values()
        if column.lines is parts[base].table.lines or np.array_equal(column.lines, parts[base].table.lines)
    )
    return (lead, *(column for column in merged.values() if column is not lead))


def _where_truths_agree(table: Table, truth: Column, others: list[Column]) -> Table:
    differs = np.logical_or.reduce([disagreements(truth, other) for other in others])
    if not differs.any():
        return table
    lines = table.lines[differs]
    if differs.mean() > 0.5:
        raise InputError(
            f"{table.place.file}: the true values in {truth.name} disagree between the models on {len(lines):,} of "
            f"{counted(len(table), 'matched row')} ({table.place.at(lines)}). Check that they were scored on the same rows.",
            option="id",
        )
    left_out = rows_left_out(table.place, lines, f"because the true values in {truth.name} disagree", truth.name)
    receipt = (*table.receipt, *(replace(entry, serious=True) for entry in left_out))
    return replace(table.take(np.flatnonzero(~differs)), receipt=receipt, set_aside=len(lines))
