"""When a p-value counts, and allowing for a family of tests."""

from scipy import special

ALPHA = 0.05


def holm(p_values: list[float | None]) -> list[float | None]:
    known = sorted((p, position) for position, p in enumerate(p_values) if p is not None)
    adjusted: list[float | None] = [None] * len(p_values)
    highest = 0.0
    for rank, (p, position) in enumerate(known):
        adjusted[position] = highest = max(highest, min(1.0, (len(known) - rank) * p))
    return adjusted


def sign_test(wins: int, losses: int) -> float:
    """Exact and two-sided. On the rows that only one of two models gets right, it is McNemar's test."""
    return min(1.0, 2 * float(special.bdtr(min(wins, losses), wins + losses, 0.5)))
