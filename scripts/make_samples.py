"""Make the bundled samples: `python scripts/make_samples.py`. Every prediction is for a row its model never saw."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import KFold, RepeatedStratifiedKFold, cross_val_predict, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from statsmodels.datasets import elnino, macrodata
from statsmodels.regression.linear_model import OLS
from statsmodels.tsa.arima.model import ARIMA
from statsmodels.tsa.exponential_smoothing.ets import ETSModel

FOLDER = Path(__file__).resolve().parent.parent / "metrics" / "samples"
FOLDS = KFold(10, shuffle=True, random_state=0)
MONTHS_AHEAD = 3
QUARTERS_AHEAD = 8
ECONOMY = {
    "realgdp": "GDP",
    "realcons": "Consumption",
    "realinv": "Investment",
    "realgovt": "Federal spending",
    "cpi": "Consumer prices",
    "m1": "Money stock",
    "unemp": "Unemployment rate",
    "tbilrate": "Treasury bill rate",
}


def scaled(model: Any) -> Any:
    return make_pipeline(StandardScaler(), model)


def regression() -> pd.DataFrame:
    x, y = datasets.load_diabetes(return_X_y=True, as_frame=True, scaled=False)
    frame: pd.DataFrame = x[["age", "bmi", "bp"]].rename(columns={"bp": "blood_pressure"})
    frame = frame.assign(age=x["age"].astype(int), sex="group " + x["sex"].astype(int).astype(str))
    frame["actual_progression"] = y.astype(int)
    models = {
        "linear": LinearRegression(),
        "knn": scaled(KNeighborsRegressor(15)),
        "decision_tree": DecisionTreeRegressor(max_depth=4, random_state=0),
    }
    return frame.assign(**{name: cross_val_predict(model, x, y, cv=FOLDS).round(1) for name, model in models.items()})


def tumours() -> tuple[pd.DataFrame, pd.Series]:
    x, benign = datasets.load_breast_cancer(return_X_y=True, as_frame=True)
    # With all thirty measurements every model is nearly perfect, and there is nothing to compare.
    x = x[["mean radius", "mean texture", "mean symmetry"]].rename(columns=lambda name: name.removeprefix("mean "))
    return x, benign


def binary() -> pd.DataFrame:
    x, benign = tumours()
    frame: pd.DataFrame = x.assign(actual=np.where(benign, "benign", "malignant"))
    models = {
        "logistic": scaled(LogisticRegression()),
        "random_forest": RandomForestClassifier(300, min_samples_leaf=3, random_state=0),
        "decision_tree": DecisionTreeClassifier(max_depth=2, random_state=0),
    }
    for name, model in models.items():
        frame[name] = cross_val_predict(model, x, 1 - benign, cv=FOLDS, method="predict_proba")[:, 1].round(5)
    return frame


def folds() -> pd.DataFrame:
    x, benign = tumours()
    models = {
        "logistic": scaled(LogisticRegression()),
        "naive_bayes": GaussianNB(),
        "knn": scaled(KNeighborsClassifier(15)),
        "random_forest": RandomForestClassifier(100, min_samples_leaf=3, random_state=0),
        "boosting": GradientBoostingClassifier(max_depth=2, random_state=0),
        "decision_tree": DecisionTreeClassifier(max_depth=2, random_state=0),
    }
    frames = []
    for fit, (train, test) in enumerate(
        RepeatedStratifiedKFold(n_splits=5, n_repeats=5, random_state=0).split(x, benign)
    ):
        frame = pd.DataFrame({"patient_id": test + 1, "repeat": fit // 5 + 1, "fold": fit % 5 + 1})
        frame["radius"] = x["radius"].to_numpy()[test]
        frame["actual"] = np.where(benign[test], "benign", "malignant")
        for name, model in models.items():
            chances = model.fit(x.iloc[train], 1 - benign[train]).predict_proba(x.iloc[test])[:, 1]
            frame[name] = [f"{chance:.3g}" for chance in chances]
        frames.append(frame)
    return pd.concat(frames)


def multiclass() -> pd.DataFrame:
    x, y = datasets.load_digits(return_X_y=True)
    x_train, x_test, y_train, y_test = train_test_split(x, y, train_size=300, test_size=600, stratify=y, random_state=0)
    images = x_test.reshape(-1, 8, 8)
    frame = pd.DataFrame({"ink": x_test.sum(axis=1).astype(int), "width": (images.max(axis=1) > 4).sum(axis=1)})
    frame["actual_digit"] = y_test
    models = {
        "logistic": scaled(LogisticRegression(max_iter=1000)),
        "random_forest": RandomForestClassifier(300, random_state=0),
        "naive_bayes": GaussianNB(var_smoothing=0.01),
    }
    for name, model in models.items():
        for digit, chances in enumerate(model.fit(x_train, y_train).predict_proba(x_test).T):
            frame[f"{name}_p{digit}"] = [f"{chance:.3g}" for chance in chances]
    return frame


def forecast() -> pd.DataFrame:
    table = elnino.load_pandas().data
    dates = pd.date_range(f"{table['YEAR'].iloc[0]:.0f}", periods=12 * len(table), freq="MS")
    y = pd.Series(table.drop(columns="YEAR").to_numpy().ravel(), dates)
    months = pd.get_dummies(dates.month_name()).set_axis(dates)
    lags = pd.concat({f"lag {lag}": y.shift(lag) for lag in range(MONTHS_AHEAD, MONTHS_AHEAD + 12)}, axis=1)
    x = pd.concat([months, lags], axis=1).dropna()
    fit, check, test = x[:"1980"], x["1981":"1990"], x["1991":]
    frame = pd.DataFrame({"date": test.index, "month": dates.month_name()[-len(test) :]})
    frame["last_known"] = test[f"lag {MONTHS_AHEAD}"].to_numpy()
    frame["actual_temperature"] = y[test.index].to_numpy()
    models = {
        "linear": LinearRegression(),
        "boosting": GradientBoostingRegressor(max_depth=2, random_state=0),
        "random_forest": RandomForestRegressor(300, min_samples_leaf=5, random_state=0),
    }
    for name, model in models.items():
        model.fit(fit, y[fit.index])
        low, high = np.quantile(y[check.index] - model.predict(check), [0.1, 0.9])
        predicted = model.predict(test)
        for suffix, shift in (("", 0), ("-lo-80", low), ("-hi-80", high)):
            frame[name + suffix] = (predicted + shift).round(2)
    return frame


def backtest() -> pd.DataFrame:
    table = macrodata.load_pandas().data.set_axis(pd.period_range("1959Q1", "2009Q3", freq="Q"))
    frames = []
    for column, series in ECONOMY.items():
        for cutoff in pd.period_range("1984Q3", "2007Q3", freq="Q")[::4]:
            y = table[column][cutoff + 1 : cutoff + QUARTERS_AHEAD]
            frame = pd.DataFrame({"series": series, "cutoff": cutoff, "quarter": y.index, "actual": y.to_numpy()})
            for name, model in {"arima": arima, "ets": ets, "trend_line": trend_line}.items():
                in_logs = model(100 * np.log(table[column][:cutoff]))  # in about percent, which the optimisers need
                frame[[name, f"{name}-lo-80", f"{name}-hi-80"]] = np.exp(in_logs.to_numpy() / 100).round(2)
            frames.append(frame)
    return pd.concat(frames)


def arima(past: pd.Series) -> Any:
    ahead = ARIMA(past, order=(2, 1, 0), trend="t").fit().get_forecast(QUARTERS_AHEAD)
    return ahead.summary_frame(alpha=0.2)[["mean", "mean_ci_lower", "mean_ci_upper"]]


def ets(past: pd.Series) -> Any:
    fit = ETSModel(past, trend="add", damped_trend=True).fit(disp=False)
    ahead = fit.get_prediction(len(past), len(past) + QUARTERS_AHEAD - 1)
    return ahead.summary_frame(alpha=0.2)[["mean", "pi_lower", "pi_upper"]]


def trend_line(past: pd.Series, quarters: int = 40) -> Any:
    x = np.vander(np.arange(quarters + QUARTERS_AHEAD), 2)
    ahead = OLS(past.to_numpy()[-quarters:], x[:quarters]).fit().get_prediction(x[quarters:])
    return ahead.summary_frame(alpha=0.2)[["mean", "obs_ci_lower", "obs_ci_upper"]]


if __name__ == "__main__":
    for make in (regression, binary, multiclass, forecast, backtest, folds):
        make().to_csv(FOLDER / f"{make.__name__}.csv", index=False, lineterminator="\n")
