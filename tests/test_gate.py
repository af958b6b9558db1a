import json
import re
import shlex

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics as sk

import metrics
from metrics.cli import main

ROWS = 100
random = np.random.default_rng(0)
Y = random.normal(100, 10, ROWS)
AMOUNTS = pd.DataFrame(
    {"actual": Y, "pred_old": Y + random.normal(size=ROWS), "pred_new": Y + random.normal(2, 1, ROWS)}
)
FLAGS = np.arange(ROWS) % 2
LABELS = pd.DataFrame({"actual": FLAGS, "predicted": np.where(np.arange(ROWS) < 80, FLAGS, 1 - FLAGS)})
TARGETS = pd.DataFrame({"price_true": Y, "price_pred": Y + 1, "churn_true": FLAGS, "churn_pred": LABELS["predicted"]})


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(frame, flags):
        frame.to_csv("in.csv", index=False)
        return main(["check", "in.csv", *shlex.split(flags)]), "".join(capsys.readouterr())

    return command


@pytest.mark.parametrize(
    ("frame", "flags", "status", "said"),
    [
        (LABELS, "--require accuracy>=80% --require fbeta@2>=0.5", 0, "accuracy is 80%"),
        (LABELS, "--require accuracy>0.8", 1, "FAIL"),
        (LABELS, "--require auc>=0.5", 1, "UNDEFINED"),
        (LABELS, "--require accuracy>=0.9 --filter actual=1", 1, "only actual=1"),
        (LABELS.assign(predicted=FLAGS), "--require accuracy>=0.9", 0, "Check first"),
        (AMOUNTS, "--require rmse<2", 1, "FAIL  pred_new"),
        (AMOUNTS, "--require rmse<2 --against pred_new", 0, "better by"),
        (AMOUNTS, "--against pred_old", 1, "more than chance"),
        (AMOUNTS, "--against mean", 0, "PASS  pred_new"),
        (AMOUNTS, "--against pred_old --metric max_error", 1, "no test"),
        (AMOUNTS, "--against pred_new --metric bias --margin 0", 0, "rules out"),
        (AMOUNTS, "--against pred_old --metric bias --margin 1", 1, "beyond"),
        (AMOUNTS, "--require bias<=0.5", 1, "bound both sides"),
        (AMOUNTS, "--require bias<=0.5 --require bias>=-3", 0, "PASS"),
        (AMOUNTS, "--require rmse>=0.5", 0, "lower is better"),
        (AMOUNTS.assign(pred_new=np.nan), "--require rmse<9", 1, "set aside"),
        (AMOUNTS.assign(pred_new="error"), "--require rmse<9", 1, "set aside"),
        (AMOUNTS.assign(pred_new=AMOUNTS["pred_new"][:20]), "--against pred_new", 1, "set aside"),
        (TARGETS, "--require mae<2 --require recall>0.7", 0, "PASS  churn"),
        (TARGETS, "--require mae<2 --require recall>0.9", 1, "FAIL  churn"),
        (TARGETS, "--require mae<2", 1, "no condition applies"),
        (TARGETS, "--require mae<2 --target price", 0, "not “churn”"),
        (AMOUNTS, "", 2, "nothing to check"),
        (LABELS, "--against predicted --require accuracy>0.5", 2, "nothing to check"),
        (AMOUNTS, "--require rmse", 2, "redirection"),
        (AMOUNTS, "--require rsme<2", 2, "not a metric"),
        (AMOUNTS, "--require rmse<nan", 2, "not a requirement"),
        (AMOUNTS, "--require mape<=10", 2, "10%"),
        (AMOUNTS, "--require rmse<=10%", 2, "not a share"),
        (AMOUNTS, "--against old", 2, '"pred_old"'),
        (AMOUNTS, "--against pred_old --against pred_new", 2, "one reference"),
        (AMOUNTS, "--require rmse<9 --margin 1", 2, "--against"),
    ],
)
def test_status_and_words(check, frame, flags, status, said):
    found, printed = check(frame, flags)
    assert (found, said in printed) == (status, True), printed


