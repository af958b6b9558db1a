"""Computed data in, Plotly figure out. Every label passes through `for_chart`."""
