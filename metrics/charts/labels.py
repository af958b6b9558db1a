"""Fitting a set of names into little room, so that they can still be told apart."""

import re
from collections import Counter
from collections.abc import Sequence, Set

from metrics.base.escaping import for_chart

_SEPARATORS = " _-/:,;|="


def short_names(names: Sequence[str], most: int = 28) -> list[str]:
    """At most `most` characters each, keeping the words at which the names part. Different names stay different.

    The result is plain text, which a chart has yet to escape.
    """
    words = {name: _words(name, 2 * most // 3) for name in names}
    openings = Counter(parts[:end] for parts in words.values() for end in range(len(parts) + 1))
    short = {name: name if len(name) <= most else _cut(parts, openings, most) for name, parts in words.items()}
    if len(set(short.values())) < len(short):  # too alike for the room, so numbers tell them apart
        marks = [f" #{place}" for place in range(1, len(short) + 1)]
        short = {
            name: (cut if len(cut + mark) <= most else cut[: most - len(mark) - 1].rstrip("…") + "…") + mark
            for (name, cut), mark in zip(short.items(), marks, strict=True)
        }
    return [short[name] for name in names]


def short_name(name: str, among: Sequence[str], most: int = 24) -> str:
    """For a title, which names one of a set."""
    names = [*among, name]
    return short_names(names, most)[-1]


def characters_in(box_width: int) -> int:
    """That a select box of so many pixels shows beside its arrow."""
    return (box_width - 45) // 7


def in_full(names: Sequence[str], short: Sequence[str]) -> dict[str, str]:
    """What each shortened name stands for."""
    return {cut: name for name, cut in zip(names, short, strict=True) if cut != name}


def wrapped(text: str, width: int) -> str:
    """On as many lines as it needs, and escaped for a chart."""
    lines = [""]
    for word in _words(text, width - 1):
        if lines[-1] and len(lines[-1] + word.rstrip()) > width:
            lines.append("")
        lines[-1] += word
    return "<br>".join(for_chart(line.rstrip()) for line in lines)


def _words(name: str, longest: int) -> tuple[str, ...]:
    """Each with the separators that follow it."""
    between = re.escape(_SEPARATORS)
    return tuple(re.findall(f"[^{between}]{{1,{longest}}}[{between}]*|[{between}]+", name))


def _cut(words: tuple[str, ...], openings: Counter[tuple[str, ...]], most: int) -> str:
    """The words at which it parts from other names come first, then those that follow the last, then its opening."""
    places = range(len(words))
    partings = [place for place in places if openings[words[: place + 1]] < openings[words[:place]]]
    kept: set[int] = set()
    for wanted in (partings[::-1], places[max(partings, default=len(words) - 1) :], places):
        for place in wanted:
            if len(_joined(words, kept | {place})) > most:
                break
            kept.add(place)
    return _joined(words, kept)


def _joined(words: tuple[str, ...], kept: Set[int]) -> str:
    text = ""
    for place, word in enumerate(words):
        text = text + word if place in kept else text.rstrip(_SEPARATORS + "…") + "…"
    return text
