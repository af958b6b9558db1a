"""The threshold chosen for a goal, set against the obvious alternatives."""

import numpy as np

from metrics.base.memo import memo
from metrics.base.sums import Sums
from metrics.base.text import exact, number, percent, quoted
from metrics.charts.labels import short_name
from metrics.charts.theme import Figure
from metrics.present.tables import Cell, FigureTable, Heading, Row, plain_cell
from metrics.settings import Goal
from metrics.tasks.classification import counts
from metrics.tasks.classification.catalogue import binary
from metrics.tasks.classification.curves.curve import drawn_steps
from metrics.tasks.classification.log_odds.scale import scale_of
from metrics.tasks.classification.scorer import CutScorer
from metrics.tasks.classification.thresholds.charts import threshold_chart
from metrics.tasks.classification.thresholds.tuning import CASES, FOLDS, Tuning

_COUNTS = {"Found": counts.tp, "Missed": counts.fn, "False alarms": counts.fp}
_METRICS = {metric.key: metric for metric in binary.RATES}
_GOALS = {Goal.COST: "the least cost", Goal.F1: "the best F1", Goal.YOUDEN: "the best recall + specificity (Youden)"}
_RATES = {"precision": "PPV", "npv": "NPV", "recall": "Recall"}


class ThresholdChoice:
    def __init__(self, scorer: CutScorer, tuning: Tuning, colour: str) -> None:
        self._colour = colour
        self._scorer = scorer
        self._tuning = tuning
        self._aim = tuning.aim
        self._rates = _RATES | ({"f1": "F1"} if tuning.aim.goal == Goal.F1 else {})

    def sentence(self) -> str:
        tuning, aim, name = self._tuning, self._aim, quoted(self._scorer.name)
        best = tuning.at(tuning.best_step())
        goal = _GOALS.get(aim.goal) or f"a {aim.goal} of at least {percent(aim.required)}"
        choice = f"flag scores of {self._scorer.rule(tuning.threshold())}" if tuning.best_step() else "flag nobody"
        opening = f"For {goal} from {name}, {choice}."
        if not tuning.is_met():
            opening = f"No threshold of {name} reaches {goal}. The nearest is to {choice}."
        said, held_out = [opening], self._held_out()
        for measure, value in aim.measures(best).items():
            honest = (
                f", and {number(float(aim.measures(held_out)[measure]))} on rows that did not pick it"
                if held_out
                else ""
            )
            said.append(f"{measure}: {number(float(value))} here{honest}.")
        if not self._scorer.is_tuned:
            said.append("The threshold that was set by hand still stands in every other figure.")
        return " ".join(said)

    def caption(self) -> str:
        ranking = self._tuning.ranking
        in_file = ranking.positives / (ranking.positives + ranking.negatives)
        rate = (
            f"{percent(self._aim.prevalence)} positives"
            if self._aim.prevalence
            else f"the file's {percent(in_file)} positives"
        )
        return f"Per {CASES:,} cases at {rate}, before any filter. Held out: {FOLDS}-fold cross-validation."

    @memo
    def table(self) -> FigureTable:
        tuning, ranking = self._tuning, self._tuning.ranking
        options: dict[str, Sums | None] = {
            f"Chosen: {exact(tuning.threshold())}": tuning.at(tuning.best_step()),
            "Chosen, held out": self._held_out(),
            "At 0.5": tuning.at(ranking.step_at(0.5)) if self._scorer.model.are_probabilities else None,
            "Flag nobody": tuning.at(0),
            "Flag everybody": tuning.at(-1),
        }
        headings = [Heading("Cost")] if self._aim.goal == Goal.COST else []
        headings += [Heading(name) for name in _COUNTS]
        headings += [Heading(name, _METRICS[key].help) for key, name in self._rates.items()]
        return FigureTable(
            "Threshold", headings, [Row(name, self._cells(sums)) for name, sums in options.items() if sums]
        )

    @memo
    def chart(self) -> Figure:
        tuning = self._tuning
        steps = sorted({*drawn_steps(tuning.ranking, 600).tolist(), tuning.best_step()} - {0})
        positions = np.array(steps)
        measures = self._aim.measures(tuning.at(positions))
        title = f"{' and '.join(measures)} by threshold, {short_name(self._scorer.name, self._scorer.data.names)}"
        thresholds, scale = tuning.ranking.thresholds[positions - 1], scale_of(self._scorer.model)
        scale = scale and scale.widened([*thresholds, tuning.threshold()])
        return threshold_chart(title, thresholds, measures, tuning.threshold(), tuning.near_best(), self._colour, scale)

    def _held_out(self) -> Sums | None:
        return self._tuning.held_out(self._scorer.design.blockings[0])

    def _cells(self, sums: Sums) -> list[Cell]:
        amounts = [self._aim.cost(sums)] if self._aim.goal == Goal.COST else []
        amounts += [count(sums) for count in _COUNTS.values()]
        rates = [plain_cell(_METRICS[key], sums) for key in self._rates]
        return [*(Cell(number(float(value)), float(value)) for value in amounts), *rates]
