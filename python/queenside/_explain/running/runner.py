"""One run of a solver: from a fresh state, on one size, and checked as `compare` checks it."""

from __future__ import annotations

import atexit
import marshal
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from types import CodeType, ModuleType
from typing import Any, Literal

from queenside._explain.job import FILENAME, Solver, fingerprint, functions_in
from queenside._explain.running.alarm import Interrupted, call_within
from queenside._explain.running.streams import Streams
from queenside._search.published import SOLUTIONS
from queenside._solver import answers, leetcode, printed, python_driver
from queenside._solver.answers import WrongAnswer

#: Far deeper than any search of these boards, and too shallow to crash the interpreter.
_DEEPEST = 4_000
_USUAL_DEPTH = 1_000

#: Other programs do not slow the processor's clock, but on Windows it is too coarse for short runs.
busy_clock = time.perf_counter if sys.platform == "win32" else time.process_time


@dataclass
class Run:
    n: int
    verdict: Literal["right", "wrong", "crashed", "unfinished"] = "right"
    #: What is wrong with the answer, or only with the way in which it was given.
    detail: str = ""
    answer: int | None = None
    cause: answers.Cause | None = None
    seconds: float = 0.0
    #: As `busy_clock` measures them.
    busy_seconds: float = 0.0
    error: BaseException | None = None
    #: Where it crashed or was stopped, and then the lines that called that one.
    lines: list[int] = field(default_factory=list)
    output: str = ""
    #: For a script, whether it left its input unread.
    ignored_input: bool = False


