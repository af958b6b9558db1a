"""The step that gives roles to a truth of several labels and to its models, and that opens one label."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from metrics.base.errors import InputError
from metrics.base.text import listing, quoted
from metrics.command_line import parted
from metrics.intake import limits, names, vocabulary
from metrics.intake.cells.labels import ClassKeys, label_key, sort_key
from metrics.intake.columns import evidence
from metrics.intake.columns.chosen import said_of
from metrics.intake.columns.draft import CHOSEN, Draft
from metrics.intake.columns.logits import convert_logits
from metrics.intake.columns.multilabel.chosen import chosen_models, chosen_truth
from metrics.intake.columns.multilabel.families import Family
from metrics.intake.columns.multilabel.outputs import outputs_for
from metrics.intake.columns.multilabel.truth import flag_columns, has_many_gaps, listing_column
from metrics.intake.columns.task import settle_task
from metrics.intake.label_values import flags_for, scores_for, sets_in, sets_of
from metrics.intake.recipe import Method, Recipe
from metrics.intake.spec import Use
from metrics.intake.table import Column, unique_name
from metrics.intake.values import without_labels
from metrics.roles import SCORED, Role, Scale
from metrics.task_names import TASK_FACTS, Holds

_CLASSES = ("0", "1")
_ROLES = vocabulary.ROLE | vocabulary.REPLY


def find_labels(draft: Draft) -> None:
    if draft.table.target is None:
        _find(draft)


def open_label(draft: Draft) -> None:
    """Of those that `find_labels` found: the one that was chosen, or else all together if their rows allow."""
    if not draft.has_truth_and_models:
        return
    labels, chosen = draft.whole.targets, draft.settings.target
    if (opened := chosen or draft.whole.target) is None:
        _score_together(draft, labels)
    else:
        _open(draft, _one_of(labels, opened, "label", "target"), labels)


def find_labels_of_target(draft: Draft) -> None:
    """One of several targets may hold sets. Its labels are scored together, and cannot be opened."""
    if draft.whole.targets:
        _find(draft)


def _find(draft: Draft) -> None:
    settings = draft.settings
    said = _said_to_hold(draft)
    is_asked = said == Holds.LABELS
    if said and not is_asked and (said != Holds.TWO_CLASSES or settings.target is None or draft.whole.targets):
        return
    pool = [*draft.free(), *draft.having(Role.TRUTH, Role.HIDDEN, *SCORED)]
    truth = chosen_truth(draft) if is_asked else None
    truth = truth or flag_columns(draft, pool, is_asked) or listing_column(draft, pool, is_asked)
    if truth is None:
        if is_asked:
            raise InputError(
                f"{draft.table.place.file}: no column clearly holds the true labels. Which one lists them? Or give "
                "each label a pair of columns, such as true_art and prob_art.",
                option="actual",
                choices=draft.table.names,
            )
        return
    labels = _true_labels(draft, truth, is_asked)
    limits.LABELS.check(len(labels), draft.table.place.file)
    reason = "It lists the true labels." if len(truth.labels) == 1 else "It flags the rows that truly have a label."
    _give(draft, truth, Role.TRUTH, reason)
    draft.settle(truth=truth.first.name if len(truth.labels) == 1 else _truth_name(draft, truth))
    given = chosen_models(draft, labels)
    pool = [column for column in pool if not any(column in family.labels for family in given)]
    _name_models(draft, [*given, *outputs_for(draft, truth, labels, pool)])
    labels = _with_predicted(draft, labels)
    draft.truth, draft.has_truth_and_models = truth.first, True
    if draft.whole.targets:
        _score_together(draft, labels)
        return
    draft.settle(targets=labels)
    if not is_asked and has_many_gaps(truth):
        draft.note("Many rows are known for only some labels, so each label is scored on its own rows.")
        draft.settle(target=labels[0])


def _said_to_hold(draft: Draft) -> Holds | None:
    return TASK_FACTS[draft.settings.task].truth if draft.settings.task else None


def _score_together(draft: Draft, labels: Sequence[str]) -> None:
    is_asked = _said_to_hold(draft) == Holds.LABELS
    settle_task(draft, Holds.LABELS)
    draft.settle(classes=labels, task_reason=CHOSEN if is_asked else "A row can have several labels at once.")


def _true_labels(draft: Draft, truth: Family, is_asked: bool) -> Sequence[str]:
    if truth.values:
        return [label for own in truth.labels.values() for label in own]
    column = without_labels(truth.first, draft.settings.ignore_label)
    sets = sets_in(column)
    if is_asked and all(len(own) < 2 for own in sets.members) and not any("'" in c or '"' in c for c in sets.cells):
        spaced = sets_in(column, True)
        sets = spaced if len(spaced.spellings()) < len(sets.spellings()) else sets
    if not sets.spellings():
        raise column.error("has no labels to score against. Choose another column.", "actual")
    return list(sets.spellings().values())


def _truth_name(draft: Draft, truth: Family) -> str:
    return unique_name(f"{len(truth.labels)} columns of flags", draft.table.names)


def _give(draft: Draft, family: Family, role: Role, reason: str, model: str | None = None) -> None:
    chosen = said_of(draft.table, draft.settings, "class_of")
    scale = Scale.PERCENT if role == Role.SCORE and _is_in_percent(family) else Scale.AS_WRITTEN
    for column, own in family.labels.items():
        classes = own if column not in chosen or not own else parted(chosen[column])
        draft.uses[column] = Use(column.name, role, CHOSEN if column in draft.chosen else reason, model, classes)
        draft.refine(column, scale=scale)
    if scale == Scale.PERCENT:
        draft.note(f"The probabilities of {model} were read as percentages.")
    convert_logits(draft, list(family.labels), family.values, are_rivals=False)


def _is_in_percent(family: Family) -> bool:
    values = np.concatenate([evidence.known_numbers(column) for column in family.values])
    is_named = names.has(family.words, vocabulary.PERCENT | vocabulary.PROBABILITY - vocabulary.LOGIT)
    return is_named and len(values) > 0 and values.min() >= 0 and 2 < values.max() <= 100


def _name_models(draft: Draft, families: Sequence[Family]) -> None:
    """Flags and scores whose names differ only in a word for their role are one model: rf_pred and rf_prob."""
    together: dict[object, list[Family]] = defaultdict(list)
    for family in sorted(families, key=lambda one: (one.holds_scores, not _holds_probabilities(one), one.stem)):
        words = names.less(family.words, _ROLES)
        key: object = _given_name(draft, family) or (family.first.origin, words)
        is_second = any(other.holds_scores == family.holds_scores for other in together.get(key, ()))
        if is_second and names.has(family.words, vocabulary.LOGIT):
            _give(draft, family, Role.DERIVED, "The same model also has probabilities.")
        else:
            together[family if is_second else key].append(family)
    owners, taken = Counter(own[0].first.owner for own in together.values()), list[str]()
    for own in sorted(together.values(), key=lambda own: sort_key(own[0].first.name)):
        owner = own[0].first.owner
        usual = owner if owner and owners[owner] == 1 else ": ".join(filter(None, [owner, _usual_name(own)]))
        given = next(filter(None, (_given_name(draft, family) for family in own)), None)
        taken.append(unique_name(given or usual, taken))
        uses = [draft.uses[column] for family in own for column in family.labels if column in draft.chosen]
        is_hidden = any(use.role == Role.HIDDEN for use in uses) or (draft.settings.models is not None and not uses)
        for family in own:
            role = Role.HIDDEN if is_hidden else Role.SCORE if family.holds_scores else Role.PREDICTION
            reason = "It is not among the models that you chose." if is_hidden else "It predicts the labels."
            _give(draft, family, role, reason, taken[-1])
    _check_models(draft, {column for family in families for column in family.labels})


def _check_models(draft: Draft, understood: set[Column]) -> None:
    for column in draft.having(*SCORED):
        if column in draft.chosen and column not in understood:
            raise column.error("does not predict the labels, or not all of them. Choose other columns.", "models")
        if column not in understood:
            del draft.uses[column]
    if not draft.having(*SCORED):
        raise InputError(
            f"{draft.table.place.file}: no columns look like predictions of all the labels. Give a column of "
            "predicted sets, or a column for each label, such as prob_art. Which columns are predictions?",
            option="models",
            choices=[column.name for column in draft.free()],
        )
    limits.MODELS.check(len({draft.uses[column].model for column in draft.having(*SCORED)}), draft.table.place.file)


def _holds_probabilities(family: Family) -> bool:
    return all(map(evidence.is_probability, family.values))


def _given_name(draft: Draft, family: Family) -> str | None:
    return next(filter(None, (draft.uses[column].model for column in family.labels if column in draft.chosen)), None)


def _usual_name(families: Sequence[Family]) -> str:
    """A lone column's name; else what the headers share, less the words for a role."""
    first = families[0]
    if len(families) == len(first.labels) == 1:
        return first.first.header
    own = [piece for piece in first.stem.replace(" ", "_").split("_") if names.less(names.words(piece), _ROLES)]
    return "_".join(own) or (first.stem if len(families) == 1 else "") or "model"


