"""Setting a threshold by hand, or choosing it for a goal."""

from functools import partial

import streamlit as st

from metrics import Evaluation
from metrics.settings import OPTIONS, Goal, for_model
from metrics.tasks.classification.confusion.binary import BinaryClassification
from metrics.tasks.classification.log_odds.charts import written
from pages.shared import choose, show
from pages.shared.session import Visit


def slider(visit: Visit, view: BinaryClassification) -> None:
    low, high, step = view.threshold_range()
    apply = partial(visit.change_for_model, "threshold", view.name)
    state = choose.bound(visit, f"threshold {view.name}", view.slider_position(), apply)
    if stops := view.slider_stops():
        st.select_slider(view.slider_label(), stops, format_func=written, **state)
    else:
        st.slider(view.slider_label(), low, high, step=step, format="%g", **state)
    with st.container(key="typed", width=125):
        state = choose.bound(visit, f"typed threshold {view.name}", view.threshold_in_force(), apply)
        st.number_input("Or type it", value=None, step=step, format="%.12g", **state)
    is_untouched = for_model(visit.settings.threshold, view.name) is None
    st.button("Reset", on_click=apply, args=(None,), disabled=is_untouched, type="tertiary")


def chooser(visit: Visit, result: Evaluation, model: str) -> None:
    _goal_pickers(visit, result)
    choice = result.threshold_choice(model)
    if choice is None:
        show.quiet(
            "Pick a goal. Each model then gets its own threshold, which the scoreboard, comparison and report use."
        )
        return
    show.text(choice.sentence())
    chart, table = st.columns([2, 3], gap="large")
    with chart:
        show.chart(choice.chart())
    with table, st.container(key="outcomes"):
        show.figures(choice.table(), "threshold outcomes", choice.caption())


def _goal_pickers(visit: Visit, result: Evaluation) -> None:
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
