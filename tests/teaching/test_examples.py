import pytest

from metrics.tasks.classification.findings import NO_SKILL
from metrics.tasks.registry import TASKS
from tests.teaching.screen import picture

SHOWS = {
    "equal_to_truth": lambda shown: shown.value("Training R²") > 0.97,
    "inverted_scores": lambda shown: shown.value("AUC") < 0.3 and "backwards" in shown.takeaway,
    "no_better_than_baseline": lambda shown: abs(shown.value("R²")) < 0.05,
    "overfitting": lambda shown: shown.value("Training R²") > shown.value("Held-out R²") + 0.3,
    "flattered_accuracy": lambda shown: shown.value("Accuracy") > 0.95 and shown.value("Sensitivity") < 0.5,
    "label_never_predicted": lambda shown: shown.value("Sensitivity") < 0.5,
    "label_not_learnt": lambda shown: abs(shown.value("AUC") - 0.5) < 0.05,
    "miscalibrated": lambda shown: shown.value("Maximum likelihood") < 0.75 and "guess of 0.9" in shown.takeaway,
    "bias": lambda shown: shown.takeaway.startswith("Bias") and "too low" in shown.takeaway,
    "changed_over_time": lambda shown: shown.takeaway.startswith("Bias"),
    "curvature": lambda shown: shown.takeaway.startswith("Curvature") and "checks on this" in shown.takeaway,
    "few_rows_carry_error": lambda shown: shown.value("Its share of the MSE") > 0.5,
    "growing_spread": lambda shown: shown.takeaway.startswith("Growing") and "checks on this" in shown.takeaway,
    "loses_to_last_value": lambda shown: shown.value("RMSSE") > 1,
    "correlated_errors": lambda shown: shown.value("Autocorrelation") > 0.5,
}


@pytest.mark.parametrize(
    "fault", [fault for task in TASKS for fault in task.faults if fault != NO_SKILL], ids=lambda fault: fault.key
)
def test_the_example_of_a_finding_shows_its_fault(fault):
    assert SHOWS[fault.key](picture(fault.example.lesson, **fault.example.state))


def test_a_classifier_that_guesses_has_an_example_of_its_own():
    assert picture(NO_SKILL.example.lesson, **NO_SKILL.example.state).value("AUC") == pytest.approx(0.5, abs=0.05)


def test_errors_that_do_not_persist_cross_zero_half_of_the_time():
    shown = picture("correlation", "Errors over time", persistence=0.0)
    assert abs(shown.value("Autocorrelation")) < 0.2 and 80 < shown.value("Crossings of zero") < 120
