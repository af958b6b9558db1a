"""Predicted classes: two, or several."""
