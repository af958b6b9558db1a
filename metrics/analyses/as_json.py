"""The result of `score` as plain data. Keys are added to a format, and never removed."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from metrics.scoring.differences import Difference
from metrics.scoring.scorer import Scorer

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

FORMAT = 1
_COMPARED = ("a", "b", "difference", "low", "high", "p", "p_adjusted")


def score(result: Evaluation) -> dict[str, Any]:
    data, design, folds = result.data, result.design, result.folds()
    scores = _scores(result, [*result.scorers, *result.study.baselines()])
    return {
        "format": FORMAT,
        "task": result.task.name.value,
        "actual": data.actual_name or None,
        "target": data.spec.target,
        "positive": result.positive,
        "classes": list(result.classes),
        "rows": {"read": data.rows_read, "used": len(data)},
        "warnings": result.warnings(),
        "notes": result.notes,
        "columns": data.spec.to_dict(),
        "weight": data.weight and data.weight.name,
        "group": data.group and data.group.name,
        "time": data.time and data.time.name,
        "cutoff": data.cutoff and data.cutoff.name,
        "fold": data.fold and data.fold.name,
        "repeat": data.repeat and data.repeat.name,
        "resampling": {"unit": design.unit, "caution": design.caution},
        "filter": list(result.settings.filter or ()),
        "metric": result.metric.key,
        "coverage": {model.name: model.coverage for model in data.models},
        "thresholds": result.thresholds,
        "models": {scorer.name: own for scorer, own in scores.items() if not scorer.is_baseline},
        "baselines": {scorer.name: own for scorer, own in scores.items() if scorer.is_baseline},
        "folds": folds and {one.name: asdict(folds.of(one)) for one in result.scorers},
        "fold_names": folds and list(folds.names),
        "comparisons": [_comparison(gap) for gap in result.comparisons()],
        "contenders": result.contenders(),
        "verdict": result.verdict(),
        "findings": [{"kind": one.kind, "model": one.model, "text": one.text} for one in result.findings()],
        "targets": targets.to_dict(score) if (targets := result.targets()) else None,
    }


def _scores(result: Evaluation, scorers: Sequence[Scorer]) -> dict[Scorer, dict[str, dict[str, Any]]]:
    estimates = result.estimates(list(result.metrics.values()), scorers)
    return {
        scorer: dict(zip(result.metrics, (dict(vars(one)) for one in own), strict=True))
        for scorer, own in zip(scorers, estimates, strict=True)
    }


def _comparison(gap: Difference) -> dict[str, Any]:
    return {"metric": gap.metric.key, **{key: getattr(gap, key) for key in _COMPARED}, "verdict": gap.verdict.value}
