"""Every option, declared once. The keywords, the flags and the cache keys all come from here."""

import codecs
import math
import operator
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from enum import IntEnum, StrEnum
from typing import Any, TypeAlias

from metrics.base.errors import InputError
from metrics.base.text import listing, quoted
from metrics.roles import Role, Scale
from metrics.task_names import TASK_FACTS, TaskName

OFF = "none"  # switches a detected column off
_LONGEST_SPAN = 10_000  # lines
PER_MODEL = ("threshold", "predictors")  # options that may differ by model
_NEW_TASK = ("truth_file", "actual", "task")  # a change to one of these may change the task
_NEW_GOAL = ("positive", "goal")
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " "}

PerModel: TypeAlias = float | tuple[tuple[str, float], ...]
PerColumn: TypeAlias = tuple[tuple[str, str], ...]
ModelChoice: TypeAlias = tuple[str | None, tuple[str, ...]]  # a name, if the user gave one, and the columns


class Goal(StrEnum):
    F1 = "f1"
    YOUDEN = "youden"
    RECALL = "recall"
    PRECISION = "precision"
    COST = "cost"


class Better(StrEnum):
    HIGHER = "higher"
    LOWER = "lower"

    @classmethod
    def of(cls, is_lower: bool) -> "Better":
        return cls.LOWER if is_lower else cls.HIGHER


class Stage(IntEnum):
    """The first step of the work that an option changes. Earlier steps stay cached."""

    READ = 1
    JOIN = 2
    ROLES = 3
    FILTER = 4
    SCORE = 5


@dataclass(frozen=True)
class Option:
    stage: Stage
    label: str
    help: str
    parse: Callable[[Any], Any]
    choices: Mapping[str, str]  # each value with its wording on a page
    flag: str = ""  # where it is not the keyword
    repeats: bool = False
    is_per_column: bool = False
    only_for: TaskName | None = None  # any other task refuses it
    is_conditional: bool = False  # it has an effect only with some data, or beside another option
    reset_by: tuple[str, ...] = ()  # on a page, it cannot outlive a change to one of these


def _option(
    stage: Stage,
    label: str,
    help: str,
    parse: Callable[[Any], Any] = str,
    choices: Mapping[str, str] | None = None,
    reset_by: tuple[str, ...] = (),
    **facts: Any,
) -> Any:
    if stage > Stage.READ:
        reset_by += ("sheet",)
    if stage == Stage.SCORE:
        reset_by += _NEW_TASK
    option = Option(stage, label, help, parse, choices or {}, reset_by=reset_by, **facts)
    return field(default=None, metadata={"option": option})


def _finite(value: Any) -> float:
    if not math.isfinite(number := float(value)):
        raise ValueError
    return number


def _not_negative(value: Any) -> float:
    if (number := _finite(value)) < 0:
        raise ValueError
    return number


def _share(value: Any) -> float:
    if not 0 < (number := float(value)) <= 1:
        raise ValueError
    return number


def _count(value: Any) -> float:
    if not (number := _not_negative(value)).is_integer():
        raise ValueError
    return number


def _steps(value: Any) -> int:
    if not 1 <= (number := _count(value)) <= 1_000_000:
        raise ValueError
    return int(number)


def _per_model(parse: Callable[[Any], float]) -> Callable[[Any], PerModel]:
    def parse_each(value: Any) -> PerModel:
        if isinstance(value, Mapping | tuple):
            return tuple((str(name), parse(number)) for name, number in dict(value).items())
        return parse(value)

    return parse_each


def _names(value: Any) -> tuple[str, ...]:
    return tuple(map(str, value)) if isinstance(value, Iterable) and not isinstance(value, str) else (str(value),)


def _keys(value: Any) -> tuple[str, ...]:
    return tuple(key.strip() for item in _names(value) for key in item.split(","))


def _models(value: Any) -> tuple[ModelChoice, ...]:
    if isinstance(value, Mapping):
        return tuple((str(name), _names(columns)) for name, columns in value.items())
    items = [value] if isinstance(value, str) else value
    return tuple((item[0], _names(item[1])) if isinstance(item, tuple) else (None, (str(item),)) for item in items)


