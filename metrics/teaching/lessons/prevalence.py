"""Why a good test for a rare condition is mostly wrong when it says yes."""

from dataclasses import replace

import numpy as np

from metrics.base.arrays import Floats
from metrics.base.sums import Sums
from metrics.base.text import amount, percent
from metrics.charts.theme import Figure
from metrics.evaluation import Evaluation
from metrics.tasks.classification.confusion.charts import matrix_chart
from metrics.tasks.classification.counts import confusion_sums
from metrics.teaching import scoring
from metrics.teaching.charts import marks
from metrics.teaching.charts.frames import axis, enlarged, plot, share_axis
from metrics.teaching.controls import Count, Slider
from metrics.teaching.lesson import Lesson, Reads, Theme, View
from metrics.teaching.picture import Picture, Readout

PEOPLE = 1_000
_PER_COLUMN = 25
_MOST_TYPED = 1_000_000_000
_PREVALENCES = (1 - np.cos(np.linspace(0, np.pi, 160))) / 2  # closest at the ends, where the curves are steep
_ELSEWHERE = Slider("elsewhere", "Prevalence elsewhere", 0.1, 99.9, 2.0, 0.1, "%")
_LABELS = {"recall": "Sensitivity", "specificity": "Specificity", "precision": "PPV", "npv": "NPV", "accuracy": ""}


def expected(prevalence: float | Floats, sensitivity: float, specificity: float) -> Sums:
    """The counts among 1,000 people, not rounded, so that the rates stay exactly as set."""
    ill, well = PEOPLE * prevalence, PEOPLE * (1 - prevalence)
    return confusion_sums(ill * sensitivity, well * (1 - specificity), ill * (1 - sensitivity), well * specificity)


def whole_people(sums: Sums) -> tuple[int, int, int, int]:
    """TP, FN, FP and TN, rounded so that they add up."""
    tp, fn, fp = (float(scoring.score(key, sums)) for key in ("tp", "fn", "fp"))
    ill = round(tp + fn)
    found, alarms = min(ill, round(tp)), min(PEOPLE - ill, round(fp))
    return found, ill - found, alarms, PEOPLE - ill - alarms


def a_thousand_people(prevalence: float, sensitivity: float, specificity: float) -> Picture:
    """All three are percentages."""
    return _screened(prevalence / 100, sensitivity / 100, specificity / 100)


def from_its_own_prevalence(result: Evaluation, model: str) -> tuple[Slider]:
    own = 100 * (result.scorer(model).value(scoring.metric("prevalence")) or 0)
    return (replace(_ELSEWHERE, default=_ELSEWHERE.accept(float(np.clip(own, *_ELSEWHERE.ends)))),)


def in_another_population(result: Evaluation, model: str, prevalence: float) -> Picture:
    scorer = result.scorer(model)
    sensitivity, specificity, own, ppv = (
        scorer.value(scoring.metric(key)) for key in ("recall", "specificity", "prevalence", "precision")
    )
    assert sensitivity is not None and specificity is not None
    note = f"The condition is class {result.positive}: {percent(own)} of your rows, where PPV is {percent(ppv)}."
    return _screened(prevalence / 100, sensitivity, specificity, note)


def _screened(prevalence: float, sensitivity: float, specificity: float, note: str = "") -> Picture:
    sums = expected(prevalence, sensitivity, specificity)
    found, _, alarms, _ = people = whole_people(sums)
    opening = f"Of {PEOPLE:,} people, about {found + alarms:,} test positive, and {found:,} of them have the condition."
    return Picture(
        f"{opening} {_reading(sums)}",
        [_crowd(people), _by_prevalence(prevalence, sensitivity, specificity)],
        _readouts(sums),
        note,
    )


def from_four_counts(tp: int, fn: int, fp: int, tn: int) -> Picture:
    sums, total = confusion_sums(tp, fp, fn, tn), tp + fn + fp + tn
    if not total:
        return Picture("All four counts are zero, so every rate is undefined. Type in a table.")
    rates = [float(scoring.score(key, sums)) for key in ("prevalence", "recall", "specificity")]
    matrix = matrix_chart(
        "Your table",
        np.array([[tp, fn], [fp, tn]], np.float64),
        ("Condition", ["Present", "Absent"]),
        ("Test", ["Positive", "Negative"]),
        captions=[["true positives", "false negatives"], ["false positives", "true negatives"]],
    )
    return Picture(
        f"Of {amount(total)} people, {amount(tp + fn)} have the condition: a prevalence of {percent(rates[0])}. "
        + _reading(sums),
        [enlarged(matrix), *([_by_prevalence(*rates)] if tp + fn and fp + tn else [])],
        _readouts(sums),
    )


