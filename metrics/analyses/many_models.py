"""With many models, views show the leading ones, and each is tested against the leader alone."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from scipy import special

from metrics.inference.significance import ALPHA
from metrics.present.blocks import Block, SortableTable
from metrics.present.section import Section
from metrics.scoring.differences import POWER, Difference, judged
from metrics.scoring.scorer import Scorer

if TYPE_CHECKING:
    from metrics.evaluation import Evaluation

MOST_PAIRED = 50
MOST_SHOWN = 20  # up to this many are all shown
_SHOWN_OF_MANY = 12


def leading(result: Evaluation) -> list[Scorer]:
    """All the models in order, or of many the first few, contenders before the others."""
    models = result.in_order()
    if len(models) <= MOST_SHOWN:
        return models
    contenders = set(result.contenders())
    return sorted(models, key=lambda one: one.name not in contenders)[:_SHOWN_OF_MANY]


def which_are_shown(result: Evaluation) -> str:
    """Nothing where all are."""
    if not _are_many(result, None):
        return ""
    contenders = len(result.contenders())
    among = f", of which {contenders} are contenders" if contenders > _SHOWN_OF_MANY else ""
    return f"These are the leading {_SHOWN_OF_MANY} of {len(result.names)} models{among}."


def among_all_pairs(result: Evaluation, pairs: Sequence[tuple[Scorer, Scorer]]) -> list[Difference]:
    """Any model could have led, so these few tests are adjusted as if every pair had been tested (Bonferroni)."""
    family = math.comb(len(result.names), 2)
    more_rows = (_reach(family) / _reach(max(1, len(pairs)))) ** 2
    found = []
    for gap in result.study.differences(result.metric, pairs):
        adjusted = None if gap.p is None else min(1.0, family * gap.p)
        rows = gap.rows_needed and math.ceil(gap.rows_needed * more_rows)
        found.append(judged(replace(gap, p_adjusted=adjusted, rows_needed=rows), result.margin))
    return found


def _reach(family: int) -> float:
    """In standard errors: how large a difference must be for a test in this family to find it."""
    return float(special.ndtri(1 - ALPHA / family / 2) + special.ndtri(POWER))


def _are_many(result: Evaluation, _: str | None) -> bool:
    return len(result.names) > MOST_SHOWN


def _every_model(result: Evaluation, _: str | None) -> list[Block]:
    table = result.scoreboard().table()
    frame = table.to_frame()
    frame.insert(1, "Standing", [str(row.standing or "") for row in table.rows])
    return [SortableTable(frame, "all models", "Low and high are the ends of each 95% interval.", [])]


ALL_MODELS = Section("all-models", _every_model, page="scoreboard", tab="All models", applies=_are_many)
