"""Where models do worse: the segments that a search confirms."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from metrics.analyses.as_json import FORMAT
from metrics.analyses.breakdown.change import CHANGED, changes
from metrics.analyses.breakdown.choice import breakdown_of
from metrics.analyses.breakdown.columns import on_offer
from metrics.analyses.breakdown.view import Breakdown
from metrics.analyses.doubts import as_blocks
from metrics.analyses.segments import searchable
from metrics.analyses.segments.candidates import FEWEST_ROWS
from metrics.analyses.segments.charts import Gap, gap_chart
from metrics.analyses.segments.lens import Excuse, Measure
from metrics.analyses.segments.outcome import Outcome, searched
from metrics.analyses.segments.search import GROUP_WORSE_BY, MOST_ROWS, WORSE_BY, Weakness
from metrics.base.memo import memo
from metrics.base.text import amount, counted, listing, p_value, percent, quoted
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.intake.filters import meeting
from metrics.intake.table import Column
from metrics.present.blocks import Block, Figures, Sentence
from metrics.present.display import Displayed
from metrics.present.rows import Rows
from metrics.present.tables import Cell, FigureTable, Heading, Row

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

_MOST_LISTED = 12
_MOST_DRAWN = 5


@dataclass(frozen=True)
class Segment:
    model: str
    columns: tuple[str, ...]
    label: str
    conditions: tuple[str, ...]
    rows: int
    value: float | None
    rest: float | None
    p_adjusted: float
    goes_with_size: bool
    goes_with_risk: bool  # the model's own probabilities expect most of the extra mistakes
    observed: float | None  # where the probabilities are off: how often the outcome happened,
    expected: float | None  # and its mean probability


class Segments(Displayed):
    def __init__(self, result: Evaluation, unfiltered: Evaluation) -> None:
        self._result = result
        self._unfiltered = unfiltered.study
        self._data = result.data
        self._lens = result.search_lens()
        self.metric = result.metrics[self._lens.metric.key]

    def columns(self) -> list[str]:
        """Every column that the rows can be broken down by, the likeliest first."""
        return on_offer(self._data)

    def searchable_columns(self) -> list[str]:
        return [column.name for column in self._features()]

    @memo
    def found(self) -> list[Segment]:
        """The leader's segments, then those of the other models, and then each again for the others that it hurts."""
        leader = self._result.scorer().name
        by_conditions: dict[tuple[str, ...], list[Weakness]] = {}
        for weakness in sorted(self._searched().weaknesses, key=lambda one: (one.model != leader, one.is_foreseen)):
            by_conditions.setdefault(weakness.conditions, []).append(weakness)
        measured: list[list[Segment]] = []
        for place, same in enumerate(by_conditions.values()):
            if place < _MOST_LISTED or any(one.model == leader for one in same):
                measured.append(self._measured(same, [earlier[0].label for earlier in measured]))
        return [*(same[0] for same in measured), *(other for same in measured for other in same[1:])]

    def distinct(self) -> list[Segment]:
        """Each segment once, for the model that it was found for first."""
        firsts: dict[tuple[str, ...], Segment] = {}
        for segment in self.found():
            firsts.setdefault(segment.conditions, segment)
        return list(firsts.values())

    def sentence(self) -> str:
        """About the leader first, and ending with what was not looked at."""
        result = self._result
        outcome, leader = self._searched(), result.scorer().name
        subject = quoted(leader) if len(self._result.names) == 1 else f"The leader, {quoted(leader)},"
        if not outcome.searched:
            said = f"There is nothing to search: a segment needs {FEWEST_ROWS} rows, and a feature column to define it."
        elif self.found() and self.found()[0].model == leader:
            said = self._about(subject, self.found()[0])
        else:
            said = (
                f"{subject} shows no clear weakness in the {counted(outcome.searched, 'segment')} searched, "
                f"where errors must be at least {WORSE_BY - 1:.0%} above the rest to count"
            )
            group = self._data.group if outcome.has_single_groups else None
            said += f" ({GROUP_WORSE_BY:g} times the rest for a single {quoted(group.name)})." if group else "."
            if CHANGED in result.task.faults and changes(result.study, result.task.lens, result.scorer()):
                said += " It did change over time, as the breakdown by period shows."
            said += "".join(f" {self._about(quoted(one.model), one)}" for one in self.found()[:1])
        return f"{said} Not searched: {'; '.join(outcome.omitted)}." if outcome.omitted else said

    def charts(self) -> list[Figure]:
        """The first segments: one chart of larger errors and one of misjudged chances, the first segment's first."""
        firsts = self.distinct()
        by_kind: dict[bool, list[Gap]] = {}
        for segment in firsts[:_MOST_DRAWN]:
            if gap := self._gap(segment):
                by_kind.setdefault(segment.observed is not None, []).append(gap)
        cut = f"   (the first {_MOST_DRAWN} segments)" if len(firsts) > _MOST_DRAWN else ""
        return [
            gap_chart("Where probabilities are off", f"● observed   ◆ predicted{cut}", gaps, self._share())
            if is_chance
            else gap_chart("Where errors are larger", f"● there   ◆ elsewhere{cut}", gaps, self.metric.axis_title)
            for is_chance, gaps in by_kind.items()
        ]

    def method(self) -> str:
        outcome, listed = self._searched(), len({one.conditions for one in self.found()})
        said = f"{counted(outcome.searched, 'segment')} of one or two columns were searched, and p allows for them all."
        if (confirmed := len({one.conditions for one in outcome.weaknesses})) > listed:
            said += f" The first {listed} of {confirmed} are listed."
        if len(self._data) > MOST_ROWS:
            said += f" The search used a random {MOST_ROWS:,} rows; the figures are from all of them."
        return said

    def table(self) -> FigureTable:
        show = self.metric.show
        has_chances = any(segment.observed is not None for segment in self.found())
        rows = []
        for label in dict.fromkeys(segment.label for segment in self.found()):
            one, *others = (segment for segment in self.found() if segment.label == label)
            also = f"also {listing([other.model for other in others], 2)}" if others else ""
            chances = [Cell("" if share is None else percent(share), share) for share in (one.observed, one.expected)]
            cells = [
                Cell(one.model, ", ".join(segment.model for segment in (one, *others)), interval=also),
                Cell(amount(one.rows), one.rows, interval=percent(one.rows / len(self._data), 2)),
                Cell(show(one.value), one.value, note=_excuse(one)),
                Cell(show(one.rest), one.rest),
                *(chances if has_chances else ()),
                Cell(p_value(one.p_adjusted), one.p_adjusted),
            ]
            rows.append(Row(label, cells))
        headings = [Heading(name) for name in ("Model", "Rows", f"{self.metric.name} there", "Elsewhere")]
        if has_chances:
            headings += [Heading(name, self._share()) for name in ("Observed", "Predicted")]
        return FigureTable("Where", [*headings, Heading("Adjusted p")], rows)

    def rows(self, conditions: tuple[str, ...]) -> Rows:
        return Rows(
            self._data.frame, np.flatnonzero(meeting(self._data, conditions)), leading=(self._data.actual_name,)
        )

    def by(self, column: str, metric: str | None = None) -> Breakdown:
        return breakdown_of(self._result, column, metric=metric or self.metric.key)

    def summary(self) -> list[Block]:
        table = [Figures(self.table(), "weak segments", self.method())] if self.found() else []
        return [*as_blocks(self._result), Sentence(self.sentence()), *table]

    def to_dict(self) -> dict[str, Any]:
        segments = [
            vars(one) | {"columns": list(one.columns), "conditions": list(one.conditions), "metric": self.metric.key}
            for one in self.found()
        ]
        return {
            "format": FORMAT,
            "searched": self._searched().searched,
            "segments": segments,
            "method": self.method(),
            "not_searched": list(self._searched().omitted),
        }

    def _about(self, subject: str, one: Segment) -> str:
        if one.observed is not None:
            return (
                f"{subject} misjudges the chances where {one.label}: {self._event()} in {percent(one.observed)} of "
                f"those {one.rows:,} rows, and it predicts {percent(one.expected)}."
            )
        said = (
            f"{subject} does worst where {one.label}: its {self.metric.in_sentence} is {self.metric.show(one.value)} "
            f"on those {one.rows:,} rows, against {self.metric.show(one.rest)} on the others."
        )
        return f"{said} {excuse}" if (excuse := _excuse(one)) else said

    @memo
    def _event(self) -> str:
        """What a probability is the chance of."""
        return next((chances.event for chances in map(self._lens.chances, self._result.scorers) if chances), "")

    def _share(self) -> str:
        return f"Share of rows where {self._event()}"

    def _gap(self, one: Segment) -> Gap | None:
        value, reference = (one.value, one.rest) if one.observed is None else (one.observed, one.expected)
        if value is None or reference is None:
            return None
        show = self.metric.show if one.observed is None else percent
        colour = self._result.colour(self._result.scorer(one.model))
        remark = f"{short_name(one.model, self._result.names)}, {one.rows:,} rows"
        return Gap(one.label, remark, colour, value, reference, (show(value), show(reference)))

    def _features(self) -> list[Column]:
        return searchable.feature_columns(self._data)

    def _searched(self) -> Outcome:
        result = self._result
        scorers = [scorer for scorer in result.scorers if scorer in result.leading()]
        settings = tuple(result.study.scorer_for(self.metric, scorer).setting for scorer in scorers)
        names = tuple(scorer.name for scorer in scorers)
        study, unfiltered = result.study.of_models(names), self._unfiltered.of_models(names)
        conditions = result.settings.filter or ()
        found = searched(study, unfiltered, conditions, self._lens, result.settings.segments, settings)
        others = [f"all but the leading {len(scorers)} models"] if study is not result.study else []
        return replace(found, omitted=[*found.omitted, *others])

    def _measured(self, same: list[Weakness], taken: list[str]) -> list[Segment]:
        """One segment's figures for each model that is weak in it, from every row."""
        pieces, conditions = same[0].pieces, same[0].conditions
        inside = meeting(self._data, conditions)
        parts = [self._result.study.of(self._data.subset(rows)) for rows in (inside, ~inside)]
        columns = tuple(piece.grouping.column for piece in pieces)
        label = " and ".join(f"{piece.grouping.column} is {piece.part.label}" for piece in pieces)
        if label in taken:  # two long lists of groups can be shortened alike
            label += f" for {quoted(same[0].model)}"
        found = []
        for one in same:
            scorers = [part.counterpart(self._result.scorer(one.model)) for part in parts]
            value, rest = (scorer.value(self.metric) for scorer in scorers)
            observed = expected = None
            if one.measure == Measure.GAP and (chances := self._lens.chances(scorers[0])):
                weights = parts[0].data.weights
                observed, expected = (float(np.average(x, weights=weights)) for x in (chances.happened, chances.stated))
            found.append(
                Segment(
                    one.model,
                    columns,
                    label,
                    conditions,
                    len(parts[0].data),
                    value,
                    rest,
                    one.p_adjusted,
                    goes_with_size=one.is_foreseen and self._lens.excuse == Excuse.SIZE,
                    goes_with_risk=one.is_foreseen and self._lens.excuse == Excuse.RISK,
                    observed=observed,
                    expected=expected,
                )
            )
        return found


def _excuse(segment: Segment) -> str | None:
    if segment.goes_with_risk:
        return Excuse.RISK.value
    return Excuse.SIZE.value if segment.goes_with_size else None
