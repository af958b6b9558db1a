"""The results of a file's several targets. One set of options serves them all, each taking what fits it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from metrics.base.errors import InputError
from metrics.base.parallel import side_by_side
from metrics.base.text import named
from metrics.command_line import flags_for
from metrics.intake.receipt import Entry
from metrics.settings import OPTIONS, Settings, Stage

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation


@dataclass(frozen=True)
class Misfit:
    """An option, or one item of an option that repeats, that a target cannot take."""

    option: str
    value: Any


@dataclass(frozen=True, eq=False)
class Targets(Mapping[str, "Evaluation"]):
    """Each target's result, worked out when it is asked for. One that cannot be scored raises `InputError`."""

    names: tuple[str, ...]
    have_a_whole: bool  # as labels do, which are also scored all together
    asked: Settings  # with the options that fit only some
    evaluate: Callable[[Settings], Evaluation]
    misfits: tuple[Misfit, ...] = ()  # of the target that is open

    def __getitem__(self, name: str) -> Evaluation:
        if name not in self.names:
            raise KeyError(name)
        return self.evaluate(self.asked.changed(target=name))

    def __contains__(self, name: object) -> bool:
        return name in self.names

    def __iter__(self) -> Iterator[str]:
        return iter(self.names)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"The results for {named(self.names, 12)}, each by its name"

    def outcomes(self) -> dict[str, Evaluation | InputError]:
        """Every target's result, or why it has none."""
        found: dict[str, Evaluation | InputError] = {}
        for name in self.names:
            try:
                found[name] = self[name]
            except InputError as error:
                found[name] = error.with_traceback(None)
        return found

    def to_dict(self, as_data: Callable[[Evaluation], dict[str, Any]]) -> dict[str, Any] | None:
        """None where `target=` chose one, whose result is then its own alone."""
        if self.asked.target is not None:
            return None
        outcomes = self.outcomes().values()
        rows = max((len(one.data) for one in outcomes if not isinstance(one, InputError)), default=0)
        found = side_by_side(
            lambda one: {"error": str(one)} if isinstance(one, InputError) else as_data(one), outcomes, rows
        )
        return dict(zip(self.names, found, strict=True))

    def receipt(self) -> list[Entry]:
        """What was not applied to the open target. Other rows than were asked for may invalidate the answer."""
        return [
            Entry(
                f"{flags_for(Settings().changed(**{one.option: one.value}))} is for another target, "
                "and is not applied to this one.",
                serious=OPTIONS[one.option].stage == Stage.FILTER,
            )
            for one in self.misfits
        ]


def misfits_in(settings: Settings, evaluate: Callable[[Settings], Evaluation]) -> tuple[Misfit, ...]:
    """What must go for the target to be scored. Raises where no option is to blame."""
    try:
        option = _idle_option(evaluate(settings))
    except InputError as error:
        # Under the wrong task, any column may seem at fault.
        suspects = [name for name in (error.option, "task") if name in OPTIONS and OPTIONS[name].stage >= Stage.ROLES]
        if (option := next((name for name in suspects if getattr(settings, name) is not None), None)) is None:
            raise
    if option is None:
        return ()
    given = getattr(settings, option)
    found = [Misfit(option, given)]
    if isinstance(given, tuple) and len(given) > 1:
        alone = (misfits_in(settings.changed(**{option: (item,)}), evaluate) for item in given)
        found = [one for each in alone for one in each if one.option == option] or found
    return (*found, *misfits_in(without(settings, tuple(found)), evaluate))


def _idle_option(result: Evaluation) -> str | None:
    """One that raises nothing, but that the target has no use for."""
    if result.settings.metric is not None and result.metric not in result.available():
        return "metric"
    return "positive" if result.settings.positive is not None and result.positive is None else None


def without(settings: Settings, misfits: tuple[Misfit, ...]) -> Settings:
    for one in misfits:
        given = getattr(settings, one.option)
        kept = tuple(item for item in given if item not in one.value) if isinstance(given, tuple) else ()
        settings = settings.changed(**{one.option: kept or None})
        if one.option == "metric":  # the margin is in its unit
            settings = settings.changed(margin=None)
    return settings
