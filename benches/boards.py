"""Time finding, listing, completing, counting and reading boards, and check every answer."""

from __future__ import annotations

import random
import sys
from collections.abc import Iterator
from functools import partial

import queenside as qs
from harness import check, duration, machine_line, run_program, table, time_in_turn
from queenside._native import MEGABYTE
from queenside._search.published import SOLUTIONS

Row = tuple[str, str, str]

# Linux's `ru_maxrss` starts from the parent's, so a child's own peak has to come from /proc.
PEAK_MEMORY = """
import sys, numpy, psutil, queenside as qs

def peak():
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    if sys.platform == "linux":
        return next(int(line.split()[1]) * 1024 for line in open("/proc/self/status") if "VmHWM" in line)
    import resource
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

qs.solutions_array(8), qs.solve(20_000, seed=1)
before = peak()
{call}
print(peak() - before)
"""


def added_memory(call: str) -> int:
    return int(run_program([sys.executable, "-c", PEAK_MEMORY.format(call=call)]))


def listing() -> Iterator[Row]:
    contenders = {
        "`solutions_array(15)`": lambda: len(qs.solutions_array(15)),
        "`solutions_array(15, threads=1)`": lambda: len(qs.solutions_array(15, threads=1)),
    }
    bitmask = partial(qs.count, 15, method="bitmask", progress=False)
    times = time_in_turn(contenders | {"bitmask": bitmask}, SOLUTIONS[15], rounds=3)
    for name in contenders:
        yield (
            name,
            duration(times[name]),
            f"{times['bitmask'] / times[name]:.1f} times as fast as `bitmask` counts",
        )
    peak = added_memory("qs.solutions_array(15)")
    yield (
        "`solutions_array(15)`, memory",
        f"{peak / MEGABYTE:.1f} MB",
        f"{peak / (15 * SOLUTIONS[15]):.2f} times the result",
    )
    lazy = time_in_turn({"": lambda: sum(1 for _ in qs.solutions(13))}, SOLUTIONS[13], rounds=3)[""]
    yield "`solutions(13)`", duration(lazy), f"{duration(lazy / SOLUTIONS[13])} a board"


def solving() -> Iterator[Row]:
    small, large = 1_000_000, 10_000_000
    contenders = {
        "small": partial(qs.solve, small, seed=1),
        "large": partial(qs.solve, large, seed=1),
        "constructed": partial(qs.solve, large),
    }
    for name, contender in contenders.items():
        check(f"checking the {name} board", contender().is_solution, True)
    times = time_in_turn(contenders | {"shuffle": partial(random.shuffle, list(range(small)))}, rounds=3)
    peaks = [added_memory(f"qs.solve({n}, seed=1)") for n in (small, large)]
    yield f"`solve({large:_})`", duration(times["constructed"]), ""
    yield (
        f"`solve({small:_}, seed=1)`",
        f"{duration(times['small'])}, {peaks[0] / MEGABYTE:.1f} MB",
        f"{times['shuffle'] / times['small']:.1f} times as fast as `random.shuffle`",
    )
    yield (
        f"`solve({large:_}, seed=1)`",
        f"{duration(times['large'])}, {peaks[1] / MEGABYTE:.1f} MB",
        f"{times['large'] / times['small']:.1f} times the time, {peaks[1] / peaks[0]:.1f} times the memory",
    )


def counting() -> Iterator[Row]:
    # Each half of the first row holds half of the solutions, so these check each other.
    by_column = [qs.count(qs.Board(18, queens=[(0, column)])) for column in range(9)]
    check("the sum over the first row", 2 * sum(by_column), SOLUTIONS[18])
    contenders = {"ours": lambda: qs.count(qs.Board(18, queens=[(0, 3)]), threads=1) == by_column[3]}
    contenders["empty"] = lambda: qs.count(18, threads=1) == SOLUTIONS[18]
    times = time_in_turn(contenders, True, rounds=3)
    ratio = f"{times['ours'] / times['empty']:.2f} times the time of the empty board"
    yield "`count(Board(18, queens=[(0, 3)]), threads=1)`", duration(times["ours"]), ratio


def completing() -> Iterator[Row]:
    for n in 1_000, 10_000:
        for tenths in 1, 5, 9:
            times = []
            for seed in range(9):
                kept = random.Random(seed).sample(qs.solve(n, seed=seed).queens, n * tenths // 10)
                complete = partial(qs.solve, qs.Board(n, queens=kept))
                found = complete()
                check("checking a completion", found.is_solution and set(kept) <= set(found.queens), True)
                times.append(time_in_turn({"": complete}, found, rounds=1)[""])
            times.sort()
            name = f"completing n = {n:,} with {10 * tenths}% kept"
            yield name, duration(times[4]), f"median of 9 boards; the slowest took {duration(times[-1])}"


def reading() -> Iterator[Row]:
    board = qs.solve(3_000)
    rows = board.to_text().translate(str.maketrans("Q.", "10")).split()
    matrices = {
        "spaces": "\n".join(map(" ".join, rows)),
        "commas": "\n".join(map(",".join, rows)),
        "nested lists": str([list(map(int, row)) for row in rows]),
    }
    for name, matrix in matrices.items():
        seconds = time_in_turn({"": partial(qs.Board.parse, matrix)}, board, rounds=3)[""]
        call = f"`Board.parse` of a 3,000 by 3,000 matrix, with {name}"
        yield call, duration(seconds), f"{len(matrix) / MEGABYTE:.0f} MB of text"


def main() -> None:
    print(machine_line(), end="\n\n")
    print(table(["call", "cost", "beside"], [*listing(), *solving(), *counting(), *completing(), *reading()]))


if __name__ == "__main__":
    main()
