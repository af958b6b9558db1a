"""Grouping outputs into models, and naming them. A label column and its scores are one model."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from metrics.base.text import listing
from metrics.intake import limits, names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.families import ScoreFamily, find_families, total_of
from metrics.intake.columns.identities import is_summary_of
from metrics.intake.columns.score_classes import describe_scores
from metrics.intake.table import Column, unique_name
from metrics.roles import SCORED, Role
from metrics.task_names import Holds


@dataclass(frozen=True)
class _ModelColumns:
    prediction: Column | None  # amounts, or labels
    family: ScoreFamily | None = None

    @property
    def columns(self) -> tuple[Column, ...]:
        return (*([self.prediction] if self.prediction else []), *(self.family.columns if self.family else ()))


def group_into_models(draft: Draft) -> None:
    together: dict[tuple[object, ...], list[Column]] = defaultdict(list)
    for column in draft.having(*SCORED, Role.HIDDEN):
        use = draft.uses[column]
        together[use.role == Role.HIDDEN, use.model or column.origin].append(column)
    models = [model for columns in together.values() for model in _grouped(columns, draft)]
    owners = Counter(model.columns[0].owner for model in models)
    taken = {use.model for use in draft.uses.values() if use.model}
    for model in models:
        first = model.columns[0]
        # The only model of a joined file, or of a long table's block, takes that name.
        usual = first.owner if first.owner and owners[first.owner] == 1 else _name(model, draft.truth)
        name = draft.uses[first].model or unique_name(usual, taken)
        taken.add(name)
        for column in model.columns:
            draft.refine(column, model=name)
        if draft.uses[first].role == Role.HIDDEN:
            continue
        if model.prediction is not None:
            draft.refine(model.prediction, role=Role.PREDICTION)
        if model.family is not None:
            describe_scores(draft, model.family, model.prediction)
    if draft.settings.models is not None:  # those columns got their roles in the order that the user gave
        chosen = [use for column, use in draft.uses.items() if column in draft.chosen]
        draft.settle(model_order=tuple(use.model for use in chosen if use.model))
    limits.MODELS.check(len({draft.uses[column].model for column in draft.having(*SCORED)}), draft.table.place.file)


def _grouped(columns: list[Column], draft: Draft) -> list[_ModelColumns]:
    if draft.truth_holds == Holds.AMOUNTS:
        return [_ModelColumns(column) for column in columns]
    is_one_model = draft.uses[columns[0]].model is not None
    families = find_families(columns, draft.truth)
    are_listed = draft.settings.models is not None  # by the user, each as a model
    if are_listed and not is_one_model:
        families = [family for family in families if not family.may_be_two_models]
    used = {column for family in families for column in family.columns}
    labels = [column for column in columns if column not in used and _holds_labels(column, draft)]
    lone = [
        ScoreFamily((column,), (), column.words) for column in columns if column not in used and column not in labels
    ]
    families = _without_repeats([*families, *lone], draft)
    models = []
    for family in families:
        label = next(iter(labels), None) if is_one_model else _partner(family, families, labels, are_listed)
        labels = [column for column in labels if column is not label]
        models.append(_ModelColumns(label, family))
    return _without_lone_scores([*models, *map(_ModelColumns, labels)], draft)


def _holds_labels(column: Column, draft: Draft) -> bool:
    words = () if draft.uses[column].model == column.name else column.words  # a model may be called logit
    is_called_probability = names.has(words, vocabulary.PROBABILITY) and evidence.is_probability(column)
    if (
        draft.uses[column].role in (Role.SCORE, Role.CONFIDENCE)
        or evidence.is_fractional(column)
        or is_called_probability
    ):
        return False
    shared = evidence.shared_labels(draft.truth, column)
    if evidence.numbers(column) is None or shared == 1:
        return shared > 0 or not column.glance().parts()
    distinct = len(np.unique(evidence.known_numbers(column)))
    if names.says_score(column.words) or names.has(column.words, vocabulary.PROBABILITY):
        return distinct <= 2
    # Codes that match no class are still labels, so that they are refused and not ranked as scores.
    return distinct <= 3 or draft.truth_holds == Holds.MANY_CLASSES or shared >= 0.5


def _without_repeats(families: list[ScoreFamily], draft: Draft) -> list[ScoreFamily]:
    """Drops scores that follow from others, such as logits, or the probability of the model's own label."""
    kept: list[ScoreFamily] = []
    for family in sorted(
        families,
        key=lambda one: (_are_probabilities(one), len(one.scores), evidence.fit(draft.truth, one.scores[0])),
        reverse=True,
    ):
        first = family.columns[0]
        source = next((other for other in kept if _repeats(family, other)), None)
        if source is None or first in draft.chosen:
            kept.append(family)
            continue
        for column in family.columns:
            draft.refine(column, role=Role.DERIVED, reason=f"It follows from {source.columns[0].name}.")
    return kept


