"""What stands above the answer, each with the options that settle it."""

from metrics.errors import Remedy
from metrics.findings.finding import Finding
from metrics.intake.receipt import Entry, accepting, as_accepted, doubt
from metrics.results.standings import Standings
from metrics.roles import Role

_MOST_FINDINGS = 4


def doubts_of(standings: Standings) -> list[Entry]:
    data = standings.data
    findings = [_as_doubt(finding, standings) for finding in standings.study.examiner.invalidating()]
    entries = [*data.receipt, *as_accepted(findings[:_MOST_FINDINGS], standings.settings.accept or ())]
    guessed = [entry for entry in entries if entry.serious_if_leading]
    leading = [use.column for use in data.spec.models().get(standings.scorer().name, ())] if guessed else []
    decisive = [entry for entry in guessed if entry.serious_if_leading in leading]
    standing = [entry for entry in entries if entry.serious or entry in decisive]
    return [entry for entry in standing if not _is_filtered_away(entry, standings.settings.filter or ())]


def _is_filtered_away(entry: Entry, conditions: tuple[str, ...]) -> bool:
    """Rows of several kinds are no longer pooled once one value of the column that parts them is chosen."""
    return bool(entry.parted_by) and any(condition.startswith(f"{entry.parted_by}=") for condition in conditions)


def _as_doubt(finding: Finding, standings: Standings) -> Entry:
    spec = standings.data.spec
    uses = spec.models().get(finding.model, [])
    inverted = {one.model for one in standings.study.examiner.invalidating() if one.kind == "inverted_scores"}
    scores = [use for use in spec.having(Role.SCORE) if use.model in inverted and len(use.classes) == 1]
    remedies = []
    if any(use in scores for use in uses):
        other = dict(zip(spec.classes, reversed(spec.classes), strict=True))
        swapped = {use.column: other.get(use.classes[0], use.classes[0]) for use in scores}
        remedies.append(Remedy("Read them the other way", {"class_of": swapped, "positive": spec.positive}))
    elif len(standings.names) > 1:
        remedies.append(Remedy("Hide it", {"role_of": {use.column: Role.HIDDEN for use in uses}}))
    return doubt(f"{finding.model}: {finding.text}", *remedies, accepting(f"{finding.kind}:{finding.model}"))
