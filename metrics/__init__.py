"""Predlens: how good predictions are, whether models really differ, and where they fail."""

from metrics.api import describe, evaluate
from metrics.errors import InputError
from metrics.report import report_html
from metrics.results.evaluation import Evaluation

__all__ = ["Evaluation", "InputError", "describe", "evaluate", "report_html"]
