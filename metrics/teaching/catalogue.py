"""Every lesson, in the order of a course."""

from metrics.teaching.lesson import Lesson, Theme
from metrics.teaching.lessons import (
    central_limit,
    correlation,
    distributions,
    errors_and_power,
    estimators,
    likelihood,
    naive_forecast,
    normal,
    outliers,
    overfitting,
    percentage_errors,
    prevalence,
    r_squared,
    residuals,
    shape,
    threshold,
    winners,
)

LESSONS: dict[str, Lesson] = {
    lesson.key: lesson
    for lesson in (
        residuals.LESSON,
        outliers.LESSON,
        percentage_errors.LESSON,
        naive_forecast.LESSON,
        r_squared.LESSON,
        overfitting.LESSON,
        correlation.LESSON,
        threshold.LESSON,
        prevalence.LESSON,
        errors_and_power.LESSON,
        normal.LESSON,
        shape.LESSON,
        distributions.LESSON,
        central_limit.LESSON,
        estimators.LESSON,
        winners.LESSON,
        likelihood.LESSON,
    )
}


def by_theme() -> dict[Theme, list[Lesson]]:
    return {theme: [lesson for lesson in LESSONS.values() if lesson.theme == theme] for theme in Theme}


def following(lesson: Lesson) -> Lesson | None:
    later = list(LESSONS.values())[list(LESSONS).index(lesson.key) + 1 :]
    return later[0] if later else None
