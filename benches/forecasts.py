"""Forecasts for N = 14 against real runs, for the dozen solvers of `solvers/`.

Each forecast comes from a run of its own, which stops at the first size that gives an estimate. A
solver that is too quick for one below N = 14 has none, since `compare` simply runs it at 14.
It needs PyPy, Java, Node, and the C, C++ and Rust compilers, and takes about ten minutes.
"""

from __future__ import annotations

from pathlib import Path

import queenside as qs
from harness import check, duration, machine_line, table

FOLDER = Path(__file__).with_name("solvers")
STEP = 5.7  # about how much longer each size takes than the one before
SURELY_TOO_SHORT = 0.3  # seconds; an estimate needs 0.2 s at the size before too
UNDER_PYPY_TOO = ("bitmask.py", "flags.py")


def forecast(path: Path, runtime: str, sizes: range) -> qs.Forecast:
    result = qs.compare(path, sizes=sizes, runtimes=runtime, time_limit=1_000, baseline=False, progress=False)
    check(path.name, result.summary()[0]["correct"], True)
    return next(iter(result.forecasts.values()))


def earliest_estimate(path: Path, runtime: str, real_seconds: float) -> tuple[int, qs.Forecast] | None:
    for last in range(2, 14):
        if real_seconds / STEP ** (14 - last) > SURELY_TOO_SHORT:
            guess = forecast(path, runtime, range(1, last + 1))
            if guess.seconds is not None:
                return last, guess
    return None


def main() -> None:
    solvers = [(path, "python") for path in sorted(FOLDER.iterdir()) if path.is_file()]
    solvers += [(FOLDER / name, "pypy") for name in UNDER_PYPY_TOO]

    rows, estimates, close, inside, flat, wrong = [], 0, 0, 0, 0, 0
    for path, runtime in solvers:
        real = forecast(path, runtime, range(14, 15))
        cells = ["", "no estimate", ""]
        if found := earliest_estimate(path, runtime, real.seconds):
            last, guess = found
            estimates += 1
            close += 0.5 <= guess.seconds / real.seconds <= 2
            inside += guess.low <= real.seconds <= guess.high
            flat += guess.passes is not None
            wrong += guess.passes not in (None, real.passes)
            word = {True: "passes", False: "fails", None: "cannot tell"}[guess.passes]
            cells = [str(last), f"{guess.seconds / real.seconds:.2f}", word]
        name = f"`{path.name}`{' in PyPy' * (runtime == 'pypy')}"
        rows.append([name, f"{real.time_limit:g} s", duration(real.seconds), *cells])

    print(machine_line(), end="\n\n")
    print(table(["Solver", "Limit", "N = 14", "Last size run", "Estimate ÷ real", "Forecast"], rows))
    print(
        f"\nOf {estimates} estimates, {close} are within a factor of 2, and {inside} have the real time in"
        f" their range. {flat} give a yes or a no; {wrong} of those are wrong."
    )


if __name__ == "__main__":
    main()
