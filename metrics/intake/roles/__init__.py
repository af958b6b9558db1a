"""Which column plays which part, from names and values together."""
