"""Item scores: tables with no truth, only a pass or a grade for each item and model."""
