import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics as sk

import metrics
from harness import weak_segments
from metrics.analyses.grouping import group_by
from metrics.intake.filters import meeting
from tests import data


def found_in(frame, **options):
    return json.loads(json.dumps(metrics.evaluate(frame, **options).segments().to_dict(), allow_nan=False))["segments"]


def test_a_planted_segment_is_found_once_with_figures_from_its_rows():
    frame = data.with_weak_segment()
    (segment,) = found_in(frame)
    assert segment["conditions"] == ["region=east", "age>=55"] or segment["conditions"] == ["region=east", "age>=56"]
    inside = frame.eval(" and ".join(segment["conditions"]).replace("=east", "=='east'"))
    errors = abs(frame["actual"] - frame["predicted"])
    assert (segment["rows"], segment["value"], segment["rest"]) == pytest.approx(
        (inside.sum(), errors[inside].mean(), errors[~inside].mean())
    )


@pytest.mark.parametrize("world", ["normal errors", "40 clusters", "wrong labels", "probabilities"])
def test_a_planted_segment_is_in_the_top_three(world):
    assert weak_segments.detected(world, 10) >= 0.9


def test_a_planted_segment_is_usually_found_when_most_errors_are_zero():
    assert weak_segments.detected("nine errors in ten are zero", 10) >= 0.5


@pytest.mark.parametrize("world", weak_segments.WORLDS)
def test_nothing_planted_means_nothing_reported(world):
    assert weak_segments.false_alarms(world, 20) <= 0.1


def test_errors_that_persist_do_not_make_a_small_store_look_weak():
    assert weak_segments.store_false_alarms("one weak store, lag-1 0.7", 20) <= 0.1


def test_a_one_column_weakness_is_not_dressed_up_as_pairs():
    frame = data.with_weak_segment(times=1)
    frame["actual"] += (frame["channel"] == "web") * (frame["actual"] - frame["predicted"])
    assert [segment["conditions"] for segment in found_in(frame)] == [["channel=web"]]


def test_the_truth_predictions_and_their_derivatives_are_never_searched():
    frame = data.with_weak_segment(times=1)
    miss = frame["actual"] - frame["predicted"]
    frame = frame.assign(
        xgboost=frame["predicted"] - 3 * miss,
        residual=miss,
        off_by=abs(miss),
        verdict=np.where(abs(miss) > 6, "poor", "fine"),
        size_band=pd.qcut(frame["actual"], 8, labels=list("abcdefgh")),
    )
    assert found_in(frame, models=["predicted"]) == []
    with pytest.raises(metrics.InputError, match="xgboost cannot be searched"):
        found_in(frame, models=["predicted"], segments=["xgboost"])


def test_segments_that_only_follow_the_size_of_the_prediction_are_marked_and_come_last():
    frame = data.with_weak_segment()
    miss = frame["actual"] - frame["predicted"]
    frame["predicted"] *= np.where(frame["channel"] == "web", 3, 1)
    frame["actual"] = frame["predicted"] + miss * frame["predicted"] / 100
    found = found_in(frame)
    assert (found[0]["columns"], found[0]["goes_with_size"]) == (["region", "age"], False)
    assert (found[-1]["columns"], found[-1]["goes_with_size"]) == (["channel"], True)


def test_a_large_file_is_searched_on_a_sample_and_measured_on_every_row():
    frame = data.with_weak_segment(rows=150_000)
    segments = metrics.evaluate(frame).segments()
    first = segments.found()[0]
    assert first.rows == len(segments.rows(first.conditions)) > 10_000
    assert "random 100,000 rows" in segments.method()


def test_every_part_of_a_column_is_selected_by_its_own_filter():
    random = np.random.default_rng(0)
    features = {
        "tiny": random.normal(0, 1e-7, 400),
        "mostly zero": np.where(random.random(400) < 0.85, 0, random.lognormal(size=400)),
        "a>=b": random.integers(3, size=400),
        "text": random.choice(["x=1", " y", "<z>", *"abcdefghijklmnopqrstuvw"], 400),
        "flag": random.random(400) < 0.5,
        **{
            f"seen {days}": pd.Timestamp("2020-02-03") + pd.to_timedelta(random.random(400) * days, "D")
            for days in (9, 99, 600, 30_000)
        },
    }
    frame = pd.DataFrame(features).apply(lambda column: column.mask(random.random(400) < 0.1))
    scored = metrics.evaluate(pd.concat([frame, data.regression(rows=400)], axis=1), time="none").data
    for name in features:
        grouping = group_by(scored.table.column(name))
        assert grouping.parts[-1].label == "empty"
        assert 2 < len(grouping.parts) <= 25
        for code, part in enumerate(grouping.parts):
            assert not part.conditions or (meeting(scored, part.conditions) == (grouping.codes == code)).all(), part


def test_a_breakdown_scores_each_part_with_the_same_thresholds():
    frame = data.binary(rows=600).assign(shop=np.arange(600) % 3)
    segments = metrics.evaluate(frame, threshold=0.3).segments()
    for key, oracle in {"auc": sk.roc_auc_score, "f1": lambda y, p: sk.f1_score(y, p >= 0.3)}.items():
        table = segments.by("shop", key).table().to_frame()
        assert table["prob_b"].tolist() == pytest.approx(
            [oracle(rows["actual"], rows["prob_b"]) for _, rows in frame.groupby("shop")]
        )
        assert (table["prob_b low"] < table["prob_b"]).all()


def test_a_filter_scores_only_its_rows_and_keeps_their_lines():
    frame = data.with_weak_segment(rows=500)
    result = metrics.evaluate(frame, filter=["region=east", "age<40"])
    expected = frame.query("region == 'east' and age < 40")
    assert result.to_dict()["models"] == metrics.evaluate(expected).to_dict()["models"]
    assert set(result.residuals().worst_rows().to_frame()["Row"]) == set(expected.index + 1)


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("region=mars", "No scored row"),
        ("height>3", "should be a column"),
        ("region>a", "holds text"),
        ("age<old", "a number"),
    ],
)
def test_a_bad_filter_is_explained(condition, message):
    with pytest.raises(metrics.InputError, match=message):
        metrics.evaluate(data.with_weak_segment(rows=100), filter=condition)


def test_a_segment_shared_by_many_models_does_not_crowd_out_another():
    frame = data.with_weak_segment(times=4)
    miss = frame["actual"] - frame.pop("predicted")
    miss *= np.where(frame["channel"] == "web", 1.6, 1)
    frame = frame.assign(**{f"pred_{number}": frame["actual"] - miss * (1 + number / 50) for number in range(13)})
    found = found_in(frame, metric="r2")
    assert {tuple(segment["columns"]) for segment in found[:2]} == {("region", "age"), ("channel",)}
    assert len(found) == 26
    assert all(segment["metric"] == "mae" and segment["value"] > segment["rest"] for segment in found)


@pytest.mark.parametrize(
    ("condition", "rows"), [("date=2026-03-02", 24), ("date<=2026-03-02", 48), ("date>2026-03-02", 252)]
)
def test_a_day_in_a_filter_means_the_whole_day(condition, rows):
    frame = data.regression().assign(date=pd.date_range("2026-03-01", periods=300, freq="h"))
    assert len(metrics.evaluate(frame, filter=condition).data) == rows
