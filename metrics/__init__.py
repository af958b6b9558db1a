"""Predlens: how good predictions are, whether models really differ, and where they fail."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from metrics.api import describe, evaluate
    from metrics.base.errors import InputError
    from metrics.evaluation import Evaluation
    from metrics.report import report_html
    from metrics.scoring.row_metric import row_metric

__all__ = ["Evaluation", "InputError", "describe", "evaluate", "report_html", "row_metric"]

# Each is imported on first use, so that the command can print its help, or be interrupted, before pandas has loaded.
_MODULES = {
    "Evaluation": "metrics.evaluation",
    "InputError": "metrics.base.errors",
    "describe": "metrics.api",
    "evaluate": "metrics.api",
    "report_html": "metrics.report",
    "row_metric": "metrics.scoring.row_metric",
}

if not TYPE_CHECKING:  # where it would make any mistyped name look valid

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'metrics' has no attribute {name!r}")
        return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return __all__
