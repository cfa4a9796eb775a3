"""`queenside trace`."""

from __future__ import annotations

import argparse

from queenside.cli import options, status
from queenside.display import player
from queenside.methods import TEXTBOOK_METHODS
from queenside.steps import replay, threat
from queenside.tracing import DEFAULT_LIMIT, Trace, trace
from queenside.wording import printable


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("n", type=int, metavar="N", help="the size of the board")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write the player to FILE (default: print the steps)"
    )
    parser.add_argument(
        "--method",
        default="promising",
        metavar="NAME",
        help=f"{', '.join(TEXTBOOK_METHODS)} (default: %(default)s)",
    )
    parser.add_argument(
        "--limit", type=int, default=DEFAULT_LIMIT, metavar="K", help="stop at K steps (default: %(default)s)"
    )
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.output == "-":
        raise ValueError("-o needs the name of a file; leave it out to print the steps")
    recorded = trace(arguments.n, method=arguments.method, limit=arguments.limit)
    if arguments.output is not None:
        recorded.save(arguments.output)

    if arguments.json:
        options.print_json(
            {
                "n": recorded.n,
                "method": recorded.method,
                "truncated": recorded.truncated,
                "steps": [step._asdict() for step in recorded.steps],
            }
        )
        return status.ANSWER
    if arguments.output is None:
        _print_steps(recorded)
    print("\n".join(player.summary(recorded)))
    if arguments.output is not None:
        print(f"Open {printable(arguments.output)} in a browser to watch it.")
    return status.ANSWER


def _print_steps(recorded: Trace) -> None:
    """A line for each step, indented by its depth in the search tree."""
    for (kind, row, column), queens in replay(recorded.steps):
        indent = "  " * (len(queens) - (kind == "place"))
        if kind == "solution":
            print(f"{indent}solution {[column for _, column in queens]}")
        elif kind == "prune":
            print(f"{indent}prune ({row}, {column}): {threat(queens, (row, column))}")
        else:
            print(f"{indent}{kind} ({row}, {column})")
