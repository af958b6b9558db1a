"""One or more files, and the stages of reading them. Each stage is remembered under only the options that it reads."""

from collections.abc import Hashable

from metrics.base.errors import InputError
from metrics.base.memo import Memo
from metrics.base.text import listing
from metrics.intake import limits
from metrics.intake.chosen_rows import without_lines
from metrics.intake.columns.layouts import with_presets
from metrics.intake.columns.propose import Proposal, propose
from metrics.intake.items.joining import item_table
from metrics.intake.items.recognition import said_to_lack_truth
from metrics.intake.joining.history import with_history, without_history
from metrics.intake.joining.hubs import as_hubs_mean_them, with_observations
from metrics.intake.joining.members import Member
from metrics.intake.joining.piles import File, stacked
from metrics.intake.joining.piling import repeated_like
from metrics.intake.joining.quantile_rows import widened
from metrics.intake.joining.stacking import unstacked
from metrics.intake.reading.source import Source, stem_of
from metrics.intake.table import Table, unique_name
from metrics.intake.targets.joined import join_for_one_target
from metrics.intake.targets.long import rows_of_one_target
from metrics.settings import OFF, Settings, Stage


class Dataset:
    def __init__(self, sources: list[Source]) -> None:
        if not sources:
            raise InputError("No file was given. Pass a path, a DataFrame or a list of paths.")
        limits.FILES.check(len(sources), "This set of files")
        self.sources = sources
        self.name = listing([source.name for source in sources], 3)
        # Each is keyed by `Settings.up_to`. Few are kept, since one can take gigabytes.
        self._files: Memo[Hashable, list[Table]] = Memo(1)
        self._tables: Memo[Hashable, Table] = Memo(1)
        self._item_tables: Memo[Hashable, Table | None] = Memo(1)
        self._proposals: Memo[Hashable, Proposal] = Memo(2)

    def files(self, settings: Settings) -> list[Table]:
        return self._files.get(settings.up_to(Stage.READ), lambda: [source.read(settings) for source in self.sources])

    def table(self, settings: Settings) -> Table:
        key = settings.up_to(Stage.JOIN), said_to_lack_truth(settings)
        if (items := self._item_tables.get(key, lambda: self._as_item_scores(settings))) is not None:
            return items
        return self._tables.get(settings.up_to(Stage.JOIN), lambda: self._for_one_target(settings))

    def proposal(self, settings: Settings) -> Proposal:
        return self._proposals.get(
            settings.up_to(Stage.ROLES), lambda: propose(without_lines(self.table(settings), settings), settings)
        )

    def _for_one_target(self, settings: Settings) -> Table:
        tables = [widened(table, settings) for table in as_hubs_mean_them(self.files(settings), settings.actual)]
        files, opened = rows_of_one_target(tables, settings)
        table = self._joined(with_observations(files), settings)
        return opened.mark(table) if opened else table

    def _joined(self, tables: list[Table | None], settings: Settings) -> Table:
        files = [
            File(Member(owner, with_presets(table, settings.actual)), label)
            for owner, label, table in zip(self.owners(), self._labels(), tables, strict=True)
            if table is not None
        ]
        members, histories = without_history([file.member for file in files], settings)
        labels = {file.member.owner: file.label for file in files}
        files = [File(member, labels[member.owner]) for member in members]
        parts = [part for member in stacked(files, settings) for part in unstacked(member, settings)]
        if settings.model_column not in (None, OFF) and not any(part.table.model_columns for part in parts):
            column = parts[0].table.column(str(settings.model_column), "model_column")
            raise column.error("does not hold the names of several models. Choose another column.", "model_column")
        limits.MODELS.check(len(parts) - 1, "This set of files")
        table = parts[0].table if len(parts) == 1 else join_for_one_target(repeated_like(parts), settings)
        return with_history(table, histories)

    def _as_item_scores(self, settings: Settings) -> Table | None:
        return item_table(list(map(Member, self.owners(), self.files(settings))), settings)

    def _labels(self) -> list[str]:
        """File names without their extensions, after their folders where any name repeats."""
        stems = [stem_of(source.name) for source in self.sources]
        if len(set(stems)) == len(stems):
            return stems
        return [f"{source.folder}/{stem}".lstrip("/") for stem, source in zip(stems, self.sources, strict=True)]

    def owners(self) -> list[str]:
        """File names without their extensions; the folders' names where the files share one."""
        stems = [stem_of(source.name) for source in self.sources]
        owners: list[str] = []
        for stem, source in zip(stems, self.sources, strict=True):
            owners.append(unique_name(source.folder or stem if stems.count(stem) > 1 else stem, owners))
        return owners
