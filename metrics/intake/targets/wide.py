"""Opening one of the targets that stand side by side, and naming its models as every target does."""

from collections import Counter
from collections.abc import Sequence

from metrics.base.memo import memo
from metrics.base.text import listing
from metrics.intake import limits, names, vocabulary
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.hints import Hint, hint_of, subject_of_truth
from metrics.intake.table import Column, Table, unique_name
from metrics.intake.targets.choice import Opened, opened_among
from metrics.intake.targets.pairs import Pair, find_pairs, without_words
from metrics.roles import ROLES, SCORED, Role

_KIND_OF_OUTPUT = vocabulary.PREDICTION | vocabulary.PROBABILITY | vocabulary.SCORE | vocabulary.FILLER


def open_target(draft: Draft) -> None:
    table = draft.table
    if table.target is not None:  # its rows or its columns were picked before the join
        Opened(table.targets, table.target).settle(draft, side_by_side=not draft.having(Role.TARGET_NAME))
        _unchoose(draft, [c for c in table.columns if c.preset and c.preset.role == Role.OTHER_TARGET])
        return
    if draft.whole.targets:
        return
    pairs = _pairs(table, tuple(c for c in table.columns if c not in draft.uses or _may_be_paired(draft.uses[c].role)))
    limits.TARGETS.check(len(pairs), table.place.file)
    if truths := draft.having(Role.TRUTH):  # then it alone is scored
        if any(truths == [pair.truth] for pair in pairs):
            _set_aside(draft, [pair for pair in pairs if pair.truth not in truths])
    elif pairs:
        opened = opened_among([pair.name for pair in pairs], draft.settings, [pair.truth.name for pair in pairs])
        opened.settle(draft)
        _open(draft, pairs, pairs[opened.targets.index(opened.target)])


@memo(most=1)
def _pairs(table: Table, columns: tuple[Column, ...]) -> list[Pair]:
    """Found once for all the targets."""
    return find_pairs(columns)


def _may_be_paired(role: Role) -> bool:
    return role == Role.TRUTH or ROLES[role].has_model


def _open(draft: Draft, pairs: list[Pair], own: Pair) -> None:
    draft.assign(own.truth, Role.TRUTH, "It is one of several targets, each with predictions named after it.")
    others = [pair for pair in pairs if pair is not own]
    _unchoose(draft, [column for pair in others for column in pair.columns])
    _set_aside(draft, others)
    for column in own.unmarked:
        draft.add_output(column, f"It is named after {own.name}, and follows it.")
    orphans = [c for c in draft.free() if c not in own.columns and _is_surely_prediction(c)]
    for column in orphans:
        draft.assign(column, Role.OTHER_TARGET, "It is named after none of the targets.")
    if orphans:
        draft.note(f"Not scored, since no column of true values is named alike: {listing([c.name for c in orphans])}.")


def _is_surely_prediction(column: Column) -> bool:
    return hint_of(column) >= Hint.MODEL and not names.says_by_product(column.words) and not column.is_dated()


def _set_aside(draft: Draft, pairs: list[Pair]) -> None:
    for pair in pairs:
        draft.assign(pair.truth, Role.OTHER_TARGET, "It is another target, with predictions of its own.")
        for column in pair.columns:
            draft.assign(column, Role.OTHER_TARGET, f"It is about {pair.name}.")


def _unchoose(draft: Draft, columns: Sequence[Column]) -> None:
    """A column that the user chose as a model's is one for its own target only."""
    for column in columns:
        if column in draft.chosen and ROLES[draft.uses[column].role].has_model:
            del draft.uses[column]
            draft.chosen.remove(column)
            draft.assign(column, Role.OTHER_TARGET, "It is about another target.")


def line_up_models(draft: Draft) -> None:
    """water_rf_pred and rf_proba_churn are both rf's. A name that the user or a file gave stays."""
    if not draft.are_targets_side_by_side:
        return
    given = {name for name, _ in draft.settings.models or ()} | {name for _, name in draft.settings.model_of or ()}
    given |= {column.owner for column in draft.columns}
    models = list(dict.fromkeys(str(draft.uses[column].model) for column in draft.having(*SCORED, Role.HIDDEN)))
    own = {model: without_words(model, subject_of_truth(draft.truth)) for model in models if model not in given}
    plain = {model: _less_kind_of_output(name) for model, name in own.items()}
    uses = Counter(plain.values())
    renamed = {model: model for model in models if model in given}
    for model, name in plain.items():
        renamed[model] = unique_name(name if uses[name] == 1 else own[model] or model, list(renamed.values()))
    for column, use in draft.uses.items():
        if use.model in renamed:
            draft.refine(column, model=renamed[use.model])
    draft.settle(model_order=tuple(renamed.get(model, model) for model in draft.whole.model_order))


def _less_kind_of_output(name: str) -> str:
    rest = without_words(name, [word for word in names.words(name) if word in _KIND_OF_OUTPUT])
    return rest if names.words(rest) else "model"
