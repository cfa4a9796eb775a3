"""Counting, solving and listing a `Problem`, once the options are checked."""

from __future__ import annotations

from collections.abc import Callable

from queenside import _native
from queenside._problem.problem import Problem
from queenside._problem.solution import Solution, solution_of
from queenside._search.problems.layout import Layout
from queenside._search.problems.tables import Report
from queenside._support.waiting import Deadline, finish


def count_of(
    problem: Problem,
    method: str,
    threads: int | None,
    simd: str | None,
    deadline: Deadline,
    report: Report | None,
) -> int:
    layout = Layout(problem, deadline, report)
    return finish(layout.model.count(method, threads, simd, layout.host(deadline, report)), deadline, report)


def work_of(
    problem: Problem, method: str, deadline: Deadline, report: Report | None
) -> tuple[int, list[int], list[int]]:
    """The solutions, then the values tried and placed at each depth."""
    layout = Layout(problem, deadline, report)
    return finish(layout.model.stats(method, layout.host(deadline, report)), deadline, report)


def one_solution(problem: Problem, method: str, seed: int | None, deadline: Deadline) -> Solution | None:
    layout = Layout(problem, deadline)
    choices = finish(layout.model.solve(method, seed, layout.host(deadline)), deadline)
    return None if choices is None else solution_of(layout.problem, choices)


def batches_of(problem: Problem, method: str, deadline: Deadline) -> Callable[[int], list[Solution] | None]:
    """A function that gives batch 0, 1, 2 and so on of the solutions, and None after the last.

    If a call is interrupted, the same number can be asked for again.
    """
    layout = Layout(problem, deadline)
    listing, host = _native.Listing(layout.model, method), layout.host(deadline)

    def batch(number: int) -> list[Solution] | None:
        if number:
            deadline.next_wait()
        found = finish(listing.batch(number, host), deadline)
        return [solution_of(layout.problem, choices) for choices in found] or None

    return batch
