"""`--timeout` bounds a whole command. Without that, each of these would never end."""

import socket
import subprocess
import sys

import pytest


def test_waiting_for_input_runs_out_of_time():
    line = [sys.executable, "-m", "queenside", "solve", "--timeout", "0.1"]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert process.wait(120) == 124
            assert process.stderr.read().strip() == b"queenside: not finished within the timeout of 0.1 s"
        finally:
            process.kill()


def test_a_scheduler_that_never_answers_runs_out_of_time(command):
    pytest.importorskip("distributed")
    with socket.create_server(("127.0.0.1", 0)) as server:
        result = command(
            "count", 16, "--scheduler", f"tcp://127.0.0.1:{server.getsockname()[1]}", "--timeout", 2
        )
    assert (result.returncode, result.stdout) == (124, "")
    assert result.stderr.count("\n") == 1
