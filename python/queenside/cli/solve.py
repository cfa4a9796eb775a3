"""`queenside solve`."""

from __future__ import annotations

import argparse

from queenside.cli import answers, options, problems, status
from queenside.formats import boj, columns
from queenside.search import solve

_LARGEST_DEFAULT_GRID = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    answers.add_arguments(parser, f"that of FILE, or else a grid up to N = {_LARGEST_DEFAULT_GRID}")
    parser.add_argument("--seed", type=int, metavar="S", help="pick a random solution, the same for each S")
    options.add_timeout(parser)


def run(arguments: argparse.Namespace) -> int:
    problem, given_format = problems.read_problem(arguments)
    n = answers.size_of(problem)
    format = answers.asked_format(arguments, problem) or given_format
    if format is None or format == "csplib":
        format = "grid" if 0 < n <= _LARGEST_DEFAULT_GRID else "columns"

    solution = solve(problem, seed=arguments.seed, timeout=arguments.timeout)
    if arguments.json:
        listed = "null" if solution is None else f"[{columns.joined(solution, first=0, between=', ')}]"
        print(f'{{"n": {n}, "solvable": {"false" if solution is None else "true"}, "columns": {listed}}}')
    elif solution is None:
        print(boj.IMPOSSIBLE if format == "boj" else "no solution")
    else:
        print(answers.text_of(solution, problem, format))
    return status.NO if solution is None else status.ANSWER
