"""Runs a solver with its hooks on."""

from __future__ import annotations

import builtins
import gc
from types import CodeType

from queenside._explain.recording.hooks import Hooks, Probes
from queenside._explain.recording.instrumenting import HOOKS, Program
from queenside._explain.recording.log import Log
from queenside._explain.running.runner import Run, Runner

#: Enough for the whole of a usual search of n = 7.
MOST_EVENTS = 150_000


class Recorder:
    def __init__(self, runner: Runner, with_reads: bool) -> None:
        """Reads are half of all events, and only the search for a mark needs them."""
        self._runner = runner
        self.program = Program(runner.solver.text, runner.solver.left_out, with_reads)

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
