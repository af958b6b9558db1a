"""Tables as people and tools write them, each with the roles that it has."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

ROWS = 150
_random = np.random.default_rng(11)


def noise(mean=0.0, sd=1.0):
    return _random.normal(mean, sd, ROWS).round(3)


def whole(low, high):
    return _random.integers(low, high + 1, ROWS)


def pick(*values):
    return _random.choice(values, ROWS)


def named(codes, *classes):
    return np.array(classes)[codes]


def _chance(strength):
    return (1 / (1 + np.exp(-strength * (2 * flag - 1) - noise()))).round(4)


def _chances(strength):
    odds = np.exp(strength * np.eye(3)[code] + _random.normal(size=(ROWS, 3)))
    return (odds / odds.sum(axis=1, keepdims=True)).round(4)


def per_class(pattern, chances, *classes):
    return {pattern.format(label): chances[:, position] for position, label in enumerate(classes)}


row = np.arange(ROWS)
days = pd.date_range("2025-01-01", periods=ROWS).strftime("%Y-%m-%d")
amount = noise(200, 50)
near, far, poor = amount + noise(0, 10), amount + noise(0, 25), noise(200, 10)
flag = (_random.random(ROWS) < 0.35).astype(int)
chance, chance2 = _chance(1), _chance(0.7)
called, called2 = (chance >= 0.5).astype(int), (chance2 >= 0.5).astype(int)
both = np.column_stack([1 - chance, chance]).round(4)
code = whole(0, 2)
chances, chances2 = _chances(2), _chances(1.5)
top, top2 = chances.argmax(axis=1), chances2.argmax(axis=1)
count = _random.poisson(6, ROWS)
stars = whole(1, 5)
digit = whole(0, 9)
wide_code = whole(0, 39)
IRIS = ("setosa", "versicolor", "virginica")


@dataclass
class Kind:
    frame: pd.DataFrame
    task: str
    truth: str
    models: list
    context: dict = field(default_factory=dict)


def _kind(task):
    def build(truth, models, columns, **context):
        """`models` has each model's columns, with a bar between those of one model."""
        return Kind(pd.DataFrame(columns), task, truth, [model.split("|") for model in models], context)

    return build


amounts, binary, classes = _kind("regression"), _kind("binary"), _kind("multiclass")
_components = {
    f"{part}{bound}": values + shift
    for part, values in (("additive_terms", noise()), ("weekly", noise()), ("multiplicative_terms", 0 * row))
    for bound, shift in (("", 0), ("_lower", 0), ("_upper", 0))
}
_card = {f"V{number}": noise() + flag * (number < 4) for number in range(1, 29)}

