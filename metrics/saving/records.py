"""What was worked out from the files, in the document's words."""

import hashlib
import json
from collections.abc import Sequence

import numpy as np

from metrics.base.memo import memo
from metrics.command_line import joined
from metrics.evaluation import Evaluation
from metrics.intake.receipt import LEFT_OUT
from metrics.intake.table import Table
from metrics.roles import Role
from metrics.saving.document import Joining, SavedFile
from metrics.scoring.metric import Metric
from metrics.settings import OFF, Settings

_MOST_LINES = 1_000


def how_read(file: Table | SavedFile) -> Settings:
    return Settings().changed(sheet=file.sheet, encoding=file.encoding, separator=file.separator)


def lines_left_out(file: Table) -> tuple[int, ...] | None:
    found = [entry.lines for entry in file.receipt if entry.action == LEFT_OUT]
    return None if sum(map(len, found)) > _MOST_LINES else tuple(sorted(int(line) for own in found for line in own))


def joining_of(table: Table, files: Sequence[Table]) -> Joining:
    is_stacked = any(column.place.parts for column in table.columns)
    is_joined = len({column.origin for column in table.columns}) > 1
    presets = {column.preset.role: column for column in table.columns if column.preset}
    truth, targets = presets.get(Role.TRUTH), presets.get(Role.TARGET_NAME)
    has_own_file = truth and len(files) > 1 and not truth.place.parts and not _predicts(table, truth.place.file)
    model_columns = list(table.model_columns)
    return Joining(
        id=(joined(table.ids, ",") if len(table.ids) > 1 else table.ids[0]) if table.ids else None,
        join="stack" if is_stacked else None if not is_joined else "id" if table.ids else "position",
        truth_file=truth.place.file if truth and has_own_file else None,
        model_column=None if table.grid else model_columns[0] if model_columns else OFF,
        target_column=targets.name if targets else None if table.targets else OFF,
        sha256=fingerprint(table),
    )


@memo
def fingerprint(table: Table) -> str:
    """Two tables from the same bytes that share it have the same cells in the same places."""
    arrays = {id(column.lines): column.lines for column in table.columns}
    lines = {key: hashlib.sha256(np.ascontiguousarray(one, "<i8").data).hexdigest() for key, one in arrays.items()}
    columns = [[column.name, column.owner, lines[id(column.lines)]] for column in table.columns]
    return hashlib.sha256(json.dumps([columns, table.lacks_truth, len(table.histories)]).encode()).hexdigest()


def figures_of(result: Evaluation, metric: Metric) -> dict[str, float | None]:
    return {one.name: result.study.scorer_for(metric, one).value(metric) for one in result.scorers}


def _predicts(table: Table, file: str) -> bool:
    return any(column.owner and column.place.file == file for column in table.columns)
