"""Hints for Python solvers that are wrong or too slow, from following their code."""

from __future__ import annotations

import ast
from contextlib import suppress

from queenside._compare.judging.forecasts import forecast, seems_stuck
from queenside._compare.judging.series import Series
from queenside._explain.child import study_in_child
from queenside._explain.job import Findings, Job
from queenside._explain.loading import solver_of
from queenside._solver.source import UnusableSource

_SECONDS = 5.0
#: `explain` looks at no larger boards by itself.
_LARGEST = 10
_SIZE_FOR_ADVICE = 5


def explained(series: Series, solver: object) -> tuple[str, ...]:
    """Sentences on its fault if it is wrong, or else on its speed. Empty if there is nothing to add."""
    stuck = [row for row in series.having("timeout") if seems_stuck(series, row)]
    failed = [row for row in (*series.having("wrong", "error"), *stuck) if row.n <= _LARGEST]
    # These causes are confirmed already, and lie outside the search.
    is_known = series.first_with("compile_error", "extra_output", "finds_one", "keeps_state")
    is_slow = series.is_correct and forecast(series).passes is False
    findings = (
        _findings(solver, None if failed else _SIZE_FOR_ADVICE)
        if (failed and not is_known) or is_slow
        else None
    )
    if findings is None:
        return ()
    if not failed:
        return findings.advice if findings.method else ()
    if not findings.lines:
        return ()
    # The report has said already that it is wrong.
    return tuple(
        findings.message.replace(f"Wrong at n = {findings.n}.", f"At n = {findings.n}:")
        .removeprefix("Wrong. ")
        .split("\n")
    )


def _findings(given: object, n: int | None) -> Findings | None:
    with suppress(
        ValueError, SyntaxError, UnusableSource, TimeoutError, RuntimeError
    ):  # the timings must not be lost
        solver = solver_of(given)
        if any(
            isinstance(node, ast.For | ast.While | ast.comprehension)
            for node in ast.walk(ast.parse(solver.text))
        ):
            return study_in_child(Job(solver, n, _SECONDS, wants_trace=False))
    return None