NOTEBOOKS = {
    "actual and predicted": amounts("Actual", ["Predicted"], {"Actual": amount, "Predicted": near}),
    "with a difference": amounts(
        "Actual Value",
        ["Predicted Value"],
        {"Actual Value": amount, "Predicted Value": near, "Difference": near - amount},
    ),
    "errors of several kinds": amounts(
        "y_test",
        ["y_pred"],
        {"y_test": amount, "y_pred": near, "abs_error": abs(near - amount), "pred_error_pct": near / amount - 1},
    ),
    "a suffix for each model": amounts(
        "y_test", ["y_pred_lr", "y_pred_rf"], {"y_test": amount, "y_pred_lr": near, "y_pred_rf": far}
    ),
    "the subject names the truth": amounts(
        "SalePrice",
        ["PredictedSalePrice"],
        {"Id": row, "LotArea": whole(1, 9999), "SalePrice": amount, "PredictedSalePrice": near},
    ),
    "truth found by its values": amounts(
        "mpg", ["prediction"], {"hp": noise(120, 30), "wt": noise(3), "mpg": amount, "prediction": near}
    ),
    "units in the names": amounts(
        "Measured (kWh)", ["Predicted (kWh)"], {"Measured (kWh)": amount, "Predicted (kWh)": near, "Temp (C)": noise()}
    ),
    "observed and simulated": amounts("obs", ["sim"], {"date": days, "obs": amount, "sim": near}, time="date"),
    "observed and modelled": amounts(
        "Observed", ["Modelled"], {"site": pick("a", "b"), "Observed": amount, "Modelled": poor}
    ),
    "expected beside actual": amounts("actual", ["expected"], {"actual": amount, "expected": near}),
    "expected beside predicted": amounts("expected", ["predicted"], {"expected": amount, "predicted": near}),
    "a poor model": amounts("y", ["yhat"], {"x": noise(), "y": amount, "yhat": poor}),
    "bare model names": amounts(
        "price",
        ["Linear Regression", "Random Forest", "SVR"],
        {"rooms": whole(1, 6), "price": amount, "Linear Regression": near, "Random Forest": far, "SVR": poor},
    ),
    "class names of estimators": amounts(
        "y_true",
        ["KNeighborsRegressor", "HistGradientBoostingRegressor", "DummyRegressor"],
        {
            "y_true": amount,
            "KNeighborsRegressor": near,
            "HistGradientBoostingRegressor": far,
            "DummyRegressor": 0 * row + 200.5,
        },
    ),
    "numbered models": amounts("actual", ["model1", "model2"], {"actual": amount, "model1": near, "model2": poor}),
    "versions": amounts("actual", ["v1", "v2"], {"actual": amount, "v1": near, "v2": far}),
    "house names for models": amounts("actual", ["alpha", "bravo"], {"actual": amount, "alpha": near, "bravo": far}),
    "a bare name beside a prediction": amounts(
        "actual", ["prediction", "baseline"], {"actual": amount, "prediction": near, "baseline": poor}
    ),
    "label and probability": binary("y_true", ["y_pred|y_prob"], {"y_true": flag, "y_pred": called, "y_prob": chance}),
    "predict_proba": binary(
        "y_test", ["y_pred|proba_0|proba_1"], {"y_test": flag, "y_pred": called, **per_class("proba_{}", both, 0, 1)}
    ),
    "predict_proba without names": binary("label", ["0|1"], {**per_class("{}", both, 0, 1), "label": flag}),
    "two classifiers": binary(
        "target",
        ["lr_pred|lr_proba", "rf_pred|rf_proba"],
        {"target": flag, "lr_pred": called, "lr_proba": chance, "rf_pred": called2, "rf_proba": chance2},
    ),
    "numbered classifiers": binary(
        "actual",
        ["pred_1|prob_1", "pred_2|prob_2"],
        {"actual": flag, "pred_1": called, "prob_1": chance, "pred_2": called2, "prob_2": chance2},
    ),
    "decision function": binary(
        "y", ["decision_function"], {"x1": noise(), "y": flag, "decision_function": np.log(chance / (1 - chance))}
    ),
    "an outcome and its probability": binary(
        "churned",
        ["churn_probability"],
        {"customer_id": row, "senior": whole(0, 1), "churned": flag, "churn_probability": chance},
    ),
    "a risk score": binary(
        "is_fraud", ["risk_score"], {"amount": amount, "is_fraud": flag, "risk_score": (chance * 999).round()}
    ),
    "an anomaly score": binary("label", ["anomaly_score"], {"label": flag, "anomaly_score": chance * 7 - 2}),
    "a correctness column": binary(
        "label",
        ["prediction"],
        {"text": [f"Review {n}, fine" for n in row], "label": flag, "prediction": called, "is_correct": flag == called},
    ),
    "minus one and one": binary("y", ["svm"], {"y": 2 * flag - 1, "svm": 2 * called - 1}),
    "classes as columns": classes(
        "species",
        ["|".join(IRIS)],
        {"petal": noise(), "species": named(code, *IRIS), **per_class("{}", chances, *IRIS)},
    ),
    "two sets of probabilities": classes(
        "label",
        ["rf_0|rf_1|rf_2", "svm_0|svm_1|svm_2"],
        {"label": code, **per_class("rf_{}", chances, 0, 1, 2), **per_class("svm_{}", chances2, 0, 1, 2)},
    ),
    "logits": classes(
        "label", ["logit_0|logit_1|logit_2"], {"label": code, **per_class("logit_{}", np.log(chances), 0, 1, 2)}
    ),
    "label and confidence": classes(
        "true_label",
        ["predicted_label|confidence"],
        {
            "image": [f"{n}.png" for n in row],
            "true_label": named(code, *IRIS),
            "predicted_label": named(top, *IRIS),
            "confidence": chances.max(axis=1),
        },
    ),
    "codes beside names": classes(
        "true_label",
        ["pred_label"],
        {"true_id": code, "true_label": named(code, *IRIS), "pred_id": top, "pred_label": named(top, *IRIS)},
    ),
    "language models": classes(
        "gold",
        ["gpt-4o", "claude-3", "mistral-7b"],
        {
            "question": [f"Q{n}?" for n in row],
            "gold": named(code, *"ABC"),
            "gpt-4o": named(top, *"ABC"),
            "claude-3": named(top2, *"ABC"),
            "mistral-7b": named(np.where(row % 4, code, 0), *"ABC"),
        },
    ),
}

