"""Quantiles and intervals: how they are read, scored and judged."""

import numpy as np
import pandas as pd
import pytest
from scipy import special, stats
from sklearn.metrics import mean_pinball_loss

import metrics
from metrics.present.blocks import Medium

ROWS, DECILES = 200, (0.1, 0.5, 0.9)
RANDOM = np.random.default_rng(0)
CENTRE = RANDOM.uniform(50, 150, ROWS)
ACTUAL = CENTRE + RANDOM.normal(0, 10, ROWS)
WEIGHTS = RANDOM.uniform(0.5, 2, ROWS)


def quantile(level, spread=10):
    return CENTRE + spread * special.ndtri(level)


def wide(pattern, levels=DECILES, spread=10):
    return {pattern.format(q=level, p=round(100 * level, 1)): quantile(level, spread) for level in levels}


def long(level="quantile", levels=DECILES, spread=10, **more):
    parts = ({**more, level: one, "predicted": quantile(one, spread), "observed": ACTUAL} for one in levels)
    return pd.concat(map(pd.DataFrame, parts), ignore_index=True)


def evaluated(columns, **options):
    return metrics.evaluate(pd.DataFrame({"y": ACTUAL, **columns}), **options)


def levels_of(result):
    return {model.name: model.range and tuple(model.range.quantiles) for model in result.data.models}


def value(result, key, model=None):
    return result.scorer(model).value(result.metrics[key])


def pinball(levels, spread=10, rows=slice(None), weights=None):
    losses = (
        mean_pinball_loss(ACTUAL[rows], quantile(q, spread)[rows], alpha=q, sample_weight=weights) for q in levels
    )
    return np.mean(list(losses))


@pytest.mark.parametrize(
    ("columns", "expected"),
    [
        (wide("p{p:g}"), {"p50": DECILES}),
        ({"mean": CENTRE + 1} | wide("{q}"), {"mean": DECILES}),
        ({"forecast": CENTRE + 1} | wide("q{q}"), {"forecast": DECILES}),
        (wide("{p:g}%", (0.025, 0.5, 0.975)), {"50%": (0.025, 0.5, 0.975)}),
        (wide("pred_{q}"), {"pred_0.5": DECILES}),
        (wide("q{p:g}", (0.5, 0.75, 0.95)), {"q50": (0.5, 0.75, 0.95)}),
        (wide("q{p:g}_lgbm") | wide("q{p:g}_xgb", spread=5), {"q50_lgbm": DECILES, "q50_xgb": DECILES}),
        (wide("p{p:g}", (0.1, 0.9)), {"centre": (0.1, 0.9)}),
        ({"pred": CENTRE, "pred_q90": quantile(0.9)}, {"pred": (0.9,)}),
        ({"pred": CENTRE, "q025": quantile(0.025), "q975": quantile(0.975)}, {"pred": (0.025, 0.975)}),
        ({"pred": CENTRE, "lower_5": quantile(0.05), "upper_95": quantile(0.95)}, {"pred": (0.05, 0.95)}),
        ({"ETS": CENTRE, "ETS-lo-99.5": CENTRE - 28, "ETS-hi-99.5": CENTRE + 28}, {"ETS": (0.0025, 0.9975)}),
        ({"pred": CENTRE, "lower": CENTRE - 9, "upper": CENTRE + 9, "confidence_level": 0.8}, {"pred": (0.1, 0.9)}),
        ({"vendor": CENTRE, "vendor_min": CENTRE - 9, "vendor_max": CENTRE + 9}, {"vendor": ()}),
    ],
)
def test_quantiles_in_columns_belong_to_their_model(columns, expected):
    result = evaluated(columns)
    assert levels_of(result) == expected
    assert not result.warnings()


