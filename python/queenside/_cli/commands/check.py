"""`queenside check`."""

from __future__ import annotations

import argparse
import re
from dataclasses import asdict

from queenside._board import checking, formats
from queenside._board.board import Board
from queenside._board.formats import boj, columns, inputs
from queenside._board.formats.cleaning import clean
from queenside._cli import board_input, options, status
from queenside._cli.answers import Answers
from queenside._support import arguments
from queenside._support.text import counted

_NO_SOLUTION = re.compile(
    r'no solution|\{"n": \d+, "(solvable": false, "columns": null|solutions": \[\s*\], "count": 0)\}'
)
_MOST_MISTAKES = 1_000_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "answer",
        nargs="?",
        metavar="ANSWER",
        help="a file with the board or boards to check (default: standard input, also written -)",
    )
    parser.add_argument("--puzzle", metavar="FILE", help="the puzzle that the board should solve")
    parser.add_argument("--format", metavar="NAME", help=f"the format of ANSWER: {board_input.FORMAT_NAMES}")
    parser.add_argument("--puzzle-format", metavar="NAME", help="the format of the puzzle")
    parser.add_argument(
        "--limit", type=int, default=100, metavar="K", help="name K mistakes of each kind (default: 100)"
    )
    options.add_timeout(parser)
    options.add_json(parser)


def run(parsed: argparse.Namespace) -> int:
    limit = arguments.integer("--limit", parsed.limit, 1, _MOST_MISTAKES)
    if parsed.timeout is not None:
        arguments.seconds("--timeout", parsed.timeout)
    format = board_input.checked_format("--format", parsed.format)
    puzzle, puzzle_format = _read_puzzle(parsed)

    with inputs.naming(board_input.name_of(parsed.answer)):
        text = board_input.read_text(parsed.answer)
        is_boj = (format or puzzle_format) == "boj"
        if puzzle is not None and len(text) < 10_000:
            claim = re.sub(r"(?m)^(#|//).*", "", clean(text)).strip()
            if is_boj and re.fullmatch(rf"([^\W\d].*\s+)*{boj.IMPOSSIBLE}", claim):
                return _check_impossible(puzzle, parsed, boj.IMPOSSIBLE)
            if _NO_SOLUTION.fullmatch(claim):
                return _check_impossible(puzzle, parsed, '"no solution"')
        answers = Answers(formats.contents_of(text, format, from_one=is_boj), puzzle)

    if not parsed.json:
        for note in answers.notes():
            status.complain(note)
    if len(answers.boards) > 1:
        return _check_several(answers, puzzle, limit, parsed.json)
    result = checking.check(answers.boards[0].board, puzzle, limit)
    if parsed.json:
        options.print_json(asdict(result) | answers.facts())
    else:
        print(*checking.describe(result), sep="\n")
    return status.ANSWER if result.is_solution else status.NO


def _check_several(answers: Answers, puzzle: Board | None, limit: int, as_json: bool) -> int:
    firsts: dict[tuple[str, Board], int] = {}
    reports, wrong, repeats = [], 0, 0
    for number, (line, board, format) in enumerate(answers.boards, 1):
        result = checking.check(board, puzzle, limit)
        # To print one solution in two formats is not to find it twice.
        first = firsts.setdefault((format, board), number)
        wrong, repeats = wrong + (not result.is_solution), repeats + (first != number)
        if as_json:
            reports.append({"line": line, "repeats": None if first == number else first, **asdict(result)})
            continue
        if not result.is_solution and wrong <= limit:
            print(f"board {number} (line {line}): " + "\n  ".join(checking.describe(result)))
        if first != number and repeats <= limit:
            print(
                f"board {number} (line {line}) repeats board {first} (line {answers.boards[first - 1].line})"
            )
    total, different = len(answers.boards), len({board for _, board in firsts})
    if as_json:
        counts = {"different": different, "wrong": wrong, "repeated": repeats}
        options.print_json(
            {"is_solution": not (wrong or repeats), **counts, "boards": reports} | answers.facts()
        )
    else:
        verdict = f"{wrong:,} wrong" if wrong else "each is a solution"
        print(
            f"{counted(total, 'board')}, {different:,} different: {verdict}"
            + f", {repeats:,} repeated" * bool(repeats)
        )
    return status.NO if wrong or repeats else status.ANSWER


def _read_puzzle(parsed: argparse.Namespace) -> tuple[Board | None, str | None]:
    format = board_input.checked_format("--puzzle-format", parsed.puzzle_format)
    if parsed.puzzle is None:
        if format:
            raise arguments.bad_value("--puzzle-format needs --puzzle")
        return None, None
    if parsed.puzzle == board_input.STANDARD_INPUT and parsed.answer in (None, board_input.STANDARD_INPUT):
        raise arguments.bad_value("the answer and the puzzle cannot both come from standard input")
    return board_input.read_board(parsed.puzzle, format, "--puzzle-format")


def _check_impossible(puzzle: Board, parsed: argparse.Namespace, claim: str) -> int:
    """Only a search can confirm that there is no solution."""
    from queenside._search.solutions import solve

    solution = solve(puzzle, timeout=parsed.timeout)
    if parsed.json:
        options.print_json({"n": puzzle.n, "solvable": solution is not None})
    elif solution is None:
        print(f"{claim} is right: the puzzle has no solution")
    else:
        found = boj.answer(solution) if claim == boj.IMPOSSIBLE else columns.joined(solution, first=0)
        print(f"{claim} is wrong: the puzzle has the solution {found}")
    return status.ANSWER if solution is None else status.NO