TOOLS = {
    "PyCaret 2 classes": binary(
        "Purchase",
        ["Label|Score"],
        {
            "Purchase": named(flag, "CH", "MM"),
            "Price": noise(),
            "Store": whole(0, 4),
            "Label": named(called, "CH", "MM"),
            "Score": both.max(axis=1),
        },
    ),
    "PyCaret 2 codes": binary(
        "default",
        ["Label|Score"],
        {"age": whole(20, 70), "married": whole(0, 1), "default": flag, "Label": called, "Score": both.max(axis=1)},
    ),
    "PyCaret 2 regression": amounts(
        "charges", ["Label"], {"age": whole(20, 70), "bmi": noise(28, 4), "charges": amount, "Label": near}
    ),
    "PyCaret 2 raw scores": classes(
        "species",
        ["Label|" + "|".join(f"Score_{name}" for name in IRIS)],
        {
            "petal": noise(),
            "species": named(code, *IRIS),
            "Label": named(top, *IRIS),
            **per_class("Score_{}", chances, *IRIS),
        },
    ),
    "PyCaret 3 regression": amounts(
        "charges",
        ["prediction_label"],
        {"age": whole(20, 70), "bmi": noise(28, 4), "charges": amount, "prediction_label": near},
    ),
    "PyCaret 3 classes": binary(
        "Class variable",
        ["prediction_label|prediction_score"],
        {
            "Age (years)": whole(20, 70),
            "Class variable": flag,
            "prediction_label": called,
            "prediction_score": both.max(axis=1),
        },
    ),
    "PyCaret 3 raw scores": binary(
        "Survived",
        ["prediction_label|prediction_score_0|prediction_score_1"],
        {
            "Pclass": whole(1, 3),
            "Survived": flag,
            "prediction_label": called,
            **per_class("prediction_score_{}", both, 0, 1),
        },
    ),
    "H2O with words": binary(
        "response",
        ["predict|NO|YES"],
        {
            "predict": named((chance > 0.4) * 1, "NO", "YES"),
            **per_class("{}", both, "NO", "YES"),
            "response": named(flag, "NO", "YES"),
        },
    ),
    "H2O with codes": classes(
        "cyl",
        ["predict|p4|p6|p8"],
        {"cyl": named(code, 4, 6, 8), "predict": named(top, 4, 6, 8), **per_class("p{}", chances, 4, 6, 8)},
    ),
    "H2O with many codes": classes(
        "C785",
        ["predict|p10|p11|p12"],
        {"C785": code + 10, "predict": top + 10, **per_class("p{}", chances, 10, 11, 12)},
    ),
    "tidymodels resamples": amounts(
        "mpg",
        [".pred"],
        {
            ".pred": near,
            "id": [f"Fold{n % 10:02}" for n in row],
            ".row": row + 1,
            "mpg": amount,
            ".config": "Preprocessor1_Model1",
        },
    ),
    "tidymodels intervals": amounts(
        "Sale_Price",
        [".pred"],
        {
            ".pred": near,
            ".pred_lower": near - 20,
            ".pred_upper": near + 20,
            ".resid": amount - near,
            "Sale_Price": amount,
        },
    ),
    "tidymodels classes": classes(
        "Species",
        [".pred_class|" + "|".join(f".pred_{name}" for name in IRIS)],
        {".pred_class": named(top, *IRIS), **per_class(".pred_{}", chances, *IRIS), "Species": named(code, *IRIS)},
    ),
    "broom": amounts(
        "mpg",
        [".fitted"],
        {
            "mpg": amount,
            "wt": noise(),
            ".fitted": near,
            ".resid": amount - near,
            ".hat": abs(noise(0, 0.05)),
            ".sigma": noise(10, 0.1),
            ".cooksd": abs(noise()),
            ".std.resid": noise(),
        },
    ),
    "predict.lm": amounts(
        "y", ["fit"], {"y": amount, "fit": near, "lwr": near - 20, "upr": near + 20, "se.fit": abs(noise())}
    ),
    "statsmodels": amounts(
        "y",
        ["mean"],
        {
            "y": amount,
            "mean": near,
            "mean_se": abs(noise()),
            "mean_ci_lower": near - 3,
            "mean_ci_upper": near + 3,
            "obs_ci_lower": near - 20,
            "obs_ci_upper": near + 20,
        },
    ),
    "caret": binary(
        "obs",
        ["pred|M|R"],
        {
            "pred": named(called, "M", "R"),
            "obs": named(flag, "M", "R"),
            **per_class("{}", both, "M", "R"),
            "rowIndex": row + 1,
            "mtry": 2,
            "Resample": pick("Fold1", "Fold2"),
        },
    ),
    "mlr3": binary(
        "truth",
        ["response|prob.neg|prob.pos"],
        {
            "row_ids": row,
            "truth": named(flag, "neg", "pos"),
            "response": named(called, "neg", "pos"),
            **per_class("prob.{}", both, "neg", "pos"),
        },
    ),
    "mlr3 regression": amounts(
        "truth", ["response"], {"row_ids": row, "truth": amount, "response": poor, "se": abs(noise())}
    ),
    "KNIME classes": binary(
        "Churn",
        ["Prediction (Churn)|P (Churn=no)|P (Churn=yes)"],
        {
            "row ID": [f"Row{n}" for n in row],
            "Churn": named(flag, "no", "yes"),
            **per_class("P (Churn={})", both, "no", "yes"),
            "Prediction (Churn)": named(called, "no", "yes"),
        },
    ),
    "KNIME forest": amounts(
        "price",
        ["Prediction (price)"],
        {
            "row ID": [f"Row{n}" for n in row],
            "price": amount,
            "Prediction (price)": near,
            "Prediction (price) (Variance)": abs(noise(90, 9)),
        },
    ),
    "KNIME confidence": classes(
        "class",
        ["Prediction (class)|Prediction (class) (Confidence)"],
        {
            "class": named(code, *IRIS),
            "Prediction (class)": named(top, *IRIS),
            "Prediction (class) (Confidence)": chances.max(axis=1),
        },
    ),
    "RapidMiner": binary(
        "Survived",
        ["prediction(Survived)|confidence(No)|confidence(Yes)"],
        {
            "Survived": named(flag, "No", "Yes"),
            "prediction(Survived)": named(called, "No", "Yes"),
            **per_class("confidence({})", both, "No", "Yes"),
        },
    ),
    "Azure ML": binary(
        "income",
        ["Scored Labels|Scored Probabilities"],
        {
            "age": whole(20, 70),
            "income": named(flag, "<=50K", ">50K"),
            "Scored Labels": named(called, "<=50K", ">50K"),
            "Scored Probabilities": chance,
        },
    ),
    "classes that differ by a sign": binary(
        "income",
        ["prob_<=50K|prob_>50K"],
        {"income": named(flag, "<=50K", ">50K"), **per_class("prob_{}", both, "<=50K", ">50K")},
    ),
    "DataRobot": binary(
        "is_bad",
        ["is_bad_PREDICTION|is_bad_1_PREDICTION|is_bad_0_PREDICTION"],
        {
            "is_bad": flag,
            **per_class("is_bad_{}_PREDICTION", both[:, ::-1], 1, 0),
            "is_bad_PREDICTION": called,
            "THRESHOLD": 0.5,
        },
    ),
    "Weka": binary(
        "actual",
        ["predicted|prediction"],
        {
            "inst#": row + 1,
            "actual": named(flag, "1:no", "2:yes"),
            "predicted": named(called, "1:no", "2:yes"),
            "error": np.where(flag == called, "", "+"),
            "prediction": both.max(axis=1),
        },
    ),
    "Prophet": amounts(
        "y",
        ["yhat"],
        {
            "ds": days,
            "trend": far,
            "yhat_lower": near - 9,
            "yhat_upper": near + 9,
            "trend_lower": far,
            "trend_upper": far,
            **_components,
            "yhat": near,
            "y": amount,
        },
        time="ds",
    ),
    "NeuralProphet": amounts(
        "y",
        ["yhat1"],
        {
            "ds": days,
            "y": amount,
            "yhat1": near,
            "yhat1 5.0%": near - 20,
            "yhat1 95.0%": near + 20,
            "trend": far,
            "season_weekly": noise(),
        },
        time="ds",
    ),
    "Nixtla": amounts(
        "y",
        ["AutoARIMA", "SeasonalNaive", "HistoricAverage", "ADIDA"],
        {
            "unique_id": [f"H{n % 10}" for n in row],
            "ds": row // 10 + 700,
            "cutoff": 699,
            "y": amount,
            "AutoARIMA": near,
            "AutoARIMA-lo-95": near - 9,
            "AutoARIMA-hi-95": near + 9,
            "SeasonalNaive": far,
            "HistoricAverage": poor,
            "ADIDA": poor + 1,
        },
        group="unique_id",
        time="ds",
    ),
    "quantiles": amounts(
        "actual",
        ["forecast"],
        {"actual": amount, "forecast": near, "p10": near - 9, "p90": near + 9, "q0.05": near - 12, "0.95": near + 12},
    ),
    "only quantiles": amounts("actual", ["p50"], {"actual": amount, "p10": near - 9, "p50": near, "p90": near + 9}),
    "R forecast": amounts(
        "Actual", ["Point Forecast"], {"Point Forecast": near, "Lo 80": near - 9, "Hi 80": near + 9, "Actual": amount}
    ),
    "low and high forecasts": amounts(
        "actual",
        ["forecast_mean"],
        {"actual": amount, "forecast_low": near - 9, "forecast_mean": near, "forecast_high": near + 9},
    ),
}

