import gc
import weakref

import pytest

from metrics import InputError
from metrics.intake.dataset import Dataset
from metrics.settings import Settings
from metrics.workspace import Workspace
from pages.shared.session import Visit
from pages.shared.store import STORE, Store, Work
from tests import data
from tests.intake.files import sources


def workspace():
    return Workspace(Dataset(sources(data.regression())))


def test_callbacks_keep_nothing_alive_once_the_token_is_dropped():
    visit = Visit.to(workspace(), "digest")
    rows = weakref.ref(visit.evaluation().data)
    callbacks = [visit.undo, visit.lend("table", visit.evaluation().to_frame)]
    assert len(callbacks[1]()) == 4
    STORE.drop(visit.token)
    gc.collect()
    assert rows() is None
    with pytest.raises(InputError, match="no longer loaded"):
        callbacks[1]()


def test_work_is_dropped_only_after_its_tab_has_been_away_too_long():
    store = Store()
    here, away = (store.add(Work(workspace(), "", Settings(), tab, seen=0)) for tab in ("here", "away"))
    store.drop_departed("here".__eq__, now=120, patience=120)
    assert store.get(away) is not None
    store.drop_departed("here".__eq__, now=121, patience=120)
    assert store.get(away) is None
    store.drop_departed(lambda _: False, now=240, patience=120)
    assert store.get(here) is not None
