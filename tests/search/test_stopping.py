"""A long Rust search must live well with the rest of the process: signals, threads, forks and exit."""

import _thread
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import psutil
import pytest

import queenside as qs
from published import SOLUTIONS
from queenside import _native
from queenside._support.waiting import Deadline, finish

# Each would run for hours at the least.
ENDLESS = {
    **{method: partial(qs.count, 24, method=method) for method in qs.METHODS},
    "largest board": partial(qs.count, 30),
    "unique": partial(qs.count, 24, unique=True),
    "stats": partial(qs.stats, 30, method="cell_scan"),
    "puzzle": lambda **options: qs.count(qs.Board(26, queens=[(0, 0)]), **options),
}
endless = pytest.mark.parametrize("search", ENDLESS.values(), ids=ENDLESS)


def run_script(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120)


@pytest.fixture
def _leaves_no_search_running():
    threads = psutil.Process().num_threads

    qs.solutions_array(4)  # NumPy may start threads of its own when it loads
    before = threads()
    yield
    end = time.monotonic() + 30
    while threads() > before and time.monotonic() < end:
        time.sleep(0.01)
    assert threads() <= before
    assert qs.count(12) == SOLUTIONS[12]


@endless
@pytest.mark.usefixtures("_leaves_no_search_running")
def test_timeout_stops_the_search(search):
    with pytest.raises(TimeoutError, match=r"timeout of 0\.05 s"):
        search(timeout=0.05)


@endless
@pytest.mark.usefixtures("_leaves_no_search_running")
def test_ctrl_c_stops_the_search(search):
    def interrupted():
        timer = threading.Timer(0.1, _thread.interrupt_main)
        timer.start()
        try:
            search()
        finally:
            timer.cancel()

    with pytest.raises(KeyboardInterrupt):
        interrupted()


@pytest.mark.usefixtures("_leaves_no_search_running")
def test_the_symmetric_search_stops():
    with pytest.raises(TimeoutError):
        finish(_native.count_classes(30, 0, None, [], _native.Subtotals()), Deadline(0.05))


def test_a_generous_timeout_changes_nothing():
    assert qs.count(13, timeout=600) == qs.count(13, timeout=float("inf")) == SOLUTIONS[13]


@pytest.mark.parametrize("method", ["auto", "promising"])
def test_other_threads_run_during_a_count(method):
    # With so long an interval, the other thread runs only if the count lets go of the GIL.
    script = f"""
import _thread, sys, threading, queenside as qs
qs.count(4)
go = threading.Event()
threading.Thread(target=lambda: (go.wait(), _thread.interrupt_main())).start()
sys.setswitchinterval(1000)
try:
    go.set()
    qs.count(24, method={method!r})
except KeyboardInterrupt:
    print("the other thread ran")
"""
    assert run_script(script).stdout == "the other thread ran\n"


def test_many_threads_count_at_once():
    sizes = [8, 16, 17] * 4
    before = _native.extra_threads_started()
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(partial(qs.count, threads=3), sizes)) == [SOLUTIONS[n] for n in sizes]
    assert _native.extra_threads_started() - before == 2 * 8  # two more for each large board


def test_a_timeout_works_off_the_main_thread():
    with ThreadPoolExecutor(1) as pool:
        assert isinstance(pool.submit(qs.count, 24, timeout=0.05).exception(), TimeoutError)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_counting_works_after_a_fork_even_in_the_middle_of_a_count():
    script = """
import os, threading, queenside as qs
qs.count(16)
running = threading.Event()
options = {"threads": 2, "progress": lambda done, total: running.set()}
threading.Thread(target=qs.count, args=[22], kwargs=options, daemon=True).start()
running.wait()
if os.fork() == 0:
    before = qs._native.extra_threads_started()
    print(qs.count(16, threads=3), qs.count(12, method="bitmask"))
    print(qs._native.extra_threads_started() - before, flush=True)
    os._exit(0)
os.wait()
"""
    assert run_script(script).stdout.split() == [str(SOLUTIONS[16]), str(SOLUTIONS[12]), "2"]


@pytest.mark.parametrize("method", ["auto", "bitmask"])
def test_the_interpreter_exits_cleanly_while_a_daemon_thread_counts(method):
    # The slow finaliser makes the daemon thread wake up while Python is shutting down.
    script = f"""
import threading, time, queenside as qs
class Slow:
    def __del__(self, sleep=time.sleep):
        sleep(0.2)
slow = Slow()
running = threading.Event()
options = {{"method": {method!r}, "progress": lambda done, total: running.set()}}
threading.Thread(target=qs.count, args=[22], kwargs=options, daemon=True).start()
running.wait()
"""
    result = run_script(script)
    assert (result.returncode, result.stderr) == (0, "")


def test_an_error_crosses_from_a_pool_worker_and_the_worker_lives():
    script = """
from concurrent.futures import ProcessPoolExecutor
import queenside as qs
with ProcessPoolExecutor(1) as pool:
    print(type(pool.submit(qs.count, -1).exception()).__name__)
    print(type(pool.submit(qs.count, 24, timeout=0.05).exception()).__name__)
    print(pool.submit(qs.count, 8).result())
"""
    assert run_script(script).stdout.split() == ["ValueError", "TimeoutError", "92"]
