"""Numbers and lists as people read them."""

import math
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import accumulate

UNDEFINED = "undefined"
_NEARLY_ONE = 1 - 1e-14  # above this, only floating point parts a ratio from 1
_LONGEST_NAME = 100  # characters
_SUFFIXES = ((1e12, "T"), (1e9, "B"), (1e6, "M"))


def number(value: float | None, digits: int = 3) -> str:
    """`digits` significant digits, or more where rounding would pass a value off as exactly 1."""
    if value is None or not math.isfinite(value):
        return UNDEFINED
    while digits < 10 and abs(value) < _NEARLY_ONE and abs(float(f"{value:.{digits}g}")) == 1:
        digits += 1
    return ("−" if value < 0 else "") + _magnitude(abs(value), digits)


def _magnitude(size: float, digits: int) -> str:
    if size == 0:
        return "0"
    rounded = float(f"{size:.{digits}g}")
    if not 1e-5 <= rounded < 1e15:
        return f"{size:.{digits - 1}e}"
    scale, suffix = next((pair for pair in _SUFFIXES if rounded >= pair[0] and digits <= 5), (1, ""))
    decimals = max(0, digits - 1 - math.floor(math.log10(rounded / scale)))
    return f"{size / scale:,.{decimals}f}{suffix}"


def percent(share: float | None, digits: int = 3) -> str:
    if share is None or not math.isfinite(share):
        return UNDEFINED
    while digits < 10 and share < 1 and float(f"{share:.{digits}g}") == 1:
        digits += 1
    return number(share * 100, digits) + "%"


def shared_decimals(values: Iterable[float]) -> int:
    """For a column whose points line up: enough for three digits of its middle value."""
    sizes = sorted(abs(value) for value in values if value and math.isfinite(value))
    return min(max(2 - math.floor(math.log10(sizes[len(sizes) // 2])), 0), 10) if sizes else 0


def amount(value: float | None, digits: int = 3) -> str:
    """A count, which weights can make fractional."""
    if value is not None and float(value).is_integer() and abs(value) < 1e15:
        return f"{value:,.0f}".replace("-", "−")
    return number(value, digits)


def exact(value: float) -> str:
    """Every digit, for a number that will be typed back in."""
    return repr(float(value) + 0.0).removesuffix(".0")


def in_digits(value: float, digits: int) -> str:
    """Without trailing zeros, and without an exponent unless that would take a line of zeros."""
    short = f"{value:.{digits}g}"
    return format(Decimal(short), "f") if 1e-9 <= abs(value) < 1e15 else short


def to_points(share: float | None) -> float | None:
    """0.07 as 7, for a box in which a percentage is typed."""
    return None if share is None else round(100 * share, 10)


def from_points(points: float | None) -> float | None:
    return None if points is None else round(points / 100, 12)


def p_figure(p: float | None) -> str:
    if p is None:
        return "no test"
    if p < 0.001:
        return "< 0.001"
    return f"{p:.3f}" if p < 0.1 else f"{p:.2f}"


def p_value(p: float | None) -> str:
    if p is None:
        return p_figure(p)
    return f"p {p_figure(p)}" if p < 0.001 else f"p = {p_figure(p)}"


def digits_to_tell_apart(values: Iterable[float | None], most: int = 6) -> int:
    """The fewest significant digits, from three up, at which different values look different."""
    known = [value for value in values if value is not None and math.isfinite(value)]
    distinct = len({f"{value:.{most}g}" for value in known})
    return next(digits for digits in range(3, most + 1) if len({f"{v:.{digits}g}" for v in known}) >= distinct)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listing(items: Sequence[object], most: int = 5, last: str = "and", total: int | None = None) -> str:
    """'a, b and c', or 'a, b, c, d, e and 7 more'. `total` is for a caller that passes only the first items."""
    is_one_over = total in (None, len(items)) and len(items) == most + 1  # whose name is as short as '1 more'
    shown = [str(item) for item in (items if is_one_over else items[:most])]
    hidden = (len(items) if total is None else total) - len(shown)
    if hidden:
        shown.append(f"{hidden:,} more")
    return "".join(shown) if len(shown) < 2 else f"{', '.join(shown[:-1])} {last} {shown[-1]}"


def shortened(text: str, most: int = 40) -> str:
    """Cut in the middle, since long names tend to differ at their ends."""
    return text if len(text) <= most else f"{text[: (most - 1) // 2]}…{text[-(most // 2) :]}"


def quoted(text: object) -> str:
    """A name from a file, set off so that it cannot be read as part of the sentence."""
    return f"“{shortened(str(text), _LONGEST_NAME)}”"


def named(names: Sequence[object], most: int = 5, last: str = "and") -> str:
    """Long names are left out rather than cut, since cut ones can look alike."""
    shown = [quoted(name) for name in names[:most]]
    fitting = sum(length <= _LONGEST_NAME for length in accumulate(map(len, shown)))
    return listing(shown[: max(1, fitting)], most, last, len(names))


def as_file_name(title: str) -> str:
    return re.sub(r"\W+", "-", title).strip("-").lower()


def stepped(start: float, step: float, steps: int) -> float:
    """As it would be worked out in decimals, without floating-point dust. Whole numbers stay whole."""
    return type(start + step)(Decimal(str(start)) + Decimal(str(step)) * steps)
