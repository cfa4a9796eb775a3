"""The process in which a function is loaded, timed and checked.

Requests come pickled, and replies go back as lines of JSON. Both use private copies of the standard
streams, so nothing that the function prints or reads can pass for one.
"""

from __future__ import annotations

import faulthandler
import io
import json
import os
import pickle
import signal
import sys
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from time import perf_counter, process_time
from types import TracebackType
from typing import Any

from queenside import _native
from queenside._compare.loading.contenders import FunctionInFile
from queenside._compare.running.protocol import peak_memory, send
from queenside._native import decode
from queenside._solver import answers, printed
from queenside._solver.packing import PackedFunction, unpack
from queenside._support.text import clipped

#: A quick call is repeated for this long, within these numbers of runs.
_REPEAT_SECONDS = 0.05
_FEWEST_RUNS, _MOST_RUNS = 3, 200
#: A run that takes longer than this is steady enough to stand alone.
_LONGEST_REPEATED = 0.3

_BATCH = 2_000
_MOST_FRAMES = 1_000
_COMPILERS = ("numba", "jax", "taichi", "torch")


class _NoInput(io.RawIOBase):
    """An empty standard input, which notes that it was read."""

    was_read = False

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: object) -> int:
        self.was_read = True
        return 0


_NO_INPUT = _NoInput()


def wants_another_run(runs: int, elapsed: float) -> bool:
    if runs < _FEWEST_RUNS:
        return elapsed < _LONGEST_REPEATED * runs
    return runs < _MOST_RUNS and elapsed < _REPEAT_SECONDS


def main() -> None:
    serve(load_function, Caller)


def serve(load: Callable[[PackedFunction], Any], caller_class: type[Caller]) -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    packed, output_path = pickle.load(requests)
    os.dup2(os.open(output_path, os.O_RDWR | os.O_APPEND | getattr(os, "O_BINARY", 0)), 1)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_NO_INPUT))
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    faulthandler.enable(all_threads=False)
    if sys.platform != "win32":
        faulthandler.register(signal.SIGUSR1, all_threads=False)  # the referee asks where a slow call is

    def tell(**message: object) -> None:
        _flush()
        send(replies, json.dumps(message))

    began = perf_counter()
    try:
        function = load(packed)
    except BaseException as error:
        tell(state="done", **_failure(error, loading=True))
        function = None
    else:
        compiles = any(name in sys.modules for name in _COMPILERS)
        tell(state="done", verdict="ok", compiles=compiles, seconds=perf_counter() - began)
    caller = caller_class(function, tell)
    while requests.peek(1):
        tell(state="done", **caller.measure(*pickle.load(requests)))


def _flush() -> None:
    for stream in (sys.stdout, sys.__stdout__):
        if stream is not None and not stream.closed:
            stream.flush()


def _take_output() -> str:
    _flush()
    size = os.lseek(1, 0, os.SEEK_END)
    os.lseek(1, 0, os.SEEK_SET)
    return decode(os.read(1, size))


def load_function(packed: PackedFunction) -> Any:
    function = unpack(packed)
    if isinstance(function, FunctionInFile):
        return function.load()
    if getattr(function, "__module__", None) == "__main__":
        # `multiprocessing` looks for the function's helpers there.
        vars(sys.modules["__main__"]).update(getattr(function, "__globals__", {}))
    return function


