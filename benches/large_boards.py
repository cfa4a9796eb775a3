"""The counter on large boards: whole counts, memory, the size of its units, and estimates.

python benches/large_boards.py whole 20 21 22 [--threads 1]
python benches/large_boards.py in-turn 20 21 22 --against FOLDER [--simd avx2]
python benches/large_boards.py estimate 24 25 26 28 [--samples 30] [--against FOLDER] [--simd avx2] [--json]
python benches/large_boards.py memory 24 26 28 30 [--units UNIT ...]
python benches/large_boards.py balance 19
python benches/large_boards.py recount 23 24 26 [--samples 30 | --units UNIT ...]

FOLDER holds another build of queenside, such as an unzipped wheel. The two builds take turns.
It needs a Unix, for the peak memory and the turns.
"""

from __future__ import annotations

import argparse
import heapq
import json
import random
import resource
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from multiprocessing import get_context

import queenside as qs
from harness import check, duration, machine_line, table
from queenside import _native
from queenside._search.published import SOLUTIONS
from queenside._support.text import megabytes
from queenside._support.waiting import finish
from sampling import Build, take_turns, unit_at

Row = dict[str, object]


def peak_memory() -> str:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return megabytes(peak)


def rounded(value: float, digits: int) -> str:
    return f"{float(f'{value:.{digits}g}'):,.12g}"


def whole(n: int, options: argparse.Namespace) -> Row:
    """Also how far off the estimate of the whole time is, from a twentieth of the way on."""
    start, guesses = time.perf_counter(), []

    def note(done: int, total: int) -> None:
        if done > total / 20:
            guesses.append((time.perf_counter() - start) * total / done)

    check("count", qs.count(n, threads=options.threads, progress=note), SOLUTIONS[n])
    seconds = time.perf_counter() - start
    return {
        "Time": duration(seconds),
        "CPU time": duration(time.process_time()),
        "Peak memory": peak_memory(),
        "Forecast ÷ time": f"{min(guesses) / seconds:.2f} to {max(guesses) / seconds:.2f}",
    }


@contextmanager
def builds(n: int, options: argparse.Namespace) -> Iterator[list[Build]]:
    with ExitStack() as stack:
        folders = [None, options.against] if options.against else [None]
        yield [stack.enter_context(closing(Build(n, folder, options.simd))) for folder in folders]


def in_turn(n: int, options: argparse.Namespace) -> Row:
    """A whole count on one thread. A long one is cut into slices, so that the builds stay in step."""
    slices, rounds = 8 if n > 21 else 1, max(1, min(201, 3 ** (20 - n)))
    with builds(n, options) as contenders:
        for part in list(range(slices)) * rounds:
            for build in contenders:
                build.ask("slice", part / slices, (part + 1) / slices)
            take_turns(contenders)
    seconds = []
    for build in contenders:
        check("the units", sum(run.subtotal for run in build.runs), rounds * SOLUTIONS[n])
        times = [run.seconds for run in build.runs]
        seconds.append(sum(times) if slices > 1 else statistics.median(times))
    others = {"The other build": duration(seconds[-1]), "Times as fast": f"{seconds[-1] / seconds[0]:.2f}"}
    return {"CPU time": duration(seconds[0]), **(others if options.against else {})}


def memory(n: int, options: argparse.Namespace) -> Row:
    """One thread finishes any given units. Then it starts others, and each is stopped at a random moment."""
    plan, draw, latest = _native.Plan(n), random.Random(n), 0.0
    for unit in options.units or ():
        timed_unit(plan, unit)
    for stretch in range(options.samples):
        unit = unit_at(plan, (stretch + draw.random()) / options.samples)
        job = plan.run([(unit, plan.units)], _native.Subtotals(), 1, None)
        job.wait(draw.uniform(0, 4))
        start = time.perf_counter()
        job.cancel()
        job.wait(60)
        latest = max(latest, time.perf_counter() - start)
    return {"Peak memory": peak_memory(), "Stopped within": duration(latest)}


