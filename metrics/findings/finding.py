"""The kinds of finding, from the gravest down."""

from dataclasses import dataclass

# Several checks run on every model, so each must be strict for healthy data to pass them all.
EVIDENCE = 0.005
NO_FINDINGS = "None of the checks found a fault that is both clear and large enough to matter."


@dataclass(frozen=True)
class Kind:
    title: str
    page: str  # where its chart is
    lesson: str
    tab: str | None = None
    invalidates: bool = False  # the scores cannot be taken at face value, so it stands above them


KINDS = {
    "equal_to_truth": Kind("Suspiciously perfect", "residuals", "overfitting", "Predicted against actual", True),
    "inverted_scores": Kind("Scores look inverted", "classification", "threshold", invalidates=True),
    "no_better_than_baseline": Kind("No better than guessing", "compare", "r-squared"),
    "overfitting": Kind("Overfitting", "scoreboard", "overfitting", "Training against held-out"),
    "flattered_accuracy": Kind("Accuracy flatters", "classification", "prevalence"),
    "bias": Kind("Bias", "residuals", "residuals"),
    "curvature": Kind("Curvature", "residuals", "residuals"),
    "few_rows_carry_error": Kind("A few rows carry the error", "residuals", "outliers", "Worst rows"),
    "growing_spread": Kind("Uneven spread", "residuals", "residuals", "Spread"),
    "correlated_errors": Kind("Errors persist over time", "residuals", "correlation", "Over time"),
}


@dataclass(frozen=True)
class Finding:
    kind: str
    model: str
    text: str

    @property
    def about(self) -> Kind:
        return KINDS[self.kind]