LANGUAGES = {
    "Spanish": amounts(
        "Valor real",
        ["Valor predicho"],
        {"Fecha": days, "Valor real": amount, "Valor predicho": near, "Error": amount - near},
        time="Fecha",
    ),
    "Spanish subject": amounts(
        "ventas", ["ventas_previstas"], {"tienda": pick("a", "b"), "ventas": amount, "ventas_previstas": poor}
    ),
    "Spanish classes": binary(
        "clase_real",
        ["predicción|probabilidad"],
        {"clase_real": named(flag, "no", "sí"), "predicción": named(called, "no", "sí"), "probabilidad": chance},
    ),
    "German": amounts(
        "Ist", ["Prognose"], {"Nr": row, "Plan": far, "Ist": amount, "Prognose": near, "Abweichung": near - amount}
    ),
    "German compounds": amounts(
        "Istumsatz",
        ["Umsatzprognose"],
        {"Filiale": pick("a", "b"), "Istumsatz": amount, "Umsatzprognose": poor, "Prognosefehler": amount - poor},
    ),
    "German values": amounts(
        "Tatsächlicher Wert",
        ["Vorhersagewert"],
        {"Tatsächlicher Wert": amount, "Vorhersagewert": poor, "Alter": whole(1, 80)},
    ),
    "German flags": binary(
        "Kündigung",
        ["Vorhersage"],
        {"ist_aktiv": whole(0, 1), "Kündigung": named(flag, "nein", "ja"), "Vorhersage": named(called, "nein", "ja")},
    ),
    "French": amounts(
        "Valeurs réelles",
        ["Valeurs prédites"],
        {"Valeurs réelles": amount, "Valeurs prédites": poor, "Écart": amount - poor, "Borne inf": poor - 9},
    ),
    "French subject": amounts(
        "Ventes observées", ["Prévisions"], {"Ventes observées": amount, "Prévisions": poor, "Prix": noise(9)}
    ),
    "Portuguese": amounts(
        "Valor Real",
        ["Previsão"],
        {"Data": days, "Valor Real": amount, "Previsão": near, "Erro": amount - near},
        time="Data",
    ),
    "Portuguese for current": binary(
        "cancelou", ["previsao"], {"saldo_atual": amount, "cancelou": flag, "previsao": called}
    ),
}

