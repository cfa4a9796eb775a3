"""The caller's hold on the child process in which a solver is studied."""

from __future__ import annotations

import os
import pickle
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from queenside._explain.job import JOB_FILE, NEWS_FILE, Findings, Job
from queenside._native import MEGABYTE
from queenside._solver.launching import plain_environment, python_running
from queenside._support.text import limit_in_seconds, megabytes

_MEMORY_LIMIT = 2_048 * MEGABYTE
_LOOK_SECONDS = 0.005
#: The child keeps to the time limit by itself, unless the solver is stuck where it cannot be interrupted.
_GRACE_SECONDS = 3.0


def study_in_child(job: Job) -> Findings:
    if job.solver.syntax_error:
        return _of_syntax_error(job, *job.solver.syntax_error)
    with tempfile.TemporaryDirectory(prefix="queenside-", ignore_cleanup_errors=True) as scratch:
        Path(scratch, JOB_FILE).write_bytes(pickle.dumps(job))
        # The child's folder is another, so relative entries of the import path would lose their meaning.
        command = python_running("queenside._explain.worker")
        command[3:] = map(os.path.abspath, command[3:])
        process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,  # it ends when this closes, even if we are killed
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            cwd=scratch,
            env={**plain_environment(), "PYTHONUTF8": "1"},
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        try:
            overrun = _wait(process, time.monotonic() + job.seconds + _GRACE_SECONDS)
        finally:
            _end(process)
        news = _latest_news(Path(scratch, NEWS_FILE))
    findings: Findings | None = news.get("findings") or (
        news.get("if_too_slow") if overrun == "time" else None
    )
    if "failure" in news and findings is None:
        raise RuntimeError(f"internal error in queenside: {news['failure']}")
    if findings is not None:
        if "failure" in news:  # the verdict still stands
            error = news["failure"].strip().rpartition("\n")[2]
            findings.notes += (f"The rest was lost to an internal error in queenside: {error}",)
        return findings
    if "had_no_chance" in news or ("running" not in news and overrun == "time"):
        raise TimeoutError(f"the timeout of {job.seconds:g} s was too short to check the solver")
    if "running" not in news:
        raise RuntimeError(f"the process for the solver did not start (exit status {process.returncode})")
    return _of_death(job, news["running"], overrun, process.returncode)


def _wait(process: subprocess.Popen[bytes], deadline: float) -> str | None:
    """The limit that it went over, if any."""
    while process.poll() is None:
        if time.monotonic() > deadline:
            return "time"
        with suppress(psutil.Error):
            if psutil.Process(process.pid).memory_info().rss > _MEMORY_LIMIT:
                return "memory"
        time.sleep(_LOOK_SECONDS)
    return None


def _end(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        with suppress(psutil.Error):
            for descendant in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    descendant.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.communicate()


def _latest_news(path: Path) -> dict[str, Any]:
    news: dict[str, Any] = {}
    with suppress(OSError, EOFError, pickle.UnpicklingError), path.open("rb") as file:
        while True:  # to the end, or to a message that a kill cut short
            news.update(pickle.load(file))
    return news


def _of_death(job: Job, n: int, overrun: str | None, status: int) -> Findings:
    name = job.solver.name
    if overrun == "time":
        limit = limit_in_seconds(job.seconds)
        return Findings(name, n, "never_ends", f"Stuck at n = {n}. It did not finish within {limit}.")
    if overrun == "memory":
        how = f"It used more than {megabytes(_MEMORY_LIMIT)} of memory"
    elif -status in signal.Signals.__members__.values():
        how = f"Python itself was ended by {signal.Signals(-status).name}"
    else:
        how = f"Python itself ended with status {status}"
    return Findings(name, n, "crashes", f"It crashes at n = {n}. {how}.")


def _of_syntax_error(job: Job, words: str, line: int | None) -> Findings:
    lines = (line,) if line else ()
    source = tuple(pair for pair in enumerate(job.solver.text.split("\n"), 1) if pair[0] in lines)
    return Findings(job.solver.name, job.n or 1, "crashes", f"Wrong: {words}", lines, source=source)
