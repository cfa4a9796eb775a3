"""`--as regions` and `--as sudoku`: a file that holds a puzzle, and not a board."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator, Sequence
from itertools import count

from queenside._cli import board_input
from queenside._search.methods import PROBLEM_METHODS
from queenside._support import arguments, hints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from queenside._problem.problem import Problem
    from queenside._problem.reading.sudoku import Layout
    from queenside._support.waiting import Deadline

_KINDS = ("regions", "sudoku")
_ONLY_FOR_BOARDS = ("queen", "block", "format", "unique", "checkpoint", "scheduler")


class Puzzle:
    """`n` is its number of rows. Only a Sudoku has a `layout`: the answer to a map of regions is a board."""

    def __init__(self, problem: Problem, n: int, layout: Layout | None) -> None:
        self.problem, self.n, self.layout = problem, n, layout

    def batches(self, method: str, deadline: Deadline) -> Iterator[list[tuple[int, ...]]]:
        """The values of each solution, in lists."""
        from queenside._search.problems.searches import batches_of

        batch_at = batches_of(self.problem, method, deadline)
        for number in count():
            if (batch := batch_at(number)) is None:
                return
            yield [tuple(solution.values()) for solution in batch]

    def rows(self, values: Sequence[int]) -> list[list[int]]:
        return [[*values[start : start + self.n]] for start in range(0, len(values), self.n)]

    def sudoku_text(self, values: Sequence[int]) -> str:
        from queenside._problem.reading.sudoku import write_sudoku

        return write_sudoku(self.rows(values), self.layout or "spaced")


def add_kind(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--as", dest="kind", metavar="KIND", help="read FILE as a puzzle of this kind: regions or sudoku"
    )


def add_method(parser: argparse.ArgumentParser) -> None:
    methods = ", ".join(PROBLEM_METHODS)
    parser.add_argument(
        "--method", default="auto", metavar="NAME", help=f"with --as: auto (the default), {methods}"
    )


def checked_method(parsed: argparse.Namespace) -> hints.SolveMethod:
    choices: tuple[hints.SolveMethod, ...] = ("auto", *PROBLEM_METHODS)
    if parsed.kind is None and parsed.method != "auto":
        raise arguments.bad_value("here, --method needs --as regions or --as sudoku")
    return arguments.choice("--method, with --as,", parsed.method, choices)


def read_puzzle(parsed: argparse.Namespace) -> Puzzle:
    from queenside import problems
    from queenside._board.formats import inputs
    from queenside._problem.problem import index_of
    from queenside._problem.reading.sudoku import read_sudoku

    kind, source = arguments.choice("--as", parsed.kind.lower(), _KINDS), parsed.problem
    for option in (*_ONLY_FOR_BOARDS, *["to"] * (kind == "sudoku")):
        if getattr(parsed, option, None) not in (None, False, []):
            raise arguments.bad_value(f"--{option} cannot be used with --as {kind}")
    if board_input.is_size(source):
        raise arguments.bad_value(f"--as {kind} reads a file or standard input, not a number")
    if source is None and (sys.stdin is None or sys.stdin.isatty()):
        raise arguments.bad_value("no puzzle was given: name a file, pipe it in, or write - and paste it")
    with inputs.naming(board_input.name_of(source)):
        text = board_input.read_text(source)
        if kind == "sudoku":
            sudoku = read_sudoku(text)
            return Puzzle(problems.sudoku(text), len(sudoku.grid), sudoku.layout)
        problem = problems.regions(text)
        return Puzzle(problem, len(index_of(problem)), None)