CLASHES = {
    "anonymous features": binary(
        "Class", ["pred"], {"Time": np.sort(whole(0, 99999)), **_card, "Amount": amount, "Class": flag, "pred": called}
    ),
    "anonymous features and a bare score": binary("Class", ["score"], {**_card, "Class": flag, "score": chance}),
    "estimated salary": binary(
        "Exited",
        ["prediction"],
        {
            "CreditScore": whole(400, 850),
            "IsActiveMember": whole(0, 1),
            "EstimatedSalary": noise(9e4, 2e4),
            "Exited": flag,
            "prediction": called,
        },
    ),
    "estimated salary beside a probability": binary(
        "Purchased", ["proba"], {"estimated_salary": noise(9e4, 2e4), "Purchased": flag, "proba": chance}
    ),
    "a time is predicted": amounts(
        "actual_time", ["predicted_time"], {"distance": noise(), "actual_time": amount, "predicted_time": near}
    ),
    "a time is predicted, by another name": amounts(
        "duration", ["predicted_time"], {"distance": noise(), "duration": amount, "predicted_time": near}
    ),
    "a loss is predicted": amounts(
        "loss", ["predicted_loss"], {"cont1": noise(), "loss": amount, "predicted_loss": near}
    ),
    "a high is predicted": amounts(
        "high", ["predicted_high"], {"low": amount - 30 + noise(0, 20), "high": amount, "predicted_high": near}
    ),
    "an age is predicted": amounts(
        "true_age", ["pred_age"], {"true_age": amount, "pred_age": near, "age_gap": near - amount}
    ),
    "a score is predicted": amounts(
        "exam_score", ["predicted_score"], {"hours": noise(), "exam_score": amount, "predicted_score": near}
    ),
    "a score is the truth": amounts("score", ["prediction"], {"hours": noise(), "score": amount, "prediction": near}),
    "timing of the prediction": binary(
        "label",
        ["pred"],
        {
            "label": flag,
            "pred": called,
            "prediction_time": abs(noise(0, 0.1)),
            "prediction_id": row,
            "model_version": 3,
        },
    ),
    "classes called low and high": classes(
        "risk",
        ["pred|prob_high|prob_low|prob_medium"],
        {
            "risk": named(code, "high", "low", "medium"),
            "pred": named(top, "high", "low", "medium"),
            **per_class("prob_{}", chances, "high", "low", "medium"),
        },
    ),
    "a class called error": classes(
        "level",
        ["p_error|p_info|p_warning"],
        {"level": named(code, "error", "info", "warning"), **per_class("p_{}", chances, "error", "info", "warning")},
    ),
    "classes called real and fake": binary(
        "label",
        ["prob_fake|prob_real"],
        {"label": named(flag, "fake", "real"), **per_class("prob_{}", both, "fake", "real")},
    ),
    "bare classes called real and fake": binary(
        "label", ["fake|real"], {"label": named(flag, "fake", "real"), **per_class("{}", both, "fake", "real")}
    ),
    "classes called true and false": binary(
        "target",
        ["predict|False|True"],
        {"target": flag == 1, "predict": called == 1, **per_class("{}", both, "False", "True")},
    ),
    "classes called no and yes": binary(
        "obs", ["no|yes"], {"obs": named(flag, "no", "yes"), **per_class("{}", both, "no", "yes")}
    ),
    "a row number called No": amounts(
        "actual", ["model"], {"No": row + 1, "actual": row + 1 + noise(0, 9), "model": row + 1 + noise(0, 9)}
    ),
    "a feature called class": amounts("fare", ["pred"], {"class": whole(1, 3), "fare": amount, "pred": near}),
    "a feature called class beside a probability": binary(
        "survived", ["prob"], {"class": pick("First", "Second", "Third"), "survived": flag, "prob": chance}
    ),
    "coordinates": amounts("depth", ["pred"], {"x": noise(), "y": noise(), "depth": amount, "pred": near}),
    "real estate": amounts("price", ["pred"], {"real_estate_tax": noise(3), "price": amount, "pred": near}),
    "a car's model": amounts(
        "price", ["pred"], {"model": pick("Golf", "Polo", "Fiesta"), "price": amount, "pred": near}
    ),
    "a car's model and year": amounts("mpg", ["pred"], {"model_year": whole(70, 82), "mpg": amount, "pred": near}),
    "features that track the truth": amounts(
        "actual", ["forecast"], {"last_year": far, "budget": far + 1, "actual": amount, "forecast": near}
    ),
    "a weather forecast as a feature": amounts(
        "load", ["load_pred"], {"temp_forecast": noise(15, 8), "load": amount, "load_pred": near}
    ),
    "another probability as a feature": amounts(
        "sales", ["pred"], {"rain_probability": chance, "sales": amount, "pred": near}
    ),
    "a score as a feature": binary(
        "default",
        ["pred_proba"],
        {
            "credit_score": 700 - 20 * flag + whole(0, 99),
            "ext_score": 0.7 + chance2 / 20 + noise(0, 0.05),
            "default": flag,
            "pred_proba": chance,
        },
    ),
    "net and tree as features": amounts(
        "y",
        ["y_pred"],
        {"net_income": noise(9e3, 99), "tree_height": noise(9), "nb_rooms": whole(1, 5), "y": amount, "y_pred": near},
    ),
    "a threshold column": binary("y", ["pred|prob"], {"y": flag, "prob": chance, "threshold": 0.5, "pred": called}),
    "the truth twice": amounts("y_true", ["y_pred"], {"price": amount, "y_true": amount, "y_pred": near}),
    "the truth twice beside bare names": amounts(
        "actual", ["ridge"], {"actual": amount, "ridge": near, "price": amount}
    ),
    "a sorted id": amounts(
        "value", ["pred"], {"Id": row + 100, "value": row + 100 + noise(0, 5), "pred": row + 100 + noise()}
    ),
    "an actual as a feature": binary("label", ["pred"], {"actual_delay": noise(5, 30), "label": flag, "pred": called}),
    "a one-hot truth beside it": classes(
        "label",
        ["prob_cat|prob_dog|prob_fox"],
        {
            **per_class("{}", np.eye(3, dtype=int)[code], "cat", "dog", "fox"),
            "label": named(code, "cat", "dog", "fox"),
            **per_class("prob_{}", chances, "cat", "dog", "fox"),
        },
    ),
    "SAS numbers its rows": amounts("weight", ["Predicted"], {"Obs": row + 1, "weight": amount, "Predicted": near}),
    "the price of gold": amounts("silver", ["pred"], {"gold": noise(1800, 90), "silver": amount, "pred": near}),
    "training and test columns": amounts(
        "y_test", ["y_test_pred"], {"y_train": poor, "y_train_pred": poor + 1, "y_test": amount, "y_test_pred": near}
    ),
    "a pipeline's label and score": binary(
        "sentiment",
        ["label|score"],
        {
            "sentiment": named(flag, "negative", "positive"),
            "label": named(called, "NEGATIVE", "POSITIVE"),
            "score": both.max(axis=1),
        },
    ),
    "a true label and a score": binary(
        "Label",
        ["Score"],
        {"member": whole(0, 1), "senior": row % 2, "Label": flag, "Score": chance},
    ),
    "the feature that the model copies": binary(
        "Survived", ["Prediction"], {"sex": called, "Survived": flag, "Prediction": called}
    ),
    "a predicted variance": amounts("y", ["pred_mean"], {"y": amount, "pred_mean": near, "pred_var": abs(noise())}),
    "logs beside amounts": amounts(
        "price",
        ["pred_price"],
        {"price": amount, "log_price": np.log(amount), "pred_log_price": np.log(near), "pred_price": near},
    ),
    "scaled copies": amounts(
        "y_true",
        ["y_pred"],
        {"y_true": amount, "y_pred": near, "y_true_scaled": amount / 200, "y_pred_scaled": near / 200},
    ),
    "a second guess": classes(
        "label",
        ["top1|top1_prob"],
        {
            "label": named(code, *IRIS),
            "top1": named(top, *IRIS),
            "top1_prob": chances.max(axis=1),
            "top2": named(top2, *IRIS),
            "top2_prob": chances.min(axis=1),
        },
    ),
    "words about the prediction": binary(
        "label",
        ["prediction"],
        {"classifier": "svm", "label": flag, "prediction": called, "prediction_reason": pick("rule", "score")},
    ),
    "an electrical transformer": amounts(
        "y", ["pred"], {"load": noise(5), "transformer": pick("T1", "T2"), "y": amount, "pred": near}
    ),
    "a body's weight": amounts("y", ["pred"], {"weight": noise(70, 9), "y": amount, "pred": near}),
}

