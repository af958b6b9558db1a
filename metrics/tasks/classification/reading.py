"""A classifier's columns → its labels and scores."""

import numpy as np
from scipy import special

from metrics.base.arrays import Floats, Ints, evenly_spaced
from metrics.base.errors import InputError
from metrics.base.text import listing, quoted
from metrics.intake.build import Reader
from metrics.intake.cells.arrow import SAMPLE_ROWS
from metrics.intake.cells.labels import ClassKeys, as_number, label_key
from metrics.intake.receipt import CONVERTED, Entry
from metrics.intake.spec import ColumnSpec, Use
from metrics.intake.table import Column, Table
from metrics.intake.values import relabelled, rescaled, sums_to, values_of
from metrics.roles import Role, Scale
from metrics.tasks.classification.outputs import Classes, Classifier, LabelModel, ScoreModel

_ROUNDING = 1e-6  # a probability of 1.0000001 is still a probability
_DECIMALS = 15  # as many as a float holds exactly below 1


def _read(table: Table, spec: ColumnSpec, truth: Column) -> Classes:
    reader = _ClassReader(table, spec)
    actual, models = reader.codes(truth), [reader.model(name, uses) for name, uses in spec.models().items()]
    return Classes(str(spec.truth), actual, tuple(models), reader.classes, receipt=tuple(reader.receipt))


READER = Reader((Role.SCORE, Role.CONFIDENCE), _read)


class _ClassReader:
    def __init__(self, table: Table, spec: ColumnSpec) -> None:
        self._table = table
        self._listed = spec.classes
        # The one place where the positive class is recoded: it comes last, so that its code is 1.
        self.classes = tuple(sorted(spec.classes, key=lambda name: name == spec.positive))
        self._keys = ClassKeys(self.classes)
        self.receipt: list[Entry] = []

    def codes(self, column: Column) -> Ints:
        """Each row's class, or −1. Spellings that had to be merged go on the receipt."""
        labels = column.require_labels()
        codes = list(map(self._keys.code, labels.names))
        recoded = labels.recoded(codes)
        merged = {
            spelling: f"{quoted(written)} as {quoted(self.classes[code])}"
            for spelling, (written, code) in enumerate(zip(labels.written, codes, strict=True))
            if code >= 0 and written != self.classes[code] and as_number(label_key(self.classes[code])) is None
        }
        if merged:
            rows = np.flatnonzero(np.isin(labels.codes, list(merged)))
            self.receipt.append(self._merger(column, rows, recoded[rows], list(merged.values())))
        return recoded

    def model(self, name: str, uses: list[Use]) -> Classifier:
        labelled = [use for use in uses if use.role == Role.PREDICTION]
        scored = [use for use in uses if use.role != Role.PREDICTION]
        labels = self._labels(labelled[0]) if labelled else None
        if labels is not None and not scored:
            return LabelModel(name, labels)
        if len(scored) == 1 and len(scored[0].classes) <= 1:
            return self._with_lone_score(name, scored[0], labels)
        scores, are_probabilities = self._per_class(name, scored)
        if len(scores) == 2:
            scores = scores[1].copy() if are_probabilities else scores[1] - scores[0]
        return ScoreModel(name, scores, are_probabilities, labels)

    def _labels(self, use: Use) -> Ints:
        return self.codes(relabelled(rescaled(self._table.column(use.column), use.scale), use.classes))

    def _with_lone_score(self, name: str, use: Use, labels: Ints | None) -> Classifier:
        scores, are_probabilities = as_probabilities(values_of(self._table, use, "models"))
        if len(self.classes) > 2:
            if labels is None:
                raise self._table.column(use.column).error(
                    f"is a single score, but there are {len(self.classes)} classes ({listing(self.classes)}). "
                    "Give one probability column for each class, or a column of predicted labels.",
                    "models",
                )
            return LabelModel(name, labels, confidence=scores if are_probabilities and not use.classes else None)
        if use.role == Role.CONFIDENCE:
            if not are_probabilities:
                raise self._table.column(use.column).error("is no confidence, since it goes beyond 0 to 1.", "role_of")
            return ScoreModel(name, np.where(labels == 1, scores, _complement(scores)), True, labels)
        if self._code(use.classes[0], use) != 1:
            mirrored = _complement(scores) if are_probabilities else -scores
            return ScoreModel(name, mirrored, are_probabilities, labels, is_mirrored=True)
        return ScoreModel(name, scores, are_probabilities, labels)

    def _per_class(self, name: str, uses: list[Use]) -> tuple[Floats, bool]:
        scores, codes = np.zeros((len(self.classes), len(self._table))), []
        are_logits = all(use.scale == Scale.LOGIT for use in uses)
        for use in uses:
            column = self._table.column(use.column)
            parts = column.parts() if len(use.classes) > 1 else (column,)
            if len(parts) != len(use.classes):
                raise column.error(f"should hold {len(use.classes)} scores in each cell.", "class_of")
            for label, part in zip(use.classes, parts, strict=True):
                codes.append(self._code(label, use))
                scores[codes[-1]] = (part if are_logits else rescaled(part, use.scale)).require_numbers("models")
        if are_logits:
            scores[codes] = special.softmax(scores[codes], axis=0)
        if absent := [self.classes[code] for code in np.setdiff1d(np.arange(len(scores)), codes)]:
            self.receipt.append(Entry(f"{name} has no column for {listing(absent)}, read as a probability of 0."))
        if sums_to(scores[:, evenly_spaced(len(self._table), SAMPLE_ROWS)][codes], 1):
            return as_probabilities(scores)
        self.receipt.append(Entry(f"The scores of {name} do not sum to 1, so they are ranked but not probabilities."))
        return scores, False

    def _code(self, label: str, use: Use) -> int:
        if (code := self._keys.code(label)) < 0:
            message = f"{use.column} cannot be for {quoted(label)}. The classes are {listing(self._listed)}."
            raise InputError(message, option="class_of")
        return code

    def _merger(self, column: Column, rows: Ints, codes: Ints, examples: list[str]) -> Entry:
        lines = column.lines[rows]
        return Entry(
            f"Spellings of a class were merged in {column.name}: {listing(examples, 3)} ({column.place.at(lines)}).",
            CONVERTED,
            column.place.file,
            column.name,
            lines,
            lambda part: column.written(rows[part]),
            lambda part: [self.classes[code] for code in codes[part]],
            parts=column.place.parts,
        )


def _complement(chances: Floats) -> Floats:
    """1 − p as the decimal that it stands for: in floating point 1 − 0.07 falls short of a threshold of 0.93."""
    is_short = np.round(chances, _DECIMALS) == chances  # rounding the others could make ties of different scores
    return np.where(is_short, np.round(1 - chances, _DECIMALS), 1 - chances)


def as_probabilities(scores: Floats) -> tuple[Floats, bool]:
    """The scores, and whether they lie between 0 and 1."""
    lowest, highest = np.fmin.reduce(scores, axis=None), np.fmax.reduce(scores, axis=None)
    if lowest < -_ROUNDING or highest > 1 + _ROUNDING:
        return scores, False
    return np.clip(scores, 0, 1) if lowest < 0 or highest > 1 else scores, True
