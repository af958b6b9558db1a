"""Cells as written → numbers, dates and labels. A convention is settled once per column."""
