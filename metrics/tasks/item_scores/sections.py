"""The sections of item scores. They stand on the pages that every task has."""

import numpy as np
import pyarrow.compute as pc

from metrics.analyses.segments.searchable import feature_columns
from metrics.base.text import counted, percent, quoted
from metrics.intake import names
from metrics.intake.columns import evidence
from metrics.intake.items import words
from metrics.intake.table import Column
from metrics.present.blocks import Block, Bullets, Figures, Medium, Sentence, SourceRows, chart
from metrics.present.section import Section
from metrics.tasks.item_scores.evaluation import ItemEvaluation
from metrics.tasks.item_scores.listing import listed

_PRINTED = Medium.REPORT | Medium.TERMINAL
_MOST_UNNAMED = 20  # values of a column that is taken for the category without being called so
_MOST_RIVALS = 10
_HARDEST = 100  # items


def _category(result: ItemEvaluation) -> Column | None:
    counts = {column: pc.count_distinct(column.glance().cells).as_py() for column in feature_columns(result.data)}
    varied = [column for column, count in counts.items() if 1 < count <= len(column.cells) / 2]
    named = [column for column in varied if names.has(column.words, words.CATEGORY)]
    others = [c for c in varied if counts[c] <= _MOST_UNNAMED and evidence.numbers(c) is None and not c.is_dated()]
    return min(
        named or others, key=lambda c: ("category" not in c.words, evidence.numbers(c) is not None), default=None
    )


def _by_category(result: ItemEvaluation, _: str | None) -> list[Block]:
    if (column := _category(result)) is None:
        return []
    breakdown = result.segments().by(column.name)
    caption = "These intervals do not allow for looking at many categories: about one in twenty will miss."
    return [Figures(breakdown.table(), "by category", caption), chart(breakdown.chart)]


def _flips(result: ItemEvaluation, _: str | None) -> list[Block]:
    leader, *rivals = (scorer.name for scorer in result.in_order())
    return [Bullets([result.comparison().duel(leader, rival).sentence() for rival in rivals[:_MOST_RIVALS]])]


def _hardest(result: ItemEvaluation, _: str | None) -> list[Block]:
    data, scorers = result.data, result.scorers
    least = np.min([scorer.item_losses() for scorer in scorers], axis=0)  # the best model's loss on each item
    failed = np.flatnonzero(least >= abs(data.scale.best - data.scale.worst) * (1 - 1e-9)) if least.any() else least[:0]
    who = "Every model" if len(scorers) > 1 else quoted(scorers[0].name)
    share = f"{len(failed):,} of {counted(data.item_count, 'item')} ({percent(len(failed) / data.item_count)})"
    if data.scale.are_passes:
        said = f"{who} fails {share}{', on every try' if data.has_tries else ''}."
        items, about = failed.astype(np.int64), "Never passed"
    else:
        said = f"{who} has the file's worst score, {data.scale.worst:g}, on {share}."
        said = said if len(failed) else "No item has the file's worst score from every model."
        items, about = np.argsort(-least, kind="stable")[: max(_HARDEST, len(failed))], "Where the best score is worst"
    if len(failed) and len(scorers) > 1:
        said += " Such items may be hard, or wrongly judged."
    return [Sentence(said), SourceRows(listed(scorers, items, scorers[0].losses()), "hardest items", about)]


SECTIONS = (
    Section(
        "by-category",
        _by_category,
        page="scoreboard",
        tab="By category",
        heading="By category",
        also_in=_PRINTED,
        applies=lambda result, _: _category(result) is not None,
    ),
    # On a page, Head to head says the same and lists the items.
    Section(
        "flips", _flips, heading="Flipped items", also_in=_PRINTED, applies=lambda result, _: len(result.names) > 1
    ),
    Section("hardest", _hardest, page="segments", tab="Items that all fail", heading="Hardest items", also_in=_PRINTED),
)
