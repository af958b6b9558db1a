"""The bytes that each stage keeps, with all that can be cached from it.

These are estimates, which `python -m benchmarks.load` checks against a walk through every page.
"""

from collections.abc import Sequence

from metrics.intake.spec import ColumnSpec
from metrics.intake.table import Table
from metrics.roles import OF_RANGE, SCORED, Role

_PER_CELL = 16  # as a number or a code
# For each row that is scored. Each includes its copy in a breakdown.
_PER_ROW = 260
_PER_OUTPUT = 64  # a prediction, a bound or the score of one class
_PER_FLAG = 4  # one label in a column of sets
_FOR_ROLE = {Role.WEIGHT: 120, Role.TIME: 600, Role.CUTOFF: 600}


def charge_for_tables(tables: Sequence[Table], beside: Sequence[Table] = ()) -> int:
    """Cells that the tables `beside` them hold too cost nothing more."""
    shared = {id(column.cells) for table in beside for column in table.columns}
    own = [column for table in tables for column in table.columns if id(column.cells) not in shared]
    in_full = sum(originals.cells.nbytes for column in own for originals in column.originals)
    return int(in_full + sum(column.cells.nbytes + _PER_CELL * len(column.cells) for column in own))


def charge_for_scoring(rows: int, spec: ColumnSpec) -> int:
    """For one target."""
    outputs = sum(max(1, len(use.classes)) for use in spec.having(*SCORED, *OF_RANGE))
    sets = sum(not use.classes for use in spec.having(Role.TRUTH, Role.PREDICTION))
    flags = sets * len(spec.classes) if spec.targets and spec.target is None else 0  # all labels together
    for_roles = sum(size for role, size in _FOR_ROLE.items() if spec.having(role))
    return rows * (_PER_ROW + _PER_OUTPUT * outputs + _PER_FLAG * flags + for_roles)
