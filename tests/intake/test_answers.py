"""Small files with known answers, from their bytes to the JSON result."""

import pytest

import metrics
from tests.intake.files import scored, source

SCORED = {
    "zero actual": (
        "actual,pred\n0,2\n10,12\n20,15\n50,55\n",
        {"task": "regression"},
        {"mae": 3.5, "mape": 0.183333333, "mpe": -0.0166666667, "wmape": 0.175},
    ),
    "negative actuals": (
        "actual,pred\n-40,-30\n10,12\n30,27\n",
        {"task": "regression"},
        {"wmape": 0.1875, "mape": 0.183333333, "mpe": -0.116666667, "bias": -3.0},
    ),
    "constant actual": ("actual,pred\n0.1,0.2\n0.1,0.1\n0.1,0.3\n", {"task": "regression"}, {"r2": None, "mae": 0.1}),
    "huge offset": (
        "actual,pred\n1000000001,1000000001.5\n1000000002,1000000001.5\n1000000003,1000000003.5\n1000000004,1000000003.5\n",
        {"task": "regression"},
        {"sse": 1.0, "sst": 5.0, "r2": 0.8},
    ),
    "shifted predictions": (
        "actual,pred\n2,12\n4,14\n6,16\n8,18\n",
        {"task": "regression"},
        {"r2": -19.0, "sse": 400.0, "sst": 20.0, "ssr": 420.0, "correlation": 1.0, "adjusted_r2": None},
    ),
    "too many predictors": (
        "actual,pred\n3,4\n5,5\n8,6\n12,13\n",
        {"task": "regression", "predictors": 3},
        {"r2": 0.869565217, "adjusted_r2": None},
    ),
    "large integers": (
        "actual,pred\n5000000000,1000000000\n7000000000,7000000000\n",
        {"task": "regression"},
        {"mse": 8e18},
    ),
    "unequal coverage": (
        "actual,pred_a,pred_b\n10,11,12\n20,21,22\n30,31,32\n100,130,\n",
        {"task": "regression"},
        {"pred_a mae": 1.0, "pred_b mae": 2.0, "used": 3},
    ),
    "one class": (
        "actual,score\n1,0.3\n1,0.6\n1,0.9\n",
        {"task": "binary"},
        {"auc": None, "recall": 0.666666667, "specificity": None},
    ),
    "tied scores": (
        "actual,score\n1,0.7\n1,0.4\n1,0.4\n0,0.4\n0,0.4\n0,0.1\n",
        {},
        {"task": "binary", "positive": "1", "auc": 0.777777778},
    ),
    "score on threshold": (
        "actual,score\n1,0.5\n1,0.8\n0,0.5\n0,0.2\n0,0.1\n",
        {},
        {"tp": 2, "fp": 1, "fn": 0, "tn": 2},
    ),
    "none called positive": (
        "actual,score\n1,0.4\n0,0.3\n0,0.2\n1,0.1\n",
        {},
        {"precision": None, "recall": 0.0, "mcc": None, "f1": 0.0},
    ),
    "named positive": (
        "actual,p_churn\nchurn,0.9\nchurn,0.7\nchurn,0.35\nchurn,0.8\nstay,0.4\nstay,0.2\nstay,0.1\n",
        {},
        {"positive": "churn", "auc": 0.916666667},
    ),
    "raw scores": ("actual,score\n0,41\n0,43\n1,42\n1,45\n1,47\n", {}, {"task": "binary", "auc": 0.833333333}),
    "rounded probabilities": (
        "actual,p_a,p_b,p_c\na,0.33,0.33,0.33\na,0.6,0.2,0.2\nb,0.2,0.5,0.3\nb,0.4,0.3,0.3\nc,0.1,0.2,0.7\nc,0.2,0.45,0.35\n",
        {},
        {"task": "multiclass", "models": 1, "auc": 0.875},
    ),
    "currency": (
        'actual,pred\n"$1,500.00","$1,450.00"\n($200.00),($150.00)\n$80.00,$100.00\n',
        {"task": "regression"},
        {"mae": 40.0, "wmape": 0.0674157303},
    ),
    "percent scores": ("actual,score\n1,85%\n0,9%\n1,100%\n0,40%\n", {}, {"auc": 1.0, "brier": 0.04765}),
    "spreadsheet errors": (
        "actual,pred\n10,12\n20,#N/A\n30,#DIV/0!\n40,37\n50,51\n60,inf\n70,72\n",
        {"task": "regression"},
        {"used": 4, "mae": 2.0},
    ),
    "class named none": (
        "actual,pred\nNone,None\nNone,Mild\nNA,NA\nMild,Mild\nMild,None\n",
        {},
        {"used": 5, "accuracy": 0.6},
    ),
    "na among numbers": (
        "actual,pred\n1,1\n0,0\nNA,1\n1,0\n0,0\n",
        {},
        {"task": "binary", "used": 4, "accuracy": 0.75},
    ),
    "label spellings": ("actual,pred\n1,1.0\n0,0.0\n1,0.0\n0,0.0\n", {}, {"task": "binary", "accuracy": 0.75}),
    "label case": (
        "actual,pred\nYes,yes\nno,No\nYES ,no\nNo,no\n",
        {},
        {"task": "binary", "accuracy": 0.75, "recall": 0.5},
    ),
    "letter classes": ("actual,pred\na,a\nA,a\nb,b\nA,A\n", {}, {"task": "multiclass", "accuracy": 0.75}),
    "true and one": ("actual,pred\nTrue,1\nFalse,0\nTrue,0\nFalse,0\n", {}, {"task": "binary", "accuracy": 0.75}),
    "class without rows": (
        "actual,p_c,p_a,p_b\na,0.1,0.7,0.2\na,0.2,0.35,0.45\nb,0.1,0.3,0.6\nb,0.2,0.4,0.4\n",
        {},
        {"task": "multiclass", "models": 1, "auc": 0.75},
    ),
    "repeated header": (
        "actual,pred,pred\n10,11,15\n20,19,26\n",
        {"task": "regression"},
        {"models": 2, "pred (2) mae": 5.5},
    ),
    "perfect but tiny": ("actual,pred\n1,1\n0,0\n1,1\n0,0\n", {}, {"accuracy low": 0.510109164}),
    "weights": (
        "actual,pred,w\n3,4,0.1\n5,5,0.2\n8,6,0.3\n12,13,0.4\n",
        {"task": "regression", "weight": "w"},
        {"mae": 1.1, "r2": 0.837320574},
    ),
}
DESCRIBED = {
    "six numbers": (
        "x\n7\n3\n4\n1\n7\n6\n",
        {
            "mean": 4.66666667,
            "median": 5.0,
            "modes": [7],
            "range": 6.0,
            "q1": 3.25,
            "q3": 6.75,
            "lower_fence": -2.0,
            "upper_fence": 12.0,
            "outliers": 0,
        },
    ),
    "constant column": (
        "x\n0.1\n0.1\n0.1\n0.1\n0.1\n0.1\n",
        {"skewness": None, "kurtosis": None, "shapiro_p": None, "outliers": 0},
    ),
    "far outlier": ("x\n0\n0.001\n0.002\n0.003\n0.004\n0.005\n0.006\n99999999\n", {"n": 8, "outliers": 1}),
}


def flattened(result):
    """A metric is under its model's name, and for the first model also on its own."""
    flat = {"task": result["task"], "positive": result["positive"], "used": result["rows"]["used"]}
    for name, figures in reversed(result["models"].items()):
        for key, figure in figures.items():
            flat |= {key: figure["value"], f"{name} {key}": figure["value"], f"{key} low": figure["low"]}
    return flat | {"models": len(result["models"])}


@pytest.mark.parametrize("name", SCORED)
def test_scores(name):
    text, options, expected = SCORED[name]
    found = flattened(scored(text, **options))
    assert {key: found[key] for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize("name", DESCRIBED)
def test_descriptions(name):
    text, expected = DESCRIBED[name]
    found = metrics.describe(source(text)).to_dict()
    assert [found[key] for key in expected] == [pytest.approx(value) for value in expected.values()]
