"""`queenside check`."""

from __future__ import annotations

import argparse
import re
from dataclasses import asdict

from queenside import ParseError
from queenside._board import checking
from queenside._board.board import Board, board_of, position_of, queens_of
from queenside._board.formats import Contents, columns
from queenside._board.square_set import Position
from queenside._cli import board_input, options, status
from queenside._support import arguments, cells
from queenside._support.text import counted

_NO_SOLUTION = re.compile(
    r'no solution|\{"n": \d+, "(solvable": false, "columns": null|solutions": \[\s*\], "count": 0)\}'
)
_MOST_MISTAKES = 1_000_000
# How many notes of one kind are printed about a text.
_MOST_NOTES = 10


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

    with board_input.opened(parsed.answer) as text:
        is_boj = (format or puzzle_format) == "boj"
        if puzzle is not None and len(text) < 10_000:
            claim = cells.without_comments(cells.plain(text), lambda _: False)[0].strip()
            if is_boj and re.fullmatch(rf"([^\W\d].*\s+)*{columns.IMPOSSIBLE}", claim):
                return _check_impossible(puzzle, parsed, columns.IMPOSSIBLE)
            if _NO_SOLUTION.fullmatch(claim):
                return _check_impossible(puzzle, parsed, '"no solution"')
        contents = Contents(text, format, "--format", is_boj)
        if not (answers := contents.answers(None if puzzle is None else position_of(puzzle))):
            raise ParseError("line 1: the text says that there is no solution; to check that, give --puzzle")

    facts = _account(contents, is_silent=parsed.json)
    if len(answers) > 1:
        return _check_several(answers, puzzle, limit, facts if parsed.json else {})
    result = checking.check(board_of(*answers[0][1]), puzzle, limit)
    if parsed.json:
        options.print_json(asdict(result) | facts)
    else:
        print(*checking.describe(result), sep="\n")
    return status.ANSWER if result.is_solution else status.NO


def _account(contents: Contents, *, is_silent: bool) -> dict[str, object]:
    """Says how the text was read, and gives the same for the JSON."""
    ways, skipped = [*dict.fromkeys(map(str, contents.meanings))], sorted(contents.skipped)
    kinds = {
        "ways of reading": [f"read as {way}" for way in ways],
        "skipped lines": [f"skipped line {at}: {arguments.shown(text.strip())}" for at, text, *_ in skipped],
        "warnings": [f"warning: {warning}" for warning in contents.warnings],
    }
    for name, notes in () if is_silent else kinds.items():
        more = f"... and {len(notes) - _MOST_NOTES:,} more {name}; --json lists them all"
        for note in notes[:_MOST_NOTES] + [more] * (len(notes) > _MOST_NOTES):
            status.complain(note)
    return {"read_as": ways, "skipped_lines": [at for at, *_ in skipped], "warnings": contents.warnings}


def _check_several(
    answers: list[tuple[int, Position, str]], puzzle: Board | None, limit: int, json_facts: dict[str, object]
) -> int:
    firsts: dict[tuple[str, Board], int] = {}
    reports, wrong, repeats = [], 0, 0
    for number, (line, position, format) in enumerate(answers, 1):
        board = board_of(*position)
        result = checking.check(board, puzzle, limit)
        # To print one solution in two formats is not to find it twice.
        first = firsts.setdefault((format, board), number)
        wrong, repeats = wrong + (not result.is_solution), repeats + (first != number)
        if json_facts:
            reports.append({"line": line, "repeats": None if first == number else first, **asdict(result)})
            continue
        if not result.is_solution and wrong <= limit:
            print(f"board {number} (line {line}): " + "\n  ".join(checking.describe(result)))
        if first != number and repeats <= limit:
            print(f"board {number} (line {line}) repeats board {first} (line {answers[first - 1][0]})")
    total, different = len(answers), len({board for _, board in firsts})
    if json_facts:
        counts = {"different": different, "wrong": wrong, "repeated": repeats}
        options.print_json({"is_solution": not (wrong or repeats), **counts, "boards": reports} | json_facts)
    else:
        verdict = f"{wrong:,} wrong" if wrong else "each is a solution"
        verdict += f", {repeats:,} repeated" * bool(repeats)
        print(f"{counted(total, 'board')}, {different:,} different: {verdict}")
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
        found = columns.joined(queens_of(solution), first=int(claim == columns.IMPOSSIBLE))
        print(f"{claim} is wrong: the puzzle has the solution {found}")
    return status.ANSWER if solution is None else status.NO
