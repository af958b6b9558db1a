"""The metric catalogue. Nearly every metric is one formula over a few sums."""
