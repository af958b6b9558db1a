"""Tools whose column names say nothing, or mislead."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from metrics.base.text import listing
from metrics.intake.cells import arrow
from metrics.intake.columns import evidence
from metrics.intake.columns.draft import Draft
from metrics.intake.columns.hints import Hint, hint_of
from metrics.intake.receipt import Entry
from metrics.intake.table import Column, Preset, Table
from metrics.roles import Role

_DISTRIBUTION = r"\w+\(.*\d.*\)|(?:sample|percentile)\[\d+\]"  # N(398, 546), t(N(6, 0.1)), sample[5000]


@dataclass(frozen=True)
class Layout:
    tool: str
    marks: tuple[str, ...]  # patterns for the headers that must all be there
    roles: Mapping[str, Role]  # by pattern; the first that matches a header decides
    fits: Callable[[Column, Sequence[Column]], bool] = lambda column, columns: True  # a check on the values


def _is_on_scale_of_y(column: Column, columns: Sequence[Column]) -> bool:
    """It is like y in size and kind, unlike an input of the models such as a price or a holiday flag."""
    truth = next(other for other in columns if other.header == "y")
    is_like = evidence.explained(truth, column) > -3 and (evidence.is_flag(truth) or not evidence.is_flag(column))
    return is_like and not evidence.is_id(column) and not evidence.are_copies(truth, column)


def _is_predicted_label(label: Column, columns: Sequence[Column]) -> bool:
    scores = [column for column in columns if column.words[:1] == ("score",)]
    others = [column for column in columns if column is not label and column not in scores]
    if any(hint_of(column) >= Hint.MODEL for column in others):
        return False
    followed = [column for column in others if evidence.fit(column, label) > 0.1]
    is_appended = label.header == "Label" and len(others) > len(followed)  # to a table of features
    if evidence.is_fractional(label):
        return is_appended and len(followed) == 1
    return looks_predicted(label, scores, is_appended) and any(evidence.shared_labels(c, label) == 1 for c in followed)


def looks_predicted(label: Column, scores: list[Column], is_appended: bool) -> bool:
    """Whether the scores are a model's grounds for this label. `is_appended`: it stands where a prediction would."""
    if not scores or not all(map(evidence.is_soft_probability, scores)):
        return False
    if evidence.follows_from(label, scores):  # as does the truth, where a model is perfect
        return is_appended
    # The likeliest of k classes has a probability of at least 1/k.
    return len(scores) == 1 and bool(evidence.known_numbers(scores[0]).min() >= 1 / max(2, evidence.class_count(label)))


LAYOUTS = (
    Layout(
        "Nixtla",
        ("unique_id", "ds", "y"),
        {r"(?!(ds|y|cutoff|h|horizon|fold|seed|sample_weight)$|.*[-_](lo-|hi-|ql|q-?\d|median)).*": Role.PREDICTION},
        _is_on_scale_of_y,
    ),
    Layout("PyCaret 2 or a Hugging Face pipeline", ("(?i)label",), {"(?i)label": Role.PREDICTION}, _is_predicted_label),
    Layout("Prophet", ("ds", r"yhat\d*"), {r"(trend|\w+_terms|daily|weekly|yearly|season_\w+).*": Role.DERIVED}),
    Layout("fable", (r"\.model", r"\.mean"), {r"\.mean": Role.PREDICTION}),
    Layout("mlr3", ("truth", "response", "row_ids?"), {"response": Role.PREDICTION}),
    Layout("SAS", ("F_.+", "I_.+"), {"F_.+": Role.TRUTH, "[IP]_.+": Role.PREDICTION, "[RU]_.+": Role.DERIVED}),
    Layout(
        "SPSS",
        (r"PRE_\d+",),
        {
            r"(PRE|PGR)_\d+": Role.PREDICTION,
            r"LICI_\d+": Role.LOWER,
            r"UICI_\d+": Role.UPPER,
            r"([LU]MCI|RES|[DSZ]RE|SDR|ZPR|ADJ|SEP|COO|LEV|MAH)_\d+": Role.DERIVED,
        },
    ),
)


def without_distributions(table: Table) -> Table:
    """fable prints each forecast's distribution under the name of the truth, beside its mean."""
    texts = [c for c in table.columns if arrow.is_text(c.cells)] if ".mean" in table.names else []
    if not (printed := [c for c in texts if arrow.matches(c.glance().cells, _DISTRIBUTION).mean() > 0.5]):
        return table
    note = f"{listing([c.name for c in printed])} holds distributions, which are not read. Their .mean is scored."
    kept = tuple(column for column in table.columns if column not in printed)
    return replace(table, columns=kept, receipt=(*table.receipt, Entry(note, file=table.place.file)))


def with_presets(table: Table, actual: str | None) -> Table:
    """Each file is recognised on its own, before any join."""
    presets: dict[Column, Preset] = {}
    for layout in LAYOUTS:
        if all(any(re.fullmatch(mark, column.header) for column in table.columns) for mark in layout.marks):
            for column in set(table.columns) - {table.find(actual or "")}:
                role = next((role for one, role in layout.roles.items() if re.fullmatch(one, column.header)), None)
                if role is not None and layout.fits(column, table.columns):
                    presets.setdefault(column, Preset(role, f"{layout.tool} writes it so."))
    columns = tuple(replace(c, preset=presets[c]) if c in presets else c for c in table.columns)
    return replace(table, columns=columns) if presets else table


def apply_presets(draft: Draft) -> None:
    for column in draft.free():
        if (preset := column.preset) is None or (preset.role == Role.TRUTH and draft.having(Role.TRUTH)):
            continue
        if preset.role in (Role.FOLD, Role.REPEAT) and getattr(draft.settings, preset.role) is not None:
            continue
        if preset.role == Role.PREDICTION:
            draft.add_output(column, preset.reason)
        else:
            draft.assign(column, preset.role, preset.reason)
