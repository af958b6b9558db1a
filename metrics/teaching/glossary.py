"""Every metric, distribution and idea in one list, and searching it."""

import difflib
from collections.abc import Iterator, Sequence
from functools import cache

from metrics.scoring.metric import Metric
from metrics.task import Task
from metrics.tasks.registry import TASKS
from metrics.teaching.catalogue import LESSONS
from metrics.teaching.concepts import CONCEPTS
from metrics.teaching.entry import GlossaryEntry, Topic
from metrics.teaching.families import ALL_FACTS, FAMILIES, Facts
from metrics.teaching.spelling import words

_NO_MATCH = 99
_FILLERS = frozenset(words("what is a an the of score statistic coefficient metric"))


def _of_metric(metric: Metric, term: str, task: Task) -> GlossaryEntry:
    return GlossaryEntry(
        term,
        metric.meaning[0].upper() + metric.meaning[1:],
        Topic(task.topic),
        metric.lesson,
        aliases=metric.aliases,
        formula=metric.formula,
        advice=(
            f"Prefer it {metric.prefer}",
            f"It misleads {metric.misleads}",
            f"Range: {metric.range_text}; {metric.direction.value}.",
        ),
    )


def _metrics() -> Iterator[GlossaryEntry]:
    """A metric that two tasks share appears once, unless its definition differs between them."""
    named: dict[str, Metric] = {}
    for task in TASKS:
        for metric in task.metrics.with_every_kind().values():
            if metric.name not in named:
                named[metric.name] = metric
                yield _of_metric(metric, metric.name, task)
            elif named[metric.name] is not metric:
                yield _of_metric(metric, f"{metric.name} ({task.name})", task)


def _of_distribution(facts: Facts) -> GlossaryEntry:
    tour = LESSONS["distributions"]
    view = facts.name if tour.view(facts.name).title == facts.name else tour.views[-1].title
    return GlossaryEntry(
        f"{facts.name} distribution",
        f"Describes {facts.describes}.",
        Topic.DISTRIBUTIONS,
        tour.key,
        view,
        formula=next((family.formula for family in FAMILIES if family.facts is facts), ""),
        advice=(facts.summary,),
    )


GLOSSARY = tuple(
    sorted((*_metrics(), *map(_of_distribution, ALL_FACTS), *CONCEPTS), key=lambda entry: words(entry.term))
)


def search(query: str = "", topic: Topic | None = None) -> list[GlossaryEntry]:
    """Exact names first, then partial names, then mentions. Failing those, words that are spelt nearly the same."""
    entries, wanted = [entry for entry in GLOSSARY if topic in (None, entry.topic)], words(query)
    if not wanted:
        return entries
    telling = [word for word in wanted if word not in _FILLERS] or wanted
    ranks = {entry: min(_rank(entry, wanted), _rank(entry, telling)) for entry in entries}
    if min(ranks.values()) == _NO_MATCH:
        corrected = [_nearest(word) for word in telling]
        ranks = {entry: _rank(entry, corrected) for entry in entries}
    return sorted((entry for entry in entries if ranks[entry] != _NO_MATCH), key=ranks.__getitem__)


@cache
def _names(entry: GlossaryEntry) -> list[list[str]]:
    return [words(name) for name in (entry.term, *entry.aliases)]


@cache
def _every_word(entry: GlossaryEntry) -> list[str]:
    return words(" ".join([entry.term, *entry.aliases, entry.meaning, *entry.advice]))


def _nearest(word: str) -> str:
    known = {one for entry in GLOSSARY for name in _names(entry) for one in (*name, "".join(name))}
    return next(iter(difflib.get_close_matches(word, known, 1, 0.75)), word)


def _rank(entry: GlossaryEntry, wanted: list[str]) -> int:
    """The first way in which it matches."""

    def begins(found: Sequence[str]) -> bool:
        return all(any(word.startswith(one) for word in found) for one in wanted)

    term, *aliases = names = _names(entry)
    ways = (
        "".join(wanted) == "".join(term),
        "".join(wanted) in map("".join, aliases),
        term[: len(wanted)] == wanted,
        set(wanted) <= set(term),
        begins(term),
        begins([word for name in names for word in name]),
        begins(_every_word(entry)),
    )
    return ways.index(True) if any(ways) else _NO_MATCH
