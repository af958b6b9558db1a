import numpy as np
import pandas as pd
import pytest

from metrics.samples import SAMPLES
from tests.data import TEMPLATES
from tests.intake.files import columns_by_model, notes, read, refusal
from tests.intake.kinds import KINDS, amount, chance, chance2, far, flag, near, noise, poor

TWO_CLASSIFIERS = KINDS["two classifiers"].frame


def models_of(content, **options):
    return columns_by_model(read(content, **options))


def test_a_file_of_predictions_alone_asks_for_the_truth():
    for text in ("Id,Prediction\n1461,2814.42\n1462,3654.26\n", "id,pred,prob\n1,1,0.9\n2,0,0.2\n3,1,0.6\n"):
        assert refusal(text).option == "actual"


def test_one_column_is_refused():
    assert "has one column" in str(refusal("y\n1\n3\n"))


def test_two_targets_each_have_their_own_predictions():
    table = pd.DataFrame(
        {"actual_price": amount, "pred_price": near, "actual_cost": poor, "pred_cost": poor + noise(0, 2)}
    )
    assert read(table).spec.targets == ("price", "cost")
    assert list(models_of(table, actual="actual_cost")) == ["pred_cost"]


def test_a_truth_repeated_for_each_model_is_one_truth():
    table = pd.DataFrame({"actual_lr": amount, "pred_lr": near, "actual_rf": amount, "pred_rf": far})
    assert list(models_of(table)) == ["pred_lr", "pred_rf"]


def test_a_guess_from_the_values_gets_a_note():
    assert "mpg was taken for the truth" in notes(read(KINDS["truth found by its values"].frame))
    assert "Only the values suggest alpha and bravo" in notes(read(KINDS["house names for models"].frame))


def test_a_plainly_named_model_is_scored_however_poor():
    assert list(models_of(pd.DataFrame({"y": amount, "pred_a": near, "pred_b": 1e6 * noise()}))) == ["pred_a", "pred_b"]


def test_without_a_likely_prediction_the_columns_are_offered():
    error = refusal(pd.DataFrame({"y": amount, "a": noise(), "b": noise()}))
    assert (error.option, error.choices) == ("models", ("a", "b"))


def test_models_can_be_chosen_by_column_by_name_or_renamed():
    assert models_of(TWO_CLASSIFIERS, models=["rf_proba", "LR_PRED"]) == {
        "rf_proba": ["rf_proba"],
        "lr_pred": ["lr_pred"],
    }
    assert models_of(TWO_CLASSIFIERS, models=["rf"]) == {"rf": ["rf_pred", "rf_proba"]}
    assert models_of(TWO_CLASSIFIERS, models={"mixed": ["lr_proba", "rf_pred"]}) == {"mixed": ["rf_pred", "lr_proba"]}


@pytest.mark.parametrize("models", [{"both": ["lr_pred", "rf_pred"]}, {"none": []}, ["target"]])
def test_columns_that_make_no_model_are_refused(models):
    assert refusal(TWO_CLASSIFIERS, actual="target", models=models).option == "models"


def test_a_digit_counts_models_unless_the_columns_sum_to_one():
    models = pd.DataFrame({"y": flag, "prob_0": chance, "prob_1": chance2})
    np.testing.assert_array_equal(read(models, models={"first": "prob_0"}).models[0].scores, chance)
    classes = models.assign(prob_0=1 - chance2)
    np.testing.assert_allclose(read(classes, models=["prob_0"], positive=1).models[0].scores, chance2)


def test_a_model_takes_the_word_that_its_columns_share():
    table = TWO_CLASSIFIERS.set_axis(["gold", "a.pred", "a.probability", "predB", "probaB"], axis=1)
    assert list(models_of(table)) == ["a", "B"]


def test_a_forecast_with_bounds_is_scored_however_poor():
    table = pd.DataFrame({"y": amount, "a_forecast": near, "qgb_forecast": poor + 200})
    assert list(models_of(table.assign(qgb_lower=poor, qgb_upper=poor + 400))) == ["a_forecast", "qgb_forecast"]


def test_predictions_for_the_training_rows_are_scored_only_against_those():
    table = pd.DataFrame({"y_train": poor, "train_pred": poor + 1, "y_test": amount, "self_training_pred": near})
    assert list(models_of(table)) == ["self_training_pred"]
    assert "train_pred" in models_of(table, actual="y_train")


def test_codes_are_shown_as_written_whatever_their_names():
    shown = read("zip,ref,n,y,pred\n00173,4000123412341235,3,1.5,1\n10115,4000123412341237,4,2.5,3\n").table.head()
    assert shown.to_csv(index=False).splitlines()[1] == "2,00173,4000123412341235,3,1.5,1"


def test_the_task_can_be_chosen():
    digits = KINDS["digits"].frame
    np.testing.assert_array_equal(read(digits, task="regression").actual, digits["y_true"])
    assert read(KINDS["rounded sales"].frame, task="multiclass").spec.task == "multiclass"
    assert refusal("actual,pred\ncat,dog\ndog,dog\n", task="regression").option == "task"


@pytest.mark.parametrize("key", SAMPLES)
def test_the_samples_have_three_models_and_no_notes(key):
    data = read(SAMPLES[key].source())
    assert (len(data.models), notes(data)) == (3, "")


@pytest.mark.parametrize("task", TEMPLATES)
def test_the_templates_have_their_task_and_no_notes(task):
    data = read(TEMPLATES[task])
    assert (data.spec.task, notes(data)) == (task, "")
