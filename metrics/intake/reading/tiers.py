"""A header of two rows, whose upper cells each stand over a group of columns."""

from collections import Counter
from itertools import zip_longest


def joined_names(upper: list[str], lower: list[str]) -> list[str] | None:
    """Actual over water and fat → Actual water, Actual fat. None unless that tells all the columns apart."""
    pairs = [(above.strip(), below.strip()) for above, below in zip_longest(upper, lower, fillvalue="")]
    uppers, lowers = Counter(above for above, _ in pairs), Counter(below for _, below in pairs)
    if not any(above not in ("", pairs[0][0]) for above, _ in pairs):
        return None  # a title
    joined, group = [], ""
    for above, below in pairs:
        group = above or group  # saved as text, a merged cell is written once
        if not below or above == below:
            joined.append(above)
        elif lowers[below] > 1 or (above and uppers[above] > 1):
            joined.append(f"{group} {below}".strip())
        else:
            joined.append(below)
    named = [name for name in joined if name]
    return joined if len(set(named)) == len(named) and _repeats(uppers, lowers) else None


def _repeats(*rows: Counter[str]) -> bool:
    return any(count > 1 for row in rows for name, count in row.items() if name)
