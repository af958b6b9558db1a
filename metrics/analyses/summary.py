"""A result in brief: what the report opens with, a notebook displays and a pull request quotes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from metrics.analyses import doubts
from metrics.analyses.across_targets import AcrossTargets, separate_targets
from metrics.analyses.sections import SCOREBOARD
from metrics.base.errors import InputError
from metrics.present.blocks import Block, Bullets, Sentence, Title, Tone

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

_MOST_TARGETS = 12  # that follow the table of them all


def answer(result: Evaluation, has_remedies: bool = False) -> list[Block]:
    lead, details = result.verdict_parts()
    notices = filter(None, [*result.cautions(), result.comparison().depends_on_metric()])
    return [
        Sentence(" · ".join(result.subject()), Tone.QUIET),
        *doubts.as_blocks(result, has_remedies),
        Sentence(lead, Tone.LEAD),
        *([Sentence(details)] if details else []),
        *(Sentence(notice, Tone.NOTICE) for notice in notices),
    ]


def notes(result: Evaluation) -> Bullets:
    return Bullets([note for note in result.notes if note not in result.warnings()])


def of_one_target(result: Evaluation, has_remedies: bool = False) -> list[Block]:
    return [*answer(result, has_remedies), *SCOREBOARD.blocks_for(result), notes(result)]


def of_open_target(result: Evaluation) -> list[Block]:
    """After the table of them all, as on the Scoreboard."""
    targets = separate_targets(result)
    return [*(AcrossTargets(targets).blocks() if targets else ()), *of_one_target(result)]


def of_every_target(result: Evaluation, has_remedies: bool = False) -> list[Block]:
    """Or of the one that `target` opens."""
    if (targets := separate_targets(result)) is None or targets.asked.target is not None:
        return of_one_target(result, has_remedies)
    blocks = AcrossTargets(targets).blocks()
    for name, one in targets.outcomes().items() if len(targets) <= _MOST_TARGETS else ():
        if not isinstance(one, InputError):
            blocks += [Title(name), *of_one_target(one, has_remedies)]
    return blocks
