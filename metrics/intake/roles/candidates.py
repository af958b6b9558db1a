"""Which columns could be predictions, as opposed to ids, errors, interval bounds and other truths."""

from dataclasses import dataclass

from metrics.intake import names, vocabulary
from metrics.intake.roles import evidence
from metrics.intake.roles.class_names import ClassNames
from metrics.intake.roles.hints import Hint, hint_of, subject_of_truth, subjects
from metrics.intake.table import Column, Table

_MOST_VERSIONS = 5  # V1 to V28 are anonymous features


@dataclass(frozen=True)
class Candidates:
    """The columns that could be predictions of this truth, and how strongly their names say so."""

    table: Table
    truth: Column
    hints: dict[Column, Hint]
    reserves: list[Column]  # named as by-products, yet the prediction where there is no other: predicted_time, q50

    @classmethod
    def among(cls, table: Table, truth: Column, taken: list[Column]) -> "Candidates":
        context = _Names(table, truth)
        excluded = {truth, *taken, *_about_other_truths(table, truth)}
        hints, reserves = {}, []
        for column in table.columns:
            if column in excluded or not _holds_values(column):
                continue
            own = context.own_words(column)
            if names.says_by_product(own) or context.is_bound(column, own):
                if _is_reserve(column, own):
                    reserves.append(column)
            elif not names.has(own, vocabulary.TRUTH) or names.says_prediction(own):
                hints[column] = context.hint(column, own)
        return cls(table, truth, hints, reserves)

    def hinted(self, *hints: Hint) -> list[Column]:
        return [column for column, hint in self.hints.items() if hint in hints]

    def likeliest(self) -> list[Column]:
        """What to judge the task by."""
        sure, possible = self.hinted(Hint.MODEL, Hint.PREDICTION), self.hinted(Hint.POSSIBLE)
        if sure:
            return sure + [column for column in possible if evidence.is_probability(column)]
        others = [*self.hinted(Hint.NONE), *self.reserves]
        return possible + [column for column in others if evidence.fit(self.truth, column) > 0.2] or others


class _Names:
    """Reads each name beside the others in its table."""

    def __init__(self, table: Table, truth: Column) -> None:
        self._truth = truth
        self._classes = ClassNames.of(truth)
        self._all = {column.words for column in table.columns}
        self._has_anonymous_features = sum(map(names.says_version, self._all)) > _MOST_VERSIONS

    def own_words(self, column: Column) -> tuple[str, ...]:
        """predicted_loss and p_error are no by-products when the truth is a loss, or error a class."""
        named = self._classes.named_in(column.header)
        if named and evidence.numbers(self._truth) is not None and not evidence.is_probability(column):
            named = None  # p10 beside counts is a quantile
        return names.less(named.stem if named else column.words, frozenset(subject_of_truth(self._truth)))

    def is_bound(self, column: Column, own: tuple[str, ...]) -> bool:
        """Endings that make a bound only beside the prediction or the other end: forecast_low, yhat 95%."""
        stem, ending = column.words[:-1], own[-1] if own else ""
        if ending in vocabulary.BOUND_SUFFIX:
            partners = [(*stem, end) for end in vocabulary.BOUND_SUFFIX - {ending}]
        elif ending == "median":
            partners = [(*stem, "mean")]
        else:
            return column.header.endswith("%") and ending.isdigit()
        return not self._all.isdisjoint([stem, *partners])

    def hint(self, column: Column, own: tuple[str, ...]) -> Hint:
        if self._has_anonymous_features and names.says_version(column.words) and column.role is None:
            return Hint.NONE
        has_bounds = any((*column.words, "lo", level) in self._all for level in ("80", "90", "95"))
        return max(hint_of(column, own), Hint.MODEL if has_bounds else Hint.NONE)


def _holds_values(column: Column) -> bool:
    is_empty = column.cells.null_count == len(column.cells)
    return not (is_empty or column.is_dated() or (column.role is None and evidence.is_id(column)))


def _is_reserve(column: Column, own: tuple[str, ...]) -> bool:
    is_median = column.words[-1:] == ("50",) or column.header.endswith("0.5")
    return is_median or (names.says_prediction(column.words) and not names.says_bound(own))


def _about_other_truths(table: Table, truth: Column) -> list[Column]:
    """In a table with several targets, the predictions of the others: pred_cost, where price is being scored."""
    about = {column: subjects(column) for column in table.columns if names.says_prediction(column.words)}
    if not any(subject_of_truth(truth) in named for named in about.values()):
        return []
    predicted = set().union(*about.values()) - {subject_of_truth(truth)}
    targets = [c for c in table.columns if subject_of_truth(c) in predicted and hint_of(c) < Hint.MODEL]
    others = {subject_of_truth(column) for column in targets if not evidence.are_copies(truth, column)}
    return [column for column, named in about.items() if named & others and subject_of_truth(truth) not in named]
