"""Where and how a model is wrong: computed data for findings and charts."""
