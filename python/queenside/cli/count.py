"""`queenside count`."""

from __future__ import annotations

import argparse
import time
from contextlib import ExitStack

from queenside.cli import options, problems, status
from queenside.counting import count
from queenside.methods import METHODS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    problems.add_problem(parser)
    parser.add_argument("--unique", action="store_true", help="count up to rotation and reflection")
    parser.add_argument(
        "--method", default="auto", metavar="NAME", help=f"auto (the default), {', '.join(METHODS)}"
    )
    options.add_threads(parser)
    parser.add_argument("--simd", metavar="NAME", help="an instruction set that `queenside info` lists")
    parser.add_argument("--checkpoint", metavar="FILE", help="save progress in FILE, and go on from it")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="count on the Dask cluster at ADDRESS")
    options.add_timeout(parser)
    options.add_progress(parser)
    options.add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    problem, _ = problems.read_problem(arguments)
    with ExitStack() as stack:
        executor = None
        if arguments.scheduler is not None:
            from queenside.runs import connect

            executor = stack.enter_context(connect(arguments.scheduler, arguments.timeout))
        start = time.perf_counter()
        total = count(
            problem,
            method=arguments.method,
            unique=arguments.unique,
            threads=arguments.threads,
            simd=arguments.simd,
            progress=arguments.progress,
            timeout=arguments.timeout,
            checkpoint=arguments.checkpoint,
            executor=executor,
        )
        seconds = time.perf_counter() - start

    if arguments.json:
        options.print_json(
            {
                "n": problem if isinstance(problem, int) else problem.n,
                "count": total,
                "count_text": str(total),  # from n = 26, JavaScript and jq round the number
                "unique": arguments.unique,
                "method": arguments.method,
                "seconds": round(seconds, 6),
            }
        )
    else:
        print(total)
    return status.ANSWER