def test_a_value_has_the_digits_that_explain_its_outcome(check):
    value = sk.mean_absolute_error(Y, AMOUNTS["pred_old"])
    for digits in range(1, 8):
        bound = round(value, digits)
        status, line = check(AMOUNTS[["actual", "pred_old"]], f"--require mae<={bound}")
        shown = float(re.fullmatch(r"\w+  pred_old: mae is (\S+), required .*\n", line)[1])
        assert (status == 0) == (value <= bound) == (shown < bound)


def test_the_margin_is_held_against_the_far_end_of_the_paired_interval(check):
    errors = [abs(AMOUNTS[name] - Y) for name in ("pred_new", "pred_old")]
    high = stats.ttest_rel(*errors).confidence_interval().high
    for margin, passes in ((0.98 * high, False), (1.02 * high, True)):
        status, printed = check(AMOUNTS, f"--against pred_old --metric mae --margin {margin} --json")
        found = json.loads(printed)
        assert (status == 0, found["passed"]) == (passes, passes)
        assert found["conditions"][0]["high"] == pytest.approx(high, rel=0.01)


def test_a_saved_analysis_does_not_hide_a_lost_model(check):
    metrics.evaluate(AMOUNTS).save("both.predlens", data=False)
    assert check(AMOUNTS, "--settings both.predlens --require rmse<9")[0] == 0
    assert check(AMOUNTS.drop(columns="pred_new"), "--settings both.predlens --require rmse<9")[0] == 1
    metrics.evaluate(AMOUNTS.assign(pred_new=np.nan)).save("empty.predlens")
    assert main(["check", "empty.predlens", "--require", "rmse<9"]) == 1


RISK = random.uniform(0.05, 0.95, 600)
RISKS = pd.DataFrame({"actual": (random.random(600) < RISK).astype(int), "production": RISK})
BOTH = "--model candidate --model production"
BLURRED = np.where(RISK >= 0.5, random.uniform(0.5, 1, 600), random.uniform(0, 0.5, 600))


@pytest.mark.parametrize(
    ("columns", "flags", "status", "said"),
    [
        ({"candidate": 1 - RISK}, f"{BOTH} --require auc>=0.7", 1, "candidate: auc is 0.1"),
        ({"candidate": 1 - RISK}, "--require auc>=0.7", 0, "If they are two models, one is inverted"),
        ({"candidate": BLURRED, "third": RISK > 0.3}, f"{BOTH} --model third --against production", 1, "auc is worse"),
        ({"candidate": RISK >= 0.5}, f"{BOTH} --against production", 0, "compared on accuracy, and not on auc"),
        ({"candidate": np.where(RISK < 0.9, RISK, np.nan)}, f"{BOTH} --require auc>=0.7", 0, "no usable prediction"),
        ({"candidate": np.where(RISK < 0.9, RISK, np.nan)}, f"{BOTH} --require coverage>=99%", 1, "FAIL  candidate"),
        ({"candidate": 40 * RISK - 90}, f"{BOTH} --require accuracy>=0.6", 0, "accuracy of “candidate”: "),
        ({"candidate": 0.5}, "--require auc>=0.7", 0, "not checked: “candidate”"),
    ],
)
def test_a_broken_candidate_never_passes_in_silence(check, columns, flags, status, said):
    found, printed = check(RISKS.assign(**columns), flags)
    assert found == status and said in printed


def test_saved_settings_say_which_class_an_array_of_scores_is_for(tmp_path):
    truth = np.where(RISKS["actual"], "churn", "stay")
    metrics.evaluate(truth[:300], RISK[:300], positive="churn").save(tmp_path / "january.predlens")
    found = metrics.evaluate(truth[300:], RISK[300:], settings=tmp_path / "january.predlens").to_dict()
    assert found["models"]["predicted"]["auc"]["value"] == pytest.approx(
        sk.roc_auc_score(RISKS["actual"][300:], RISK[300:])
    )
