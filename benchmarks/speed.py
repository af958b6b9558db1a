"""Speed against the peers, and at every size: `make bench`. Prints the tables of docs/benchmarks.md."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import pandas as pd
from playwright.sync_api import Browser

import metrics
from benchmarks import visits
from benchmarks.files import Files, cells_in
from benchmarks.timing import print_table, seconds, shown
from benchmarks.visits import Timings
from harness.driver import Dashboard, chromium, serving
from harness.figures import every_figure
from metrics.base.parallel import side_by_side
from metrics.teaching.catalogue import LESSONS

ROOT = Path(__file__).resolve().parent.parent
MILLION = 1_000_000
TARGETS_HEADER = ["Work; yardstick", "Predlens", "Yardstick", "Ratio", "Target", ""]
PAGES = {"binary": ["Compare", "Classification", "Distribution", "Segments"], "regression": ["Compare", "Residuals"]}
# Each with its rows, and the plain shape of the nearest task.
EXPERIMENTS = {
    "5 × 5 folds": (MILLION, "regression"),
    "500 settings": (MILLION, "regression"),
    "20 targets": (100_000, "regression"),
    "100 labels": (20_000, "binary"),
    "item scores in JSON Lines": (MILLION, "binary"),
}
OTHER_SHAPES = {
    **dict.fromkeys(["heavy ties", "text labels", "weights", "groups and dates", "1,000 classes"], MILLION),
    **dict.fromkeys(["European CSV", "join of four files", "20 features"], MILLION),
    **{"50 models": 200_000, "500 columns": 50_000, "1,000 class probabilities": 20_000, "Excel": 100_000},
}


def peer(job: str, path: Path) -> float:
    command = [str(ROOT / ".venv-peers" / "bin" / "python"), "-m", "benchmarks.peers", job, str(path)]
    environment = os.environ | {"DO_NOT_TRACK": "1"}
    return float(subprocess.run(command, cwd=ROOT, env=environment, check=True, capture_output=True).stdout.split()[-1])


def full_result(paths: Path | list[Path]) -> float:
    return seconds(lambda: metrics.evaluate(paths).to_dict())


def faster(work: str, ours: float, theirs: float, target: float) -> list[str]:
    met = "met" if theirs / ours >= target else "**missed**"
    return [work, shown(ours), shown(theirs), f"{theirs / ours:.1f}× faster", f"{target:g}× faster", met]


def within(work: str, ours: float, yardstick: float, target: float, unit: Callable[[float], str] = shown) -> list[str]:
    met = "met" if ours / yardstick <= target else "**missed**"
    return [work, unit(ours), unit(yardstick), f"{ours / yardstick:.1f}×", f"at most {target:g}×", met]


def backtest_targets(files: Files) -> Iterator[list[str]]:
    path = files.path("backtest of 10,000 series", MILLION)
    ours, work = full_result(path), "Backtest of 10,000 series with bounds; `read_csv` + eight utilsforecast losses"
    yield within(work, ours, peer("backtest_with_pandas", path), 1)
    with_polars = peer("backtest_with_polars", path)
    yield ["The same; on Polars", shown(ours), shown(with_polars), f"{ours / with_polars:.1f}×", "", ""]


def breakdown_target(files: Files) -> list[str]:
    path = files.path("regions", MILLION)
    frame = pd.read_csv(path)
    ours = seconds(lambda: metrics.evaluate(frame).breakdown("region").to_dict())
    work = "Breakdown in memory, every metric with intervals; Fairlearn's `MetricFrame`, six without"
    return faster(work, ours, peer("breakdown_with_fairlearn", path), 50)


def experiment_targets(files: Files) -> Iterator[list[str]]:
    for shape, (rows, plain) in EXPERIMENTS.items():
        yardstick = full_result(files.path(plain, cells_in(shape, rows) // cells_in(plain, 1)))
        work = f"{shape[0].upper()}{shape[1:]}, {rows:,} rows; a {plain} CSV of as many cells"
        yield within(work, full_result(files.path(shape, rows)), yardstick, 3)


def live(work: str, rate: float) -> list[str]:
    return [work, f"{rate:.0f} updates a second", "", "", "at least 10", "met" if rate >= 10 else "**missed**"]


def python_targets(files: Files) -> Iterator[list[str]]:
    binary, regression, features = (files.path(shape, MILLION) for shape in ("binary", "regression", "20 features"))
    frame = pd.read_csv(binary).drop(columns="id")

    def with_curves() -> object:
        result = metrics.evaluate(binary)
        return result.to_dict(), result.classification().roc_chart()

    def points() -> object:
        result = metrics.evaluate(frame)
        return side_by_side(lambda one: list(map(one.value, result.metrics.values())), result.scorers, MILLION)

    def report() -> str:
        return metrics.report_html(metrics.evaluate(binary, models=[frame.columns[1]]), [binary.name])

    yield faster(
        "Binary CSV to the full result; pandas + scikit-learn",
        seconds(with_curves),
        peer("binary_with_scikit_learn", binary),
        12,
    )
    yield within(
        "Regression CSV to the full result; `read_csv` + eight scikit-learn metrics on arrays",
        full_result(regression),
        peer("regression_with_scikit_learn", regression),
        1.5,
    )
    yield from backtest_targets(files)
    yield breakdown_target(files)
    yield from experiment_targets(files)
    yield faster(
        "Binary point metrics in memory; rapidstats", seconds(points), peer("points_with_rapidstats", binary), 2
    )
    intervals = seconds(lambda: metrics.evaluate(frame).to_frame())
    bootstrap = 10 * peer("bootstrap_with_rapidstats", binary)
    yield faster("All intervals; rapidstats' bootstrap of AUC, as 10 × 100 resamples", intervals, bootstrap, 100)
    yield faster("HTML report, one model; Evidently", seconds(report), peer("report_with_evidently", binary), 3)
    read = [metrics.evaluate(features) for _ in range(3)]
    search = seconds(lambda: read.pop().segments().found())
    yield within("Segment search over 20 columns; the full result", search, full_result(features), 3)


def browser_targets(
    ours: dict[int, Timings], floor: dict[int, Timings], lesson: float, files: Files
) -> Iterator[list[str]]:
    for rows in [rows for rows in ours if rows >= MILLION]:
        yield within(
            f"File to scoreboard, {rows:,} rows; minimal app", ours[rows].to_scoreboard, floor[rows].to_scoreboard, 1.5
        )
    rerun = min(timings.step for timings in floor.values())
    yield live("Threshold under the pointer, slowest size", min(one.drag.rate for one in ours.values()))
    yield live("Lesson under the pointer, slowest lesson", lesson)
    returning = max(time for one in ours.values() for time in one.return_visit.values())
    yield within("Page already visited, slowest page and size; minimal app's rerun", returning, rerun, 2)
    if (big := ours.get(10 * MILLION)) is not None:
        size = files.path("binary", 10 * MILLION).stat().st_size
        yield within("Peak server memory, 10 million rows; the CSV", big.peak_memory, size, 5, _megabytes)
        yield within("The same; at 1 million rows", big.peak_memory, ours[MILLION].peak_memory, 12, _megabytes)
        yield within(
            "File to scoreboard, 10 million rows; at 1 million", big.to_scoreboard, ours[MILLION].to_scoreboard, 12
        )


def largest_figure(files: Files, rows: int) -> list[str]:
    sources = [files.paths(shape, rows) for shape in PAGES] + [
        files.paths(s, OTHER_SHAPES[s]) for s in ("50 models", "1,000 classes", "groups and dates")
    ]
    size = max(len(figure.to_json()) for paths in sources for figure in every_figure(metrics.evaluate(paths)))
    return [
        "Largest figure sent to the browser",
        f"{size / 1e3:.0f} KB",
        "",
        "",
        "at most 300 KB",
        "met" if size <= 300_000 else "**missed**",
    ]


def lesson_drags(browser: Browser) -> dict[str, visits.Drag]:
    with serving() as (address, pid):
        visitor = Dashboard(browser, address)
        return {key: visits.lesson_drag(visitor, pid, key) for key in LESSONS}


def calls(files: Files, sizes: list[int], folder: Path) -> Iterator[list[str]]:
    command = str(Path(sys.executable).parent / "predlens")
    works: dict[str, Callable[[Path], object]] = {
        "`metrics.evaluate(…).to_dict()`": lambda path: metrics.evaluate(path).to_dict(),
        "`metrics.describe(…).to_dict()`": lambda path: metrics.describe(path).to_dict(),
    }
    for name, *more in (["score"], ["segments"], ["report", "-o", str(folder / "report.html")], ["describe"]):
        works[f"`predlens {name}`"] = _running([command, name], more)
    for name, work in works.items():
        for shape in PAGES:
            yield [name, shape, *(shown(seconds(partial(work, files.path(shape, rows)))) for rows in sizes)]


def _running(start: list[str], end: list[str]) -> Callable[[Path], object]:
    return lambda path: subprocess.run([*start, str(path), *end], check=True, stdout=subprocess.DEVNULL)


def pages(by_shape: dict[str, dict[int, Timings]], floor: dict[int, Timings]) -> Iterator[list[str]]:
    yield ["File to scoreboard", "minimal app", *(shown(one.to_scoreboard) for one in floor.values())]
    yield ["Slider step", "minimal app", *(shown(one.step) for one in floor.values())]
    yield ["Scoreboard, again", "minimal app", *(shown(one.return_visit["Scoreboard"]) for one in floor.values())]
    yield [
        "Threshold, updates (server + browser CPU for each)",
        "binary",
        *(str(one.drag) for one in by_shape["binary"].values()),
    ]
    for shape, timings in by_shape.items():
        yield ["File to scoreboard", shape, *(shown(one.to_scoreboard) for one in timings.values())]
        for title in PAGES[shape]:
            yield [f"{title}, first visit", shape, *(shown(one.first_visit[title]) for one in timings.values())]
        yield ["Slowest page, again", shape, *(shown(max(one.return_visit.values())) for one in timings.values())]
        yield ["Peak server memory", shape, *(_megabytes(one.peak_memory) for one in timings.values())]


def shapes(files: Files) -> Iterator[list[str]]:
    for shape, rows in OTHER_SHAPES.items():
        paths = files.paths(shape, rows)
        yield [shape, f"{rows:,}", _megabytes(sum(path.stat().st_size for path in paths)), shown(full_result(paths))]


def _megabytes(size: float) -> str:
    return f"{size / 1e6:,.0f} MB"


def main(folder: Path, sizes: list[int]) -> None:
    files = Files(folder)
    with chromium() as browser:

        def visit(shape: str, rows: int, is_floor: bool = False) -> Timings:
            print(f"Visiting with {rows:,} rows of {shape}", file=sys.stderr)
            path, warm_up = files.path(shape, rows), files.path(shape, 500)
            return visits.visit(browser, path, warm_up, [] if is_floor else PAGES[shape], is_floor)

        floor = {rows: visit("binary", rows, is_floor=True) for rows in sizes}
        ours = {shape: {rows: visit(shape, rows) for rows in sizes} for shape in PAGES}
        lessons = lesson_drags(browser)
    targets = [
        *python_targets(files),
        *browser_targets(ours["binary"], floor, min(one.rate for one in lessons.values()), files),
        largest_figure(files, sizes[-1]),
    ]
    print_table("Targets", TARGETS_HEADER, targets)
    header = [f"{rows:,} rows" for rows in sizes]
    print_table("Pages in Chromium", ["Step", "Data", *header], pages(ours, floor))
    print_table("Python and the command", ["Call", "Data", *header], calls(files, sizes, folder))
    print_table("Other shapes, to the full result", ["Shape", "Rows", "Size", "Time"], shapes(files))
    print_table(
        "Lessons under the pointer",
        ["Lesson", "Updates (server + browser CPU for each)"],
        ([f"`{key}`", str(drag)] for key, drag in lessons.items()),
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if "--python" in sys.argv:
            print_table("Targets", TARGETS_HEADER, python_targets(Files(Path(scratch))))
        else:
            main(Path(scratch), [1_000, 100_000, MILLION, *([] if "--quick" in sys.argv else [10 * MILLION])])
