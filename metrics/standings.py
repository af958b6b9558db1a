"""The models under one set of options: their order, their differences, and what is worth saying."""

from dataclasses import dataclass, field

from metrics.analyses.verdict import how_good, who_contends
from metrics.base.errors import InputError
from metrics.base.memo import Memo, memo
from metrics.base.parallel import side_by_side
from metrics.base.text import from_points, listing, named, quoted
from metrics.charts import theme
from metrics.examiner import Examiner
from metrics.finding import Finding
from metrics.inference.intervals import Estimate
from metrics.intake.predictions import Model, Predictions
from metrics.roles import Role, Scale
from metrics.scoring.catalogue import CATALOGUE, find_metric
from metrics.scoring.differences import Difference, Verdict, judged
from metrics.scoring.metric import Metric, Needs
from metrics.scoring.scorer import Scorer
from metrics.settings import Settings, for_model
from metrics.study import Contest
from metrics.task_names import TaskName
from metrics.tasks.classification.scorer import ClassScorer
from metrics.tasks.classification.thresholds.tuning import Aim, Tuning


@dataclass(frozen=True, eq=False)
class Study:
    """What can be worked out from the rows alone, and so outlives a change of threshold or metric."""

    contest: Contest
    examiner: Examiner
    views: Memo = field(default_factory=lambda: Memo(128))

    @classmethod
    def of(cls, data: Predictions) -> "Study":
        contest = Contest(data)
        return cls(contest, Examiner(contest))


