"""Predlens: how good predictions are, whether models really differ, and where they fail."""

from metrics.api import describe, evaluate
from metrics.base.errors import InputError
from metrics.evaluation import Evaluation
from metrics.report import report_html
from metrics.scoring.row_metric import row_metric

__all__ = ["Evaluation", "InputError", "describe", "evaluate", "report_html", "row_metric"]
