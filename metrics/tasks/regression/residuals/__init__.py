"""Where a model of amounts misses."""
