"""Metrics, and scoring one model with them. Nothing here knows a task."""
