"""A truth and its models as columns, for each shape that a truth can have."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from metrics.base.text import counted, listing
from metrics.command_line import joined
from metrics.intake.cells.labels import ClassKeys
from metrics.intake.given.assembly import Assembly
from metrics.intake.given.classes import Classes, are_flags, is_fractional, sum_to_one
from metrics.intake.given.pieces import Piece, are_numbers
from metrics.roles import Role
from metrics.task_names import TASK_FACTS, Holds

_TRUTH = "actual"


def add_outputs(assembly: Assembly, truth: Piece, models: Mapping[str, Piece]) -> None:
    """For a truth of one column, or of flags."""
    if truth.width == 1:
        name = truth.headers[0] if truth.headers else _TRUTH
        _add_for_one_truth(assembly, name, truth.first, Classes(truth.first), models)
    elif _is_one_hot(truth) and assembly.options.get("task") != _task_for(Holds.LABELS):
        names = column_names(truth)
        flags = truth.frame.astype(float)
        labels = pd.Series(np.array(names, object)[flags.to_numpy().argmax(axis=1)], flags.index)
        labels = labels.where(flags.notna().all(axis=1))
        _add_for_one_truth(assembly, _TRUTH, labels, Classes(labels, names), models)
    else:
        _add_for_labels(assembly, truth, models)


def has_several_targets(truth: Piece, task: object) -> bool:
    return truth.width > 1 and (not are_flags(truth.frame) or task == _task_for(Holds.AMOUNTS))


def add_scores(assembly: Assembly, model: str, scores: Piece, classes: Classes) -> list[str]:
    return [
        assembly.add(f"{model} [{label}]", values, role_of=Role.SCORE, class_of=label, model_of=model)
        for label, (_, values) in zip(classes.of_columns(scores), scores.frame.items(), strict=True)
    ]


def models_in(predictions: Piece, truth: Piece) -> dict[str, Piece]:
    """Predictions without a name are one model's, unless they are a table with a column for each."""
    if predictions.headers is None or truth.width > 1 or _are_scores(predictions, truth):
        return {"predicted": predictions}
    return predictions.by_column()


def column_names(truth: Piece) -> list[str]:
    names = truth.headers or list(map(str, range(truth.width)))
    if len({name.strip().casefold() for name in names} - {""}) < len(names):
        raise truth.error("needs a different name for each column.")
    return names


def like_the_truth(model: Piece, truth: Piece) -> Piece:
    """With its columns in the truth's order: by name where both have names, and else by position."""
    wanted, own = truth.headers, model.headers
    if model.width != truth.width:
        raise model.error(f"has {counted(model.width, 'column')}, but the truth has {truth.width}. It needs as many.")
    if wanted is None or own is None:
        return model
    if sorted(own) != sorted(wanted):
        raise model.error(
            f"has the columns {listing(own)}, but the truth has {listing(wanted)}. Name them alike, or if they are "
            "in the same order pass it with .to_numpy()."
        )
    return replace(model, frame=model.frame.iloc[:, list(map(own.index, wanted))])


def _are_scores(predictions: Piece, truth: Piece) -> bool:
    classes = Classes(truth.first)
    return predictions.width > 1 and bool(classes.names and (sum_to_one(predictions) or classes.by_header(predictions)))


def _is_one_hot(truth: Piece) -> bool:
    return bool((truth.frame.dropna().astype(float).sum(axis=1) == 1).all())


def _task_for(holds: Holds) -> str:
    return next(name for name, facts in TASK_FACTS.items() if facts.truth == holds)


def _add_for_one_truth(
    assembly: Assembly, name: str, truth: pd.Series, classes: Classes, models: Mapping[str, Piece]
) -> None:
    options = assembly.options
    options["actual"] = assembly.add(name, truth)

    def add(model: str, piece: Piece) -> list[str]:
        if piece.width > 1:
            return add_scores(assembly, model, piece, classes)
        of_class = _class_of_lone_score(piece.first, classes.names, options)
        return [assembly.add(model, piece.first, role_of=Role.PREDICTION, model_of=model, **of_class)]

    options["models"] = {model: add(model, piece) for model, piece in models.items()}


def _class_of_lone_score(values: pd.Series, classes: Sequence[str], options: Mapping[str, object]) -> dict[str, str]:
    """The later class, as predict_proba(X)[:, 1] is. It is always stated, or a model_0 would be read as for class 0."""
    if len(classes) != 2 or not pd.api.types.is_numeric_dtype(values):
        return {}
    said = next(
        str(one) for one in (options.get("score_class"), options.get("positive"), classes[1]) if one is not None
    )
    is_score = is_fractional(values) or values.nunique() > len(classes)
    return {"class_of": said} if is_score and ClassKeys(classes).code(said) >= 0 else {}


def _add_for_labels(assembly: Assembly, truth: Piece, models: Mapping[str, Piece]) -> None:
    def add(stem: str, piece: Piece, **facts: str) -> list[str]:
        if not are_numbers(piece.frame):
            raise piece.error("must hold a flag or a probability for each label.")
        return [
            assembly.add(f"{stem} [{label}]", values, class_of=joined([label], ","), **facts)
            for label, (_, values) in zip(column_names(truth), piece.frame.items(), strict=True)
        ]

    add(_TRUTH, truth, role_of=Role.TRUTH)
    assembly.options["models"] = {model: add(model, like_the_truth(piece, truth)) for model, piece in models.items()}
    assembly.options["task"] = _task_for(Holds.LABELS)
