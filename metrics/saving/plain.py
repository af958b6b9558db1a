"""Dataclasses as JSON's own types, and back by their annotations."""

import math
from dataclasses import MISSING, Field, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

_hints = cache(get_type_hints)


class Malformed(ValueError):
    """Says where."""


def to_plain(value: Any) -> Any:
    """Fields that hold their default are left out."""
    if is_dataclass(value):
        given = ((one, getattr(value, one.name)) for one in fields(value))
        return {one.name: to_plain(held) for one, held in given if held != _default(one)}
    return list(map(to_plain, value)) if isinstance(value, tuple) else value


def from_plain(kind: Any, value: Any, where: str) -> Any:
    """Raises `Malformed` for a value of another type. Keys that are no field's are passed over."""
    outer, inner = get_origin(kind), get_args(kind)
    if kind is Any or (value is None and NoneType in inner):
        return value
    if outer is UnionType:
        # A list is for the tuple among them.
        kinds = sorted(inner, key=lambda one: bool(get_args(one)) != isinstance(value, list))
        return from_plain(next(one for one in kinds if one is not NoneType), value, where)
    if outer is tuple and isinstance(value, list):
        kinds = [inner[0]] * len(value) if inner[-1] is ... else list(inner)
        if len(kinds) == len(value):
            return tuple(from_plain(one, item, where) for one, item in zip(kinds, value, strict=True))
    elif outer is dict and isinstance(value, dict):
        return {from_plain(str, key, where): from_plain(inner[1], item, where) for key, item in value.items()}
    elif isinstance(kind, type) and is_dataclass(kind) and isinstance(value, dict):
        wanted = [one.name for one in fields(kind) if one.name in value or _default(one) is MISSING]
        return kind(**{name: from_plain(_hints(kind)[name], value.get(name), name) for name in wanted})
    elif (isinstance(kind, type) and issubclass(kind, Enum) and value in list(kind)) or _is_a(kind, value):
        return kind(value)
    raise Malformed(where)


def _is_a(kind: Any, value: Any) -> bool:
    if type(value) is int:
        return kind in (int, float) and abs(value) < 2**63
    if type(value) is str:  # JSON can hold half of a surrogate pair, which is no text
        return kind is str and value.encode(errors="replace").decode() == value
    return kind in (bool, float) and type(value) is kind and math.isfinite(value)


def _default(one: Field[Any]) -> Any:
    return one.default if one.default_factory is MISSING else one.default_factory()
