"""How each model does in each series."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from scipy import special

from metrics.analyses.scoreboard import ExtraColumn
from metrics.base.arrays import Array, Floats, Ints
from metrics.base.memo import memo
from metrics.base.text import counted, quoted
from metrics.inference.design import time_steps
from metrics.inference.significance import ALPHA
from metrics.intake.predictions import Predictions
from metrics.intake.table import unique_name
from metrics.present.tables import Heading
from metrics.scoring.differences import Verdict
from metrics.scoring.metric import Direction
from metrics.tasks.regression.scorer import AmountScorer
from metrics.tasks.regression.time.parts import metric_for_parts, values_in
from metrics.tasks.regression.time.record import record_of
from metrics.tasks.regression.time.scaled import SCALED, series_of

if TYPE_CHECKING:
    from metrics.tasks.regression.evaluation import RegressionEvaluation

SERIES = "Series"
_TIE = -1


class BySeries:
    def __init__(self, result: RegressionEvaluation) -> None:
        self._result = result
        self._series = series_of(result.data)
        self.metric = metric_for_parts(result)
        self._models = [one for one in result.scorers if one.supplies(self.metric.needs)]
        self._baseline = result.study.hardest_baseline(self.metric)

    @memo(most=4)
    def worst_first(self, scorer: AmountScorer) -> dict[str, int]:
        """Each series' name with its code."""
        names = _names(self._result.data)
        codes = np.fromiter(names, np.int64)
        order = np.argsort(-self._badness(scorer)[codes], kind="stable")
        return {names[code]: code for code in codes[order].tolist()}

    def sentence(self, scorer: AmountScorer, subject: str = "It") -> str:
        """Counts, and no test: series can share their luck."""
        said, caveat = [], ""
        if len(self._models) > 1:
            winners, judged = self._winners()
            if judged and scorer in self._models:
                wins = np.count_nonzero(winners == self._models.index(scorer))
                said.append(f"is best in {wins:,} of {counted(judged, 'series', 'series')}")
                caveat = self._why_unsettled(scorer, int(wins), judged)
        if self._baseline is not None and (known := ~np.isnan(leads := self._leads(scorer, self._baseline))).any():
            wins, judged = np.count_nonzero(leads > 0), int(known.sum())
            said.append(f"beats the {self._baseline.name} in {wins:,} of {judged:,}{'' if said else ' series'}")
        by = "" if self.metric is self._result.metric else f" by {self.metric.in_sentence}"
        return f"{subject} {', and '.join(said)}{by}.{caveat}" if said else ""

    def column(self) -> ExtraColumn | None:
        """For the scoreboard."""
        if len(self._models) < 2:
            return None
        winners, judged = self._winners()
        wins = np.bincount(winners[winners != _TIE], minlength=len(self._models))
        about = f"The series in which it has the best {self.metric.in_sentence} of the models. A tie counts for none."
        texts = (f"{count:,} of {judged:,}" for count in wins)
        return ExtraColumn(Heading("Best in", about, "series"), dict(zip(self._models, texts, strict=True)))

    @memo(most=2)
    def frame(self, scorer: AmountScorer) -> pd.DataFrame:
        """In the order of `worst_first`."""
        named, metrics = self.worst_first(scorer), self._result.metrics
        codes = np.fromiter(named.values(), np.int64)
        columns = {SERIES: list(named), "Rows": np.bincount(self._series.codes)[codes]}
        for metric in dict.fromkeys([self.metric, *(metrics[key] for key in ("rmsse", "mase", "wmape", "bias"))]):
            columns[metric.name] = values_in(scorer, metric, self._series)[codes]
        if len(self._models) > 1:
            columns["Winner"] = self._winners_with_baselines()[codes]
        if self._baseline is not None:
            leads = self._leads(scorer, self._baseline)[codes]
            outcomes = np.select([leads > 0, leads < 0, leads == 0], ["yes", "no", "tie"], "")
            columns[f"Beats the {self._baseline.name}"] = np.where(np.isnan(leads), np.array(None), outcomes)
        return pd.DataFrame(columns)

    def caption(self, scorer: AmountScorer) -> str:
        winner = " The winner is the best model, unless a baseline beats them all." * (len(self._models) > 1)
        return f"The figures are those of {quoted(scorer.name)}, worst first.{winner} Click a row to open its series."

    def _why_unsettled(self, scorer: AmountScorer, wins: int, judged: int) -> str:
        """Where a count that looks decisive stands beside a verdict that is not."""
        result, contenders = self._result, self._result.contenders()
        looks_decisive = 2 * special.bdtrc(wins - 1, judged, 0.5) < ALPHA
        if not looks_decisive or len(contenders) < 2 or contenders[0] != scorer.name:
            return ""
        if all(result.between(scorer.name, rival).verdict == Verdict.EQUIVALENT for rival in contenders[1:]):
            return ""
        reasons = []
        if result.design.periods is not None and result.data.time is not None:
            times = counted(time_steps(result.data.time.values)[1], "time")
            reasons.append(f"the series share the same {times}, and one long spell of luck can favour a model in all")
        if result.metric not in SCALED and result.study.has_uneven_series():
            reasons.append(f"{result.metric.in_sentence} does not count large and small series alike")
        return f" That does not settle which model is best: {'; and '.join(reasons)}." if reasons else ""

    def _winners_with_baselines(self) -> Array:
        """Each series' winner, by name."""
        names: Array = np.array([*(one.name for one in self._models), "tie"], object)[self._winners()[0]]
        names[np.isnan(self._badness(self._models[0]))] = None
        best = np.full(self._series.count, np.inf)
        for baseline in self._result.study.fair_baselines():
            own = self._badness(baseline)
            wins = (own < best) & np.all([self._leads(model, baseline) < 0 for model in self._models], axis=0)
            names[wins], best[wins] = f"{baseline.name} (baseline)", own[wins]
        return names

    def _badness(self, scorer: AmountScorer) -> Floats:
        values = values_in(scorer, self.metric, self._series)
        return {Direction.HIGHER: -values, Direction.NEAREST_ZERO: abs(values)}.get(self.metric.direction, values)

    def _leads(self, scorer: AmountScorer, baseline: AmountScorer) -> Floats:
        return self._badness(baseline) - self._badness(self._result.study.on_rows_of(baseline, scorer))

    @memo
    def _winners(self) -> tuple[Ints, int]:
        """Each series' best model, by its place; and the number of series that have a score."""
        best, winners = np.full(self._series.count, np.inf), np.full(self._series.count, _TIE)
        for place, scorer in enumerate(self._models):
            own = self._badness(scorer)
            winners = np.select([own < best, own == best], [place, _TIE], winners)
            best = np.fmin(best, own)
        return winners, int(np.isfinite(best).sum())


@memo
def _names(data: Predictions) -> dict[int, str]:
    codes, firsts = np.unique(series_of(data).codes, return_index=True)
    parts = [column.written(data.table_rows(firsts)) for column in record_of(data)[0].named_by]
    named: dict[str, int] = {}
    for code, *name in zip(codes.tolist(), *parts, strict=True):
        named[unique_name(" · ".join(name) or "(empty)", named)] = code
    return {code: name for name, code in named.items()}
