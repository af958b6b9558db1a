import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from metrics.base.memo import Memo, memo


def test_overlapping_callers_share_one_computation():
    store, calls, release = Memo(4), [], threading.Event()
    with ThreadPoolExecutor(4) as pool:
        results = [pool.submit(store.get, "key", lambda: calls.append(release.wait(10)) or object()) for _ in range(4)]
        release.set()
    assert len({id(result.result()) for result in results}) == len(calls) == 1


def test_instances_do_not_wait_for_each_other():
    both_inside = threading.Barrier(2, timeout=10)

    class Slow:
        @memo
        def value(self):
            return both_inside.wait()

    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(Slow.value, [Slow(), Slow()])) == [0, 1]


def test_a_failure_stores_nothing_and_evicts_nothing():
    store = Memo(1)
    store.get("kept", lambda: "first")
    with pytest.raises(ZeroDivisionError):
        store.get("failed", lambda: 1 / 0)
    assert store.get("kept", lambda: "second") == "first"
    assert store.get("failed", lambda: "recovered") == "recovered"
    assert store.get("kept", lambda: "second") == "second"
