"""A set of metrics. Each task has one, and each evaluation its own, which may hold more."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from metrics.base.memo import memo
from metrics.scoring.metric import Metric

_NUMBER = re.compile(r"-?(\d+(?:\.\d*)?|\.\d+)(e-?\d{1,2})?", re.ASCII)


@dataclass(frozen=True, eq=False)
class Factory:
    """A metric with a parameter, which is asked for as STEM@PARAMETER."""

    stem: str
    make: Callable[[float], Metric]  # it raises ValueError, with the reason, for a parameter that it cannot take
    example: float  # a usual parameter, for the docs, the glossary and the pickers
    parameter: str = "Parameter"  # its name, for the page
    step: float = 0.05  # of its box there

    @memo(most=64)  # results are cached by metric, so it must stay the same object
    def at(self, parameter: float) -> Metric:
        return replace(self.make(parameter), key=f"{self.stem}@{parameter:.15g}")


class Catalogue(Mapping[str, Metric]):
    """By key, in the order shown. The `factories` and those `on_request` cost nothing until an option names them."""

    def __init__(
        self, metrics: Iterable[Metric], factories: Iterable[Factory] = (), on_request: Iterable[Metric] = ()
    ) -> None:
        self._metrics = {metric.key: metric for metric in metrics}
        self._factories = {factory.stem: factory for factory in factories}
        self._on_request = tuple(on_request)

    def __getitem__(self, key: str) -> Metric:
        return self._metrics[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._metrics)

    def __len__(self) -> int:
        return len(self._metrics)

    def extended(self, more: Sequence[Metric]) -> "Catalogue":
        """One takes the place of any with its key, in whatever case."""
        later = {metric.key.casefold(): metric for metric in more}
        kept = [later.get(key.casefold(), metric) for key, metric in self.items()]
        return Catalogue([*kept, *more], self._factories.values(), self._on_request)

    def with_every_kind(self) -> "Catalogue":
        """Also those on request, and an example from each factory."""
        more = [*self._on_request, *(one.at(one.example) for one in self._factories.values())]
        return self.extended([metric for metric in more if metric.key not in self])

    def find(self, name: str) -> Metric | None:
        """By key, name or alias. A parameter that its factory cannot take raises ValueError."""
        for metric in (*self.values(), *self._on_request):
            if name.casefold() in (known.casefold() for known in (metric.key, metric.name, *metric.aliases)):
                return metric
        stem, _, parameter = name.casefold().partition("@")
        if (factory := self._factories.get(stem)) is None:
            return None
        if not _NUMBER.fullmatch(parameter):
            raise ValueError(f"Give it a number, as in {factory.at(factory.example).key}.")
        return factory.at(float(parameter))

    def made_by(self, key: str) -> tuple[Factory, float] | None:
        """The factory and the parameter behind a key, where it has them."""
        stem, at, parameter = key.partition("@")
        return (self._factories[stem], float(parameter)) if at and stem in self._factories else None

    def has(self, name: str) -> bool:
        try:
            return self.find(name) is not None
        except ValueError:
            return False
