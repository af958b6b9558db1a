"""Arrays, Series, tables and open files as input, against scikit-learn."""

import io

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy import sparse, special
from sklearn import metrics as sk

import metrics
from metrics import InputError

ROWS = 60
random = np.random.default_rng(0)
Y = random.normal(size=ROWS)
P = Y + random.normal(size=ROWS)
CODES = random.integers(0, 3, ROWS)
PROBA = special.softmax(1.5 * np.eye(3)[CODES] + random.normal(size=(ROWS, 3)), axis=1)
FLAGS = random.integers(0, 2, (ROWS, 3))
SCORES = 0.3 * FLAGS + 0.7 * random.random((ROWS, 3))
TABLE = pd.DataFrame({"actual": Y, "predicted": P})
RMSE = sk.root_mean_squared_error(Y, P)
SHUFFLED = random.permutation(ROWS)


def figure(result, key, model=None):
    return pytest.approx(result.scorer(model).value(result.metrics[key]))


class Tensor:
    def __init__(self, values):
        self.values = values

    def __array__(self, dtype=None, copy=None):
        return self.values


@pytest.mark.parametrize(
    "form",
    [list, tuple, pd.Series, pd.Index, pd.array, pl.Series, pa.array, Tensor, np.vstack, lambda one: one.astype(">f8")],
)
def test_any_kind_of_array(form):
    assert figure(metrics.evaluate(form(Y), form(P)), "rmse") == RMSE


@pytest.mark.parametrize(
    "form",
    [
        lambda table: table.to_dict("list"),
        lambda table: table.to_dict("records"),
        lambda table: table.to_records(),
        pa.table,
        lambda table: pa.table(table).to_reader(),
        pl.from_pandas,
        lambda table: io.StringIO(table.to_csv()),
        lambda table: [io.BytesIO(table.to_parquet())],
    ],
)
def test_any_kind_of_table(form):
    assert figure(metrics.evaluate(form(TABLE)), "rmse") == RMSE


def test_columns_are_still_named_by_position():
    assert figure(metrics.evaluate(TABLE, "predicted", ["actual"]), "r2") == sk.r2_score(P, Y)


@pytest.mark.parametrize("classes", [[2, 10, 33], ["10", "2", "3"], ["B", "a", "c,d"]])
def test_a_matrix_follows_the_classes_as_scikit_learn_sorts_them(classes):
    y = np.array(classes)[CODES]
    by_name = pd.DataFrame(PROBA, columns=classes).iloc[:, ::-1]
    given = {"array": PROBA, "named": by_name, "prefixed": by_name.add_prefix("p_"), "lists": pl.Series(PROBA)}
    result = metrics.evaluate(pd.Categorical(y, classes[::-1]), given)
    assert [figure(result, "log_loss", name) for name in given] == [sk.log_loss(y, PROBA)] * 4
    assert figure(metrics.evaluate({"actual": y, "net": PROBA}), "log_loss") == sk.log_loss(y, PROBA)


def test_a_class_may_have_no_rows():
    kept, words = CODES != 1, np.array(["a", "b", "c"])
    wanted = sk.log_loss(CODES[kept], PROBA[kept], labels=[0, 1, 2])
    for y, proba in [
        (CODES, PROBA),
        (CODES + 1, PROBA),
        (pd.Categorical(words[CODES]), PROBA),
        (words[CODES], pd.DataFrame(PROBA, columns=words)),
        (np.eye(3)[CODES], PROBA),
    ]:
        assert figure(metrics.evaluate(y[kept], proba[kept]), "log_loss") == wanted


def test_one_score_is_for_the_later_class_whatever_the_model_is_called():
    y, score = np.array(["fraud", "ok"])[FLAGS[:, 0]], SCORES[:, 0]
    wanted = sk.roc_auc_score(y, score)
    assert figure(metrics.evaluate(y, {"fraud": score}), "auc") == wanted
    assert figure(metrics.evaluate(y, 1 - score, positive="fraud"), "auc") == wanted
    result = metrics.evaluate(FLAGS[:, 0], pd.DataFrame({"model_0": score, "model_1": score**2}))
    assert [figure(result, "auc", name) for name in ("model_0", "model_1")] == [wanted] * 2
    assert metrics.evaluate(FLAGS[:, 0], {"logit": score.round()}).metric.key == "accuracy"


def test_several_labels_and_several_targets():
    result = metrics.evaluate(sparse.csr_array(FLAGS), {"true": SCORES > 0.5, "residual net": SCORES})
    assert figure(result, "hamming_loss", "true") == sk.hamming_loss(FLAGS, SCORES > 0.5)
    assert figure(result, "auc", "residual net") == sk.roc_auc_score(FLAGS, SCORES)
    truth, predicted = (pd.DataFrame(one, columns=["salt", "fat", "water"]) for one in (PROBA, SCORES))
    targets = metrics.evaluate(truth, predicted.iloc[:, ::-1], weight=1 + CODES).targets()
    wanted = sk.mean_absolute_error(PROBA, SCORES, sample_weight=1 + CODES, multioutput="raw_values")
    assert [figure(targets[name], "mae") for name in truth] == list(wanted)


