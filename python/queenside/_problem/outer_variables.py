"""Noticing that a variable which a test reads from outside has changed, as a loop's variable does."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any


class OuterVariables:
    """As they are now. A change inside one of them, such as a list's new item, is not seen."""

    __slots__ = ("_test", "_then")

    def __init__(self, test: object) -> None:
        self._test, self._then = test, _values(test)

    def changed(self) -> list[str]:
        now = _values(self._test)
        others = (name for name, value in self._then.items() if now.get(name, value) is not value)
        return [name for name in others if _is_only_read(self._test, name)]


def changed_in_a_loop(test: object, memo: dict[Hashable, Any]) -> list[str]:
    """What an earlier test from the same source reads, and has changed since. It is said once."""
    if type(test) is not FunctionType:
        return []
    key = "reads", test.__code__
    if key not in memo:
        memo[key] = OuterVariables(test)
    elif memo[key] and (names := memo[key].changed()):
        memo[key] = None
        return list(names)
    return []


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield from _with_inner(constant)


def _values(test: object) -> dict[str, object]:
    if type(test) is not FunctionType:
        return {}
    code, module = test.__code__, test.__globals__
    values = {name: module[name] for each in _with_inner(code) for name in each.co_names if name in module}
    for name, cell in zip(code.co_freevars, test.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            values[name] = cell.cell_contents
    return values


def _is_only_read(test: Any, name: str) -> bool:
    """`co_names` has the names of attributes too, and a test may keep a tally of its own."""
    import dis

    steps = (step for code in _with_inner(test.__code__) for step in dis.get_instructions(code))
    uses = {step.opname for step in steps if step.argval == name}
    return bool(uses & {"LOAD_GLOBAL", "LOAD_DEREF"}) and not uses & {"STORE_GLOBAL", "STORE_DEREF"}