def timed_unit(plan: _native.Plan, unit: int, *, scalar: bool = False) -> tuple[float, int]:
    """One unit alone, which has to make all of its own tiles."""
    finished, units, start = _native.Subtotals(), [(unit, unit + 1)], time.perf_counter()
    finish(plan.recount(units, finished, 1) if scalar else plan.run(units, finished, 1, None))
    return time.perf_counter() - start, finished.take()[0][1]


def balance(n: int, _: argparse.Namespace) -> Row:
    """Deals the units' times out in order, as the threads' queue does."""
    plan, cores = _native.Plan(n), [0.0] * 64
    times, subtotals = zip(*(timed_unit(plan, unit) for unit in range(plan.units)), strict=True)
    check("the units", sum(subtotals), SOLUTIONS[n])
    for seconds in times:
        heapq.heapreplace(cores, cores[0] + seconds)
    return {
        "Units": plan.units,
        "Median unit": duration(statistics.median(times)),
        "Longest unit": duration(max(times)),
        "64 cores busy": f"{sum(times) / len(cores) / max(cores):.0%}",
    }


def estimate(n: int, options: argparse.Namespace) -> Row:
    """Each sample is from one of equally many stretches of the work."""
    draw = random.Random(n)
    with builds(n, options) as contenders:
        for part in range(options.samples):
            for build in contenders:
                build.ask("sample", (part + draw.random()) / options.samples)
            take_turns(contenders)
    hours = [build.core_hours() for build in contenders]
    if options.json:
        return {"hours": hours[0][0]}
    texts = [f"{rounded(mean, 2)} ± {rounded(error, 1)}" for mean, error in hours]
    others = {"The other build": texts[-1], "Times as fast": f"{hours[-1][0] / hours[0][0]:.1f}"}
    return {
        "Units": f"{contenders[0].units:,}",
        "Longest unit": duration(max(run.seconds / run.units for run in contenders[0].runs)),
        "Core-hours (estimate)": texts[0],
        **(others if options.against else {}),
    }


def recount(n: int, options: argparse.Namespace) -> Row:
    """Random units, as `audit` picks them."""
    plan, times = _native.Plan(n), []
    for unit in options.units or random.Random(n).sample(range(plan.units), options.samples):
        (fast, subtotal), (scalar, expected) = timed_unit(plan, unit), timed_unit(plan, unit, scalar=True)
        check(f"unit {unit}", subtotal, expected)
        times.append((fast, scalar))
    counts, recounts = zip(*times, strict=True)
    return {
        "Mean count": duration(statistics.mean(counts)),
        "Mean recount": duration(statistics.mean(recounts)),
        "Longest recount": duration(max(recounts)),
    }


def main() -> None:
    parts = {
        part.__name__.replace("_", "-"): part for part in (whole, in_turn, estimate, memory, balance, recount)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts)
    parser.add_argument("sizes", type=int, nargs="+")
    parser.add_argument("--threads", type=int)
    parser.add_argument("--samples", type=int, default=30)
    parser.add_argument("--units", type=int, nargs="+", help="for memory and recount")
    parser.add_argument("--against", metavar="FOLDER")
    parser.add_argument("--simd", help="for in-turn and estimate: the instruction set of both builds")
    parser.add_argument("--json", action="store_true", help="for estimate: only the core-hours of each size")
    options = parser.parse_args()
    if options.json and options.part != "estimate":
        parser.error("--json goes with estimate")
    if options.units and options.part not in ("memory", "recount"):
        parser.error("--units goes with memory or recount")
    if options.simd and options.part not in ("in-turn", "estimate"):
        parser.error("--simd goes with in-turn or estimate")
    if options.samples < 2:
        parser.error("--samples must be at least 2")
    rows = []
    for n in options.sizes:
        # A process of its own, so that the peak memory is this size's.
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            rows.append({"n": n, **pool.submit(parts[options.part], n, options).result()})
    if options.json:
        print(json.dumps({row["n"]: row["hours"] for row in rows}))
    else:
        print(f"{machine_line(options.simd)}\n\n{table(list(rows[0]), [list(row.values()) for row in rows])}")


if __name__ == "__main__":
    main()