def _with_predicted(draft: Draft, labels: Sequence[str]) -> tuple[str, ...]:
    """A label that is predicted but never true is a label too, unless the truth is silent about it."""
    known = {label_key(label): label for label in labels}
    uses = {column: draft.uses[column] for column in draft.having(*SCORED)}
    if not draft.uses[draft.having(Role.TRUTH)[0]].classes:
        for column, use in uses.items():
            own = {label_key(label): label for label in use.classes} or sets_of(column, labels).spellings()
            known = own | known
        limits.LABELS.check(len(known), draft.table.place.file)
    return tuple(sorted(known.values(), key=sort_key))


def _one_of(choices: Sequence[str], given: str, noun: str, option: str) -> str:
    if given in choices:
        return given
    if (code := ClassKeys(choices).code(given)) < 0:
        message = f"{quoted(given)} is not a {noun} here. Choose {listing(choices, 12, 'or')}."
        raise InputError(message, option=option, choices=choices)
    return choices[code]


def for_one_label(label: str, column: Column, recipe: Recipe) -> Column:
    use = Use(column.name, Role.PREDICTION, "", classes=() if recipe.method == Method.LABEL_SETS else recipe.parts)
    if recipe.method == Method.LABEL_SCORES:
        return replace(column.holding(scores_for(label, column, use)), recipe=recipe)
    flags = flags_for(label, column, use, recipe.parts)
    return replace(column.holding(np.where(flags < 0, np.nan, flags)), recipe=recipe)


