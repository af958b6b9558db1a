"""Telling the user of columns that were scored, or passed over, on uncertain grounds."""

from metrics.base.errors import Remedy
from metrics.base.text import listing
from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.class_names import as_classes
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.hints import Hint, hint_of
from metrics.intake.receipt import Entry, doubt
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.task_names import Holds


def note_guesses(draft: Draft, guessed: list[Column], hints: dict[Column, Hint]) -> None:
    # Among several classes, a score that is in no family makes no model of its own.
    lone_scores = filter(evidence.is_fractional, hints) if draft.truth_holds == Holds.MANY_CLASSES else ()
    if guessed and set(draft.outputs()) <= {*guessed, *lone_scores}:
        sentence = f"Only the values suggest {listing([column.name for column in guessed])} as predictions"
        if draft.is_truth_named:
            draft.note(f"{sentence}.")
        else:
            keep = Remedy("That is right", {"actual": draft.truth.name})
            draft.receipt.append(doubt(f"{sentence}, and {draft.truth.name} as the truth.", keep))
        return
    for column in guessed:
        note = f"{column.name} is scored as a model, but only its values suggest that it is one."
        remedies = _remedies(draft, [column], "It is a model", "It is a feature")
        draft.receipt.append(Entry(note, remedies=remedies, serious_if_leading=column.name))


def warn_of_empty_models(draft: Draft) -> None:
    """Not in a join, where one model may simply lack a column that another has."""
    named = [c for c in draft.free() if not c.owner and hint_of(c) >= Hint.MODEL and not names.says_by_product(c.words)]
    if empty := [column.name for column in named if evidence.class_count(column) == 0]:
        hide = Remedy("Hide it", {"role_of": dict.fromkeys(empty, Role.HIDDEN)})
        sentence = f"Not scored: {listing(empty)}. There is no value in any row."
        draft.receipt.append(doubt(sentence, hide, unscored_models=empty))


def warn_of_unscored(draft: Draft, suspects: list[Column], hints: dict[Column, Hint]) -> None:
    truth = draft.truth.name
    named = [column for column in suspects if hints[column] >= Hint.MODEL]
    unnamed = [column for column in suspects if column not in named]
    for columns, why in (
        (named, f"The name suggests a model, but the values are unlike those of {truth}."),
        (unnamed, f"The values could be a model's predictions of {truth}, but the name does not say so."),
    ):
        for column in columns:
            draft.assign(column, Role.FEATURE, why)
        if columns:
            sentence = f"Not scored: {listing([column.name for column in columns])}. {why}"
            remedies = _remedies(draft, columns, "Score as a model", "Keep as a feature")
            draft.receipt.append(doubt(sentence, *remedies, unscored_models=[c.name for c in columns if c in named]))


def _remedies(draft: Draft, columns: list[Column], as_model: str, as_feature: str) -> tuple[Remedy, ...]:
    scored = {"role_of": dict.fromkeys([column.name for column in columns], Role.PREDICTION)}
    recoded = [] if draft.truth_holds == Holds.AMOUNTS else columns
    classes = {column.name: labels for column in recoded if (labels := as_classes(draft.truth, column))}
    remedies = [
        Remedy(as_model, {**scored, "class_of": classes} if classes else scored),
        Remedy(as_feature, {"role_of": {column.name: Role.FEATURE for column in columns}}),
    ]
    may_be_truth = draft.settings.actual is None and not names.has(draft.truth.words, vocabulary.TRUTH)
    is_like_truth = draft.truth_holds == Holds.AMOUNTS or evidence.holds_labels_of(draft.truth, columns[0])
    if may_be_truth and len(columns) == 1 and is_like_truth:
        remedies.append(Remedy("It is the truth", {"actual": columns[0].name}))
    return tuple(remedies)
