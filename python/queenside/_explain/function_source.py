"""Finding the source of a function and of its helpers, in a file or in the cells of a notebook."""

from __future__ import annotations

import ast
import dis
import functools
import inspect
import linecache
import os
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from types import CodeType, ModuleType
from typing import Any

import cloudpickle

from queenside import reference
from queenside._explain.job import FILENAME, Origins, Solver, fingerprint, functions_in
from queenside._explain.state import starts_of
from queenside._run.functions import PackedFunction, pack_and_list_code
from queenside._run.python_driver import compiled
from queenside._run.source import UnusableSource
from queenside._support import arguments
from queenside._support.machine import is_library
from queenside._support.text import clipped

#: The instructions that say what a function means. Others depend on the code around it.
_TELLING = ("BINARY", "COMPARE", "CONTAINS", "INPLACE", "IS_", "LOAD_CONST", "LOAD_SMALL", "STORE", "UNARY")


def solver_of_function(given: Any, function: Callable[..., object]) -> Solver:
    is_partial = isinstance(given, functools.partial)
    while isinstance(given, functools.partial):
        given = given.func
    name = getattr(given, "__name__", None)
    name = clipped(name if isinstance(name, str) else type(given).__name__, 40)
    packed, codes = _packed(function, sys.modules.get(getattr(given, "__module__", None) or ""))

    by_file: dict[str, list[CodeType]] = {}
    for code in codes:
        if not _is_library(code.co_filename):
            by_file.setdefault(code.co_filename, []).append(code)
    # The file with the most code keeps its line numbers.
    files = sorted(by_file, key=lambda file: -sum(len(code.co_code) for code in by_file[file]))
    lines: list[str] = []
    shifted: list[tuple[CodeType, int]] = []
    origins: Origins = {}
    for file in files:
        kept, spans = _definitions(file, by_file[file])
        if spans:
            skipped = min(span[0] for _, span in spans) if lines else 0
            skipped = next((at for at, line in enumerate(kept[:skipped]) if line), 0)
            lines += [""] * bool(lines)
            shift = len(lines) - skipped
            shifted += ((code, shift) for code in by_file[file])
            origins.update((number + shift, (owner, number)) for owner, span in spans for number in span)
            lines += kept[skipped:]
    text = "".join(f"{line}\n" for line in lines)
    places = dict(_places(text, shifted))
    if not places:
        return Solver(name, "", packed=packed)
    return Solver(
        name,
        text,
        None if is_partial else getattr(function, "method", name),
        packed=packed,
        places=places,
        own_lines=frozenset(origins),
        origins=origins if len({code.co_filename for code, _ in shifted}) > 1 else {},
        starts=starts_of(text, files),
    )


def _is_library(path: str) -> bool:
    return is_library(path) and os.path.dirname(path) != os.path.dirname(reference.__file__)


def _packed(function: object, home: ModuleType | None) -> tuple[PackedFunction, list[CodeType]]:
    """A module of the user's goes whole, so that each run starts with its globals as they are now."""
    path = getattr(home, "__file__", None)
    is_registered = home and home.__name__ in cloudpickle.list_registry_pickle_by_value()
    if home and path and not _is_library(path) and not is_registered:
        with suppress(Exception):
            cloudpickle.register_pickle_by_value(home)
            try:
                return pack_and_list_code(function)
            finally:
                cloudpickle.unregister_pickle_by_value(home)
    try:
        return pack_and_list_code(function)
    except UnusableSource as error:
        raise arguments.bad_value(f"the solver {error}") from None


def _definitions(file: str, codes: list[CodeType]) -> tuple[list[str], list[tuple[str, range]]]:
    """The file's lines, blank outside the statements that hold the functions, and their names and lines."""
    linecache.checkcache(file)
    lines = [line.rstrip("\r\n") for line in linecache.getlines(file)]
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse("\n".join(lines))
    except (SyntaxError, ValueError):
        return [], []
    starts = {code.co_firstlineno for code in codes}
    kept: set[int] = set()
    spans = []
    for statement in tree.body:
        for node in ast.walk(statement):
            if isinstance(node, ast.FunctionDef | ast.Lambda) and _span(node)[0] in starts:
                kept.update(_span(statement))
                spans.append((getattr(node, "name", "lambda"), _span(node)))
                if isinstance(statement, ast.ClassDef):
                    spans.append((statement.name, range(statement.lineno, statement.lineno + 1)))
    last = max(kept, default=0)
    return [line if number in kept else "" for number, line in enumerate(lines[:last], 1)], spans


def _span(node: ast.stmt | ast.expr) -> range:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or first) + 1)


def _places(text: str, shifted: list[tuple[CodeType, int]]) -> Iterator[tuple[object, tuple[str, int]]]:
    """A function whose file has been edited since it was loaded gets no place."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            functions = functions_in(compiled(text, FILENAME, ()))
    except SyntaxError:
        return
    for code, shift in shifted:
        for place, twin in functions.items():
            is_there = (twin.co_name, twin.co_firstlineno) == (code.co_name, code.co_firstlineno + shift)
            if is_there and _meaning(twin) == _meaning(code):
                yield fingerprint(code), place


def _meaning(code: CodeType) -> object:
    """Annotations of inner functions are left out, since `from __future__` changes their code."""
    inner = [_meaning(value) for value in code.co_consts if inspect.iscode(value)]
    if inner:
        return code.co_varnames, code.co_freevars, inner
    steps = dis.get_instructions(code)
    telling = [(step.opname, repr(step.argval)) for step in steps if step.opname.startswith(_TELLING)]
    return code.co_varnames, code.co_freevars, code.co_names, telling
