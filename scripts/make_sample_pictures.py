"""Draw the picture on each sample's card from one of its own charts: python -m scripts.make_sample_pictures"""

import numpy as np
import plotly.graph_objects as go

import metrics
from metrics.charts import theme
from metrics.samples import SAMPLES, Sample
from metrics.tasks.classification.confusion.binary import BinaryClassification
from metrics.tasks.classification.confusion.matrix import Matrix
from metrics.teaching.charts.thumbnail import thumbnail


def picture(sample: Sample) -> str:
    result = metrics.evaluate(sample.source())
    if folds := result.folds():
        return thumbnail(folds.chart())
    if result.classes:
        view = result.classification()
        return thumbnail(view.roc_chart()) if isinstance(view, BinaryClassification) else _cells(view.matrix())
    if forecast := result.forecast():
        return thumbnail(go.Figure(forecast.chart().data[-2:]))  # the two lines, without the band
    return thumbnail(result.residuals().fit_chart())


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
