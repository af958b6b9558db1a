"""The ranking metric against the one numeric parameter of a tuning grid."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from typing import TYPE_CHECKING

from metrics.base.memo import memo
from metrics.base.text import in_digits, quoted
from metrics.charts.parameter import Point, parameter_chart
from metrics.charts.theme import Figure
from metrics.intake.cells.labels import as_number
from metrics.present.blocks import Block, Medium, Sentence, chart
from metrics.present.section import Section

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

_MOST_LINES = 12


@dataclass(frozen=True)
class _Sweep:
    parameter: str
    lines: dict[str, dict[str, float]]  # by the values of any other parameters: each model's value of this one


@memo
def _sweep(result: Evaluation) -> _Sweep | None:
    table = result.data.table
    if not table.grid:
        return None
    owners, uses = {column.name: column.owner for column in table.columns}, result.data.spec.models()
    settings = {name: table.grid.get(owners[uses[name][0].column], ()) for name in result.names}
    numeric = {key for own in settings.values() for key, text in own if key and as_number(text) is not None}
    if len(numeric) != 1:
        return None
    (parameter,) = numeric
    lines: dict[str, dict[str, float]] = defaultdict(dict)
    for name, own in settings.items():
        if (value := as_number(dict(own).get(parameter, ""))) is not None:
            lines[", ".join(text for key, text in own if key != parameter)][name] = value
    is_drawable = len(lines) <= _MOST_LINES and max(len(set(line.values())) for line in lines.values()) > 1
    return _Sweep(parameter, lines) if is_drawable else None


def _sentence(result: Evaluation, sweep: _Sweep) -> str:
    ranked = [one.name for one in result.ranked()]
    best = next(((name, line) for name in ranked for line in sweep.lines.values() if name in line), None)
    if best is None:
        return f"No setting can be ranked by {result.metric.in_sentence}."
    name, line = best
    said = f"Along {quoted(sweep.parameter)}, the {result.metric.superlative} {result.metric.in_sentence} is at "
    said += f"{in_digits(line[name], 4)}."
    if line[name] in (min(line.values()), max(line.values())):
        said += " That is the end of the grid, so a better value may lie beyond it."
    return f"{said} It was picked on these rows, which flatters its score."


def _chart(result: Evaluation, sweep: _Sweep) -> Figure:
    metric, contenders = result.metric, result.contenders()
    lines = {}
    for label, line in sweep.lines.items():
        names = sorted(line, key=line.__getitem__)
        estimates = result.estimates([metric], [result.scorer(name) for name in names])
        lines[label] = [
            Point(line[name], one.value, one.low, one.high, f"{name}: {metric.show(one.value)}", name in contenders)
            for name, (one,) in zip(names, estimates, strict=True)
        ]
    title = f"{metric.name} against {sweep.parameter}"
    subtitle = "Filled dots are contenders; bands are 95% intervals"
    return parameter_chart(title, lines, sweep.parameter, metric.axis_title, metric.is_percent, subtitle)


def _blocks(result: Evaluation, _: str | None) -> list[Block]:
    sweep = _sweep(result)
    return [Sentence(_sentence(result, sweep)), chart(lambda: _chart(result, sweep))] if sweep else []


TUNING = Section(
    "tuning",
    _blocks,
    page="scoreboard",
    tab="Tuning",
    heading="Tuning",
    also_in=Medium.REPORT | Medium.TERMINAL,
    applies=lambda result, _: _sweep(result) is not None,
)
