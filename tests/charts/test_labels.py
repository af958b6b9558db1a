"""Shortened names fit, differ, and keep what tells them apart."""

import numpy as np
import pytest

from metrics.charts.labels import in_full, short_names
from metrics.tasks.classification.confusion.charts import matrix_chart

FILLER = "gradient_boosting_with_all_features"


@pytest.mark.parametrize("pattern", ["{}_" + FILLER, FILLER + "_{}", f"{FILLER}_{{}}_{FILLER}"])
def test_the_word_that_differs_is_kept(pattern):
    words = [f"depth{depth}" for depth in range(12)]
    for word, short in zip(words, short_names([pattern.format(word) for word in words], 22), strict=True):
        assert word in short
        assert "#" not in short


def test_both_words_of_a_grid_are_kept():
    grid = [(kind, seed) for kind in ("forest", "linear") for seed in ("seed1", "seed2")]
    names = [f"{FILLER}_{kind}_{FILLER}_{seed}_final" for kind, seed in grid]
    assert all(kind in short and seed in short for (kind, seed), short in zip(grid, short_names(names), strict=True))


@pytest.mark.parametrize("most", [12, 18, 30])
def test_any_names_fit_and_stay_distinct(most):
    random = np.random.default_rng(0)
    pieces = ["a", "b", " ", "_", "…", " #1", "請求と支払い", FILLER, "x" * 40]
    for _ in range(100):
        names = ["".join(random.choice(pieces, random.integers(8))) for _ in range(15)]
        short = short_names(names, most)
        assert max(map(len, short)) <= most
        assert len(set(short)) == len(set(names)) == len(set(zip(names, short, strict=True)))


def test_only_shortened_names_are_spelled_out():
    names = ["knn", FILLER]
    assert in_full(names, short_names(names)) == {"gradient_boosting_with_all…": FILLER}


@pytest.mark.parametrize("count", [2, 12, 40])
@pytest.mark.parametrize("pattern", ["{}", f"{FILLER} {{}} customers", f"{FILLER} {{}} {FILLER}"])
def test_a_matrix_names_every_class_in_full_and_no_two_alike(count, pattern):
    names = [pattern.format(f"kind{place}") for place in range(count)]
    layout = matrix_chart("Matrix", np.eye(count), ("Actual", names), ("Predicted", names)).layout
    assert len(set(layout.xaxis.ticktext)) == len(set(layout.yaxis.ticktext)) == count
    said = "".join([*layout.yaxis.ticktext, *dict(layout.meta["in_full"]).values()])
    assert all(name.replace(" ", "") in said.replace("<br>", "").replace(" ", "") for name in names)
