"""`Problem` against python-constraint2, Gecode and OR-Tools CP-SAT. Every answer is checked.

    python benches/problems.py SUDOKUS REGIONS

SUDOKUS has a puzzle of 81 characters on each line. REGIONS is a CSV file with the columns `solutions` and
`rows`. Each time includes building the model, and is on one thread unless the row says otherwise.

The peers come from `pip install --group bench`, and from Debian's libgecode-dev with a C++ compiler. One
that is missing is left out. Gecode gets the fastest of three settings; the others have one model each.
"""

from __future__ import annotations

import argparse
import csv
import importlib.util
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Mapping
from functools import partial
from itertools import combinations, product
from pathlib import Path

import queenside as qs
from harness import check, duration, machine_line, run_program, table

QUEENS = {12: 14_200, 14: 365_596}
MAGIC_SQUARES = 7_040
GECODE_SETTINGS = [("val", "size"), ("val", "afc"), ("val", "split")]
CELLS = list(product(range(9), repeat=2))
UNITS = [
    [cell for cell in CELLS if unit_of(*cell) == number]
    for unit_of in (lambda r, c: r, lambda r, c: c, lambda r, c: r // 3 * 3 + c // 3)
    for number in range(9)
]

#: A contender gives its answer and its seconds.
Contender = Callable[[], tuple[object, float]]


def apart(gap: int) -> Callable[[int, int], bool]:
    return lambda a, b: a != b and abs(a - b) != gap


def queens_by_require(n: int) -> qs.Problem:
    problem = qs.Problem()
    problem.variables(range(n), range(n))
    for first, second in combinations(range(n), 2):
        problem.require(apart(second - first), [first, second])
    return problem


def queens_by_all_different(n: int) -> qs.Problem:
    problem = qs.Problem()
    problem.variables(range(n), range(n))
    for step in (0, 1, -1):
        problem.all_different(range(n), offsets=[step * row for row in range(n)])
    return problem


def magic_squares(n: int) -> qs.Problem:
    problem, cells = qs.Problem(), range(n * n)
    problem.variables(cells, range(1, n * n + 1))
    problem.all_different(cells)
    lines = [line for i in range(n) for line in (cells[i * n : i * n + n], cells[i::n])]
    for line in [*lines, cells[:: n + 1], cells[n - 1 : -1 : n - 1]]:
        problem.total(line, equals=n * (n * n + 1) // 2)
    return problem


def queens_by_python_constraint(n: int) -> int:
    import constraint

    problem = constraint.Problem()
    problem.addVariables(range(n), range(n))
    for first, second in combinations(range(n), 2):
        problem.addConstraint(apart(second - first), [first, second])
    return len(problem.getSolutions())


def sudoku_by_queenside(text: str) -> list[int]:
    solution = qs.solve(qs.problems.sudoku(text))
    return [solution[cell] for cell in CELLS]


def cp_sat():
    from ortools.sat.python import cp_model

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    return cp_model.CpModel(), solver


def sudoku_by_cp_sat(text: str) -> list[int]:
    model, solver = cp_sat()
    cells = {
        cell: model.new_int_var(*((1, 9) if given in ".0" else (int(given), int(given))), "")
        for cell, given in zip(CELLS, text, strict=True)
    }
    for unit in UNITS:
        model.add_all_different([cells[cell] for cell in unit])
    solver.solve(model)
    return [solver.value(cells[cell]) for cell in CELLS]


def regions_by_cp_sat(text: str) -> int:
    from ortools.sat.python import cp_model

    class Counter(cp_model.CpSolverSolutionCallback):
        solutions = 0

        def on_solution_callback(self) -> None:
            self.solutions += 1

    model, solver = cp_sat()
    rows, lines = text.split(), {}
    queens = {square: model.new_bool_var("") for square in product(range(len(rows)), repeat=2)}
    for (row, column), queen in queens.items():
        for line in ("row", row), ("column", column), rows[row][column]:
            lines.setdefault(line, []).append(queen)
    for line in lines.values():
        model.add_exactly_one(line)
    for row, column in product(range(len(rows) - 1), repeat=2):
        model.add_at_most_one(queens[row + down, column + right] for down in (0, 1) for right in (0, 1))
    solver.parameters.enumerate_all_solutions = True
    solver.solve(model, counter := Counter())
    return counter.solutions


def is_answer(text: str, digits: list[int]) -> bool:
    keeps_givens = all(given in (".", "0", str(digit)) for given, digit in zip(text, digits, strict=True))
    return keeps_givens and all({digits[9 * r + c] for r, c in unit} == set(range(1, 10)) for unit in UNITS)


def build_gecode(folder: str) -> str | None:
    program, source = str(Path(folder, "gecode")), str(Path(__file__).with_name("gecode.cpp"))
    libraries = [f"-lgecode{name}" for name in ("int", "search", "kernel", "support")]
    command = ["c++", "-O3", "-DNDEBUG", source, "-o", program, *libraries]
    is_built = shutil.which("c++") and subprocess.run(command, capture_output=True).returncode == 0
    return program if is_built else None


def gecode(program: str | None, name: str, n: int) -> dict[str, Contender]:
    def run(*setting: str) -> tuple[object, float]:
        solutions, seconds = run_program([str(program), name, str(n), *setting]).split()
        return int(solutions), float(seconds)

    return {f"Gecode ({', '.join(each)})": partial(run, *each) for each in GECODE_SETTINGS if program}


def timed(work: Callable[[], object], judge: Callable[..., object] = lambda answer: answer) -> Contender:
    def contender() -> tuple[object, float]:
        start = time.perf_counter()
        answer = work()
        seconds = time.perf_counter() - start
        return judge(answer), seconds

    return contender


def if_installed(module: str, name: str, contender: Contender) -> dict[str, Contender]:
    if importlib.util.find_spec(module) is None:
        return {}
    importlib.import_module("ortools.sat.python.cp_model" if module == "ortools" else module)
    return {name: contender}


def row(
    title: str, ours: Contender, peers: Mapping[str, Contender], answer: object, target: float
) -> list[str]:
    """Medians of up to nine turns each. No new turn starts after 12 seconds."""
    samples: dict[str, list[float]] = {name: [] for name in ["queenside", *peers]}
    check("queenside", ours()[0], answer)  # this also loads its modules
    end = time.perf_counter() + 12
    while len(samples["queenside"]) < 9:
        for name, contender in {"queenside": ours, **peers}.items():
            if name == "queenside" or not samples[name] or time.perf_counter() < end:
                given, seconds = contender()
                check(name, given, answer)
                samples[name].append(seconds)
    medians = {name: statistics.median(each) for name, each in samples.items()}
    own = medians.pop("queenside")
    if not medians:
        return [title, duration(own), "not installed", "", "", f"{target:g}", ""]
    peer = min(medians, key=medians.__getitem__)
    ratio = medians[peer] / own
    verdict = "met" if ratio >= target else "missed"
    return [title, duration(own), peer, duration(medians[peer]), f"{ratio:,.2f}", f"{target:g}", verdict]


def rows(sudokus: list[str], levels: list[dict[str, str]], program: str | None) -> list[list[str]]:
    def counting(build: Callable[[int], qs.Problem], n: int, threads: int = 1) -> Contender:
        return timed(lambda: qs.count(build(n), threads=threads, progress=False))

    def solving(solve: Callable[[str], list[int]]) -> Contender:
        return timed(lambda: list(map(solve, sudokus)), lambda found: all(map(is_answer, sudokus, found)))

    def each_level(count: Callable[[str], int]) -> Contender:
        return timed(lambda: [count(level["rows"]) for level in levels])

    constraint = if_installed(
        "constraint", "python-constraint2", timed(lambda: queens_by_python_constraint(12))
    )
    return [
        row("12 queens from `require`", counting(queens_by_require, 12), constraint, QUEENS[12], 200),
        row(
            "12 queens from `all_different`",
            counting(queens_by_all_different, 12),
            gecode(program, "queens", 12),
            QUEENS[12],
            10,
        ),
        row(
            f"{len(sudokus)} Sudokus",
            solving(sudoku_by_queenside),
            if_installed("ortools", "CP-SAT", solving(sudoku_by_cp_sat)),
            True,
            10,
        ),
        row(
            f"{len(levels)} levels of regions",
            each_level(lambda text: qs.count(qs.problems.regions(text), threads=1, progress=False)),
            if_installed("ortools", "CP-SAT", each_level(regions_by_cp_sat)),
            [int(level["solutions"]) for level in levels],
            10,
        ),
        row(
            "4 by 4 magic squares", counting(magic_squares, 4), gecode(program, "magic", 4), MAGIC_SQUARES, 1
        ),
        row(
            "14 queens on two threads",
            counting(queens_by_all_different, 14, threads=2),
            {"one thread": counting(queens_by_all_different, 14)},
            QUEENS[14],
            1.8,
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sudokus", type=Path)
    parser.add_argument("regions", type=Path)
    options = parser.parse_args()
    sudokus = options.sudokus.read_text(encoding="utf-8").split()
    levels = list(csv.DictReader(options.regions.read_text(encoding="utf-8").splitlines()))
    print(machine_line(), end="\n\n", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        header = ["Problem", "queenside", "Against", "Its time", "Times as fast", "Target", ""]
        print(table(header, rows(sudokus, levels, build_gecode(folder))))


if __name__ == "__main__":
    main()
