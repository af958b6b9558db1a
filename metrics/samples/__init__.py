"""Bundled predictions, and a template file for each task."""

from dataclasses import dataclass
from pathlib import Path

from metrics.intake.reading.source import Source
from metrics.task_names import TaskName


@dataclass(frozen=True)
class Sample:
    key: str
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
            "Diabetes progression",
            "Regression: how far the disease advanced in a year, for 442 patients.",
            "Data: Efron, Hastie, Johnstone and Tibshirani (2004), as shipped with scikit-learn (BSD 3-Clause).",
        ),
        Sample(
            "binary",
            "Breast tumours",
            "Two classes: malignant or benign, from three measurements of 569 biopsies.",
            "Data: Wolberg, Street and Mangasarian (1995), UCI Machine Learning Repository, CC BY 4.0.",
        ),
        Sample(
            "multiclass",
            "Handwritten digits",
            "Ten classes: which digit each of 600 small images shows.",
            "Data: Alpaydin and Kaynak (1998), UCI Machine Learning Repository, CC BY 4.0.",
        ),
        Sample(
            "forecast",
            "Pacific sea temperature",
            "Forecast: 240 months of the El Niño region, each three months ahead.",
            "Data: NOAA National Weather Service, ERSST v3b, Niño 1+2 region, public domain.",
        ),
    )
}

TEMPLATES = {
    TaskName.REGRESSION: """\
id,region,actual,pred_model_a,pred_model_b
1,north,120,112.5,131.2
2,north,85,91.2,80.4
3,south,240,228.7,262.9
4,south,160,171.3,149.5
""",
    TaskName.BINARY: """\
id,region,actual,prob_model_a,prob_model_b
1,north,yes,0.91,0.72
2,north,no,0.18,0.41
3,south,yes,0.46,0.66
4,south,no,0.52,0.09
""",
    TaskName.MULTICLASS: """\
id,actual,predicted,prob_cat,prob_dog,prob_fox
1,cat,cat,0.80,0.15,0.05
2,dog,dog,0.10,0.70,0.20
3,fox,dog,0.05,0.55,0.40
4,fox,fox,0.10,0.20,0.70
""",
}
