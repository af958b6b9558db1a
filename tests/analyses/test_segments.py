"""Weaknesses that a search must not pass over, and what it says about them."""

import numpy as np
import pandas as pd
import pytest

import metrics
from tests import data


def amounts(sizes, **features):
    """Each row's error is `sizes` times the usual."""
    random = np.random.default_rng(1)
    predicted = random.uniform(50, 150, len(sizes))
    return pd.DataFrame({**features, "actual": predicted + sizes * random.normal(size=len(sizes)), "pred": predicted})


def chances(stated, true, **features):
    happened = np.random.default_rng(2).random(len(true)) < true
    return pd.DataFrame({**features, "actual": happened.astype(int), "probability": stated})


def search(frame, **options):
    return metrics.evaluate(frame, **options).segments()


def conditions(frame, **options):
    return [one.conditions for one in search(frame, **options).found()]


@pytest.mark.parametrize("stores", [3, 15, 120])
@pytest.mark.parametrize("group", ["store", "none"])
@pytest.mark.parametrize("is_dated", [False, True])
def test_one_weak_store_is_found_by_its_number(stores, group, is_dated):
    day, store = np.divmod(np.arange(60 * stores), stores)
    frame = amounts(np.where(store == 2, 8, 1), store=store + 100)
    if is_dated:
        frame["date"] = pd.Timestamp("2025-01-01") + pd.to_timedelta(day, "D")
    assert conditions(frame, group=group) == [("store=102",)]


def weekly(stores, weeks, weak):
    week, store = np.divmod(np.arange(weeks * stores), stores)
    date = pd.Timestamp("2025-01-01") + pd.to_timedelta(7 * week, "D")
    return amounts(np.where(np.isin(store, weak), 8, 1), store=store, date=date)


@pytest.mark.parametrize("weeks", [13, 26])
def test_a_weak_store_with_few_rows_is_found(weeks):
    segments = search(weekly(45, weeks, [17]))
    assert [one.conditions for one in segments.found()] == [("store=17",)]
    assert "Not searched" not in segments.sentence()


def test_stores_that_are_too_small_to_search_are_not_said_to_be_searched():
    sentence = search(weekly(45, 9, [17])).sentence()
    assert sentence.endswith("to count. Not searched: “store” (too few rows for each value).")
    assert "values of “store” with under 10 rows" in search(weekly(45, 10, [])[:-1]).sentence()


@pytest.mark.parametrize(("stores", "weak"), [(3, 2), (10, 6), (10, 9), (40, 16), (40, 24)])
def test_many_weak_stores_are_named_together_and_can_be_a_filter(stores, weak):
    frame = weekly(stores, 40, range(weak))
    (segment,) = search(frame, group="store").found()
    errors, is_weak = abs(frame["actual"] - frame["pred"]), frame["store"] < weak
    assert (segment.value, segment.rest) == pytest.approx((errors[is_weak].mean(), errors[~is_weak].mean()))
    assert len(metrics.evaluate(frame, group="store", filter=segment.conditions).data) == segment.rows == 40 * weak


def test_a_feature_that_accounts_for_the_weak_stores_is_named_instead():
    frame = weekly(40, 40, range(24))
    assert conditions(frame.assign(kind=np.where(frame["store"] < 24, "mall", "street"))) == [("kind=mall",)]


def test_two_models_with_other_weak_stores_have_distinct_labels():
    frame, other = weekly(20, 40, range(12)), weekly(20, 40, [*range(11), 19])
    frame["pred_rival"] = frame["actual"] - other["actual"] + other["pred"]
    assert len({one.label for one in search(frame).distinct()}) == 2


def test_stores_that_misjudge_their_chances_together_are_found():
    stated, store = np.random.default_rng(0).uniform(0.2, 0.6, 4_000), np.arange(4_000) % 10
    first = search(chances(stated, stated + 0.3 * (store < 7), store=store), group="store").found()[0]
    assert first.conditions == ("store!=7", "store!=8", "store!=9")


