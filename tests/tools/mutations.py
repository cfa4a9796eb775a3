"""Solvers with one fault each, made by rule: drop a line, flip a comparison, or shift a bound."""

import ast
import copy
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from published import SOLUTIONS

SHAPES = Path(__file__).parent / "solvers" / "shapes"
LARGEST = 7

FLIPS = {
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Lt: [ast.LtE, ast.GtE],
    ast.LtE: [ast.Lt, ast.Gt],
    ast.Gt: [ast.GtE, ast.LtE],
    ast.GtE: [ast.Gt, ast.Lt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
SIMPLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Break, ast.Continue, ast.Global, ast.Nonlocal)


class Mutant(NamedTuple):
    kind: str
    text: str
    line: int
    #: The lines that count as finding the fault.
    fair: frozenset


def mutants(text):
    """A "drop" leaves `pass` in the line's place, and a "cut" leaves no trace of it."""
    tree, lines = ast.parse(text), text.splitlines()

    def with_node(node, new):
        line = lines[node.lineno - 1].encode()
        line = line[: node.col_offset] + new.encode() + line[node.end_col_offset :]
        return "\n".join([*lines[: node.lineno - 1], line.decode(), *lines[node.lineno :], ""])

    for node in ast.walk(tree):
        if getattr(node, "lineno", 0) != getattr(node, "end_lineno", 1):
            continue
        here = frozenset([node.lineno])
        if isinstance(node, SIMPLE):
            marks = marks_undone_by(node, tree)
            yield Mutant("drop", with_node(node, "pass"), node.lineno, here | marks)
            shorter = "\n".join([*lines[: node.lineno - 1], *lines[node.lineno :], ""])
            if parses(shorter):
                yield Mutant("cut", shorter, node.lineno, here | {node.lineno - 1} | marks)
        bounds = node.args if isinstance(node, ast.Call) and ast.unparse(node.func) == "range" else []
        if isinstance(node, ast.Compare):
            for flip in FLIPS[type(node.ops[0])]:
                flipped = copy.copy(node)
                flipped.ops = [flip(), *node.ops[1:]]
                yield Mutant("flip", with_node(node, ast.unparse(flipped)), node.lineno, here)
            if not isinstance(node.ops[0], ast.In | ast.NotIn | ast.Is | ast.IsNot):
                bounds = node.comparators[-1:]
        if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.BinOp):
            bounds = [node.slice]
        for bound in bounds:
            for step in ("+ 1", "- 1"):
                shifted = ast.unparse(ast.parse(f"({ast.unparse(bound)}) {step}"))
                yield Mutant("shift", with_node(bound, shifted), node.lineno, here)


def marks_undone_by(undo, tree):
    """The earlier lines of its block that start in the same way, as `used[c] = True` does."""

    def subject(node):
        if isinstance(node, ast.Assign | ast.AugAssign):
            return ast.unparse(getattr(node, "target", None) or node.targets[0])
        return ast.unparse(node).partition("(")[0].partition(".")[0]

    blocks = (getattr(node, field, None) for node in ast.walk(tree) for field in ("body", "orelse"))
    block = next((block for block in blocks if isinstance(block, list) and undo in block), [undo])
    earlier = block[: block.index(undo)]
    return frozenset(
        node.lineno for node in earlier if type(node) is type(undo) and subject(node) == subject(undo)
    )


def parses(text):
    try:
        compile(text, "mutant", "exec")
    except SyntaxError:
        return False
    return True


# This shares no code with `explain`. A list of boards is right if it has so many different, peaceful ones.
ORACLE = """
import contextlib, io, sys, typing
text, counts = sys.stdin.read(), eval(sys.argv[1])
for n in range(1, len(counts)):
    names, sys.stdin = {"__name__": "__main__", "List": typing.List}, io.StringIO(f"{n}\\n")
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(text, names)
    if "Solution" in names:
        solver = names["Solution"]()
        answer = (getattr(solver, "totalNQueens", None) or solver.solveNQueens)(n)
    else:
        answer = names["solution"](n) if "solution" in names else printed.getvalue().strip()
    if isinstance(answer, list):
        squares = [(r, c) for r in range(n) for c in range(n)]
        boards = {tuple((r, c) for r, c in squares if b[r:] and b[r][c : c + 1] == "Q") for b in answer}
        ways = [(1, 0), (0, 1), (1, 1), (1, -1)]
        good = [b for b in boards if all(len({r * y + c * x for r, c in b}) == len(b) == n for y, x in ways)]
        is_square = all(len(b) == n and {*map(len, b)} == {n} for b in answer)
        answer = len(answer) if len(good) == len(answer) and is_square else None
    if str(answer) != str(counts[n]):
        sys.exit(3)
"""


def fate(text, seconds=5, largest=LARGEST):
    """One of "right", "wrong", "crashes" and "hangs", going by the smallest size that fails."""
    command = [sys.executable, "-S", "-c", ORACLE, str([SOLUTIONS[n] for n in range(largest + 1)])]
    try:
        status = subprocess.run(
            command, input=text, text=True, capture_output=True, timeout=seconds
        ).returncode
    except subprocess.TimeoutExpired:
        return "hangs"
    return {0: "right", 3: "wrong"}.get(status, "crashes")
