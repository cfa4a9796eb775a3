"""Time `solve` against OR-Tools CP-SAT on published puzzles, and check every answer.

    python benches/puzzles.py FOLDER [--sizes 18 28] [--cap 10]

FOLDER holds CSPLib `.param` files and `answers.csv`, with the columns `file` and `solvable` (yes or
no). It needs `pip install ortools`. CP-SAT gets a Boolean for each open square and one worker, and
building its model is not timed. A puzzle that it does not settle counts as the time that it was given.
"""

from __future__ import annotations

import argparse
import csv
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import ortools
from ortools.sat.python import cp_model

import queenside as qs
from harness import check, duration, machine_line, table

T = TypeVar("T")


@dataclass
class Clock:
    wall: float = 0.0
    cpu: float = 0.0

    def run(self, work: Callable[..., T], *arguments: object) -> T:
        wall, cpu = time.perf_counter(), time.process_time()
        result = work(*arguments)
        self.wall += time.perf_counter() - wall
        self.cpu += time.process_time() - cpu
        return result


def boolean_model(board: qs.Board) -> cp_model.CpModel:
    model, blocked, lines = cp_model.CpModel(), set(board.blocked), defaultdict(list)
    for row in range(board.n):
        for column in range(board.n):
            if (row, column) not in blocked:
                queen = model.new_bool_var("")
                for line in ("row", row), ("column", column), ("/", row + column), ("\\", row - column):
                    lines[line].append(queen)
    for (kind, _), queens in lines.items():
        if kind in ("/", "\\"):
            model.add_at_most_one(queens)
    for number in range(board.n):
        model.add_exactly_one(lines["row", number])
        model.add_exactly_one(lines["column", number])
    return model


def cp_sat(model: cp_model.CpModel, cap: float) -> bool | None:
    """Whether there is a solution, or None at the cap. That is in CPU time, so load cannot shorten it."""
    solver, ended, end = cp_model.CpSolver(), threading.Event(), time.process_time() + cap
    solver.parameters.num_workers = 1

    def stop_at_the_cap() -> None:
        while not ended.wait(max(0.01, end - time.process_time())):
            if time.process_time() >= end:
                solver.stop_search()

    threading.Thread(target=stop_at_the_cap, daemon=True).start()
    status = solver.solve(model)
    ended.set()
    return None if status == cp_model.UNKNOWN else status != cp_model.INFEASIBLE


def race(puzzles: list[tuple[str, qs.Board, bool]], cap: float) -> list[object]:
    ours, theirs, capped = Clock(), Clock(), 0
    for name, board, solvable in puzzles:
        found = ours.run(qs.solve, board)
        check(f"solve, on {name},", found is not None, solvable)
        if found is not None:
            check(f"checking {name}", qs.Board(board.n, found.queens, board.blocked).is_solution, True)
        answer = theirs.run(cp_sat, boolean_model(board), cap)
        if answer is None:
            capped += 1
        else:
            check(f"CP-SAT, on {name},", answer, solvable)
    return [
        len(puzzles),
        *(f"{duration(clock.wall)} ({duration(clock.cpu)})" for clock in (ours, theirs)),
        capped,
        f"{theirs.wall / ours.wall:.0f} ({theirs.cpu / ours.cpu:.0f})" if ours.cpu else "",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", help="only puzzles of these sizes")
    parser.add_argument("--cap", type=float, default=10.0, help="CP-SAT's seconds a puzzle (default 10)")
    options = parser.parse_args()

    by_size = defaultdict(list)
    with (options.folder / "answers.csv").open(newline="") as answers:
        for row in csv.DictReader(answers):
            board = qs.Board.read(options.folder / row["file"])
            by_size[board.n].append((row["file"], board, row["solvable"] == "yes"))
    sizes = options.sizes or sorted(by_size)
    if not set(sizes) <= set(by_size):
        parser.error(f"the folder's sizes are {sorted(by_size)}")

    print(f"{machine_line()}; OR-Tools {ortools.__version__}. Both solvers use one thread.\n")
    race([("a warm-up", qs.Board(12, blocked=[(0, 0)]), True)], options.cap)
    rows = []
    for n in sizes:
        rows.append([n, *race(by_size[n], options.cap)])
        print(*rows[-1], sep=", ", file=sys.stderr)
    header = [
        "n",
        "puzzles",
        "queenside (CPU)",
        "CP-SAT (CPU)",
        f"stopped at {options.cap:g} s",
        "ratio (CPU)",
    ]
    print(table(header, rows))


if __name__ == "__main__":
    main()
