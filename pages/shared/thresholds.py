"""Setting a threshold by hand, or choosing it for a goal."""

from functools import partial
from typing import Any

import streamlit as st

from metrics import Evaluation
from metrics.samples import SAMPLES
from metrics.settings import OPTIONS, Goal, Settings, for_model
from metrics.tasks.classification.evaluation import BinaryEvaluation
from metrics.tasks.classification.sections import THRESHOLD
from metrics.tasks.classification.thresholds.by_hand import IN_USE, Cut
from pages.shared import blocks, choose
from pages.shared.panes import live
from pages.shared.panes.live import Scene, Values
from pages.shared.session import Visit

_SLIDER = "threshold"


def scene(visit: Visit, result: Evaluation, model: str) -> Scene[Any]:
    """The result at the slider's threshold. Without a slider, it is the result as it stands."""
    cut = result.cut(model) if isinstance(result, BinaryEvaluation) else None
    settings, resting, digest = visit.applied(), cut and cut.position(), visit.digest
    others = {name: given for name in result.names if (given := for_model(settings.threshold, name)) is not None}

    def moved(values: Values) -> Settings:
        return settings if values[_SLIDER] == resting else settings.changed(threshold=others | {model: values[_SLIDER]})

    def result_at(values: Values) -> Evaluation:
        result = visit.workspace.evaluation(settings)
        # A passing threshold is kept nowhere, so that a drag pushes no result out of the workspace.
        return result if values[_SLIDER] == resting else result.changed(threshold=moved(values).threshold)

    return Scene(result_at, {_SLIDER: resting}, (lambda at: (digest, model, moved(at))) if digest in SAMPLES else None)


def slider(visit: Visit, cut: Cut) -> None:
    name, (_, _, step) = cut.scorer.name, cut.span()
    apply = partial(visit.change_for_model, "threshold", name)
    let_go = partial(_let_go, visit, name)
    live.slider(_SLIDER, cut.label(), cut.track(), cut.position(), let_go, label_once_moved=IN_USE, box="typed")
    with st.container(key="typed", width=125):
        state = choose.bound(visit, f"typed threshold {name}", cut.in_force(), apply)
        st.number_input("Or type it", value=None, step=step, format="%.12g", **state)
    is_untouched = for_model(visit.settings.threshold, name) is None
    st.button("Reset", on_click=apply, args=(None,), disabled=is_untouched, type="tertiary")


def _let_go(visit: Visit, model: str, threshold: float) -> None:
    """A drag that ends where it began changes nothing, so the file's own labels or a goal still stand."""
    result = visit.evaluation()
    if isinstance(result, BinaryEvaluation) and (cut := result.cut(model)) and threshold != cut.position():
        visit.change_for_model("threshold", model, threshold)


def chooser(visit: Visit, result: BinaryEvaluation, model: str, moving: Scene[Any]) -> None:
    _goal_pickers(visit, result)
    moving.draw("choice", lambda moved: THRESHOLD.blocks_for(moved, model)[:1])  # the rest is about the goal alone
    blocks.draw(THRESHOLD.blocks_for(result, model)[1:])


def _goal_pickers(visit: Visit, result: BinaryEvaluation) -> None:
    aim, option = result.aim, OPTIONS["goal"]
    with st.container(horizontal=True):
        state = choose.bound(visit, "goal", aim and aim.goal, lambda goal: visit.change(goal=goal))
        st.selectbox(
            option.label, option.choices, None, option.choices.__getitem__, placeholder="No goal", width=290, **state
        )
        if aim is None:
            return
        if aim.goal == Goal.COST:
            _amount(visit, "miss_cost", aim.miss_cost)
            _amount(visit, "false_alarm_cost", aim.false_alarm_cost)
        if aim.goal in (Goal.RECALL, Goal.PRECISION):
            choose.percentage(visit, "required", aim.required)
        choose.percentage(visit, "prevalence", aim.prevalence, placeholder="As in the file")


def _amount(visit: Visit, name: str, value: float) -> None:
    state = choose.bound(visit, name, value, lambda amount: visit.change(**{name: amount}))
    st.number_input(OPTIONS[name].label, 0.0, step=1.0, format="%g", width=180, **state)
