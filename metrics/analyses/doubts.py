"""What stands above the answer, each with the options that settle it."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from metrics.base.errors import Remedy
from metrics.finding import Finding, Merged, merged
from metrics.intake.filters import columns_held_to_one_value
from metrics.intake.receipt import Entry, doubt
from metrics.intake.spec import ColumnSpec
from metrics.present.blocks import Block, Sentence, Tone
from metrics.roles import Role

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation


def doubts_of(result: Evaluation) -> list[Entry]:
    data, settings = result.data, result.settings
    grave = [one for one in result.study.grave_findings().values() if _key(one) not in (settings.accept or ())]
    entries = [*data.receipt, *(_as_doubt(found, data.spec, len(result.names)) for found in merged(grave))]
    guessed = [entry for entry in entries if entry.serious_if_leading]
    leading = [use.column for use in data.spec.models().get(result.scorer().name, ())] if guessed else []
    decisive = [entry for entry in guessed if entry.serious_if_leading in leading]
    standing = [entry for entry in entries if entry.serious or entry in decisive]
    # Rows of several kinds are no longer pooled once one value of the column that parts them is chosen.
    pinned = columns_held_to_one_value(settings.filter or (), data.table)
    return [entry for entry in standing if entry.parted_by not in pinned]


def as_blocks(result: Evaluation, has_remedies: bool = True) -> list[Block]:
    """The remedies are written as keywords, for a reader who is in Python."""
    blocks: list[Block] = []
    for entry in result.doubts():
        blocks.append(Sentence(entry.note, Tone.WARNING))
        blocks += [Sentence(_as_keywords(remedy), Tone.QUIET) for remedy in entry.remedies if has_remedies]
    return blocks


def _as_keywords(remedy: Remedy) -> str:
    plain = json.loads(json.dumps(dict(remedy.options)))  # so that a role is written as its word
    keywords = ", ".join(f"{name}={value!r}" for name, value in plain.items())
    return f"{remedy.title}: {keywords}"


def _key(finding: Finding) -> str:
    return f"{finding.kind}:{finding.model}"


def _as_doubt(found: Merged, spec: ColumnSpec, models: int) -> Entry:
    uses = [use for finding in found.findings for use in spec.models().get(finding.model, [])]
    remedy = found.fault.remedy and found.fault.remedy(spec, uses)
    if remedy is None and models > len(found.findings):
        label = "Hide it" if len(found.findings) == 1 else "Hide them"
        remedy = Remedy(label, {"role_of": {use.column: Role.HIDDEN for use in uses}})
    keep = Remedy("Keep it as it is", {"accept": list(map(_key, found.findings))})
    return doubt(found.text, *filter(None, [remedy, keep]))
