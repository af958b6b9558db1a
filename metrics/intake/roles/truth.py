"""Finding the column of true values."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from metrics.errors import InputError
from metrics.intake import names, vocabulary
from metrics.intake.cells.labels import label_key
from metrics.intake.roles import evidence
from metrics.intake.roles.hints import Hint, hint_of, is_pure, subject_of_truth, subjects
from metrics.intake.table import Column, Table
from metrics.text import listing

CHOSEN = "You chose it."
_BY_NAME = "Its name marks it as the truth."
_MOST_COMPARED = 6  # predictions that a candidate is held against
_FEWEST_ROWS_TO_DOUBT_A_NAME = 20


class Rank(IntEnum):
    """How surely a name marks the truth. From SCORED up it needs no support from the values."""

    NONE = 0
    MENTION = 1  # real_estate_tax, class_size
    OUTCOME = 2  # churned
    SCORED = 3  # churn beside churn_probability, though that may also be a model's label
    TARGET = 4  # label, y
    MARKED = 5  # target, actual_price
    SUBJECT = 6  # price beside predicted_price; y_test
    TRUTH = 7  # actual, y_true
    SETTLED = 8  # by a join


@dataclass(frozen=True)
class Truth:
    column: Column
    reason: str
    guessed: bool = False


def named_truths(columns: Sequence[Column]) -> tuple[Rank, list[Column]]:
    """The columns whose names most surely mark the truth, and how surely."""
    return _best(_ranks(columns, columns))


def _best(ranks: dict[Column, Rank]) -> tuple[Rank, list[Column]]:
    best = max(ranks.values(), default=Rank.NONE)
    return best, [column for column, rank in ranks.items() if rank == best]


def _ranks(columns: Sequence[Column], beside: Sequence[Column]) -> dict[Column, Rank]:
    """Those that have a rank. The names of the columns `beside` them may say what is predicted."""
    mentioned: dict[tuple[str, ...], Rank] = {}
    for column in filter(hint_of, beside):
        rank = Rank.SUBJECT if names.has(column.words, vocabulary.PREDICTION) else Rank.SCORED
        mentioned |= {subject: max(rank, mentioned.get(subject, rank)) for subject in subjects(column)}
    ranks = {column: _rank(column, mentioned.get(subject_of_truth(column), Rank.NONE)) for column in columns}
    return {column: rank for column, rank in ranks.items() if rank and not _is_class(column, beside)}


def _rank(column: Column, as_subject: Rank) -> Rank:
    if column.role is not None:
        return Rank.SETTLED if column.role == "truth" else Rank.NONE
    name = column.words
    if as_subject and names.has(name, vocabulary.TRUTH):
        as_subject = Rank.TRUTH
    is_model = names.says_model(name) and is_pure(name)  # rf beside rf_proba
    rank = max(_rank_of_name(name), Rank.NONE if is_model else as_subject)
    if not rank or names.says_prediction(name) or evidence.is_id(column) or column.is_dated():
        return Rank.NONE
    is_second_best = names.has(name, vocabulary.TRAIN | vocabulary.TRANSFORM)  # y_train and y_scaled beside y_test
    return min(rank, Rank.SCORED) if is_second_best else rank


def _rank_of_name(name: names.Words) -> Rank:
    if names.only(name, vocabulary.TRUTH, vocabulary.FILLER | vocabulary.TARGET):
        return Rank.TRUTH
    if names.has(name, vocabulary.TRUTH) and not names.has(name, vocabulary.ERROR):
        return Rank.MARKED if names.has(name, vocabulary.TRUTH - vocabulary.MAYBE_TRUTH) else Rank.MENTION
    if names.only(name, vocabulary.TARGET):
        if name[0] == "y" and len(name) > 1:
            return Rank.SUBJECT
        return Rank.MARKED if "target" in name else Rank.TARGET
    if names.has(name, vocabulary.TARGET) and not names.says_by_product(name):
        return Rank.MENTION
    return Rank.OUTCOME if names.only(name, vocabulary.OUTCOME, frozenset({"is"})) else Rank.NONE


def _is_class(column: Column, columns: Sequence[Column]) -> bool:
    """One of several columns named after another's classes: their probabilities (real, fake), or one-hot flags."""
    if not evidence.is_probability(column):
        return False
    headers = {label_key(other.header) for other in columns}
    in_words = (set(evidence.label_keys(other)) for other in columns if evidence.numbers(other) is None)
    return any(label_key(column.header) in classes and len(classes & headers) > 1 for classes in in_words)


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
    search = _Search(columns, _ranks(columns, table.columns), model_columns)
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
        self._rank, self._named = _best(ranks)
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
        return Truth(first, _BY_NAME)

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
