"""The command's arguments and their help. Nothing that this imports loads a library of numbers."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from metrics.base.text import listing
from metrics.settings import OPTIONS, Stage, flag


def parsed(arguments: Sequence[str] | None) -> argparse.Namespace:
    arguments = sys.argv[1:] if arguments is None else arguments
    parser, commands = _parser()
    if arguments and arguments[0] in (*commands, "-h", "--help"):
        return parser.parse_args(arguments)
    dashboard = argparse.ArgumentParser(prog="predlens", description="Open the dashboard on these files.")
    dashboard.add_argument("files", nargs="*", metavar="FILE")
    dashboard.set_defaults(command=None)
    _add_server_options(dashboard)
    _add_options(dashboard, Stage.SCORE)
    return dashboard.parse_intermixed_args(arguments)


def _add_server_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="port to listen on (default: the first free one from 8501)")
    parser.add_argument("--host", default="localhost", help="address to listen on (default: localhost)")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--memory",
        type=positive_number,
        metavar="GB",
        help="room for all uploads together (default: 70%% of RAM, or of a container's limit)",
    )
    parser.add_argument(
        "--forget-after",
        type=positive_number,
        metavar="MINUTES",
        help="drop work that has had no open tab for this long (default: 30 on a shared server, never on localhost)",
    )


def positive_number(text: str) -> float:
    """argparse names this function in its message."""
    if not float(text) > 0:
        raise ValueError
    return float(text)


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(
        prog="predlens",
        usage="%(prog)s [FILE ...] [options]\n       %(prog)s COMMAND FILE ... [options]",
        description="With no command, start the dashboard, on any files or saved analysis that you name. "
        "Files take the options that `predlens score --help` lists.",
    )
    _add_server_options(parser)
    commands = parser.add_subparsers(dest="command", prog="predlens")

    def scoring(name: str, about: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=about, description=about, usage="%(prog)s FILE... [options]")
        command.add_argument("files", nargs="+", metavar="FILE")
        _add_options(command, Stage.SCORE)
        return command

    score = scoring("score", "verdict and scoreboard")
    score.add_argument("--all", action="store_true", help="show every metric")
    check = scoring("check", "exit with 1 when a model misses a requirement, or is worse than the reference")
    check.add_argument(
        "--require",
        action="append",
        default=[],
        metavar="CONDITION",
        help='what every model but the reference must meet, in quotes: "auc>=0.8", "recall>=80%%", "mae<3"',
    )
    check.add_argument(
        "--against",
        action="append",
        default=[],
        metavar="MODEL",
        help="the reference; with --margin, a model must also be shown to be no worse than that",
    )
    segments = scoring("segments", "where each model fails")
    breakdown = scoring("breakdown", "the figures for each level of the column that --by names")
    report = scoring("report", "one self-contained HTML page")
    report.add_argument("-o", "--output", type=Path, default="report.html", help="file to write (default: report.html)")
    report.add_argument("--rows", action="store_true", help="include the leader's worst rows")

    column = commands.add_parser("describe", help="distribution of one column")
    column.add_argument("file", metavar="FILE")
    column.add_argument("--column", help="column to describe")
    _add_options(column, Stage.READ)
    formats = score.add_mutually_exclusive_group()
    formats.add_argument("--markdown", action="store_true", help="print Markdown, for a pull request")
    for command in (formats, check, segments, breakdown, column):
        command.add_argument("--json", action="store_true", help="print JSON")
    return parser, list(commands.choices)


def _add_options(command: argparse.ArgumentParser, last: Stage) -> None:
    parser = command.add_argument_group("options that are worked out from the data when absent")
    parser.add_argument("--settings", metavar="FILE", help="a saved analysis whose choices apply; flags override them")
    for name, option in OPTIONS.items():
        if option.stage <= last:
            choices = f": {listing(list(option.choices), last='or')}" if option.choices else ""
            action = "append" if option.repeats else "store"
            parser.add_argument(flag(name), dest=name, action=action, metavar="VALUE", help=option.help + choices)
