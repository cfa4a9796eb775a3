"""What every benchmark needs: the machine, fair timing, outside programs and Markdown tables."""

from __future__ import annotations

import os
import platform
import shlex
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence

import queenside as qs
from queenside._support.machine import cpu_name
from queenside._support.text import duration as duration


def machine_line(simd: str | None = None) -> str:
    """Where the figures come from. It refuses a debug build, whose figures would mislead."""
    info = qs.info()
    if info["profile"] != "release":
        raise SystemExit("this is a debug build of queenside; benchmark a release build")
    return (
        f"{cpu_name()}, {info['threads']} threads, {simd or info['simd'][0]}; {platform.system()}, "
        f"Python {platform.python_version()}, queenside {info['version']}"
    )


def check(name: str, answer: object, expected: object) -> None:
    if answer != expected:
        raise SystemExit(f"{name} gave {answer!r}, but the answer is {expected!r}")


def time_in_turn(
    contenders: Mapping[str, Callable[[], object]],
    expected: object = None,
    *,
    rounds: int = 5,
    calls: int = 1,
    budget: float = 20.0,
) -> dict[str, float]:
    """Each contender's median seconds for one call.

    They take turns, so that a change in the machine's load falls on all alike. Each turn is `calls`
    calls, for work too short to time alone. No new round starts after `budget` seconds. Unless
    `expected` is None, a contender that gives another answer ends the benchmark.
    """
    samples: dict[str, list[float]] = {name: [] for name in contenders}
    end = time.perf_counter() + budget
    for _ in range(rounds):
        for name, contender in contenders.items():
            start = time.perf_counter()
            for _ in range(calls):
                answer = contender()
            samples[name].append((time.perf_counter() - start) / calls)
            if expected is not None:
                check(name, answer, expected)
        if time.perf_counter() > end:
            break
    return {name: statistics.median(times) for name, times in samples.items()}


def run_program(command: Sequence[str], stdin: str = "", timeout: float | None = None) -> str:
    """A program's standard output. One that fails ends the benchmark."""
    try:
        result = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=timeout)
    except OSError as error:
        raise SystemExit(f"cannot run {command[0]}: {error.strerror}") from None
    if result.returncode:
        raise SystemExit(f"{shlex.join(command)} exited with {result.returncode}: {result.stderr.strip()}")
    return result.stdout


def outside_program(command: str | Sequence[str], n: int) -> Callable[[], object]:
    """A contender that runs a whole process and reads the last word that it prints as the count.

    The program gets N on standard input, and in place of any `{n}` in its arguments.
    """
    words = shlex.split(command, posix=os.name != "nt") if isinstance(command, str) else command
    words = [word.replace("{n}", str(n)) for word in words]

    def contender() -> object:
        output = run_program(words, f"{n}\n")
        last = "".join(output.split()[-1:])
        return int(last) if last.isdecimal() else output

    return contender


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = ([str(cell).replace("|", "\\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)
