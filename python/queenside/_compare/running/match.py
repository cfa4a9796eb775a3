"""The caller's side of a match: starting the referee, collecting its rows, and ending it."""

from __future__ import annotations

import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from queenside._compare.rows import Row
from queenside._compare.running import protocol
from queenside._compare.running.protocol import Match
from queenside._solver.launching import plain_environment, python_running


def hold(match: Match, report: Callable[[int, int], object] | None) -> list[Row]:
    """However this ends, the referee's standard input closes, and it kills the rest."""
    # In a session of its own, it is out of reach of a Ctrl-C or a kill that is aimed at our group.
    referee = subprocess.Popen(
        python_running("queenside._compare.running.referee"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=plain_environment(),
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    assert referee.stdin is not None
    messages: queue.SimpleQueue[dict[str, Any]] = queue.SimpleQueue()
    reader = threading.Thread(target=protocol.receive, args=(referee.stdout, messages.put), daemon=True)
    latest: dict[str, Any] = {}
    try:
        reader.start()
        with suppress(OSError):  # if it has died, the loop below says so
            referee.stdin.write(pickle.dumps(match))
            referee.stdin.flush()
        rows: list[Row] = []
        planned = {entry.contender.name for entry in match.entries}
        done = 0
        while "finished" not in latest:
            with suppress(queue.Empty):
                latest.update(messages.get(timeout=0.1))
            if "failure" in latest:
                raise RuntimeError(f"internal error in queenside: {latest['failure']}")
            if "row" in latest:
                rows.append(Row(**latest.pop("row")))
                done += rows[-1].name in planned
            if "finished" not in latest and not reader.is_alive() and messages.empty():
                raise RuntimeError("the process that runs the contenders died before it had finished")
            if report:
                report(done, len(planned) * len(match.sizes))
        return rows
    finally:
        _dismiss(referee)
        # A referee that was killed could not end the contender that it was running.
        if sys.platform != "win32" and referee.returncode != 0 and latest.get("group"):
            with suppress(OSError):
                os.killpg(latest["group"], signal.SIGKILL)


def _dismiss(referee: subprocess.Popen[bytes]) -> None:
    assert referee.stdin is not None
    with suppress(OSError):
        referee.stdin.close()
    if sys.platform != "win32":
        referee.terminate()  # a fork of this process may be holding the pipe open
    try:
        referee.wait(15)
    except subprocess.TimeoutExpired:
        referee.kill()
        referee.wait()
