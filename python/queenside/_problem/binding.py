"""A user's test, with the names that it reads bound as they were when its rule was added."""

from __future__ import annotations

import builtins
import dis
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from types import BuiltinFunctionType, CellType, CodeType, FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from queenside._support.machine import is_library

#: The names that lead from a test to a value, such as ("helper", "limit").
Path = tuple[str, ...]

_SCALARS = frozenset([bool, bytes, complex, float, int, range, str, type(None)])
_PURE_MODULES = ("math", "operator", "_operator", "itertools")
#: With these, a test can read a global that its code does not name.
_FINDS_NAMES = frozenset(["eval", "exec", "globals"])
_READS_THE_WORLD = _FINDS_NAMES | {"__import__", "input", "open"}


class BoundTest:
    """`call` is a copy of `function`, and of the user's helpers that it reaches, with cells and globals
    of their own. A name that does not exist yet, or that the test assigns to, stays the user's."""

    def __init__(self, function: Callable[..., object], saved: Mapping[Path, object] | None = None) -> None:
        self.function, self._saved = function, saved or {}
        self._assigned: set[object] = set()
        self._bind()
        if self._assigned:  # only now is it known which names must be left alone
            self._bind()

    @property
    def identity(self) -> tuple[int, ...]:
        """It is the same for tests that are sure to give the same answers."""
        return id(self.function), *map(id, self._values.values())

    def to_save(self) -> dict[Path, object]:
        """What a pickle must hold. Other values, which may not pickle, are found again by name."""
        now = BoundTest(self.function)._values  # noqa: SLF001
        return {
            path: value
            for path, value in self._values.items()
            if is_fixed(value) or now.get(path) is not value
        }

    def _bind(self) -> None:
        #: Whether its answers depend on its arguments alone.
        self.is_pure = True
        self._values: dict[Path, object] = {}
        self._copies: dict[int, FunctionType] = {}
        self._scopes: dict[int, dict[str, Any]] = {}
        self._live: list[tuple[dict[str, Any], dict[str, Any], str]] = []
        function = self.function
        if type(method := type(function).__call__) is FunctionType:
            function = MethodType(method, function)
        self._copy = self._bound(function, ())
        self.call: Callable[..., object] = self._call_with_live_names if self._live else self._copy

    def _call_with_live_names(self, *values: object) -> object:
        for module, scope, name in self._live:
            if name in module:
                scope[name] = module[name]
        try:
            return self._copy(*values)
        finally:
            for module, scope, name in self._live:
                if name in scope and (id(module), name) in self._assigned:
                    module[name] = scope[name]

    def _held(self, value: object, path: Path) -> Any:
        value = self._values[path] = self._saved.get(path, value)
        return self._bound(value, path)

    def _bound(self, value: Any, path: Path) -> Any:
        if type(value) is FunctionType and not (path and is_library(value.__code__.co_filename)):
            return self._copies.get(id(value)) or self._copy_of(value, path)
        if type(value) is MethodType:
            self.is_pure = False
            return MethodType(self._bound(value.__func__, path), value.__self__)
        if type(value) is partial:
            given = (self._bound(each, (*path, str(at))) for at, each in enumerate(value.args))
            named = {name: self._bound(each, (*path, name)) for name, each in value.keywords.items()}
            return partial(self._bound(value.func, path), *given, **named)
        self.is_pure &= is_fixed(value) or _is_pure_tool(value)
        return value

    def _copy_of(self, function: FunctionType, path: Path) -> FunctionType:
        code, module, uses = function.__code__, function.__globals__, _uses(function.__code__)
        self.is_pure &= not (uses.imports or function.__dict__ or uses.read & _READS_THE_WORLD)
        scope = self._scopes.setdefault(id(module), {"__builtins__": module.get("__builtins__", builtins)})
        cells = dict(zip(code.co_freevars, function.__closure__ or (), strict=True))
        self._assigned.update(id(cells[name]) for name in uses.assigned_cells & cells.keys())
        self._assigned.update((id(module), name) for name in uses.assigned)
        contents = {}
        for name, cell in cells.items():
            with suppress(ValueError):  # it has no value yet
                if id(cell) not in self._assigned:
                    contents[name], cells[name] = cell.cell_contents, CellType()
        self.is_pure &= len(contents) == len(cells)

        # The copy comes before its values, because a helper may call itself.
        copy = self._copies[id(function)] = FunctionType(
            code, scope, function.__name__, None, (*cells.values(),)
        )
        copy.__dict__ = function.__dict__
        for name, value in contents.items():
            cells[name].cell_contents = self._held(value, (*path, name))
        copy.__defaults__ = tuple(self._bound(each, (*path, "=")) for each in function.__defaults__ or ())
        copy.__kwdefaults__ = {
            name: self._bound(each, (*path, name)) for name, each in (function.__kwdefaults__ or {}).items()
        }
        scope.update((name, module[name]) for name in ("__name__", "__package__") if name in module)
        if uses.read & _FINDS_NAMES:
            scope.update({**module, **scope})
        for name in sorted(uses.read | uses.assigned):
            if (id(module), name) in self._assigned or not (name in module or hasattr(builtins, name)):
                self._live.append((module, scope, name))
                self.is_pure = False
            elif name in module:
                scope[name] = self._held(module[name], (*path, name))
        return copy


def is_fixed(value: Any) -> bool:
    """Whether it is plain data that can never change."""
    return type(value) in _SCALARS or (type(value) in (tuple, frozenset) and all(map(is_fixed, value)))


def _is_pure_tool(value: object) -> bool:
    if type(value) is BuiltinFunctionType:
        value = value.__self__
    return type(value) is ModuleType and value.__name__ in _PURE_MODULES


class _Uses(NamedTuple):
    read: frozenset[str]
    assigned: frozenset[str]
    assigned_cells: frozenset[str]
    imports: bool


@lru_cache(maxsize=1024)
def _uses(code: CodeType) -> _Uses:
    steps = [*_instructions(code)]

    def names(*operations: str) -> frozenset[str]:
        return frozenset(step.argval for step in steps if step.opname in operations)

    return _Uses(
        names("LOAD_GLOBAL", "LOAD_NAME"),
        names("STORE_GLOBAL", "DELETE_GLOBAL"),
        names("STORE_DEREF", "DELETE_DEREF"),
        bool(names("IMPORT_NAME")),
    )


def _instructions(code: CodeType, shadowed: frozenset[str] = frozenset()) -> Iterator[dis.Instruction]:
    """With those of the functions inside it, but not those about their own cells."""
    shadowed |= {*code.co_cellvars} - {*code.co_freevars}
    for step in dis.get_instructions(code):
        if not (step.opname.endswith("_DEREF") and step.argval in shadowed):
            yield step
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from _instructions(constant, shadowed)
