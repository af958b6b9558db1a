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
    credit: str  # in Markdown, with links to the source and any licence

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


_UCI = "UCI Machine Learning Repository, [CC BY 4.0](https://creativecommons.org/licenses/by/4.0/)."
_TUMOURS = f"Data: [Wolberg, Mangasarian, Street and Street](https://doi.org/10.24432/C5DW2B), {_UCI}"

SAMPLES = {
    sample.key: sample
    for sample in (
        Sample(
            "regression",
            TaskName.REGRESSION,
            "Diabetes progression",
            "Regression: how far the disease advanced in a year, for 442 patients.",
            "Data: [Efron, Hastie, Johnstone and Tibshirani (2004)](https://www4.stat.ncsu.edu/~boos/var.select/"
            "diabetes.html), as shipped with scikit-learn.",
        ),
        Sample(
            "binary",
            TaskName.BINARY,
            "Breast tumours",
            "Two classes: malignant or benign, from three measurements of 569 biopsies.",
            _TUMOURS,
        ),
        Sample(
            "multiclass",
            TaskName.MULTICLASS,
            "Handwritten digits",
            "Ten classes: which digit each of 600 small images shows.",
            f"Data: [Alpaydin and Kaynak (1998)](https://doi.org/10.24432/C50P49), {_UCI}",
        ),
        Sample(
            "forecast",
            TaskName.REGRESSION,
            "Pacific sea temperature",
            "Forecast: 240 months of the El Niño region, each three months ahead.",
            "Data: [NOAA National Weather Service](https://www.cpc.ncep.noaa.gov/data/indices/), ERSST v3b, Niño 1+2 "
            "region, [public domain](https://www.statsmodels.org/stable/datasets/generated/elnino.html).",
        ),
        Sample(
            "backtest",
            TaskName.REGRESSION,
            "US economy",
            "Backtest: eight series, forecast up to two years ahead from 24 cutoffs.",
            "Data: FRED, Federal Reserve Bank of St. Louis, and the US Bureau of Labor Statistics, compiled by Skipper "
            "Seabold, [public domain](https://www.statsmodels.org/stable/datasets/generated/macrodata.html).",
        ),
        Sample(
            "folds",
            TaskName.BINARY,
            "Six models, 25 folds",
            "Cross-validation: which of six models is really best on the breast tumours.",
            _TUMOURS,
        ),
    )
}
