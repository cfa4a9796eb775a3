"""Runs a solver with its hooks on. Each hook is given the number of its site."""

from __future__ import annotations

import builtins
import gc
import operator
import sys
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from types import CodeType, FrameType
from typing import Any

from queenside._explain.alarm import Interrupted
from queenside._explain.record.instrumenting import HOOKS, Program
from queenside._explain.record.log import Access, Event, Log, Scope, Site
from queenside._explain.runner import Run, Runner

#: By the index of an event, what to do with the solver's frame then.
Probes = Mapping[int, Callable[[FrameType], object]]

_COLLECTIONS = (set, list, dict, deque, tuple, frozenset)
_LARGEST_COLLECTION = 200
_frame = sys._getframe  # noqa: SLF001


class Hooks:
    def __init__(self, sites: Sequence[Site], most_events: int, probes: Probes) -> None:
        self.events: list[Event] = []
        self._sites, self._most_events, self._probes = sites, most_events, probes
        self._top = Scope(sites[0], None, 0, {})
        self.scopes = [self._top]
        self._calls: dict[FrameType, Scope] = {}
        self._changing: dict[tuple[int, Scope], tuple[Any, object, object]] = {}

    def _call_of(self, frame: FrameType | None) -> Scope:
        """A comprehension may have a frame of its own, but it belongs to the call around it."""
        while frame is not None:
            if frame in self._calls:
                return self._calls[frame]
            frame = frame.f_back
        return self._top

    def _move(self, site: Site, frame: FrameType) -> Scope:
        call = self._calls.get(frame) or self._call_of(frame)
        scope = call.current = call.turns.get(site.loop, call) if site.loop else call
        return scope

    def _add(self, site: Site, scope: Scope, value: object, frame: FrameType) -> None:
        index = len(self.events)
        if index >= self._most_events:
            raise Interrupted
        scope.end = index
        self.events.append(Event(site, scope, value))
        if index in self._probes:
            self._probes[index](frame)

    def _open(self, site: Site, parent: Scope, names: Sequence[str], values: Sequence[object]) -> Scope:
        scope = Scope(site, parent, len(self.events), dict(zip(names, map(_plain, values), strict=True)))
        self.scopes.append(scope)
        return scope

    def enter(self, number: int, names: Sequence[str], values: Sequence[object]) -> None:
        site, frame = self._sites[number], _frame(1)
        call = self._calls[frame] = self._open(site, self._call_of(frame.f_back).current, names, values)
        self._add(site, call, None, frame)

    def leave(self, value: object = None) -> object:
        self._calls.pop(_frame(1), None)
        return value

    def turn(self, number: int, names: Sequence[str], values: Sequence[object]) -> bool:
        site, frame = self._sites[number], _frame(1)
        turn = self._open(site, self._move(site, frame), names, values)
        turn.call.turns[site] = turn.call.current = turn
        self._add(site, turn, None, frame)
        return True

    def reach(self, number: int) -> None:
        site, frame = self._sites[number], _frame(1)
        self._add(site, self._move(site, frame), None, frame)

    def resume(self, number: int, value: object) -> object:
        """After a comprehension, the call is no longer in its last turn."""
        self._move(self._sites[number], _frame(1))
        return value

    def test(self, number: int, value: Any) -> object:
        site, frame = self._sites[number], _frame(1)
        is_known = value is None or isinstance(value, (int, str, *_COLLECTIONS)) or _is_scalar(value)
        self._add(site, self._move(site, frame), bool(value) if is_known else None, frame)
        return value

    def give(self, number: int, value: object) -> object:
        site, frame = self._sites[number], _frame(1)
        self._add(site, self._move(site, frame), _plain(value), frame)
        return value

    def assigned(self, number: int, name: str, value: object) -> None:
        site, frame = self._sites[number], _frame(1)
        scope = self._move(site, frame)
        scope.values.setdefault(name, _plain(value))
        self._add(site, scope, _plain(value), frame)

    def look(self, number: int, container: Any, key: Any) -> None:
        """Just before `container[key]`, which the solver then works out itself."""
        site, frame = self._sites[number], _frame(1)
        value = _item(container, key)
        if value is not None:
            read = Access(container, _key(container, key), False, value, None, site.node.value)
            self._add(site, self._move(site, frame), read, frame)

    def look_for(self, number: int, member: object, container: Any) -> None:
        site, frame = self._sites[number], _frame(1)
        key = _plain(member)
        if key is not None and (members := _members(container)) is not None:
            read = Access(container, key, True, key in members, None, site.node.comparators[0])
            self._add(site, self._move(site, frame), read, frame)

    def before_change(self, number: int, container: Any, *key: object) -> None:
        """With no key, it is the members that may change."""
        before = _item(container, key[0]) if key else _members(container)
        self._changing[number, self._call_of(_frame(1))] = container, key, before

    def after_change(self, number: int, name: str) -> None:
        site, frame = self._sites[number], _frame(1)
        scope = self._move(site, frame)
        change: Any = self._changing.pop((number, scope.call), None)
        if change is None:
            return
        container, key, before = change
        if key:
            value = _item(container, key[0])
            scope.values.setdefault(name, value)
            write = Access(container, _key(container, key[0]), False, value, before, site.node.value)
            self._add(site, scope, write, frame)
        elif before is not None and (after := _members(container)) is not None:
            for member in before ^ after:
                write = Access(
                    container, member, True, member in after, member in before, site.node.func.value
                )
                self._add(site, scope, write, frame)


