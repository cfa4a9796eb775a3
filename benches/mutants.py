"""How often `explain` names the line of a planted fault, and how long it takes.

The solvers are those of `tests/tools/solvers/shapes/`, or the files that you name. Whether a mutant is
wrong is decided by a separate program. It takes about ten minutes.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import queenside as qs
from harness import duration, machine_line, table

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "tools"))

from mutations import LARGEST, SHAPES, fate, mutants

KINDS = {
    "flip": "a comparison flipped",
    "shift": "a bound or index shifted",
    "drop": "a line replaced by `pass`",
    "cut": "a line deleted",
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=sorted(SHAPES.glob("*.py")))
    parser.add_argument("--every", type=int, default=1, metavar="K", help="try only every Kth mutant")
    parser.add_argument("--verbose", action="store_true", help="show each miss")
    parsed = parser.parse_args()

    made, found, seconds = Counter[tuple[str, str]](), Counter[tuple[str, str]](), []
    cases = [(file, mutant) for file in parsed.files for mutant in mutants(file.read_text(encoding="utf-8"))]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "mutant.py")
        for file, mutant in cases[:: parsed.every]:
            path.write_text(mutant.text, encoding="utf-8")
            truth, start = fate(mutant.text, seconds=3), time.perf_counter()
            explanation = qs.explain(path, timeout=4)
            seconds.append(time.perf_counter() - start)
            if truth == "right" and explanation.n > LARGEST:  # a few faults show only on a larger board
                truth = fate(mutant.text, seconds=60, largest=explanation.n)
            is_found = explanation.ok if truth == "right" else not mutant.fair.isdisjoint(explanation.lines)
            made[mutant.kind, truth] += 1
            found[mutant.kind, truth] += is_found
            if parsed.verbose and not is_found:
                print(file.name, mutant.kind, mutant.line, truth, explanation.lines, explanation.message)

    def share(kinds: list[str], truth: str) -> str:
        return f"{sum(found[kind, truth] for kind in kinds)} of {sum(made[kind, truth] for kind in kinds)}"

    truths = "wrong", "crashes", "hangs", "right"
    rows = [[name, *(share([kind], truth) for truth in truths)] for kind, name in KINDS.items()]
    rows.append(["all", *(share([*KINDS], truth) for truth in truths)])
    print(machine_line())
    header = [
        "fault",
        "wrong answer: line found",
        "crash: line found",
        "hang: line found",
        "right: called right",
    ]
    print(table(header, rows))
    print(f"The median time of `explain` was {duration(median(seconds))}.")


if __name__ == "__main__":
    main()
