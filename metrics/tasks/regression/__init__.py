"""Predicted amounts."""
