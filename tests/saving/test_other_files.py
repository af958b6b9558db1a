"""A saved analysis, applied to next month's files."""

import io

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import f1_score

import metrics
from metrics.intake.renamed_models import following_models
from metrics.saving.opening import opened
from tests.intake.files import evaluated, source, sources
from tests.saving.layouts import LAYOUTS, amounts, churn, file_for_each_model, workbook
from tests.saving.trips import applied, figures, outline, reopened, saved

CHOSEN = {"positive": "churn", "threshold": {"prob_a": 0.3, "prob_b": 0.6}, "filter": "age>=30", "metric": "f1"}


def said(result):
    return "\n".join(result.receipt()["Why"])


def test_the_same_choices_apply_however_the_saved_file_is_given():
    result, frame = evaluated(churn(), **CHOSEN), churn(1)
    older = frame[frame["age"] >= 30]
    expected = f1_score(older["actual"] == "churn", older["prob_a"] >= 0.3)
    for found in (applied(result, frame), metrics.evaluate([saved(result), source(frame, "feb.csv")])):
        assert figures(found)[0]["values"]["prob_a"] == pytest.approx(expected)
        assert "threshold “prob_a=0.3”" in said(found)
        assert not found.warnings()
        assert figures(reopened(found)) == figures(found)


def test_other_options_override_and_void_what_hung_on_them():
    result = evaluated(churn(), **CHOSEN, margin=0.05)
    found = applied(result, churn(1), metric="auc", filter="age<30")
    assert (found.metric.key, found.margin, found.settings.filter) == ("auc", None, ("age<30",))
    assert found.thresholds == result.thresholds
    assert "Not applied from work.predlens: filter “age>=30”, metric “f1” and margin “0.05”." in said(found)


def test_the_positive_class_stays_when_it_is_no_longer_the_rarer():
    def labelled(frame, flip):
        return (
            frame[["actual", "prob_a"]]
            .assign(actual=np.where((frame["actual"] == "churn") != flip, "kiwi", "lime"))
            .assign(pred=np.where((frame["prob_a"] > 0.5) != flip, "kiwi", "lime"))
            .drop(columns="prob_a")
        )

    result, later = evaluated(labelled(churn(), False)), labelled(churn(1), True)
    assert evaluated(later).positive != result.positive == applied(result, later).positive
    assert "suggest otherwise: positive" in said(applied(result, later))


def test_missing_columns_are_named_and_those_that_change_figures_warn():
    result = evaluated(churn(), **CHOSEN, by="region")
    assert "“region” (feature)" in said(found := applied(result, churn(1).drop(columns="region")))
    assert (found.warnings(), found.settings.by) == ([], None)

    found = applied(result, churn(1).drop(columns=["prob_b", "age"]))
    (warning,) = found.warnings()
    assert "“prob_b” (class score) and “age” (feature)" in warning
    assert "filter on a missing column is not applied" in warning
    assert (found.thresholds, len(found.data)) == ({"prob_a": 0.3}, 120)


def test_going_on_once_does_not_silence_the_month_after():
    found = applied(evaluated(churn()), churn(1).drop(columns="prob_b"), accept="saved")
    assert not found.warnings()
    assert applied(found, churn(2).rename(columns={"prob_a": "prob_c"}).drop(columns="prob_b")).warnings()


def test_a_missing_truth_is_a_question_even_if_another_could_be_guessed():
    result, later = evaluated(churn(), metric="brier"), churn(1).rename(columns={"actual": "y_true"})
    with pytest.raises(metrics.InputError, match="saved truth, “actual”, is missing") as raised:
        applied(result, later)
    assert raised.value.option == "actual"
    assert figures(applied(result, later, actual="y_true")) == figures(evaluated(later, metric="brier"))


def test_a_mistyped_override_is_still_refused():
    with pytest.raises(metrics.InputError, match="regoin"):
        applied(evaluated(churn(), **CHOSEN), churn(1).drop(columns="age"), filter="regoin=x")


def test_new_columns_are_audited_as_usual():
    later = amounts(1).assign(pred_c=lambda frame: frame["actual"], shop=np.resize(["a", "b"], 60))
    found = applied(evaluated(amounts()), later)
    assert found.warnings() == evaluated(later).warnings() != []
    assert "New since work.predlens, and checked as usual: “pred_c”" in said(found)


def test_a_detected_scale_is_detected_again():
    in_percent = churn().assign(prob_a=lambda frame: (100 * frame["prob_a"]).round())
    found = applied(evaluated(in_percent), churn(1))
    assert figures(found) == figures(evaluated(churn(1)))


def test_a_task_that_the_new_rows_refuse_is_reported():
    frame = churn()[["actual"]].assign(pred=churn(1)["actual"])
    later = frame.assign(actual=np.where(frame.index % 3, frame["actual"], "pause"))
    found = applied(evaluated(frame, metric="specificity"), later)
    assert found.task.name == "multiclass"
    assert any("task “binary”" in warning for warning in found.warnings())


def test_a_missing_target_is_named_and_lends_nothing_to_the_others():
    frame = pd.read_csv(io.BytesIO(LAYOUTS["targets"][0][0].content))
    found = applied(evaluated(frame), frame.filter(like="churn"))
    assert figures(found) == figures(evaluated(frame.filter(like="churn")))
    assert any("one target, but work.predlens has water and churn" in warning for warning in found.warnings())


