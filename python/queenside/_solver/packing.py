"""Packing a function for another process, even one from a notebook's cell."""

from __future__ import annotations

import functools
import io
import linecache
import marshal
import pickle
import sys
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType
from typing import Any

import cloudpickle

_CACHED_FUNCTION = type(functools.lru_cache(len))
_waiting_for_numba: list[tuple[Any, list[Any]]] = []


@dataclass(frozen=True)
class PackedFunction:
    """A function, with the source of any notebook cell that it came from."""

    pickled: bytes
    sources: dict[str, list[str]]
    recursion_limit: int


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.codes: list[CodeType] = []

    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, _CACHED_FUNCTION) and not _can_be_imported(value):
            # cloudpickle would send its name alone, which means nothing in another process.
            return _cached_afresh, (value.__wrapped__, value.cache_parameters())
        if type(value).__name__ == "CPUDispatcher" and value.signatures and not value._can_compile:  # noqa: SLF001
            # Numba would compile it as it arrives, before the name by which it calls itself is set.
            return _compiled_later, (
                value.py_func,
                value.targetoptions,
                value.locals,
                value.nopython_signatures,
            )
        if isinstance(value, CodeType):
            # cloudpickle would blank the file's name, and tracebacks would lose their lines.
            self.codes.append(value)
            return marshal.loads, (marshal.dumps(value),)
        return super().reducer_override(value)


def _can_be_imported(function: Any) -> bool:
    home = sys.modules.get(function.__module__)
    return function.__module__ != "__main__" and getattr(home, function.__qualname__, None) is function


def _cached_afresh(function: Callable[..., Any], parameters: dict[str, Any]) -> Any:
    return functools.lru_cache(**parameters)(function)


def _compiled_later(function: Any, options: dict[str, Any], types: Any, signatures: list[Any]) -> Any:
    import numba

    dispatcher = numba.jit(locals=types, **options)(function)
    _waiting_for_numba.append((dispatcher, signatures))
    return dispatcher


def pack(function: object) -> PackedFunction:
    return pack_and_list_code(function)[0]


def pack_and_list_code(function: object) -> tuple[PackedFunction, list[CodeType]]:
    """The list has the code of each function that is sent whole, and not by its name."""
    file = io.BytesIO()
    pickler = _Pickler(file)
    pickler.dump(function)
    # A cell's source is in no file, only in this cache, and a traceback needs it.
    entries = {code.co_filename: linecache.cache.get(code.co_filename, ()) for code in pickler.codes}
    sources = {name: [*entry[2]] for name, entry in entries.items() if len(entry) == 4 and entry[1] is None}
    return PackedFunction(file.getvalue(), sources, sys.getrecursionlimit()), pickler.codes


class _Unpickler(pickle.Unpickler):
    load_code: Callable[[bytes], CodeType]

    def find_class(self, module: str, name: str) -> Any:
        return self.load_code if (module, name) == ("marshal", "loads") else super().find_class(module, name)


def unpack(packed: PackedFunction, load_code: Callable[[bytes], CodeType] = marshal.loads) -> Any:
    """`load_code` may give each function other code than it was packed with."""
    sys.setrecursionlimit(packed.recursion_limit)
    for name, source in packed.sources.items():
        linecache.cache[name] = (sum(map(len, source)), None, source, name)
    unpickler = _Unpickler(io.BytesIO(packed.pickled))
    unpickler.load_code = load_code
    function = unpickler.load()
    for dispatcher, signatures in _waiting_for_numba:
        for signature in signatures:
            dispatcher.compile(signature)
        dispatcher.disable_compile()
    _waiting_for_numba.clear()
    return function
