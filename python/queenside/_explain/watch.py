"""`watch`: the calls of any recursive function, recorded for the player."""

from __future__ import annotations

import inspect
import io
import os
from collections.abc import Callable
from contextlib import redirect_stdout
from types import CodeType, FunctionType, GeneratorType

from queenside._explain.watching.frames import described
from queenside._explain.watching.functions import OwnCode, def_line, layers_of, source_of
from queenside._explain.watching.recorder import Recorder
from queenside._support import arguments
from queenside._support.shown_values import shown_value
from queenside._support.text import counted
from queenside._trace.call_notes import CallNotes
from queenside._trace.trace import DEFAULT_LIMIT, CallTrace, trace_of_calls


def watch(
    function: Callable[..., object], *args: object, limit: int = DEFAULT_LIMIT, **keywords: object
) -> CallTrace:
    """Run `function(*args, **keywords)`, and record its first `limit` steps as a tree of calls.

    In a notebook, the `Trace` plays itself, with the function's source, variables and printed output.

    >>> import queenside as qs
    >>> def fib(n):
    ...     return n if n < 2 else fib(n - 1) + fib(n - 2)
    >>> qs.watch(fib, 5)
    <Trace of fib(5): 30 steps, 15 calls, returns 5>

    The function always runs to its end, and its value is the trace's `result`. A generator is run
    as `list` would run it. If the function raises an exception, that is the trace's `error`.
    """
    if not callable(function):
        raise arguments.bad_type(
            f"function must be a function, not {type(function).__name__}; write watch(f, 5), not watch(f(5))"
        )
    limit = arguments.integer("limit", limit, 1, arguments.MAX_TRACE_STEPS)
    layers = layers_of(function)
    inner = layers[-1]
    if not isinstance(inner, FunctionType):
        raise arguments.bad_type(f"function must be written in Python, and {shown_value(function)} is not")
    if inspect.iscoroutinefunction(inner) or inspect.isasyncgenfunction(inner):
        raise arguments.bad_type(f"function cannot be async, and {inner.__name__} is")

    # Now, because the function may change its arguments.
    given = [_shown_quietly(value, 40) for value in args[:8]] + ["..."] * (len(args) > 8)
    given += (f"{name}={_shown_quietly(value, 40)}" for name, value in keywords.items())
    name = next((each.__name__ for each in layers if isinstance(each, type)), inner.__name__)
    title = f"{name}({', '.join(given)})"

    def run() -> object:
        result = function(*args, **keywords)
        return list(result) if type(result) is GeneratorType else result

    recorder = Recorder(OwnCode(layers), limit)
    result, error = recorder.run(run)
    if error is not None and not recorder.steps:  # such as a wrong number of arguments
        raise error
    return _trace(recorder, title, result, error, cached=any(hasattr(each, "cache_clear") for each in layers))


def _shown_quietly(value: object, most: int) -> str:
    with redirect_stdout(io.StringIO()):  # a user's `__repr__` may print
        return shown_value(value, most)


def _trace(
    recorder: Recorder, title: str, result: object, error: BaseException | None, cached: bool
) -> CallTrace:
    codes = {id(call.code): call.code for call in recorder.calls}
    sources = {key: source_of(code) for key, code in codes.items()}
    def_lines = {key: def_line(code, sources[key]) for key, code in codes.items()}
    files: dict[str, dict[int, str]] = {}
    for key, code in codes.items():
        files.setdefault(code.co_filename, {}).update(sources[key])
    file_numbers = {name: number for number, name in enumerate(files)}

    notes = CallNotes(
        title=title,
        outcome=f"returns {_shown_quietly(result, 80)}" if error is None else f"raises {described(error)}",
        sources=tuple(
            (_file_name(name, codes), tuple(sorted(lines.items()))) for name, lines in files.items()
        ),
        signatures=tuple(
            (call.code.co_name, call.arguments, file_numbers[call.code.co_filename])
            for call in recorder.calls
        ),
        calls=tuple(recorder.call_numbers),
        variables=tuple(recorder.variables),
        notices=_notices(recorder, cached),
    )
    steps = (
        step._replace(line=def_lines[id(recorder.calls[number].code)]) if step.kind == "call" else step
        for step, number in zip(recorder.steps, recorder.call_numbers, strict=True)
    )
    return trace_of_calls(steps, recorder.reached_limit or recorder.cut_off, notes, result, error)


def _file_name(path: str, codes: dict[int, CodeType]) -> str:
    """A notebook's cell has only a number for a name, so it goes by its first function."""
    name = os.path.basename(path)
    if name.startswith("<") or name.removesuffix(".py").isdigit():
        return next(code.co_name for code in codes.values() if code.co_filename == path)
    return name


def _notices(recorder: Recorder, cached: bool) -> tuple[str, ...]:
    notices = []
    if cached:
        notices.append(
            "Calls that the cache answers are not in the tree. To empty the cache, use cache_clear()."
        )
    elif not recorder.steps:
        notices.append("The function itself did not run. A decorator may have remembered its answer.")
    if recorder.reached_limit:
        steps = counted(len(recorder.steps), "step")
        notices.append(f"The trace stops at its limit of {steps}; the function ran on to its end.")
    elif recorder.cut_off:
        notices.append("The trace stops early, because the stack overflowed or a debugger took over.")
    return tuple(notices)
