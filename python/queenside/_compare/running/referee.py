"""The process that runs the contenders one after another, and leaves none behind.

It is a process of its own so that it can still clean up when the caller has been killed.
"""

from __future__ import annotations

import _thread
import json
import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import traceback
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict, replace

import psutil

from queenside._compare.judging import schedule
from queenside._compare.loading.contenders import Entry, NotRunnable
from queenside._compare.rows import Cause, Row
from queenside._compare.running import processes
from queenside._compare.running.function_timer import FunctionTimer
from queenside._compare.running.outcomes import CannotRun
from queenside._compare.running.problem_timer import ProblemTimer
from queenside._compare.running.program_timer import ProgramTimer
from queenside._compare.running.protocol import Match, send
from queenside._solver.languages import Limits
from queenside._solver.packing import PackedFunction

#: In a shorter run, the clocks are too coarse to show a busy machine.
_SHORTEST_TELLING_SECONDS = 0.05
_scratch_folders: list[str] = []


def main() -> None:
    signal.signal(signal.SIGTERM, _leave)
    processes.adopt_orphans()
    try:
        match = pickle.load(sys.stdin.buffer)
        _scratch_folders.append(match.scratch)
        processes.group_listeners.append(lambda group: _tell(group=group))
        threading.Thread(target=_await_hang_up, daemon=True).start()
        if sys.platform != "win32":
            threading.Thread(target=_await_death, args=(match.caller,), daemon=True).start()
        for entry in match.entries:
            rows = _run(entry, match)
            if entry.retry and schedule.was_too_slow(rows):
                _run(entry.retry, match)
        _tell(finished=True)
    except (BrokenPipeError, EOFError, pickle.UnpicklingError):
        pass  # the caller is gone
    except Exception:
        _tell(failure=traceback.format_exc())
    finally:
        _leave()


def _tell(**message: object) -> None:
    send(sys.stdout.buffer, json.dumps(message))


def _await_hang_up() -> None:
    os.read(0, 1)
    _thread.interrupt_main(signal.SIGTERM)


def _await_death(caller: int) -> None:
    """The pipe does not close while a fork of the caller still holds it."""
    with suppress(psutil.Error):
        process = psutil.Process(caller)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            threading.Event().wait(0.5)
    _thread.interrupt_main(signal.SIGTERM)


def _leave(*_: object) -> None:
    signal.signal(signal.SIGTERM, lambda *_: None)
    processes.kill_family()
    for folder in _scratch_folders:
        shutil.rmtree(folder, ignore_errors=True)
    os._exit(0)


def _run(entry: Entry, match: Match) -> list[Row]:
    rows = []
    for row in _rows(entry, match):
        _tell(row=asdict(row))
        rows.append(row)
    return rows


def _rows(entry: Entry, match: Match) -> Iterator[Row]:
    contender, sizes = entry.contender, match.sizes
    if isinstance(code := entry.code, NotRunnable):
        yield Row(contender.name, sizes[0], code.verdict, code.detail, cause=code.cause)
        reason = code.detail if code.verdict == "skipped" else "it could not be started"
        yield from (Row(contender.name, n, "skipped", reason) for n in sizes[1:])
        return
    rows: list[Row] = []
    reason = ""
    cause: Cause | None = None
    with closing(_timer(entry, match)) as timer:
        for index, n in enumerate(sizes):
            if match.may_drop and not reason:
                reason, cause = schedule.reason_to_stop(contender, rows, n)
            if reason:
                yield Row(contender.name, n, "skipped", reason, cause=cause)
                continue
            try:
                row = timer.measure(n, sizes[index + 1 :])
            except CannotRun as failure:
                row, reason = failure.outcome.as_row(contender.name, n), "it could not be started"
            if row.verdict in ("timeout", "memory") and not reason:
                reason = f"it ran out of {'time' if row.verdict == 'timeout' else 'memory'} at n = {n}"
            rows.append(replace(row, busy=_was_starved(row, contender.used)))
            yield rows[-1]


def _timer(entry: Entry, match: Match) -> FunctionTimer | ProgramTimer:
    # With no limit, a runaway contender still must not bring the machine down.
    ceiling = psutil.virtual_memory().available // 2
    contender, folder = entry.contender, tempfile.mkdtemp(dir=match.scratch)
    limits = Limits(contender.used.seconds, contender.used.memory or ceiling)
    if isinstance(entry.code, PackedFunction):
        timer = ProblemTimer if match.on_problem else FunctionTimer
        return timer(contender, entry.code, limits, ceiling, folder)
    assert not isinstance(entry.code, NotRunnable)
    return ProgramTimer(contender, entry.code, limits, folder, match.judging)


def _was_starved(row: Row, limits: Limits) -> bool:
    seconds = limits.seconds if row.verdict == "timeout" else row.seconds
    if row.cpu_seconds is None or seconds is None or seconds < _SHORTEST_TELLING_SECONDS:
        return False
    return row.cpu_seconds < processes.FAIR_SHARE_OF_CPU * seconds and processes.machine_is_busy()
