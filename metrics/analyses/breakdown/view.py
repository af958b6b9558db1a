"""The metrics of each level of one column. Each level is scored as a data set of its own, at the same thresholds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from metrics.analyses.as_json import FORMAT
from metrics.analyses.breakdown import gaps, shift, unscored
from metrics.analyses.breakdown.charts import line_chart
from metrics.analyses.breakdown.columns import period_names
from metrics.analyses.breakdown.gaps import Gap
from metrics.analyses.breakdown.levels import Level, Levels
from metrics.analyses.breakdown.unscored import Unscored
from metrics.analyses.doubts import as_blocks
from metrics.analyses.segments.lens import Outlook
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.parallel import side_by_side
from metrics.base.text import amount, listing, number, p_value, quoted
from metrics.charts import theme
from metrics.charts.estimates import Mark, grouped_interval_chart
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.inference.intervals import Estimate
from metrics.present.blocks import Block
from metrics.present.display import Displayed
from metrics.present.rows import Rows
from metrics.present.tables import Cell, FigureTable, Heading, Row, metric_cells
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

_MOST_MARKS = 120
_DIGITS = 3  # more would be noise beside a level's interval
_PSI_HELP = (
    "Population stability index: how far the predictions have shifted among the tenths of the reference level. "
    + shift.SCALE
)


class Breakdown(Displayed):
    """Wherever a model or a metric can be named, the default is the leader, or the breakdown's own metric."""

    def __init__(
        self, result: Evaluation, column: str, levels: Levels, reference: str | None = None, metric: str | None = None
    ) -> None:
        self._result = result
        self._levels = levels
        self.column = column
        self.levels = levels.each
        self.metric = result.metrics[metric] if metric else result.metric
        self.reference = None if reference is None else self.level(str(reference))
        self.is_over_time = column in period_names(result.data)
        self._in_order: Sequence[Level | Unscored] = unscored.every_period(levels) if self.is_over_time else self.levels
        self.unscored = [one for one in self._in_order if isinstance(one, Unscored)]

    # The figures.

    def level(self, label: str) -> Level:
        by_label = {level.label: level for level in self.levels}
        if label not in by_label:
            message = (
                f"{quoted(self.column)} has no level {quoted(label)}. Its levels are {listing(list(by_label), 12)}."
            )
            raise InputError(message, option="reference_level", choices=by_label)
        return by_label[label]

    def estimates(self, metric: Metric, scorer: Scorer) -> dict[Level, Estimate]:
        """Of a model, or of one of the study's baselines."""
        found = side_by_side(lambda level: level.estimate(metric, scorer), self.levels, len(self._result.data))
        return dict(zip(self.levels, found, strict=True))

    @memo
    def stability(self, scorer: Scorer) -> list[float] | None:
        """Each level's PSI against the reference, or else the first. None for a model that gives no number."""
        if (outlook := self._outlook(scorer)) is None:
            return None
        base = self.levels.index(self._base())
        return list(map(float, shift.stability(outlook.predicted, scorer.data.weights, self._levels.codes, base)))

    @memo
    def outlooks(self, scorer: Scorer) -> dict[Unscored, tuple[float | None, float]]:
        """The mean prediction and the PSI of each period that could not be scored, but that this model predicts."""
        if not self.unscored or (outlook := self._outlook(scorer)) is None:
            return {}
        base, found = self._base().rows, {}
        for period in self.unscored:
            if len(data := period.predicted_by(scorer.name)):
                values = self._result.task.lens.predicted(data.models[0])
                weights = None if scorer.data.weights is None else np.r_[scorer.data.weights[base], data.weights]
                codes = np.repeat([0, 1], [len(base), len(data)])
                index = shift.stability(np.r_[outlook.predicted[base], values], weights, codes, 0)[1]
                mean = float(np.average(values, weights=data.weights)) if outlook.mean_predicted else None
                found[period] = mean, float(index)
        return found

    def rows(self, label: str) -> Rows:
        data = self._result.data
        return Rows(data.frame, self.level(label).rows, leading=(data.actual_name,))

    def usual_metrics(self, model: str | None = None, metric: str | None = None) -> list[str]:
        """This metric, then those that levels are compared by, and the one that ranks the models."""
        return list(dict.fromkeys([self._metric(metric).key, *self._compared(model), self.metric.key]))

    @memo
    def opening_metric(self, model: str | None = None) -> str:
        """Of those that levels are compared by, the one with the clearest gap. Over time, the scoreboard's."""
        if self.is_over_time or self._result.settings.metric or not (keys := self._compared(model)):
            return self.metric.key
        clear = {key: gap.p_adjusted or 0 for key in keys if (gap := self._clear_gap(model, key, len(keys)))}
        return min(clear, key=clear.__getitem__, default=keys[0])

    # Tables.

    @memo
    def table(self, metric: str | None = None) -> FigureTable:
        """One metric, with a column for each leading model."""
        chosen, models = self._metric(metric), [one for one in self._result.scorers if one in self._result.leading()]
        by_model = [self.estimates(chosen, scorer) for scorer in models]
        rows = [
            Row(level.label, [_size(level), *metric_cells(chosen, [own[level] for own in by_model], len(models))])
            for level in self.levels
        ]
        headings = [Heading(scorer.name, hint=chosen.name) for scorer in models]
        return FigureTable(self.column, [Heading("Rows"), *headings], rows)

    def model_table(self, model: str | None = None, keys: Sequence[str] = ()) -> FigureTable:
        """One model, with a column for each metric, beside its mean prediction and the mean outcome."""
        scorer = self._scorer(model)
        columns = {Heading("Rows"): list(map(_size, self.levels))}
        for metric in (*self._means(scorer), *map(self._metric, keys or self.usual_metrics(model))):
            found = self.estimates(metric, scorer).values()
            if all(heading.name != metric.name for heading in columns):
                columns[Heading(metric.name, metric.help)] = metric_cells(metric, list(found), most_digits=_DIGITS)
        columns |= self._more_columns(scorer)
        cells = dict[Level | Unscored, Sequence[Cell]](
            zip(self.levels, zip(*columns.values(), strict=True), strict=True)
        )
        for period, (mean, index) in self.outlooks(scorer).items():
            size = len(period.predicted_by(scorer.name))
            means = [] if mean is None else [Cell(self._means(scorer)[0].show(mean), mean)]
            known = [Cell(amount(size), size), *means, Cell("not scored")]
            cells[period] = [*known, *[Cell("")] * (len(columns) - len(known) - 1), self._psi_cell(index, size)]
        rows = [Row(one.label, cells[one]) for one in self._in_order if one in cells]
        return FigureTable(self.column, list(columns), rows)

    def gap_table(self, model: str | None = None, keys: Sequence[str] = ()) -> FigureTable:
        """For each metric the two extremes, and any clear gap that they hide; or each level against the reference."""
        scorer, metrics = self._scorer(model), list(map(self._metric, keys or self.usual_metrics(model)))
        if self.reference is not None:
            each = {metric: gaps.against(self.estimates(metric, scorer), self.reference) for metric in metrics}
            rows = [
                Row(one.label, [cell for metric in metrics for cell in _against(metric, each[metric].get(one.label))])
                for one in self.levels
                if one is not self.reference
            ]
            headings = [
                heading
                for metric in metrics
                for heading in (Heading(metric.name, hint="difference"), Heading(f"{metric.name} ratio"))
            ]
            return FigureTable(f"Against {self.reference.label}", headings, rows)
        rows = [
            Row(metric.name + remark, _extremes(metric, gap))
            for metric in metrics
            for gap, remark in zip(
                gaps.worth_telling(self.estimates(metric, scorer))[::-1], ("", ", widest clear gap"), strict=False
            )
        ]
        headings = [Heading(name) for name in ("Lowest", "Highest", "Difference")]
        headings += [Heading("Ratio", hint="lowest / highest"), Heading("Adjusted p")]
        return FigureTable("Gap", headings, rows)

    # Words.

    def sentence(self, model: str | None = None, metric: str | None = None) -> str:
        scorer, chosen = self._scorer(model), self._metric(metric)
        estimates, subject = self.estimates(chosen, scorer), f"The {chosen.in_sentence} of {quoted(scorer.name)}"
        if len(self.levels) < 2:
            return f"All the scored rows have one {quoted(self.column)}, so there is nothing to compare."
        if self.reference is None:
            gap, *wider = gaps.worth_telling(estimates) or (None,)
        else:
            others, wider = gaps.against(estimates, self.reference).values(), []
            gap = max(others, key=lambda one: (one.is_clear, abs(one.difference)), default=None)
        if gap is None:
            why = next((found.note for found in estimates.values() if found.value is None), "")
            return f"{subject} is undefined in too many levels of {quoted(self.column)} to compare them. {why}"
        if not gap.difference:
            return f"{subject} is {chosen.show(gap.values[0])} at every level of {quoted(self.column)} that has one."
        ratio = "" if gap.ratio is None else f" and a ratio of {number(gap.ratio)}"
        said = (
            f"{subject} is {chosen.show(gap.values[0])} where {self.column} is {quoted(gap.level)} and "
            f"{chosen.show(gap.values[1])} where it is {quoted(gap.other)}: a gap of "
            f"{chosen.show_difference(abs(gap.difference))}{ratio}. "
        )
        if gap.p_adjusted is None:
            return f"{said}It cannot be tested."
        verdict = "That is more than chance" if gap.is_clear else "Chance could explain that"
        said += f"{verdict} ({p_value(gap.p_adjusted)})."
        return said + "".join(
            f" Chance could explain the wider gap between {quoted(one.level)} and {quoted(one.other)}."
            for one in wider
            if one
        )

    def about_unscored(self, model: str | None = None) -> str:
        said, scorer = unscored.in_words(self.unscored), self._scorer(model)
        large = {
            period.label: index
            for period, (_, index) in self.outlooks(scorer).items()
            if index > max(shift.LARGE, shift.by_chance(len(period.predicted_by(scorer.name)), len(self._base().rows)))
        }
        if large:
            indices = listing([f"{index:.3f} in {quoted(label)}" for label, index in large.items()], 3)
            said += f" The predictions show a large shift from {quoted(self._base().label)}: PSI is {indices}."
        return said

    def other_gaps(self, model: str | None = None, metric: str | None = None) -> str:
        """Which of the other usual metrics differ between the levels, allowing for how many they are."""
        others = self.usual_metrics(model, metric)[1:]
        clear = [self._metric(key).in_sentence for key in others if self._clear_gap(model, key, len(others))]
        return f"There {'are clear gaps' if len(clear) > 1 else 'is a clear gap'} in {listing(clear)}." if clear else ""

    def caption(self, model: str | None = None, keys: Sequence[str] = ()) -> str:
        scorer, unit = self._scorer(model), max(self.levels, key=lambda level: len(level.rows)).study().design().unit
        reads_setting = any(self._metric(key).needs.reads_setting for key in keys or self.usual_metrics(model))
        said = [
            f"For {quoted(scorer.name)}.",
            self._result.task.lens.setting_in_words(scorer) if reads_setting else "",
            f"The 95% intervals come from each level's own units (in the largest, {unit}), and about one in twenty "
            "will miss.",
            f"PSI is the shift in the predictions from {quoted(self._base().label)}. {shift.SCALE}"
            if self._shows_stability(scorer)
            else "",
        ]
        return " ".join(filter(None, said))

    def gap_caption(self) -> str:
        allows = "picking the two extremes" if self.reference is None else "the number of levels"
        return f"p allows for {allows}, but not for looking at several metrics. A gap does not say what causes it."

    # Charts.

    @memo
    def chart(self, metric: str | None = None, baselines: Sequence[Scorer] = (), as_lines: bool = False) -> Figure:
        """One metric for the leading models, and for any baselines of the study that are given, as a tuple."""
        chosen, result = self._metric(metric), self._result
        drawn = result.leading()[: max(1, _MOST_MARKS // (1 if as_lines else len(self.levels)))]
        remark = f". The first {len(drawn)} of {len(result.scorers)} models" if len(drawn) < len(result.scorers) else ""
        series = [
            self._marks(one.name, chosen, one, result.colour(one))
            for one in (*(one for one in result.scorers if one in drawn), *baselines)
        ]
        return self._drawn(f"{chosen.name} by {self.column}", series, chosen.axis_title, chosen, as_lines, remark)

    def has_means(self, model: str | None = None) -> bool:
        return bool(self._means(self._scorer(model)))

    @memo
    def means_chart(self, model: str | None = None) -> Figure:
        """The mean outcome with its interval, and one model's mean prediction."""
        scorer = self._scorer(model)
        means = self._means(scorer)
        colours = (theme.NEUTRAL, self._result.colour(scorer))
        series = [self._marks(one.name, one, scorer, colour) for one, colour in zip(means[::-1], colours, strict=False)]
        name = short_name(scorer.name, self._result.names)
        title = f"{' and '.join(one.name.lower() for one in means).capitalize()}, for {name}"
        y = "Share of rows" if means[0].is_percent else f"Mean of {self._result.data.actual_name}"
        return self._drawn(title, series, y, means[0], False, "")

    def to_dict(self) -> dict[str, Any]:
        result = self._result
        scorers = [*result.scorers, *result.study.baselines()]
        found = {one: {key: self.estimates(metric, one) for key, metric in result.metrics.items()} for one in scorers}

        def scores(level: Level, are_baselines: bool) -> dict[str, Any]:
            chosen = (one for one in scorers if one.is_baseline == are_baselines)
            return {one.name: {key: asdict(own[level]) for key, own in found[one].items()} for one in chosen}

        def each_metric(written: Callable[[gaps.Estimates], Any]) -> dict[str, Any]:
            return {one.name: {key: written(own) for key, own in found[one].items()} for one in result.scorers}

        def from_reference(estimates: gaps.Estimates) -> dict[str, Any]:
            others = gaps.against(estimates, self._base())
            return {label: _written(gap) for label, gap in others.items()}

        levels = {
            level.label: {
                "rows": len(level.rows),
                "filter": list(level.conditions),
                "unit": level.study().design().unit,
                "models": scores(level, False),
                "baselines": scores(level, True),
                "predictions": {one.name: self._about_predictions(place, one) for one in result.scorers},
            }
            for place, level in enumerate(self.levels)
        }
        return {
            "format": FORMAT,
            "column": self.column,
            "warnings": result.warnings(),
            "thresholds": result.thresholds,
            "levels": levels,
            "unscored": {one.label: self._about_unscored(one) for one in self.unscored},
            "gaps": each_metric(lambda estimates: _written_widest(gaps.widest(estimates))),
            "reference": self.reference and self.reference.label,
            "against_reference": self.reference and each_metric(from_reference),
        }

    def summary(self) -> list[Block]:
        from metrics.analyses.breakdown.sections import in_full  # which imports this file

        return [*as_blocks(self._result), *in_full(self._result, self)]

    def _scorer(self, model: str | None) -> Scorer:
        return self._result.scorer(model)

    def _base(self) -> Level:
        return self.reference or self.levels[0]

    def _compared(self, model: str | None) -> list[str]:
        """Those that were asked for, or else those that the task compares levels by."""
        result, scorer, lens = self._result, self._scorer(model), self._result.task.lens
        keys = [
            key for key in (lens.monitored if self.is_over_time else lens.compared) if self._is_supplied(key, scorer)
        ]
        if result.settings.show or not keys:
            return result.scoreboard().shown()[: None if result.settings.show else 4]
        if (outlook := self._outlook(scorer)) and outlook.adds_up():
            keys += [key for key in lens.validated if key not in keys and self._is_supplied(key, scorer)]
        return keys

    def _clear_gap(self, model: str | None, key: str, metrics: int) -> Gap | None:
        """One that is still clear among so many metrics, and that the table of gaps therefore shows as clear."""
        estimates = self.estimates(self._metric(key), self._scorer(model))
        if self.reference is None:
            return gaps.clearest(estimates, metrics)
        tested = [one for one in gaps.against(estimates, self.reference).values() if one.p_adjusted is not None]
        among_all = (replace(one, p_adjusted=(one.p_adjusted or 0) * metrics) for one in tested)
        return min((one for one in among_all if one.is_clear), key=lambda one: one.p_adjusted or 0, default=None)

    def _is_supplied(self, key: str, scorer: Scorer) -> bool:
        return key in self._result.metrics and scorer.supplies(self._result.metrics[key].needs)

    def _metric(self, key: str | None) -> Metric:
        return self._result.metrics[key] if key else self.metric

    def _outlook(self, scorer: Scorer) -> Outlook | None:
        return self._result.task.lens.outlook(scorer)

    @memo
    def _means(self, scorer: Scorer) -> list[Metric]:
        outlook = self._outlook(scorer)
        return [one for one in (outlook.mean_predicted, outlook.mean_observed) if one] if outlook else []

    def _about_predictions(self, place: int, scorer: Scorer) -> dict[str, float | None]:
        means = {one.key: self.levels[place].estimate(one, scorer).value for one in self._means(scorer)}
        indices = self.stability(scorer)
        return {"mean_predicted": None, "mean_observed": None} | means | {"psi": indices[place] if indices else None}

    def _about_unscored(self, period: Unscored) -> dict[str, Any]:
        found = {one.name: self.outlooks(one).get(period, (None, None)) for one in self._result.scorers}
        predictions = {name: {"mean_predicted": mean, "psi": index} for name, (mean, index) in found.items()}
        return {"rows": len(period.data), "predictions": predictions}

    def _shows_stability(self, scorer: Scorer) -> bool:
        return bool((self.is_over_time or self.reference) and self.stability(scorer))

    def _more_columns(self, scorer: Scorer) -> dict[Heading, list[Cell]]:
        if not self._shows_stability(scorer):
            return {}
        cells = [
            Cell("", index) if level is self._base() else self._psi_cell(index, len(level.rows))
            for level, index in zip(self.levels, self.stability(scorer) or (), strict=True)
        ]
        return {Heading("PSI", _PSI_HELP, f"against {self._base().label}"): cells}

    def _psi_cell(self, index: float, rows: int) -> Cell:
        if shift.SOME <= index < shift.by_chance(rows, len(self._base().rows)):
            return Cell(f"{index:.3f}", index, note="With so few rows, chance alone can give a PSI this large.")
        size = "large shift" if index > shift.LARGE else "some shift" if index >= shift.SOME else ""
        return Cell(f"{index:.3f}", index, interval=size)

    def _marks(self, name: str, metric: Metric, scorer: Scorer, colour: str) -> list[Mark]:
        """A period that could not be scored keeps its place, and has only a mean prediction."""
        found = dict[Level | Unscored, Estimate](self.estimates(metric, scorer).items())
        if metric.key == "mean_predicted":
            found |= {period: Estimate(mean) for period, (mean, _) in self.outlooks(scorer).items()}
        return [
            Mark(name, one.value, one.low, one.high, colour, metric.show(one.value), scorer.is_baseline)
            for one in (found.get(period, Estimate(None)) for period in self._in_order)
        ]

    def _drawn(
        self, title: str, series: list[list[Mark]], y: str, metric: Metric, as_lines: bool, remark: str
    ) -> Figure:
        by_level = dict(zip(self._in_order, zip(*series, strict=True), strict=True))
        if as_lines or (self.is_over_time and len(by_level) > 2):
            groups = {level.label: marks for level, marks in by_level.items()}
            has_bands = any(mark.low is not None and not mark.is_baseline for marks in series for mark in marks)
            bands = "Bands are 95% intervals" if has_bands else "Without intervals"
            return line_chart(title, groups, self.column, y, metric.is_percent, bands + remark)
        groups = {f"{level.label} ({len(level.rows):,})": marks for level, marks in by_level.items()}
        subtitle = f"Lines are 95% intervals{remark}"
        return grouped_interval_chart(title, groups, f"{self.column} (rows)", y, metric.is_percent, subtitle)


def _size(level: Level) -> Cell:
    return Cell(amount(len(level.rows)), len(level.rows))


def _extremes(metric: Metric, gap: Gap) -> list[Cell]:
    ends = zip(gap.values, (gap.level, gap.other), strict=True)
    return [
        *(Cell(label, label, interval=metric.show(value)) for value, label in ends),
        Cell(metric.show_difference(abs(gap.difference)), abs(gap.difference)),
        Cell(number(gap.ratio), gap.ratio),
        Cell(p_value(gap.p_adjusted), gap.p_adjusted),
    ]


def _against(metric: Metric, gap: Gap | None) -> list[Cell]:
    if gap is None:
        return [Cell(number(None))] * 2
    difference = ("+" if gap.difference > 0 else "") + metric.show_difference(gap.difference)
    return [Cell(difference, gap.difference, interval=p_value(gap.p_adjusted)), Cell(number(gap.ratio), gap.ratio)]


def _written(gap: Gap) -> dict[str, Any]:
    return {"difference": gap.difference, "ratio": gap.ratio, "p_adjusted": gap.p_adjusted}


def _written_widest(gap: Gap | None) -> dict[str, Any]:
    if gap is None:
        return dict.fromkeys(("difference", "ratio", "p_adjusted", "lowest", "highest"))
    return _written(gap) | {"difference": abs(gap.difference), "lowest": gap.level, "highest": gap.other}
