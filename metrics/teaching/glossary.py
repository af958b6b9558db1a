"""Every metric, distribution and idea in one list, and searching it."""

import difflib
import re
import unicodedata
from collections.abc import Iterator

from metrics.scores.catalogue import CATALOGUE
from metrics.scores.metric import Metric
from metrics.settings import Task
from metrics.teaching.catalogue import LESSONS
from metrics.teaching.concepts import CONCEPTS
from metrics.teaching.entry import Entry, Topic
from metrics.teaching.families import ALL_FACTS, FAMILIES, Facts


def _of_metric(metric: Metric, term: str, task: Task) -> Entry:
    return Entry(
        term,
        metric.meaning[0].upper() + metric.meaning[1:],
        Topic.REGRESSION if task == Task.REGRESSION else Topic.CLASSIFICATION,
        metric.lesson,
        aliases=metric.aliases,
        formula=metric.formula,
        advice=(
            f"Prefer it {metric.prefer}",
            f"It misleads {metric.misleads}",
            f"Range: {metric.range_text}; {metric.direction.value}.",
        ),
    )


def _metrics() -> Iterator[Entry]:
    """A metric that two tasks share appears once, unless its definition differs between them."""
    named: dict[str, Metric] = {}
    for task, declared in CATALOGUE.items():
        for metric in declared.values():
            if metric.name not in named:
                named[metric.name] = metric
                yield _of_metric(metric, metric.name, task)
            elif named[metric.name] is not metric:
                yield _of_metric(metric, f"{metric.name} ({task})", task)


def _of_distribution(facts: Facts) -> Entry:
    tour = LESSONS["distributions"]
    view = facts.name if tour.view(facts.name).title == facts.name else tour.views[-1].title
    return Entry(
        f"{facts.name} distribution",
        f"Describes {facts.describes}.",
        Topic.DISTRIBUTIONS,
        tour.key,
        view,
        formula=next((family.formula for family in FAMILIES if family.facts is facts), ""),
        advice=(facts.summary,),
    )


def _words(text: str) -> list[str]:
    """'R²' gives 'r2', and an American -ize matches -ise."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("iz", "is")
    return re.findall(r"[^\W_]+", re.sub("['’]", "", plain))


GLOSSARY = tuple(
    sorted((*_metrics(), *map(_of_distribution, ALL_FACTS), *CONCEPTS), key=lambda entry: _words(entry.term))
)


def search(query: str = "", topic: Topic | None = None) -> list[Entry]:
    """Exact names first, then partial names, then mentions. Failing those, names that are spelt nearly the same."""
    entries, wanted = [entry for entry in GLOSSARY if topic in (None, entry.topic)], _words(query)
    if not wanted:
        return entries
    ranks = {entry: rank for entry in entries if (rank := _rank(entry, wanted)) is not None}
    if ranks:
        return sorted(ranks, key=ranks.__getitem__)
    names = {" ".join(_words(name)): entry for entry in entries for name in (*entry.aliases, entry.term)}
    return list(dict.fromkeys(names[name] for name in difflib.get_close_matches(" ".join(wanted), names, 4, 0.75)))


def _rank(entry: Entry, wanted: list[str]) -> int | None:
    term, aliases = _words(entry.term), [_words(alias) for alias in entry.aliases]
    names = [word for name in (term, *aliases) for word in name]
    everything = [*names, *_words(" ".join([entry.meaning, *entry.advice]))]
    exact = ("".join(wanted) == "".join(term), "".join(wanted) in map("".join, aliases))
    partial = (all(any(word.startswith(one) for word in words) for one in wanted) for words in (names, everything))
    return next((rank for rank, matches in enumerate((*exact, *partial)) if matches), None)
