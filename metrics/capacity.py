"""Room on a shared server. Each set of files is charged for itself and for all that can be cached from it."""

import ctypes
import gc
import os
import platform
from functools import cache

import pyarrow as pa

from metrics.base.errors import InputError
from metrics.base.text import number
from metrics.launch import MEMORY_VARIABLE
from metrics.memory_limit import default_budget


@cache
def memory_budget() -> float:
    chosen = os.environ.get(MEMORY_VARIABLE)
    return float(chosen) * 1e9 if chosen else default_budget()


def no_room(name: str, charge: int, free: float, budget: float) -> InputError:
    remedy = "Try again when others have finished, or use" if charge <= budget else "Use"
    return InputError(
        f"This server has no room for {name}: it needs about {number(charge / 1e9, 2)} GB, and "
        f"{number(max(free, 0) / 1e9, 2)} GB is free. {remedy} fewer rows or columns, "
        "or start Predlens with more --memory."
    )


def release_memory() -> None:
    """Results refer to one another, so their arrays are freed only by a full collection."""
    gc.collect()
    pa.default_memory_pool().release_unused()
    if platform.libc_ver()[0] == "glibc":  # which keeps freed arrays until it is asked
        ctypes.CDLL(None).malloc_trim(0)
