"""How `solve` and `list` print a solution."""

from __future__ import annotations

import argparse

from queenside._board import formats
from queenside._board.board import Board, blocked_of, queens_of
from queenside._board.formats import columns, grid
from queenside._board.square_set import Position
from queenside._cli import board_input, options, puzzle_input
from queenside._support import arguments


def configure(parser: argparse.ArgumentParser, default: str) -> None:
    board_input.add_problem(parser, "the format of FILE, or with N of the output")
    puzzle_input.add_kind(parser)
    puzzle_input.add_method(parser)
    parser.add_argument("--to", metavar="NAME", help=f"the format of the output (default: {default})")
    options.add_json(parser)


def asked_format(parsed: argparse.Namespace, problem: int | Board) -> str | None:
    """The output format that the options name, refused before any search if it cannot be written."""
    name = board_input.checked_format("--to", parsed.to)
    if name is None and board_input.is_size(parsed.problem):
        name = board_input.checked_format("--format", parsed.format)
    if name and parsed.json:
        option = "--to" if parsed.to else "--format"
        raise arguments.bad_value(f"--json and {option} both name the output; give one of them")
    if name in ("grid", "leetcode") and size_of(problem) > grid.WIDEST:
        raise arguments.bad_value(f"the {name} format cannot hold this board: {grid.TOO_LARGE}")
    return name


def size_of(problem: int | Board) -> int:
    return problem if isinstance(problem, int) else problem.n


def text_of(solution: Board, problem: int | Board, format: str) -> str:
    if format == "boj":
        return columns.joined(queens_of(solution), first=1)
    # The formats that can show the puzzle's blocked squares do.
    if isinstance(problem, Board) and format in ("grid", "leetcode"):
        return formats.write(Position(queens_of(solution), blocked_of(problem)), format)
    return formats.write(Position(queens_of(solution)), format)
