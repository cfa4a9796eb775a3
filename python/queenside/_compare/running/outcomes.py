"""How one attempt ended, and the words for the ways in which it can fail."""

from __future__ import annotations

import os
import re
import signal
from dataclasses import dataclass, field
from statistics import median, quantiles
from typing import Any

from queenside._compare.rows import Cause, Row, Verdict
from queenside._compare.running.processes import OUTPUT_LIMIT, Output
from queenside._native import decode
from queenside._solver.languages import Limits
from queenside._support.text import clipped, limit_in_seconds, megabytes

LOOKED_UP = "answers too quickly for a search: it reads a table or a cache that was full"

_BAD_ACCESS = "look for an index outside an array, or a recursion that never ends"
_CRASHES = {
    "SIGSEGV": _BAD_ACCESS,
    "SIGBUS": _BAD_ACCESS,
    "SIGFPE": "look for a division by zero",
    "SIGILL": "look for a function that ends without its `return`",
    "SIGABRT": "it aborted, as after a failed assertion or an uncaught exception",
}
_WINDOWS_CRASHES = {0xC0000005: "SIGSEGV", 0xC00000FD: "SIGSEGV", 0xC0000094: "SIGFPE"}
_OUT_OF_MEMORY = re.compile(r"\b(MemoryError|OutOfMemoryError|bad_alloc|memory allocation of)\b")
_NAMES_AN_ERROR = re.compile(
    r"(?m)^(?:\S*(?:Error|Exception)\b|Exception in|thread .* panicked at.*\n|(?:\S.*?)?\berror\b).*"
)
_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)


@dataclass
class Outcome:
    verdict: Verdict
    detail: str = ""
    times: list[float] = field(default_factory=list)
    answer: int | None = None
    listed: bool = False
    threads: int | None = None
    memory: int | None = None
    cause: Cause | None = None
    cpu_times: list[float] = field(default_factory=list)

    def as_row(self, name: str, n: int, **more: Any) -> Row:
        if self.times:
            more.update(seconds=median(self.times), fastest=min(self.times), slowest=max(self.times))
        if len(self.times) > 1 and more["seconds"]:
            lower, _, upper = quantiles(self.times, method="inclusive")
            more["spread"] = (upper - lower) / more["seconds"]
        return Row(
            name,
            n,
            self.verdict,
            self.detail,
            runs=len(self.times),
            threads=self.threads,
            memory=self.memory,
            answer=self.answer,
            listed=self.listed,
            cause=self.cause,
            cpu_seconds=median(self.cpu_times) if self.cpu_times else None,
            **more,
        )


class CannotRun(Exception):
    """The contender fails before it sees any size, so no size is worth trying."""

    def __init__(self, outcome: Outcome) -> None:
        self.outcome = outcome


def overrun(what: str, limits: Limits, memory: int, printed: bytes = b"") -> Outcome:
    if what == "time":
        return Outcome("timeout", f"> {limit_in_seconds(limits.seconds)}")
    if what == "memory":
        return Outcome("memory", f"used more than {megabytes(limits.memory or 0)} of memory", memory=memory)
    start = decode(bytes(printed[:4096]))[:40]
    return Outcome("error", f"printed more than {megabytes(OUTPUT_LIMIT)} of output, from {start!r}")


def death(status: int, errors: str) -> Outcome:
    """A process that ended when it should not have, or with a status that it should not have."""
    name = _WINDOWS_CRASHES.get(status)
    if status < 0:
        name = signal.Signals(-status).name if -status in signal.Signals.__members__.values() else "a signal"
    if name is None:
        summary = f"exited with status {status}{headline(errors)}"
    else:
        summary = f"crashed with {name}: {_CRASHES[name]}" if name in _CRASHES else f"was ended by {name}"
    text = _without_our_frames(errors).strip()
    verdict: Verdict = "memory" if _OUT_OF_MEMORY.search(text) else "error"
    return Outcome(verdict, f"{summary}\n{clipped(text, 4_000)}".strip())


def headline(errors: str) -> str:
    """The line that names the error, to go after a summary."""
    found = re.search("undefined reference to .*", errors) or _NAMES_AN_ERROR.search(errors)
    return f": {clipped(' '.join(found[0].split()), 200)}" if found else ""


def threads_at_work(seen: int | None, cpu: float | None, seconds: float) -> int:
    """Where threads cannot be seen, the processor time tells how many there must have been."""
    return seen or (max(round(cpu / seconds + 0.2), 1) if cpu and seconds > 0.05 else 1)


def last_place(errors: Output) -> str:
    """Where a worker said that it was, in answer to `ask_for_traceback`."""
    frame = _FRAME.search(_without_our_frames(decode(bytes(errors.data))))
    return f", stopped at line {frame[2]}, in {frame[3].strip()}" if frame else ""


def _without_our_frames(text: str) -> str:
    folder = os.path.join("_compare", "running", "")
    ours = (
        rf'^(  File ".*{re.escape(folder)}\w*worker\.py".*\n)+(  File "<string>".*\n)?|^Extension modules:.*'
    )
    return re.sub(ours, "", text, flags=re.MULTILINE)
