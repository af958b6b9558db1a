"""The forms that a call can take: files and tables, or a truth with its predictions."""

import os
from collections.abc import Iterator, Mapping, Sequence, Set, ValuesView
from dataclasses import replace
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from metrics.base.errors import InputError
from metrics.base.text import quoted
from metrics.intake import limits, names, vocabulary
from metrics.intake.given.aligning import aligned
from metrics.intake.given.assembly import CONTEXT, Assembly
from metrics.intake.given.classes import Classes
from metrics.intake.given.outputs import (
    add_outputs,
    add_scores,
    column_names,
    has_several_targets,
    like_the_truth,
    models_in,
)
from metrics.intake.given.pieces import Piece, is_array, is_arrow, kind_of, piece_of, unpacked
from metrics.intake.reading.source import Source
from metrics.settings import OFF

Options = dict[str, Any]

_NAME = "the data"
_USAGE = 'evaluate(y, predictions), or evaluate(y, {"ridge": a, "forest": b})'


def from_arguments(first: Any, second: Any, features: Any, options: Options) -> tuple[list[Source], Options]:
    """`second` holds the predictions of `first`, or else names the truth's column in it."""
    if _holds_rows(options.get("actual")) or _names_arrays(options.get("models")):
        raise InputError(f"actual and models take the names of columns. For arrays, call {_USAGE}.")
    beside = {name: piece_of(options[name], name) for name in CONTEXT if is_array(options.get(name))}
    if features is not None:
        beside["features"] = _table(features, "features")
    options = {name: value for name, value in options.items() if name not in beside}
    if _holds_rows(second):
        return _as_source(_of_arrays(first, second, beside, options))
    if second is not None:
        if not np.isscalar(second) or options.get("actual") is not None:
            raise InputError(f"The second argument holds the predictions, or names the truth. Call {_USAGE}.")
        options["actual"] = second
    if isinstance(first, Mapping) or (beside and _is_table(first)):
        return _as_source(_of_columns(first, beside, options))
    if beside:
        raise InputError(f"{next(iter(beside))} can be an array only beside arrays or one table. Name a column.")
    several = list(first) if isinstance(first, Iterator | Set | ValuesView) and not _is_file(first) else first
    if isinstance(several, list | tuple) and all(map(_is_source, several)):
        return list(map(source_of, several)), options
    if is_array(first) and not _is_table(first):
        raise InputError(f"An array alone cannot be scored. Give the truth and the predictions: {_USAGE}.")
    return [source_of(first)], options


def source_of(given: Any) -> Source:
    """A path, an open file, or anything that holds columns."""
    if isinstance(given, Source | str | os.PathLike):
        return Source.of(given)
    if _is_file(given):
        return _read(given)
    if isinstance(given, pd.DataFrame):
        return Source.of(given.copy())
    if not _holds_rows(given):
        raise InputError(f"Predlens reads a path, an open file, a table or arrays, and not {kind_of(given)}.")
    piece = _table(given, "the table")
    return Source(_NAME, piece.frame.copy() if piece.headers else piece.frame.add_prefix("x").copy())


def _holds_rows(given: object) -> bool:
    return isinstance(given, Mapping) or is_array(given)


def _is_file(given: object) -> bool:
    return callable(getattr(given, "read", None)) and not is_array(given)


def _is_table(given: Any) -> bool:
    """Its columns have names."""
    if isinstance(given, list | tuple):
        return bool(given) and all(isinstance(row, Mapping) for row in given)
    if isinstance(given, np.ndarray):
        return given.dtype.names is not None
    is_one_column = hasattr(type(given), "dtype") or isinstance(given, pa.Array | pa.ChunkedArray)
    return is_arrow(given) and not is_one_column


def _is_source(given: Any) -> bool:
    if isinstance(given, Mapping):  # of columns, and not one record
        return all(map(is_array, given.values()))
    return isinstance(given, Source | str | os.PathLike | pd.DataFrame) or _is_file(given) or _is_table(given)


def _names_arrays(models: Any) -> bool:
    """Names of columns come in a list or an Index, and are never fractions."""
    each = models.values() if isinstance(models, Mapping) else [models]
    return any(hasattr(one, "dtype") and pd.api.types.is_float_dtype(one) for one in each)


def _read(file: Any) -> Source:
    """All of it, wherever its position is: a buffer that was just written stands at its end."""
    path = getattr(file, "name", None)
    name = PurePath(path).name if isinstance(path, str) and path else "the file"
    try:
        if hasattr(file, "seekable") and file.seekable():
            file.seek(0)
        content = file.read()
    except (OSError, ValueError, EOFError) as error:
        raise InputError(f"{name} cannot be read: {error}. Pass its path, or open it with mode 'rb'.") from None
    data = content.encode(errors="replace") if isinstance(content, str) else bytes(content)
    limits.BYTES.check(len(data), name)
    return Source(name, data, PurePath(path).parent.as_posix() if isinstance(path, str) else "")


