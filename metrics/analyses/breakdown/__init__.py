"""Every metric for each level of a column: one table for fairness, monitoring and validation."""
