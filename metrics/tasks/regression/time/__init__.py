"""Predicted amounts over time."""
