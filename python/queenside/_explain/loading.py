"""From what a caller names to a `Solver`."""

from __future__ import annotations

import os

from queenside._explain.job import Solver
from queenside._solver import leetcode, python_shape
from queenside._solver.languages import language_of
from queenside._solver.source import Source, UnusableSource, no_such_file, read_source
from queenside._support import arguments


def solver_of(given: object) -> Solver:
    if isinstance(given, Source):
        return _in_source(given, None)
    if isinstance(given, str | os.PathLike):
        return _in_file(arguments.path("the solver's path", given))
    if callable(function := leetcode.as_function(given) or given):
        from queenside._explain.function_source import solver_of_function

        return solver_of_function(given, function)
    error = arguments.wrong_type("the solver", "a function of n, a class or the path of a .py file", given)
    if isinstance(given, int):
        return_it = "pass the function itself, not its result"
        raise arguments.bad_type(f"{error}; {return_it}, as in explain(solve, 6)")
    raise error


def _in_file(text: str) -> Solver:
    if "\n" in text and not os.path.exists(text):
        raise arguments.bad_value(
            "the solver looks like source code and not a path: save it in a .py file, or put it in a "
            "cell that starts with `%%queenside explain`"
        )
    path, entry = text, None
    before, _, after = text.rpartition(":")
    if before and not os.path.exists(text) and all(part.isidentifier() for part in after.split(".")):
        path, entry = before, after
    if not os.path.exists(path):
        raise no_such_file(path)
    if os.path.isdir(path):
        raise arguments.bad_value(f"{path!r} is a folder: explain takes one solver, and compare takes many")
    if (language := language_of(path)) != "Python":
        what = f"is {language}: use compare to check it" if language else "does not end in .py"
        raise arguments.bad_value(f"explain can follow only Python, and {path!r} {what}")
    try:
        return _in_source(read_source(path), entry)
    except UnusableSource as error:
        raise arguments.bad_value(f"{path} cannot be run: {error}") from None


def _in_source(source: Source, entry: str | None) -> Solver:
    tree = python_shape.parse(source)
    shape = python_shape.shape_of(tree) if entry is None else python_shape.calling(tree, entry)
    return Solver(
        source.name,
        source.text,
        source.folder,
        shape.entry,
        shape.left_out,
        reads_n=shape.entry is not None or python_shape.reads_input(tree),
        has_fixed_size=shape.has_fixed_size,
        notes=shape.notes,
    )
