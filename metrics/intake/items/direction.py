"""Whether higher or lower item scores are better. Where the name leaves that open, the user is warned."""

from metrics.base.errors import InputError, Remedy
from metrics.base.text import listing
from metrics.intake import names, vocabulary
from metrics.intake.columns.draft import Draft
from metrics.intake.items import scores, words
from metrics.intake.receipt import doubt
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.settings import Better

_SAYS_HIGHER = words.PASS | words.GRADE | words.RESULT | words.MERIT | words.BESIDE_MEASURE | words.JUDGE


def settle_direction(draft: Draft) -> None:
    if draft.settings.better is not None:
        draft.settle(is_lower_better=draft.settings.better == Better.LOWER)
        return
    columns = draft.having(Role.PREDICTION)
    lower = [column.name for column in columns if _is_lower_better(column)]
    if 0 < len(lower) < len(columns):
        raise InputError(
            f"Lower is better in {listing(lower)}, but not in the other columns. Choose columns of one measure.",
            option="models",
        )
    draft.settle(is_lower_better=bool(lower))
    if not lower and not any(map(scores.spells_passes, columns)) and _name_unknown_measure(columns):
        draft.receipt.append(
            doubt(
                f"Higher is taken to be better in {listing(list(dict.fromkeys(one.header for one in columns)), 3)}, "
                "but the name does not say so. If lower is, the ranking is upside down.",
                Remedy("Higher is better", {"better": Better.HIGHER}),
                Remedy("Lower is better", {"better": Better.LOWER}),
            )
        )


def _is_lower_better(column: Column) -> bool:
    """Not in non_toxic or error_free. A cell that says pass is good under any name."""
    is_turned = names.has(column.words, words.PASS | vocabulary.NEGATION | {"free", "saved"})
    return names.has(column.words, words.COST) and not is_turned and not scores.spells_passes(column)


def _name_unknown_measure(columns: list[Column]) -> bool:
    """The words that all their names share say what is measured, and the others of which model."""
    shared = set(columns[0].words).intersection(*(column.words for column in columns))
    if not shared.isdisjoint(words.JUDGED | words.MERIT):
        return False
    return any(len(word) > 1 and word.isalpha() and not scores.names_model((word,)) for word in shared - _SAYS_HIGHER)
