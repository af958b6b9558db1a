"""A scale for probabilities that crowd at one end."""