class Runner:
    def __init__(self, solver: Solver, deadline: float) -> None:
        self.solver, self._deadline = solver, deadline
        self.code = self.compiled(solver.text)
        self._streams = Streams()
        self._folder = os.getcwd()
        #: Then it may print nothing for a board that has no solution.
        self.prints_boards = False
        self._set_depth = sys.setrecursionlimit
        self._tame_the_interpreter()
        if solver.folder:
            sys.path.append(solver.folder)
        if solver.entry and ("." in solver.entry or f"class {solver.entry}" in solver.text):
            python_driver.supply_leetcode_names()

    def compiled(self, text: str) -> CodeType:
        if self.solver.left_out:
            code: CodeType = python_driver.compiled(text, FILENAME, self.solver.left_out)
            return code
        return compile(text, FILENAME, "exec", dont_inherit=True)

    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def run(self, n: int, seconds: float, code: CodeType | None = None, share: float = 0.5) -> Run:
        """It gets `seconds` of the processor, but at most this `share` of the time that is left.

        `code` stands in for the solver's own.
        """
        run = Run(n)
        self._streams.connect(f"{n}\n" if self.solver.is_script else "")
        self._set_depth(_USUAL_DEPTH)
        os.chdir(self._folder)
        if random := sys.modules.get("random"):
            random.seed(0)  # so that a second run takes the same steps
        began = time.perf_counter(), busy_clock()

        def load_and_call() -> object:
            nonlocal began
            function = self._load(code or self.code)
            if function is None:
                return None
            began = time.perf_counter(), busy_clock()
            result: Any = function(n)
            if hasattr(result, "__next__"):
                return [*map(answers.snapshot, islice(result, SOLUTIONS[n] + 1))]
            return result

        try:
            result = call_within(load_and_call, seconds, time.monotonic() + share * self.seconds_left())
        except BaseException as error:
            run.verdict = "unfinished" if isinstance(error, Interrupted) else "crashed"
            frames = traceback.walk_tb(error.__traceback__)
            run.lines = [line for frame, line in frames if frame.f_code.co_filename == FILENAME][::-1]
            run.error = error.with_traceback(None)
        run.seconds, run.busy_seconds = time.perf_counter() - began[0], busy_clock() - began[1]
        self._set_depth(_DEEPEST)
        run.output = self._streams.printed()
        opens_it_anew = "/dev/stdin" in self.solver.text
        run.ignored_input = self.solver.is_script and not self._streams.was_read() and not opens_it_anew
        if run.error is None:
            self._check(run, result)
        return run

    def _tame_the_interpreter(self) -> None:
        own_pid, leave = os.getpid(), os._exit

        def set_depth(limit: int) -> None:
            self._set_depth(max(min(limit, _DEEPEST), _USUAL_DEPTH))

        def exit_only_the_solver(status: int) -> None:
            (sys.exit if os.getpid() == own_pid else leave)(status)

        vars(sys)["setrecursionlimit"] = set_depth
        vars(os)["_exit"] = exit_only_the_solver

    def _load(self, code: CodeType) -> Callable[[int], object] | None:
        """A script is run to its end here."""
        solver = self.solver
        if solver.packed is not None:
            return self._unpack(code)
        module = ModuleType("__main__" if solver.is_script else "solver")
        module.__file__ = os.path.join(solver.folder or self._folder, solver.name)
        sys.modules[module.__name__] = module
        sys.argv[:] = [module.__file__]
        if solver.entry is None:
            _run_script(code, module)
            return None
        exec(code, vars(module))
        function = python_driver.function_in(module, solver.entry)
        return leetcode.as_function(function) or function

    def _unpack(self, module: CodeType) -> Callable[[int], object]:
        from queenside._solver.packing import unpack

        functions, places = functions_in(module), self.solver.places

        def load_code(data: bytes) -> CodeType:
            code: CodeType = marshal.loads(data)
            return functions[place] if (place := places.get(fingerprint(code))) else code

        assert self.solver.packed is not None
        function: Callable[[int], object] = unpack(self.solver.packed, load_code)
        if getattr(function, "__module__", None) == "__main__":
            # `multiprocessing` looks for the function's helpers there.
            vars(sys.modules["__main__"]).update(getattr(function, "__globals__", {}))
        return function

    def _check(self, run: Run, result: Any) -> None:
        n, solver = run.n, self.solver
        try:
            if solver.is_script or (result is None and solver.has_fixed_size):
                run.answer, is_listed = printed.check_output(n, run.output, count_only=False)
                run.detail = printed.PRINTS_BOARDS if is_listed else ""
            elif result is None or isinstance(result, bool):
                run.answer = printed.check_in_place_of_result(n, result, run.output)
                run.detail = printed.PRINTS_BOARDS
            elif (count := answers.as_count(n, result)) is not None:
                run.answer = answers.check_count(n, count)
            elif hasattr(result, "__len__"):
                run.answer = answers.check_listing(n, result)
            else:
                run.answer = answers.check_listing(n, [*islice(result, SOLUTIONS[n] + 1)])
        except WrongAnswer as wrong:
            run.detail, run.cause, run.answer = str(wrong), wrong.cause, wrong.answer
            if wrong.cause == "extra_output":  # the search is right, and a note tells of the rest
                run.answer = SOLUTIONS[n]
            elif (
                self.prints_boards
                and not SOLUTIONS[n]
                and not wrong.answer
                and not printed.boards_in(run.output, n)
            ):
                run.detail, run.answer = "", 0
            else:
                run.verdict = "wrong"
                if run.answer is None and isinstance(result, list | set):
                    run.answer = len(result)
        except Exception as error:  # the result is lazy, and its own code fails as it is read
            run.verdict, run.error = "crashed", error


def _run_script(code: CodeType, module: ModuleType) -> None:
    threads = set(threading.enumerate())
    failures: list[BaseException | None] = []
    threading.excepthook = lambda failure: failures.append(failure.exc_value)
    try:
        exec(code, vars(module))
    except SystemExit as ending:
        if ending.code not in (0, None):
            raise
    for thread in set(threading.enumerate()) - threads:
        while not thread.daemon and thread.is_alive():
            thread.join(0.01)
    if failures and failures[0] is not None and not isinstance(failures[0], SystemExit):
        raise failures[0]
    if "atexit" in code.co_names:  # templates for fast output print only then
        atexit._run_exitfuncs()  # noqa: SLF001
