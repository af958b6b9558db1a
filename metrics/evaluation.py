"""The models under one set of options: the result that every front end reads. It computes on demand and remembers."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Any, Self

import pandas as pd

from metrics.analyses import as_json, many_models, options, sections, summary, verdict
from metrics.analyses.breakdown.change import CHANGED, changes
from metrics.analyses.breakdown.choice import breakdown_of
from metrics.analyses.breakdown.view import Breakdown
from metrics.analyses.comparison import Comparison
from metrics.analyses.distribution.variables import Variables, WorkedOut, variables_of
from metrics.analyses.doubts import doubts_of
from metrics.analyses.folds.view import Folds
from metrics.analyses.folds.words import experiment_in_words
from metrics.analyses.scoreboard import ExtraColumn, Scoreboard
from metrics.analyses.segments.lens import Lens
from metrics.analyses.segments.view import Segments
from metrics.base.errors import InputError
from metrics.base.memo import memo
from metrics.base.parallel import side_by_side
from metrics.base.text import counted, listing, quoted
from metrics.charts import theme
from metrics.finding import Finding
from metrics.inference.intervals import Estimate
from metrics.intake.filters import in_words
from metrics.intake.receipt import Entry, itemised
from metrics.origin import Origin
from metrics.present.blocks import Block, Medium
from metrics.present.display import Displayed
from metrics.present.markdown import as_markdown
from metrics.present.rows import Rows
from metrics.present.section import Section
from metrics.scoring.differences import Difference, Verdict, judged
from metrics.scoring.metric import Metric
from metrics.scoring.scorer import Scorer
from metrics.settings import Settings
from metrics.study import Study
from metrics.targets import Targets
from metrics.task import Task


class Evaluation(Displayed):
    """Each task has its own kind, which fills in the first group of methods and adds its own views."""

    origin: Origin
    _targets: Targets | None = None

    def __init__(
        self,
        task: Task,
        study: Study[Any],
        settings: Settings,
        unfiltered: Self | None = None,
        extra_metrics: Sequence[Metric] = (),
    ) -> None:
        self.task = task
        self.study = study
        self.data = study.data
        self.design = study.design()
        self.settings = settings
        self.names = study.data.names
        self._unfiltered = unfiltered
        self._extra_metrics = extra_metrics
        options.check(settings, task.name, self.names)
        options.check_own(task, extra_metrics)
        self.scorers: Sequence[Scorer] = self._scorers()
        self.metrics = options.metrics_for(task, settings, [*self._metrics_for_options(), *extra_metrics])
        self.metric = options.ranking_metric(task.name, self.metrics, settings) or self.default_metric(self.scorers)
        self.margin = options.margin_for(self.metric, settings)

    # What a task decides.

    @abstractmethod
    def default_metric(self, scorers: Sequence[Scorer]) -> Metric:
        """What ranks these models, unless the user chooses."""

    @abstractmethod
    def worst_rows(self, model: str | None = None) -> Rows:
        """The source rows that a model gets most wrong."""

    def _scorers(self) -> Sequence[Scorer]:
        """Each model, with the setting that the options give it."""
        return [self.study.scorer(name) for name in self.names]

    def _metrics_for_options(self) -> Sequence[Metric]:
        """Those that the options define. Each takes the place of the task's own of that key."""
        return ()

    def _task_in_words(self) -> str:
        return self.task.name.value

    def _options_in_effect(self) -> set[str]:
        """Of those that matter only with some data, or beside another option."""
        return set()

    def _worked_out_columns(self) -> Sequence[WorkedOut]:
        """Values for each scored row, which can be described like a column of the file."""
        return ()

    def usual_metrics(self) -> Sequence[str]:
        return self.task.usual_metrics

    def further_metrics(self) -> Sequence[str]:
        """Shown after the usual ones, for outputs that those do not judge."""
        return ()

    def remarks(self) -> list[str]:
        """What the verdict adds about the leader."""
        return []

    def search_lens(self) -> Lens[Any]:
        """What the search for weak segments looks at."""
        return self.task.lens

    def setting_column(self) -> ExtraColumn | None:
        """For the scoreboard, where the models' settings need saying."""
        return None

    def cautions(self) -> list[str]:
        """What to know when reading the verdict."""
        return [self.design.caution] if self.design.caution else []

    @property
    def classes(self) -> Sequence[str]:
        return ()

    @property
    def positive(self) -> str | None:
        return None

    @property
    def thresholds(self) -> dict[str, float | None]:
        return {}

    # Views that only some tasks have.

    def residuals(self, model: str | None = None) -> Any:
        raise InputError(f"Residuals are for amounts, and these are {self.task.predicts}.")

    def classification(self, model: str | None = None) -> Any:
        raise InputError(f"A confusion matrix is for classes, and these are {self.task.predicts}.")

    def forecast(self, model: str | None = None) -> Any:
        return None

    def calibration(self, model: str | None = None) -> Any:
        return None

    def threshold_choice(self, model: str | None = None) -> Any:
        return None

    # The models in order.

    def scorer(self, name: str | None = None) -> Scorer:
        """The model of that name, or else the leader."""
        return self.scorers[self._position(name)]

    @memo
    def ranked(self, metric: Metric | None = None) -> list[Scorer]:
        """Best first. A model whose value is undefined has no place, and none has by a metric that does not rank."""
        metric = metric or self.metric
        if not metric.ranks:
            return []
        values = side_by_side(
            lambda one: self.study.scorer_for(metric, one).value(metric), self.scorers, len(self.data)
        )
        known = {one: value for one, value in zip(self.scorers, values, strict=True) if value is not None}
        return sorted(known, key=lambda scorer: metric.badness(known[scorer]))

    def in_order(self) -> list[Scorer]:
        return list(dict.fromkeys([*self.ranked(), *self.scorers]))

    @memo
    def leading(self) -> list[Scorer]:
        """The models that a view has room for: all in order, or of many the first contenders."""
        return many_models.leading(self)

    def colour(self, scorer: Scorer) -> str:
        return theme.NEUTRAL if scorer.is_baseline else theme.colour(self.names.index(scorer.name))

    def available(self) -> list[Metric]:
        """The metrics that at least one model can supply, or could once the user gives what they need."""
        return list(filter(self._applies, self.metrics.values()))

    def offered(self) -> list[Metric]:
        """For a picker: also those that cost nothing until they are named, and any that was named in vain."""
        named = [self.metric, *map(self.metrics.find, self.settings.show or ())]
        return [one for one in self.metrics.with_every_kind().values() if one in named or self._applies(one)]

    def estimates(self, metrics: Sequence[Metric], scorers: Sequence[Scorer]) -> list[list[Estimate]]:
        """For each scorer, each metric."""
        return side_by_side(lambda one: [self.study.estimate(m, one) for m in metrics], scorers, len(self.data))

    def comparisons(self) -> list[Difference]:
        """Every pair, or with many models the leader against each other one."""
        if len(self.scorers) > many_models.MOST_PAIRED:
            leader = self.scorer()
            return many_models.among_all_pairs(self, [(leader, one) for one in self.in_order() if one is not leader])
        gaps = self.study.differences(self.metric, list(combinations(self.scorers, 2)))
        return [judged(gap, self.margin) for gap in gaps]

    def between(self, a: str, b: str) -> Difference:
        if (b, a) in self._by_pair():
            return self._by_pair()[b, a].flipped()
        return self._by_pair().get((a, b)) or many_models.among_all_pairs(self, [(self.scorer(a), self.scorer(b))])[0]

    @memo
    def contenders(self) -> list[str]:
        """The leader, and every ranked model that it does not beat."""
        names = [scorer.name for scorer in self.ranked()]
        return names[:1] + [name for name in names[1:] if self.between(names[0], name).verdict != Verdict.A_BETTER]

    # Several targets or labels.

    def targets(self) -> Targets | None:
        """Each one's result by its name, as `target=` gives it; None where there is one target."""
        return self._targets

    def among(self, origin: Origin, targets: Targets | None) -> Self:
        """Tells a new result of its files, and of their other targets."""
        self.origin, self._targets = origin, targets
        if self.settings.metric is None and origin.metric is not None:
            self.metric, self.margin = origin.metric, options.margin_for(origin.metric, self.settings)
        return self

    def asked(self) -> Settings:
        """The options as they were given, with any that are for other targets."""
        return self._targets.asked if self._targets else self.settings

    # What is worth saying.

    def subject(self) -> list[str]:
        """What is being scored, in a few phrases."""
        data = self.data
        rows = counted(len(data), "row") if len(data) == data.rows_read else f"{len(data):,} of {data.rows_read:,} rows"
        truth = f"truth: {data.actual_name}" if data.spec.target is None else f"target: {data.spec.target}"
        return [
            self._task_in_words(),
            *([truth] if data.actual_name else []),
            *([f"positive: {self.positive}"] if self.positive is not None else []),
            rows,
            *experiment_in_words(data, self.design),
            *([f"weighted by {data.weight.name}"] if data.weight else []),
            *([f"only {listing(list(map(in_words, self.settings.filter)))}"] if self.settings.filter else []),
        ]

    def doubts(self) -> list[Entry]:
        """Whatever may invalidate the answer, and so stands above it, with the options that settle it."""
        return [*doubts_of(self), *(entry for entry in self._about_options() if entry.serious)]

    def warnings(self) -> list[str]:
        return [entry.note for entry in self.doubts()]

    @memo
    def verdict(self) -> str:
        return " ".join(filter(None, self.verdict_parts()))

    @memo
    def verdict_parts(self) -> tuple[str, str]:
        """Its main sentences, and the details, which may be empty."""
        return verdict.verdict_on(self)

    @memo
    def findings(self) -> list[Finding]:
        """The gravest first, and within a kind the best model's."""
        grave = self.study.grave_findings()
        each = side_by_side(
            lambda one: [grave[one.name]] if one.name in grave else self._findings_on(one),
            self.in_order(),
            len(self.data),
        )
        return sorted((one for found in each for one in found), key=lambda one: self.task.faults.index(one.fault))

    @property
    def notes(self) -> list[str]:
        receipt = [entry.note for entry in (*self.data.receipt, *self._about_options()) if not entry.is_routine]
        return receipt + options.notes_on(self.settings, self.margin, self._options_in_effect())

    def entries(self) -> list[Entry]:
        return [*self.origin.receipt, *self.data.receipt]

    def receipt(self, most_each: int | None = None) -> pd.DataFrame:
        """Every row left out and value converted, with its line."""
        return itemised(self.entries(), most_each)

    # Views for every task.

    @memo
    def scoreboard(self) -> Scoreboard:
        return Scoreboard(self)

    @memo
    def comparison(self) -> Comparison:
        return Comparison(self)

    @memo
    def folds(self) -> Folds | None:
        """The ranking metric in each fold or for each seed, where the file has them."""
        fits = self.design.fits
        return Folds(self, fits) if fits and fits.is_several_rows_each else None

    @memo
    def segments(self) -> Segments:
        return Segments(self, self._unfiltered or self)

    def breakdown(self, column: str | None = None, reference: str | None = None, model: str | None = None) -> Breakdown:
        """By that column, or the one that the options name. `model` says whose prediction 'tenth' is of."""
        return breakdown_of(self, column, reference, model)

    def variables(self) -> Variables:
        return variables_of(self.study, self.settings.filter or (), tuple(self._worked_out_columns()))

    def sections(self, medium: Medium = Medium.PAGE, model: str | None = None) -> list[Section]:
        """Those that apply to these data, and that the medium shows."""
        declared = [*sections.OPENING, *self.task.sections, *sections.CLOSING]
        shown = [one for one in declared if (one.page if medium == Medium.PAGE else medium in one.also_in)]
        return [one for one in shown if one.applies is None or one.applies(self, model)]

    def changed(self, **chosen: Any) -> Self:
        """With other options of those that apply once the rows are read, such as the metric or a threshold."""
        settings = options.rescored(self.settings, chosen)
        unfiltered = self._unfiltered and self._unfiltered.changed(**chosen)
        targets = self._targets and replace(self._targets, asked=self.asked().changed(**chosen))
        return type(self)(self.task, self.study, settings, unfiltered, self._extra_metrics).among(self.origin, targets)

    def show(self, *, open_browser: bool = True) -> None:
        """Open the dashboard on this result, and print its address, which works once."""
        from metrics.showing import show

        show(self, self._extra_metrics, open_browser)

    def to_frame(self) -> pd.DataFrame:
        """Every metric with its interval: a row for each model and baseline."""
        return self.scoreboard().table([metric.key for metric in self.available()]).to_frame()

    def to_dict(self) -> dict[str, Any]:
        return as_json.score(self)

    def save(self, path: str | os.PathLike[str], data: bool = True) -> None:
        """Write a .predlens file, which `evaluate` reopens. With `data=False` it holds the choices alone."""
        from metrics.saving.writing import save

        save(self, path, data)

    def to_markdown(self) -> str:
        """The verdict, warnings and scoreboard, for a pull request."""
        return as_markdown(summary.of_every_target(self))

    def summary(self) -> list[Block]:
        return summary.of_every_target(self, has_remedies=True)

    def _applies(self, metric: Metric) -> bool:
        if metric.needs.can_be_given and metric.obstacle is None:
            return True
        return any(self.study.scorer_for(metric, one).obstacle(metric) is None for one in self.scorers)

    def _findings_on(self, scorer: Scorer) -> list[Finding]:
        over_time = changes(self.study, self.task.lens, scorer) if CHANGED in self.task.faults else []
        return [*self.study.findings_on(scorer), *over_time]

    def _about_options(self) -> list[Entry]:
        return [*(self._targets.receipt() if self._targets else ()), *self.origin.receipt]

    def _position(self, name: str | None) -> int:
        if name is None:
            return self.scorers.index((self.ranked() or self.scorers)[0])
        if name not in self.names:
            raise InputError(f"There is no model {quoted(name)}. The models are {listing(self.names)}.")
        return self.names.index(name)

    @memo
    def _by_pair(self) -> dict[tuple[str, str], Difference]:
        return {(gap.a, gap.b): gap for gap in self.comparisons()}
