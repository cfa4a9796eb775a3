"""`queenside trace`."""

from __future__ import annotations

import argparse
from collections.abc import Sequence

from queenside._cli import board_input, options, puzzle_input, status
from queenside._search.methods import LOOKAHEAD_METHODS, TEXTBOOK_METHODS
from queenside._support import arguments
from queenside._support.text import printable
from queenside._trace.player.page import name_for_a_page
from queenside._trace.records import ProblemSearch
from queenside._trace.steps import ProblemStep, replay, threat
from queenside._trace.summary import summary
from queenside._trace.trace import DEFAULT_LIMIT, Trace, record_of, trace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "n",
        nargs="?",
        metavar="N | FILE",
        help="a board size, or a file (default: standard input, also written -)",
    )
    board_input.add_squares(parser)
    puzzle_input.add_kind(parser)
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write the player to FILE (default: print the steps)"
    )
    parser.add_argument(
        "--method",
        default="promising",
        metavar="NAME",
        help=f"{', '.join([*TEXTBOOK_METHODS, *LOOKAHEAD_METHODS])} (default: %(default)s)",
    )
    parser.add_argument(
        "--limit", type=int, default=DEFAULT_LIMIT, metavar="K", help="stop at K steps (default: %(default)s)"
    )
    options.add_json(parser)


def run(parsed: argparse.Namespace) -> int:
    if parsed.output == "-":
        raise arguments.bad_value("-o needs the name of a file; leave it out to print the steps")
    if parsed.output is not None:
        name_for_a_page(parsed.output, [0 if parsed.n in (None, board_input.STANDARD_INPUT) else parsed.n])
    parsed.problem = parsed.n
    subject = (
        board_input.read_problem(parsed)[0]
        if parsed.kind is None
        else puzzle_input.read_puzzle(parsed).problem
    )
    recorded = trace(subject, method=parsed.method, limit=parsed.limit)
    if parsed.output is not None:
        recorded.save(parsed.output)

    if parsed.json:
        options.print_json(
            {
                "n": recorded.n,
                "method": recorded.method,
                "truncated": recorded.truncated,
                "steps": [step._asdict() for step in recorded.steps],
            }
        )
        return status.ANSWER
    record = record_of(recorded)
    if parsed.output is None and isinstance(record, ProblemSearch):
        _print_reasons(record.steps)
    elif parsed.output is None:
        _print_steps(recorded)
    print("\n".join(summary(record)))
    if parsed.output is not None:
        print(f"Open {printable(parsed.output)} in a browser to watch it.")
    return status.ANSWER


def _print_reasons(steps: Sequence[ProblemStep]) -> None:
    depth = 0
    for step in steps:
        depth -= step.kind == "backtrack"
        print(f"{'  ' * depth}{step.kind}: {step.reason}")
        depth += step.kind == "place"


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
