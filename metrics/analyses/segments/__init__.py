"""The search for parts of the data where a model does worse."""
