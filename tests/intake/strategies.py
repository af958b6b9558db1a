"""Strategies that several tests of reading share."""

from itertools import cycle, islice

from hypothesis import strategies as st


@st.composite
def repeating(draw, row, lengths):
    """A few rows, repeated to one of the lengths: a long table is then as quick to draw and shrink as a short one."""
    length = draw(st.sampled_from(lengths))
    rows = draw(st.lists(row, min_size=min(lengths), max_size=min(length, 12), unique=True))
    return list(islice(cycle(rows), length))
