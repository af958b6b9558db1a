"""Remembering results on the object that they belong to, safely across threads."""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from threading import Lock, RLock
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, overload

Owner = TypeVar("Owner")
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")


class Memo(Generic[Key, Value]):
    """The `size` most recently used results. Callers of one key wait for one computation; a failure stores nothing."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._lock = Lock()
        self._values: dict[Key, Value] = {}  # the most recently used last
        self._under_way: dict[Key, RLock] = {}

    def get(self, key: Key, compute: Callable[[], Value]) -> Value:
        with self._lock:
            if key in self._values:
                value = self._values[key] = self._values.pop(key)
                return value
            turn = self._under_way.setdefault(key, RLock())
        with turn:
            try:
                with self._lock:
                    if key in self._values:  # from the caller whose turn came first
                        return self._values[key]
                return self._kept(key, compute())
            finally:
                with self._lock:
                    self._under_way.pop(key, None)

    def _kept(self, key: Key, value: Value) -> Value:
        with self._lock:
            self._values[key] = value
            if len(self._values) > self._size:
                del self._values[next(iter(self._values))]
        return value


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
        return store.get((args, *kwargs.items()), lambda: method(owner, *args, **kwargs))

    return remembered


@memo
def kept_on(owner: object) -> Memo[Hashable, Any]:
    """For a result that depends on the owner and a key alone, although more than those is needed to work it out."""
    return Memo(64)
