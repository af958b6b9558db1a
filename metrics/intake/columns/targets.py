"""Columns that are about something other than this truth: a second target, the training rows, or another scale."""

from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.hints import Hint, hint_of, subject_of_truth, subjects
from metrics.intake.columns.truth import find_truth
from metrics.intake.table import Column
from metrics.intake.targets.choice import opened_among
from metrics.intake.targets.pairs import target_name
from metrics.roles import Role

_MOST_COMPARED = 60  # columns, by their values


def find_other_targets(draft: Draft) -> None:
    _find_training_columns(draft)
    hinted = [column for column in draft.free() if hint_of(column) >= Hint.LIKELY]
    targets = {column: target for column in hinted if (target := _target_of(column, draft))}
    if len(targets) == len(hinted) and not draft.outputs():
        return  # these are the only predictions, so they must be the truth's
    for column, target in targets.items():
        is_rescaled = abs(evidence.association(draft.truth, target)) > 1 - 1e-6
        role = Role.DERIVED if is_rescaled else Role.OTHER_TARGET
        draft.assign(target, role, f"{column.name} predicts it.")
        draft.assign(column, role, f"It predicts {target.name}.")
    others = [c for c in draft.table.columns if c in targets.values() and draft.uses[c].role == Role.OTHER_TARGET]
    if others and not draft.whole.targets and draft.chosen.isdisjoint(draft.having(Role.TRUTH)):
        _open_one(draft, others, targets)


def _open_one(draft: Draft, others: list[Column], targets: dict[Column, Column]) -> None:
    """These targets were not paired by their names alone: y with pred, beside fat with fat_pred. The truth is first."""
    truths = [draft.truth, *others]
    named = list(map(target_name, truths))
    columns = [truth.name for truth in truths]
    opened = opened_among(named if len(set(named)) == len(named) else columns, draft.settings, columns)
    opened.settle(draft)
    if (truth := truths[opened.targets.index(opened.target)]) is draft.truth:
        return
    outputs = [c for c in draft.free() if hint_of(c) >= Hint.LIKELY or evidence.fit(draft.truth, c) > 0.5]
    for column in [*draft.having(Role.TRUTH), *draft.outputs(), *outputs]:
        draft.uses.pop(column, None)
        draft.assign(column, Role.OTHER_TARGET, f"It is about {opened.targets[0]}.")
    draft.refine(truth, role=Role.TRUTH)
    for column in [column for column in targets if targets[column] is truth]:
        del draft.uses[column]
    find_truth(draft)


def _find_training_columns(draft: Draft) -> None:
    """Where names mark held-out rows, those that mark training rows are set aside: y_train and train_pred."""
    held_out = vocabulary.TEST | vocabulary.VALIDATION
    if not any(names.has(column.words, held_out) for column in (draft.truth, *filter(hint_of, draft.free()))):
        return
    for column in draft.free():
        rest = names.less(column.words, vocabulary.TRAIN)
        is_named = rest != column.words and (hint_of(column) or names.says_truth(rest))
        # It must also fail to follow this truth, since a model may be called self_training_pred.
        if is_named and evidence.fit(draft.truth, column) < 0.2:
            draft.assign(column, Role.OTHER_TARGET, "Its name says that it is for the training rows.")


def _target_of(prediction: Column, draft: Draft) -> Column | None:
    """The other column that it is named after; failing that, the one that it follows instead of the truth."""
    truth, named = draft.truth, subjects(prediction)
    if subject_of_truth(truth) in named:
        return None
    others = [column for column in draft.free() if hint_of(column) < Hint.LIKELY]
    namesakes = [column for column in others if subject_of_truth(column) in named]
    if namesakes:
        candidates, least = namesakes, evidence.fit(truth, prediction) - 1e-9
    elif evidence.is_fractional(truth) and evidence.explained(truth, prediction) < -1 and len(truth.cells) >= 20:
        candidates, least = others[:_MOST_COMPARED], 0.5
    else:
        return None
    followed = (column for column in candidates if evidence.fit(column, prediction) > least)
    return next((column for column in followed if not _is_no_target(column, prediction, truth)), None)


def _is_no_target(column: Column, prediction: Column, truth: Column) -> bool:
    """It is this truth again, or the model's own label: rf beside rf_proba."""
    is_own_label = evidence.follows_from(column, [prediction]) or evidence.are_copies(column, prediction)
    is_label_with_confidence = (
        evidence.holds_labels_of(truth, column)
        and evidence.class_count(truth) > 2
        and evidence.is_soft_probability(prediction)
    )
    return evidence.are_copies(truth, column) or is_own_label or is_label_with_confidence
