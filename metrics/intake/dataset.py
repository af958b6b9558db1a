"""One or more files, and the stages of reading them. Each stage is remembered under only the options that it reads."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import replace

from metrics.base.errors import InputError
from metrics.base.memo import Memo
from metrics.base.text import listing
from metrics.intake import limits
from metrics.intake.charges import charge_for_tables
from metrics.intake.chosen_rows import without_lines
from metrics.intake.columns.layouts import with_presets, without_distributions
from metrics.intake.columns.propose import Proposal, Proposer
from metrics.intake.items.joining import item_table
from metrics.intake.items.recognition import said_to_lack_truth
from metrics.intake.joining.file_names import told_apart
from metrics.intake.joining.history import with_history, without_history
from metrics.intake.joining.hubs import as_hubs_mean_them, with_observations
from metrics.intake.joining.members import Member
from metrics.intake.joining.piles import STACK, File, stacked
from metrics.intake.joining.piling import repeated_like
from metrics.intake.joining.quantile_rows import widened
from metrics.intake.joining.seed_columns import with_seeds_as_rows
from metrics.intake.joining.stacking import named_after_files, unstacked
from metrics.intake.joining.summaries import refuse_summary
from metrics.intake.joining.time_columns import with_times_as_rows
from metrics.intake.joining.vintages import with_named_cutoffs
from metrics.intake.reading.source import Source, stem_of
from metrics.intake.room import Room
from metrics.intake.table import Table, unique_name
from metrics.intake.targets.by_file import files_of_one_target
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
        self.room = Room(sum(len(source.content) for source in sources if isinstance(source.content, bytes)))
        # Each is keyed by `Settings.up_to`. Few are kept, since one can take gigabytes.
        self._files: Memo[Hashable, list[Table]] = Memo(1)
        self._tables: Memo[Hashable, Table] = Memo(1)
        self._item_tables: Memo[Hashable, Table | None] = Memo(1)
        self._serves_all: Memo[Hashable, bool] = Memo(1)
        self._proposers: Memo[Hashable, Proposer] = Memo(1)
        self._proposals: Memo[Hashable, Proposal] = Memo(2)

    def files(self, settings: Settings) -> list[Table]:
        return self._files.get(settings.up_to(Stage.READ), lambda: self._read(settings))

    def table(self, settings: Settings) -> Table:
        untargeted = replace(settings, target=None)
        key = untargeted.up_to(Stage.JOIN), said_to_lack_truth(settings)
        with self.room.building(self.name):
            if (items := self._item_tables.get(key, lambda: self._as_item_scores(settings))) is not None:
                return items
            if settings.target and self._serves_all.get(key, lambda: self._serves_every_target(untargeted)):
                settings = untargeted
            return self._tables.get(settings.up_to(Stage.JOIN), lambda: self._for_one_target(settings))

    def proposal(self, settings: Settings) -> Proposal:
        with self.room.building(self.name):
            return self._proposals.get(
                settings.up_to(Stage.ROLES), lambda: self._proposer(settings).open(settings.target)
            )

    def _proposer(self, settings: Settings) -> Proposer:
        table = self.table(settings)
        key = table, Proposer.reads(settings).up_to(Stage.ROLES)
        return self._proposers.get(key, lambda: Proposer(without_lines(table, settings), settings))

    def _serves_every_target(self, untargeted: Settings) -> bool:
        """The table does, unless a target's rows or columns were picked to make it."""
        with suppress(InputError):
            return self.table(untargeted).target is None
        return False

    def _read(self, settings: Settings) -> list[Table]:
        with self.room.building(self.name):
            tables = [self._read_file(source, settings) for source in self.sources]
        self.room.keep(Stage.READ, charge_for_tables(tables))
        return tables

    def _read_file(self, source: Source, settings: Settings) -> Table:
        return source.read(settings)

    def _for_one_target(self, settings: Settings) -> Table:
        tables = [with_times_as_rows(without_distributions(table), settings) for table in self.files(settings)]
        tables = [widened(table, settings) for table in as_hubs_mean_them(tables, settings.actual)]
        files, opened = rows_of_one_target(tables, settings)
        table = self._joined(with_observations(files), settings)
        self.room.keep((Stage.JOIN, settings.target), charge_for_tables([table], self.files(settings)))
        return opened.mark(table) if opened else table

    def _joined(self, tables: list[Table | None], settings: Settings) -> Table:
        preset = [None if table is None else with_presets(table, settings.actual) for table in tables]
        files, opened = files_of_one_target(self._named(preset, settings), settings)
        members = [file.member for file in files]
        if settings.cutoff != OFF and settings.time != OFF and settings.join in (None, STACK):
            members = with_named_cutoffs(members, [file.label for file in files])
        members, histories = without_history(members, settings)
        labels = {file.member.owner: file.label for file in files}
        files = [File(member, labels[member.owner]) for member in members]
        parts = named_after_files({member: unstacked(member, settings) for member in stacked(files, settings)})
        if settings.model_column not in (None, OFF) and not any(part.table.model_columns for part in parts):
            column = parts[0].table.column(str(settings.model_column), "model_column")
            raise column.error("does not hold the names of several models. Choose another column.", "model_column")
        limits.MODELS.check(len(parts) - 1, "This set of files")
        table = parts[0].table if len(parts) == 1 else join_for_one_target(repeated_like(parts), settings)
        table = with_history(table, histories)
        return opened.mark(table) if opened else table

    def _as_item_scores(self, settings: Settings) -> Table | None:
        if said_to_lack_truth(settings) is None:
            refuse_summary(self.files(settings)[0])
        if (table := item_table(self._named(self.files(settings), settings), settings)) is not None:
            self.room.keep((Stage.JOIN, None), charge_for_tables([table], self.files(settings)))
        return table

    def _named(self, tables: Sequence[Table | None], settings: Settings) -> list[File]:
        labels = [f"{folder}/{stem}".lstrip("/") for folder, stem in self.paths()]
        return [
            File(Member(owner, table if settings.model_column == OFF else with_seeds_as_rows(table)), label)
            for owner, label, table in zip(self.owners(), labels, tables, strict=True)
            if table is not None
        ]

    def paths(self) -> list[tuple[str, str]]:
        return told_apart([stem_of(source.name) for source in self.sources], [source.folder for source in self.sources])

    def owners(self) -> list[str]:
        """File names without their extensions; the folders' names where the files share one."""
        paths = self.paths()
        stems = [stem for _, stem in paths]
        owners: list[str] = []
        for folder, stem in paths:
            owners.append(unique_name(folder or stem if stems.count(stem) > 1 else stem, owners))
        return owners
