"""What a result was made from, beside its options."""

from dataclasses import dataclass, field

from metrics.base.errors import InputError
from metrics.intake.dataset import Dataset
from metrics.intake.receipt import Entry
from metrics.scoring.metric import Metric
from metrics.settings import Settings


@dataclass(frozen=True, eq=False)
class Origin:
    files: Dataset | None = None  # None for simulated rows
    own_metrics: tuple[str, ...] = ()  # by name, with those of a saved analysis that were not given again
    # The rest come from a saved analysis.
    metric: Metric | None = None  # what ranked its models, where the default is now another
    receipt: tuple[Entry, ...] = ()  # what was applied, and what was not
    waiting: Settings = field(default_factory=Settings)  # its choices that need an own metric that was not given

    @property
    def dataset(self) -> Dataset:
        if self.files is None:
            raise InputError("These rows come from no file, and so cannot be saved.")
        return self.files
