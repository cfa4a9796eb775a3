"""Whatever is thrown at a public call or a command, only a documented error comes back, and soon."""

import subprocess
import sys
from pathlib import Path

import pytest

import public_surface
import queenside as qs
from published import SOLUTIONS
from wild_cases import CALLS

SEED = 9663

capped = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap on memory")


@capped
@pytest.mark.parametrize(("target", "rounds"), [("library", 100), ("command", 40)])
@pytest.mark.slow
@pytest.mark.timeout(900)
def test_wild_input_is_answered_or_refused(target, rounds):
    script = Path(__file__).parents[1] / "tools" / "wild_calls.py"
    result = subprocess.run([sys.executable, script, target, str(SEED), str(rounds)], capture_output=True)
    calls = result.stderr.decode(errors="replace").splitlines()
    assert result.returncode == 0, "\n".join(calls[-30:])
    assert result.stdout.decode() == ""
    assert len(calls) > 500


def test_every_public_parameter_gets_wild_input():
    wanted = set()
    for name, value in public_surface.callables().items():
        # A method's own `count` is a text to read and copy. `reference.count` is the checked way in.
        # These two need a child process first, and have tests of their own.
        if name.count(".") < 2 and name not in ("Comparison.plot", "Explanation.save"):
            wanted |= {(name, parameter) for parameter in public_surface.signature(value).parameters}
    given = {(eval(f"qs.{call}", {"qs": qs}), parameter) for call in CALLS for parameter in CALLS[call]}
    assert wanted <= {(_public_name(function), parameter) for function, parameter in given}


def _public_name(function):
    module = function.__module__.rpartition(".")[2]
    return (
        f"{module}.{function.__qualname__}" if module in ("problems", "reference") else function.__qualname__
    )


@capped
def test_a_count_under_a_tight_cap_on_memory_never_aborts():
    script = """
import os, resource, psutil, queenside as qs
qs.count(4)
for n, megabytes in (12, 0), (14, 1), (16, 3), (16, 8), (22, 8), (30, 20), (30, 70):
    if not os.fork():
        room = psutil.Process().memory_info().vms + (megabytes << 20)
        resource.setrlimit(resource.RLIMIT_AS, (room, room))
        try:
            qs.count(n, timeout=0.3)
        except (MemoryError, TimeoutError):
            pass
        os._exit(0)
    print(os.wait()[1])
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("0\n" * 7, "")


@capped
def test_running_out_of_memory_is_a_memory_error():
    script = """
import resource, numpy, psutil, queenside as qs
room = psutil.Process().memory_info().vms + (48 << 20)
resource.setrlimit(resource.RLIMIT_AS, (room, room))
for call in (
    lambda: qs.solutions_array(16, threads=1),
    lambda: qs.solve(10**7).is_solution,
    lambda: qs.Board.from_columns(range(10**7)),
):
    try:
        call()
    except MemoryError:
        print("refused")
print(qs.count(8))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, "refused\n" * 3 + "92\n", "")


@pytest.mark.parametrize(
    ("limits", "verdict"),
    [({"time_limit": float("inf"), "memory_limit": sys.maxsize}, "ok"), ({"time_limit": 1e-9}, "timeout")],
)
def test_a_comparison_runs_and_shows_under_extreme_limits(limits, verdict):
    program = qs.Command([sys.executable, "-S", "-c", "print(1)"])
    result = qs.compare(
        {"function": lambda n: sum(range(10**6)) and 1, "program": program}, sizes=[0], **limits
    )
    assert [row.verdict for row in result.rows[:2]] == [verdict, verdict]
    assert "function" in repr(result)
    assert "data:image/png" in result._repr_html_()


@capped
def test_more_threads_than_a_cap_on_memory_has_room_for_do_not_abort_a_count():
    script = """
import resource, psutil, queenside as qs
room = psutil.Process().memory_info().vms + (200 << 20)
resource.setrlimit(resource.RLIMIT_AS, (room, room))
print(qs.count(16, threads=1024))
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (0, f"{SOLUTIONS[16]}\n", "")
