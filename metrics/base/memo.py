"""Remembering results on the object that they belong to, safely across threads."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial, wraps
from threading import Lock, RLock
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, overload

Owner = TypeVar("Owner")
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")

_MISSING = object()


class _Slot:
    def __init__(self) -> None:
        self.lock = RLock()
        self.value: Any = _MISSING


class Memo(Generic[Key, Value]):
    """The `size` most recently used results. Callers of one key wait for one computation; a failure stores nothing."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = Lock()
        self._slots: OrderedDict[Key, _Slot] = OrderedDict()

    def get(self, key: Key, compute: Callable[[], Value]) -> Value:
        with self._lock:
            slot = self._slots[key] = self._slots.get(key) or _Slot()
            self._slots.move_to_end(key)
        if slot.value is _MISSING:
            with slot.lock:
                try:
                    if slot.value is _MISSING:
                        slot.value = compute()
                finally:
                    self._tidy(key, slot)
        value: Value = slot.value
        return value

    def _tidy(self, key: Key, slot: _Slot) -> None:
        with self._lock:
            if slot.value is _MISSING:
                self._slots.pop(key, None)
            while len(self._slots) > self._size:
                self._slots.popitem(last=False)


class _Decorator(Protocol):
    def __call__(
        self, method: Callable[Concatenate[Owner, Arguments], Value], /
    ) -> Callable[Concatenate[Owner, Arguments], Value]: ...


@overload
def memo(method: Callable[Concatenate[Owner, Arguments], Value]) -> Callable[Concatenate[Owner, Arguments], Value]: ...
@overload
def memo(*, most: int) -> _Decorator: ...
def memo(method: Callable[..., Any] | None = None, *, most: int = 64) -> Any:
    """Remember the latest results on the first argument, so that they go when it does.

    `cached_property` would lock across all instances, and `lru_cache` would keep them alive.
    """
    if method is None:
        return partial(memo, most=most)
    attribute = f"_memo_{method.__module__}.{method.__qualname__}"

    @wraps(method)
    def remembered(owner: object, /, *args: Hashable, **kwargs: Hashable) -> Any:
        store: Memo[Hashable, Any] = vars(owner).get(attribute) or vars(owner).setdefault(attribute, Memo(most))
        return store.get((args, tuple(kwargs.items())), lambda: method(owner, *args, **kwargs))

    return remembered
