"""The entries of a comparison on a `Problem`."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from queenside import reference
from queenside._compare.loading.contenders import Command, Contender, Entry
from queenside._compare.loading.line_up import LineUp, packed_or_reason
from queenside._problem.problem import Problem
from queenside._search.count import count
from queenside._search.methods import PROBLEM_METHODS
from queenside._solver.languages import language_of
from queenside._solver.packing import PackedFunction
from queenside._support import arguments

_TWINS: dict[str, Callable[..., int]] = {
    "Python": reference.count,
    "Rust": partial(count, threads=1, progress=False),
}


@dataclass(frozen=True)
class ProblemTask:
    """What a worker is sent. The function travels apart, as it does for a board."""

    function: PackedFunction
    problem: PackedFunction
    solutions: int


class ProblemLineUp(LineUp):
    """It takes functions and the ladder. A program cannot be given a problem."""

    def _entries(self, item: object, name: str | None) -> Iterator[Entry]:
        if isinstance(item, str) and item in PROBLEM_METHODS:
            for runtime in self.runtimes or _TWINS:
                if runtime not in _TWINS:
                    raise arguments.bad_value(f"on a problem, a method runs in Python or Rust, not {runtime}")
                contender = self._limited(Contender(f"{name or item} ({runtime})", item, runtime))
                yield Entry(contender, packed_or_reason(partial(_TWINS[runtime], method=item)))
            return
        if isinstance(item, Problem):
            raise arguments.bad_type("a Problem is not a contender: give it once, as problem=")
        is_function = callable(item) and not isinstance(item, type)
        if isinstance(item, str):
            path, _, function = item.rpartition(":")
            is_function = item == "auto" or (language_of(path) is not None and function.isidentifier())
        if not is_function:
            methods = ", ".join(PROBLEM_METHODS)
            message = f"on a problem, a contender is a function, file.py:function or a method ({methods})"
            is_for_boards = isinstance(item, str | os.PathLike | Command)
            error = arguments.bad_value if is_for_boards else arguments.bad_type
            raise error(f"{message}, not {arguments.shown(item)}")
        yield from super()._entries(item, name)


def takes_the_problem(function: Callable[..., Any]) -> bool:
    """A function that needs no argument is given none."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        return True
    return any(each.default is each.empty and each.kind <= each.VAR_POSITIONAL for each in parameters)
