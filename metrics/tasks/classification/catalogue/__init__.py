"""The metrics of classifiers."""
