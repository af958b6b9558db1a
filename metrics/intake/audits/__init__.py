"""Readings on which the arithmetic is right and the answer absurd. Each warning names the likely cause."""
