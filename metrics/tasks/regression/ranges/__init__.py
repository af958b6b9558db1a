"""Quantiles and intervals: the range that a model gives around its predictions."""
