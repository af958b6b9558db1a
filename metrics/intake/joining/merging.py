"""The joined table's columns. Those that the members agree on stand once; the others are named after their member."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from metrics.intake import names
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import Hint, hint_of, is_bare_score
from metrics.intake.columns.positions import quantile_in
from metrics.intake.joining.members import Member, are_identical
from metrics.intake.joining.truths import is_prediction_file
from metrics.intake.table import Column, Preset, unique_name
from metrics.roles import OF_RANGE, Role

_TRUTH = Preset(Role.TRUTH, "It is the column that the joined predictions are matched to.")
_PREDICTION = Preset(Role.PREDICTION, "It is what its file or model adds to the join.")


@dataclass(frozen=True, eq=False)
class Aligned:
    """A member's columns, in the order of the base's rows."""

    member: Member
    ids: list[Column]
    truth: Column | None
    others: list[Column]


def merged_columns(base: Aligned, members: list[Aligned]) -> tuple[Column, ...]:
    shared = _agreed_on(members)
    truth = [replace(base.truth, preset=_TRUTH)] if base.truth else []
    own = {member: [column for column in member.others if column.name not in shared] for member in members}
    uses = Counter(column.name for columns in (truth, *own.values()) for column in columns)

    found = [*base.ids, *truth, *shared.values()]
    for member, columns in own.items():
        may_predict = member is not base or all(one.truth for one in members)
        found += _signed(columns, member, base.truth if may_predict else None, uses)
    taken = {column.name for column in found}
    found += {column.name: column for member in members for column in member.ids if column.name not in taken}.values()

    # The first column gives a table its line numbers.
    first = next(column for column in found if column.lines is base.member.table.lines)
    named: dict[str, Column] = {}
    for column in dict.fromkeys([first, *found]):
        name = unique_name(column.name, named)
        named[name] = column if name == column.name else replace(column, name=name)
    return tuple(named.values())


def _agreed_on(members: list[Aligned]) -> dict[str, Column]:
    """Features that several members repeat, each from the member that has most of its cells."""
    if all(len(member.others) <= 1 for member in members):  # two models may agree on every row
        return {}
    twins: dict[str, list[Column]] = defaultdict(list)
    for member in members:
        for column in member.others:
            twins[column.name].append(column)
    return {
        name: min(columns, key=lambda column: column.cells.null_count)
        for name, columns in twins.items()
        if len(columns) > 1 and all(column.cells.null_count < len(column.cells) for column in columns)
        if not _is_output(columns[0], members) and are_identical(columns)
    }


def _is_output(column: Column, members: list[Aligned]) -> bool:
    is_like_truth = any(member.truth and member.truth.words == column.words for member in members)
    is_quantile = (quantile_in(column.header) or 0) >= 0.1 or (
        column.preset is not None and column.preset.role in OF_RANGE
    )
    return is_like_truth or is_quantile or hint_of(column) >= Hint.MODEL or is_bare_score(column.words)


def _signed(columns: list[Column], member: Aligned, truth: Column | None, uses: Counter[str]) -> list[Column]:
    """A member's own columns, with its name where theirs are not enough. `truth` is what they may predict."""
    outputs = [column for column in columns if not names.says_by_product(column.words)]
    clashes = any(uses[column.name] > 1 for column in outputs)
    predicted = _predictions(outputs, member, truth, clashes) if truth else []
    return [
        replace(
            column,
            name=f"{member.member.owner}: {column.name}" if uses[column.name] > 1 else column.name,
            owner=member.member.owner if clashes or uses[column.name] > 1 else "",
            preset=_PREDICTION if column in predicted else column.preset,
        )
        for column in columns
    ]


def _predictions(outputs: list[Column], member: Aligned, truth: Column, clashes: bool) -> list[Column]:
    """Those that the join shows to be predictions, whatever they are called. A file of features adds no model."""
    if len(outputs) != 1:
        return [column for column in outputs if column.words == truth.words]
    (column,) = outputs
    is_named = clashes or column.words == truth.words or hint_of(column) or is_prediction_file(member.member)
    return outputs if is_named or evidence.fit(truth, column) > 0.2 else []
