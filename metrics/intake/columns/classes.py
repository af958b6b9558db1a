"""One list of classes for the truth and every model, and which of two is the positive one."""

from collections import Counter

from metrics.base.errors import InputError, Remedy
from metrics.base.text import counted, listing, quoted
from metrics.command_line import parted
from metrics.intake import limits, vocabulary
from metrics.intake.cells.labels import ClassKeys, label_key, means_missing, sort_key
from metrics.intake.columns import evidence
from metrics.intake.columns.class_names import as_classes
from metrics.intake.columns.draft import CHOSEN, Draft
from metrics.intake.columns.task import settle_task, tasks_for, without_truth
from metrics.intake.items.scores import Measure, measure_of
from metrics.intake.receipt import accepting, doubt
from metrics.intake.table import Column
from metrics.roles import Role
from metrics.task_names import Holds

_PAIRS = (("1", "0"), ("True", "False"), ("true", "false"), ("TRUE", "FALSE"), ("yes", "no"), ("Yes", "No"))
_OPPOSITES = {"-1": "1", **dict(_PAIRS), **{second: first for first, second in _PAIRS}}


def settle_classes(draft: Draft) -> None:
    if draft.truth_holds == Holds.AMOUNTS:
        return
    census = _Census(draft)
    names = tuple(sorted(census.classes().values(), key=sort_key))
    limits.CLASSES.check(len(names), draft.table.place.file)
    if draft.said_to_hold == Holds.TWO_CLASSES and len(names) != 2:
        raise InputError(
            f"{draft.truth.place.file}: a binary task needs two classes, but there are {len(names)} "
            f"({listing(names)}). Correct the labels, or choose another task.",
            option="task",
            choices=[*tasks_for(Holds.MANY_CLASSES), *tasks_for(Holds.AMOUNTS)],
        )
    if draft.said_to_hold == Holds.MANY_CLASSES and len(names) == 2:
        draft.note("There are only two classes, so the task is binary.")
    draft.settle(classes=names)
    settle_task(draft, Holds.TWO_CLASSES if len(names) == 2 else Holds.MANY_CLASSES)
    if len(names) == 2:
        positive, reason = _positive(draft, names, census)
        draft.settle(positive=positive, positive_reason=reason)
        for column in draft.having(Role.SCORE):
            if not draft.uses[column].classes:
                draft.refine(column, classes=(_scored_class(draft, column, names, positive),))


