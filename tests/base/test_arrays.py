"""The quick array operations, against NumPy's plain ones."""

import numpy as np
import pytest

from metrics.base.arrays import count_below, count_up_to, crossed, median
from metrics.base.sums import Partition, add_up_each

ROWS = 140_000  # several stretches


@pytest.mark.parametrize("count", [0, 1, 2, 7, 8, 255, 256])
def test_edges_below_each_value_are_counted_with_ties_and_beyond_both_ends(count):
    edges = np.arange(count) / 2
    values = np.random.default_rng(count).integers(-4, 2 * count + 4, ROWS) / 4
    assert (count_below(edges, values) == np.searchsorted(edges, values)).all()


@pytest.mark.parametrize("span", [1, 50, 10**12])
def test_keys_up_to_each_value_are_counted_whether_dense_or_sparse(span):
    random = np.random.default_rng(0)
    keys = np.sort(random.integers(span, size=40))
    wanted = np.r_[0, keys, random.integers(2 * span, size=100)]
    assert (count_up_to(keys, wanted) == np.searchsorted(keys, wanted, "right")).all()


@pytest.mark.parametrize("span", [3, 10**6])
@pytest.mark.parametrize("is_nested", [False, True])
def test_combinations_are_numbered_in_their_order(span, is_nested):
    first, second = np.random.default_rng(0).integers(-1, span, (2, 500))
    first = first % 40 - 1
    parts = np.array([first, first * 7919 % span if is_nested else second])
    assert (crossed(*parts) == np.unique(parts, axis=1, return_inverse=True)[1]).all()


@pytest.mark.parametrize("rows", [1, 2, 3, 100, 101])
def test_the_median_of_odd_and_even_counts(rows):
    values = np.random.default_rng(rows).normal(size=rows).round(1)
    assert median(values) == np.median(values)


def test_sums_are_right_for_long_runs_scattered_codes_and_both_together():
    random = np.random.default_rng(0)
    runs, scattered = np.arange(ROWS) // 100 % 7, random.integers(7, size=ROWS)
    partitions = [Partition(codes, 8) for codes in (runs, scattered, np.r_[runs[:70_000], scattered[70_000:]])]
    flags, weights = random.random(ROWS) < 0.9, random.random(ROWS)
    for one, found in zip(partitions, add_up_each(partitions, flags.__getitem__, weights), strict=True):
        assert found == pytest.approx(np.bincount(one.codes, flags * weights, 8), rel=1e-12)
        assert (one.totals(flags) == np.bincount(one.codes, flags, 8)).all()
        assert (one.sizes() == np.bincount(one.codes, minlength=8)).all()
