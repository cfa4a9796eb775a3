"""`--timeout` for a whole command. A search keeps to it by itself; reading, writing and connecting do not."""

from __future__ import annotations

import _thread
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from queenside._cli import status
from queenside._support import arguments

#: A search gets this long to stop by itself, between two lines of its output.
_LEAD_SECONDS = 0.1
#: After this much more, a command that is still tidying up is ended. A checkpoint survives that.
_TIDYING_SECONDS = 3.0
_ALARM = getattr(signal, "SIGALRM", signal.SIGTERM)


class _TimeIsUp(KeyboardInterrupt):
    """All code tidies up after Ctrl-C, whereas a TimeoutError could be caught as an OSError."""


@contextmanager
def enforced(timeout: float) -> Iterator[None]:
    seconds = arguments.seconds("--timeout", timeout)
    if threading.current_thread() is not threading.main_thread() or seconds > threading.TIMEOUT_MAX / 2:
        yield
        return
    message = f"not finished within the timeout of {seconds:g} s"
    ended = threading.Event()

    def interrupt(_signal: int, _frame: object) -> None:
        is_stopping = isinstance(sys.exc_info()[1], TimeoutError | KeyboardInterrupt)
        if not is_stopping and not ended.is_set():
            raise _TimeIsUp(message)

    def watch() -> None:
        if ended.wait(seconds + _LEAD_SECONDS):
            return
        if sys.platform != "win32" and hasattr(signal, "pthread_kill"):  # this also ends a wait for a pipe
            signal.pthread_kill(threading.main_thread().ident or 0, _ALARM)
        else:
            _thread.interrupt_main(_ALARM)
        if not ended.wait(_TIDYING_SECONDS):
            with suppress(OSError):
                os.write(2, f"queenside: {message}\n".encode())
            os._exit(status.TIMED_OUT)

    previous = signal.signal(_ALARM, interrupt)
    watcher = threading.Thread(target=watch, daemon=True)
    try:
        watcher.start()
        try:
            yield
        finally:
            with suppress(OSError):  # `main` reports that
                sys.stdout.flush()
    except _TimeIsUp as error:
        raise TimeoutError(str(error)) from None
    finally:
        ended.set()
        if watcher.is_alive():
            watcher.join()
        signal.signal(_ALARM, previous)
