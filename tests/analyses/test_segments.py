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
    assert [part.label for part in segments.by("store").parts] == [str(number) for number in range(12)]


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
    frame = amounts(np.ones(900), town=np.where(rows < 5, "Ely", "York"), kind=rows % 3, site=rows % 2)
    sentence = search(frame, segments=["town", "site"], group="site").sentence()
    for words in ("the rarest values of “town”", "“kind” (not chosen)", "too few groups or times"):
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
