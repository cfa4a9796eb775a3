"""A user's test, with the names that it reads bound as they were when its rule was added."""

from __future__ import annotations

import builtins
import dis
import gc
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice
from threading import RLock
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
#: Each rule may read the same large table, so functions are looked for only this deep, among this many
#: items, and past this many objects in a row that hold none.
_DEEPEST, _MOST_ITEMS, _PATIENCE = 4, 1_000, 32
_OF_A_MODULE = ("__builtins__", "__name__", "__package__")
_METHODS = (FunctionType, classmethod, property, staticmethod)
_LENDING = RLock()


class _Scope(dict[str, Any]):
    """The globals of a copy. A name that is not bound here is looked up in the user's own."""

    module: dict[str, Any]

    def __missing__(self, name: str) -> Any:
        return self.module[name]


class BoundTest:
    """`call` is a copy of `function`, and of the user's helpers that it reaches, with cells and globals
    of their own. A name that does not exist yet, or that the test assigns to, stays the user's.

    A function that assigns to a global, or that is inside an object, cannot be copied. For the length of
    a call, it is lent the old value of each name that has changed.
    """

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
        self._uncopied: set[FunctionType] = set()
        self._loans: list[tuple[Callable[[], object], Callable[[object], None], object]] = []
        function = self.function
        if type(method := type(function).__call__) is FunctionType:
            function = MethodType(method, function)
        self._copy = self._bound(function, ())
        self.call: Callable[..., object] = self._call_with_loans if self._loans else self._copy

    def _call_with_loans(self, *values: object) -> object:
        with _LENDING:
            changed = [(put, old, now) for get, put, old in self._loans if (now := get()) is not old]
            try:
                for put, old, _ in changed:
                    put(old)
                return self._copy(*values)
            finally:
                for put, _, now in changed:
                    put(now)

    def _lend_within(self, value: Any, path: Path, depth: int = _DEEPEST) -> None:
        if type(value) is FunctionType:
            if value not in self._uncopied and not is_library(value.__code__.co_filename):
                self._lend_to(value, (*path, str(len(self._uncopied))))
        elif isinstance(value, type):
            for member in _members_of(value):
                if type(member) in _METHODS:
                    self._lend_within(member, path, 1)
        elif depth and not isinstance(value, ModuleType):
            is_container = isinstance(value, list | tuple | set | frozenset | dict)
            parts = value.values() if isinstance(value, dict) else value
            idle = 0
            # Numbers and text are not tracked, and hold no function.
            for part in filter(
                gc.is_tracked, islice(parts if is_container else gc.get_referents(value), _MOST_ITEMS)
            ):
                before = len(self._uncopied)
                self._lend_within(part, path, depth - 1)
                idle = 0 if len(self._uncopied) > before else idle + 1
                if idle == _PATIENCE:
                    break

    def _lend_to(self, function: FunctionType, path: Path) -> None:
        self._uncopied.add(function)
        module, uses, cells = function.__globals__, _uses(function.__code__), self._cells_of(function)
        places: dict[str, Any] = {
            name: (partial(getattr, cell, "cell_contents"), partial(setattr, cell, "cell_contents"))
            for name, cell in cells.items()
            if id(cell) not in self._assigned and cell != CellType()
        }
        for name in sorted(uses.read & module.keys()):
            if (id(module), name) not in self._assigned:
                places[name] = partial(module.get, name, module[name]), partial(module.__setitem__, name)
        for name, (get, put) in places.items():
            value = self._values[(*path, name)] = self._saved.get((*path, name), get())
            self._loans.append((get, put, value))
            self._lend_within(value, (*path, name))

    def _cells_of(self, function: FunctionType) -> dict[str, CellType]:
        """It also notes the names that the function assigns to."""
        uses = _uses(function.__code__)
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        self._assigned.update(id(cells[name]) for name in uses.assigned_cells & cells.keys())
        self._assigned.update((id(function.__globals__), name) for name in uses.assigned)
        return cells

    def _held(self, value: object, path: Path) -> Any:
        value = self._values[path] = self._saved.get(path, value)
        return self._bound(value, path)

    def _bound(self, value: Any, path: Path) -> Any:
        is_own = type(value) is FunctionType and not (path and is_library(value.__code__.co_filename))
        if is_own and not _uses(value.__code__).assigned:
            return self._copies.get(id(value)) or self._copy_of(value, path)
        if type(value) is MethodType:
            self.is_pure = False
            self._lend_within(value.__self__, path)
            return MethodType(self._bound(value.__func__, path), value.__self__)
        if type(value) is partial:
            given = (self._bound(each, (*path, str(at))) for at, each in enumerate(value.args))
            named = {name: self._bound(each, (*path, name)) for name, each in value.keywords.items()}
            return partial(self._bound(value.func, path), *given, **named)
        if not (is_fixed(value) or _is_pure_tool(value)):
            self.is_pure = False
            self._lend_within(value, path)
        return value

    def _copy_of(self, function: FunctionType, path: Path) -> FunctionType:
        code, module, uses = function.__code__, function.__globals__, _uses(function.__code__)
        self.is_pure &= not (uses.imports or function.__dict__ or uses.read & _READS_THE_WORLD)
        cells, names = self._cells_of(function), sorted(uses.read)
        if uses.read & _FINDS_NAMES:
            names = [*{**module, **dict.fromkeys(names)}]
        bound = [
            name
            for name in names
            if (id(module), name) not in self._assigned and (name in module or hasattr(builtins, name))
        ]
        scope: dict[str, Any] = {}
        if len(bound) < len(names):
            scope = _Scope()
            scope.module, self.is_pure = module, False
        scope.update((name, module[name]) for name in _OF_A_MODULE if name in module)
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
        for name in bound:
            if name not in module:
                scope[name] = getattr(builtins, name)
            else:
                scope[name] = self._held(module[name], (*path, name)) if name in uses.read else module[name]
        return copy


def _members_of(cls: type) -> Iterator[object]:
    for base in cls.__mro__[:-1]:
        if not is_library(getattr(sys.modules.get(base.__module__), "__file__", None) or ""):
            yield from vars(base).values()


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
