"""What a model's scores mean: the class that each is for, and whether they are confidences or percentages."""

import numpy as np

from metrics.base.errors import Remedy
from metrics.base.text import listing
from metrics.command_line import parted
from metrics.intake import names, vocabulary
from metrics.intake.cells.labels import label_key
from metrics.intake.columns import evidence
from metrics.intake.columns.chosen import said_of
from metrics.intake.columns.class_names import class_names
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.families import ScoreFamily, differing_parts, total_of
from metrics.intake.columns.logits import convert_logits
from metrics.intake.receipt import accepting, doubt
from metrics.intake.table import Column
from metrics.roles import Role, Scale
from metrics.task_names import Holds

_SHARES = (vocabulary.PROBABILITY | vocabulary.CONFIDENCE | vocabulary.PERCENT) - vocabulary.LOGIT


def describe_scores(draft: Draft, family: ScoreFamily, label: Column | None) -> None:
    first, chosen = family.columns[0], said_of(draft.table, draft.settings, "class_of")
    if _are_percentages(family) and first not in said_of(draft.table, draft.settings, "scale_of"):
        draft.note(f"The scores of {draft.uses[first].model} run up to 100, so they were read as percentages.")
        for column in family.columns:
            draft.refine(column, scale=Scale.PERCENT)
    if len(family.columns) > 1:
        are_chosen = all(column in chosen for column in family.columns)
        classes = () if are_chosen else family.classes or _matched_classes(draft, family, label)
        found = dict(zip(family.columns, classes, strict=False)) | chosen
        for column in family.columns:
            draft.refine(column, role=Role.SCORE, classes=(found[column],))
    elif len(family.scores) > 1:  # a list in each cell
        classes = parted(chosen[first]) if first in chosen else family.classes or _matched_classes(draft, family, label)
        draft.refine(first, role=Role.SCORE, classes=classes)
    elif first not in chosen and label is not None and _is_confidence(draft, first, label):
        if draft.uses[first].role != Role.CONFIDENCE and draft.truth_holds == Holds.TWO_CLASSES:
            draft.note(f"{first.name} was read as the confidence in the predicted label.")
        draft.refine(first, role=Role.CONFIDENCE)
    elif draft.uses[first].role != Role.CONFIDENCE:
        named = chosen.get(first) or _named_class(first, draft)
        draft.refine(first, role=Role.SCORE, classes=(named,) if named else ())
    if len(family.scores) > 1 or draft.truth_holds == Holds.TWO_CLASSES:
        convert_logits(draft, family.columns, family.scores, are_rivals=len(family.scores) > 1)


def _are_percentages(family: ScoreFamily) -> bool:
    """A set must sum to 100. A lone score must be named as a share, since a risk score may also run to 100."""
    if len(family.scores) > 1:
        return total_of(family.scores) == 100
    (column,) = family.columns
    values = evidence.known_numbers(column)
    says_share = names.has(column.words, _SHARES) or "%" in column.header
    return bool(says_share and len(values) and values.min() >= 0 and 2 < values.max() <= 100)


