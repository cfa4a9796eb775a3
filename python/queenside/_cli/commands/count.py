"""`queenside count`."""

from __future__ import annotations

import argparse
import time
from collections.abc import Mapping
from contextlib import ExitStack
from typing import TYPE_CHECKING

from queenside._cli import board_input, options, puzzle_input, status
from queenside._search.count import count
from queenside._search.methods import LOOKAHEAD_METHODS, METHODS

if TYPE_CHECKING:
    from queenside._board.board import Board
    from queenside._problem.problem import Problem


def configure(parser: argparse.ArgumentParser) -> None:
    board_input.add_problem(parser)
    puzzle_input.add_kind(parser)
    parser.add_argument("--unique", action="store_true", help="count up to rotation and reflection")
    methods = ", ".join([*METHODS, *LOOKAHEAD_METHODS])
    parser.add_argument("--method", default="auto", metavar="NAME", help=f"auto (the default), {methods}")
    options.add_threads(parser)
    parser.add_argument("--simd", metavar="NAME", help="an instruction set that `queenside info` lists")
    parser.add_argument("--checkpoint", metavar="FILE", help="save progress in FILE, and resume from it")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="count on the Dask cluster at ADDRESS")
    options.add_timeout(parser)
    options.add_progress(parser)
    options.add_json(parser)


def run(parsed: argparse.Namespace) -> int:
    if parsed.kind is None:
        problem, _ = board_input.read_problem(parsed)
        _count(parsed, problem, problem if isinstance(problem, int) else problem.n, {})
    else:
        puzzle_input.checked_method(parsed)
        for puzzle in puzzle_input.read_puzzles(parsed):
            _count(parsed, puzzle.problem, puzzle.n, puzzle.place)
    return status.ANSWER


def _count(
    parsed: argparse.Namespace, problem: int | Board | Problem, n: int, place: Mapping[str, int]
) -> None:
    with ExitStack() as stack:
        executor = None
        if parsed.scheduler is not None:
            from queenside._search.long_counts.cluster.executors import connect

            executor = stack.enter_context(connect(parsed.scheduler, parsed.timeout))
        start = time.perf_counter()
        total = count(
            problem,
            method=parsed.method,
            unique=parsed.unique,
            threads=parsed.threads,
            simd=parsed.simd,
            progress=parsed.progress,
            timeout=parsed.timeout,
            checkpoint=parsed.checkpoint,
            executor=executor,
        )
        seconds = time.perf_counter() - start

    if parsed.json:
        options.print_json(
            {
                "n": n,
                "count": total,
                "count_text": str(total),  # from n = 26, JavaScript and jq round the number
                "unique": parsed.unique,
                "method": parsed.method,
                "seconds": round(seconds, 6),
                **place,
            }
        )
    else:
        print(total)
