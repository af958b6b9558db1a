"""The kinds of finding, from the gravest down."""

from dataclasses import dataclass

# Several checks run on every model, so each must be strict for healthy data to pass them all.
EVIDENCE = 0.005
NO_FINDINGS = "None of the checks found a fault that is both clear and large enough to matter."


@dataclass(frozen=True)
class Kind:
    title: str
    page: str  # where its chart is
    tab: str | None = None
    lesson: str | None = None
    invalidates: bool = False  # the scores cannot be taken at face value, so it stands above them


KINDS = {
    "equal_to_truth": Kind("Suspiciously perfect", "residuals", "Predicted against actual", "overfitting", True),
    "inverted_scores": Kind("Scores look inverted", "classification", lesson="threshold", invalidates=True),
    "no_better_than_baseline": Kind("No better than guessing", "compare", lesson="r-squared"),
    "overfitting": Kind("Overfitting", "scoreboard", "Training against held-out", "overfitting"),
    "flattered_accuracy": Kind("Accuracy flatters", "classification", lesson="prevalence"),
    "bias": Kind("Bias", "residuals", lesson="residuals"),
    "curvature": Kind("Curvature", "residuals", lesson="residuals"),
    "few_rows_carry_error": Kind("A few rows carry the error", "residuals", "Worst rows", "outliers"),
    "growing_spread": Kind("Uneven spread", "residuals", "Spread", "residuals"),
    "correlated_errors": Kind("Errors persist over time", "residuals", "Over time", "correlation"),
}


@dataclass(frozen=True)
class Finding:
    kind: str
    model: str
    text: str

    @property
    def about(self) -> Kind:
        return KINDS[self.kind]
