"""The decile table: a breakdown by tenth of one model's prediction, the highest first."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from metrics.analyses.breakdown.levels import Levels
from metrics.analyses.breakdown.shift import TENTHS, tenth_edges
from metrics.analyses.breakdown.view import Breakdown
from metrics.analyses.grouping import Grouping, Part
from metrics.analyses.segments.lens import Lens, Outlook
from metrics.base.arrays import Floats, add_up, ratio, weighted
from metrics.base.errors import InputError
from metrics.base.memo import kept_on, memo
from metrics.base.text import amount, number, percent, quoted
from metrics.present.tables import Cell, Heading
from metrics.scoring.scorer import Scorer
from metrics.study import Study

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

TENTH = "tenth"
_COLUMNS = {
    "capture": (Heading("Captured", "The share of all outcomes in this tenth and those above it.", "so far"), percent),
    "lift": (Heading("Lift", "The mean outcome in this tenth, over that in all rows."), number),
    "cumulative_lift": (Heading("Cumulative lift", "The same, for this tenth and those above it."), number),
}


class Tenths(Breakdown):
    """Each holds a tenth of the rows, or of their weight. Equal predictions stay together, so there may be fewer."""

    def __init__(self, result: Evaluation, model: str | None, reference: str | None, metric: str | None) -> None:
        self.scorer = result.scorer(model)
        levels = _tenths_of(result.study, result.task.lens, self.scorer.name)
        super().__init__(result, TENTH, levels, reference, metric)
        self._own = _outlook_of(result.task.lens, self.scorer)

    def figures(self) -> dict[str, Floats]:
        """For each tenth. They are kept with the levels, since each run of a page makes its breakdown anew."""
        found: dict[str, Floats] = kept_on(self._levels).get(Tenths, self._figures)
        return found

    def _figures(self) -> dict[str, Floats]:
        """Capture and lift need outcomes that add up to a whole, so none may be negative."""
        codes, count, weights = self._levels.codes, len(self.levels), self.scorer.data.weights
        predicted = [self._own.predicted[level.rows] * (-1 if self._own.is_negated else 1) for level in self.levels]
        sizes = add_up(codes, weights, count)
        found = {"weight": sizes, "from": np.array([own.min() for own in predicted])}
        found["to"] = np.array([own.max() for own in predicted])
        if self._own.adds_up():
            shares = add_up(codes, weighted(self._own.observed, weights), count)
            shares, sizes = shares / shares.sum(), sizes / sizes.sum()
            found["capture"] = shares.cumsum() / shares.cumsum()[-1]
            found["lift"], found["cumulative_lift"] = (
                ratio(shares, sizes),
                ratio(found["capture"], sizes.cumsum()).round(14),
            )
        return found

    def usual_metrics(self, model: str | None = None, metric: str | None = None) -> list[str]:
        """Within a tenth there is little left to rank, so only the level of the predictions is judged."""
        if self._result.settings.show:
            return self._result.scoreboard().shown()
        return [key for key in self._result.task.lens.validated if self._is_supplied(key, self.scorer)]

    def sentence(self, model: str | None = None, metric: str | None = None) -> str:
        name, figures, observed = quoted(self.scorer.name), self.figures(), self._own.mean_observed
        if len(self.levels) < 2:
            return f"{name} predicts the same for nearly every row, so there are no tenths to compare."
        ends = [
            observed.show(level.estimate(observed, self.scorer).value) for level in (self.levels[0], self.levels[-1])
        ]
        what = f"mean {quoted(self.scorer.data.actual_name)}" if not observed.is_percent else "observed rate"
        share = percent(figures["weight"][0] / figures["weight"].sum(), 2)
        by = "prediction" if self._own.ranks_outcomes else "confidence"
        top, bottom = ("lowest", "highest") if self._own.is_negated else ("top", "bottom")
        said = (
            f"The {what if self._own.ranks_outcomes else observed.in_sentence} is {ends[0]} in the {top} {share} by "
            f"the {by} of {name}, and {ends[1]} at the {bottom}."
        )
        if "capture" in figures:
            capture, lift = percent(figures["capture"][0]), number(figures["lift"][0])
            said += f" The {top} holds {capture} of the total, a lift of {lift}."
        return said

    def caption(self, model: str | None = None, keys: Sequence[str] = ()) -> str:
        weight = self.scorer.data.weight
        first = "lowest scores" if self._own.is_negated else "highest predictions"
        said = f"Tenths of the {f'total {quoted(weight.name)}' if weight else 'rows'}, the {first} first."
        if len(self.levels) < TENTHS:
            said += f" Equal predictions stay together, which leaves {len(self.levels)}."
        return f"{said} {super().caption(model, keys)}"

    def to_dict(self) -> dict[str, Any]:
        found: dict[str, Any] = {**super().to_dict(), "model": self.scorer.name}
        for place, level in enumerate(found["levels"].values()):
            level |= dict.fromkeys(_COLUMNS) | {key: float(own[place]) for key, own in self.figures().items()}
        return found

    def _scorer(self, model: str | None) -> Scorer:
        return self.scorer if model is None else super()._scorer(model)

    def _shows_stability(self, scorer: Scorer) -> bool:
        return False

    def _more_columns(self, scorer: Scorer) -> dict[Heading, list[Cell]]:
        figures, weight = self.figures(), scorer.data.weight
        show = self._own.mean_predicted.show if self._own.mean_predicted else number
        spans = [f"{show(low)} to {show(high)}" for low, high in zip(figures["from"], figures["to"], strict=True)]
        shown = _COLUMNS | ({"weight": (Heading("Weight", hint=weight.name), amount)} if weight else {})
        columns = {
            heading: [Cell(written(value), value) for value in figures[key].tolist()]
            for key, (heading, written) in shown.items()
            if key in figures
        }
        return columns | {Heading("Predictions"): [Cell(span, span) for span in spans]}


def _outlook_of(lens: Lens[Any], scorer: Scorer) -> Outlook:
    if (outlook := lens.outlook(scorer)) is None:
        raise InputError(f"Tenths need an amount or a score for each row, and {quoted(scorer.name)} has none.")
    return outlook


@memo(most=1)
def _tenths_of(study: Study[Any], lens: Lens[Any], model: str) -> Levels:
    predicted = _outlook_of(lens, study.scorer(model)).predicted
    edges = tenth_edges(predicted, study.data.weights)
    edges = edges[edges < predicted.max()]
    parts = [Part(str(place + 1), ()) for place in range(len(edges) + 1)]
    return Levels(study, lens, Grouping(TENTH, len(edges) - np.searchsorted(edges, predicted), parts, []))
