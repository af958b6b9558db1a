"""Tuning grids: long tables in which the values of one or several parameters make each model."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from metrics.base.arrays import Ints
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells import arrow
from metrics.intake.cells.labels import as_number, label_key, means_missing
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import Hint, hint_of
from metrics.intake.columns.splits import find_split
from metrics.intake.joining.resampled import resample_role
from metrics.intake.table import Column, Preset, Setting, Table
from metrics.roles import Role

_NO_PARAMETER = (
    vocabulary.RESAMPLE
    | vocabulary.TARGET_COLUMN
    | vocabulary.ORIGIN
    | vocabulary.TIME
    | vocabulary.TIME_STEP
    | vocabulary.SPLIT
    | vocabulary.ENTITY
    | vocabulary.NO_PARAMETER
)
_FIXED = Preset(Role.FEATURE, "It is a parameter with one value in the whole grid.")
_MOST_SETTINGS = 4 * limits.MODELS.most  # more are refused if they are models, and otherwise not looked into


@dataclass(frozen=True, eq=False)
class Grid:
    """Columns that may together name the models."""

    columns: list[Column]
    owners: list[str]
    settings: list[Setting]
    codes: Ints  # into both


def may_be_grid(table: Table) -> bool:
    """By the names alone, so that a plain file costs nothing."""
    return bool(_named_parameters(table)) or sum(map(_names_model, table.columns)) > 1


def possible_grids(table: Table, truth: Column | None) -> Iterator[Grid]:
    """With every column that could be a parameter, and then with only those whose names say so."""
    ids = [column for column in table.columns if _is_observation_id(column)]
    observation = min((arrow.encoded(column.cells)[0] for column in ids), key=lambda own: -own.max(), default=None)
    named = _named_parameters(table)
    classes = set(evidence.label_keys(truth)) if truth and not evidence.is_fractional(truth) else set()
    spare = [c for c in table.columns if c not in (truth, *ids) and label_key(c.header) not in classes and _is_few(c)]
    labels = [column for column in spare if _names_model(column)]
    others = [column for column in spare if named and column not in labels and _could_be_parameter(column)]
    crossing = [c for c in spare if c in (*labels, *named, *others) and _crosses(c, observation, truth)]
    sure = [column for column in crossing if column in (*labels, *named)]
    if not sure or (len(sure) == 1 and (sure[0] in labels or (truth and _is_quantile(sure[0], table, truth)))):
        return
    unsure = [column for column in crossing if column not in sure]
    for extra in [unsure, []] if unsure else [[]]:
        if grid := grid_of([c for c in sure if c in labels], [c for c in sure if c not in labels], extra):
            # Such as .iter, which only numbers the settings.
            tied = [c for c in spare if c not in grid.columns and not hint_of(c) and _is_tied(c, grid.codes)]
            yield replace(grid, columns=[*grid.columns, *tied])


def with_fixed_parameters(table: Table) -> Table:
    """A parameter that the grid leaves alone could pass for a probability."""
    fixed = [column for column in _named_parameters(table) if pc.count_distinct(column.cells).as_py() == 1]
    return replace(table, columns=tuple(replace(c, preset=_FIXED) if c in fixed else c for c in table.columns))


def _is_tied(column: Column, codes: Ints) -> bool:
    return bool(_crossed(codes, column).max() == codes.max())


def _parameter_name(column: Column) -> str:
    """param_svc__C is C."""
    return column.name.removeprefix("param_").removeprefix("params_").removeprefix("params.").split("__")[-1]


def _named_parameters(table: Table) -> list[Column]:
    is_resampled = any(map(resample_role, table.columns))
    known = vocabulary.PARAMETER | vocabulary.MAYBE_PARAMETER if is_resampled else vocabulary.PARAMETER
    is_caret = {"pred", "obs", "rowIndex"} <= set(table.names)
    named = [
        column
        for column in table.columns
        if not resample_role(column)
        if not known.isdisjoint(_spellings(column))
        or ((is_caret or column.words[:1] in (("param",), ("params",), ("hp",))) and _could_be_parameter(column))
    ]
    return named or _stages(table)


def _stages(table: Table) -> list[Column]:
    """Epochs of training and trials of a search. A subject's epochs and trials are observations."""
    if any(names.only(c.words, vocabulary.ENTITY, vocabulary.ID | vocabulary.COUNTER) for c in table.columns):
        return []
    is_search = Role.FOLD in map(resample_role, table.columns) and not any(map(_names_model, table.columns))
    known = vocabulary.CHECKPOINT | vocabulary.TRIAL if is_search else vocabulary.CHECKPOINT
    return [column for column in table.columns if names.only(column.words, known, vocabulary.BESIDE_FOLD)]


def _spellings(column: Column) -> list[str]:
    """Whole, and without the learner that mlr3 puts first, as in regr.rpart.cp."""
    name = _parameter_name(column)
    return ["".join(names.words(one)) for one in (name, name.split(".", 2)[-1], name.split(".", 1)[-1])]


def _names_model(column: Column) -> bool:
    return names.only(column.words, vocabulary.MODEL_COLUMN | vocabulary.SETTING, vocabulary.BESIDE_MODEL_COLUMN)


