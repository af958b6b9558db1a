"""What was understood of the experiment, and what the intervals cover."""

from metrics.base.text import counted
from metrics.inference.design import Design
from metrics.inference.fits import Scheme
from metrics.intake import names, vocabulary
from metrics.intake.predictions import Predictions

_INTERVALS = "95% intervals say how far a figure would move on other test rows like these."
_COVERED = {
    Scheme.FOLDS: "Verdicts and differences also allow for the luck of each fit, as seen across the folds.",
    Scheme.REPEATED: "Verdicts and differences also allow for the luck of each fit, and for fits sharing their rows.",
    Scheme.SEEDS: "Verdicts and differences also allow for the luck of each seed, but not for other training rows.",
}
_NOT_COVERED = "They do not cover the variation from training the model again."


def experiment_in_words(data: Predictions, design: Design) -> list[str]:
    """Such as 442 patients, 5 × 5 cross-validation and 9 models."""
    if design.fits is None:
        return []
    is_known = design.copies > 1 and bool(data.observation or data.fold)
    observations = [counted(round(len(data) / design.copies), _noun(data))] if is_known else []
    return [*observations, design.fits.in_words, counted(len(data.models), "model")]


def what_is_covered(design: Design) -> str:
    fits = design.fits
    return f"{_INTERVALS} {_COVERED[fits.scheme] if fits and fits.shows_luck else _NOT_COVERED}"


def _noun(data: Predictions) -> str:
    """From the name of the id, as patient is from patient_id."""
    words = names.words(data.observation.name) if data.observation else ()
    return next((word for word in words if word in vocabulary.COUNTABLE), "observation" if data.actual_name else "item")