def _is_scalar(value: object) -> bool:
    return type(value).__module__ == "numpy" and getattr(value, "ndim", None) == 0


def _plain(value: Any) -> Any:
    """A small value that will not change, or None for any other."""
    kind = type(value)
    if kind is int or kind is bool or (kind is str and len(value) < 40):
        return value
    if (kind is tuple or kind is list) and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return (*value,)
    return value.item() if _is_scalar(value) else None


def _item(container: Any, key: Any) -> Any:
    if isinstance(container, dict):
        return _plain(dict.get(container, key)) if _plain(key) is not None and type(key) is not list else None
    if isinstance(container, list | bytearray) or type(container).__name__ in ("array", "ndarray"):
        with suppress(IndexError, TypeError):
            value = container[key]
            return None if type(value) is list else _plain(value)
    return None


def _key(container: Any, key: Any) -> object:
    if isinstance(container, dict) or not hasattr(type(key), "__index__"):
        return _plain(key)
    with suppress(TypeError, ZeroDivisionError):
        return operator.index(key) % len(container)
    return None


def _members(container: Any) -> set[object] | None:
    if type(container) not in _COLLECTIONS or len(container) > _LARGEST_COLLECTION:
        return None
    return set(map(_plain, container)) - {None}


#: Enough for the whole of a usual search of n = 7.
MOST_EVENTS = 150_000


class Recorder:
    def __init__(self, runner: Runner, with_reads: bool) -> None:
        """Reads are half of all events, and only the search for a mark needs them."""
        self._runner = runner
        self.program = Program(runner.solver.text, runner.solver.shape.left_out, with_reads)

    def record(
        self,
        n: int,
        code: CodeType | None = None,
        most_events: int = MOST_EVENTS,
        probes: Probes | None = None,
        seconds: float = 3.0,
    ) -> tuple[Log, Run]:
        """`code` is from `Program.instrumented`; by default it is `Program.code`."""
        hooks = vars(builtins)[HOOKS] = Hooks(self.program.sites, most_events, probes or {})
        gc.disable()  # the log is no garbage, and looking through it would double the time
        try:
            run = self._runner.run(n, seconds, code or self.program.code)
        finally:
            gc.freeze()
            gc.enable()
        if hooks.scopes[-1].start == len(hooks.events) > 0:
            hooks.scopes.pop()  # it was stopped before its first event
        for scope in reversed(hooks.scopes):
            if scope.parent is not None:
                scope.parent.end = max(scope.parent.end, scope.end)
        return Log(n, hooks.events, hooks.scopes, run.error is None, run.answer), run
