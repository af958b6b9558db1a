"""Which columns are predictions, as opposed to ids, features, errors and interval bounds."""

from dataclasses import dataclass
from enum import IntEnum

from metrics.intake import names, vocabulary
from metrics.intake.roles import evidence
from metrics.intake.roles.class_names import ClassNames
from metrics.intake.table import Column, Table
from metrics.settings import Task

ROLE_WORDS = (
    vocabulary.PREDICTION | vocabulary.PROBABILITY | vocabulary.SCORE | vocabulary.CONFIDENCE | vocabulary.FILLER
)
_MODEL_WORDS = vocabulary.MODEL_NAME | vocabulary.MODEL | vocabulary.MODIFIER


class Hint(IntEnum):
    NONE = 0
    POSSIBLE = 1  # estimated_salary, credit_score, tree_height: the values decide
    MODEL = 2  # Ridge
    PREDICTION = 3  # y_pred


@dataclass(frozen=True)
class Candidates:
    """The columns that could be predictions of this truth, and how strongly their names say so."""

    table: Table
    truth: Column
    hints: dict[Column, Hint]

    @classmethod
    def among(cls, table: Table, truth: Column, taken: list[Column]) -> "Candidates":
        classes = ClassNames.of(truth)
        stems = {column.words for column in table.columns}
        hints = {}
        for column in table.columns:
            if column is truth or column in taken or (column.role is None and names.says_id(column.words)):
                continue
            # predicted_loss and p_error are no by-products when the truth is a loss, or error a class.
            named = classes.named_in(column.header)
            own = tuple(word for word in (named.stem if named else column.words) if word not in truth.words)
            is_quantile = column.words[-1:] and column.words[-1] in vocabulary.BOUND_SUFFIX and not named
            if names.says_by_product(own) or (is_quantile and column.words[:-1] in stems) or column.is_dated():
                continue
            if column.cells.null_count < len(table) and not names.has(own, vocabulary.TRUTH):
                hints[column] = _hint(column, own, stems)
        return cls(table, truth, hints)

    def likeliest(self) -> list[Column]:
        """What to judge the task by."""
        for least in (Hint.MODEL, Hint.POSSIBLE):
            if found := [column for column, hint in self.hints.items() if hint >= least]:
                scores = [c for c, hint in self.hints.items() if hint == Hint.POSSIBLE and evidence.is_probability(c)]
                return [column for column in self.hints if column in {*found, *scores}]
        fits = [column for column in list(self.hints)[:200] if evidence.fit(self.truth, column) > 0.2]
        return fits or list(self.hints)

    def chosen(self, task: Task) -> tuple[list[Column], list[Column]]:
        """The prediction columns, and those among them that only their values speak for."""
        sure = [column for column, hint in self.hints.items() if hint >= Hint.MODEL]
        possible = [column for column, hint in self.hints.items() if hint == Hint.POSSIBLE]
        if task == Task.REGRESSION:
            sure = [c for c in sure if not names.has(c.words, vocabulary.PROBABILITY)] or sure
        found = sure + [column for column in possible if self._is_plausible(column, task)]
        if not found or (task != Task.REGRESSION and all(evidence.numbers(column) is None for column in found)):
            found += [c for c in possible if c not in found and _is_bare_score(c) and evidence.numbers(c) is not None]
        found = found or [column for column in possible if names.says_prediction(column.words)]
        guessed = [] if Hint.PREDICTION in self.hints.values() else self._unnamed(found, task)
        return [column for column in self.hints if column in {*found, *guessed}], guessed

    def _is_plausible(self, column: Column, task: Task) -> bool:
        says_prediction = names.says_prediction(column.words)
        if task == Task.REGRESSION:
            if not says_prediction and not set(column.words).isdisjoint(self.truth.words):  # baseline_bp
                return False
            return evidence.explained(self.truth, column) > (-1 if says_prediction else 0)
        if evidence.shared_labels(self.truth, column) >= 0.9:
            return says_prediction or evidence.fit(self.truth, column) > 0.2
        is_score = evidence.is_probability(column) and not evidence.is_whole(column)
        return is_score and (says_prediction or _is_bare_score(column) or evidence.fit(self.truth, column) > 0.2)

    def _unnamed(self, found: list[Column], task: Task) -> list[Column]:
        """Columns that track the truth as a model would. Beside named models, they must stand next to one."""
        unnamed = [
            c for c, hint in self.hints.items() if hint == Hint.NONE and not names.has(c.words, vocabulary.FEATURE)
        ]
        if not found and len(self.hints) == 1 and unnamed and evidence.fit(self.truth, unnamed[0]) > 0:
            return unnamed
        if found and task != Task.REGRESSION:
            unnamed = [column for column in unnamed if not evidence.is_whole(column)]  # 0/1 features are everywhere
        tracking = [column for column in unnamed[:200] if self._tracks_truth(column, task)]
        if not found:
            return tracking
        position = {column: place for place, column in enumerate(self.table.columns)}
        tracking = [column for column in tracking if set(column.words).isdisjoint(self.truth.words)]
        reached = {position[column] for column in found}
        for column in (*tracking, *reversed(tracking)):
            if reached & {position[column] - 1, position[column] + 1}:
                reached.add(position[column])
        return [column for column in tracking if position[column] in reached]

    def _tracks_truth(self, column: Column, task: Task) -> bool:
        if task == Task.REGRESSION:
            return evidence.explained(self.truth, column) > 0.2
        could_be = evidence.is_probability(column) or evidence.shared_labels(self.truth, column) >= 0.9
        return could_be and evidence.fit(self.truth, column) > 0.3


def _is_bare_score(column: Column) -> bool:
    return names.says_score(column.words) and not _foreign_words(column.words)


def _foreign_words(name: names.Words) -> list[str]:
    known = ROLE_WORDS | _MODEL_WORDS
    if "".join(name) in known:
        return []
    return [word for word in name if len(word) > 1 and not word.isdigit() and word not in known]


def _hint(column: Column, own: tuple[str, ...], stems: set[tuple[str, ...]]) -> Hint:
    name = column.words
    if column.role == "prediction" or not vocabulary.SURELY_PREDICTION.isdisjoint(name):
        return Hint.PREDICTION
    is_pure = not _foreign_words(own)
    if names.says_prediction(name):
        return Hint.PREDICTION if is_pure else Hint.POSSIBLE
    has_bounds = any((*name, bound, level) in stems for bound in ("lo", "hi") for level in ("80", "90", "95"))
    if has_bounds or (is_pure and names.has(own, (vocabulary.MODEL_NAME | vocabulary.MODEL) - vocabulary.ALSO_FEATURE)):
        return Hint.MODEL
    if is_pure and len(own) > 1 and names.has(own, vocabulary.MODEL | vocabulary.MODEL_NAME):  # model_a, RandomForest
        return Hint.MODEL
    return Hint.POSSIBLE if names.says_model(name) or names.says_score(name) else Hint.NONE
