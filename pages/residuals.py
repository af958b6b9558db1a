"""Where a regression model misses."""

import streamlit as st

from metrics.results.residuals import Residuals
from metrics.settings import Task
from pages.shared import choose, findings, opening, show
from pages.shared.session import Visit


def main_chart(visit: Visit, residuals: Residuals) -> None:
    selection = show.chart(residuals.chart(), f"{visit.token} residuals")
    points = [point["customdata"] for point in selection.get("points", ()) if "customdata" in point]
    if boxes := [box for box in selection.get("box", ()) if box["xref"] == "x"]:
        show.rows(residuals.rows_within(boxes[0]["x"], boxes[0]["y"]), "selected rows", "Inside the box")
    elif points:
        show.rows(residuals.rows(points), "selected rows", "Selected")
    else:
        show.quiet("A healthy model leaves an even, shapeless band around zero. Drag a box to see the rows inside it.")


visit, result = opening.open_results("Residuals", [Task.REGRESSION], instead="classification")
findings.warn_first(result)
sentence, picker = st.columns([4, 1], vertical_alignment="center")
with picker:
    residuals = result.residuals(choose.model(visit, result))
with sentence:
    show.lead(residuals.sentence())

time = result.data.time
labels = [
    "Residuals",
    "Predicted against actual",
    "Spread",
    "Against a column",
    "Worst rows",
    *(["Over time"] if time else []),
]
tab, container = choose.tabs(visit, "residuals", labels)
with container:
    if tab == "Residuals":
        main_chart(visit, residuals)
    elif tab == "Predicted against actual":
        show.chart(residuals.fit_chart())
    elif tab == "Spread":
        show.chart(residuals.spread_chart())
    elif tab == "Against a column":
        show.chart(residuals.chart_against(choose.one_of(visit, "Column", residuals.other_columns(), width=280)))
    elif tab == "Worst rows":
        show.rows(residuals.worst_rows(), "worst rows", "Largest misses first")
    elif time is not None:
        show.chart(residuals.chart_against(time.name))
