"""The sections of a multilabel task."""

from metrics.base.text import quoted
from metrics.present.blocks import Block, Figures, Medium, Sentence, SortableTable, SourceRows
from metrics.present.section import Section
from metrics.tasks.classification.sections import PAGE
from metrics.tasks.multilabel.by_label import PERCENTS
from metrics.tasks.multilabel.evaluation import SetEvaluation
from metrics.tasks.multilabel.findings import BY_LABEL

_PRINTED = Medium.REPORT | Medium.TERMINAL
_MOST_PRINTED = 50  # labels


def _by_label(result: SetEvaluation, model: str | None) -> list[Block]:
    view, count = result.classification(model), len(result.classes)
    which = "Labels" if count <= _MOST_PRINTED else f"The weakest {_MOST_PRINTED} of {count:,} labels"
    advice = "Open one label for its intervals, curves and threshold."
    return [
        Sentence(view.sentence(), shown_in=_PRINTED),
        Figures(
            view.table(_MOST_PRINTED),
            "by label",
            f"{which} for {quoted(view.name)}, lowest F1 first. {advice}",
            shown_in=_PRINTED,
        ),
        SortableTable(view.to_frame(), "by label", f"Lowest F1 first. {advice}", PERCENTS, shown_in=Medium.PAGE),
    ]


def _worst_rows(result: SetEvaluation, model: str | None) -> list[Block]:
    return [SourceRows(result.worst_rows(model), "worst rows", "Rows with a wrong label, those with the most first")]


SECTIONS = (
    Section(BY_LABEL, _by_label, page=PAGE, tab="By label", heading="By label", also_in=_PRINTED),
    Section("worst-rows", _worst_rows, page=PAGE, tab="Worst rows"),
)
