"""A set of metrics. Each task has one, and each evaluation its own, which may hold more."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from metrics.base.memo import Memo
from metrics.scoring.metric import Metric

# Given its parameter, a metric. It raises ValueError for a parameter that it cannot take.
Factory = Callable[[float], Metric]


class Catalogue(Mapping[str, Metric]):
    """By key, in the order shown. `factories` make those that are asked for as KEY@PARAMETER."""

    def __init__(self, metrics: Iterable[Metric], factories: Mapping[str, Factory] | None = None) -> None:
        self._metrics = {metric.key: metric for metric in metrics}
        self._factories = factories or {}
        self._made: Memo[str, Metric] = Memo(64)  # results are cached by metric, so it must stay the same object

    def __getitem__(self, key: str) -> Metric:
        return self._metrics[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._metrics)

    def __len__(self) -> int:
        return len(self._metrics)

    def extended(self, more: Sequence[Metric]) -> "Catalogue":
        return Catalogue([*self.values(), *more], self._factories)

    def find(self, name: str) -> Metric | None:
        """By key, name or alias."""
        for metric in self.values():
            if name.casefold() in (known.casefold() for known in (metric.key, metric.name, *metric.aliases)):
                return metric
        stem, _, parameter = name.casefold().partition("@")
        if stem in self._factories:
            with suppress(ValueError):
                key = f"{stem}@{float(parameter):.15g}"
                return self._made.get(key, lambda: replace(self._factories[stem](float(parameter)), key=key))
        return None
