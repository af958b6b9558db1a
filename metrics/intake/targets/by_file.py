"""Targets that only the names of their files tell apart, such as fat_ridge.csv and water_ridge.csv."""

from metrics.intake import limits
from metrics.intake.columns.truth import likely_truth
from metrics.intake.joining.file_names import crossings, name_models, name_periods, read_names
from metrics.intake.joining.keys import find_key
from metrics.intake.joining.members import Member
from metrics.intake.joining.overlap import Overlap, by_share, overlap
from metrics.intake.joining.piles import File
from metrics.intake.targets.choice import Opened, opened_among
from metrics.intake.targets.long import are_apart, are_files_targets
from metrics.intake.targets.pairs import find_pairs
from metrics.roles import Role
from metrics.settings import Settings


def files_of_one_target(files: list[File], settings: Settings) -> tuple[list[File], Opened | None]:
    """The open target's files, each named after its model alone."""
    is_chosen = are_files_targets([file.member.table for file in files], settings)
    if not is_chosen and (len(files) < 4 or settings.join or settings.target_column):
        return files, None
    named = dict(zip(files, read_names([file.label for file in files]), strict=True))
    firsts: dict[str, File] = {}
    for file, name in named.items():
        firsts.setdefault(name.rest, file)
    for crossing in crossings(list(firsts)):
        first, *others = (firsts[rest] for rest, _, _ in crossing[0])
        rival = firsts[crossing[1][0][0]]
        if (is_chosen or _are_targets(first, others, settings)) and _are_rivals(first, rival, settings):
            parts = {rest: (model, target) for own in crossing for rest, model, target in own}
            break
    else:
        if not is_chosen:
            return files, None
        parts = {rest: ("model", rest) for rest in firsts}
    targets = list(dict.fromkeys(target for _, target in parts.values()))
    limits.TARGETS.check(len(targets), "This set of files")
    opened = opened_among(targets, settings)
    own = [file for file in files if parts[named[file].rest][1] == opened.target]
    labels = [f"{parts[named[file].rest][0]}_{named[file].part}".rstrip("_") for file in own]
    return [File(Member(label, file.member.table), label) for file, label in zip(own, labels, strict=True)], opened


def _are_rivals(first: File, second: File, settings: Settings) -> bool:
    if name_models(first.label, second.label):
        return True
    are_alike = first.member.table.names == second.member.table.names
    return are_alike and overlap(first.member, second.member, settings, stand_alone=True) == Overlap.SAME


def _are_targets(first: File, others: list[File], settings: Settings) -> bool:
    """As under a column of any name: the same ids come back, and the true values lie far apart."""
    tables, columns = [file.member.table for file in (first, *others)], first.member.table.columns
    if any(name_models(first.label, file.label) or name_periods(first.label, file.label) for file in others):
        return False
    if any(table.names != tables[0].names for table in tables):
        return False
    if any(column.preset and column.preset.role == Role.TARGET_NAME for column in columns) or find_pairs(columns):
        return False
    truth = tables[0].find(settings.actual) if settings.actual else likely_truth(tables[0])
    if truth is None or not are_apart([table.column(truth.name) for table in tables]):
        return False
    return (key := find_key(tables, settings)) is not None and by_share(key) == Overlap.SAME
