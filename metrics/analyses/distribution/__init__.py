"""The shape of one column."""
