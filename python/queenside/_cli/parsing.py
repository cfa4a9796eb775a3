"""From the words of a command line to the subcommand that runs them."""

from __future__ import annotations

import argparse
import re
from collections.abc import Mapping, Sequence
from importlib import import_module
from itertools import takewhile
from typing import NoReturn

from queenside import __version__
from queenside._cli import status
from queenside._support import arguments

_DESCRIPTION = """\
N-Queens and backtracking.

With no arguments, it reads N from standard input and prints the number of
solutions, as Baekjoon problem 9663 asks:  echo 14 | queenside"""

_EPILOG = """\
`queenside COMMAND --help` describes a command.

exit status: 0 an answer, 1 "no", 2 bad input, 3 a failure, 124 a time-out,
130 Ctrl-C"""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise arguments.bad_value(f"{message} (see `{self.prog} --help`)")


def run(words: Sequence[str], commands: Mapping[str, str]) -> int:
    if words[0].isdecimal():
        raise arguments.bad_value(f"a command comes first, as in `queenside count {words[0][:20]}`")
    for word in takewhile("--".__ne__, words):
        # Before Python 3.13, argparse turns such a value into an empty list.
        if re.fullmatch(r"--?[a-z-]+=--|-[a-z]--", word):
            raise arguments.bad_value(f"{word[:-2].rstrip('=')} needs a value other than --")

    # An abbreviation that works today would break when a like-named option is added.
    parser = _Parser(
        prog="queenside",
        description=_DESCRIPTION,
        epilog=_EPILOG,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"queenside {__version__}")
    _add_traceback(parser)
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in commands.items():
        sentence = f"{summary[0].upper()}{summary[1:]}."
        subparser = choices.add_parser(name, help=summary, description=sentence, allow_abbrev=False)
        if name == words[0]:  # only the command that was asked for is imported
            module = import_module(f"queenside._cli.commands.{name}")
            module.configure(subparser)
            _add_traceback(subparser)
            subparser.set_defaults(run_command=module.run)

    try:
        parsed = parser.parse_args(words)
    except SystemExit:  # after --help or --version
        return status.ANSWER
    if not hasattr(parsed, "run_command"):
        parser.error("a command comes first")
    if getattr(parsed, "timeout_ends_command", False) and parsed.timeout is not None:
        from queenside._cli import time_limit

        with time_limit.enforced(parsed.timeout):
            return int(parsed.run_command(parsed))
    return int(parsed.run_command(parsed))


def _add_traceback(parser: argparse.ArgumentParser) -> None:
    """Only for the help: `main` takes this switch out, since it must work when parsing fails too."""
    parser.add_argument("--traceback", action="store_true", help="after an error, show where it was raised")