class Caller:
    is_given_n = True

    def __init__(self, function: Any, tell: Callable[..., None]) -> None:
        self._function = function
        self._tell = tell
        self._report: dict[str, Any] = {}

    def measure(self, n: int, repeat: bool) -> dict[str, Any]:
        report = self._report = {"verdict": "ok", "times": [], "cpu": []}
        try:
            began = perf_counter()
            report["answer"] = self._run(n, self._tell)
            runs = 1
            if repeat and wants_another_run(runs, perf_counter() - began):
                self._tell(state="repeating")
                while wants_another_run(runs, perf_counter() - began):
                    self._run(n, lambda **_: None)
                    runs += 1
        except answers.WrongAnswer as wrong:
            calls = len(report["times"])
            again = f", on call {calls} after a right answer" if calls > 1 else ""
            report.update(verdict="wrong", detail=f"{wrong}{again}", answer=wrong.answer, cause=wrong.cause)
        except BaseException as error:
            self._tell(state="checking")  # a runaway recursion leaves a traceback that is slow to read
            report.update(_failure(error, loading=False, is_given_n=self.is_given_n), times=[], cpu=[])
        return report

    def _timed(self, function: Any, *values: object) -> Any:
        report = self._report
        is_first = not report["times"]
        peak = peak_memory() if is_first else 0
        _flush()
        os.ftruncate(1, 0)
        threads = _native.extra_threads_started()
        processor, start = process_time(), perf_counter()
        result = function(*values)
        seconds, cpu = perf_counter() - start, process_time() - processor
        if is_first:
            report["our_threads"] = 1 + _native.extra_threads_started() - threads
            report["peak"] = new_peak if (new_peak := peak_memory()) > peak else 0
        report["times"].append(seconds)
        report["cpu"].append(cpu)
        return result

    def _run(self, n: int, tell: Callable[..., None]) -> int:
        """One call, timed and checked. `tell` stops the referee's clock while we check."""
        result, report = self._timed(self._function, n), self._report
        if result is None or isinstance(result, bool):
            tell(state="checking")
            total = printed.check_in_place_of_result(n, result, _take_output())
            report.update(listed=True, cause="prints_boards", detail=printed.PRINTS_BOARDS)
            return total
        count = answers.as_count(n, result)
        if count is not None:
            return answers.check_count(n, count)
        report["listed"] = True
        if hasattr(result, "__len__") or not hasattr(result, "__iter__"):
            tell(state="checking")
            return answers.check_listing(n, result)
        listing = answers.Listing(n)
        report["cpu"].clear()  # its work is mixed with our checking
        for batch in self._drain(iter(result)):
            tell(state="checking")
            listing.add_all(batch)
            tell(state="running", ours=listing.weight)
        tell(state="checking")
        return listing.finish()

    def _drain(self, iterator: Iterator[Any]) -> Iterator[list[Any]]:
        """A generator's work happens as it is read, so the reading is on its clock."""
        batch: list[Any] = []
        times, end = self._report["times"], object()
        while True:
            start = perf_counter()
            item = next(iterator, end)
            times[-1] += perf_counter() - start
            if item is end:
                yield batch
                return
            batch.append(answers.snapshot(item))
            if len(batch) == _BATCH:
                yield batch
                batch = []


def _failure(error: BaseException, loading: bool, is_given_n: bool = True) -> dict[str, str]:
    """The error in a line, then the traceback without our own frames."""
    last_steps, step = deque[TracebackType](maxlen=_MOST_FRAMES), error.__traceback__
    while step is not None:
        last_steps.append(step)
        step = step.tb_next
    report = traceback.TracebackException(type(error), error, last_steps[0])
    package = os.path.dirname(_native.__file__)
    ours = os.path.join(package, "_compare"), os.path.join(package, "_solver")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    message = str(error).strip().partition("\n")[0]
    summary = clipped(f"{type(error).__name__}: {message}".removesuffix(": "), 300)
    if not is_given_n:
        pass  # the advice below is for a solver of N-Queens
    elif _NO_INPUT.was_read and isinstance(error, EOFError | ValueError | IndexError):
        summary += " (only a program is given N on standard input: name the file alone, or put the "
        summary += 'reading under `if __name__ == "__main__":`)'
    elif isinstance(error, RecursionError):
        summary += " (the recursion should stop when all n rows are filled)"
    elif isinstance(error, TypeError) and not report.stack and not loading:
        summary += " (a contender is called with n alone: wrap it, as in `lambda n: solve(0, n)`)"
    detail = f"{'could not be loaded: ' if loading else 'raised '}{summary}"
    if report.stack or isinstance(error, SyntaxError):
        detail += "\n" + clipped("".join(report.format()).rstrip(), 4_000)
    return {"verdict": "memory" if isinstance(error, MemoryError) else "error", "detail": detail}
