"""The process that starts every child, and leaves none behind.

It is a process of its own so that it can still clean up when the caller has been killed.
"""

from __future__ import annotations

import _thread
import os
import pickle
import queue
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any

import psutil

from queenside._run import processes
from queenside._run.messages import Message, Tell, private_streams, python_running, receive

#: It runs in the referee, and is given a scratch folder and a way to send messages to the caller.
Job = Callable[[str, Tell], None]

# Jupyter sets the first two, and then Node prints a number in colour even to a pipe.
_ASKS_FOR_COLOUR = ("FORCE_COLOR", "CLICOLOR_FORCE", "CLICOLOR")
_PLAIN_OUTPUT = {"NO_COLOR": "1", "PYTHON_COLORS": "0", "MPLBACKEND": "Agg"}


def refereed(job: Job, listen: Callable[[Message], object]) -> None:
    """`listen` gets each message, and an empty one ten times a second. No child outlives this call."""
    messages: queue.SimpleQueue[Message] = queue.SimpleQueue()
    latest: Message = {}
    with (
        tempfile.TemporaryDirectory(prefix="queenside-", ignore_cleanup_errors=True) as scratch,
        _referee(latest) as referee,
    ):
        reader = threading.Thread(target=receive, args=(referee.stdout, messages.put), daemon=True)
        reader.start()
        with suppress(OSError):  # if it has died, the loop below says so
            referee.stdin.write(pickle.dumps((job, os.path.realpath(scratch), os.getpid())))
            referee.stdin.flush()
        while "finished" not in latest:
            message: Message = {}
            with suppress(queue.Empty):
                message = messages.get(timeout=0.1)
            latest.update(message)
            if "fault" in message:
                raise RuntimeError(f"internal error in queenside: {message['fault']}")
            if not message and not reader.is_alive() and messages.empty():
                raise RuntimeError("the process that runs the solvers died before it had finished")
            listen(message)


@contextmanager
def _referee(latest: Message) -> Iterator[Any]:
    environment = {name: value for name, value in os.environ.items() if name not in _ASKS_FOR_COLOUR}
    # In a session of its own, it is out of reach of a Ctrl-C or a kill that is aimed at our group.
    referee = subprocess.Popen(
        python_running(__name__),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment | _PLAIN_OUTPUT,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert referee.stdin is not None
    try:
        yield referee
    finally:
        with suppress(OSError):
            referee.stdin.close()
        if sys.platform != "win32" and "finished" not in latest:
            referee.terminate()  # a fork of this process may be holding the pipe open
        try:
            referee.wait(15)
        except subprocess.TimeoutExpired:
            referee.kill()
            referee.wait()
        # A referee that was killed could not end the child that it was running.
        if sys.platform != "win32" and referee.returncode != 0 and latest.get("group"):
            with suppress(OSError):
                os.killpg(latest["group"], signal.SIGKILL)


def main(_own_path: list[str]) -> None:
    scratch = None

    def leave(*_: object) -> None:
        signal.signal(signal.SIGTERM, lambda *_: None)
        processes.kill_family()
        if scratch:
            shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)

    signal.signal(signal.SIGTERM, leave)
    processes.adopt_orphans()
    requests, tell = private_streams()
    try:
        job, scratch, caller = pickle.load(requests)
        processes.group_listeners.append(lambda group: tell(group=group))
        threading.Thread(target=_await_hang_up, args=(requests,), daemon=True).start()
        if sys.platform != "win32":
            threading.Thread(target=_await_death, args=(caller,), daemon=True).start()
        job(scratch, tell)
        tell(finished=True)
    except (BrokenPipeError, EOFError, pickle.UnpicklingError):
        pass  # the caller is gone
    except Exception:
        tell(fault=traceback.format_exc())
    finally:
        leave()


def _await_hang_up(requests: IO[bytes]) -> None:
    os.read(requests.fileno(), 1)
    _thread.interrupt_main(signal.SIGTERM)


def _await_death(caller: int) -> None:
    """The pipe does not close while a fork of the caller still holds it."""
    with suppress(psutil.Error):
        process = psutil.Process(caller)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            threading.Event().wait(0.5)
    _thread.interrupt_main(signal.SIGTERM)
