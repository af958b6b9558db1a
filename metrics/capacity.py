"""Room on a shared server. Each set of files is charged for itself and for all that can be cached from it."""

import gc
import os
from threading import Lock
from weakref import WeakKeyDictionary

import pyarrow as pa

from metrics.base.errors import InputError
from metrics.base.text import number
from metrics.memory_limit import default_budget

MEMORY_VARIABLE = "PREDLENS_MEMORY_GB"


class Capacity:
    def __init__(self, budget: float | None = None) -> None:
        chosen = os.environ.get(MEMORY_VARIABLE)
        self.budget = budget or (float(chosen) * 1e9 if chosen else default_budget())
        self._charges: WeakKeyDictionary[object, int] = WeakKeyDictionary()  # a visitor who leaves stops counting
        self._lock = Lock()

    def admit(self, holder: object, charge: int, name: str, replacing: object = None) -> None:
        """Raises `InputError` where there is no room, which leaves the other visitors as they were."""
        with self._lock:
            if charge > self._free(holder, replacing):
                release_memory()
            free = self._free(holder, replacing)
            if charge <= free:
                self._charges[holder] = charge
                return
            self._charges.pop(holder, None)
        remedy = "Try again when others have finished, or use" if charge <= self.budget else "Use"
        raise InputError(
            f"This server has no room for {name}: it needs about {number(charge / 1e9, 2)} GB, and "
            f"{number(max(free, 0) / 1e9, 2)} GB is free. {remedy} fewer rows or columns, "
            "or start Predlens with more --memory."
        )

    def _free(self, *ignored: object) -> float:
        return self.budget - sum(charge for holder, charge in self._charges.items() if holder not in ignored)


def release_memory() -> None:
    """Results refer to one another, so their arrays are freed only by a full collection."""
    gc.collect()
    pa.default_memory_pool().release_unused()
