import pytest

from metrics import InputError
from metrics.capacity import Capacity


class Holder:
    def __init__(self):
        self.itself = self  # like results, it is freed only by a collection


def test_a_file_is_refused_until_someone_leaves():
    capacity, first, second = Capacity(10e9), Holder(), Holder()
    capacity.admit(first, 7e9, "first.csv")
    with pytest.raises(InputError, match=r"no room for second\.csv: it needs about 4\.0 GB, and 3\.0 GB is free"):
        capacity.admit(second, 4e9, "second.csv")
    capacity.admit(second, 4e9, "second.csv", replacing=first)
    del first
    capacity.admit(Holder(), 6e9, "third.csv")
