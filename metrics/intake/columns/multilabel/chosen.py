"""Families that the user has spelled out, with a label for every column. Their headers then play no part."""

from collections.abc import Sequence

from metrics.command_line import parted
from metrics.intake.columns.chosen import said_of
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.multilabel.families import Family
from metrics.intake.table import Column
from metrics.roles import SCORED, Role


def chosen_truth(draft: Draft) -> Family | None:
    return _spelled_out(draft, draft.having(Role.TRUTH))


def chosen_models(draft: Draft, labels: Sequence[str]) -> list[Family]:
    columns = draft.having(*SCORED, Role.HIDDEN)
    models = dict.fromkeys(filter(None, (draft.uses[column].model for column in columns)))
    families = (_spelled_out(draft, [c for c in columns if draft.uses[c].model == model]) for model in models)
    return [one for one in families if one and {own[0] for own in one.labels.values()} == set(labels)]


def _spelled_out(draft: Draft, columns: Sequence[Column]) -> Family | None:
    said = said_of(draft.table, draft.settings, "class_of")
    labels = {column: parted(said.get(column, "")) for column in columns}
    has_one_each = all(len(own) == 1 for own in labels.values()) and len(set(labels.values())) == len(labels)
    return Family("", labels) if has_one_each and len(labels) > 1 else None