def _are_probabilities(family: ScoreFamily) -> bool:
    return all(map(evidence.is_probability, family.scores)) or total_of(family.scores) is not None


def _repeats(family: ScoreFamily, other: ScoreFamily) -> bool:
    if len(family.scores) == 1 and is_summary_of(family.scores[0], other.scores):
        return True
    if _are_probabilities(family) or not _are_probabilities(other) or len(family.scores[0].cells) < 20:
        return False
    if len({_model_words(family.stem), _model_words(other.stem)} - {()}) > 1:
        return False  # two linear models may rank alike
    if len(family.scores) > 2 or len(other.scores) > 2:
        ours, theirs = (np.array([evidence.numbers(c) for c in one.scores], float) for one in (family, other))
        return ours.shape == theirs.shape and bool(np.mean(ours.argmax(axis=0) == theirs.argmax(axis=0)) > 0.995)
    return abs(evidence.association(family.scores[-1], other.scores[-1])) > 0.9995


def _without_lone_scores(models: list[_ModelColumns], draft: Draft) -> list[_ModelColumns]:
    """Among several classes one score is no model, so it is dropped, unless it was chosen or nothing else is left."""
    lone = [m for m in models if m.prediction is None and m.family and len(m.family.scores) == 1]
    columns = [model.columns[0] for model in lone if model.columns[0] not in draft.chosen]
    if draft.truth_holds != Holds.MANY_CLASSES or len(columns) in (0, len(models)):
        return models
    for column in columns:
        draft.refine(column, role=Role.DERIVED, reason="One score cannot stand for several classes.")
    draft.note(f"Not scored, since one score cannot stand for several classes: {listing([c.name for c in columns])}.")
    return [model for model in models if model.columns[0] not in columns]


def _model_words(name: names.Words) -> tuple[str, ...]:
    """The words that name the model and not the column's role: rf for both rf_pred and rf_proba."""
    return names.less(name, vocabulary.ROLE)


def _partner(family: ScoreFamily, families: list[ScoreFamily], labels: list[Column], are_listed: bool) -> Column | None:
    """The label column that goes with these scores: by name, by being the only one, or by following from them."""
    stem, label_stems = _model_words(family.stem), {label: _model_words(label.words) for label in labels}
    if (namesake := next((label for label, own in label_stems.items() if own == stem), None)) is not None:
        return namesake
    family_stems = [_model_words(other.stem) for other in families]
    free = [
        label for label, own in label_stems.items() if own not in family_stems and not (are_listed and own and stem)
    ]
    is_only_pair = len(families) == len(free) == 1 and not (stem and label_stems[free[0]])
    if is_only_pair and (len(family.scores) > 1 or names.has(family.stem, vocabulary.CONFIDENCE)):
        return free[0]
    return next((label for label in free if evidence.follows_from(label, family.scores)), None)


def _name(model: _ModelColumns, truth: Column) -> str:
    """The columns' common word where they have one (rf_pred, rf_prob), else the first column's name."""
    first, label = model.columns[0], model.prediction
    if model.family is None or len(model.columns) == 1:
        return first.name
    stem = _model_words(model.family.stem)
    is_a_name = bool(stem) and not stem[0].isdigit() and stem != truth.words
    if not is_a_name or (label is not None and _model_words(label.words) != stem):
        return label.name if label else "model"
    header, words = normalize("NFC", first.header), ".*?".join(map(re.escape, stem))
    plain = "".join(names.without_accents(letter)[:1] or letter for letter in header)
    found = re.search(rf"(?i)(?<![^\W\d_]){words}(?![^\W\d_])", plain) or re.search(f"(?i){words}", plain)
    name = header[found.start() : found.end()] if found else " ".join(stem)
    return f"{first.owner}: {name}" if first.owner else name
