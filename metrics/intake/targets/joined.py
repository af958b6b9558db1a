"""Targets side by side in the members of a join, which matches the models to one truth."""

from collections import Counter
from dataclasses import replace

import numpy as np

from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.hints import Hint, hint_of, subject_of_truth
from metrics.intake.joining.join import join
from metrics.intake.joining.members import Member
from metrics.intake.table import Column, Preset, Table
from metrics.intake.targets.choice import opened_among
from metrics.intake.targets.pairs import Pair, find_pairs, target_name
from metrics.roles import Role
from metrics.settings import Settings

_TRUTH = Preset(Role.TRUTH, "It is one of several targets, each with predictions named after it.")
_OTHER = Preset(Role.OTHER_TARGET, "It is about another target.")


def join_for_one_target(members: list[Member], settings: Settings) -> Table:
    by_name: dict[str, list[Pair]] = {}
    for pair in _pairs_in(members, settings):
        by_name.setdefault(pair.name, []).append(pair)
    chosen = [name for name, pairs in by_name.items() if pairs[0].truth.name == settings.actual]
    if len(by_name) < 2 or (settings.actual is not None and not chosen):
        return join(members, settings)
    truths = [pairs[0].truth.name for pairs in by_name.values()]
    opened = opened_among(list(by_name), replace(settings, target=chosen[0]) if chosen else settings, truths)
    others = {
        c for name in by_name if name != opened.target for one in by_name[name] for c in (one.truth, *one.columns)
    }
    own = {column for pair in by_name[opened.target] for column in (pair.truth, *pair.columns)}
    # A member that is about other targets alone has no part in this one.
    kept = [one for one in members if own.intersection(one.table.columns) or others.isdisjoint(one.table.columns)]
    presets = dict.fromkeys(others, _OTHER) | {pair.truth: _TRUTH for pair in by_name[opened.target]}
    marked = [_with_presets(member, presets) for member in kept]
    table = join(marked, settings) if len(marked) > 1 else marked[0].table
    return table if chosen else opened.mark(table)  # a truth that was chosen is scored alone


def _with_presets(member: Member, presets: dict[Column, Preset]) -> Member:
    columns = tuple(replace(c, preset=presets[c]) if c in presets else c for c in member.table.columns)
    return replace(member, table=replace(member.table, columns=columns))


def _pairs_in(members: list[Member], settings: Settings) -> list[Pair]:
    """Each member has all the truths, or its own, or else one has them for all."""
    if any(column.preset for column in members[0].table.columns):
        return []
    if first := find_pairs(members[0].table.columns):
        return [*first, *(pair for member in members[1:] for pair in find_pairs(member.table.columns))]
    plain = [one for one in members if not any(hint_of(column) >= Hint.MODEL for column in one.table.columns)]
    named = [one for one in plain if _is_truth_file(one, settings)] or plain
    if len(named) != 1:
        uses = Counter(column.words for member in members for column in member.table.columns)
        return find_pairs([c for one in members for c in one.table.columns if uses[c.words] == 1], are_aligned=False)
    truths = [column for column in named[0].table.columns if not evidence.is_id(column)]
    return [pair for member in members if member is not named[0] for pair in _against(truths, member.table)]


def _is_truth_file(member: Member, settings: Settings) -> bool:
    if settings.truth_file is not None:
        return settings.truth_file in (member.owner, member.table.place.file)
    name = names.words(member.owner)
    return names.has(name, vocabulary.TRUTH_FILE) or names.says_truth(name)


def _against(truths: list[Column], table: Table) -> list[Pair]:
    values = [column for column in table.columns if not evidence.is_id(column)]
    copies = {truth.words for truth in truths}
    pairs = find_pairs([*truths, *(column for column in values if column.words not in copies)], are_aligned=False)
    if pairs or any(hint_of(column) >= Hint.MODEL for column in values):
        return pairs
    # A submission has the headers of the truths. Under flags, those are classes or labels.
    by_subject = {subject_of_truth(truth): truth for truth in truths}
    namesakes = {truth: c for c in values if (truth := by_subject.get(c.words)) and _has_other_amounts(c, truth)}
    if len(namesakes) < 2 or all(map(evidence.is_flag, namesakes)):
        return []
    return [Pair(target_name(truth), truth, [namesakes[truth]], []) for truth in truths if truth in namesakes]


def _has_other_amounts(column: Column, truth: Column) -> bool:
    """A key or a feature has the same values in both files."""
    actual = truth.numbers() if evidence.is_fractional(column) else None
    return actual is not None and bool(np.isin(evidence.known_numbers(column), actual.values).mean() < 0.98)
