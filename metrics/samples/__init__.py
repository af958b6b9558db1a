"""Bundled predictions."""

from dataclasses import dataclass
from pathlib import Path

from metrics.intake.reading.source import Source
from metrics.task_names import TaskName


@dataclass(frozen=True)
class Sample:
    key: str
    task: TaskName
    title: str
    about: str
    credit: str

    @property
    def argument(self) -> str:
        """What stands for it in a command."""
        return f"sample:{self.key}"

    def source(self) -> Source:
        return Source(f"{self.title} (sample)", (Path(__file__).parent / f"{self.key}.csv").read_bytes())

    @property
    def picture(self) -> Path:
        """One of its charts in small, drawn beforehand so that the first page scores nothing."""
        return Path(__file__).parent / f"{self.key}.svg"


SAMPLES = {
    sample.key: sample
    for sample in (
        Sample(
            "regression",
            TaskName.REGRESSION,
            "Diabetes progression",
            "Regression: how far the disease advanced in a year, for 442 patients.",
            "Data: Efron, Hastie, Johnstone and Tibshirani (2004), as shipped with scikit-learn (BSD 3-Clause).",
        ),
        Sample(
            "binary",
            TaskName.BINARY,
            "Breast tumours",
            "Two classes: malignant or benign, from three measurements of 569 biopsies.",
            "Data: Wolberg, Street and Mangasarian (1995), UCI Machine Learning Repository, CC BY 4.0.",
        ),
        Sample(
            "multiclass",
            TaskName.MULTICLASS,
            "Handwritten digits",
            "Ten classes: which digit each of 600 small images shows.",
            "Data: Alpaydin and Kaynak (1998), UCI Machine Learning Repository, CC BY 4.0.",
        ),
        Sample(
            "forecast",
            TaskName.REGRESSION,
            "Pacific sea temperature",
            "Forecast: 240 months of the El Niño region, each three months ahead.",
            "Data: NOAA National Weather Service, ERSST v3b, Niño 1+2 region, public domain.",
        ),
    )
}
