"""How our own processes are started, and how they talk."""

from __future__ import annotations

import io
import os
import pickle
import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

Message = dict[str, Any]
Tell = Callable[..., None]

# Tells our lines from whatever a site's start-up hook prints.
_MARK = b"\x1equeenside "
_START = (
    "import sys; own, sys.path[:] = sys.path[1:], sys.argv[1:]; del sys.argv[1:]; import {} as _; _.main(own)"
)


def python_running(module: str) -> list[str]:
    """The command that runs `main` of one of our modules, with this process's import path.

    `main` is given the path that a new Python would have. Unlike `multiprocessing`, this never runs the
    caller's script again, so no `__main__` guard is needed.
    """
    paths = (os.path.abspath(path) for path in sys.path if isinstance(path, str))
    return [sys.executable, "-c", _START.format(module), *paths]


def private_streams() -> tuple[IO[bytes], Tell]:
    """Requests, and a way to reply. Nothing that a solver prints or reads can pass for either."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    own_pid, leave = os.getpid(), os._exit

    def tell(**message: object) -> None:
        if os.getpid() != own_pid:  # the solver forked, and this is its copy
            leave(0)
        replies.write(_MARK + b2a_base64(pickle.dumps(message)))
        replies.flush()

    return requests, tell


class _PlainValues(pickle.Unpickler):
    """A confined child must not be able to make its reader run code."""

    def find_class(self, module: str, name: str) -> Any:
        raise pickle.UnpicklingError("a message holds only plain values")


def receive(stream: IO[bytes], deliver: Callable[[Message], object]) -> None:
    """Pass on each message until the stream ends, and close it."""
    with stream:
        for line in stream:
            with suppress(ValueError, EOFError, pickle.UnpicklingError):  # not ours, or cut short by a kill
                deliver(_PlainValues(io.BytesIO(a2b_base64(line.partition(_MARK)[2]))).load())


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
