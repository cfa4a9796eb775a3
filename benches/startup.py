"""What a short run costs: starting the command, and one call on a small board.

python benches/startup.py [--program "./my_solver"]...
"""

from __future__ import annotations

import argparse
import shutil
import sys
import sysconfig
from functools import partial

import queenside as qs
from harness import check, duration, machine_line, outside_program, run_program, table, time_in_turn
from queenside.published import SOLUTIONS

JUDGED_SIZE = 14


def start_up(programs: list[str]) -> str:
    script = shutil.which("queenside", path=sysconfig.get_path("scripts")) or shutil.which("queenside")
    if script is None:
        raise SystemExit("the queenside command is not installed")
    commands = {"queenside": [script], "python -m queenside": [sys.executable, "-m", "queenside"]}
    commands.update(zip(programs, programs, strict=True))

    def judged(name: str) -> None:
        check(name, outside_program(commands[name], JUDGED_SIZE)(), SOLUTIONS[JUDGED_SIZE])

    contenders = {
        "python -c pass": partial(run_program, [sys.executable, "-c", "pass"]),
        'python -c "import queenside"': partial(run_program, [sys.executable, "-c", "import queenside"]),
        **{f"echo {JUDGED_SIZE} | {name}": partial(judged, name) for name in commands},
    }
    seconds = time_in_turn(contenders, rounds=41)
    rows = [
        (f"`{name}`", duration(taken), f"{taken / seconds['python -c pass']:.2f}")
        for name, taken in seconds.items()
    ]
    return table(("Whole process", "Median", "Against bare Python"), rows)


def small_boards() -> str:
    rows = []
    for n in range(4, JUDGED_SIZE):
        contenders = {method: partial(qs.count, n, method=method) for method in ("auto", "bitmask")}
        seconds = time_in_turn(contenders, SOLUTIONS[n], rounds=11, calls=3 ** min(max(11 - n, 0), 6))
        auto, bitmask = seconds.values()
        rows.append((n, duration(auto), duration(bitmask), f"{auto / bitmask:.2f}"))
    return table(("n", "`count(n)`", '`method="bitmask"`', "Ratio"), rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--program",
        action="append",
        default=[],
        metavar="COMMAND",
        help="also time a program that reads N and prints the count; {n} in COMMAND stands for N",
    )
    programs = parser.parse_args().program
    print(machine_line(), start_up(programs), small_boards(), sep="\n\n")


if __name__ == "__main__":
    main()
