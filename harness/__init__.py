"""What the tests and the benchmarks share: simulated data, and a visitor in Chromium."""