@pytest.mark.parametrize("size", [1_050, 1_500])
def test_a_store_does_not_excuse_itself_by_the_size_of_its_own_predictions(size):
    store = np.arange(450) % 5
    frame = amounts(np.where(store == 3, 8, 1), store=store)
    frame[["actual", "pred"]] += np.array([700, 900, 1_000, size, 1_200])[store, None]
    (segment,) = search(frame).found()
    assert (segment.conditions, segment.goes_with_size) == (("store=3",), False)


@pytest.mark.parametrize("condition", ["actual=1", "outcome=left", "verdict=wrong"])
def test_rows_picked_by_their_outcome_do_not_judge_the_probabilities(condition):
    plan = np.arange(3_000) % 3
    stated = np.random.default_rng(0).uniform(0.1, 0.55, 3_000) + 0.15 * plan
    frame = chances(stated, stated, plan=plan)
    frame["outcome"] = np.where(frame["actual"], "left", "stayed")
    frame["verdict"] = np.where(frame["actual"] == (stated >= 0.5), "right", "wrong")
    segments = search(frame, filter=condition, actual="actual", models=["probability"])
    assert not any(one.observed is not None or one.goes_with_risk for one in segments.found())
    assert "the filter picks rows by their outcome" in segments.sentence()
    assert "picks rows" not in search(frame, filter="probability>0.3").sentence()


@pytest.mark.parametrize("is_filtered", [False, True])
def test_a_feature_that_moves_the_prediction_is_searched_but_a_band_of_it_is_not(is_filtered):
    store, promo = np.arange(800) % 4, np.arange(800) // 4 % 2
    frame = amounts(np.where(promo, 60, 10), store=store, promo=promo)
    frame[["actual", "pred"]] += (130 * promo + 70 * store)[:, None]
    frame = frame if is_filtered else frame[store == 1].reset_index(drop=True)
    frame = frame.assign(band=pd.qcut(frame["pred"], 3, labels=list("abc")))
    segments = search(frame, filter="store=1" if is_filtered else None)
    assert [one.conditions for one in segments.found()] == [("promo=1",)]
    assert segments.sentence().endswith("Not searched: “band” (tied to the truth or a prediction).")


def test_the_headline_segment_is_first_everywhere_even_if_it_is_only_risky():
    plan = np.array(list("abcdef"))[np.arange(9_000) % 6]
    stated = np.random.default_rng(0).uniform(0.02, 0.1, 9_000) + 0.4 * (plan == "a")
    frame = chances(stated, stated, plan=plan).assign(prob_rival=stated + 0.6 * (plan == "b"))
    segments = search(frame)
    assert "“probability”, does worst where plan is a" in segments.sentence()
    assert [one.label for one in segments.distinct()] == ["plan is a", "plan is b"]
    assert segments.table().rows[0].cells[0].text == "probability"
    assert segments.charts()[0].layout.annotations[0].text.startswith("plan is a")


def test_stores_of_very_different_sizes_are_not_taken_for_bands_of_the_truth():
    store = np.arange(600) % 3
    frame = amounts(np.where(store == 1, 8, 1), store=store)
    frame[["actual", "pred"]] += 1_000 * store[:, None]
    assert conditions(frame, group="none") == [("store=1",)]


def test_one_group_needs_twice_the_loss_and_the_sentence_says_so():
    store = np.arange(6_000) % 12
    frame = amounts(np.where(store == 2, 1.5, 1), store=store)
    assert conditions(frame, group="none") == [("store=2",)]
    segments = search(frame, group="store")
    assert segments.found() == []
    assert "2 times the rest for a single “store”" in segments.sentence()
    assert [part.label for part in segments.by("store").levels] == [str(number) for number in range(12)]


def test_a_weak_segment_may_be_most_of_the_rows():
    platform = np.where(np.arange(600) % 5 < 3, "mobile", "desktop")
    assert conditions(amounts(np.where(platform == "mobile", 3, 1), platform=platform)) == [("platform=mobile",)]