def test_roles_are_as_given_whatever_the_names():
    features = {"actual": P, "y_pred": Y, "sample_weight": 1 + CODES, "split": np.where(CODES, "test", "train")}
    truth = pd.Series(Y, pd.RangeIndex(ROWS, name="y_pred"), name="prediction")
    result = metrics.evaluate(truth, {"y_true": P, "split": np.zeros(ROWS)}, features=features)
    assert result.names == ["y_true", "split"]
    assert figure(result, "rmse", "y_true") == RMSE
    assert {result.data.spec.by_column()[name].role for name in features} == {"feature"}


def test_context_as_arrays():
    days = pd.date_range("2026-01-01", periods=ROWS)
    result = metrics.evaluate(Y, P, weight=1 + CODES, group=np.arange(ROWS) // 3, time=days, fold=SHUFFLED % 3)
    assert [result.to_dict()[name] for name in ("weight", "group", "time", "fold")] == [
        "weight",
        "group",
        "time",
        "fold",
    ]
    wanted = sk.mean_absolute_error(Y, P, sample_weight=1 + CODES)
    assert figure(result, "mae") == wanted
    assert figure(metrics.evaluate(TABLE, weight=pd.Series(1 + CODES).iloc[SHUFFLED]), "mae") == wanted


def test_masked_and_null_values_are_gaps():
    kept = (Y < 1) & (P > -1)
    result = metrics.evaluate(np.ma.masked_greater(Y, 1), pd.Series(P, dtype="Float64").where(P > -1))
    assert figure(result, "rmse") == sk.root_mean_squared_error(Y[kept], P[kept])


def test_bands_are_classes_and_levels_in_their_own_order():
    truth, predicted = (pd.cut(one, [-np.inf, -0.5, 0.5, np.inf]) for one in (Y, P))
    result = metrics.evaluate(truth, predicted, features={"band": truth})
    assert figure(result, "accuracy") == sk.accuracy_score(truth.codes, predicted.codes)
    assert list(result.breakdown("band").to_dict()["levels"]) == list(map(str, truth.categories))


def test_rows_are_matched_by_their_labels():
    y, p = pd.Series(Y), pd.Series(P)
    repeated = np.arange(ROWS) % 7
    for pair in [(y, p.iloc[SHUFFLED]), (y.iloc[SHUFFLED], P[SHUFFLED]), (y.set_axis(repeated), p.set_axis(repeated))]:
        assert figure(metrics.evaluate(*pair), "rmse") == RMSE
    assert figure(metrics.evaluate({"actual": y, "predicted": p.iloc[SHUFFLED]}), "rmse") == RMSE


def test_later_changes_do_not_reach_the_result_or_its_saved_file(tmp_path):
    y, p = CODES.copy(), PROBA.copy()
    result = metrics.evaluate(y, {"net": p}, features=pd.DataFrame(p, copy=False))
    y[:], p[:] = 0, 0
    result.save(tmp_path / "work.predlens")
    for one in (result, metrics.evaluate(tmp_path / "work.predlens")):
        assert figure(one, "log_loss") == sk.log_loss(CODES, PROBA)


GRID = pd.MultiIndex.from_product([range(3), range(3)], names=["shop", "week"])


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((Y,), {}, "array alone"),
        ((None,), {}, "not None"),
        ((pl.from_pandas(TABLE).lazy(),), {}, "LazyFrame"),
        ((Y, P[1:]), {}, "59 rows"),
        ((Y, [P, P]), {}, "several models by name"),
        ((Y, PROBA), {}, "not a set of classes"),
        ((FLAGS[:, 0], np.c_[SCORES[:, 0], SCORES[:, 0] ** 2]), {}, "rise and fall together"),
        ((CODES[CODES > 0], PROBA[CODES > 0]), {}, "which column is for which class"),
        ((CODES, pd.DataFrame(PROBA, columns=list("abc"))), {}, "which column is for which class"),
        ((FLAGS, SCORES[:, :2]), {}, "needs as many"),
        ((Y, np.zeros((ROWS, 2, 2))), {}, "shape"),
        ((Y, {}), {}, "at least one model"),
        ((Y, set(P)), {}, "second argument"),
        ((Y, P, P), {}, "names of columns"),
        ((P,), {"actual": Y}, "names of columns"),
        (("predictions.csv",), {"weight": Y}, "Name a column"),
        ((pd.Series(Y), pd.Series(P, range(1, ROWS + 1))), {}, "no row labelled 0"),
        ((pd.Series(Y, SHUFFLED), pd.Series(P)), {}, "numbered from 0"),
        ((pd.Series(Y, CODES), pd.Series(P, CODES[::-1])), {}, "labels repeat"),
        ((pd.Series(Y), pd.Series(P, SHUFFLED)), {"weight": CODES}, "could follow either"),
        ((pd.Series(Y[:9], GRID), pd.Series(P[:9], GRID.set_names(["week", "shop"]))), {}, "levels of its index"),
    ],
)
def test_anything_else_is_refused(arguments, options, message):
    with pytest.raises(InputError, match=message):
        metrics.evaluate(*arguments, **options)
