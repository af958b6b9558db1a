"""Remembering results on the object that they belong to, safely across threads."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock, RLock
from typing import Any, Concatenate, ParamSpec, TypeVar

Owner = TypeVar("Owner")
Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")

_MISSING = object()


class _Slot:
    def __init__(self) -> None:
        self.lock = RLock()
        self.value: Any = _MISSING


class Memo:
    """The `size` most recently used results. Callers of one key wait for one computation; a failure stores nothing."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = Lock()
        self._slots: OrderedDict[Hashable, _Slot] = OrderedDict()

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
        with slot.lock:
            try:
                if slot.value is _MISSING:
                    slot.value = compute()
            finally:
                self._tidy(key, slot)
            value: Value = slot.value
            return value

    def _tidy(self, key: Hashable, slot: _Slot) -> None:
        with self._lock:
            if slot.value is _MISSING:
                self._slots.pop(key, None)
            while len(self._slots) > self._size:
                self._slots.popitem(last=False)


def memo(method: Callable[Concatenate[Owner, Arguments], Value]) -> Callable[Concatenate[Owner, Arguments], Value]:
    """Remember a method's latest results per instance. `cached_property` would lock across all instances."""
    attribute = f"_memo_{method.__qualname__}"

    @wraps(method)
    def remembered(owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Value:
        store: Memo = vars(owner).get(attribute) or vars(owner).setdefault(attribute, Memo(64))
        return store.get((args, tuple(kwargs.items())), lambda: method(owner, *args, **kwargs))

    return remembered
