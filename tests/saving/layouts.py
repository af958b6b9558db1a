"""Simulated files in each layout that takes more than reading, with the choices that are saved for them."""

import io

import numpy as np
import pandas as pd

from metrics.intake.reading.source import Source
from tests import data
from tests.intake.files import source

ROWS = 60


def amounts(seed=0):
    frame = data.regression(seed, ROWS).drop(columns="w").round(2)
    return frame.assign(id=[f"r{row}" for row in range(ROWS)], region=np.resize(["north", "south", "east"], ROWS))


def churn(seed=0):
    frame = data.binary(seed, 2 * ROWS).drop(columns="w")
    frame["actual"] = frame["actual"].map({0: "stay", 1: "churn"})
    return frame.assign(region=np.resize(["Zürich", "Genève"], 2 * ROWS), age=20 + np.arange(2 * ROWS) * 7 % 50)


def file_for_each_model(month="jan", seed=0):
    frame = amounts(seed)
    models = {"ridge": "pred_a", "forest": "pred_b"}
    shuffled = frame.sample(frac=1, random_state=seed)
    own = [source(shuffled[["id"]].assign(pred=shuffled[one]), f"{name}_{month}.csv") for name, one in models.items()]
    return [source(frame[["id", "region", "actual"]], f"truth_{month}.csv"), *own]


def workbook(**sheets):
    stream = io.BytesIO()
    with pd.ExcelWriter(stream) as writer:
        for name, frame in sheets.items():
            frame.to_excel(writer, sheet_name=name, index=False)
    return Source("book.xlsx", stream.getvalue())


def _long(name="model", values=("ridge", "forest")):
    frame = amounts()
    parts = (
        frame[["id", "actual"]].assign(**{name: one}, pred=frame[f"pred_{own}"])
        for one, own in zip(values, "ab", strict=True)
    )
    return pd.concat(parts, ignore_index=True)


def _backtest():
    months = pd.date_range("2022-01-01", periods=36, freq="MS").strftime("%Y-%m-%d")
    random = np.random.default_rng(1)
    truth = {shop: (level + random.normal(0, 2, 36).cumsum()).round(1) for shop, level in (("a", 50), ("b", 90))}
    history = [(shop, months[month], own[month]) for shop, own in truth.items() for month in range(24)]
    rows = [
        (shop, months[seen + step], months[seen], own[seen + step], own[seen], round(own[: seen + 1].mean(), 1))
        for shop, own in truth.items()
        for seen in range(23, 33, 3)
        for step in (1, 2, 3)
    ]
    forecasts = pd.DataFrame(rows, columns=["unique_id", "ds", "cutoff", "y", "AutoARIMA", "AutoETS"])
    return [source(forecasts, "cv.csv"), source(pd.DataFrame(history, columns=["unique_id", "ds", "y"]), "history.csv")]


def _quantile_rows():
    frame = amounts()
    shifts = {0.1: -13, 0.5: 0, 0.9: 13}
    parts = (
        frame[["id", "actual"]].assign(quantile=level, predicted=(frame["pred_a"] + by).round(2))
        for level, by in shifts.items()
    )
    return pd.concat(parts, ignore_index=True)


def _weekly_bounds():
    frame = amounts()
    bounds = {"pred_lower_80": (frame["pred_a"] - 13).round(2), "pred_upper_80": (frame["pred_a"] + 13).round(2)}
    return frame[["actual"]].assign(year=2024 + np.arange(ROWS) // 30, week=np.arange(ROWS) % 30 + 1, **bounds)


def _label_sets():
    frame = data.multilabel(0, ROWS)
    labels = np.array(["art", "law", "sport"])
    flags = {"true_labels": frame.filter(like="true_") == 1, "predicted_labels": frame.filter(like="rf_prob") > 0.4}
    return pd.DataFrame({name: ["|".join(labels[row]) for row in own.to_numpy()] for name, own in flags.items()})


def _targets():
    water, fault = amounts(), data.binary(0, ROWS)
    columns = {"water": water["actual"], "water_rf": water["pred_a"], "water_xgb": water["pred_b"]}
    columns |= {"churn": fault["actual"], "churn_rf_proba": fault["prob_a"], "churn_xgb_proba": fault["prob_b"]}
    return pd.DataFrame(columns)


def layouts():
    frame = amounts()
    european = churn().to_csv(index=False, sep=";", decimal=",").encode("cp1252")
    with_total = frame[["id", "actual", "pred_a"]].to_csv(index=False)
    with_total += f"Total,{frame['actual'].sum():.2f},{frame['pred_a'].sum():.2f}\n"
    folds = [
        source(frame[fold::3][["id", "actual"]].assign(pred=frame[own]), f"{model}_fold{fold}.csv")
        for model, own in (("ridge", "pred_a"), ("forest", "pred_b"))
        for fold in range(3)
    ]
    chosen = {"positive": "churn", "threshold": {"prob_a": 0.4}, "filter": "age>=25", "leave_out": 5, "metric": "f1"}
    return {
        "choices": ([source(european, "churn.csv")], chosen),
        "total": ([source(with_total)], {}),
        "workbook": ([workbook(notes=pd.DataFrame({"about": ["Simulated"], "by": ["a test"]}), scores=frame)], {}),
        "frame": ([Source.of(data.multiclass(0, ROWS).round(3).drop(columns="w"))], {}),
        "joined": (file_for_each_model(), {"predictors": {"ridge_jan": 3}}),
        "long": ([source(_long())], {}),
        "grid": ([source(_long("alpha", (0.1, 10)))], {}),
        "folds": (folds, {}),
        "backtest": (_backtest(), {"season": 12}),
        "quantiles": ([source(_quantile_rows())], {}),
        "weeks": ([source(_weekly_bounds())], {}),
        "labels": ([source(_label_sets())], {}),
        "targets": ([source(_targets())], {"positive": "0"}),
        "items": ([source(data.item_scores(0, ROWS).drop(columns="w"))], {}),
    }


LAYOUTS = layouts()
