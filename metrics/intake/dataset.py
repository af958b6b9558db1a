"""One or more files, and the stages of reading them. Each stage is remembered under only the options that it reads."""

from pathlib import PurePath

from metrics.errors import InputError
from metrics.intake import limits
from metrics.intake.build import Reading, read_predictions
from metrics.intake.joining.join import join
from metrics.intake.joining.parts import Part
from metrics.intake.joining.stacking import unstacked
from metrics.intake.reading.source import Source
from metrics.intake.roles.layouts import with_known_predictions
from metrics.intake.table import Table, unique_name
from metrics.memo import Memo
from metrics.settings import Settings, Stage
from metrics.text import listing


class Dataset:
    def __init__(self, sources: list[Source]) -> None:
        if not sources:
            raise InputError("No file was given. Pass a path, a DataFrame or a list of paths.")
        limits.MODELS.check(len(sources) - 1, "This set of files")
        self.sources = sources
        self.name = listing([source.name for source in sources], 3)
        # Few of each, since one can take gigabytes.
        self._files = Memo(1)
        self._tables = Memo(1)
        self._readings = Memo(2)

    def files(self, settings: Settings) -> list[Table]:
        return self._files.get(settings.up_to(Stage.READ), lambda: [source.read(settings) for source in self.sources])

    def table(self, settings: Settings) -> Table:
        return self._tables.get(settings.up_to(Stage.JOIN), lambda: self._joined(settings))

    def reading(self, settings: Settings) -> Reading:
        return self._readings.get(settings.up_to(Stage.ROLES), lambda: read_predictions(self.table(settings), settings))

    def _joined(self, settings: Settings) -> Table:
        parts = [
            part
            for owner, table in zip(self.owners(), self.files(settings), strict=True)
            for part in unstacked(Part(owner, with_known_predictions(table, settings.actual)), settings)
        ]
        return parts[0].table if len(parts) == 1 else join(parts, settings)

    def owners(self) -> list[str]:
        """File names without their extensions; the folders' names where the files share one."""
        stems = [PurePath(source.name.removesuffix(".gz")).stem for source in self.sources]
        owners: list[str] = []
        for stem, source in zip(stems, self.sources, strict=True):
            owners.append(unique_name(source.folder or stem if stems.count(stem) > 1 else stem, owners))
        return owners