def _matched_classes(draft: Draft, family: ScoreFamily, label: Column | None) -> tuple[str, ...]:
    """For scores whose names are not the classes'. The model's own labels decide, then the names, then the truth."""
    strays = evidence.stray_classes(draft.truth)
    known = [name for name in class_names(draft.truth).classes if label_key(name) not in strays]
    by_key, scores = {label_key(name): name for name in known}, family.scores
    if len(scores) != len(known):
        problem = f"holds {len(scores)} scores in each cell, but {draft.truth.name} has the classes {listing(known)}."
        raise family.columns[0].error(f"{problem} Name the class of each score.", "class_of")
    parts = list(differing_parts(scores)[1])
    implied = [class_names(draft.truth).implied_by(column.words) for column in scores[:2]]

    def matching(column: Column | None, least: float) -> tuple[str, ...]:
        keys, agreement = evidence.best_matching(column, scores) if column else ([], 0)
        return tuple(by_key[key] for key in keys) if agreement > least and set(keys) == set(by_key) else ()

    if classes := matching(label, 0.9):
        how = f"by the labels in {label and label.name}"
    elif len(scores) == 2 and implied[0] != implied[1]:
        is_swapped = implied[0] == known[1] or implied[1] == known[0]
        classes, how = tuple(reversed(known) if is_swapped else known), "by their names"
    elif all(part.isdigit() for part in parts):
        classes, how = tuple(known), "by position"
    elif classes := matching(draft.truth, max(0.2, 2 / np.sqrt(len(draft.truth.cells)))):
        how = f"by their agreement with {draft.truth.name}"
        if (
            family.may_be_two_models
            and draft.uses[family.columns[0]].role != Role.SCORE
            and draft.settings.models is None
        ):
            _ask_if_two_models(draft, family)
    else:
        classes, how = tuple(known), ""
    pairs = listing([f"{column.header} for {name}" for column, name in zip(scores, classes, strict=True)])
    if how:
        draft.note(f"The scores of {draft.uses[family.columns[0]].model} were matched to classes {how}: {pairs}.")
    else:
        sentence = f"Nothing shows which class each score is for. They were matched in alphabetical order: {pairs}."
        draft.receipt.append(doubt(sentence, accepting("class_order")))
    return classes


def _ask_if_two_models(draft: Draft, family: ScoreFamily) -> None:
    both = [column.name for column in family.columns]
    apart = Remedy("They are two models", {"model_of": dict(zip(both, both, strict=True))})
    sentence = (
        f"{listing(both)} sum to 1, so they are read as one model's scores. If they are two models, one is inverted."
    )
    draft.receipt.append(doubt(sentence, apart, accepting("one_model")))


def _is_confidence(draft: Draft, column: Column, label: Column) -> bool:
    """Whether a lone score is for whichever label was predicted, rather than for one class."""
    if draft.truth_holds == Holds.MANY_CLASSES or draft.uses[column].role != Role.PREDICTION:
        return draft.uses[column].role != Role.SCORE
    values, keys = evidence.numbers(column), evidence.label_keys(label)
    if values is not None and draft.uses[column].scale == Scale.PERCENT:
        values = values / 100
    if values is None or _named_class(column, draft) or np.nanmin(values) < 0 or np.nanmax(values) > 1:
        return False
    is_called_so = names.has(column.words, vocabulary.CONFIDENCE) or column.words == ("prediction", "score")
    lowest = [np.nanmin(values[keys == key], initial=1) for key in set(keys) - {""}]
    # Cut at a threshold t, one label's confidence is at least t, and the other's at least 1 − t.
    is_cut = sum(lowest) >= 0.99 if len(lowest) == 2 else min(lowest, default=0) >= 0.5
    if evidence.follows_from(label, [column]):
        # Where both readings fit: a score runs on across its threshold, where a confidence jumps from below ½ to 1 − t.
        jump = max(lowest) - np.nanmax(values[values < max(lowest)], initial=min(lowest))
        return bool(is_cut and (is_called_so or (len(values) >= 30 and jump > 0.2 and sum(lowest) < 1.05)))
    return bool(is_cut or (names.has(column.words, vocabulary.CONFIDENCE) and np.nanmedian(values) >= 0.5))


def _named_class(column: Column, draft: Draft) -> str | None:
    classes = class_names(draft.truth)
    if (named := classes.named_in(column.header)) is None:
        is_for_class = names.has(column.words, vocabulary.PROBABILITY) or column.words[:1] == ("p",)
        return classes.implied_by(column.words) if is_for_class else None
    if (len(named.label) == 1 or named.label.isdigit()) and _numbers_models(column, named.stem, draft):
        return None
    others = [label for label in classes.classes if label != named.label]
    return others[0] if named.stem and named.stem[-1] in vocabulary.NEGATION and len(others) == 1 else named.label


def _numbers_models(column: Column, stem: tuple[str, ...], draft: Draft) -> bool:
    """A final digit counts models, not classes, in a series that does not sum to 1 or in a name such as model_1."""
    series = [other for other in draft.columns if other.origin == column.origin and other.words[:-1] == stem]
    is_series = len(series) > 1 and not total_of(series)
    return is_series or (names.says_model(stem) and not names.says_prediction(stem))
