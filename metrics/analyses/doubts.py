"""What stands above the answer, each with the options that settle it."""

from metrics.analyses.merged import Merged, merged
from metrics.base.errors import Remedy
from metrics.finding import Finding
from metrics.intake.receipt import Entry, doubt
from metrics.roles import Role
from metrics.standings import Standings


def doubts_of(standings: Standings) -> list[Entry]:
    data = standings.data
    accepted = standings.settings.accept or ()
    findings = [one for one in standings.study.examiner.invalidating() if _key(one) not in accepted]
    entries = [*data.receipt, *(_as_doubt(found, standings) for found in merged(findings))]
    guessed = [entry for entry in entries if entry.serious_if_leading]
    leading = [use.column for use in data.spec.models().get(standings.scorer().name, ())] if guessed else []
    decisive = [entry for entry in guessed if entry.serious_if_leading in leading]
    standing = [entry for entry in entries if entry.serious or entry in decisive]
    return [entry for entry in standing if not _is_filtered_away(entry, standings.settings.filter or ())]


def _is_filtered_away(entry: Entry, conditions: tuple[str, ...]) -> bool:
    """Rows of several kinds are no longer pooled once one value of the column that parts them is chosen."""
    return bool(entry.parted_by) and any(condition.startswith(f"{entry.parted_by}=") for condition in conditions)


def _key(finding: Finding) -> str:
    return f"{finding.kind}:{finding.model}"


def _as_doubt(found: Merged, standings: Standings) -> Entry:
    spec = standings.data.spec
    uses = [use for finding in found.findings for use in spec.models().get(finding.model, [])]
    scores = [use for use in uses if use.role == Role.SCORE and len(use.classes) == 1]
    remedies = []
    if scores and found.first.kind == "inverted_scores":
        other = dict(zip(spec.classes, reversed(spec.classes), strict=True))
        swapped = {use.column: other.get(use.classes[0], use.classes[0]) for use in scores}
        remedies.append(Remedy("Read them the other way", {"class_of": swapped, "positive": spec.positive}))
    elif len(standings.names) > len(found.findings):
        label = "Hide it" if len(found.findings) == 1 else "Hide them"
        remedies.append(Remedy(label, {"role_of": {use.column: Role.HIDDEN for use in uses}}))
    return doubt(found.text, *remedies, Remedy("Keep it as it is", {"accept": list(map(_key, found.findings))}))
