"""Saying what is about to be built, before it is. The limits hear of it, and so does whoever gives out the memory."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from metrics.base.errors import InputError, NoRoomError
from metrics.base.text import number
from metrics.intake import limits

Reserve = Callable[[int], None]  # is told all the bytes that a set of files now needs, and may raise `InputError`

_PER_VISITOR = 20_000_000
_WHILE_READING = 3  # times the files' size


class Room:
    """The memory of one set of files: their bytes, what each stage keeps, and what a stage is building."""

    def __init__(self, file_bytes: int) -> None:
        self.file_bytes = file_bytes
        self._reserve: Reserve = lambda size: None
        self._kept: dict[Hashable, int] = {}

    def charge(self, building: int = 0) -> int:
        kept = sum(list(self._kept.values()))  # a copy, since reruns overlap
        return _PER_VISITOR + self.file_bytes + max(_WHILE_READING * self.file_bytes, kept + building)

    def reserve_with(self, reserve: Reserve) -> None:
        """It is called at once, and again before the charge grows and after it shrinks."""
        self._reserve = reserve
        self.reserve()

    def reserve(self, building: int = 0) -> None:
        try:
            self._reserve(self.charge(building))
        except InputError as error:
            raise NoRoomError(str(error)) from None

    def keep(self, stage: Hashable, size: int) -> None:
        """In place of what this stage kept before."""
        self.reserve(size - self._kept.get(stage, 0))
        self._kept[stage] = size

    @contextmanager
    def building(self, name: str) -> Iterator[None]:
        """Hears each `make_room` inside it."""
        token = _WORK.set(_Work(self, name))
        try:
            yield
        finally:
            _WORK.reset(token)


@dataclass
class _Work:
    room: Room
    name: str
    size: int = 0


_WORK: ContextVar[_Work | None] = ContextVar("work", default=None)


def make_room(size: int, cause: str) -> None:
    """Call before building anything whose size the file's own does not bound. `cause` names what takes the room."""
    if (work := _WORK.get()) is None:
        return
    total, stored = work.size + size, work.room.file_bytes
    if stored and total > max(limits.FREE_EXPANSION, limits.EXPANSION * stored):
        raise NoRoomError(
            f"{work.name} would take at least {number(total / 1e9, 2)} GB once read, for {cause}. "
            f"That is more than the limit of {limits.EXPANSION} times its size. "
            "Use fewer rows, or remove the columns that you do not need. If it is gzipped, unpack it."
        )
    work.room.reserve(total)
    work.size = total


def is_too_empty(cells: int, filled: int, per_cell: int = 8) -> bool:
    return (cells - filled) * per_cell > limits.FREE_GAPS and cells - filled > limits.GAPS_PER_CELL * filled


def make_room_for_gaps(rows: int, columns: int, filled: int, name: str, cause: str, per_cell: int = 8) -> None:
    """For a rectangle that is padded out from `filled` cells. `cause` is a sentence or two, with the remedy."""
    if is_too_empty(rows * columns, filled, per_cell):
        raise NoRoomError(
            f"{name} would make a table of {rows:,} rows × {columns:,} columns that is almost all empty, which is "
            f"past the limit. {cause}"
        )
    make_room(max(0, rows * columns - filled) * per_cell, f"{rows:,} rows × {columns:,} columns")