def test_lines_are_chosen_only_in_the_same_bytes():
    result = evaluated({"jan.csv": amounts()}, leave_out=["jan.csv:5", "7"])
    assert len(applied(result, {"copy.csv": amounts()}).data) == 58
    later = applied(result, {"jan.csv": amounts(1)})
    assert len(later.data) == 60
    assert "rows of other files: leave_out “jan.csv:5” and leave_out “7”" in said(later)


def test_models_that_are_named_after_files_keep_their_choices():
    options = {"predictors": {"ridge_jan": 3}, "role_of": {"forest_jan: pred": "hidden"}, "truth_file": "truth_jan.csv"}
    found = applied(evaluated(file_for_each_model(), **options), file_for_each_model("feb", 1))
    assert (found.names, found.settings.predictors, found.warnings()) == (["ridge_feb"], (("ridge_feb", 3),), [])
    assert "ridge_feb for ridge_jan" in said(found)


def test_another_model_does_not_inherit_a_choice():
    result = evaluated(file_for_each_model(), predictors={"ridge_jan": 3})
    truth, ridge, forest = file_for_each_model("feb", 1)
    found = applied(result, [truth, source(ridge.content, "lasso_feb.csv"), forest])
    assert found.settings.predictors is None
    assert "“ridge_jan: pred” (prediction)" in " ".join(found.warnings())


def test_the_saved_sheet_is_read_where_the_choice_is_open():
    result = evaluated(workbook(scores=amounts()))
    assert figures(applied(result, workbook(draft=amounts(2), scores=amounts(1)))) == figures(evaluated(amounts(1)))


def test_choices_alone_ask_for_data_or_apply_to_what_is_loaded():
    result = evaluated({"jan.csv": churn()}, **CHOSEN)
    file = saved(result, with_data=False)
    with pytest.raises(metrics.InputError, match=r"choices but no data.*jan\.csv"):
        metrics.evaluate(file)
    workspace, settings = opened([file], loaded=result.origin.dataset.sources)
    assert outline(workspace.evaluation(settings)) == outline(result)


def by_model(*models):
    frame = churn()[["actual", *models]].rename_axis("id")
    files = {f"{model}.csv": frame[[model]].set_axis(["probability"], axis=1).reset_index() for model in models}
    return sources({"truth.csv": frame[["actual"]].reset_index(), **files})


def test_a_threshold_follows_its_model_when_a_file_is_added_or_else_its_loss_is_a_warning():
    one = metrics.evaluate(by_model("prob_a"), threshold={"probability": 0.3})
    two = metrics.evaluate(by_model("prob_a", "prob_b"))
    before, after = (result.origin.dataset.proposal(result.settings) for result in (one, two))
    assert following_models(one.settings, before, after).threshold == (("prob_a", 0.3),)
    warnings = metrics.evaluate([saved(one), *by_model("prob_a", "prob_b")]).warnings()
    assert any("threshold “probability=0.3”" in warning for warning in warnings)


def test_the_only_sheet_does_not_stand_in_for_the_one_that_was_chosen():
    book = io.BytesIO()
    churn().to_excel(book, sheet_name="Validation", index=False)
    with pytest.raises(metrics.InputError, match="no sheet “Test”") as raised:
        metrics.evaluate(book, sheet="Test")
    assert raised.value.choices == ("Validation",)


def _unnamed(seed, skill=1.5):
    random = np.random.default_rng(seed)
    truth = random.integers(0, 2, 600)
    scores = 1 / (1 + np.exp(-np.outer([1.5, skill], truth - 0.5) - random.normal(size=(2, 600))))
    return pd.DataFrame({"churned": truth, "production": scores[0], "candidate": scores[1]}).round(3)


@pytest.mark.parametrize(
    "changed",
    [
        lambda frame: frame.rename(columns=str.title),
        lambda frame: frame.assign(predicted=(frame["production"] > 0.3) * 1),
        lambda frame: frame.assign(production=(100 * frame["production"]).round(1)),
    ],
    ids=["headers in another case", "a new named model", "another scale"],
)
@pytest.mark.parametrize("skill", [0, 0.8])
def test_a_saved_model_that_got_worse_is_still_scored(changed, skill):
    found = applied(evaluated(_unnamed(0)), changed(_unnamed(1, skill)))
    assert {"production", "candidate"} <= {name.lower() for name in found.names}


def test_accepting_lost_rows_holds_only_for_those_rows():
    def gappy(seed):
        return churn(seed).assign(actual=lambda frame: frame["actual"].where(frame.index % 2 == 0))

    result = evaluated(gappy(0), accept="rows_lost")
    assert result.warnings() == applied(result, gappy(0)).warnings() == []
    assert "could be scored" in applied(result, gappy(1)).warnings()[0]


def test_a_threshold_for_one_model_leaves_the_others_saved():
    found = applied(evaluated(churn(), **CHOSEN), churn(1), threshold={"prob_a": 0.2})
    assert found.thresholds == {"prob_a": 0.2, "prob_b": 0.6}
