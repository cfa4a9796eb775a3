"""What a solver keeps between calls: its globals, and the attributes of its classes."""

from __future__ import annotations

import ast
import linecache
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from types import FunctionType
from typing import Any

from queenside._explain.job import FILENAME, Start
from queenside._explain.record import syntax
from queenside._support.shown_values import is_search_data, shown_value

_MAKERS = {
    "Counter",
    "bytearray",
    "defaultdict",
    "deque",
    "dict",
    "full",
    "len",
    "list",
    "range",
    "set",
    "zeros",
}


def starts_of(text: str, files: Sequence[str]) -> tuple[Start, ...]:
    """For each name that `text` changes, the last plain statement that sets it, in its file or a cell."""
    changed = {*_changed_names(ast.parse(text))}
    cells = [name for name, entry in [*linecache.cache.items()] if len(entry) == 4 and entry[1] is None]
    last: dict[tuple[str, str], ast.stmt] = {}
    for file in cells if {*files} <= {*cells} else files:
        with suppress(SyntaxError, ValueError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            body = ast.parse("".join(linecache.getlines(file))).body
            for owner, statements in (
                ("", body),
                *((each.name, each.body) for each in body if isinstance(each, ast.ClassDef)),
            ):
                for node in statements:
                    last |= {
                        (owner, name): node
                        for name in map(ast.unparse, syntax.targets_of(node))
                        if name in changed
                    }
    names: dict[tuple[str, ast.stmt], list[str]] = {}
    for (owner, name), node in last.items():
        calls = (syntax.called_name(each) for each in ast.walk(node) if isinstance(each, ast.Call))
        if isinstance(node, ast.Assign | ast.AnnAssign) and _MAKERS.issuperset(calls):
            names.setdefault((owner, node), []).append(name)
    return tuple(Start(owner, (*its_names,), ast.unparse(node)) for (owner, node), its_names in names.items())


def _changed_names(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        places: list[Any] = [each for each in syntax.targets_of(node) if not isinstance(each, ast.Name)]
        if isinstance(node, ast.Global):
            yield from node.names
        elif isinstance(node, ast.Call) and syntax.called_name(node) in syntax.CHANGING_METHODS:
            places.append(getattr(node.func, "value", None))
        for place in places:
            while isinstance(place, ast.Subscript):
                place = place.value
            yield getattr(place, "id", "") or getattr(place, "attr", "")


class State:
    """Of a solver that has just been loaded. `parts` has its functions and classes, among other things."""

    def __init__(self, parts: Iterable[object]) -> None:
        parts = [*parts]
        self._classes = {each.__name__: each for each in parts if isinstance(each, type)}
        parts += (value for each in self._classes.values() for value in vars(each).values())
        own = (each for each in parts if type(each) is FunctionType and each.__code__.co_filename == FILENAME)
        self._modules = [*{id(each.__globals__): each.__globals__ for each in own}.values()]

    def values(self) -> dict[str, str]:
        pairs = [pair for module in self._modules for pair in module.items()]
        pairs += (
            (f"{owner}.{name}", each)
            for owner, cls in self._classes.items()
            for name, each in vars(cls).items()
        )
        return {
            name: shown_value(each, 10_000)
            for name, each in pairs
            if is_search_data(each) and "__" not in name
        }

    def start_afresh(self, starts: Iterable[Start]) -> None:
        for owner, names, statement in starts:
            for module in self._modules:
                with suppress(Exception):  # it may need a name that the solver does not
                    exec(statement, fresh := {**module})
                    for name in names:
                        if owner:
                            setattr(self._classes[owner], name, fresh[name])
                        elif name in module:
                            module[name] = fresh[name]


def changes(before: dict[str, str], after: dict[str, str]) -> dict[str, tuple[str, str]]:
    return {name: (before[name], value) for name, value in after.items() if before.get(name, value) != value}
