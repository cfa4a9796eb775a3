"""Each textbook method in our Rust, under Numba, and in plain C++ under `g++ -O2`.

python benches/compilers.py
python benches/compilers.py flags bitmask --sizes 15

Needs Numba and g++. With no arguments it takes about four minutes.
"""

from __future__ import annotations

import argparse
import ctypes
import inspect
import math
import tempfile
import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import numba

import queenside as qs
from harness import check, duration, machine_line, run_program, table
from queenside._compare.twins import compiled_by_numba
from queenside._search.published import SOLUTIONS

Counter = Callable[[int], int]

SOURCE = Path(__file__).with_name("textbook.cpp")
# The last size of each takes a few seconds.
SIZES = {
    "dfs": range(7, 10),
    "cell_scan": range(8, 11),
    "attack_map": range(8, 11),
    "promising": range(10, 15),
    "flags": range(10, 15),
    "bitmask": range(10, 16),
}
FEWEST_ROUNDS = 3


def built_library(folder: str) -> ctypes.CDLL:
    """A library, so that no time includes starting a process."""
    path = str(Path(folder, "textbook.so"))
    run_program(["g++", "-O2", "-shared", "-fPIC", str(SOURCE), "-o", path])
    return ctypes.CDLL(path)


def counters(method: str, library: ctypes.CDLL) -> dict[str, Counter]:
    in_cpp = library[f"count_{method}"]
    in_cpp.restype = ctypes.c_longlong
    in_numba = compiled_by_numba(inspect.getsource(getattr(qs.reference, method)))
    check("Numba", in_numba(6), SOLUTIONS[6])  # it compiles here
    return {"Rust": partial(qs.count, method=method, progress=False), "Numba": in_numba, "g++": in_cpp}


def best_times(contenders: Mapping[str, Counter], n: int, budget: float) -> list[float]:
    """Each one's least time, which other work on the machine changes less than it does a median.

    Not CPU time: a virtual machine can report far too little of that for one short run.
    """
    best = dict.fromkeys(contenders, math.inf)
    end, rounds = time.perf_counter() + budget, 0
    while rounds < FEWEST_ROUNDS or time.perf_counter() < end:
        rounds += 1
        for name, count in contenders.items():
            start = time.perf_counter()
            answer = count(n)
            best[name] = min(best[name], time.perf_counter() - start)
            check(name, answer, SOLUTIONS[n])
    return [*best.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("methods", nargs="*", default=[*SIZES], help=f"any of {', '.join(SIZES)}")
    parser.add_argument("--sizes", type=int, nargs="+", help="in place of each method's own")
    parser.add_argument("--budget", type=float, default=2, help="the seconds for which to repeat each row")
    arguments = parser.parse_args()
    if unknown := [method for method in arguments.methods if method not in SIZES]:
        parser.error(f"{unknown[0]!r} is not a textbook method")

    compiler = run_program(["g++", "-dumpfullversion"]).strip()
    print(f"{machine_line()}, Numba {numba.__version__}, g++ {compiler}\n", flush=True)
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        library = built_library(folder)
        for method in arguments.methods:
            contenders = counters(method, library)
            for n in arguments.sizes or SIZES[method]:
                ours, *others = best_times(contenders, n, arguments.budget)
                ratios = [f"{other / ours:.2f}{' (we lose)' if other < ours else ''}" for other in others]
                rows.append((f"`{method}`", n, duration(ours), *ratios))
    print(table(("Method", "n", "Rust", "Numba", "`g++ -O2`"), rows))
    print("\nThe last two columns are multiples of Rust's time. Each is the least time of runs in turn.")


if __name__ == "__main__":
    main()
