"""When a p-value counts, and allowing for a family of tests."""

ALPHA = 0.05


def holm(p_values: list[float | None]) -> list[float | None]:
    known = sorted((p, position) for position, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, position) in enumerate(known):
        adjusted[position] = highest = max(highest, min(1.0, (len(known) - rank) * p))
    return adjusted
