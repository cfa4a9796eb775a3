"""A real Dask cluster, on loopback."""

import socket
import sys
import time

import psutil
import pytest

import queenside as qs
from published import SOLUTIONS
from queenside._cli import main

distributed = pytest.importorskip("distributed")
pytestmark = pytest.mark.slow

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **LOOPBACK) as cluster:
        yield cluster


@pytest.fixture
def client(cluster):
    with distributed.Client(cluster, set_as_default=False) as client:
        yield client


def test_a_client_and_its_executor_count_and_stay_open(client):
    assert qs.count(15, executor=client) == SOLUTIONS[15]
    assert qs.count(14, executor=client.get_executor()) == SOLUTIONS[14]
    assert client.submit(abs, -1).result() == 1


def test_a_worker_killed_mid_run_leaves_the_total_exact(client, tmp_path):
    client.wait_for_workers(2)
    victim = psutil.Process(next(iter(client.run(lambda: psutil.Process().pid).values())))
    killed_at = []

    def kill(done, total):
        if done and not killed_at:
            victim.kill()
            killed_at.append(done / total)

    assert qs.count(18, executor=client, checkpoint=tmp_path / "run.db", progress=kill) == SOLUTIONS[18]
    assert killed_at[0] < 1
    assert qs.audit(tmp_path / "run.db", sample=2).ok


def test_a_timeout_leaves_no_task_on_the_cluster(client, cluster):
    with pytest.raises(TimeoutError):
        qs.count(23, executor=client, timeout=0.3)
    while cluster.scheduler.tasks:  # the test's own time limit catches a task that stays
        time.sleep(0.05)
    assert qs.count(12, executor=client) == SOLUTIONS[12]


def test_stopping_stops_the_tasks_that_workers_have_begun(client, monkeypatch):
    def endless(run, n, number, start, stop, seconds, *options):
        from queenside._search.long_counts.cluster.tasks import count_units

        return count_units(run, n, number, 0, 10**9, 10**9, *options)

    def busy():
        return any(client.run(lambda dask_worker: dask_worker.state.executing_count).values())

    def stop(done, total):
        if busy():
            raise KeyboardInterrupt

    monkeypatch.setattr("queenside._search.long_counts.cluster.tasks.count_units", endless)
    with pytest.raises(KeyboardInterrupt):
        qs.count(26, executor=client, progress=stop)
    while busy():
        time.sleep(0.05)


def test_the_command_counts_on_a_cluster(cluster, command, tmp_path):
    result = command(
        "count", 14, "--scheduler", cluster.scheduler_address, "--checkpoint", tmp_path / "run.db"
    )
    assert (result.returncode, result.stdout) == (0, f"{SOLUTIONS[14]}\n")
    assert qs.audit(tmp_path / "run.db").ok


def test_losing_the_scheduler_is_an_error_not_a_hang():
    with (
        distributed.LocalCluster(n_workers=0, silence_logs=50, **LOOPBACK) as empty,
        distributed.Client(empty.scheduler_address, set_as_default=False, timeout=5) as client,
    ):
        reports = []

        def close(done, total):
            reports.append(done)
            if len(reports) == 3:
                empty.close()

        with pytest.raises(ConnectionError, match="no connection to its scheduler"):
            qs.count(14, executor=client, progress=close)


def test_a_scheduler_that_is_not_there(capsys, monkeypatch):
    monkeypatch.setattr("queenside._search.long_counts.cluster.executors.CONNECT_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # reserved, and not listening
        words = ["count", "8", "--scheduler", f"tcp://127.0.0.1:{ours.getsockname()[1]}"]
        assert main(words) == 3
        assert main([*words, "--timeout", "0.1"]) == 124
    assert capsys.readouterr().err.count("no Dask scheduler answered") == 2
    for address in "", "nonsense://127.0.0.1:0":
        assert main(["count", "8", "--scheduler", address]) == 2
        assert "tcp://HOST:8786" in capsys.readouterr().err


def test_without_dask_the_extra_is_named(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["count", "8", "--scheduler", "tcp://127.0.0.1:0"]) == 3
    assert "`dask` extra" in capsys.readouterr().err
