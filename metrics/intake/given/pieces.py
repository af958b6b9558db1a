"""Any array, list, Series or table, as a DataFrame."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from metrics.base.errors import InputError


@dataclass(frozen=True, eq=False)
class Piece:
    """One argument. It may share the caller's memory."""

    called: str  # in a message, such as 'the truth'
    frame: pd.DataFrame
    has_index: bool  # it came from pandas, so its rows have labels

    @property
    def width(self) -> int:
        return self.frame.shape[1]

    @property
    def first(self) -> pd.Series:
        return self.frame.iloc[:, 0]

    @property
    def headers(self) -> list[str] | None:
        """None where the columns are only numbered."""
        columns = self.frame.columns
        if isinstance(columns, pd.RangeIndex) and columns.equals(pd.RangeIndex(self.width)):
            return None
        return [" ".join(map(str, one)) if isinstance(one, tuple) else str(one) for one in columns]

    def by_column(self) -> dict[str, "Piece"]:
        headers = self.headers or list(map(str, range(self.width)))
        if len(set(headers)) < len(headers):
            raise self.error("has two columns of one name. Give each its own.")
        return {name: replace(self, frame=self.frame.iloc[:, [place]]) for place, name in enumerate(headers)}

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.called[0].upper()}{self.called[1:]} {problem}")


def is_arrow(given: object) -> bool:
    return hasattr(given, "__arrow_c_stream__") or hasattr(given, "__arrow_c_array__")


def is_array(given: object) -> bool:
    """It holds rows. A NumPy scalar does not, although it has `__array__`."""
    is_listed = isinstance(given, list | tuple | range) or hasattr(given, "__array__") or is_arrow(given)
    return (is_listed and not np.isscalar(given)) or hasattr(given, "toarray")


def piece_of(given: Any, called: str) -> Piece:
    piece = Piece(called, pd.DataFrame(), isinstance(given, pd.Series | pd.DataFrame))
    if not is_array(given):
        raise piece.error(f"must be an array, a list, a Series or a table, and not {kind_of(given)}.")
    try:
        frame = _as_frame(given)
    except (TypeError, ValueError, RuntimeError, pa.ArrowException) as error:  # such as a tensor that is on a GPU
        raise piece.error(f"cannot be read as rows: {error}") from None
    if frame.empty:
        raise piece.error("is empty.")
    return replace(piece, frame=frame)


def kind_of(given: object) -> str:
    return "None" if given is None else f"an object of type {type(given).__name__}"


def unpacked(piece: Piece) -> Piece:
    """A column with as many numbers in every cell is a matrix."""
    cells = piece.first
    if piece.width > 1 or cells.dtype != object or not all(isinstance(cell, list | np.ndarray) for cell in cells):
        return piece
    if len(set(map(len, cells))) > 1:
        return piece
    matrix = _as_frame(cells.tolist()).set_axis(cells.index)
    return replace(piece, frame=matrix) if matrix.size and are_numbers(matrix) else piece


def are_numbers(frame: pd.DataFrame) -> bool:
    return all(map(pd.api.types.is_numeric_dtype, frame.dtypes))


def _as_frame(given: Any) -> pd.DataFrame:
    if isinstance(given, pd.DataFrame):
        return given
    if isinstance(given, pd.Series | pd.Index | pd.api.extensions.ExtensionArray):
        series = pd.Series(given)
        return series.to_frame() if isinstance(series.name, str) else series.rename(None).to_frame()
    if is_arrow(given):
        return _from_arrow(given)
    if isinstance(given, list | tuple) and given and all(isinstance(row, Mapping) for row in given):
        return pd.DataFrame(list(map(dict, given)))
    if hasattr(given, "toarray"):  # a sparse matrix
        given = given.toarray()
    # As objects, since NumPy would turn a list of words with a gap into words alone.
    values = np.array(given, object) if isinstance(given, list | tuple) else np.asanyarray(given)
    if values.ndim not in (1, 2):
        raise ValueError(f"its shape is {values.shape}, where (rows,) or (rows, columns) is needed.")
    if not values.dtype.isnative:
        values = values.astype(values.dtype.newbyteorder("="))
    return pd.DataFrame(values.astype(object) if values.dtype.kind in "UT" else values).infer_objects()


def _from_arrow(given: Any) -> pd.DataFrame:
    if not isinstance(given, pa.Table):
        cells = pa.chunked_array(given if hasattr(given, "__arrow_c_stream__") else [pa.array(given)])
        if not pa.types.is_struct(cells.type):
            name = getattr(given, "name", None)
            return _from_arrow(pa.table([cells], ["cells"])).set_axis([name] if name else pd.RangeIndex(1), axis=1)
        given = pa.Table.from_struct_array(cells)
    # Whole numbers with gaps would become floats, which cannot hold a long id.
    frame: pd.DataFrame = given.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype(), pa.uint64(): pd.UInt64Dtype()}.get)
    return frame
