"""The `predlens` command."""

import argparse
import io
import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from metrics.api import describe, evaluate
from metrics.errors import InputError
from metrics.escaping import for_terminal
from metrics.launch import start_dashboard
from metrics.results.evaluation import Evaluation
from metrics.settings import OPTIONS, Stage, flag
from metrics.text import listing

BAD_INPUT = 2


def main(arguments: Sequence[str] | None = None) -> int:
    given = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe cannot hold − or ŷ
            stream.reconfigure(errors="replace")
    try:
        if given.command is None:
            return start_dashboard(given.host, given.port, open_browser=not given.no_browser)
        print(given.run(given))
    except InputError as error:
        print(for_terminal(f"predlens: {error}{_remedy(error)}"), file=sys.stderr)
        return BAD_INPUT
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="predlens", description="With no command, start the dashboard.")
    parser.add_argument("--port", type=int, help="port to listen on (default: the first free one from 8501)")
    parser.add_argument("--host", default="localhost", help="address to listen on (default: localhost)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    commands = parser.add_subparsers(dest="command")

    score = commands.add_parser("score", help="verdict and scoreboard")
    score.add_argument("files", nargs="+", metavar="FILE")
    score.add_argument("--all", action="store_true", help="show every metric")
    score.set_defaults(run=_score)
    _add_options(score, Stage.SCORE)

    column = commands.add_parser("describe", help="distribution of one column")
    column.add_argument("file", metavar="FILE")
    column.add_argument("--column", help="column to describe")
    column.set_defaults(run=_describe)
    _add_options(column, Stage.READ)
    return parser


def _add_options(parser: argparse.ArgumentParser, last: Stage) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")
    for name, option in OPTIONS.items():
        if option.stage <= last:
            choices = f": {listing(list(option.choices), last='or')}" if option.choices else ""
            action = "append" if option.repeats else "store"
            parser.add_argument(flag(name), dest=name, action=action, metavar="VALUE", help=option.help + choices)


def _options(given: argparse.Namespace) -> dict[str, Any]:
    options = {name: value for name in OPTIONS if (value := getattr(given, name, None)) is not None}
    if "models" in options:
        options["models"] = [_model(text) for text in options["models"]]
    for name in {"threshold", "predictors"} & set(options):
        named = [text.rpartition("=") for text in options[name]]
        options[name] = options[name][0] if len(named) == 1 and not named[0][1] else {model: n for model, _, n in named}
    return options


def _model(text: str) -> str | tuple[str, list[str]]:
    name, equals, columns = text.partition("=")
    return (name, columns.split(",")) if equals and "(" not in name else text  # but KNIME writes P (Churn=yes)


def _remedy(error: InputError) -> str:
    if error.option is None:
        return ""
    name = flag(error.option) if error.option in OPTIONS else f"--{error.option}"
    choices = listing([f'"{choice}"' for choice in error.choices], 8, "or")
    return f" Pass {name} with {choices}." if choices else f" See {name}."


def _score(given: argparse.Namespace) -> str:
    result = evaluate(given.files, **_options(given))
    if given.json:
        return _json(result.to_dict())
    table = result.scoreboard().table([metric.key for metric in result.available()] if given.all else None)
    legend = f"* best. {result.scoreboard().legend()}"
    return _paragraphs([*_opening(result), table.to_text(), for_terminal(legend), *_closing(result)])


def _opening(result: Evaluation) -> list[str]:
    grave = [f"{one.model}: {one.text}" for one in result.findings() if one.about.invalidates]
    verdict = " ".join(filter(None, [result.verdict(), result.contest.design().caution]))
    return [
        for_terminal(" · ".join(result.subject())),
        _list("Check first", [entry.note for entry in result.data.receipt if entry.serious] + grave),
        for_terminal(verdict),
    ]


def _closing(result: Evaluation) -> list[str]:
    findings = [f"{one.model}: {one.text}" for one in result.findings() if not one.about.invalidates]
    notes = [entry.note for entry in result.data.receipt if not (entry.serious or entry.is_routine)]
    return [_list("Findings", findings), _list("Notes", notes)]


def _describe(given: argparse.Namespace) -> str:
    result = describe(given.file, given.column, **_options(given))
    if given.json:
        return _json(result.to_dict())
    return _paragraphs([for_terminal(result.sentence()), result.table().to_text(), _list("Notes", result.notes)])


def _json(result: dict[str, Any]) -> str:
    return json.dumps(result, indent=2, allow_nan=False)


def _list(heading: str, items: Sequence[str]) -> str:
    return "\n".join([heading, *(f"- {for_terminal(item)}" for item in items)]) if items else ""


def _paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, parts))
