"""Noticing a test that reads a loop's variable, and so would see only its last value."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from types import FunctionType
from typing import Any


def changed_name(test: object, memo: dict[Hashable, Any]) -> str | None:
    """A name that an earlier test from the same source reads, and that has changed since. It is said once."""
    if type(test) is not FunctionType:
        return None
    key = "reads", test.__code__
    if key not in memo:
        memo[key] = test, _outer_values(test)
    first = memo[key]
    if first is None or first[0] is test:
        return None
    earlier, then = first
    now = _outer_values(earlier)
    for name, value in then.items():
        if now.get(name, value) is not value and _is_read(earlier, name):
            memo[key] = None
            return str(name)
    return None


def _outer_values(function: FunctionType) -> dict[str, object]:
    code, module = function.__code__, function.__globals__
    values = {name: module[name] for name in code.co_names if name in module}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            values[name] = cell.cell_contents
    return values


def _is_read(function: FunctionType, name: str) -> bool:
    """`co_names` has the names of attributes too, and a test may keep a tally of its own."""
    import dis

    uses = {each.opname for each in dis.get_instructions(function) if each.argval == name}
    return bool(uses & {"LOAD_GLOBAL", "LOAD_DEREF"}) and not uses & {"STORE_GLOBAL", "STORE_DEREF"}