def _open(draft: Draft, label: str, labels: Sequence[str]) -> None:
    """As two classes: 1 for a row that has the label. The other labels' columns are set aside."""
    for column in draft.having(Role.TRUTH, Role.HIDDEN, *SCORED):
        use = draft.uses[column]
        if use.classes and label not in use.classes:
            draft.uses[column] = Use(column.name, Role.OTHER_TARGET, "It is about another label.")
            continue
        if use.role == Role.SCORE:
            if len(use.classes) > 1:
                recipe = Recipe(Method.LABEL_SCORES, (column.name,), use.classes)
                draft.rewritten[column.name] = for_one_label(label, column, recipe)
            draft.refine(column, classes=_CLASSES[1:])
        elif use.role != Role.HIDDEN:
            method = Method.LABEL_FLAGS if use.classes else Method.LABEL_SETS
            recipe = Recipe(method, (column.name,), use.classes or tuple(labels))
            draft.rewritten[column.name] = for_one_label(label, column, recipe)
            draft.refine(column, classes=())
        if use.role == Role.TRUTH:
            draft.truth = draft.rewritten[column.name]
            draft.settle(truth=column.name if len(use.classes) == 1 else f"{label} in {column.name}")
    chosen = draft.settings.positive
    settle_task(draft, Holds.TWO_CLASSES)
    draft.settle(
        target=label,
        classes=_CLASSES,
        positive=_CLASSES[1] if chosen is None else _one_of(_CLASSES, chosen, "class", "positive"),
        positive_reason="It marks the rows that have the label." if chosen is None else CHOSEN,
        task_reason="A row either has this label or has not.",
    )
