"""How `solve` and `list` print a solution."""

from __future__ import annotations

import argparse

from queenside import formats
from queenside.board import Board
from queenside.cli import options, problems
from queenside.formats import boj, grid


def add_arguments(parser: argparse.ArgumentParser, default: str) -> None:
    problems.add_problem(parser, "the format of FILE, or with N of the output")
    parser.add_argument("--to", metavar="NAME", help=f"the format of the output (default: {default})")
    options.add_json(parser)


def asked_format(arguments: argparse.Namespace, problem: int | Board) -> str | None:
    """The output format that the options name, refused before any search if it cannot be written."""
    name = problems.checked_format("--to", arguments.to)
    if name is None and problems.is_size(arguments.problem):
        name = problems.checked_format("--format", arguments.format)
    if name and arguments.json:
        option = "--to" if arguments.to else "--format"
        raise ValueError(f"--json and {option} both name the output; give one of them")
    if name == "csplib":
        raise ValueError("the csplib format has no queens, so it cannot hold a solution")
    if name in ("grid", "leetcode") and size_of(problem) > grid.WIDEST:
        raise ValueError(f"the {name} format cannot hold this board: {grid.TOO_LARGE}")
    return name


def size_of(problem: int | Board) -> int:
    return problem if isinstance(problem, int) else problem.n


def text_of(solution: Board, problem: int | Board, format: str) -> str:
    if format == "boj":
        return boj.answer(solution)
    # The formats that can show the puzzle's blocked squares do.
    blocked = problem._blocked if isinstance(problem, Board) and format in ("grid", "leetcode") else None
    return formats.write(Board._of(solution._queens, blocked), format)
