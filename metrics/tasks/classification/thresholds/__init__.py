"""Where to cut a model's scores."""
