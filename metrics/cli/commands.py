"""What each subcommand does."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from metrics.analyses.across_targets import AcrossTargets, separate_targets
from metrics.analyses.breakdown.sections import in_full
from metrics.analyses.sections import WEAK_SEGMENTS
from metrics.api import describe, evaluate
from metrics.base.errors import InputError, Remedy
from metrics.base.escaping import for_terminal
from metrics.base.text import listing
from metrics.cli.dashboard import serve
from metrics.command_line import flags_for, options_from_flags
from metrics.evaluation import Evaluation
from metrics.intake.reading.source import Source, stem_of
from metrics.present.blocks import Bullets, Figures, Medium, Sentence
from metrics.present.terminal import as_text, paragraphs
from metrics.report import report_html
from metrics.samples import SAMPLES
from metrics.settings import OPTIONS, Settings, flag

BAD_INPUT = 2


def run(given: argparse.Namespace) -> int:
    try:
        if given.command is None:
            return serve(given, [Source.of(_source(file)) for file in [*given.files, given.settings] if file])
        print(_describe(given) if given.command == "describe" else _ON_A_RESULT[given.command](_result(given), given))
    except InputError as error:
        print(for_terminal(f"predlens: {error}{_remedy(error)}"), file=sys.stderr)
        return BAD_INPUT
    return 0


def _result(given: argparse.Namespace) -> Evaluation:
    # The command cannot take the code of a saved analysis's own metrics, so it does without them.
    return evaluate(
        [*map(_source, given.files)], extra_metrics=(), settings=given.settings, **options_from_flags(vars(given))
    )


def _source(file: str) -> Source | str:
    return next((sample.source() for sample in SAMPLES.values() if sample.argument == file), file)


def _remedy(error: InputError) -> str:
    if error.remedies:
        return "".join(f" {_as_flags(remedy)}" for remedy in error.remedies)
    if error.option is None:
        return ""
    name = flag(error.option) if error.option in OPTIONS else f"--{error.option}"
    choices = listing([f'"{choice}"' for choice in error.choices], 8, "or")
    return f" Pass {name} with {choices}." if choices else f" See {name}."


def _as_flags(remedy: Remedy) -> str:
    return (
        f"{' '.join(filter(None, [remedy.label, remedy.subject]))}: {flags_for(Settings().changed(**remedy.options))}"
    )


def _check_first(result: Evaluation) -> str:
    """Each warning, and under it the flags that settle it."""
    lines = []
    for entry in result.doubts():
        lines += [f"- {entry.note}", *(f"    {_as_flags(remedy)}" for remedy in entry.remedies)]
    return "\n".join(["Check first", *map(for_terminal, lines)]) if lines else ""


def _score(result: Evaluation, given: argparse.Namespace) -> str:
    if given.json:
        return _json(result.to_dict())
    return _for_every_target(result, lambda one: _scores(one, given.all), has_overview=True)


def _for_every_target(result: Evaluation, text: Callable[[Evaluation], str], has_overview: bool = False) -> str:
    """Or for the one that --target opens."""
    if (targets := separate_targets(result)) is None or targets.asked.target is not None:
        return text(result)
    parts = [as_text(AcrossTargets(targets).blocks())] if has_overview else []
    for name, one in targets.outcomes().items():
        said = for_terminal(f"{one}{_remedy(one)}") if isinstance(one, InputError) else text(one)
        parts += [for_terminal(f"== {name} =="), said]
    return paragraphs(parts)


def _scores(result: Evaluation, shows_all: bool) -> str:
    if shows_all:
        result = result.changed(show=[metric.key for metric in result.available()])
    return paragraphs(
        [
            for_terminal(" · ".join(result.subject())),
            _check_first(result),
            for_terminal(" ".join([result.verdict(), *result.cautions()])),
            *(as_text(section.blocks_for(result), section.heading) for section in result.sections(Medium.TERMINAL)),
            _notes(result),
        ]
    )


def _segments(result: Evaluation, given: argparse.Namespace) -> str:
    if given.json:
        return _json(result.segments().to_dict() | _by_target(result, lambda one: one.segments().to_dict()))
    return _for_every_target(result, _weak_segments)


def _by_target(result: Evaluation, written: Callable[[Evaluation], dict[str, Any]]) -> dict[str, Any]:
    targets = separate_targets(result)
    return {"targets": targets.to_dict(written)} if targets else {}


def _weak_segments(result: Evaluation) -> str:
    found = as_text([Sentence(result.segments().sentence()), *WEAK_SEGMENTS.blocks_for(result)])
    return paragraphs([_check_first(result), found, _notes(result)])


def _breakdown(result: Evaluation, given: argparse.Namespace) -> str:
    if given.json:
        return _json(result.breakdown().to_dict() | _by_target(result, lambda one: one.breakdown().to_dict()))
    return _for_every_target(result, _levels)


def _levels(result: Evaluation) -> str:
    subject = for_terminal(" · ".join(result.subject()))
    return paragraphs([subject, _check_first(result), as_text(in_full(result, result.breakdown())), _notes(result)])


def _notes(result: Evaluation) -> str:
    return as_text([Bullets([note for note in result.notes if note not in result.warnings()])], "Notes")


def _report(result: Evaluation, given: argparse.Namespace) -> str:
    output: Path = given.output
    paths = [Path(file).expanduser() for file in given.files]
    if output.exists() and any(path.exists() and output.samefile(path) for path in paths):
        raise InputError(f"{output} is one of the input files. Name another with -o.")
    if result.settings.by or result.settings.reference_level:
        result.breakdown()  # a mistyped name is refused, and not left to a notice in the report
    page = report_html(result, _short_names(paths), given.rows)
    try:
        output.write_text(page, "utf-8")
    except OSError as error:
        raise InputError(f"{output} cannot be written: {error.strerror}. Name another with -o.") from None
    return for_terminal(f"Wrote {output}")


def _short_names(paths: Sequence[Path]) -> list[str]:
    """A report is sent on, so it names a folder only where that names the model."""
    stems = [stem_of(path.name) for path in paths]
    return [
        Path(path.parent.name, path.name).as_posix() if stems.count(stem) > 1 else path.name
        for path, stem in zip(paths, stems, strict=True)
    ]


def _describe(given: argparse.Namespace) -> str:
    result = describe(_source(given.file), given.column, settings=given.settings, **options_from_flags(vars(given)))
    if given.json:
        return _json(result.to_dict())
    return as_text([Sentence(result.sentence()), Figures(result.table(), "summary"), Bullets(result.notes)], "Notes")


def _json(result: dict[str, Any]) -> str:
    return json.dumps(result, indent=2, allow_nan=False)


_ON_A_RESULT = {"score": _score, "segments": _segments, "breakdown": _breakdown, "report": _report}
