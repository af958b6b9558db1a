"""The steps that give the columns of item scores their roles, in place of those that start from a truth."""

import re

import numpy as np

from metrics.base.errors import InputError, Remedy
from metrics.base.text import listing
from metrics.intake import limits, names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import CHOSEN, Draft
from metrics.intake.columns.task import settle_task
from metrics.intake.items import scores, words
from metrics.intake.items.identity import names_repeat, names_try
from metrics.intake.items.recognition import is_question
from metrics.intake.joining.piling import names_files
from metrics.intake.table import Column, unique_name
from metrics.roles import ROLES, Role
from metrics.task_names import Holds

_MOST_OFFERED = 8
_ABOUT_ANSWERS = words.REPLY | words.COST | vocabulary.TRUTH | vocabulary.PREDICTION | vocabulary.CONFIDENCE


def settle_no_truth(draft: Draft) -> None:
    settle_task(draft, Holds.NOTHING)
    draft.settle(task_reason=CHOSEN if draft.settings.task else "There is no truth: only a pass or a grade per item.")
    for column in draft.having(Role.TRUTH):
        draft.refine(column, role=Role.DERIVED, reason="Item scores need no truth.")
        draft.note(f"{column.name} is not used as a truth, since item scores need none.")


def name_models(draft: Draft) -> None:
    """Each column of scores is a model."""
    if not (scored := draft.having(Role.PREDICTION)):
        raise InputError(
            f"{draft.table.place.file}: no column clearly holds a pass or a grade. Which ones hold the scores?",
            option="models",
            choices=[c.name for c in draft.free() if evidence.numbers(c) is not None or scores.holds_passes(c)],
        )
    _ask_for_one_measure(draft, scored)
    limits.MODELS.check(len(scored), draft.table.place.file)
    taken: list[str] = []
    outputs = [*scored, *draft.having(Role.HIDDEN)]
    for column in outputs:
        kin = [other for other in (scored if column in scored else outputs) if other.owner == column.owner]
        taken.append(unique_name(draft.uses[column].model or _model_name(column, kin), taken))
        draft.refine(column, model=taken[-1])
    chosen = [draft.table.find(name) for _, wanted in draft.settings.models or () for name in wanted]
    draft.settle(model_order=tuple(str(draft.uses[column].model) for column in chosen if column in scored))
    _note_other_measures(draft, scored)


def _ask_for_one_measure(draft: Draft, scored: list[Column]) -> None:
    """Where the rows or the files name the models, several columns are several measures, and no rivals."""
    own = [column for column in scored if column.owner and column.owner == scored[0].owner]
    if len(own) < 2 or not draft.chosen.isdisjoint(scored) or any(scores.names_model(one.words) for one in own):
        return
    if all(names.has(one.words, words.MERIT) for one in own) or draft.table.model_columns:
        others = [c for c in draft.free() if c.owner == own[0].owner and evidence.numbers(c) is not None]
        headers = [column.header for column in (*own, *others)]
        raise InputError(
            f"Each model has several measures: {listing(headers)}. Which one should rank the models?",
            remedies=[Remedy("Rank by", {"models": [header]}, header) for header in headers[:_MOST_OFFERED]],
        )


def find_repeats(draft: Draft) -> None:
    """The same few seeds recur under every item. A seed that was drawn for each answer only numbers a try."""
    table = draft.table
    if len(table.ids) != 1 or not has_tries(item := table.column(table.ids[0])):
        return
    most = np.bincount(item.entities()[0] + 1)[1:].max()
    repeat = next((c for c in draft.free() if names_repeat(c) and 1 < c.entities()[1] <= most), None)
    if repeat and not draft.is_settled(Role.REPEAT):
        draft.assign(repeat, Role.REPEAT, "It names runs or seeds, so verdicts allow for the luck of each.")
    if draft.having(Role.REPEAT):
        draft.settle(observation=(item.name,))


def describe_items(draft: Draft) -> None:
    """Before weights, groups and times are looked for: a subject is no patient here, and a run's date no series."""
    table, settings = draft.table, draft.settings
    given = [table.find(getattr(settings, facts.option) or "") for facts in ROLES.values() if facts.option]
    is_grouped = settings.group is None and not draft.whole.observation
    for column in [column for column in draft.free() if column not in given]:
        if column.name in table.ids and len(table.ids) == 1 and is_grouped and has_tries(column):
            draft.assign(column, Role.GROUP, "It names the items, and the tries at one item are one unit.")
        elif column.owner or scores.measure_of(column) or names.has(column.words, _ABOUT_ANSWERS):
            draft.assign(column, Role.DERIVED, "It is about the answers, and is not scored.")
        elif names.only(column.words, words.CATEGORY, words.BESIDE_ID - vocabulary.ID) or column.is_dated():
            draft.assign(column, Role.FEATURE, "It describes the items.")
        elif names_files(column):
            draft.assign(column, Role.FEATURE, "It names the file of each item.")
        elif column.name in table.ids or is_question(column) or names_try(column):
            draft.assign(column, Role.ID, "It names the items, or the tries at them.")


def has_tries(item: Column) -> bool:
    codes, count = item.entities()
    return count < int((codes >= 0).sum())


def _model_name(column: Column, kin: list[Column]) -> str:
    """The header, less the word for the measure that all share: a for a_correct."""
    if column.owner:
        return column.owner if len(kin) == 1 else column.name
    if not scores.measure_of(column) or scores.is_measure_alone(column):
        return column.name
    common = set(column.words).intersection(*(other.words for other in kin))
    measures = (words.PASS | words.GRADE | words.COST | words.RESULT | {"is", "exact"}) & common
    word = "(?:" + "|".join(map(re.escape, sorted(measures))) + ")"
    return re.sub(rf"(?i)^(?:{word}[\W_]+)+|(?:[\W_]+{word})+\W*$", "", column.name) if measures else column.name


def _note_other_measures(draft: Draft, scored: list[Column]) -> None:
    rivals = [c.header for c in draft.free() if scores.measure_of(c) >= scores.Measure.GRADE]
    if rivals and draft.settings.models is None:
        used, unused = (listing(list(dict.fromkeys(own))) for own in ([c.header for c in scored], rivals))
        draft.note(f"The scores are taken from {used}, and not from {unused}.")