def _per_column(label: str, help: str, parse: Callable[[str], str] = str, **facts: Any) -> Any:
    def parse_each(value: Any) -> PerColumn | None:
        return tuple((str(column), str(parse(str(one)))) for column, one in dict(value).items()) or None

    return _option(Stage.ROLES, label, help, parse_each, repeats=True, is_per_column=True, **facts)


def _line_numbers(value: Any) -> tuple[int, ...]:
    """A number, a list of them, or text such as '17,90-95'."""
    lines: set[int] = set()
    for part in (part for item in _names(value) for part in item.split(",")):
        first, _, last = part.partition("-")
        if not 0 < len(span := range(int(first), int(last or first) + 1)) <= _LONGEST_SPAN or 0 in span:
            raise ValueError
        lines.update(span)
    return tuple(sorted(lines))


def _lines_by_file(value: Any) -> tuple[str, ...]:
    """As `_line_numbers`, each of which may follow a file's name and a colon."""
    given = [item.rpartition(":") for item in _names(value)]
    return tuple(dict.fromkeys(f"{file}{colon}{line}" for file, colon, lines in given for line in _line_numbers(lines)))


def _separator(value: Any) -> str:
    """By its name, or as the character itself."""
    return {character: name for name, character in SEPARATORS.items()}.get(value, str(value))


def _yes_or_no(value: Any) -> bool:
    return {"yes": True, "true": True, "no": False, "false": False}[str(value).lower()]


def _text_encoding(value: Any) -> str:
    "".encode(value)  # refuses codecs that are not for text, such as zlib
    return codecs.lookup(value).name


