"""The same work done with other tools. Runs in their own environment: `python -m benchmarks.peers JOB FILE`."""

import sys
from collections.abc import Callable
from typing import Any

import pandas as pd
from sklearn import metrics as sk

from benchmarks.timing import seconds

Work = Callable[[], object]


def _models(frame: pd.DataFrame) -> list[pd.Series]:
    return [frame[name] for name in frame.columns[2:]]


def binary_with_scikit_learn(path: str) -> Work:
    def work() -> None:
        frame = pd.read_csv(path)
        for scores in _models(frame):
            called = scores >= 0.5
            for of_labels in (
                sk.confusion_matrix,
                sk.accuracy_score,
                sk.precision_recall_fscore_support,
                sk.matthews_corrcoef,
            ):
                of_labels(frame["actual"], called)
            for of_scores in (sk.roc_auc_score, sk.average_precision_score, sk.log_loss, sk.brier_score_loss):
                of_scores(frame["actual"], scores)
            sk.roc_curve(frame["actual"], scores)
            sk.precision_recall_curve(frame["actual"], scores)

    return work


def regression_with_scikit_learn(path: str) -> Work:
    errors = (
        sk.mean_absolute_error,
        sk.mean_squared_error,
        sk.root_mean_squared_error,
        sk.mean_absolute_percentage_error,
        sk.median_absolute_error,
        sk.max_error,
        sk.r2_score,
        sk.explained_variance_score,
    )

    def work() -> object:
        frame = pd.read_csv(path)
        actual, models = frame["actual"].to_numpy(), [one.to_numpy() for one in _models(frame)]
        return [score(actual, one) for one in models for score in errors]

    return work


def backtest_with_pandas(path: str) -> Work:
    return lambda: _utilsforecast_losses(pd.read_csv(path))


def backtest_with_polars(path: str) -> Work:
    import polars

    return lambda: _utilsforecast_losses(polars.read_csv(path))


def _utilsforecast_losses(frame: Any) -> object:
    from utilsforecast import losses

    models = [name for name in frame.columns[4:] if "-" not in name]
    of_points = (losses.mae, losses.mse, losses.rmse, losses.mape, losses.smape, losses.bias)
    of_bounds = (losses.coverage, losses.winkler_score)
    return [loss(frame, models) for loss in of_points], [loss(frame, models, 80) for loss in of_bounds]


def breakdown_with_fairlearn(path: str) -> Work:
    from fairlearn import metrics as fair

    frame = pd.read_csv(path)
    regions = frame.pop("region")
    of_labels = {
        "accuracy": sk.accuracy_score,
        "precision": sk.precision_score,
        "recall": sk.recall_score,
        "false positive rate": fair.false_positive_rate,
        "selection rate": fair.selection_rate,
    }
    return lambda: [
        fair.MetricFrame(metrics=chosen, y_true=frame["actual"], y_pred=said, sensitive_features=regions).by_group
        for scores in _models(frame)
        for chosen, said in ((of_labels, (scores >= 0.5).astype(int)), ({"AUC": sk.roc_auc_score}, scores))
    ]


def points_with_rapidstats(path: str) -> Work:
    from rapidstats import metrics as rapid

    frame = pd.read_csv(path)
    actual, models = frame["actual"].to_numpy(bool), [one.to_numpy() for one in _models(frame)]
    of_scores = (rapid.roc_auc, rapid.average_precision, rapid.brier_loss)
    return lambda: [
        (rapid.confusion_matrix(actual, one >= 0.5), [score(actual, one) for score in of_scores]) for one in models
    ]


def bootstrap_with_rapidstats(path: str) -> Work:
    from rapidstats import Bootstrap

    frame = pd.read_csv(path)
    return lambda: [
        Bootstrap(100, seed=0).roc_auc(frame["actual"].to_numpy(bool), one.to_numpy()) for one in _models(frame)
    ]


def report_with_evidently(path: str) -> Work:
    from evidently import BinaryClassification, DataDefinition, Dataset, Report
    from evidently.presets import ClassificationPreset

    def work() -> object:
        frame = pd.read_csv(path).iloc[:, 1:3]
        roles = DataDefinition(
            classification=[BinaryClassification(target="actual", prediction_probas=frame.columns[1])]
        )
        return (
            Report([ClassificationPreset()]).run(Dataset.from_pandas(frame, data_definition=roles)).get_html_str(False)
        )

    return work


if __name__ == "__main__":
    print(seconds(globals()[sys.argv[1]](sys.argv[2])))
