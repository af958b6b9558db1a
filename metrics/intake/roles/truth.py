"""Finding the column of true values."""

from collections.abc import Sequence
from dataclasses import dataclass

from metrics.errors import InputError
from metrics.intake import names, vocabulary
from metrics.intake.roles import evidence
from metrics.intake.roles.hints import Hint, hint_of, is_pure
from metrics.intake.roles.truth_names import Rank, best_ranked, rank_columns
from metrics.intake.table import Column, Table
from metrics.text import listing

CHOSEN = "You chose it."
_MOST_COMPARED = 6  # predictions that a candidate is held against
_FEWEST_ROWS_TO_DOUBT_A_NAME = 20


@dataclass(frozen=True)
class Truth:
    column: Column
    reason: str
    guessed: bool = False


def named_truths(columns: Sequence[Column]) -> tuple[Rank, list[Column]]:
    """The columns whose names most surely mark the truth, and how surely."""
    return best_ranked(rank_columns(columns, columns))


def find_truth(table: Table, chosen: str | None, model_columns: Sequence[Column] = ()) -> Truth:
    """`model_columns` are those that the user named as predictions."""
    if chosen is not None:
        return Truth(table.column(chosen, "actual"), CHOSEN)
    if len(table.columns) == 1:
        raise InputError(
            f"{table.place.file} has one column, but scoring needs the true values and a prediction beside them. "
            "If it should have more, separate them with commas, semicolons, tabs or bars."
        )
    taken = set(model_columns)
    columns = [column for column in table.columns if column not in taken]
    search = _Search(columns, rank_columns(columns, table.columns), model_columns)
    truth = search.truth()
    if truth is None:
        raise InputError(
            f"{table.place.file}: no column is clearly the truth among {listing(table.names, 8)}. "
            "Which one holds the actual values? If they are in another file, give both files.",
            option="actual",
            choices=[column.name for column in search.likeliest_first()],
        )
    return truth


def no_true_values(truth: Column) -> InputError:
    return truth.error("has no true values to score against. Choose another column.", "actual")


class _Search:
    """Weighs the names against the values: the truth is what the predictions follow."""

    def __init__(self, columns: list[Column], ranks: dict[Column, Rank], model_columns: Sequence[Column]) -> None:
        self._columns = columns
        self._ranks = ranks
        self._rank, self._named = best_ranked(ranks)
        self._predicted = list(model_columns) or _likely_predictions([c for c in columns if c not in self._named])
        self._fits: dict[Column, float] = {}

    def truth(self) -> Truth | None:
        return self._among_named() if self._rank >= Rank.SCORED else self._by_values()

    def likeliest_first(self) -> list[Column]:
        return list(dict.fromkeys([*self._ranked(self._rivals()), *self._columns]))

    def _among_named(self) -> Truth | None:
        first, *others = self._ranked(self._named) if len(self._named) > 1 else self._named
        if others and not all(evidence.are_copies(first, other) for other in others):
            return self._clear_winner(self._named)
        if self._rank == Rank.SETTLED:
            return Truth(first, "It is the column that the joined predictions are matched to.")
        is_beyond_doubt = self._rank == Rank.TRUTH and names.has(first.words, vocabulary.SURELY_TRUTH)
        if not is_beyond_doubt and (rival := self._far_better_than(first)) is not None:
            return Truth(rival, f"The predictions follow it, and not {first.name}.", guessed=True)
        return Truth(first, "Its name marks it as the truth.")

    def _far_better_than(self, named: Column) -> Column | None:
        """A feature can be called class, y or actual_weight. Only another name outweighs a name that may be right."""
        if not self._predicted or len(named.cells) < _FEWEST_ROWS_TO_DOUBT_A_NAME or self._fit(named) > 0.2:
            return None
        rivals = [column for column in self._rivals() if column is not named]
        if not self._is_surely_not_predicted(named):
            rivals = [column for column in rivals if self._ranks.get(column, Rank.NONE) >= Rank.SCORED]
        found = self._clear_winner(rivals)
        return found.column if found and self._fit(found.column) > self._fit(named) + 0.3 else None

    def _by_values(self) -> Truth | None:
        found = self._clear_winner(self._rivals())
        if len(self._named) != 1 or (found and found.column in self._named):
            return found
        # A model can follow one of its features more closely than the outcome.
        (named,) = self._named
        is_outcome = not self._predicted or (self._rank == Rank.OUTCOME and self._fit(named) > 0.2)
        return Truth(named, "Its name suggests an outcome.", guessed=True) if is_outcome else found

    def _rivals(self) -> list[Column]:
        predicted = set(self._predicted)
        return [c for c in self._columns if c in self._named or (c not in predicted and _could_be_truth(c))]

    def _ranked(self, columns: list[Column]) -> list[Column]:
        """Among equals, a named column comes first, and labels come before their codes."""

        def merit(column: Column) -> tuple[float, bool]:
            return self._fit(column) + 0.2 * (column in self._named), evidence.numbers(column) is None

        return sorted(columns, key=merit, reverse=True)

    def _clear_winner(self, columns: list[Column]) -> Truth | None:
        if not columns:
            return None
        winner, *others = self._ranked(columns)
        best, is_named = self._fit(winner), winner in self._named
        runner_up = next((self._fit(c) for c in others if not evidence.are_copies(winner, c)), None)
        if runner_up is None:
            is_clear = is_named or best > 0.1
        else:
            least, lead = (0.1, 0.05) if is_named else (0.3, 0.2)
            is_clear = best >= least and best - runner_up >= lead
        reason = "It is the column that the predictions follow."
        return Truth(winner, reason, guessed=not (is_named and best > 0.1)) if is_clear else None

    def _fit(self, column: Column) -> float:
        if column not in self._fits:
            fits = [evidence.fit(column, other) for other in self._predicted[:_MOST_COMPARED]]
            if evidence.numbers(column) is None:
                scores = [c for c in (*self._columns, *self._predicted) if evidence.is_fractional(c)]
                fits.append(evidence.classes_named_by(column, scores))
            self._fits[column] = max(fits, default=0.0)
        return self._fits[column]

    def _is_surely_not_predicted(self, column: Column) -> bool:
        """As opposed to being the truth of a poor model."""
        first = self._predicted[0]
        if evidence.is_soft_probability(first):
            return evidence.class_count(column) > len(self._predicted) + 1 and not evidence.is_probability(column)
        return evidence.shared_labels(column, first) <= 0.5 and evidence.explained(column, first) < -1


def _likely_predictions(columns: list[Column]) -> list[Column]:
    hints = {column: hint_of(column) for column in columns}
    hinted = [column for column in columns if hints[column]]
    outputs = [column for column in hinted if not names.says_by_product(column.words)] or hinted
    return [c for c in outputs if hints[c] >= Hint.MODEL or names.says_prediction(c.words)] or outputs


def _could_be_truth(column: Column) -> bool:
    """exam_score and net_sales can be. A bare score between 0 and 1, or a model's name, cannot."""
    name = column.words
    if evidence.is_id(column) or column.is_dated() or names.says_bound(name) or names.has(name, vocabulary.ERROR):
        return False
    if not (hint := hint_of(column)):
        return True
    is_output = names.says_prediction(name) or (names.says_model(name) and is_pure(name))
    return hint == Hint.POSSIBLE and not is_output and not evidence.is_soft_probability(column)
