"""Setting a threshold by hand, or choosing it for a goal."""

from functools import partial

import streamlit as st

from metrics.settings import OPTIONS, Goal, for_model
from metrics.tasks.classification.evaluation import BinaryEvaluation
from metrics.tasks.classification.log_odds.charts import written
from metrics.tasks.classification.sections import THRESHOLD
from metrics.tasks.classification.thresholds.by_hand import Cut
from pages.shared import blocks, choose
from pages.shared.session import Visit


def slider(visit: Visit, cut: Cut) -> None:
    name = cut.scorer.name
    low, high, step = cut.span()
    apply = partial(visit.change_for_model, "threshold", name)
    state = choose.bound(visit, f"threshold {name}", cut.position(), apply)
    if stops := cut.stops():
        st.select_slider(cut.label(), stops, format_func=written, **state)
    else:
        st.slider(cut.label(), low, high, step=step, format="%g", **state)
    with st.container(key="typed", width=125):
        state = choose.bound(visit, f"typed threshold {name}", cut.in_force(), apply)
        st.number_input("Or type it", value=None, step=step, format="%.12g", **state)
    is_untouched = for_model(visit.settings.threshold, name) is None
    st.button("Reset", on_click=apply, args=(None,), disabled=is_untouched, type="tertiary")


def chooser(visit: Visit, result: BinaryEvaluation, model: str) -> None:
    _goal_pickers(visit, result)
    blocks.draw(THRESHOLD.blocks_for(result, model))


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