@pytest.mark.parametrize(
    "columns",
    [
        {f"ridge_{penalty}": 100 + (CENTRE - 100) * (1 - penalty / 5) for penalty in DECILES},
        {"pred_ridge": CENTRE + 1, "pred_q50": CENTRE},
        {"pred": CENTRE, "income_p10": WEIGHTS, "income_p90": WEIGHTS + 2, "q1": WEIGHTS // 1, "q3": WEIGHTS // 0.5},
        {"pred": CENTRE, "low": CENTRE - 9, "high": CENTRE + 9},
        {"pred": CENTRE, "quantile": np.ceil(stats.rankdata(CENTRE) / 50) / 5},
    ],
)
def test_other_numbered_columns_are_no_quantiles(columns):
    result = evaluated(columns)
    assert len(result.data) == ROWS
    assert result.names == [name for name in columns if name.startswith(("pred", "ridge"))]
    assert not any(levels_of(result).values())
    assert "pinball" not in result.metrics
    assert "intervals" not in [section.key for section in result.sections()]


@pytest.mark.parametrize(
    "frame",
    [
        long(),
        long("alpha", id=range(ROWS)).sample(frac=1, random_state=0),
        long("tau").reset_index(),
        long("percentile").assign(percentile=lambda rows: 100 * rows["percentile"]),
        long("variable").assign(variable=lambda rows: "q" + rows["variable"].astype(str)),
    ],
)
def test_quantiles_in_rows_are_one_prediction(frame):
    result = metrics.evaluate(frame)
    assert (levels_of(result), len(result.data), result.warnings()) == ({"predicted": DECILES}, ROWS, [])
    assert value(result, "pinball") == pytest.approx(pinball(DECILES))


def test_intervals_in_rows_are_one_prediction():
    parts = (
        {"y": ACTUAL, "pred": CENTRE, "level": level, "lower": CENTRE - reach, "upper": CENTRE + reach}
        for level, reach in ((80, 13), (95, 20))
    )
    assert levels_of(metrics.evaluate(pd.concat(map(pd.DataFrame, parts)))) == {"pred": (0.025, 0.1, 0.9, 0.975)}


def test_a_hub_keeps_its_means_and_compares_models_on_the_levels_that_they_share():
    place = {"location": [f"L{row}" for row in range(ROWS)], "target": "inc hosp"}
    parts = [
        long("output_type_id", (0.025, *DECILES, 0.975), model_id="honest", output_type="quantile", **place),
        long("output_type_id", spread=3, model_id="bold", output_type="quantile", **place),
        long("output_type_id", (0.7,), model_id="bold", output_type="mean", **place).assign(output_type_id=None),
        long("output_type_id", (0.6,), model_id="bold", output_type="sample", **place).assign(output_type_id=1),
    ]
    frame = pd.concat(parts).rename(columns={"predicted": "value", "observed": "observation"})
    result = metrics.evaluate(frame, metric="wql")
    assert value(result, "pinball", "honest") == pytest.approx(pinball(DECILES))
    assert value(result, "bias", "bold") == pytest.approx(np.mean(ACTUAL - quantile(0.7)))
    assert result.metrics["interval_score"].name == "80% interval score"
    assert result.contenders() == ["honest"]
    assert any("200 rows were left out" in note for note in result.notes)


def test_the_figures_agree_with_scikit_learn_under_weights():
    result = evaluated(wide("p{p:g}") | {"w": WEIGHTS}, weight="w", show=["pinball@0.9"])
    lower, upper = quantile(0.1), quantile(0.9)
    missed_by = np.maximum(lower - ACTUAL, 0) + np.maximum(ACTUAL - upper, 0)
    expected = {
        "pinball": pinball(DECILES, weights=WEIGHTS),
        "pinball@0.9": pinball([0.9], weights=WEIGHTS),
        "wql": 2 * pinball(DECILES, weights=WEIGHTS) / np.average(abs(ACTUAL), weights=WEIGHTS),
        "interval_coverage": np.average(missed_by == 0, weights=WEIGHTS),
        "interval_width": np.average(upper - lower, weights=WEIGHTS),
        "interval_score": np.average(upper - lower + 2 / 0.2 * missed_by, weights=WEIGHTS),
    }
    assert {key: value(result, key) for key in expected} == pytest.approx(expected)


def test_models_with_one_median_are_compared_by_a_paired_test_of_their_quantiles():
    (gap,) = evaluated(wide("rf_q{p:g}") | wide("xgb_q{p:g}", spread=6), metric="pinball@0.9").comparisons()
    losses = [np.maximum(0.9 * error, -0.1 * error) for error in (ACTUAL - quantile(0.9, one) for one in (10, 6))]
    assert gap.p == pytest.approx(stats.ttest_rel(*losses).pvalue)


def test_a_row_that_lacks_one_quantile_counts_for_no_model_but_keeps_its_point_figures():
    columns = wide("rf_q{p:g}") | wide("xgb_q{p:g}", spread=6)
    columns["xgb_q90"][:20] = np.nan
    result = evaluated(columns)
    assert len(result.data) == ROWS
    assert value(result, "pinball", "rf_q50") == pytest.approx(pinball(DECILES, rows=slice(20, None)))
    assert "20 rows" in result.scorer("rf_q50").note(result.metrics["pinball"])


def test_a_plain_prediction_can_be_scored_as_one_quantile():
    result = evaluated({"pred": quantile(0.9)}, metric="pinball@0.9")
    assert value(result, "pinball@0.9") == pytest.approx(pinball([0.9]))
    assert "Needs quantiles" in result.changed(metric="pinball").verdict()
    with pytest.raises(metrics.InputError, match="between 0 and 1"):
        result.changed(metric="pinball@90")


def test_the_interval_level_states_a_level_or_picks_one():
    unstated = evaluated({"yhat": CENTRE, "yhat_lower": quantile(0.1), "yhat_upper": quantile(0.9)})
    assert value(unstated, "interval_score") is None
    stated = unstated.changed(interval_level=0.8, show=["pinball@0.9"])
    assert (value(stated, "pinball"), value(stated, "pinball@0.9")) == pytest.approx(
        (pinball((0.1, 0.9)), pinball([0.9]))
    )
    several = evaluated(wide("q{q}", (0.025, *DECILES, 0.975)))
    widths = [value(one, "interval_width") for one in (several, several.changed(interval_level=0.8))]
    assert widths == pytest.approx([20 * special.ndtri(0.975), 20 * special.ndtri(0.9)])


@pytest.mark.parametrize(("spread", "said"), [(5, "it is too narrow"), (10, "cannot show"), (20, "it is too wide")])
def test_the_sentence_judges_the_width(spread, said):
    result = evaluated(wide("p{p:g}", spread=spread))
    assert said in result.coverage().sentence("p50")
    assert ("80% interval is too" in result.verdict()) == (spread != 10)
    assert "intervals" in [section.key for section in result.sections(Medium.TERMINAL)]


def test_true_quantiles_of_counts_are_not_called_too_wide():
    rates = np.random.default_rng(0).uniform(0.2, 3, 2_000)
    columns = {f"p{level}": stats.poisson.ppf(level / 100, rates) for level in (10, 50, 90)}
    result = metrics.evaluate(pd.DataFrame({"y": np.random.default_rng(1).poisson(rates), **columns}))
    assert value(result, "interval_coverage") > 0.88
    assert "keeps its promise" in result.coverage().sentence("p50")


def test_crossed_quantiles_are_reported_with_their_lines():
    columns = wide("p{p:g}")
    columns["p50"][[3, 7]] += 30
    assert any("cross in 2 rows (rows 4 and 8)" in note for note in evaluated(columns).notes)
    swapped = evaluated({"yhat": CENTRE, "yhat_lower": CENTRE + 9, "yhat_upper": CENTRE - 9})
    assert "cross in 200 rows" in swapped.warnings()[0]


def test_coverage_by_horizon_shows_a_band_that_fails_to_widen():
    frame = pd.MultiIndex.from_product([range(15), range(20), (1, 2, 3)], names=["unique_id", "cutoff", "h"]).to_frame()
    errors = np.random.default_rng(0).normal(size=len(frame)) * frame.pop("h").to_numpy()
    frame = frame.assign(ds=frame["cutoff"] + np.tile([1, 2, 3], 300), ETS=10.0 * frame["unique_id"])
    frame = frame.assign(
        y=frame["ETS"] + errors, **{"ETS-lo-80": frame["ETS"] - 1.28, "ETS-hi-80": frame["ETS"] + 1.28}
    )
    coverage = metrics.evaluate(frame.reset_index(drop=True)).coverage()
    assert coverage.horizon_chart().data[0].y == pytest.approx((abs(errors) <= 1.28).reshape(-1, 3).mean(axis=0))
    assert coverage.horizon_sentence("ETS").endswith("at horizon 3 (too narrow).")
    assert "at horizon 1 and" in coverage.horizon_sentence("ETS")


def test_a_hub_with_a_file_for_each_model_and_its_truth_apart(tmp_path):
    weeks = pd.date_range("2024-01-06", periods=12, freq="7D")
    truth = pd.MultiIndex.from_product([["01", "02", "04"], weeks], names=["location", "date"]).to_frame(index=False)
    truth.assign(value=ACTUAL[:36].round()).to_csv(tmp_path / "admissions.csv", index=False)
    for model, spread in (("ensemble", 10), ("flat", 20)):
        rows = [
            (weeks[start], "inc hosp", place, weeks[start + step], "quantile" if level else "mean", level, amount)
            for start in range(9)
            for step in (1, 2)
            for number, place in enumerate(["01", "02", "04"])
            for level in (None, *DECILES)
            for amount in [quantile(level or 0.5, spread)[12 * number + start + step].round(2)]
        ]
        columns = "reference_date target location target_end_date output_type output_type_id value"
        pd.DataFrame(rows, columns=columns.split()).to_csv(tmp_path / f"{model}.csv", index=False)
    result = metrics.evaluate(sorted(tmp_path.iterdir()))
    assert (levels_of(result), len(result.data)) == ({"ensemble": DECILES, "flat": DECILES}, 54)
    assert not any("left out" in note for note in result.notes)
    scored = [12 * number + start + step for number in range(3) for start in range(9) for step in (1, 2)]
    assert value(result, "bias", "flat") == pytest.approx(np.mean((ACTUAL.round() - CENTRE.round(2))[scored]))


def test_a_surveys_answers_are_no_quantiles():
    answers = {f"q{number}": np.random.default_rng(number).integers(1, 6, ROWS) for number in range(1, 100)}
    result = evaluated({"pred": CENTRE, **answers})
    assert levels_of(result) == {"pred": None}
    assert result.warnings() == []
