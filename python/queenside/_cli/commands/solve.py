"""`queenside solve`."""

from __future__ import annotations

import argparse

from queenside._board.board import Board, board_of_solution
from queenside._board.formats import boj, columns
from queenside._cli import board_input, options, puzzle_input, solution_output, status
from queenside._search.solutions import solve
from queenside._support import hints

_LARGEST_DEFAULT_GRID = 100


def configure(parser: argparse.ArgumentParser) -> None:
    solution_output.configure(parser, f"that of FILE, or else a grid up to N = {_LARGEST_DEFAULT_GRID}")
    parser.add_argument("--seed", type=int, metavar="S", help="pick a random solution, the same for each S")
    options.add_timeout(parser)


def run(parsed: argparse.Namespace) -> int:
    method = puzzle_input.checked_method(parsed)
    puzzle = None if parsed.kind is None else puzzle_input.read_puzzle(parsed)
    if puzzle and puzzle.layout:
        return _solve_sudoku(puzzle, parsed, method)
    problem, given_format = (puzzle.n, None) if puzzle else board_input.read_problem(parsed)
    n = solution_output.size_of(problem)
    format = solution_output.asked_format(parsed, problem) or (
        None if given_format == "csplib" else given_format
    )
    if format is None:
        format = "grid" if 0 < n <= _LARGEST_DEFAULT_GRID else "columns"

    solution: Board | None
    if puzzle:
        found = solve(puzzle.problem, seed=parsed.seed, timeout=parsed.timeout, method=method)
        solution = None if found is None else board_of_solution(tuple(found.values()))
    else:
        solution = solve(problem, seed=parsed.seed, timeout=parsed.timeout)
    if parsed.json:
        listed = "null" if solution is None else f"[{columns.joined(solution, first=0, between=', ')}]"
        print(f'{{"n": {n}, "solvable": {"false" if solution is None else "true"}, "columns": {listed}}}')
    elif solution is None:
        print(boj.IMPOSSIBLE if format == "boj" else "no solution")
    else:
        print(solution_output.text_of(solution, problem, format))
    return status.NO if solution is None else status.ANSWER


def _solve_sudoku(puzzle: puzzle_input.Puzzle, parsed: argparse.Namespace, method: hints.SolveMethod) -> int:
    solution = solve(puzzle.problem, seed=parsed.seed, timeout=parsed.timeout, method=method)
    values = [] if solution is None else [*solution.values()]
    if parsed.json:
        options.print_json({"n": puzzle.n, "solvable": bool(values), "grid": puzzle.rows(values) or None})
    else:
        print(puzzle.sudoku_text(values) if values else "no solution")
    return status.ANSWER if values else status.NO
