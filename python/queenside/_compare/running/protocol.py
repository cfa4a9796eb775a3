"""What the caller, the referee and the workers share: the match, and their messages."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import IO, Any

from queenside._compare.loading.contenders import Entry

# Tells our lines from whatever a site's start-up hook prints.
_MARK = b"\x1equeenside "


@dataclass(frozen=True)
class Match:
    """What the caller hands to the referee. `scratch` is a folder for the contenders' files."""

    entries: list[Entry]
    sizes: tuple[int, ...]
    may_drop: bool
    #: Whether only the count alone is accepted as output, as on the judge.
    judging: bool
    scratch: str
    caller: int
    #: Whether each entry is a `ProblemTask`. The one size is then its number of variables.
    on_problem: bool = False


def send(stream: IO[bytes], line: str) -> None:
    stream.write(_MARK + line.encode("ascii") + b"\n")
    stream.flush()


def receive(stream: IO[bytes], deliver: Callable[[dict[str, Any]], object]) -> None:
    """Pass on each message until the stream ends, and close it."""
    with stream:
        for line in stream:
            with suppress(ValueError):  # not ours, or cut short by a kill
                deliver(json.loads(line.partition(_MARK)[2]))


def peak_memory() -> int:
    """The most resident bytes that this process has had, or 0 where that is unknown."""
    if sys.platform == "linux":
        # `getrusage` would start from the peak of the process that started this one.
        with suppress(OSError, IndexError), open("/proc/self/status", "rb") as status:
            return int(status.read().split(b"VmHWM:")[1].split()[0]) * 1024
    elif sys.platform == "darwin":
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return 0
