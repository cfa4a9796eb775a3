"""Any executor gives the exact total or a clear error, however it treats its tasks."""

import multiprocessing
import os
import random
import threading
import time
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import queenside as qs
from checkpoint_tools import StopError, fresh_subtotals, stored_subtotals, unfinished_run
from published import SOLUTIONS, UNIQUE
from queenside import _native
from queenside._search.long_counts.cluster import dispatcher, tasks


class Inline(Executor):
    """Runs each task at once, and lets `alter` change its reply or raise."""

    def __init__(self, alter=lambda reply: reply):
        self.alter = alter
        self.calls = []

    def submit(self, function, *values):
        self.calls.append(values)
        future = Future()
        try:
            future.set_result(self.alter(function(*values)))
        except Exception as error:
            future.set_exception(error)
        return future


class Idle(Executor):
    """Never runs a task."""

    def __init__(self):
        self.futures = []

    def submit(self, function, *values):
        self.futures.append(Future())
        return self.futures[-1]


def test_a_thread_pool_counts_every_small_board_and_stays_open():
    with ThreadPoolExecutor(3) as pool:
        assert [qs.count(n, executor=pool) for n in range(16)] == [SOLUTIONS[n] for n in range(16)]
        assert qs.count(13, executor=pool, unique=True, threads=2, simd=qs.info()["simd"][-1]) == UNIQUE[13]
        assert pool.submit(abs, -1).result() == 1


@pytest.mark.slow
def test_a_process_pool_that_loses_a_worker_is_an_error_and_the_checkpoint_goes_on(tmp_path):
    path = tmp_path / "run.db"
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context) as pool:

        def kill(done, total):
            if done:
                pool.submit(os._exit, 1).exception()

        with pytest.raises(BrokenExecutor):
            qs.count(22, executor=pool, checkpoint=path, progress=kill)
    assert qs.audit(path, sample=0).finished_units > 0
    with ProcessPoolExecutor(2, context) as pool:
        assert qs.count(14, executor=pool, checkpoint=unfinished_run(tmp_path / "14.db")) == SOLUTIONS[14]


def test_only_missing_units_are_sent_out_on_one_thread_each(tmp_path):
    executor = Inline()
    path = unfinished_run(tmp_path / "run.db")
    assert qs.count(14, executor=executor, checkpoint=path) == SOLUTIONS[14]
    sent = [unit for _, _, _, start, stop, *_ in executor.calls for unit in range(start, stop)]
    assert sorted(sent) == list(range(1, _native.Plan(14).units, 2))
    assert {threads for *_, threads, _ in executor.calls} == {1}


@pytest.mark.parametrize("seed", range(4))
def test_results_that_are_lost_late_partial_or_repeated_leave_the_total_exact(tmp_path, seed, monkeypatch):
    monkeypatch.setattr(dispatcher, "TASK_SECONDS", 0.002)
    monkeypatch.setattr("queenside._search.long_counts.cluster.dispatcher.MOST_ATTEMPTS", 100)
    generator, earlier = random.Random(seed), []

    def unreliable(reply):
        earlier.append(reply)
        fate = generator.randrange(5)
        if fate == 0:
            raise ConnectionError("the worker died")
        if fate == 1:
            return generator.choice(earlier)
        subtotals = reply.subtotals * 2 + generator.choice(earlier).subtotals
        generator.shuffle(subtotals)
        return reply._replace(subtotals=subtotals[: len(subtotals) // 2] if fate == 2 else subtotals)

    assert qs.count(15, executor=Inline(unreliable), checkpoint=tmp_path / "run.db") == SOLUTIONS[15]
    assert stored_subtotals(tmp_path / "run.db") == fresh_subtotals(15)


def test_a_task_that_keeps_failing_ends_the_count_with_its_cause():
    with pytest.raises(RuntimeError, match=r"failed 5 times at unit \d+: ZeroDivisionError"):
        qs.count(12, executor=Inline(lambda reply: 1 / 0))
    with pytest.raises(RuntimeError, match="no result came back"):
        qs.count(12, executor=Inline(lambda reply: reply._replace(subtotals=[])))
    with pytest.raises(RuntimeError, match="not in the plan"):
        qs.count(12, executor=Inline(lambda reply: reply._replace(subtotals=[(99, 8)])))


@pytest.mark.parametrize("place", [1, 2], ids=["another board", "an unknown plan"])
def test_a_worker_with_a_different_plan_is_refused(tmp_path, place):
    class Different(Inline):
        def submit(self, function, *values):
            values = list(values)
            values[place] = 13
            return super().submit(function, *values)

    with pytest.raises(RuntimeError, match="different plan"):
        qs.count(14, executor=Different(), checkpoint=tmp_path / "run.db")
    assert not stored_subtotals(tmp_path / "run.db")


@pytest.mark.parametrize("n", [28, 30])
def test_a_huge_count_has_few_tasks_out_and_cancels_them(n):
    executor = Idle()
    with pytest.raises(TimeoutError):
        qs.count(n, executor=executor, timeout=0.5)
    assert len(executor.futures) <= 2 * qs.info()["threads"]
    assert all(future.cancelled() for future in executor.futures)


def test_stopping_stops_the_tasks_of_a_thread_pool(monkeypatch):
    replies, started = [], threading.Event()
    count_units = tasks.count_units

    def endless(run, n, number, start, stop, seconds, *options):
        started.set()
        replies.append(count_units(run, n, number, 0, 10**9, 200, *options))

    def stop(done, total):
        if started.is_set():
            raise StopError

    monkeypatch.setattr(tasks, "count_units", endless)
    with ThreadPoolExecutor(1) as pool, pytest.raises(StopError):
        qs.count(26, executor=pool, progress=stop)
    assert [reply.seconds < 100 for reply in replies] == [True]


def test_a_task_that_overruns_hands_back_what_it_has():
    plan = _native.Plan(22)
    reply = tasks.count_units("", 22, plan.number, 100, plan.units, 0.0, 1, None)
    assert 0 < len(reply.subtotals) < plan.units - 100
    assert [unit for unit, _ in reply.subtotals] == list(range(100, 100 + len(reply.subtotals)))


@pytest.mark.parametrize("workers", [1, 30, 1_000])
def test_the_pace_finds_the_size_of_a_cluster_and_of_its_tasks(workers, monkeypatch):
    clock = [0.0]
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: clock[0])
        pace = dispatcher.Pace(0)
        for _ in range(40):
            busy, seconds = min(pace.in_flight(), workers), pace.task_seconds()
            for _ in range(busy):
                clock[0] += seconds / busy
                pace.observe(round(1000 * seconds), seconds)
    assert workers < pace.in_flight() <= 2 * workers + 2
    assert workers / pace.task_seconds() <= 1.01 * dispatcher.TASKS_PER_SECOND
    assert pace.task_work(10**12) == pytest.approx(1000 * pace.task_seconds(), rel=0.01)
    assert pace.task_work(1000 * workers) < pace.task_work(10**12) / 5


@pytest.mark.parametrize("executor", ["tcp://127.0.0.1:8786", 4, ThreadPoolExecutor])
def test_what_is_no_executor_is_refused_before_a_file_is_made(tmp_path, executor):
    with pytest.raises(TypeError, match="executor must be"):
        qs.count(8, executor=executor, checkpoint=tmp_path / "run.db")
    assert not os.listdir(tmp_path)
