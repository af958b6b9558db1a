"""The kinds of finding, from the gravest down."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# Several checks run on every model, so each must be strict for healthy data to pass them all.
EVIDENCE = 0.005
NO_FINDINGS = "None of the checks found a fault that is both clear and large enough to matter."


@dataclass(frozen=True)
class Example:
    """A lesson, with the view and the values of its controls at which it shows a fault."""

    lesson: str
    state: Mapping[str, object] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Kind:
    title: str
    page: str  # where its chart is
    example: Example
    tab: str | None = None
    invalidates: bool = False  # the scores cannot be taken at face value, so it stands above them
    example_of_classes: Example | None = None  # where the fault looks different in a classifier

    def example_for(self, has_classes: bool) -> Example:
        return self.example_of_classes if has_classes and self.example_of_classes else self.example


def _planted(fault: str) -> Example:
    return Example("residuals", {"fault": fault})


KINDS = {
    "equal_to_truth": Kind(
        "Suspiciously perfect",
        "residuals",
        Example("overfitting", {"noise": 35, "training": 40}),
        "Predicted against actual",
        invalidates=True,
    ),
    "inverted_scores": Kind(
        "Scores look inverted", "classification", Example("threshold", {"separation": -1.5}), invalidates=True
    ),
    "no_better_than_baseline": Kind(
        "No better than guessing",
        "compare",
        Example("r-squared", {"slope": 0.0, "height": 20.0}),
        example_of_classes=Example("threshold", {"separation": 0.0}),
    ),
    "overfitting": Kind("Overfitting", "scoreboard", Example("overfitting"), "Training against held-out"),
    "flattered_accuracy": Kind(
        "Accuracy flatters", "classification", Example("prevalence", {"sensitivity": 30.0, "specificity": 99.0})
    ),
    "bias": Kind("Bias", "residuals", _planted("Bias")),
    "curvature": Kind("Curvature", "residuals", _planted("Curvature")),
    "few_rows_carry_error": Kind("A few rows carry the error", "residuals", Example("outliers"), "Worst rows"),
    "growing_spread": Kind("Uneven spread", "residuals", _planted("Growing spread"), "Spread"),
    "correlated_errors": Kind(
        "Errors persist over time", "residuals", Example("correlation", {"view": "Errors over time"}), "Over time"
    ),
}


@dataclass(frozen=True)
class Finding:
    kind: str
    model: str
    text: str

    @property
    def about(self) -> Kind:
        return KINDS[self.kind]
