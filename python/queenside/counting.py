"""`count`: checks the options, and hands the problem to the right engine."""

from __future__ import annotations

from queenside import _native, arguments
from queenside.methods import METHODS, TEXTBOOK_METHODS
from queenside.progress import reporter
from queenside.waiting import Deadline, finish

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from os import PathLike
    from typing import SupportsIndex

    from queenside.board import Board

_METHOD_CHOICES = ("auto", *METHODS)
# Up to here a plain search ends before the colour split has set up its tables.
_LARGEST_FOR_BITMASK = 9


def count(
    problem: SupportsIndex | Board,
    *,
    method: str = "auto",
    unique: bool = False,
    threads: int | None = None,
    simd: str | None = None,
    progress: bool | Callable[[int, int], object] | None = None,
    timeout: float | None = None,
    checkpoint: str | PathLike[str] | None = None,
    executor: object = None,
) -> int:
    """Count the solutions of a board size from 0 to 30, or of a `Board` with queens or blocked squares.

    method: "auto" for the fastest way, or one of `METHODS`. The textbook methods use one thread.
    unique: count solutions that differ only by a rotation or a reflection as one.
    threads: how many to use; by default, one for each core, or one for each task of an executor.
    simd: an instruction set from `info()["simd"]`; by default, the best.
    progress: True or False to show or hide a bar, or a function `f(done, total)`. By default, a
        long count shows a bar in a terminal or a notebook.
    timeout: seconds after which to raise `TimeoutError`.
    checkpoint: a file that keeps finished work, so that the same call goes on where it stopped.
    executor: a `concurrent.futures` executor or a Dask client that does the work.

    >>> import queenside as qs
    >>> qs.count(8)
    92
    >>> qs.count(8, unique=True)
    12
    >>> qs.count(8, method="promising")
    92
    >>> qs.count(qs.Board(8, queens=[(4, 1), (3, 3)]))
    2
    """
    if type(problem) is int:  # a size alone does not pay for importing `Board`
        n, puzzle = arguments.integer("n", problem, 0, arguments.MAX_COUNT_SIZE), None
    else:
        from queenside.board import size_and_puzzle

        n, puzzle = size_and_puzzle(problem, arguments.MAX_COUNT_SIZE)
    method = arguments.choice("method", method, _METHOD_CHOICES)
    unique = arguments.flag("unique", unique)
    threads = arguments.threads(threads)
    if simd is not None:
        simd = arguments.choice("simd on this CPU", simd, _native.SIMD)
    textbook = method in TEXTBOOK_METHODS
    if puzzle is not None:
        _refuse(
            "a board that has queens or blocked squares",
            {
                "unique": unique,
                f"method={method!r}": textbook,
                "checkpoint": checkpoint is not None,
                "executor": executor is not None,
            },
        )
        _refuse(
            f"a board larger than {arguments.MAX_COUNT_SIZE}",
            {"method='colour_split'": method == "colour_split" and n > arguments.MAX_COUNT_SIZE},
        )
    elif textbook:
        _refuse(
            f"method={method!r}, which is one plain search on one thread",
            {
                "threads": threads not in (None, 1),
                "simd": simd is not None,
                "checkpoint": checkpoint is not None,
                "executor": executor is not None,
            },
        )
    deadline = Deadline(timeout)

    with reporter(progress, f"Counting n = {n}") as report:
        if puzzle is not None:
            from queenside.search import count_puzzle

            split = method == "colour_split"
            return count_puzzle(
                puzzle, threads=threads, simd=simd, deadline=deadline, report=report, colour_split=split
            )
        if textbook:
            return finish(_native.textbook_count(n, method, unique), deadline, report)
        if checkpoint is not None or executor is not None:
            from queenside.runs import count_in_units

            return count_in_units(
                n,
                unique=unique,
                threads=threads,
                simd=simd,
                deadline=deadline,
                report=report,
                checkpoint=checkpoint,
                executor=executor,
            )
        if method == "auto" and simd is None and n <= _LARGEST_FOR_BITMASK:
            return finish(_native.textbook_count(n, "bitmask", unique), deadline, report)
        total = finish(_native.count_board(n, threads, simd), deadline, report)
        return up_to_symmetry(n, total, threads, deadline) if unique else total


def up_to_symmetry(n: int, total: int, threads: int | None, deadline: Deadline) -> int:
    """How many classes the `total` solutions of an empty board fall into, by Burnside's lemma."""
    if n <= 1:
        return total  # only here does a mirror leave a solution as it is
    classes, left_over = divmod(total + finish(_native.count_symmetric(n, threads), deadline), 8)
    if left_over:
        raise RuntimeError(
            f"internal error in queenside: {total} solutions at n = {n} fail the symmetry check"
        )
    return classes


def _refuse(reason: str, given: dict[str, bool]) -> None:
    if any(given.values()):
        names = " and ".join(name for name, is_given in given.items() if is_given)
        raise ValueError(f"{names} cannot be used with {reason}")
