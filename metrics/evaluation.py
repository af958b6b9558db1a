"""The result that every front end reads. It computes on demand and remembers."""

from dataclasses import asdict
from typing import Any

import pandas as pd

from metrics.analyses.comparison import Comparison
from metrics.analyses.distribution.description import FORMAT
from metrics.analyses.distribution.variables import Variables
from metrics.analyses.doubts import doubts_of
from metrics.analyses.scoreboard import Scoreboard
from metrics.analyses.segments.view import Segments
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.text import counted, exact, listing
from metrics.intake.receipt import Entry, itemised
from metrics.scoring.scorer import RegressionScorer, Scorer
from metrics.settings import Goal
from metrics.standings import Standings
from metrics.task_names import TaskName
from metrics.tasks.classification.calibration.view import Reliability, has_probabilities
from metrics.tasks.classification.confusion.binary import BinaryClassification
from metrics.tasks.classification.confusion.multiclass import MulticlassClassification
from metrics.tasks.classification.scorer import ClassScorer
from metrics.tasks.classification.thresholds.view import ThresholdChoice
from metrics.tasks.regression.coverage import Coverage
from metrics.tasks.regression.residuals.view import Residuals
from metrics.tasks.regression.time.view import Forecast

_TASK_NAMES = {TaskName.REGRESSION: "regression", TaskName.BINARY: "two classes", TaskName.MULTICLASS: "{} classes"}
_COMPARED = ("a", "b", "difference", "low", "high", "p", "p_adjusted")