def _as_source(assembly: Assembly) -> tuple[list[Source], Options]:
    frame, options = assembly.finished()
    return [Source(_NAME, frame)], options


def _by_name(given: Mapping[Any, Any], noun: str) -> dict[str, Piece]:
    pieces = {str(name): piece_of(values, f"the {noun} {quoted(name)}") for name, values in given.items()}
    if not pieces or len(pieces) < len(given) or not all(map(str.strip, pieces)):
        raise InputError(f"Give at least one {noun}, and each a name of its own.")
    return pieces


def _table(given: Any, called: str) -> Piece:
    if not isinstance(given, Mapping):
        return piece_of(given, called)
    pieces = _by_name(given, "column")
    if wide := next((piece for piece in pieces.values() if piece.width > 1), None):
        raise wide.error(f"has {wide.width} values in each row, but needs one.")
    frame = pd.concat([piece.first for piece in aligned(list(pieces.values()))], axis=1, keys=list(pieces))
    return Piece(called, frame, any(piece.has_index for piece in pieces.values()))


def _lined_up(*groups: Mapping[str, Piece]) -> list[dict[str, Piece]]:
    pieces = iter(aligned([piece for group in groups for piece in group.values()]))
    return [{name: next(pieces) for name in group} for group in groups]


def _add_beside(assembly: Assembly, beside: Mapping[str, Piece]) -> None:
    if "features" in beside:
        assembly.add_features(beside["features"])
    for option in filter(beside.__contains__, CONTEXT):
        assembly.add_context(option, beside[option])


def _of_columns(given: Any, beside: Mapping[str, Piece], options: Options) -> Assembly:
    """Their roles are worked out as a file's are, except that a matrix holds a model's class scores."""
    columns = _by_name(given, "column") if isinstance(given, Mapping) else piece_of(given, "the table").by_column()
    columns, beside = _lined_up(columns, beside)
    assembly = Assembly(options)
    for name, piece in columns.items():
        if piece.width == 1:
            assembly.add(name, piece.first)
        else:
            add_scores(assembly, name, piece, Classes(_truth_among(columns, options, piece)))
    _add_beside(assembly, beside)
    return assembly


def _truth_among(columns: Mapping[str, Piece], options: Options, matrix: Piece) -> pd.Series:
    named = [name for name in columns if names.only(names.words(name), vocabulary.TRUTH | vocabulary.TARGET | {"y"})]
    found = [
        columns[name] for name in ([str(options["actual"])] if options.get("actual") else named) if name in columns
    ]
    if len(found) != 1 or found[0].width > 1:
        raise matrix.error(f"has {matrix.width} values in each row. Pass the truth apart from it: {_USAGE}.")
    return found[0].first


def _of_arrays(truth: Any, predictions: Any, beside: Mapping[str, Piece], options: Options) -> Assembly:
    if options.get("actual") is not None or options.get("models") is not None:
        raise InputError(f"With arrays, the first argument is the truth and the second has every model: {_USAGE}.")
    actual = unpacked(_table(truth, "the truth"))
    if isinstance(predictions, Mapping):
        models = {name: unpacked(piece) for name, piece in _by_name(predictions, "model").items()}
    else:
        models = models_in(unpacked(piece_of(predictions, "the prediction")), actual)
    truths, models, beside = _lined_up({"": actual}, models, beside)
    actual = truths[""]
    # No column names the models or the targets of the rows, whatever a feature is called.
    assembly = Assembly({"model_column": OFF, "target_column": OFF} | options)
    if has_several_targets(actual, options.get("task")):
        targets = column_names(actual)
        _add_beside(assembly, {name: _repeated(piece, len(targets)) for name, piece in beside.items()})
        models = {name: _stacked(like_the_truth(piece, actual)) for name, piece in models.items()}
        actual = _stacked(actual)
        target_of_row = pd.Series(np.repeat(targets, len(actual.frame) // len(targets)), actual.frame.index)
        assembly.options["target_column"] = assembly.add("target", target_of_row)
    else:
        _add_beside(assembly, beside)
    add_outputs(assembly, actual, models)
    return assembly


def _repeated(piece: Piece, times: int) -> Piece:
    return replace(piece, frame=pd.concat([piece.frame] * times))


def _stacked(piece: Piece) -> Piece:
    """Its columns under one another, as a long table has its targets."""
    columns: Sequence[pd.Series] = [values for _, values in piece.frame.items()]
    return replace(piece, frame=pd.concat(columns).rename(None).to_frame())
