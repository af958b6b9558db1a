"""Which columns are models' outputs. One table decides, from what the name says and what the values are like.

A column that might be a model is scored, or stands in a warning. It is never dropped in silence.
"""

from collections import Counter

import numpy as np

from metrics.base.errors import InputError
from metrics.base.text import quoted
from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.families import find_families, total_of
from metrics.intake.columns.guesses import note_guesses, warn_of_empty_models, warn_of_unscored
from metrics.intake.columns.hints import Hint, hint_of, hints_for, own_words, subject_of_truth
from metrics.intake.columns.identities import derivation, measures_error
from metrics.intake.columns.likeness import Judge, Likeness
from metrics.intake.table import Column
from metrics.roles import SCORED, Role
from metrics.task_names import Holds

_MOST_ERRORS = 12  # columns that are compared with every other
_OFTEN = 0.25  # of the rows
_NEVER = max(Likeness) + 1
# For each hint, the least likeness at which a column is scored, and at which it is warned of.
_RULES: dict[Hint, tuple[int, int]] = {
    Hint.PREDICTION: (Likeness.NUMBERS, Likeness.ALIEN),
    Hint.MODEL: (Likeness.RELATED, Likeness.NUMBERS),
    Hint.LIKELY: (Likeness.SHAPED, _NEVER),
    Hint.POSSIBLE: (Likeness.PLAUSIBLE, _NEVER),
    Hint.NONE: (Likeness.CLOSE, Likeness.PLAUSIBLE),
    Hint.AGAINST: (_NEVER, _NEVER),
}


def find_class_scores(draft: Draft) -> None:
    """A set of scores is an output if its names are hints or classes, or if it sums to 1 and follows the truth."""
    if draft.truth_holds == Holds.AMOUNTS:
        return
    free = [column for column in draft.free() if not names.says_runner_up(column.words)]
    for family in find_families([*draft.outputs(), *free], draft.truth):
        is_hinted = any(map(hint_of, family.columns))
        is_named = bool(family.classes) and len(family.columns) > 1
        is_one_hot = all(map(evidence.is_flag, family.scores))
        follows = total_of(family.scores) and evidence.best_matching(draft.truth, family.scores)[1] > 0.2
        if is_hinted or (not is_one_hot and (is_named or follows)):
            for column in family.columns:
                draft.add_output(column, "It is one of a set of scores, one for each class.")


def find_outputs(draft: Draft) -> None:
    hints = hints_for(draft)
    # Choosing or hiding an unnamed model must not raise the bar for the others.
    named = [c for c in draft.outputs() if c not in draft.chosen or hint_of(c, draft.truth) >= Hint.MODEL]
    judge = Judge(draft.truth, draft.truth_holds, [*named, *(c for c in hints if hints[c] >= Hint.MODEL)])
    likeness = _less_by_products(draft, hints, judge, named)
    scored = [column for column, like in likeness.items() if like >= _RULES[hints[column]][0]]
    zeros = [column for column in likeness if column not in scored and _may_forecast_zero(column, hints[column], draft)]
    for column in zeros:
        if names.only(column.words, vocabulary.ZERO, vocabulary.ROLE | vocabulary.MODEL | vocabulary.MODEL_NAME):
            scored.append(column)
            hints[column] = Hint.MODEL
    if not scored and not draft.outputs():
        scored = _last_resort(hints, likeness)
    # Joined files are alike, so a column that is scored in one is scored in all.
    headers = {column.header for column in scored if column.owner}
    scored += [c for c, like in likeness.items() if like and c.owner and c.header in headers and c not in scored]
    warned = [column for column, like in likeness.items() if like >= _RULES[hints[column]][1]]

    guessed = [column for column in scored if hints[column] <= Hint.NONE]
    for column in scored:
        why = "Only its values mark it: they follow" if column in guessed else "Its name marks a prediction of"
        draft.add_output(column, f"{why} {draft.truth.name}.")
    rest = [column for column in likeness if column not in scored]
    judge = Judge(draft.truth, draft.truth_holds, draft.outputs())
    files = Counter(column.place for column in (*draft.having(Role.TRUTH), *draft.outputs(), *likeness))
    related = [column for column in rest if likeness[column] >= Likeness.RELATED]
    # A file that holds nothing else was probably given as a model.
    warned += [column for column in related if files[column.place] == 1 or _is_sibling(column, hints[column], draft)]
    warned += [*filter(judge.would_lead, rest), *zeros]
    owners = {column.owner for column in draft.outputs()}
    warned += [column for column in rest if column.owner not in owners and column.owner and column.header in headers]
    if not draft.having(*SCORED):
        raise InputError(
            f"{draft.table.place.file}: no column looks like a prediction of {quoted(draft.truth.name)}. "
            "Which columns are?",
            option="models",
            choices=[column.name for column in draft.table.columns if column not in draft.having(Role.TRUTH)],
        )
    if draft.settings.models is None:
        note_guesses(draft, guessed, hints)
        warn_of_empty_models(draft)
        warn_of_unscored(draft, [column for column in rest if column in warned], hints)


