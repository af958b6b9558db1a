"""A file for each fold, by clicks alone."""

import numpy as np

from tests.analyses.test_folds import experiment
from tests.browser.test_walk import csv_of


def test_drop_five_fold_files_and_read_the_contenders(dashboard):
    rows = experiment(1).drop(columns="repeat")
    noise = np.random.default_rng(0).normal(size=(2, len(rows)))
    rows = rows.assign(pred_b=rows.pred_a + noise[0], pred_c=rows.pred_a + 20 * noise[1])
    dashboard.open()
    dashboard.upload({f"oof_fold{fold}.csv": csv_of(own.drop(columns="fold")) for fold, own in rows.groupby("fold")})
    dashboard.go("Scoreboard")
    contenders = dashboard.text().partition("The contenders are")[2].partition(":")[0]
    assert "pred_a" in contenders and "pred_b" in contenders and "pred_c" not in contenders
    assert "5-fold cross-validation · 3 models" in dashboard.text() and "mean ± SD" in dashboard.text()

    dashboard.go("Compare")
    assert "allow for the luck of each fit" in dashboard.text()
    dashboard.tab("Fit by fit")
    assert "of 5 folds" in dashboard.text()
