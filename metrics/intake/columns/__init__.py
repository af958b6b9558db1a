"""Proposing a role for every column. Nothing after this reads a name for its meaning."""
