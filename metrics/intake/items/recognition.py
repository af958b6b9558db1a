"""Whether files hold item scores. Where they may also hold a truth, the user is asked."""

from dataclasses import dataclass
from enum import Enum, auto

import pyarrow.compute as pc

from metrics.base.errors import InputError
from metrics.base.text import listing
from metrics.intake import names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import Hint, hint_of
from metrics.intake.columns.layouts import with_presets
from metrics.intake.columns.task import tasks_for, without_truth
from metrics.intake.columns.truth import likely_truth
from metrics.intake.columns.truth_names import Claim, claims_of
from metrics.intake.items import scores, words
from metrics.intake.items.scores import Measure
from metrics.intake.joining.members import Member
from metrics.intake.joining.piling import names_files
from metrics.intake.table import Column, Table
from metrics.roles import Role
from metrics.settings import OFF, Settings
from metrics.task_names import TASK_FACTS, Holds

_FEW_CLASSES = 20
_RELATED = 0.2  # the fit of a column that predicts another
_MODEL_COLUMN = vocabulary.MODEL_COLUMN | words.SYSTEM
_BESIDE_TEXT = frozenset({"text", "user", "doc", "vars"})
_PAIRED_FILES = vocabulary.SUBMISSION_FILE | vocabulary.PREDICTION | vocabulary.TRUTH_FILE | vocabulary.TEST
_NO_SCORES = vocabulary.PREDICTION | vocabulary.PROBABILITY | vocabulary.SURELY_TRUTH


class _Reading(Enum):
    ITEM_SCORES = auto()
    EITHER = auto()
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Sheet:
    """One file, read as item scores."""

    member: Member
    model_column: Column | None  # of a long table
    scores: list[Column]


def said_to_lack_truth(settings: Settings) -> bool | None:
    """What the options say, if anything. They count only in this way while files are recognised and joined."""
    if settings.task is not None:
        return TASK_FACTS[settings.task].truth == Holds.NOTHING
    has_truth = settings.actual or settings.truth_file or any(role == Role.TRUTH for _, role in settings.role_of or ())
    return False if has_truth else None


def are_item_scores(members: list[Member], settings: Settings) -> bool:
    is_chosen = said_to_lack_truth(settings)
    if is_chosen is False or (not is_chosen and any(map(_surely_has_truth, members))):
        return False
    if is_chosen:
        return True
    sheets = [sheet_of(member, settings) for member in members]
    readings = {_reading(sheet, is_alone=len(sheets) == 1) for sheet in sheets}
    if _Reading.OTHER in readings:
        return False
    if _Reading.EITHER in readings:
        raise _question(sheets[0])
    return True


def is_question(column: Column) -> bool:
    """It holds the items' text."""
    return names.only(column.words, words.TEXT, _BESIDE_TEXT) and evidence.numbers(column) is None


def _surely_has_truth(member: Member) -> bool:
    """By a tool's layout or by the names alone, so that an ordinary file costs next to nothing here."""
    columns = member.table.columns
    if with_presets(member.table, None) is not member.table:
        return True
    is_judged = any(names.has(column.words, words.PASS | words.TEXT | words.REPLY) for column in columns)
    return not is_judged and any(names.only(c.words, vocabulary.SURELY_TRUTH | {"y"}) for c in columns)


def sheet_of(member: Member, settings: Settings) -> Sheet:
    model_column = _model_column(member.table, settings)
    rest = [column for column in member.table.columns if column is not model_column]
    found = scores.of_one_model(rest) if model_column else []
    return Sheet(member, model_column, found or scores.side_by_side_in(rest))


def _model_column(table: Table, settings: Settings) -> Column | None:
    if settings.model_column is not None:
        return None if settings.model_column.lower() == OFF else table.find(settings.model_column)
    named = [c for c in table.columns if names.only(c.words, _MODEL_COLUMN, vocabulary.BESIDE_MODEL_COLUMN)]
    named = [c for c in named if not (evidence.is_fractional(c) or scores.holds_passes(c))]
    # An agent may stand beside its model: the one that varies tells the rows apart.
    return max(named, key=evidence.class_count, default=None) or next(filter(_holds_model_names, table.columns), None)


