"""What other systems do differently, as far as it can be imitated here."""

import errno
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest import mock

import pytest

import queenside as qs
from published import SOLUTIONS
from queenside import _cli


def output_of(script, folder, *options, **environment):
    result = subprocess.run(
        [sys.executable, *options, "-c", script],
        cwd=folder,
        env={**os.environ, **environment},
        capture_output=True,
        encoding="ascii",
        errors="backslashreplace",
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="the other tests take these branches")
@pytest.mark.slow
def test_the_branches_for_windows_need_nothing_from_unix(tmp_path):
    script = """
import os, pathlib, sys, time, queenside as qs
from queenside._run import processes
assert processes.sys.platform == "win32"
print(qs.count(11, checkpoint="run.db"), qs.audit("run.db").ok)
qs.trace(4).save("page.html")
print(sorted(os.listdir()))
program = qs.Command([sys.executable, "-S", "-c", "print(2)"])
print(*(row.verdict for row in qs.compare(lambda n: 2, lambda n: os._exit(1), program, sizes=[4]).rows))
print(qs.compare(lambda n: n == 7 and time.sleep(999), sizes=[7], time_limit=0.1).rows[0].verdict)
pathlib.Path("stuck.py").write_text("n = int(input())\\nwhile n: n = 1")
print(qs.explain("stuck.py", timeout=3).cause)
from queenside._cli import main
sys.stderr = sys.stdout
print(main(["compare", "."]), qs.compare(".", sizes=0, confine=False).rows[0].verdict)
"""
    path = os.pathsep.join([str(Path(__file__).parents[1] / "tools" / "like_windows"), *sys.path])
    assert output_of(script, tmp_path, PYTHONPATH=path).splitlines() == [
        f"{SOLUTIONS[11]} True",
        "['page.html', 'run.db']",
        "ok error ok ok",
        "timeout",
        "never_ends",
        "queenside: this system cannot confine a solver, so each file in '.' could do all that you can; "
        "if you trust them all, give confine=False or --no-confine",
        "2 wrong",
    ]


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (OSError(errno.EINVAL, "Invalid argument"), 0, ""),
        (
            OSError(errno.EINVAL, "Invalid argument", "what?.txt"),
            2,
            "queenside: what?.txt: Invalid argument\n",
        ),
    ],
)
def test_a_closed_pipe_and_a_bad_name_as_windows_reports_them(error, status, message, capsys):
    with mock.patch.object(_cli, "_run", side_effect=error), mock.patch.object(sys, "platform", "win32"):
        assert _cli.main(["list", "12"]) == status
    assert capsys.readouterr().err == message


def test_no_output_or_file_depends_on_the_code_page(tmp_path):
    script = r"""
import pathlib, warnings, queenside as qs
from queenside._cli import main
warnings.filterwarnings("error", category=EncodingWarning, module="queenside")
pathlib.Path("board.txt").write_bytes("\u265b".encode())
board = qs.Board.read("board.txt")
for shown in board, qs.gallery([board]), qs.stats(4), qs.trace(4), qs.compare("flags", sizes=[4]):
    print(shown, repr(shown))
qs.trace(4).save("page.html")
assert qs.solutions_array(qs.Board(15, [(0, 0), (1, 0)])).size == 0
assert main(["check", "board.txt", "--json"]) == main(["compare", "--help"]) == 0
"""
    strict = ("-X", "warn_default_encoding", "-W", "ignore::EncodingWarning")
    assert "\\x" not in output_of(script, tmp_path, *strict, PYTHONIOENCODING="ascii")


def test_workers_that_are_spawned_and_not_forked_count():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert qs.count(11, executor=pool) == SOLUTIONS[11]


def test_deep_searches_fit_in_a_small_stack(tmp_path):
    """A main thread has 1 MB on Windows, and any other has 512 kB on macOS."""
    script = """
import threading, queenside as qs
def search():
    puzzle = qs.Board(2_000, [(0, 0)])
    print(qs.count(9), qs.count(11, method="colour_split", threads=1), len(qs.solutions_array(10, threads=1)))
    print(qs.solve(puzzle).is_solution, next(qs.solutions(puzzle)).is_solution, next(qs.solutions(20)).n)
threading.stack_size(512 << 10)
thread = threading.Thread(target=search)
thread.start()
thread.join()
"""
    expected = f"{SOLUTIONS[9]} {SOLUTIONS[11]} {SOLUTIONS[10]}\nTrue True 20\n"
    assert output_of(script, tmp_path, RUST_MIN_STACK=str(512 << 10)) == expected


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="a process cannot be given fewer cores")
def test_only_the_cores_that_the_process_may_use_are_used(tmp_path):
    script = """
import os, queenside as qs
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
print(qs.info()["threads"])
"""
    assert output_of(script, tmp_path) == "1\n"


def test_the_command_names_the_extra_that_a_chart_needs(tmp_path):
    script = """
import sys
from queenside._cli import main
sys.modules["matplotlib"], sys.stderr = None, sys.stdout
print(main(["compare", "--plot", "chart.png"]))
"""
    message, status = output_of(script, tmp_path).splitlines()
    assert "queenside[plot]" in message
    assert status == "3"
