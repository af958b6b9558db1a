"""Every metric against scikit-learn, statsmodels, SciPy or its textbook definition."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from sklearn import dummy
from sklearn import metrics as sk
from statsmodels.stats.weightstats import DescrStatsW

import metrics
from tests import data

pytestmark = pytest.mark.parametrize(("seed", "weight"), [(0, None), (1, None), (2, "w"), (3, "w")])


def regression_oracle(y, p, w, predictors):
    weights = np.ones(len(y)) if w is None else w
    e, n, mean = y - p, len(y), np.average(y, weights=w)
    r2 = sk.r2_score(y, p, sample_weight=w)
    return {
        "mae": sk.mean_absolute_error(y, p, sample_weight=w),
        "mse": sk.mean_squared_error(y, p, sample_weight=w),
        "rmse": sk.root_mean_squared_error(y, p, sample_weight=w),
        "r2": r2,
        "adjusted_r2": 1 - (1 - r2) * (n - 1) / (n - predictors - 1),
        "mape": sk.mean_absolute_percentage_error(y, p, sample_weight=w),
        "median_ae": sk.median_absolute_error(y, p, sample_weight=w),
        "max_error": sk.max_error(y, p),
        "bias": DescrStatsW(e, weights).mean,
        "residual_sd": DescrStatsW(e, weights * n / weights.sum(), ddof=1).std,
        "correlation": DescrStatsW(np.column_stack([y, p]), weights).corrcoef[0, 1],
        "sse": np.sum(weights * e**2),
        "ssr": np.sum(weights * (p - mean) ** 2),
        "sst": DescrStatsW(y, weights).sumsquares,
        "mpe": np.average(e / abs(y), weights=w),
        "wmape": np.sum(weights * abs(e)) / np.sum(weights * abs(y)),
        "smape": np.average(2 * abs(e) / (abs(y) + abs(p)), weights=w),
        "observed_to_expected": mean / np.average(p, weights=w),
    }


def deviance_oracle(y, p, w):
    return {
        "rmsle": sk.root_mean_squared_log_error(y, p, sample_weight=w),
        "poisson_deviance": sk.mean_poisson_deviance(y, p, sample_weight=w),
        "gamma_deviance": sk.mean_gamma_deviance(y, p, sample_weight=w),
        "tweedie@1.5": sk.mean_tweedie_deviance(y, p, sample_weight=w, power=1.5),
    }


def defined(frame, model=None, **options):
    return {key: value for key, value in data.values(frame, model, **options).items() if value is not None}


def label_oracle(y, called, w):
    return {
        "accuracy": sk.accuracy_score(y, called, sample_weight=w),
        "balanced_accuracy": sk.balanced_accuracy_score(y, called, sample_weight=w),
        "mcc": sk.matthews_corrcoef(y, called, sample_weight=w),
        "kappa": sk.cohen_kappa_score(y, called, sample_weight=w),
    }


def test_regression(seed, weight):
    frame = data.regression(seed, rows=2_500 if seed % 2 else 301)
    frame = frame.abs() if seed % 2 else frame
    columns = frame["actual"], frame["pred_b"], weight and frame[weight]
    expected = regression_oracle(*columns, 4) | (deviance_oracle(*columns) if seed % 2 else {})
    expected["pinball@0.9"] = sk.mean_pinball_loss(*columns[:2], sample_weight=columns[2], alpha=0.9)
    assert defined(frame, "pred_b", weight=weight, predictors=4) == pytest.approx(expected, rel=1e-10)


def test_least_squares_fit_matches_statsmodels(seed, weight):
    frame = data.regression(seed)
    fit = sm.WLS(frame["actual"], sm.add_constant(frame[["pred_a", "pred_b"]]), frame[weight] if weight else 1).fit()
    found = data.values(frame[["actual", "w"]].assign(fitted=fit.fittedvalues), weight=weight, predictors=2)
    expected = {
        "r2": fit.rsquared,
        "adjusted_r2": fit.rsquared_adj,
        "sse": fit.ssr,
        "ssr": fit.ess,
        "sst": fit.centered_tss,
    }
    assert {key: found[key] for key in expected} == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("positive", [1, 0])
def test_binary(seed, weight, positive):
    frame = data.binary(seed, rows=2_500 if seed % 2 else 300)
    y, p, w = frame["actual"] == positive, frame["prob_a"], weight and frame[weight]
    called = p >= 0.4
    tn, fp, fn, tp = sk.confusion_matrix(y, called, sample_weight=w).ravel()
    expected = label_oracle(y, called, w) | {
        **{"tp": tp, "fp": fp, "fn": fn, "tn": tn},
        "precision": sk.precision_score(y, called, sample_weight=w),
        "recall": sk.recall_score(y, called, sample_weight=w),
        "specificity": sk.recall_score(~y, ~called, sample_weight=w),
        "npv": sk.precision_score(~y, ~called, sample_weight=w),
        "cost": 1_000 * sk.zero_one_loss(y, called, sample_weight=w),
        "fpr": fp / (fp + tn),
        "fnr": fn / (fn + tp),
        "f1": sk.f1_score(y, called, sample_weight=w),
        "prevalence": np.average(y, weights=w),
        "auc": sk.roc_auc_score(y, p, sample_weight=w),
        "average_precision": sk.average_precision_score(y, p, sample_weight=w),
        "log_loss": sk.log_loss(y, p, sample_weight=w),
        "brier": sk.brier_score_loss(y, p, sample_weight=w),
        "gini": 2 * sk.roc_auc_score(y, p, sample_weight=w) - 1,
        "ks": np.abs(np.subtract(*sk.roc_curve(y, p, sample_weight=w)[:2])).max(),
        "selection_rate": np.average(called, weights=w),
        "observed_to_expected": np.average(y, weights=w) / np.average(p, weights=w),
        "fbeta@2": sk.fbeta_score(y, called, beta=2, sample_weight=w),
    }
    assert data.values(frame, "prob_a", weight=weight, threshold=0.4, positive=positive) == pytest.approx(
        expected, rel=1e-10
    )


def test_multiclass(seed, weight):
    frame = data.within_every_domain("multiclass", seed)
    chances = frame.filter(like="p_").to_numpy()
    y, w = frame["actual"].to_numpy(int), weight and frame[weight]
    classes = np.unique(y)
    called = classes[chances.argmax(axis=1)]
    precision, recall, f1, _ = sk.precision_recall_fscore_support(y, called, average="macro", sample_weight=w)
    expected = label_oracle(y, called, w) | {
        **{"precision": precision, "recall": recall, "f1": f1},
        "f1_weighted": sk.f1_score(y, called, average="weighted", sample_weight=w),
        "auc": sk.roc_auc_score(y, chances, multi_class="ovr", sample_weight=w),
        "average_precision": sk.average_precision_score(y[:, None] == classes, chances, sample_weight=w),
        "log_loss": sk.log_loss(y, chances, sample_weight=w),
        "brier": sk.brier_score_loss(y, chances, sample_weight=w, scale_by_half=False),
        "top_k@2": sk.top_k_accuracy_score(y, chances, k=2, sample_weight=w),
        "kappa_quadratic": sk.cohen_kappa_score(y, called, weights="quadratic", sample_weight=w),
    }
    assert data.values(frame, weight=weight) == pytest.approx(expected, rel=1e-10)


def test_baselines_match_dummy_models(seed, weight):
    frame = data.regression(seed, rows=301)
    w = weight and frame[weight]
    found = metrics.evaluate(frame, weight=weight).to_dict()["baselines"]
    for name in ("mean", "median"):
        guess = dummy.DummyRegressor(strategy=name).fit(frame, frame["actual"], w).predict(frame)
        assert found[name]["mae"]["value"] == pytest.approx(
            sk.mean_absolute_error(frame["actual"], guess, sample_weight=w)
        )

    frame = data.multiclass(seed)
    y, w = frame["actual"].to_numpy(object), weight and frame[weight]
    found = metrics.evaluate(frame, weight=weight).to_dict()["baselines"]
    prior = dummy.DummyClassifier().fit(frame, y, w)
    assert found["majority class"]["accuracy"]["value"] == pytest.approx(prior.score(frame, y, w))
    assert found["class shares"]["log_loss"]["value"] == pytest.approx(
        sk.log_loss(y, prior.predict_proba(frame), sample_weight=w)
    )
    assert found["class shares"]["accuracy"]["value"] == pytest.approx(np.sum(prior.class_prior_**2))


def test_confusion_matrix_has_numbers_in_numeric_order(seed, weight):
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.choice([1, 2, 10], (200, 2)), columns=["actual", "pred"]).assign(w=random.random(200))
    matrix = metrics.evaluate(frame, weight=weight).classification().matrix()
    assert matrix.labels == ["1", "2", "10"]
    assert matrix.counts == pytest.approx(
        sk.confusion_matrix(frame["actual"], frame["pred"], sample_weight=weight and frame[weight])
    )
