"""Which classes a model takes for which."""
