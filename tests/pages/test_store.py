import gc
import weakref

import pytest

from metrics import InputError
from metrics.intake.dataset import Dataset
from metrics.settings import Settings
from metrics.workspace import Workspace
from pages.shared.session import Visit
from pages.shared.store import STORE, Loss, Store, Work
from tests import data
from tests.intake.files import sources

FILES = sources(data.regression())


def work(**facts):
    return Work(Workspace(Dataset(FILES)), "digest", Settings(), "browser", **facts)


class Room:
    """A store of 10 GB, with a clock and connections that the test moves."""

    def __init__(self):
        self.connected, self.minutes = set(), 0
        self.store = Store(self.connected.__contains__, lambda: 60 * self.minutes)

    def upload(self, tab, gigabytes, **facts):
        self.connected.add(tab)
        token = self.store.add(work(**facts), tab)
        self.store.admit(self.store.get(token).workspace, gigabytes * 10**9, 10e9)
        return token

    def wait(self, minutes, patience=None):
        self.minutes += minutes
        self.store.expire(patience)

    def losses(self, *tokens):
        return [None if self.store.get(token) else self.store.loss_of(token, "browser") for token in tokens]


@pytest.fixture
def room():
    return Room()


def test_callbacks_keep_nothing_alive_once_the_token_is_dropped():
    visit = Visit(STORE.add(work(), "tab"), "tab")
    rows = weakref.ref(visit.evaluation().data)
    callbacks = [visit.undo, visit.lend("table", visit.evaluation().to_frame)]
    assert len(callbacks[1]()) == 4
    STORE.drop(visit.token, Loss.CLEARED)
    gc.collect()
    assert rows() is None
    with pytest.raises(InputError, match="no longer loaded"):
        callbacks[1]()


def test_a_new_tab_starts_with_the_same_view_and_then_has_its_own(room):
    shared = room.store.get(room.upload("first", 1))
    first = room.store.join(shared, "first")
    first.choices["model"], first.downloads["table"] = "pred_a", list
    second = room.store.join(shared, "second")
    assert (second.choices, second.downloads) == ({"model": "pred_a"}, {})
    second.choices["model"] = "pred_b"
    assert room.store.join(shared, "first").choices == {"model": "pred_a"}


@pytest.mark.parametrize(("patience", "loss"), [(30, Loss.EXPIRED), (None, None)])
def test_time_counts_from_the_last_tab_to_leave(room, patience, loss):
    here, away = room.upload("here", 1), room.upload("away", 1)
    room.wait(500, patience)
    room.connected.remove("away")
    room.wait(30, patience)
    assert room.losses(here, away) == [None, None]
    room.wait(1, patience)
    assert room.losses(here, away) == [None, loss]
    assert room.store.loss_of(away, "another browser") == Loss.UNKNOWN


def test_idle_work_gives_way_longest_idle_first_and_only_as_far_as_needed(room):
    tokens = [room.upload(tab, 3) for tab in ("open", "later", "earlier")]
    for tab in ("earlier", "later"):
        room.wait(1)
        room.connected.remove(tab)
    room.wait(11)
    room.upload("new", 4)
    assert room.losses(*tokens) == [None, None, Loss.GAVE_WAY]


def test_nothing_gives_way_to_a_file_that_is_refused_anyway(room):
    tokens = [room.upload(tab, 3) for tab in ("open", "just left", "idle")]
    room.connected.remove("idle")
    room.wait(11)
    room.connected.remove("just left")
    room.wait(9)
    with pytest.raises(InputError, match=r"no room for .*: it needs about 5\.0 GB, and 4\.0 GB is free"):
        room.upload("new", 5)
    assert room.losses(*tokens) == [None] * 3


def test_work_that_is_replaced_counts_and_stays_only_if_another_tab_has_it(room):
    old = room.upload("first", 7)
    new = room.upload("first", 7, replaces=old)
    room.store.leave(old, "first")
    assert room.losses(old) == [Loss.REPLACED]
    room.connected.add("second")
    room.store.join(room.store.get(new), "second")
    with pytest.raises(InputError, match="no room"):
        room.upload("second", 7, replaces=new)
    room.store.leave(new, "second")
    assert room.losses(new) == [None]


def test_a_reloaded_tab_takes_the_place_of_the_old_one(room):
    token = room.upload("before", 1)
    room.connected.remove("before")
    room.store.join(room.store.get(token), "after")
    room.store.leave(token, "after")
    assert room.losses(token) == [Loss.REPLACED]
