"""Finding the true values: the column whose name says so, and that the predictions follow."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from metrics.base.errors import InputError, Remedy
from metrics.base.text import listing
from metrics.intake import names, vocabulary
from metrics.intake.columns import evidence
from metrics.intake.columns.chosen import said_of
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.families import differing_parts, probability_sets
from metrics.intake.columns.following import FEWEST_ROWS, FOLLOWED, Following
from metrics.intake.columns.hints import Hint, hint_of, is_pure
from metrics.intake.columns.task import without_truth
from metrics.intake.columns.truth_names import Claim, claims_of
from metrics.intake.items.words import GRADE, MERIT, PASS
from metrics.intake.receipt import doubt
from metrics.intake.table import Column, Table, unique_name
from metrics.intake.values import from_one_hot, without_labels
from metrics.roles import SCORED, Role
from metrics.settings import Settings

# A candidate's merit is this credit for its name, plus how closely the predictions follow it, from 0 to 1.
# So values choose among weak names, but only another name outweighs a name that may be right.
_CREDIT = {
    Claim.NONE: 0.0,
    Claim.MENTION: 0.2,
    Claim.OUTCOME: 0.6,
    Claim.SCORED: 1.2,
    Claim.TARGET: 1.7,
    Claim.MARKED: 1.9,
    Claim.SUBJECT: 2.1,
    Claim.TRUTH: 2.3,
}
_SURE = 4.0  # the credit of 'actual' or 'y_true'
_REFUTED = 0.3  # the most that a name keeps when the values speak against it
_LEAD = 0.2  # in merit, for the best candidate to be taken without a question


def find_truth(draft: Draft) -> None:
    if not draft.having(Role.TRUTH):
        finder = _TruthFinder(draft)
        if draft.settings.role_of and likely_truth(draft.table) in draft.uses:  # the next best is no more than a guess
            raise finder.question([])
        finder.choose()
    columns = draft.having(Role.TRUTH)
    truth, parts = columns[0], columns[0].glance().parts()
    if len(columns) > 1:
        stem, flags = differing_parts(columns)
        chosen = said_of(draft.table, draft.settings, "class_of")
        flags = {chosen.get(column, label): column for label, column in flags.items()}
        if len(flags) < len(columns):
            raise truth.error("and the other flags of the truth need a class each.", "class_of")
        for label, column in flags.items():
            draft.refine(column, classes=(label,))
        truth = from_one_hot(unique_name(stem or "class", draft.table.names), flags)
    elif _is_one_hot(parts):
        draft.refine(truth, classes=tuple(part.header for part in parts))
        truth = from_one_hot(truth.name, {part.header: part for part in truth.parts()})
    elif parts and len(set(evidence.label_keys(truth))) > max(2, len(parts[0].cells) / 2):
        raise truth.error("holds several values in each cell. Give each target a column of its own.", "actual")
    draft.truth = without_labels(truth, draft.settings.ignore_label)
    draft.settle(truth=truth.name)


def likely_truth(table: Table) -> Column | None:
    draft = Draft(table, Settings())
    with suppress(InputError):
        _TruthFinder(draft).choose()
    return next(iter(draft.having(Role.TRUTH)), None)


class _TruthFinder:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        free = draft.free()
        claims = claims_of(free, draft.columns)
        # A class's probability is never the truth, unless its name insists: true shares may sum to 1 too.
        open_to_doubt = [column for column in free if claims.get(column, Claim.NONE) < Claim.SUBJECT]
        self._sets = [] if any(map(_is_sure, claims)) else probability_sets([*draft.having(*SCORED), *open_to_doubt])
        in_sets = {column for columns in self._sets for column in columns}
        free = [column for column in free if column not in in_sets]
        named = {column for column in free if claims.get(column, Claim.NONE) >= Claim.SCORED}
        self._predicted = draft.having(*SCORED) or _likely_predictions([c for c in free if c not in named])
        unnamed = set(filter(_could_be_truth, free)) - set(self._predicted)
        self._claims = {c: claims.get(c, Claim.NONE) for c in free if c in named or c in unnamed}
        self._following = Following(self._predicted, self._sets, [c for c in self._claims if self._claims[c]])
        self._fit = self._following.fit

    def choose(self) -> None:
        draft, best_claim = self._draft, max(self._claims.values(), default=Claim.NONE)
        named = [column for column, claim in self._claims.items() if claim == best_claim and claim]
        # Flags with the headers of a set of probabilities are a one-hot truth, as in a solution file.
        scored = {column.header for scores in self._sets for column in scores}
        namesakes = [c for c in draft.free() if c.header in scored and not any(c in scores for scores in self._sets)]
        if flags := next(filter(_is_one_hot, (named, namesakes)), None):
            for column in flags:
                draft.assign(column, Role.TRUTH, "Exactly one of these flags is set in each row.")
            return
        candidates = list(filter(_is_sure, named)) or list(self._claims)
        if len(candidates) > 1:  # among equals, labels come before their codes
            candidates.sort(key=lambda column: (self._merit(column), evidence.numbers(column) is None), reverse=True)
        if len(draft.table.columns) == 1 or not candidates:
            raise self.question(candidates)
        winner = candidates[0]
        rivals = [column for column in candidates[1:] if not _is_same_truth(winner, column)]
        if not self._is_clear(winner, rivals):
            self._choose_by_elimination(candidates)
            return
        if self._claims[winner] >= Claim.SCORED:
            draft.assign(winner, Role.TRUTH, "Its name marks it as the truth.")
        else:
            draft.assign(winner, Role.TRUTH, "It is the column that the predictions follow.")
            draft.is_truth_named = self._claims[winner] == Claim.OUTCOME
            if not draft.is_truth_named:
                draft.note(f"{winner.name} was taken for the truth. It is the column that the predictions follow.")
        if not _is_sure(winner):
            self._voice_doubts(winner, rivals)

    def _choose_by_elimination(self, candidates: list[Column]) -> None:
        """A weak model follows nothing closely, but its values may be of the kind and size of one column only."""
        possible = [column for column in candidates if not self._following.is_unlike(column)]
        possible = list(filter(self._following.is_on_scale, possible)) or possible
        if len(possible) != 1 or len(possible[0].cells) < FEWEST_ROWS or self._may_be_reversed(possible[0]):
            raise self.question(candidates)
        name = possible[0].name
        self._draft.assign(possible[0], Role.TRUTH, "It is the only column that is like the predictions.")
        sentence = f"{name} was taken for the truth, only because no other column is like the predictions."
        self._draft.receipt.append(doubt(sentence, Remedy("The truth is", {"actual": name}, name)))

    def _is_clear(self, winner: Column, rivals: list[Column]) -> bool:
        claim = self._claims[winner]
        # The more columns and the fewer rows, the better the best of them fits by chance.
        by_chance = min(0.6, np.sqrt(2 * np.log(len(rivals) + 1) / len(winner.cells)))
        if not claim and (
            self._fit(winner) < (max(FOLLOWED, by_chance) if rivals else 0.1) or self._may_be_reversed(winner)
        ):
            return False
        if any(self._claims[rival] == claim >= Claim.SCORED and self._fit(rival) > FOLLOWED for rival in rivals):
            return False  # one of several targets
        return not rivals or self._merit(winner) - self._merit(rivals[0]) >= _LEAD

    def _may_be_reversed(self, column: Column) -> bool:
        """Amounts follow each other both ways, so this is open where the predictions' names could be a truth's too."""
        is_open = not self._draft.having(*SCORED) and all(map(_could_be_truth, self._predicted))
        return is_open and evidence.class_count(column) > 2 and not self._sets

    def _voice_doubts(self, winner: Column, rivals: list[Column]) -> None:
        keep = Remedy("The truth is", {"actual": winner.name}, winner.name)
        closer = [c for c in rivals if self._fit(c) > self._fit(winner) + 0.4 and self._merit(c) > 0.4]
        passed_over = [
            c for c in rivals if self._claims[c] >= Claim.MARKED and vocabulary.MAYBE_TRUTH.isdisjoint(c.words)
        ]
        if passed_over and self._claims[winner] < Claim.SCORED:
            other = passed_over[0].name
            sentence = f"{winner.name} was taken for the truth, since the predictions follow it and not {other}."
            self._draft.receipt.append(doubt(sentence, keep, Remedy("The truth is", {"actual": other}, other)))
        elif closer and self._fit(winner) < FOLLOWED and len(winner.cells) >= FEWEST_ROWS:
            other = max(closer, key=self._fit).name
            sentence = f"{winner.name} was taken for the truth, but the predictions follow {other} far more closely."
            self._draft.receipt.append(doubt(sentence, Remedy("The truth is", {"actual": other}, other), keep))
        elif self._following.is_made_by_model(winner):
            sentence = f"{winner.name} was taken for the truth, but it follows exactly from the predictions."
            self._draft.receipt.append(doubt(f"{sentence} It may be the model's own label.", keep))

    def question(self, likeliest: list[Column]) -> InputError:
        table = self._draft.table
        if len(table.columns) == 1:
            return InputError(
                f"{table.place.file} has one column, but scoring needs the true values and a prediction beside them. "
                "If it should have more, name what separates them.",
                option="separator",
            )
        dated = [column for column in table.columns if column.is_dated()]
        if names.roles_named([column.words for column in dated]) == 2:
            return InputError(
                f"{table.place.file}: the truth and the predictions seem to be dates. Dates are not scored. "
                "Give each as an amount, such as the days from the order, or choose another column as the truth.",
                option="actual",
            )
        has_grades = any(names.has(column.words, GRADE | PASS | MERIT) for column in table.columns)
        return InputError(
            f"{table.place.file}: no column is clearly the truth among {listing(table.names, 8)}. "
            "Which one holds the actual values? If they are in another file, give both files.",
            option="actual",
            choices=dict.fromkeys(column.name for column in (*likeliest, *self._draft.free())),
            remedies=[without_truth()] if has_grades else [],
        )

    def _merit(self, column: Column) -> float:
        claim, fit = self._claims[column], self._fit(column)
        if _is_sure(column):
            return _SURE + fit
        if self._following.is_made_by_model(column):
            return min(_CREDIT[claim], _REFUTED)
        if not claim:
            return 0.7 * fit if names.says_feature(column.words) else fit
        return fit + (
            min(_CREDIT[claim], _REFUTED) if fit < FOLLOWED and self._following.is_unlike(column) else _CREDIT[claim]
        )


def _is_one_hot(columns: Sequence[Column]) -> bool:
    """Flags, as 0 and 1 or False and True, of which exactly one is set in nearly every row."""
    if len(columns) < 2 or any(map(evidence.is_fractional, columns)):
        return False
    keys = np.array([evidence.label_keys(column) for column in columns])
    return set(keys.ravel()) <= {"0", "1", ""} and np.mean((keys == "1").sum(axis=0) == 1) >= 0.98


def _is_sure(column: Column) -> bool:
    is_named = names.only(column.words, vocabulary.TRUTH, vocabulary.FILLER | vocabulary.TARGET)
    return is_named and names.has(column.words, vocabulary.SURELY_TRUTH)


def _is_same_truth(first: Column, second: Column) -> bool:
    """The same values, under other names or on another scale."""
    is_rescaled = evidence.is_fractional(first) and evidence.association(first, second) > 1 - 1e-9
    return is_rescaled or evidence.are_copies(first, second)


def _likely_predictions(columns: list[Column]) -> list[Column]:
    hints = {column: hint_of(column) for column in columns}
    hinted = sorted((column for column in columns if hints[column]), key=hints.__getitem__, reverse=True)
    outputs = [column for column in hinted if not names.says_by_product(column.words)] or hinted
    return [column for column in outputs if hints[column] >= Hint.LIKELY] or outputs


def _could_be_truth(column: Column) -> bool:
    """Ids, dates, bounds, errors, exposures and outputs cannot. A name like exam_score can."""
    name = column.words
    if evidence.is_id(column) or column.is_dated() or names.says_bound(name) or names.has(name, vocabulary.ERROR):
        return False
    if names.only(name, vocabulary.EXPOSURE):
        return False
    if not (hint := hint_of(column)):
        return True
    is_output = names.says_model(name) and is_pure(name)
    return hint == Hint.POSSIBLE and not is_output and not evidence.is_soft_probability(column)