class Standings:
    def __init__(self, study: Study, settings: Settings, whole: "Standings | None" = None) -> None:
        """`whole` has the rows before any filter. Tuning thresholds on a weak segment would hide its weakness."""
        self.whole = whole
        self.study = study
        self.contest = study.contest
        self.data = study.contest.data
        self.settings = settings
        self.metrics = CATALOGUE[self.data.task]
        self.names = [model.name for model in self.data.models]
        for option in ("threshold", "goal", "miss_cost", "false_alarm_cost"):
            self._check_per_model(option, TaskName.BINARY)
        self._check_per_model("predictors", TaskName.REGRESSION)
        self.aim = Aim.of(settings)
        self.scorers = side_by_side(self._configured, self.data.models, len(self.data) if self.aim else 0)
        self.metric = self._ranking_metric()
        self.margin = self._margin()
        self.asked_for = [find_metric(self.data.task, name, "show") for name in settings.show or ()]

    def scorer(self, name: str | None = None) -> Scorer:
        """The model of that name, or else the leader."""
        if name is None:
            return (self.ranked() or self.scorers)[0]
        if name not in self.names:
            raise InputError(f"There is no model {quoted(name)}. The models are {listing(self.names)}.")
        return self.scorers[self.names.index(name)]

    def tuning(self, model: Model) -> Tuning | None:
        aim, ranks = self.aim, self.contest.ranks(model)
        if aim is None or model.scores is None or not ranks.class_rows().all():
            return None
        return self.study.views.get((model, aim), lambda: Tuning(ranks.binary(), aim))

    def colour(self, scorer: Scorer) -> str:
        return theme.colour(self.scorers.index(scorer)) if scorer in self.scorers else theme.NEUTRAL

    def available(self) -> list[Metric]:
        """The metrics that at least one model can supply, or could with a predictor count."""
        return [
            metric
            for metric in self.metrics.values()
            if metric.needs == Needs.PREDICTORS or any(scorer.supplies(metric.needs) for scorer in self.scorers)
        ]

    def ranked(self, metric: Metric | None = None) -> list[Scorer]:
        """Best first. A model whose value is undefined has no place."""
        metric = metric or self.metric
        values = side_by_side(lambda one: self.contest.reading(metric, one).value(metric), self.scorers, len(self.data))
        known = {
            scorer: metric.badness(value)
            for scorer, value in zip(self.scorers, values, strict=True)
            if value is not None
        }
        return sorted(known, key=known.__getitem__)

    def in_order(self) -> list[Scorer]:
        return list(dict.fromkeys([*self.ranked(), *self.scorers]))

    def estimates(self, metrics: list[Metric], scorers: list[Scorer]) -> list[list[Estimate]]:
        """For each scorer, each metric."""
        return side_by_side(lambda one: [self.contest.estimate(m, one) for m in metrics], scorers, len(self.data))

    def comparisons(self) -> list[Difference]:
        return [judged(gap, self.margin) for gap in self.contest.all_pairs(self.metric, self.scorers)]

    def between(self, a: str, b: str) -> Difference:
        gap = self._by_pair().get((a, b))
        return gap or self._by_pair()[b, a].flipped()

    @memo
    def contenders(self) -> list[str]:
        """The leader, and every ranked model that it does not beat."""
        names = [scorer.name for scorer in self.ranked()]
        return names[:1] + [name for name in names[1:] if self.between(names[0], name).verdict != Verdict.A_BETTER]

    @memo
    def verdict(self) -> str:
        metric, ranked = self.metric, self.ranked()
        if not ranked:
            return f"No model can be ranked by {metric.in_sentence}. {self.scorers[0].note(metric)}"
        leader, *rivals = ranked
        said = [who_contends(leader.name, [self.between(leader.name, one.name) for one in rivals])] if rivals else []
        has_won = bool(rivals) and len(self.contenders()) == 1
        said.append(how_good(metric, ranked, self.contest.baselines(), has_won))
        if unranked := [scorer.name for scorer in self.scorers if scorer not in ranked]:
            said.append(f"{named(unranked)} cannot be ranked by {metric.in_sentence}.")
        return " ".join(said)

    def cautions(self) -> list[str]:
        """What to know when reading the verdict."""
        read = [self.contest.reading(self.metric, scorer) for scorer in self.scorers]
        tuned = [scorer.name for scorer in read if isinstance(scorer, ClassScorer) and scorer.is_tuned]
        said = [self.contest.design().caution]
        if tuned and self.metric.needs == Needs.PREDICTIONS:
            whose = (
                f"threshold of {quoted(tuned[0])} was" if len(tuned) == 1 else f"thresholds of {named(tuned, 3)} were"
            )
            said.append(
                f"The {whose} tuned on these rows, which flatters {self.metric.in_sentence}. "
                "A lead counts as a win only if it also holds when both models flag the same number of rows."
            )
        return [caution for caution in said if caution]

    @memo
    def findings(self) -> list[Finding]:
        return self.study.examiner.findings(self.in_order())

    @memo
    def _by_pair(self) -> dict[tuple[str, str], Difference]:
        return {(gap.a, gap.b): gap for gap in self.comparisons()}

    def _configured(self, model: Model) -> Scorer:
        """A threshold that the user set for a model stands before one chosen for a goal."""
        if self.whole is not None:
            unfiltered = self.whole.scorer(model.name)
            if isinstance(unfiltered, ClassScorer) and unfiltered.is_tuned:
                return self.contest.scorer(model, unfiltered.threshold, tuned=True)
        given = for_model(
            self.settings.predictors if self.data.task == TaskName.REGRESSION else self.settings.threshold, model.name
        )
        is_in_percent = any(use.scale == Scale.PERCENT for use in self.data.spec.having(Role.SCORE, model=model.name))
        if given is not None and given > 1 and is_in_percent:
            given = from_points(given)  # a threshold in the file's own percentages
        if given is None and self.whole is None and (tuning := self.tuning(model)) is not None:
            return self.contest.scorer(model, tuning.threshold(), tuned=True)
        return self.contest.scorer(model, given)

    def _ranking_metric(self) -> Metric:
        if self.settings.metric is not None:
            metric = find_metric(self.data.task, self.settings.metric)
            if not metric.ranks:
                choices = [key for key, other in self.metrics.items() if other.ranks]
                raise InputError(
                    f"{metric.name} {metric.direction.value}. Choose another.", option="metric", choices=choices
                )
            return metric
        if self.data.task == TaskName.REGRESSION:
            return self.metrics["rmse"]
        has_scores = self.data.task == TaskName.BINARY and all(model.scores is not None for model in self.data.models)
        has_both_classes = self.data.actual.min() < self.data.actual.max()
        return self.metrics["auc" if has_scores and has_both_classes else "accuracy"]

    def _margin(self) -> float | None:
        """On a scale that ends at 1, a margin of 3 would make all models equivalent, so it means 3 points."""
        given = self.settings.margin
        is_share = self.metric.is_percent or self.metric.range[1] == 1
        return from_points(given) if given is not None and given >= 1 and is_share else given

    def _check_per_model(self, option: str, task: TaskName) -> None:
        given = getattr(self.settings, option)
        if given is not None and self.data.task != task:
            raise InputError(
                f"The option {option} is for a {task} task, and this one is {self.data.task}.", option=option
            )
        for name in dict(given) if isinstance(given, tuple) else ():
            if name not in self.names:
                raise InputError(
                    f"The {option} names {quoted(name)}, but the models are {listing(self.names)}.", option=option
                )
