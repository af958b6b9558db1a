"""The ranking metric in each fold, or for each seed."""
