"""`queenside check`."""

from __future__ import annotations

import argparse
from dataclasses import asdict

from queenside import arguments as checks
from queenside import checking, formats
from queenside.board import Board
from queenside.cli import options, problems, status
from queenside.formats import boj, files
from queenside.formats.cleaning import clean

_MOST_MISTAKES = 1_000_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "answer",
        nargs="?",
        metavar="ANSWER",
        help="a file with the board to check (default: standard input, also written -)",
    )
    parser.add_argument("--puzzle", metavar="FILE", help="the puzzle that the board should solve")
    parser.add_argument("--format", metavar="NAME", help=f"the format of ANSWER: {problems.FORMAT_NAMES}")
    parser.add_argument("--puzzle-format", metavar="NAME", help="the format of the puzzle")
    parser.add_argument(
        "--limit", type=int, default=100, metavar="K", help="name K mistakes of each kind (default: 100)"
    )
    options.add_timeout(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    limit = checks.integer("--limit", arguments.limit, 1, _MOST_MISTAKES)
    if arguments.timeout is not None:
        checks.seconds("--timeout", arguments.timeout)
    format = problems.checked_format("--format", arguments.format)
    puzzle, puzzle_format = _read_puzzle(arguments)

    with files.naming(problems.name_of(arguments.answer)):
        text = problems.read_text(arguments.answer)
        board = None
        if (format or puzzle_format) == "boj":
            answer, _ = clean(text)
            if puzzle is not None and answer.strip() == boj.IMPOSSIBLE:
                return _check_impossible(puzzle, arguments)
            board = boj.read_answer(answer)
        if board is None:
            board = formats.parse(text, format, "--format").board

    verdict = checking.check(board, puzzle, limit)
    if arguments.json:
        options.print_json(asdict(verdict))
    else:
        print(*checking.describe(verdict), sep="\n")
    return status.ANSWER if verdict.is_solution else status.NO


def _read_puzzle(arguments: argparse.Namespace) -> tuple[Board | None, str | None]:
    format = problems.checked_format("--puzzle-format", arguments.puzzle_format)
    if arguments.puzzle is None:
        if format:
            raise ValueError("--puzzle-format needs --puzzle")
        return None, None
    if arguments.puzzle == problems.STANDARD_INPUT and arguments.answer in (None, problems.STANDARD_INPUT):
        raise ValueError("the answer and the puzzle cannot both come from standard input")
    return problems.read_board(arguments.puzzle, format, "--puzzle-format")


def _check_impossible(puzzle: Board, arguments: argparse.Namespace) -> int:
    """Baekjoon's answer -1 says that there is no solution, which only a search can confirm."""
    from queenside.search import solve

    solution = solve(puzzle, timeout=arguments.timeout)
    if arguments.json:
        options.print_json({"n": puzzle.n, "solvable": solution is not None})
    elif solution is None:
        print("-1 is right: the puzzle has no solution")
    else:
        print(f"-1 is wrong: the puzzle has the solution {boj.answer(solution)}")
    return status.ANSWER if solution is None else status.NO