def _holds_model_names(column: Column) -> bool:
    if names_files(column):
        return False
    if not arrow.is_text(column.cells) or names.has(column.words, words.REPLY | words.TEXT | words.GRADE | {"judge"}):
        return False
    values = arrow.encoded(column.glance().cells)[1]
    if not 1 < len(values) <= min(_FEW_CLASSES, len(column.cells) // 2):
        return False
    return 2 * sum(scores.names_model(names.words(text)) for text in values.to_pylist()) > len(values)


def _reading(sheet: Sheet, is_alone: bool) -> _Reading:
    table, found = sheet.member.table, sheet.scores
    if not found or any(names.has(column.words, _NO_SCORES) for column in found) or _is_truth_stacked(sheet, is_alone):
        return _Reading.OTHER
    others = [column for column in table.columns if column not in found and column is not sheet.model_column]
    asks = any(map(_speaks_of_questions, others))
    measure = min(map(scores.measure_of, found))
    is_judged = measure >= Measure.PASS and all(map(scores.holds_passes, found))
    if not measure and any(claim >= Claim.OUTCOME for claim in claims_of(found, table.columns).values()):
        return _Reading.OTHER
    if (beside := _beside_a_truth(found, others, asks, measure)) is not None:
        return beside
    by_model = sheet.model_column is not None or not is_alone
    models = [scores.names_model(column.words) for column in found]
    if len(found) > 1 and not measure:
        return _of_bare_columns(found, models, asks)
    if measure < Measure.PASS and asks and any("human" in column.words for column in found) and len(found) > 1:
        return _Reading.EITHER  # people may be a rival, or the truth for a judge
    if any(models) and measure < Measure.PASS and not asks:  # as in xgb_score
        return _Reading.OTHER
    if asks or measure == Measure.JUDGED or (is_judged and len(found) > 1):
        return _Reading.ITEM_SCORES if measure >= Measure.GRADE or by_model else _Reading.EITHER
    if sheet.model_column is not None and measure and any(map(_recurs, filter(names_items, others))):
        return _Reading.ITEM_SCORES if is_judged else _Reading.EITHER
    is_one_of_a_pair = names.has(names.words(sheet.member.owner), _PAIRED_FILES)
    return _Reading.OTHER if is_alone or is_one_of_a_pair or measure < Measure.GRADE else _Reading.EITHER


def names_items(column: Column) -> bool:
    return evidence.is_id(column) or is_question(column) or names.only(column.words, words.ITEM, words.BESIDE_ID)


def _recurs(column: Column) -> bool:
    """As items do under each model, and cars under theirs do not."""
    return bool(pc.count_distinct(column.cells).as_py() <= 0.75 * len(column.cells))


def _of_bare_columns(found: list[Column], models: list[bool], asks: bool) -> _Reading:
    """Columns whose names say no measure. One that is not named as a model may be the others' truth."""
    is_of_language = asks or any(names.has(column.words, words.LANGUAGE_MODEL | words.SYSTEM) for column in found)
    if all(map(scores.spells_passes, found)) and (is_of_language or models.count(False) != 1):
        return _Reading.ITEM_SCORES
    if is_of_language:
        return _Reading.ITEM_SCORES if all(models) else _Reading.EITHER
    has_no_odd_one = models.count(False) != 1 and (any(models) or len(found) > 2)
    return _Reading.EITHER if has_no_odd_one and all(map(scores.holds_passes, found)) else _Reading.OTHER


def _speaks_of_questions(column: Column) -> bool:
    name = column.words
    is_harness_id = evidence.is_id(column) and names.has(name, frozenset({"task", "doc"}))
    return is_harness_id or names.only(name, words.QUESTION | {"qid"}, words.BESIDE_ID)


def _is_truth_stacked(sheet: Sheet, is_alone: bool) -> bool:
    """One of the files is the truth, or one of the values of a melted table."""
    owners = [] if is_alone else [sheet.member.owner]
    owners += set(evidence.label_keys(sheet.model_column)) if sheet.model_column else ()
    return any(names.only(name, vocabulary.TRUTH_FILE) or names.says_truth(name) for name in map(names.words, owners))


def _beside_a_truth(found: list[Column], others: list[Column], asks: bool, measure: Measure) -> _Reading | None:
    """None where the other columns hold no truth to score by. A reference answer in free text is none."""
    values = [c for c in others if not (evidence.is_id(c) or is_question(c) or names.has(c.words, words.COST))]
    outputs = [c for c in values if hint_of(c) >= Hint.LIKELY and not names.has(c.words, words.REPLY)]
    truths = [column for column, claim in claims_of(values, [*found, *values]).items() if claim >= Claim.OUTCOME]
    if outputs and not truths and (likely := likely_truth(Table(tuple(values)))):
        truths = [likely]
    is_asked = asks or any(map(is_question, others))
    items = max((_distinct(c) for c in others if names_items(c)), default=0)
    classes = [column for column in truths if _holds_classes(column, items)]
    if is_asked or not outputs:
        truths = [c for c in truths if c in classes or evidence.numbers(c) is not None]
    if not truths:
        return _beside_no_named_truth(found, values, outputs, asks, measure)
    predictors = values if measure == Measure.JUDGED else [*values, *found]
    is_predicted = any(evidence.fit(truth, c) > _RELATED for truth in truths for c in _less_copies(predictors, truth))
    are_references = all(names.has(column.words, words.REPLY) for column in truths)
    if measure < Measure.JUDGED and not (asks and are_references):
        return _Reading.OTHER
    if not (is_predicted or outputs):
        return _Reading.EITHER if classes and measure < Measure.GRADE else None
    if not (is_asked or are_references) or any(map(evidence.is_fractional, truths)):
        return _Reading.OTHER
    if outputs or measure < Measure.GRADE:
        return _Reading.EITHER if is_asked and not classes else _Reading.OTHER
    return _Reading.EITHER if classes or not is_asked else None


def _less_copies(columns: list[Column], truth: Column) -> list[Column]:
    """A harness keeps the item's own fields, and so has the reference twice."""
    return [c for c in columns if c is not truth and not ("doc" in c.words and evidence.are_copies(truth, c))]


def _beside_no_named_truth(
    found: list[Column], values: list[Column], outputs: list[Column], asks: bool, measure: Measure
) -> _Reading | None:
    """The scores may be a truth themselves, as where a model predicts who passes. Or they may predict a column."""
    if outputs and measure < Measure.JUDGED and not asks:
        return _Reading.OTHER
    plain = [c for c in values if not (names.has(c.words, words.ABOUT_ITEM | words.REPLY) or c in outputs)]
    plain = [c for c in plain if not (scores.is_measure_alone(c) and any(map(scores.is_measure_alone, found)))]
    may_predict = measure < Measure.PASS and any(evidence.fit(c, one) > _RELATED for c in plain for one in found[:3])
    if may_predict or any(evidence.is_probability(column) or scores.holds_passes(column) for column in outputs):
        return _Reading.EITHER if asks else _Reading.OTHER
    return None


def _holds_classes(column: Column, items: int) -> bool:
    """Few values, or words that recur among the items. Numbers that answer sums recur too, so they must be few."""
    count = _distinct(column)
    return count <= _FEW_CLASSES or (evidence.numbers(column) is None and 2 * count <= (items or len(column.cells)))


def _distinct(column: Column) -> int:
    return int(pc.count_distinct(column.glance().cells).as_py())


def _question(sheet: Sheet) -> InputError:
    task = tasks_for(Holds.NOTHING)[0]
    shown = listing([column.name for column in sheet.scores])
    return InputError(
        f"{sheet.member.table.place.file}: {shown} may hold item scores, which are a pass or a grade for each item "
        "and need no truth. Which task is it? For predictions whose true values are in another file, give both files.",
        option="task",
        choices=[task, *(other for other in TASK_FACTS if other != task)],
        remedies=[without_truth()],
    )
