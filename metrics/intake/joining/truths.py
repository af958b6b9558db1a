"""Which member holds the truth, and in which column."""

from dataclasses import dataclass
from pathlib import PureWindowsPath

from metrics.base.errors import InputError
from metrics.base.text import listing
from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import Hint, hint_of
from metrics.intake.columns.layouts import looks_predicted
from metrics.intake.columns.task import without_truth
from metrics.intake.columns.truth import likely_truth
from metrics.intake.columns.truth_names import Claim, named_truths
from metrics.intake.joining.members import Member
from metrics.intake.table import Column, Table
from metrics.roles import Role
from metrics.settings import Settings


@dataclass(frozen=True, eq=False)
class Contents:
    """A member's columns other than its ids."""

    member: Member
    values: list[Column]
    truth: Column | None  # where a name marks one

    @classmethod
    def of(cls, member: Member, key_columns: list[Column], actual: str | None) -> "Contents":
        values = [c for c in member.table.columns if c not in key_columns and not evidence.is_id(c)]
        values = [c for c in values if c.preset is None or c.preset.role not in (Role.OTHER_TARGET, Role.TARGET_NAME)]
        if actual is not None:
            chosen = member.table.find(actual)
            return cls(member, values, chosen if chosen in values else None)
        claim, named = named_truths(values)
        if claim < Claim.SCORED or len(named) > 1:
            return cls(member, values, None)
        # Beside predictions the values have a say too, as they do when the file stands alone.
        has_choice = len(values) > 2 and any(hint_of(column) >= Hint.MODEL for column in values)
        return cls(member, values, (likely_truth(Table(tuple(values))) if has_choice else None) or named[0])

    @property
    def predicts(self) -> bool:
        """It holds predictions: one name surely says so, or all may. A lone credit_score among features does not."""
        others = [column for column in self.values if column is not self.truth]
        are_all_outputs = bool(others) and all(map(_may_be_output, others))
        return are_all_outputs or any(hint_of(column) >= Hint.MODEL for column in others)

    @property
    def says_truth(self) -> bool:
        """Its truth has a name that no prediction would have: actual, but not target or label."""
        return self.truth is not None and names.has(self.truth.words, vocabulary.TRUTH)

    @property
    def has_labels_and_outputs(self) -> bool:
        """Flags for several labels, and as many predictions."""
        outputs = [column for column in self.values if _may_be_output(column)]
        return len(outputs) > 1 and sum(evidence.is_flag(c) for c in self.values if c not in outputs) > 1

    @property
    def is_named_truth_file(self) -> bool:
        """The file's name marks the truth, as truth.csv does, and it holds no predictions. A lone score is none."""
        name = names.words(self.member.owner)
        is_named = names.has(name, vocabulary.TRUTH_FILE) or names.says_truth(name)
        holds_predictions = self.predicts and (len(self.values) > 1 or hint_of(self.values[0]) >= Hint.MODEL)
        return is_named and not is_prediction_file(self.member) and not holds_predictions


@dataclass(frozen=True)
class Truths:
    base: int  # the member whose rows are scored
    columns: list[Column | None]  # each member's true values, where it has them


def find_truths(contents: list[Contents], settings: Settings) -> Truths:
    source = _chosen_file(contents, settings.truth_file) if settings.truth_file else _truth_file(contents)
    if source is None:
        columns = _beside_predictions(contents)
        base = max(range(len(contents)), key=lambda p: (columns[p] is not None, len(contents[p].member.table)))
        return Truths(base, columns)
    truth = _truth_in(contents[source], contents)
    return Truths(source, [truth if own is contents[source] else _copy_of(truth, own) for own in contents])


def _may_be_output(column: Column) -> bool:
    is_score = names.says_score(column.words) and evidence.is_soft_probability(column)
    return is_score or names.says_prediction(column.words) or names.says_model(column.words)


def _beside_predictions(contents: list[Contents]) -> list[Column | None]:
    """Each member's truth, where none is there for the truth alone. A lone column called target is a prediction."""
    named = [own.truth if own.says_truth or len(own.values) > 1 else None for own in contents]
    if any(named):
        return named
    followed = [_followed_by_predictions(own) for own in contents]
    return followed if len({column and column.words for column in followed}) == 1 else named


def _chosen_file(contents: list[Contents], wanted: str) -> int:
    path = PureWindowsPath(wanted)  # which splits at either slash
    by_owner = [own for own in contents if own.member.owner == wanted]
    by_name = [own for own in contents if own.member.table.place.file == path.name]
    by_folder = [own for own in by_name if own.member.owner == path.parent.name]
    return _only(by_owner or by_folder or by_name, contents)


def _truth_file(contents: list[Contents]) -> int | None:
    """The member that is there for the truth alone; None where the truth stands beside predictions."""
    plain = [own for own in contents if not own.predicts]
    marked = [own for own in plain if own.says_truth]
    only_truth = [own for own in marked if len(own.values) == 1]
    if sure := _first_alone(only_truth, [own for own in contents if own.is_named_truth_file], marked):
        return contents.index(sure[0])

    # A file with several columns beside its ids is the test set, since a submission has only one.
    wide = [own for own in plain if len(own.values) > 1]
    with_target = [own for own in plain if own.truth is not None]
    each_is_whole = len(wide) == len(with_target) == len(contents)
    each_is_whole = each_is_whole or all(own.has_labels_and_outputs for own in contents)
    if not plain or marked or each_is_whole or any(own.predicts and own.truth for own in contents):
        return None
    found = [own for own in _first_alone(plain, with_target, wide) if not is_prediction_file(own.member)]
    if len(found) != 1 and all(own.member.table.model_columns for own in contents):
        raise InputError(
            f"{contents[0].member.table.place.file} has rows for several models, but no column is clearly the truth. "
            "Which one is, if any?",
            option="actual",
            choices=[column.name for column in contents[0].values],
            remedies=[without_truth()],
        )
    return _only(found, contents)


def _first_alone(*groups: list[Contents]) -> list[Contents]:
    return next((group for group in groups if len(group) == 1), [])


def is_prediction_file(member: Member) -> bool:
    name = names.words(member.owner)
    return names.says_prediction(name) or names.says_model(name) or names.has(name, vocabulary.SUBMISSION_FILE)


def _only(found: list[Contents], contents: list[Contents]) -> int:
    if len(found) != 1:
        owners = [own.member.owner for own in contents]
        message = f"It is not clear which of {listing(owners)} holds the true values. Which one does?"
        raise InputError(message, option="truth_file", choices=owners)
    return contents.index(found[0])


def _truth_in(source: Contents, contents: list[Contents]) -> Column | None:
    """Failing a name, the column that the submissions are named after. None leaves it to the values, once joined."""
    if source.truth is not None or len(source.values) == 1:
        return source.truth or source.values[0]
    submitted = {own.values[0].words for own in contents if own is not source and len(own.values) == 1}
    return next((column for column in source.values if column.words in submitted), None)


def _copy_of(truth: Column | None, own: Contents) -> Column | None:
    """Beside a truth file, another member's label or target may be the truth again, or else its prediction."""
    if own.says_truth or not own.predicts:
        return own.truth if own.says_truth else None
    twin = own.truth or next((c for c in own.values if truth is not None and c.words == truth.words), None)
    scores = [column for column in own.values if hint_of(column) and column is not twin]
    return None if twin is None or looks_predicted(twin, scores, is_appended=True) else twin


def _followed_by_predictions(own: Contents) -> Column | None:
    return likely_truth(Table(tuple(own.values))) if own.predicts and len(own.values) > 1 else None
