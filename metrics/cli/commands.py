"""What each subcommand does."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from metrics.analyses import summary
from metrics.analyses.across_targets import AcrossTargets, separate_targets
from metrics.analyses.breakdown.sections import in_full
from metrics.analyses.sections import WEAK_SEGMENTS
from metrics.api import describe, evaluate
from metrics.base.errors import InputError
from metrics.base.escaping import for_terminal
from metrics.base.text import counted
from metrics.cli.dashboard import serve
from metrics.cli.gate import Gate
from metrics.cli.progress import Progress
from metrics.cli.streams import discard, write
from metrics.cli.words import as_json, check_first, remedy_for
from metrics.command_line import options_from_flags
from metrics.evaluation import Evaluation
from metrics.intake.reading.source import Source, stem_of
from metrics.present.blocks import Medium, Sentence
from metrics.present.terminal import as_text, paragraphs
from metrics.report import report_html
from metrics.samples import SAMPLES

BAD_INPUT = 2
_DOING = {"segments": "Searching", "report": "Reporting on"}


def run(given: argparse.Namespace, progress: Progress) -> int:
    try:
        with progress:
            progress.doing = "Reading"
            text, status = _outcome(given, progress)
        _print(text)
    except InputError as error:
        return refuse(error)
    return status


def open_dashboard(given: argparse.Namespace) -> int:
    try:
        return serve(given, [Source.of(_source(file)) for file in [*given.files, given.settings] if file])
    except InputError as error:
        return refuse(error)


def refuse(error: InputError) -> int:
    write(for_terminal(f"predlens: {error}{remedy_for(error)}"), sys.stderr)
    return BAD_INPUT


def _outcome(given: argparse.Namespace, progress: Progress) -> tuple[str, int]:
    """What to print, and the exit status."""
    if given.command == "describe":
        return _describe(given), 0
    gate = Gate.of(given) if given.command == "check" else None  # a mistyped condition does not wait for the files
    result = _result(given)
    progress.doing = f"{_DOING.get(given.command, 'Scoring')} {counted(len(result.data), 'row')}"
    return gate.run(result) if gate else (_ON_A_RESULT[given.command](result, given), 0)


def _print(text: str) -> None:
    try:
        write(text, sys.stdout)
    except BrokenPipeError:
        raise
    except OSError as error:
        discard(sys.stdout)
        raise InputError(f"The output cannot be written: {error.strerror}.") from None


def _result(given: argparse.Namespace) -> Evaluation:
    # The command cannot take the code of a saved analysis's own metrics, so it does without them.
    return evaluate(
        [*map(_source, given.files)], extra_metrics=(), settings=given.settings, **options_from_flags(vars(given))
    )


def _source(file: str) -> Source | str:
    return next((sample.source() for sample in SAMPLES.values() if sample.argument == file), file)


def _score(result: Evaluation, given: argparse.Namespace) -> str:
    if given.json:
        return as_json(result.to_dict())
    if given.markdown:
        return (_with_every_metric(result) if given.all else result).to_markdown()
    return _for_every_target(result, lambda one: _scores(one, given.all), has_overview=True)


def _with_every_metric(result: Evaluation) -> Evaluation:
    return result.changed(show=[metric.key for metric in result.available()])


def _for_every_target(result: Evaluation, text: Callable[[Evaluation], str], has_overview: bool = False) -> str:
    """Or for the one that --target opens."""
    if (targets := separate_targets(result)) is None or targets.asked.target is not None:
        return text(result)
    parts = [as_text(AcrossTargets(targets).blocks())] if has_overview else []
    for name, one in targets.outcomes().items():
        said = for_terminal(f"{one}{remedy_for(one)}") if isinstance(one, InputError) else text(one)
        parts += [for_terminal(f"== {name} =="), said]
    return paragraphs(parts)


def _scores(result: Evaluation, shows_all: bool) -> str:
    result = _with_every_metric(result) if shows_all else result
    return paragraphs(
        [
            for_terminal(" · ".join(result.subject())),
            check_first(result.doubts()),
            for_terminal(" ".join([result.verdict(), *result.cautions()])),
            *(as_text(section.blocks_for(result), section.heading) for section in result.sections(Medium.TERMINAL)),
            _notes(result),
        ]
    )


def _segments(result: Evaluation, given: argparse.Namespace) -> str:
    if given.json:
        return as_json(result.segments().to_dict() | _by_target(result, lambda one: one.segments().to_dict()))
    return _for_every_target(result, _weak_segments)


def _by_target(result: Evaluation, written: Callable[[Evaluation], dict[str, Any]]) -> dict[str, Any]:
    targets = separate_targets(result)
    return {"targets": targets.to_dict(written)} if targets else {}


def _weak_segments(result: Evaluation) -> str:
    found = as_text([Sentence(result.segments().sentence()), *WEAK_SEGMENTS.blocks_for(result)])
    return paragraphs([check_first(result.doubts()), found, _notes(result)])


def _breakdown(result: Evaluation, given: argparse.Namespace) -> str:
    if given.json:
        return as_json(result.breakdown().to_dict() | _by_target(result, lambda one: one.breakdown().to_dict()))
    return _for_every_target(result, _levels)


def _levels(result: Evaluation) -> str:
    subject = for_terminal(" · ".join(result.subject()))
    return paragraphs(
        [subject, check_first(result.doubts()), as_text(in_full(result, result.breakdown())), _notes(result)]
    )


def _notes(result: Evaluation) -> str:
    return as_text([summary.notes(result)], "Notes")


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
    return as_json(result.to_dict()) if given.json else as_text(result.summary(), "Notes")


_ON_A_RESULT = {"score": _score, "segments": _segments, "breakdown": _breakdown, "report": _report}
