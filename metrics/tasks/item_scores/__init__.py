"""Item scores: a pass or a grade for each item and model, and no truth."""