WHOLE_NUMBERS = {
    "digits": classes("y_true", ["y_pred"], {"y_true": digit, "y_pred": np.where(row % 5, digit, whole(0, 9))}),
    "forty codes": classes(
        "y_true", ["y_pred"], {"y_true": wide_code, "y_pred": np.where(row % 3, wide_code, whole(0, 39))}
    ),
    "forty codes, mostly wrong": classes(
        "y_true", ["y_pred"], {"y_true": wide_code, "y_pred": np.where(row % 7, whole(0, 39), wide_code)}
    ),
    "one and two": binary("actual", ["pred"], {"actual": flag + 1, "pred": called + 1}),
    "two and four": binary("Class", ["prob"], {"Class": 2 * flag + 2, "prob": chance}),
    "codes with a bare score": classes(
        "label", ["pred|score"], {"label": code, "pred": top, "score": chances.max(axis=1)}
    ),
    "counts": amounts("actual", ["pred"], {"actual": count, "pred": count + noise()}),
    "rare counts": amounts("claims", ["pred"], {"claims": flag + (row % 20 == 0), "pred": chance * 0.8}),
    "ratings": amounts("rating", ["predicted_rating"], {"rating": stars, "predicted_rating": stars + noise(0, 0.6)}),
    "rounded sales": amounts("sales", ["forecast"], {"sales": count, "forecast": count + whole(0, 2)}),
    "rounded amounts": amounts("actual", ["pred"], {"actual": amount.round(), "pred": near.round()}),
    "rounded counts": amounts("y", ["pred"], {"y": 2 * count + whole(0, 9), "pred": 2 * count + whole(3, 6)}),
    "years": amounts(
        "year", ["predicted_year"], {"year": 1950 + 3 * count + stars, "predicted_year": 1953 + 3 * count}
    ),
    "shares": amounts("actual", ["pred"], {"actual": chance, "pred": chance2}),
}

