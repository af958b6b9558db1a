"""Bytes or a DataFrame → `Table`."""
