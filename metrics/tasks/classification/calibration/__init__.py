"""Whether probabilities come true at their stated rate."""
