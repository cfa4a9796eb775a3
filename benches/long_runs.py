"""What a checkpoint and a Dask cluster cost, and an estimate of how far a cluster scales.

python benches/long_runs.py [N] [--rounds K] [--estimate N ...]
"""

from __future__ import annotations

import argparse
import logging
import random
import statistics
import tempfile
import time
from collections import deque
from contextlib import contextmanager
from pathlib import Path

import distributed
import psutil

import queenside as qs
from harness import check, duration, machine_line, table
from queenside import _native
from queenside._search.long_counts.checkpoint import writer as checkpoint_writer
from queenside._search.long_counts.checkpoint.database import Database
from queenside._search.long_counts.cluster import dispatcher, tasks
from queenside._search.long_counts.cluster.executors import workers_of
from queenside._search.published import SOLUTIONS
from queenside._support.text import rough_duration

THREADS = 2
CORES = (1_000, 10_000)
#: About how many small tasks each core gets while a run starts and while it ends.
SMALL_TASKS_PER_CORE = 8


def cpu_seconds():
    """Of this process and its children, which are the cluster's workers."""
    children = psutil.Process().children(recursive=True)
    return time.process_time() + sum(sum(child.cpu_times()[:2]) for child in children)


def measure(n, **options):
    """Seconds on the clock, of CPU in all, and of CPU on this thread, which counts nothing."""
    before = cpu_seconds(), time.perf_counter(), time.thread_time()
    total = qs.count(n, progress=False, **options)
    waiting, clock = time.thread_time() - before[2], time.perf_counter() - before[1]
    check(f"count({n}, {', '.join(options)})", total, SOLUTIONS[n])
    return clock, cpu_seconds() - before[0], waiting


@contextmanager
def local_client():
    """Of a warmed-up cluster on this machine, with Dask's default settings."""
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    quiet = {"silence_logs": logging.ERROR, "scheduler_kwargs": {"dashboard": False}}
    cluster = distributed.LocalCluster(n_workers=THREADS, threads_per_worker=1, **loopback, **quiet)
    with cluster, distributed.Client(cluster) as client:
        qs.count(15, executor=client)
        yield client
        end = time.monotonic() + 10
        while cluster.scheduler.tasks and time.monotonic() < end:  # or it complains of lost results
            time.sleep(0.05)


def compare_ways(n, rounds, folder):
    """The ways take turns. The cluster is up only for its own, since even an idle one uses CPU."""
    plain, saved, spread = [], [], []
    qs.count(8, checkpoint=folder / "warm.db")
    for turn in range(rounds):
        plain.append(measure(n, threads=THREADS))
        saved.append(measure(n, threads=THREADS, checkpoint=folder / f"{turn}.db"))
        with local_client() as client:
            spread.append(measure(n, executor=client))
    ways = {"two threads": plain, "two threads, checkpoint": saved, "two one-thread Dask workers": spread}
    medians = {
        name: [statistics.median(column) for column in zip(*runs, strict=True)] for name, runs in ways.items()
    }
    (clock, cpu, waiting), (_, _, saving), _ = medians.values()
    rows = [
        (name, duration(own_clock), f"{clock / own_clock:.1%}", duration(own_cpu), duration(own_waiting))
        for name, (own_clock, own_cpu, own_waiting) in medians.items()
    ]
    header = f"n = {n}, median of {rounds}", "time", "speed", "CPU, all processes", "CPU, calling thread"
    print(table(header, rows))
    print(
        f"\nThe checkpoint adds {duration(max(saving - waiting, 0))} of CPU outside the counting threads:"
        f" {(saving - waiting) / cpu:.2%} of the count's CPU time."
    )


def task_rate(count=1_000, window=200):
    """Tasks with nothing to count, sent the way that a count sends them."""
    with local_client() as client:
        submit, out = workers_of(client).submit, deque()
        task = tasks.count_units, "", 4, _native.Plan(4).number, 0, 1, 1.0, 1, None
        start = time.perf_counter()
        for sent in range(count + window):
            if sent >= window:
                check("a task", out.popleft().result().subtotals, [(0, SOLUTIONS[4])])
            if sent < count:
                out.append(submit(*task))
        return count / (time.perf_counter() - start)


def save_rate(folder, count=100_000):
    """Made-up subtotals, entered and saved as a count would."""
    with checkpoint_writer.opened(Database(folder / "rate.db"), 28, lambda: None) as writer:
        start = time.perf_counter()
        for unit in range(count):
            writer.add(unit, 10**11 + unit)
            writer.save_if_due()
    return count / (time.perf_counter() - start), (folder / "rate.db").stat().st_size / count


def unit_times(plan, budget):
    """CPU seconds of random units. Each starts with fresh memory, so the times err on the long side."""
    generator, times = random.Random(plan.n), []
    while len(times) < 8 or (sum(times) < budget and len(times) < 400):
        unit, start = generator.randrange(plan.units), time.process_time()
        job = plan.run([(unit, unit + 1)], _native.Subtotals(), 1, None)
        job.wait(3_600)
        job.result()
        times.append(time.process_time() - start)
    return times


def estimate(n, budget, tasks_per_second, units_per_second):
    plan = _native.Plan(n)
    times = unit_times(plan, budget)
    mean = statistics.mean(times)
    error = statistics.stdev(times) / len(times) ** 0.5 / mean
    work = mean * plan.units
    row = [
        n,
        f"{plan.units:,}",
        f"{duration(mean)} ± {error:.0%} ({len(times)})",
        rough_duration(work),
    ]
    for cores in CORES:
        task_count = min(work / dispatcher.task_seconds(cores), plan.units)
        steady = max(work / cores, task_count / tasks_per_second, plan.units / units_per_second)
        ends = min(SMALL_TASKS_PER_CORE * cores, plan.units) / tasks_per_second + max(times)
        row.append(f"{rough_duration(steady + ends)} ({work / cores / (steady + ends):.0%})")
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("n", type=int, nargs="?", default=21)
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--estimate", type=int, nargs="*", default=[24, 26, 28], metavar="N")
    parser.add_argument("--seconds", type=float, default=15, help="for sampling the units of each size")
    parser.add_argument("--folder", help="where to put the checkpoints (default: a temporary folder)")
    options = parser.parse_args()

    print(f"{machine_line()}, distributed {distributed.__version__}\n")
    with tempfile.TemporaryDirectory(dir=options.folder) as folder:
        compare_ways(options.n, options.rounds, Path(folder))
        units_per_second, bytes_per_unit = save_rate(Path(folder))
    tasks_per_second = task_rate()
    print(
        f"\nThe client and scheduler, in one process, pass {tasks_per_second:,.0f} tasks a second."
        f" A checkpoint takes {units_per_second:,.0f} units a second, at {bytes_per_unit:.0f} bytes each."
    )
    print("\nAn estimate, not a measurement (in brackets, the share of the cores' time spent counting):\n")
    header = ["n", "units", "a unit ± standard error (sampled)", "one core", *(f"{k:,} cores" for k in CORES)]
    rows = [estimate(n, options.seconds, tasks_per_second, units_per_second) for n in options.estimate]
    print(table(header, rows))


if __name__ == "__main__":
    main()
