"""Putting the rows of several arguments in one order. Labelled rows are matched by label, and never by position."""

from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from metrics.base.text import counted
from metrics.intake.given.pieces import Piece

_BY_POSITION = "If the rows are already in the same order, pass it with .to_numpy()."


def aligned(pieces: Sequence[Piece]) -> list[Piece]:
    """All with one index: that of the first which has its own."""
    leader = next((piece for piece in pieces if piece.has_index), pieces[0])
    index = leader.frame.index
    for piece in pieces:
        if len(piece.frame) != len(index):
            raise _other_length(piece, leader)
    moved = [piece for piece in pieces if piece.has_index and not _is_in_step(piece, leader)]
    reordered = {piece: _in_order_of(leader, piece) for piece in moved}
    if moved and (bare := next((piece for piece in pieces if not piece.has_index), None)):
        raise bare.error(
            f"has no index, while {leader.called} and {moved[0].called} are in different orders, so its rows could "
            "follow either. Give it an index, or put them all in one order."
        )
    return [replace(piece, frame=reordered.get(piece, piece.frame).set_axis(index)) for piece in pieces]


def _is_in_step(piece: Piece, leader: Piece) -> bool:
    return piece.frame.index.equals(leader.frame.index) and not _has_swapped_levels(piece, leader)


def _has_swapped_levels(piece: Piece, leader: Piece) -> bool:
    """pandas compares them by position, whatever their names."""
    own, wanted = list(piece.frame.index.names), list(leader.frame.index.names)
    return len(own) == len(wanted) and own != wanted and set(own) == set(wanted)


def _other_length(piece: Piece, leader: Piece) -> Exception:
    rows, wanted = len(piece.frame), len(leader.frame)
    remedy = "Each needs one row for each observation."
    if piece.width == wanted:
        remedy = 'Transpose it, or pass several models by name, as in {"ridge": a, "forest": b}.'
    elif piece.has_index:
        remedy = "To match them by their labels, use .reindex(...) first."
    return piece.error(f"has {counted(rows, 'row')}, but {leader.called} has {wanted:,}. {remedy}")


def _in_order_of(leader: Piece, piece: Piece) -> pd.DataFrame:
    wanted, own = leader.frame.index, piece.frame.index
    differs = f"has another index than {leader.called}"
    if not (wanted.is_unique and own.is_unique):
        raise piece.error(f"{differs}, and labels repeat, so the rows cannot be matched. {_BY_POSITION}")
    if _has_swapped_levels(piece, leader):
        raise piece.error(f"has the levels of its index in another order than {leader.called}. Use .reorder_levels().")
    positions = own.get_indexer(wanted) if own.nlevels == wanted.nlevels else None
    if positions is None or (positions < 0).any():
        lacking = wanted[0] if positions is None else wanted[positions < 0][0]
        raise piece.error(f"{differs}: it has no row labelled {lacking}. {_BY_POSITION}")
    if own.name is None and own.equals(pd.RangeIndex(len(own))):
        # pd.Series(model.predict(X)) gets these labels, whatever the order of X.
        raise piece.error(
            f"is numbered from 0, while {leader.called} has the same labels in another order. {_BY_POSITION} "
            "If its labels are the real ones, use .reindex(...) first."
        )
    return piece.frame.iloc[positions]