CONTEXTS = {
    "weights": amounts("y", ["pred"], {"y": amount, "pred": near, "sample_weight": chance}, weight="sample_weight"),
    "patients": binary(
        "y", ["prob"], {"patient_id": row // 5, "visit_id": row, "y": flag, "prob": chance}, group="patient_id"
    ),
    "folds and birthdays": amounts("y", ["pred"], {"fold_id": row % 10, "birth_date": days, "y": amount, "pred": near}),
    "a split": amounts("y", ["pred"], {"set": pick("Train", "Test"), "y": amount, "pred": near}, split="set"),
    "a split flag": amounts("y", ["pred"], {"is_test": whole(0, 1), "y": amount, "pred": near}, split="is_test"),
    "travel by train": amounts("y", ["pred"], {"mode": pick("train", "bus", "car"), "y": amount, "pred": near}),
    "has had training": amounts(
        "y", ["pred"], {"had_training": pick("yes", "no"), "passed_test": whole(0, 1), "y": amount, "pred": near}
    ),
    "years in order": amounts("y", ["pred"], {"year": 1870 + row, "y": amount, "pred": near}, time="year"),
}

_lists = [str(list(map(float, one))) for one in chances]
_one_hot = np.eye(3, dtype=int)[code]
_at_three_tenths = (chance >= 0.3).astype(int)

VALUES_DECIDE = {
    "models named like errors": amounts(
        "actual", ["ridge", "gbm_mse", "gbm_mae"], {"actual": amount, "ridge": far, "gbm_mse": far + 1, "gbm_mae": near}
    ),
    "a median among models": amounts("y", ["pred_a", "pred_q50"], {"y": amount, "pred_a": far, "pred_q50": near}),
    "a badly biased model": amounts("y", ["pred", "ridge"], {"y": amount, "pred": far, "ridge": near + 400}),
    "an unnamed runner-up": amounts("y", ["ridge", "ours"], {"y": amount, "ridge": near, "n": stars, "ours": far}),
    "errors under any name": amounts(
        "actual", ["pred"], {"actual": amount - 200, "pred": (far - 200) / 9, "left": amount - 200 - (far - 200) / 9}
    ),
    "hits under any name": binary(
        "y", ["pred"], {"y": 1 - (row % 9 == 0), "pred": 1 - (row % 18 < 2), "ok": (row % 9 == 0) == (row % 18 < 2)}
    ),
    "a probability beside amounts": amounts(
        "observed", ["pred_mean"], {"observed": amount, "pred_mean": near, "prob_under_limit": chance}
    ),
    "a feature between 0 and 1": binary(
        "actual", ["logistic"], {"symmetry": 0.18 + flag / 50 + noise(0, 0.03), "actual": flag, "logistic": chance}
    ),
    "class columns beside an unnamed truth": binary(
        "churn_v2", ["NoChurn|Churn"], {"visits": count, "churn_v2": flag, "NoChurn": both[:, 0], "Churn": chance}
    ),
    "a predicted label beside an unnamed truth": binary(
        "left", ["churn|churn_probability"], {"left": flag, "churn": called, "churn_probability": chance}
    ),
    "a confidence at another threshold": binary(
        "y",
        ["prediction_label|prediction_score"],
        {
            "y": flag,
            "prediction_label": _at_three_tenths,
            "prediction_score": np.where(_at_three_tenths, chance, 1 - chance),
        },
    ),
    "a confidence beside its probabilities": classes(
        "y",
        ["pred|p0|p1|p2"],
        {"y": code, "pred": top, "conf": chances.max(axis=1), **per_class("p{}", chances, 0, 1, 2)},
    ),
    "the probability of the true class": binary(
        "y", ["prob"], {"y": flag, "prob": chance, "p_winner": np.where(flag, chance, 1 - chance)}
    ),
    "a logit beside its probability": binary(
        "y", ["prob"], {"y": flag, "prob": chance, "logit": np.log(chance / (1 - chance))}
    ),
    "probabilities in one cell": classes("label", ["probs"], {"label": code, "probs": _lists}),
    "logits in one cell": classes(
        "label", ["pred|logits"], {"label": code, "logits": [str(np.log(one)) for one in chances], "pred": top}
    ),
    "a one-hot truth": classes(
        "true",
        ["pred_cat|pred_dog|pred_fox"],
        per_class("true_{}", _one_hot, "cat", "dog", "fox") | per_class("pred_{}", chances, "cat", "dog", "fox"),
    ),
    "a one-hot truth in one cell": classes(
        "y_true", ["y_pred"], {"y_true": list(map(str, _one_hot)), "y_pred": _lists}
    ),
    "ranges as classes": classes(
        "actual",
        ["predicted"],
        {
            "actual": named(code, "[0,10]", "[10,20]", "[20,30]"),
            "predicted": named(top, "[0,10]", "[10,20]", "[20,30]"),
        },
    ),
    "unordered class names beside codes": classes(
        "y", ["low|mid|top_"], {"y": code, **per_class("{}", chances, "low", "mid", "top_")}
    ),
    "scores of a game": binary(
        "home_win",
        ["p_home"],
        {"home_score": count + 3 * flag, "margin": (2 * flag - 1) * stars, "home_win": flag, "p_home": chance},
    ),
    "folds like classes": classes("label", ["pred"], {"fold": row % 3, "seed": 1, "label": code, "pred": top}),
    "one class's probability beside labels": classes(
        "label",
        ["tfidf"],
        {"label": named(code, *IRIS), "tfidf": named(top2, *IRIS), "p_setosa": chances[:, 0]},
    ),
    "many codes beside their names": classes(
        "true_target",
        ["predicted_target"],
        {"true_target": wide_code, "kind": [f"sound {n}" for n in wide_code], "predicted_target": wide_code + row % 2},
    ),
    "an unnamed model with its error": amounts(
        "y", ["lstm", "media7"], {"y": amount, "lstm": near, "media7": poor, "ae_media7": abs(amount - poor)}
    ),
    "a dummy's label and probability": binary(
        "y",
        ["pred_dummy|prob_dummy", "pred_árbol|prob_árbol"],
        {"y": flag, "pred_dummy": 0, "prob_dummy": 0, "pred_árbol": called, "prob_árbol": chance},
    ),
    "a feature that shares one label": binary(
        "y",
        ["pred"],
        {"model": pick("cat", "cat", "bus"), "y": named(flag, "cat", "dog"), "pred": named(called, "cat", "dog")},
    ),
    "quantiles of counts": amounts(
        "y", ["p50"], {"y": stars, "p10": stars // 2, "p50": 1 + stars // 2, "p90": stars + 1}
    ),
    "weights in the plural": amounts("y", ["pred"], {"y": amount, "pred": near, "weights": stars}, weight="weights"),
    "the name of a procedure": amounts("y", ["pred"], {"id": "train/test split", "y": amount, "pred": near}),
    "Nixtla without cutoffs": amounts(
        "y",
        ["RWD", "WindowAverage"],
        {"unique_id": "H1", "ds": days, "y": amount, "promo": flag, "RWD": far, "WindowAverage": poor},
        time="ds",
    ),
    "SPSS": amounts(
        "sales",
        ["PRE_1"],
        {"sales": amount, "PRE_1": near, "RES_1": amount - near, "LICI_1": near - 9, "UICI_1": near + 9},
    ),
    "SAS": binary(
        "F_BAD",
        ["I_BAD|P_0|P_1"],
        {"BAD": flag, "F_BAD": flag, "I_BAD": called, **per_class("P_{}", both, 0, 1)},
    ),
}

KINDS = VALUES_DECIDE | NOTEBOOKS | TOOLS | LANGUAGES | CLASHES | WHOLE_NUMBERS | CONTEXTS