@dataclass(frozen=True)
class Settings:
    """What the user chose. None means: work it out from the data."""

    sheet: str | None = _option(Stage.READ, "Sheet", "name of the workbook sheet to read")
    encoding: str | None = _option(Stage.READ, "Text encoding", "text encoding, such as cp1250", _text_encoding)
    separator: str | None = _option(
        Stage.READ,
        "Separator",
        "what stands between the cells",
        _separator,
        {name: name.capitalize() for name in SEPARATORS},
    )
    decimal: str | None = _option(
        Stage.READ,
        "Decimal mark",
        "decimal mark, for numbers such as 1,234 that read both ways",
        choices={".": "A point: 1,234.5", ",": "A comma: 1.234,5"},
    )
    day_first: bool | None = _option(
        Stage.READ,
        "Date order",
        "whether 03/04/2026 is 3 April",
        _yes_or_no,
        {"yes": "Day first: 31/12/2026", "no": "Month first: 12/31/2026"},
    )
    long_rows: str | None = _option(
        Stage.READ,
        "Rows with extra cells",
        "what to do with rows that have more cells than the header",
        choices={"skip": "Leave those rows out", "trim": "Keep the rows and ignore the extra cells"},
    )
    keep: tuple[int, ...] | None = _option(
        Stage.READ, "Lines to restore", "line number of a row to restore", _line_numbers, repeats=True
    )
    id: str | None = _option(
        Stage.JOIN, "Id column", "column that identifies a row, for joining files; or several, with commas"
    )
    join: str | None = _option(
        Stage.JOIN,
        "Match rows",
        "how the rows of several files or models are matched",
        choices={
            "id": "By id",
            "position": "By position: the rows are in the same order",
            "stack": "Not at all: put the files under one another",
        },
    )
    truth_file: str | None = _option(Stage.JOIN, "File with the truth", "which file holds the true values")
    model_column: str | None = _option(
        Stage.JOIN, "Model names", "column of a long table that names each row's model, or none"
    )
    actual: str | None = _option(Stage.JOIN, "Truth column", "column of true values", reset_by=("truth_file",))
    target_column: str | None = _option(
        Stage.JOIN, "Target names", "column of a long table that names each row's target, or none"
    )
    target: str | None = _option(
        Stage.JOIN,
        "Target",
        "which of several targets or labels is opened",
        reset_by=("truth_file", "actual", "target_column"),
    )
    leave_out: tuple[str, ...] | None = _option(
        Stage.ROLES, "Lines to leave out", "LINE or FILE:LINE of a row to leave out", _lines_by_file, repeats=True
    )
    models: tuple[ModelChoice, ...] | None = _option(
        Stage.ROLES,
        "Prediction columns",
        "a prediction column, or NAME=COLUMN,COLUMN for one model's columns",
        _models,
        flag="model",
        repeats=True,
    )
    role_of: PerColumn | None = _per_column("Role", f"COLUMN=ROLE, which is one of {', '.join(Role)}", Role)
    model_of: PerColumn | None = _per_column("Model", "COLUMN=NAME, the model that a column belongs to")
    class_of: PerColumn | None = _per_column(
        "Class", "COLUMN=CLASS, the class that a score column is for", reset_by=_NEW_TASK
    )
    scale_of: PerColumn | None = _per_column(
        "Scale", f"COLUMN=SCALE, how a model's numbers are written: {', '.join(Scale)}", Scale
    )
    ignore_label: tuple[str, ...] | None = _option(
        Stage.ROLES,
        "Ignored true values",
        "a true value that marks rows not to score",
        _names,
        repeats=True,
        reset_by=("actual",),
    )
    task: TaskName | None = _option(
        Stage.ROLES,
        "Task",
        "kind of prediction",
        TaskName,
        {name: facts.label for name, facts in TASK_FACTS.items()},
        reset_by=("truth_file", "actual"),
    )
    positive: str | None = _option(Stage.ROLES, "Positive class", "positive class of a binary task", reset_by=_NEW_TASK)
    score_class: str | None = _option(
        Stage.ROLES,
        "Scores are for",
        "class that a score column is for, where neither its name nor its labels say",
        reset_by=(*_NEW_TASK, "positive"),
    )
    better: Better | None = _option(
        Stage.ROLES,
        "Better scores are",
        "which item scores are the better ones, where their name does not say",
        Better,
        {Better.HIGHER: "Higher", Better.LOWER: "Lower"},
        only_for=TaskName.ITEM_SCORES,
        reset_by=(*_NEW_TASK, "models"),
    )
    weight: str | None = _option(Stage.ROLES, "Row weights", "column of row weights, or none")
    group: str | None = _option(Stage.ROLES, "Groups", "column of a repeating entity, such as a patient, or none")
    time: str | None = _option(Stage.ROLES, "Time", "column that dates the rows, or none")
    cutoff: str | None = _option(Stage.ROLES, "Cutoff", "column with the last time that a forecast could see, or none")
    season: int | None = _option(
        Stage.ROLES,
        "Steps in a season",
        "steps in a season, for scaled errors and the seasonal baseline, such as 12 for months (default 1)",
        _steps,
        only_for=TaskName.REGRESSION,
        is_conditional=True,
        reset_by=(*_NEW_TASK, "time"),
    )
    split: str | None = _option(Stage.ROLES, "Train/test marker", "column that marks training rows, or none")
    fold: str | None = _option(Stage.ROLES, "Folds", "column that names the fold of a cross-validation, or none")
    repeat: str | None = _option(Stage.ROLES, "Repeats", "column that names the repeat or the seed, or none")
    accept: tuple[str, ...] | None = _option(
        Stage.ROLES,
        "Accepted warnings",
        "key of a warning that you have checked, as it names it",
        _names,
        repeats=True,
        reset_by=("actual",),
    )
    filter: tuple[str, ...] | None = _option(
        Stage.FILTER,
        "Filter",
        "score only the rows that meet this, such as region=north or age>=40",
        _names,
        repeats=True,
    )
    threshold: PerModel | None = _option(
        Stage.SCORE,
        "Threshold",
        "a score at or above it is called positive: a number, or MODEL=NUMBER",
        _per_model(_finite),
        repeats=True,
        only_for=TaskName.BINARY,
        is_conditional=True,
        reset_by=(*_NEW_GOAL, "score_class"),
    )
    goal: Goal | None = _option(
        Stage.SCORE,
        "Choose the threshold for",
        "choose each model's threshold for this",
        Goal,
        {
            Goal.COST: "The least cost",
            Goal.F1: "The best F1",
            Goal.YOUDEN: "The best recall + specificity (Youden)",
            Goal.RECALL: "A required recall",
            Goal.PRECISION: "A required precision",
        },
        only_for=TaskName.BINARY,
        is_conditional=True,
        reset_by=("positive",),
    )
    required: float | None = _option(
        Stage.SCORE,
        "At least",
        "recall or precision that the goal requires, up to 1 (default 0.9)",
        _share,
        is_conditional=True,
        reset_by=_NEW_GOAL,
    )
    miss_cost: float | None = _option(
        Stage.SCORE,
        "Cost of a miss",
        "cost of a miss, zero or more (default 1)",
        _not_negative,
        only_for=TaskName.BINARY,
        is_conditional=True,
        reset_by=_NEW_GOAL,
    )
    false_alarm_cost: float | None = _option(
        Stage.SCORE,
        "Cost of a false alarm",
        "cost of a false alarm, zero or more (default 1)",
        _not_negative,
        only_for=TaskName.BINARY,
        is_conditional=True,
        reset_by=_NEW_GOAL,
    )
    prevalence: float | None = _option(
        Stage.SCORE,
        "Positives expected in use",
        "share of positives expected in use, for choosing a threshold",
        _share,
        is_conditional=True,
        reset_by=_NEW_GOAL,
    )
    predictors: PerModel | None = _option(
        Stage.SCORE,
        "Predictors",
        "number of predictors, for adjusted R²: a count, or MODEL=COUNT",
        _per_model(_count),
        repeats=True,
        only_for=TaskName.REGRESSION,
    )
    metric: str | None = _option(Stage.SCORE, "Rank by", "key of the metric that ranks and compares the models")
    show: tuple[str, ...] | None = _option(
        Stage.SCORE,
        "Metrics shown",
        "key of a metric to show beside the ranking one, in place of the usual ones; or several, with commas",
        _keys,
        repeats=True,
    )
    margin: float | None = _option(
        Stage.SCORE,
        "Too small to matter",
        "smallest difference that matters: zero or more; for a percentage or a score up to 1, 3 means 0.03",
        _not_negative,
        reset_by=("metric",),
    )
    interval_level: float | None = _option(
        Stage.SCORE,
        "Promised coverage",
        "share that the prediction intervals should cover, such as 0.8; of several, the one that is scored",
        _share,
    )
    segments: tuple[str, ...] | None = _option(
        Stage.SCORE, "Columns to search", "a column to search for weak segments", _names, flag="segment", repeats=True
    )
    by: str | None = _option(
        Stage.SCORE, "Break down by", "column to break the figures down by, or tenth for tenths of the prediction"
    )
    reference_level: str | None = _option(
        Stage.SCORE,
        "Reference level",
        "level of that column that the others are set against",
        reset_by=("by", "filter", "target"),
    )

    def changed(self, **options: Any) -> "Settings":
        """A copy with these options checked and applied."""
        if unknown := sorted(set(options) - set(OPTIONS)):
            raise TypeError(f"Unknown option {listing(unknown)}. The options are {', '.join(OPTIONS)}.")
        return replace(self, **{name: _parsed(name, value) for name, value in options.items()})

    def extended(self, **options: Any) -> "Settings":
        """As `changed`, but an option that repeats keeps what it already had."""
        given = self.changed(**options)
        repeating = [name for name in options if OPTIONS[name].repeats and options[name] is not None]
        return given.changed(**{name: (*(getattr(self, name) or ()), *getattr(given, name)) for name in repeating})

    def picked(self, **options: Any) -> "Settings":
        """As `changed`, but without the choices that these make void."""
        void = {name: None for name, option in OPTIONS.items() if not options.keys().isdisjoint(option.reset_by)}
        return self.changed(**void | options)

    def up_to(self, stage: Stage) -> Hashable:
        """The cache key of a stage: only the options that it, or an earlier stage, reads."""
        key: Hashable = operator.attrgetter(*(name for name in OPTIONS if OPTIONS[name].stage <= stage))(self)
        return key


OPTIONS: dict[str, Option] = {declared.name: declared.metadata["option"] for declared in fields(Settings)}


def flag(name: str) -> str:
    return "--" + (OPTIONS[name].flag or name.replace("_", "-"))


def for_model(value: PerModel | None, model: str) -> float | None:
    return dict(value).get(model) if isinstance(value, tuple) else value


def _parsed(name: str, value: Any) -> Any:
    option = OPTIONS[name]
    if value is None:
        return None
    try:
        parsed = option.parse(value)
        if option.choices and isinstance(parsed, str) and parsed not in option.choices:
            raise ValueError
    except (ValueError, TypeError, LookupError):
        written = ", ".join(map(str, value)) if isinstance(value, list) else value
        message = f"{quoted(written)} is not a valid {name} ({option.help})."
        raise InputError(message, option=name, choices=option.choices) from None
    return parsed
