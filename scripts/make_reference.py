"""Write the parts of the docs that come from the code: `python -m scripts.make_reference`."""

from pathlib import Path

from metrics.base.text import listing
from metrics.scoring.metric import Metric
from metrics.settings import OPTIONS, flag
from metrics.tasks.registry import TASKS

DOCS = Path(__file__).resolve().parent.parent / "docs"
_NOTICE = "<!-- Written by scripts/make_reference.py. Change the code, then run that. -->"


def _entry(metric: Metric) -> str:
    also = f" Also called {listing(metric.aliases, last='or')}." if metric.aliases else ""
    needs = f" {metric.needs.reason}" if metric.needs.reason else ""
    return (
        f"### {metric.name} (`{metric.key}`)\n\n{metric.meaning[0].upper()}{metric.meaning[1:]}{also}{needs}\n\n"
        f"- `{metric.formula}`. Range: {metric.range_text}; {metric.direction.value}.\n"
        f"- Prefer it {metric.prefer}\n- It misleads {metric.misleads}"
    )


def metrics_page() -> str:
    parts = [
        "# Metrics",
        _NOTICE,
        "y is an actual value, ŷ a prediction, ȳ the mean of the actual values and n the number of rows. TP, FP, FN "
        "and TN are the cells of the confusion matrix. [Methods](methods.md) covers weights, intervals and tests.",
    ]
    seen: set[Metric] = set()
    for task in TASKS:
        metrics = task.metrics.with_every_kind()
        shared = [f"`{metric.key}`" for metric in metrics.values() if metric in seen]
        parts += [
            f"## {task.name.replace('_', ' ').capitalize()}",
            *([f"As above: {listing(shared, 20)}."] if shared else []),
        ]
        parts += [_entry(metric) for metric in metrics.values() if metric not in seen]
        seen.update(metrics.values())
    return "\n\n".join(parts) + "\n"


def options_page() -> str:
    rows = [
        f"| `{name}` | `{flag(name)}`{' (repeats)' if option.repeats else ''} | "
        + f"{option.help[0].upper()}{option.help[1:]}"
        + (f": {listing([f'`{choice}`' for choice in option.choices], last='or')} |" if option.choices else " |")
        for name, option in OPTIONS.items()
    ]
    about = (
        "Every option is worked out from the data when it is absent. In Python, `models` is a list of columns or a "
        "mapping from a name to that model's columns; `threshold` and `predictors` are a number or a mapping from a "
        "model's name; those that end in `_of` are mappings from a column; the other repeating flags are lists. "
        "Beside these, `settings` takes a [saved analysis](saving.md), and `extra_metrics` [your own](more-metrics.md)."
    )
    return "\n".join(
        ["# Options", "", _NOTICE, "", about, "", "| Keyword | Flag | Meaning |", "|---|---|---|", *rows, ""]
    )


PAGES = {"metrics.md": metrics_page, "options.md": options_page}

if __name__ == "__main__":
    for name, page in PAGES.items():
        (DOCS / name).write_text(page(), "utf-8")