def _always_no(sums: Sums) -> float:
    return 1 - float(scoring.score("prevalence", sums))


def _reading(sums: Sums) -> str:
    ppv, accuracy = (float(scoring.score(key, sums)) for key in ("precision", "accuracy"))
    trust = (
        "Nobody tests positive, so PPV is undefined."
        if np.isnan(ppv)
        else f"A positive result is right {percent(ppv)} of the time."
    )
    gap = round(_always_no(sums) - accuracy, 12)
    standing = "beats" if gap > 0 else "loses to" if gap < 0 else "ties with"
    return (
        f"{trust} Always saying no finds nobody, and {standing} the test on accuracy: "
        f"{percent(_always_no(sums))} against {percent(accuracy)}."
    )


def _readouts(sums: Sums) -> list[Readout]:
    return [
        *(scoring.metric_readout(key, scoring.score(key, sums), label=label) for key, label in _LABELS.items()),
        scoring.metric_readout("accuracy", _always_no(sums), label="Always no"),
    ]


def _crowd(people: tuple[int, int, int, int]) -> Figure:
    kinds = (
        ("Found", marks.BLUE, "square", 1),
        ("Missed", marks.RED, "x", 1),
        ("False alarm", marks.ORANGE, "circle", 1),
        ("Cleared", marks.GREY, "circle", 0.35),
    )
    groups = np.split(np.arange(PEOPLE), np.cumsum(people)[:-1])
    traces = [
        marks.dots(*np.divmod(group, _PER_COLUMN), f"{name}: {len(group)}", colour, 8, symbol=symbol, opacity=opacity)
        | marks.NO_HOVER
        for group, (name, colour, symbol, opacity) in zip(groups, kinds, strict=True)
    ]
    across, down = axis("", (-1, PEOPLE // _PER_COLUMN), visible=False), axis("", (_PER_COLUMN, -1), visible=False)
    return plot(f"{PEOPLE:,} people, to the nearest person", traces, across, down)


def _by_prevalence(prevalence: float, sensitivity: float, specificity: float) -> Figure:
    shares = np.unique(np.append(_PREVALENCES, prevalence))
    sums, position = expected(shares, sensitivity, specificity), int(np.searchsorted(shares, prevalence))
    traces = [
        *marks.tracked(shares, scoring.score("precision", sums), position, "PPV: a yes is right", marks.PINK),
        *marks.tracked(shares, scoring.score("npv", sums), position, "NPV: a no is right", marks.GREEN),
    ]
    return plot("The same test in other populations", traces, share_axis("Prevalence"), share_axis())


_FORMULAS = {
    **{label or "Accuracy": scoring.metric(key).formula for key, label in _LABELS.items()},
    "Bayes' rule": "PPV = sens × prev / (sens × prev + (1 − spec) × (1 − prev))",
}

LESSON = Lesson(
    "prevalence",
    "Prevalence",
    "You tested positive. How likely is it to be true?",
    Theme.DECISIONS,
    (
        View(
            "1,000 people",
            a_thousand_people,
            (
                Slider("prevalence", "Prevalence", 0.1, 60.0, 2.0, 0.1, "%"),
                Slider("sensitivity", "Sensitivity", 10.0, 100.0, 90.0, 0.5, "%"),
                Slider("specificity", "Specificity", 50.0, 100.0, 95.0, 0.5, "%"),
            ),
            _FORMULAS,
            "Move only the prevalence: the test stays the same, and the worth of its answer does not.",
            is_random=False,
        ),
        View(
            "Type four counts",
            from_four_counts,
            (
                Count("tp", "True positives", 0, _MOST_TYPED, 40),
                Count("fn", "False negatives", 0, _MOST_TYPED, 10),
                Count("fp", "False positives", 0, _MOST_TYPED, 95),
                Count("tn", "True negatives", 0, _MOST_TYPED, 855),
            ),
            _FORMULAS,
            is_random=False,
        ),
    ),
    View(
        "Your data",
        in_another_population,
        (_ELSEWHERE,),
        _FORMULAS,
        "Your model is the test. This assumes that its sensitivity and specificity carry over.",
        is_random=False,
        reads=Reads.LABELS,
        fitted=from_its_own_prevalence,
    ),
)
