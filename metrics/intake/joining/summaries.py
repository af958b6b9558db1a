"""Tables of figures that were worked out already, such as a score for each fold."""

from functools import reduce

from metrics.base.errors import InputError
from metrics.base.text import listing
from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.resamples import seems_to_mark
from metrics.intake.items import words
from metrics.intake.joining.codes import Key
from metrics.intake.joining.twins import is_saved_index
from metrics.intake.table import Column, Table

_FIGURES = vocabulary.STATISTIC | words.JUDGED | words.COST | {"score", "r", "logloss"}
_BESIDE_FIGURE = vocabulary.TRAIN | vocabulary.TEST | vocabulary.VALIDATION | {"f", "1", "2", "fit", "roc", "log", "cv"}


def refuse_summary(table: Table) -> None:
    """It has one row for each fit, and nothing else but figures."""
    figures, fits = list(filter(_is_figure, table.columns)), list(filter(seems_to_mark, table.columns))
    naming = [column for column in table.columns if column not in figures and not is_saved_index(column)]
    if not figures or not fits or not all(column in fits or _names_model(column) for column in naming):
        return
    if any(map(evidence.is_fractional, figures)) and not reduce(Key.combined, (Key.of([c]) for c in naming)).repeats():
        raise InputError(
            f"{table.place.file} has one {listing([column.name for column in figures], 3)} for each "
            f"{listing([column.name for column in naming])}. These are summaries, not predictions. "
            "Save a row for each observation, with its true value and its prediction, as cross_val_predict gives them."
        )


def _is_figure(column: Column) -> bool:
    return names.only(column.words, _FIGURES | {"f"}, _BESIDE_FIGURE)


def _names_model(column: Column) -> bool:
    name = column.words
    is_parameter = "".join(name) in vocabulary.PARAMETER or name[:1] in (("param",), ("params",))
    return is_parameter or names.only(name, vocabulary.MODEL_COLUMN, vocabulary.BESIDE_MODEL_COLUMN)
