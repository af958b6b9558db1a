"""Which measure ranks the models, which way, and which cells are no scores at all."""

import numpy as np
import pytest

from tests.intake.files import evaluated, refusal
from tests.saving.trips import applied, reopened
from tests.tasks.item_scores.tables import long

PASSES = long()[["question_id", "model", "correct"]]
HIGHEST, *_, LOWEST = PASSES.groupby("model")["correct"].mean().sort_values(ascending=False).index


def called(name):
    return PASSES.rename(columns={"correct": name})


@pytest.mark.parametrize(
    ("name", "best"),
    [("toxicity_score", LOWEST), ("is_toxic", LOWEST), ("helpfulness", HIGHEST), ("judge_score", HIGHEST)],
)
def test_a_known_measure_has_its_direction(name, best):
    result = evaluated(called(name))
    assert (result.scorer().name, result.warnings()) == (best, [])


@pytest.mark.parametrize("name", ["refused", "attack_success", "bias_score", "non_toxic"])
def test_any_other_is_a_doubt_that_the_option_settles(name):
    (doubt,) = evaluated(called(name)).doubts()
    settled = [evaluated(called(name), **remedy.options) for remedy in doubt.remedies]
    assert [(one.scorer().name, one.warnings()) for one in settled] == [(HIGHEST, []), (LOWEST, [])]


@pytest.mark.parametrize(("name", "options"), [("refused", {"better": "lower"}), ("failed", {})])
def test_the_direction_is_saved(name, options):
    result = evaluated(called(name), **options)
    assert reopened(result).scorer().name == applied(result, called(name)[::-1]).scorer().name == LOWEST


def test_a_judges_code_for_no_grade_is_a_doubt():
    graded = called("score").assign(score=lambda frame: 3 + 5 * frame["score"] + frame.index % 2)
    is_lost = (graded["model"] == HIGHEST) & (graded.index % 3 == 0)
    (doubt,) = evaluated(frame := graded.assign(score=np.where(is_lost, -1, graded["score"]))).doubts()
    found = evaluated(frame, **doubt.remedies[0].options).to_dict()
    kept = graded[(graded["model"] == HIGHEST) & ~is_lost]
    assert (found["models"][HIGHEST]["mean"]["value"], found["warnings"]) == (pytest.approx(kept["score"].mean()), [])


def test_several_measures_of_each_model_lead_by_questions_to_one():
    frame = called("faithfulness").drop(columns="question_id").assign(id=PASSES["question_id"])
    frame = frame.assign(
        faithfulness=0.1 + 0.7 * frame["faithfulness"], context_recall=np.linspace(0.1, 0.9, len(frame))
    )
    (as_items,) = refusal(frame).remedies
    (by_faithfulness,) = (one for one in refusal(frame, **as_items.options).remedies if one.subject == "faithfulness")
    result = evaluated(frame, **as_items.options, **by_faithfulness.options)
    assert (len(result.names), result.scorer().name, result.warnings()) == (3, HIGHEST, [])