class Evaluation(Standings):
    @property
    def positive(self) -> str | None:
        return self.data.classes[self.data.positive] if self.data.task == TaskName.BINARY else None

    @property
    def notes(self) -> list[str]:
        notes = [entry.note for entry in self.data.receipt if not entry.is_routine]
        if (given := self.settings.margin) is not None and self.margin is not None and given != self.margin:
            notes.append(f"The margin of {exact(given)} is read as points, which is {exact(self.margin)}.")
        unused = self._unused_options()
        return notes + ([f"These options have no effect here: {listing(unused)}."] if unused else [])

    def subject(self) -> list[str]:
        """What is being scored, in a few phrases."""
        data = self.data
        rows = counted(len(data), "row") if len(data) == data.rows_read else f"{len(data):,} of {data.rows_read:,} rows"
        return [
            _TASK_NAMES[data.task].format(len(data.classes)),
            f"truth: {data.actual_name}",
            *([f"positive: {self.positive}"] if self.positive is not None else []),
            rows,
            *([f"weighted by {data.weight.name}"] if data.weight else []),
            *([f"only {listing(self.settings.filter)}"] if self.settings.filter else []),
        ]

    def doubts(self) -> list[Entry]:
        """Whatever may invalidate the answer, and so stands above it, with the options that settle it."""
        return doubts_of(self)

    def warnings(self) -> list[str]:
        return [entry.note for entry in self.doubts()]

    def prepare(self) -> None:
        """Work out now what the scoreboard will ask for."""
        self.warnings()
        self.verdict()
        self.scoreboard().table()
        self.findings()

    def receipt(self, most_each: int | None = None) -> pd.DataFrame:
        """Every row left out and value converted, with its line."""
        return itemised(self.data.receipt, most_each)

    @memo
    def scoreboard(self) -> Scoreboard:
        return Scoreboard(self)

    @memo
    def comparison(self) -> Comparison:
        return Comparison(self)

    def residuals(self, model: str | None = None) -> Residuals:
        """Of that model, or the leader."""
        if self.data.task != TaskName.REGRESSION:
            raise InputError("Residuals are for regression, and these are classes.")
        scorer = self.scorer(model)
        patterns = self.study.examiner.patterns(scorer.model)
        key = ("residuals", scorer.model)
        return self.study.views.get(key, lambda: Residuals(patterns, self.contest, self.colour(scorer)))

    @memo
    def classification(self, model: str | None = None) -> BinaryClassification | MulticlassClassification:
        scorer = self.scorer(model)
        if not isinstance(scorer, ClassScorer):
            raise InputError("A confusion matrix is for classes, and this is regression.")
        return (BinaryClassification if scorer.is_binary else MulticlassClassification)(self, scorer)

    @memo
    def segments(self) -> Segments:
        return Segments(self)

    @memo
    def threshold_choice(self, model: str | None = None) -> ThresholdChoice | None:
        """None without a goal, or for a model without scores. A filter does not affect it."""
        whole = self.whole or self
        scorer = whole.scorer(self.scorer(model).name)
        tuning = whole.tuning(scorer.model)
        return ThresholdChoice(whole, scorer, tuning) if tuning and isinstance(scorer, ClassScorer) else None

    def calibration(self, model: str | None = None) -> Reliability | None:
        """None for a model without probabilities."""
        scorer = self.scorer(model)
        if not isinstance(scorer, ClassScorer) or not has_probabilities(scorer):
            return None
        key = ("calibration", scorer.model)
        return self.study.views.get(key, lambda: Reliability(scorer, self.contest.design(), self.colour(scorer)))

    @memo
    def forecast(self, model: str | None = None) -> Forecast | None:
        """None without a time column."""
        scorer = self.scorer(model)
        return Forecast(self, scorer) if self.data.time and isinstance(scorer, RegressionScorer) else None

    @memo
    def coverage(self) -> Coverage:
        return Coverage(self)

    def variables(self) -> Variables:
        table = self.data.table
        assert table is not None
        conditions = self.settings.filter or ()
        return self.study.views.get("variables", lambda: Variables(table, self.data.spec, self.scorers, conditions))

    def to_frame(self) -> pd.DataFrame:
        """Every metric with its interval: a row for each model and baseline."""
        return self.scoreboard().table([metric.key for metric in self.available()]).to_frame()

    def to_dict(self) -> dict[str, Any]:
        design = self.contest.design()
        scorers = [*self.scorers, *self.contest.baselines()]
        scores = self._scores(scorers)
        return {
            "format": FORMAT,
            "task": self.data.task.value,
            "actual": self.data.actual_name,
            "positive": self.positive,
            "classes": list(self.data.classes),
            "rows": {"read": self.data.rows_read, "used": len(self.data)},
            "warnings": self.warnings(),
            "notes": self.notes,
            "columns": self.data.spec.to_dict(),
            **{
                role: marker and marker.name
                for role in ("weight", "group", "time")
                for marker in [getattr(self.data, role)]
            },
            "resampling": {"unit": design.unit, "caution": design.caution},
            "filter": list(self.settings.filter or ()),
            "metric": self.metric.key,
            "coverage": {model.name: model.coverage for model in self.data.models},
            "thresholds": {
                one.name: one.threshold for one in self.scorers if isinstance(one, ClassScorer) and one.is_binary
            },
            "models": dict(scores[: len(self.scorers)]),
            "baselines": dict(scores[len(self.scorers) :]),
            "comparisons": [
                {
                    "metric": gap.metric.key,
                    **{key: getattr(gap, key) for key in _COMPARED},
                    "verdict": gap.verdict.value,
                }
                for gap in self.comparisons()
            ],
            "contenders": self.contenders(),
            "verdict": self.verdict(),
            "findings": [asdict(finding) for finding in self.findings()],
        }

    def _unused_options(self) -> list[str]:
        has_scores = self.data.task == TaskName.BINARY and any(model.scores is not None for model in self.data.models)
        goal = self.aim.goal if self.aim and has_scores else None
        applies = {
            **dict.fromkeys(["threshold", "goal"], has_scores),
            **dict.fromkeys(["miss_cost", "false_alarm_cost"], goal == Goal.COST),
            "required": goal in (Goal.RECALL, Goal.PRECISION),
            "prevalence": goal is not None,
        }
        return [name for name, is_used in applies.items() if not is_used and getattr(self.settings, name) is not None]

    def _scores(self, scorers: list[Scorer]) -> list[tuple[str, dict[str, dict[str, Any]]]]:
        metrics = list(self.metrics.values())
        return [
            (scorer.name, {metric.key: asdict(found) for metric, found in zip(metrics, estimates, strict=True)})
            for scorer, estimates in zip(scorers, self.estimates(metrics, scorers), strict=True)
        ]

    def _repr_html_(self) -> str:
        return self.scoreboard().table().to_html()