class _Census:
    """The classes by their keys, each under its commonest spelling."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._truth = draft.truth
        self._predicted = draft.having(Role.PREDICTION)
        self.key = ClassKeys(self._truth.require_labels().names).key
        self._actual, self.sizes = self._count(self._truth)
        if not self._actual:
            raise self._truth.error("has no true values to score against. Choose another column.", "actual")

    def classes(self) -> dict[str, str]:
        draft = self._draft
        if self._is_free_text():
            self._speak_of_free_text()
        limits.CLASSES.check(len(self._actual), f"{self._truth.place.file}: column {quoted(self._truth.name)}")
        known = {self.key(name): name for column in draft.having(Role.SCORE) for name in draft.uses[column].classes}
        called = {column: self._count(column)[0] for column in self._predicted}
        for spellings in called.values():
            known |= spellings
        self._sift_truth(known)
        for column, spellings in called.items():
            self._check_labels(column, spellings)
        found = known | self._actual
        if draft.said_to_hold == Holds.TWO_CLASSES and len(self._actual) == 2:
            found = {key: name for key, name in found.items() if key in self._actual or not means_missing(name)}
        return self._at_least_two(found)

    def _count(self, column: Column) -> tuple[dict[str, str], Counter[str]]:
        labels = column.require_labels()
        uses: Counter[str] = Counter()
        for name, count in zip(labels.names, labels.counts(), strict=True):
            uses[name or ""] += count
        del uses[""]
        sizes: Counter[str] = Counter()
        for name, count in uses.items():
            sizes[self.key(name)] += count
        return {self.key(name): name for name in sorted(uses, key=lambda name: (uses[name], name))}, sizes

    def _sift_truth(self, known: dict[str, str]) -> None:
        """Markers of a gap and likely slips are dropped where there can be only two classes, and else reported."""
        draft, truth = self._draft, self._truth
        markers = [key for key, name in self._actual.items() if means_missing(name)]
        slips = [key for key in evidence.stray_classes(truth) if key not in known]
        has_scores = any(len(draft.uses[column].classes) <= 2 for column in draft.having(Role.SCORE))
        can_only_be_two = draft.truth_holds == Holds.TWO_CLASSES and (
            has_scores or draft.said_to_hold == Holds.TWO_CLASSES
        )
        if can_only_be_two and len(self._actual) - len(markers) - len(slips) == 2:
            self._actual = {key: name for key, name in self._actual.items() if key not in (*markers, *slips)}
            return
        if unknown := [quoted(self._actual[key]) for key in markers if key not in known]:
            draft.note(f"{listing(unknown)} in {truth.name} was read as a class. If it marks a gap, empty those cells.")
        if slips:
            names = [self._actual[key] for key in slips]
            rows = counted(sum(self.sizes[key] for key in slips), "row")
            sentence = f"{truth.name} has two classes but for {listing(list(map(quoted, names)))}, in {rows}."
            remedies = Remedy("Leave it out", {"ignore_label": names}), accepting("rare_class", "It is a class")
            draft.receipt.append(doubt(f"{sentence} It was read as a class, but may be mistyped.", *remedies))

    def _check_labels(self, column: Column, called: dict[str, str]) -> None:
        foreign = {key: name for key, name in called.items() if key not in self._actual}
        shares_none = len(foreign) == len(called) and not len(self._actual) == len(called) == 1  # else all are misses
        is_recoded = len(self._actual) == len(called) == 2 and self._draft.said_to_hold != Holds.MANY_CLASSES
        if foreign and (shares_none or is_recoded):
            error = column.error(
                f"has the labels {_listed(called)}, but the classes of {quoted(self._truth.name)} are "
                f"{_listed(self._actual)}. Write the classes the same way in both columns.",
                "models",
            )
            error.remedies = _recodings(column, self._truth)
            raise error

    def _is_free_text(self) -> bool:
        """Nearly every row differs, in sentences or in values that the models do not share."""
        if len(self._actual) <= max(5, self.sizes.total() / 2):
            return False
        words = sum(len(name.split()) for name in self._actual.values())
        shares = [evidence.shared_labels(self._truth, column) for column in self._predicted]
        return words >= 3 * len(self._actual) or max(shares, default=1) < 0.5

    def _speak_of_free_text(self) -> None:
        sentence = "holds free text, not classes: nearly every row differs. Predlens can only count exact matches"
        has_matches = any(evidence.shared_labels(self._truth, column) for column in self._predicted)
        if not has_matches or len(self._actual) > limits.CLASSES.most:
            error = self._truth.error(f"{sentence}. Grade each answer first, or choose another truth.", "actual")
            is_graded = any(measure_of(column) >= Measure.GRADE for column in self._draft.table.columns)
            error.remedies = (without_truth(),) if is_graded else ()
            raise error
        remedy = accepting("free_text", "Count exact matches")
        self._draft.receipt.append(doubt(f"{self._truth.name} {sentence}, so a near miss is wrong.", remedy))

    def _at_least_two(self, found: dict[str, str]) -> dict[str, str]:
        """A file with one class is still binary: the other class has no rows."""
        if len(found) != 1:
            return found
        ((key, name),), positive = found.items(), self._draft.settings.positive
        other = positive if positive and self.key(positive) != key else _OPPOSITES.get(name, f"not {name}")
        return {key: name, self.key(other): other}


def _listed(classes: dict[str, str]) -> str:
    return listing(sorted(classes.values(), key=sort_key))


def _recodings(column: Column, truth: Column) -> tuple[Remedy, ...]:
    if (classes := as_classes(truth, column)) is None:
        return ()
    pairs = zip(sorted(column.require_labels().classes, key=sort_key), parted(classes), strict=True)
    return (Remedy("Read them as", {"class_of": {column.name: classes}}, ", ".join(map(" = ".join, pairs))),)


def _class_called(draft: Draft, label: str, names: tuple[str, ...], option: str) -> str:
    keys = ClassKeys(names)
    if (code := keys.code(label)) < 0:
        message = f"{quoted(label)} is not a class of {draft.truth.name}. Choose {listing(names, last='or')}."
        raise InputError(message, option=option, choices=names)
    return names[code]


def _positive(draft: Draft, names: tuple[str, ...], census: _Census) -> tuple[str, str]:
    if draft.settings.positive is not None:
        return _class_called(draft, draft.settings.positive, names, "positive"), CHOSEN
    scores = [draft.uses[column] for column in draft.having(Role.SCORE)]
    sizes = Counter(use.model for use in scores)
    if lone := next((use for use in scores if sizes[use.model] == len(use.classes) == 1), None):
        return _class_called(draft, lone.classes[0], names, "class_of"), f"The column {lone.column} names it."
    by_key = {label_key(name): name for name in names}
    if usual := next((word for word in vocabulary.POSITIVE if word in by_key), None):
        return by_key[usual], "It is the usual name of a positive class."
    return min(reversed(names), key=lambda name: census.sizes[census.key(name)]), "It is the rarer class."


def _scored_class(draft: Draft, score: Column, names: tuple[str, ...], positive: str) -> str:
    """The class that a lone score is for: by the model's labels or the user's word, never by the better AUC."""
    model, chosen = draft.uses[score].model, draft.settings.score_class
    label = next((column for column in draft.having(Role.PREDICTION) if draft.uses[column].model == model), None)
    above = evidence.label_above_cut(label, score) if label else None
    if (name := next((name for name in names if label_key(name) == above), None)) is None:
        return positive if chosen is None else _class_called(draft, chosen, names, "score_class")
    if name != positive:
        draft.note(f"{score.name} was read as the score for {quoted(name)}, predicted when it is high.")
    return name