def _names_setting(column: Column) -> bool:
    return not vocabulary.SETTING.isdisjoint(column.words)


def _is_observation_id(column: Column) -> bool:
    if not evidence.is_id(column) or resample_role(column) or _names_model(column):
        return False
    return bool(1 < pc.count_distinct(column.cells).as_py() <= len(column.cells) / 2)


def _is_few(column: Column) -> bool:
    cells = column.glance().cells
    return bool(1 < pc.count_distinct(cells, mode="all").as_py() <= min(_MOST_SETTINGS, len(cells) / 2))


def _could_be_parameter(column: Column) -> bool:
    name = column.words
    if resample_role(column) or not _NO_PARAMETER.isdisjoint(name) or names.says_truth(name):
        return False
    is_output = hint_of(column) >= Hint.MODEL or names.says_prediction(name) or names.says_by_product(name)
    return not is_output and not column.is_dated() and not evidence.is_id(column) and not find_split([column])


def _crosses(column: Column, observation: Ints | None, truth: Column | None) -> bool:
    """An observation comes back under several of its values, so it is no feature. Without ids, the truth tells."""
    codes = arrow.encoded(column.cells)[0].astype(np.int64) + 1
    if observation is not None:
        one_each = np.zeros(observation.max() + 2, np.int64)
        one_each[observation] = codes
        differs = np.zeros(len(one_each), bool)
        differs[observation[one_each[observation] != codes]] = True
        return bool(np.count_nonzero(differs) > observation.max() / 2 and codes.max() <= _MOST_SETTINGS)
    if truth is None:
        return False
    sizes = np.bincount(codes)
    means = np.bincount(codes, arrow.encoded(truth.cells)[0])[sizes > 0] / sizes[sizes > 0]
    return bool(np.allclose(means, means[0], rtol=1e-9))


def _is_quantile(column: Column, table: Table, truth: Column) -> bool:
    """Some tools call the level of a quantile alpha. The share of true values below the prediction then follows it."""
    levels, actual = evidence.numbers(column), evidence.numbers(truth)
    if levels is None or actual is None or not evidence.is_soft_probability(column) or np.nanmax(levels) == 1:
        return False
    ends = np.nanmin(levels), np.nanmax(levels)
    predictions = [values for c in table.columns if hint_of(c) and (values := evidence.numbers(c)) is not None]
    shares = ([np.mean((actual <= own)[levels == end]) for end in ends] for own in predictions)
    return any(high - low > max(0.25, (ends[1] - ends[0]) / 2) for low, high in shares)


def grid_of(labels: list[Column], parameters: list[Column], unsure: list[Column]) -> Grid | None:
    """A label such as .config is part of the names only where the columns before it leave models alike."""
    families = sorted((c for c in labels if not _names_setting(c)), key=lambda c: -len(arrow.encoded(c.cells)[1]))
    ordered = [*families, *parameters, *unsure, *filter(_names_setting, labels)]
    codes, naming = np.zeros(len(ordered[0].cells), np.int64), []
    for column in ordered:
        finer = _crossed(codes, column)
        if finer.max() > codes.max() or (column in parameters and not _lists_parameters(column)):
            naming.append(column)
        codes = finer
    if codes.max() >= _MOST_SETTINGS:
        return None
    firsts = np.unique(codes, return_index=True)[1]
    rows = zip(*(column.written(firsts) for column in naming), strict=True)
    settings = [
        tuple(
            (_key(column, [*parameters, *unsure]), text.strip())
            for column, text in zip(naming, row, strict=True)
            if _is_set(text)
        )
        for row in rows
    ]
    unset = ", ".join(f"{_parameter_name(column)}=default" for column in naming)
    owners = _owners(settings, 4, unset)
    owners = owners if len(set(owners)) == len(owners) else _owners(settings, 17, unset)
    return Grid(ordered, owners, settings, codes) if len(set(owners)) == len(owners) else None


def _crossed(codes: Ints, column: Column) -> Ints:
    own, distinct = arrow.encoded(column.cells)
    pairs = codes.astype(np.int64) * (len(distinct) + 1) + own + 1
    return np.asarray(pc.dictionary_encode(pa.array(pairs)).indices)


def _lists_parameters(column: Column) -> bool:
    return column.words[-1:] in (("params",), ("parameters",), ("hyperparameters",), ("hyperparams",))


def _key(column: Column, parameters: list[Column]) -> str:
    """Empty where the value speaks for itself, as a model's name does."""
    is_bare = _lists_parameters(column) or (column not in parameters and evidence.numbers(column) is None)
    return "" if is_bare else _parameter_name(column)


def _is_set(text: str) -> bool:
    """None is a value of max_depth, where NA is a parameter that this model lacks."""
    key = text.strip().casefold()
    return key == "none" or (bool(key) and not means_missing(key))


def _owners(settings: list[Setting], digits: int, unset: str) -> list[str]:
    def written(key: str, text: str) -> str:
        value = as_number(text)
        is_long = value is not None and ("." in text or "e" in text)
        return f"{key}={f'{float(value or 0):.{digits}g}' if is_long else text}" if key else text

    return [", ".join(written(*pair) for pair in setting) or unset for setting in settings]