def _may_forecast_zero(column: Column, hint: Hint, draft: Draft) -> bool:
    """Where demand is often zero, always saying so is a serious rival."""
    if draft.truth_holds != Holds.AMOUNTS or hint == Hint.AGAINST or not draft.having(Role.TIME):
        return False
    is_expected = names.has(column.words, vocabulary.ZERO) or np.mean(evidence.numbers(draft.truth) == 0) > _OFTEN
    numbers = column.numbers() if is_expected and set(evidence.known_numbers(column)) == {0} else None
    return numbers is not None and not np.nan_to_num(numbers.values).any()


def _is_sibling(column: Column, hint: Hint, draft: Draft) -> bool:
    """Named as a prediction in the way that a scored model is: qgb_forecast beside arima_forecast."""
    ends = {(side, model.words[side]) for model in draft.outputs() for side in (0, -1) if len(model.words) > 1}
    return hint == Hint.LIKELY and any((side, column.words[side]) in ends for side in (0, -1))


def _less_by_products(draft: Draft, hints: dict[Column, Hint], judge: Judge, named: list[Column]) -> dict[Column, int]:
    """The likeness of each column that no identity explains. The surest come first, to explain the others."""
    likeness = {column: judge.likeness(column) for column in hints}
    sources = draft.outputs()
    by_products = {column for column in hints if names.says_by_product(own_words(column, draft.truth))}
    errors = [column for column in hints if column in by_products][:_MOST_ERRORS]
    for column in [column for column in hints if likeness[column] >= Likeness.SHAPED and column not in by_products]:
        if any(measures_error(error, draft.truth, column) for error in errors):
            # A column whose error is in the table is a model, since nobody works out the error of a feature.
            likeness[column] = Likeness.CLOSE
    for column in sorted(
        hints, key=lambda c: (c not in by_products, hints[c], likeness[c], judge.skill(c)), reverse=True
    ):
        # A prediction is also the error of its error, so among unnamed columns either could be the model.
        is_open = likeness[column] >= Likeness.PLAUSIBLE and column not in by_products
        sure = [source for source in sources if not is_open or hints.get(source) != Hint.NONE]
        if reason := derivation(column, hints[column], draft.truth, sure):
            draft.assign(column, Role.DERIVED, reason)
            del likeness[column]
        elif likeness[column] >= _RULES[hints[column]][0]:
            sources.append(column)
    if not named and all(hints.get(column, Hint.NONE) == Hint.NONE for column in sources):
        return dict(likeness)
    steps = _steps(likeness, sources, judge, draft.truth)
    return {c: like + (steps[c] if hints[c] == Hint.NONE else max(0, steps[c])) for c, like in likeness.items()}


def _steps(likeness: dict[Column, Likeness], models: list[Column], judge: Judge, truth: Column) -> dict[Column, int]:
    """A column gains a step of likeness in a table of models alone, and loses one among features that look like it."""
    numbers = {column for column in likeness if column not in models and evidence.numbers(column) is not None}
    shaped = {column for column in numbers if likeness[column] >= Likeness.SHAPED}
    kinds = Counter(evidence.is_fractional(column) for column in shaped if likeness[column] == Likeness.SHAPED)
    subject = set(names.less(subject_of_truth(truth), vocabulary.FILLER))

    def step(column: Column) -> int:
        is_common = judge.is_common_shape(column)
        if numbers == shaped and len(models) > max(len(shaped), 2 if is_common else 1):
            return 1 if likeness[column] == Likeness.SHAPED else 0
        is_crowded = bool(numbers - {column}) if is_common else kinds[evidence.is_fractional(column)] >= 2
        # A column that shares the truth's name is another measure of it: bp_before beside bp.
        is_measure = not subject.isdisjoint(column.words)
        return -1 if is_crowded or is_measure else 0

    return {column: step(column) for column in likeness}


def _last_resort(hints: dict[Column, Hint], likeness: dict[Column, int]) -> list[Column]:
    """The one column that is likelier than any other; or those named as predictions, so that their fault is told."""
    if not likeness:
        return []
    best = max(likeness.values())
    likeliest = [column for column in likeness if likeness[column] == best]
    least = Likeness.RELATED if len(likeness) == 1 or hints[likeliest[0]] > Hint.NONE else Likeness.PLAUSIBLE
    named = [column for column in likeness if hints[column] >= Hint.MODEL]
    if len(likeliest) == 1 and best >= least and not named:
        return likeliest
    return named or [column for column in likeness if hints[column] == Hint.LIKELY]