def test_the_35th_commonest_of_40_values_is_searched():
    area = np.random.default_rng(0).permutation(np.repeat(np.arange(40), np.arange(74, 34, -1)))
    frame = amounts(np.where(area == 34, 4, 1), area=[f"area {number}" for number in area])
    assert conditions(frame, group="none") == [("area=area 34",)]


def test_a_weak_range_of_whole_numbers_is_not_listed_again_value_by_value():
    age = np.random.default_rng(0).integers(20, 60, 8_000)
    (segment,) = search(amounts(np.where(age >= 50, 3, 1), age=age)).found()
    assert segment.conditions[0].startswith("age>=")


@pytest.mark.parametrize("options", [{}, {"segments": ["loan_id", "kind"]}])
def test_row_ids_are_never_searched(options):
    rows = np.arange(900)
    segments = search(amounts(np.where(rows > 700, 5, 1), loan_id=rows + 5_000, kind=rows % 3), **options)
    assert segments.found() == []
    assert segments.sentence().endswith("Not searched: “loan_id” (row ids).")


def test_the_sentence_names_what_was_left_out():
    rows = np.arange(900)
    frame = amounts(
        np.ones(900), town=np.where(rows < 5, "Ely", np.where(rows < 400, "Hull", "York")), kind=rows % 3, site=rows % 2
    )
    sentence = search(frame, segments=["town", "site"], group="site").sentence()
    for words in ("values of “town” with under 30 rows", "“kind” (not chosen)", "too few groups or times"):
        assert words in sentence


@pytest.mark.parametrize("shift", [0.15, -0.15])
def test_a_misjudged_month_is_found_in_either_direction(shift):
    stated, month = np.random.default_rng(0).uniform(0.2, 0.8, 6_000), np.arange(6_000) % 12 + 1
    frame = chances(stated, stated + shift * (month == 7), intake=month)
    segments = search(frame)
    (segment,) = segments.found()
    assert segment.conditions == ("intake=7",)
    assert [segment.observed, segment.expected] == pytest.approx(frame[month == 7][["actual", "probability"]].mean())
    assert "misjudges the chances where intake is 7" in segments.sentence()
    assert segments.charts()[0].data[0].x == (segment.observed, segment.expected)


def test_a_risky_group_that_is_rightly_predicted_comes_last_and_says_so():
    plan = np.array(list("abcdef"))[np.arange(9_000) % 6]
    stated = np.random.default_rng(0).uniform(0.02, 0.1, 9_000) + 0.4 * (plan == "a")
    segments = search(chances(stated, stated + 0.08 * (plan == "b"), plan=plan))
    assert [(one.label, one.goes_with_risk) for one in segments.found()] == [("plan is b", False), ("plan is a", True)]
    assert "rightly" in segments.table().footnotes()[0]


def test_overconfidence_is_found_with_several_classes():
    random, shop = np.random.default_rng(0), np.arange(3_000) % 3
    called = random.integers(3, size=3_000)
    actual = np.where(random.random(3_000) < 0.6, called, (called + 1) % 3)
    sure = np.where(shop == 1, 0.9, 0.6) + random.uniform(-0.03, 0.03, 3_000)
    scores = {f"prob_{name}": np.where(called == code, sure, (1 - sure) / 2) for code, name in enumerate("xyz")}
    (segment,) = search(pd.DataFrame({"shop": shop, "actual": np.array(list("xyz"))[actual], **scores})).found()
    assert segment.conditions == ("shop=1",)
    assert (segment.observed, segment.expected) == pytest.approx((0.6, 0.9), abs=0.04)


@pytest.mark.parametrize(("times", "opening"), [(1, "shows no clear weakness"), (2, "does worst where region is east")])
def test_the_headline_is_about_the_leader_first(times, opening):
    frame = data.with_weak_segment(times=times)
    noise = np.random.default_rng(3).normal(0, 8, len(frame))
    frame["pred_rival"] = frame["actual"] + noise * np.where(frame["channel"] == "web", 4, 1)
    segments = search(frame)
    assert segments.sentence().startswith(f"The leader, “predicted”, {opening}")
    assert "channel is web" in [one.label for one in segments.found()]
