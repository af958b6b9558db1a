"""Bytes → table → roles → `Predictions`. The only place that validates input."""
