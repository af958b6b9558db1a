"""Draw the picture on each sample's card from its own data: python -m scripts.make_sample_pictures"""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

import metrics
from metrics.charts import theme
from metrics.intake.predictions import Predictions
from metrics.samples import SAMPLES, Sample
from metrics.tasks.classification.confusion.binary import BinaryClassification
from metrics.tasks.classification.confusion.matrix import Matrix
from metrics.teaching.charts import marks
from metrics.teaching.charts.thumbnail import thumbnail


def picture(sample: Sample) -> str:
    result = metrics.evaluate(sample.source())
    if folds := result.folds():
        return thumbnail(folds.chart())
    if result.classes:
        view = result.classification()
        return thumbnail(view.roc_chart()) if isinstance(view, BinaryClassification) else _cells(view.matrix())
    if result.data.cutoff:
        return thumbnail(_paths(result.data))
    if forecast := result.forecast():
        return thumbnail(go.Figure(forecast.chart().data[-2:]))  # the two lines, without the band
    return thumbnail(result.residuals().fit_chart())


def _paths(data: Predictions) -> go.Figure:
    """One series, and the path that one model forecast from each cutoff."""
    rows = data.frame(np.arange(len(data)))
    rows["time"] = pd.factorize(rows["quarter"], sort=True)[0]
    rows = rows[rows["series"] == "Unemployment rate"]
    truth = rows.drop_duplicates("time")
    paths = [marks.curve(path["time"], path["trend_line"], colour=marks.BLUE) for _, path in rows.groupby("cutoff")]
    return go.Figure([marks.curve(truth["time"], truth["actual"], colour=marks.GREY), *paths])


def _cells(matrix: Matrix) -> str:
    """As in the confusion matrix, the right and the wrong cells each have their own scale."""
    size, counts = len(matrix.labels), matrix.counts
    diagonal = np.eye(size, dtype=bool)
    cells = "".join(
        f'<rect x="{29 * across}" y="{10 * down}" width="28" height="9" '
        f'fill="{theme.faded(colour, round(0.06 + 0.7 * counts[down, across] / counts[part].max(), 2))}"/>'
        for part, colour in ((diagonal, theme.RIGHT), (~diagonal, theme.WRONG))
        for down, across in np.argwhere(part)
    )
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {29 * size} {10 * size}">{cells}</svg>'


if __name__ == "__main__":
    for one in SAMPLES.values():
        one.picture.write_text(picture(one), encoding="utf-8")
