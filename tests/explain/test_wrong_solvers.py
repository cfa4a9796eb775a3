"""Each kind of fault gets its cause, its line and its words."""

import random

import pytest

import queenside as qs
from edited_solvers import edited, explain_text
from mutations import SHAPES, fate, mutants
from solver_files import SOLVERS

FAULTS = {
    "one diagonal": (
        edited("columns", "abs(row[x] - row[i])", "row[x] - row[i]"),
        ("accepts_attack", 2, 8),
        "accepts (1, 0), but the queen on (0, 1) attacks it along a diagonal",
        "abs(row[x] - row[i]) == x - i",
    ),
    "a flag that is never read": (
        edited("flags", " or rising[r + c]", ""),
        ("accepts_attack", 2, 12),
        "It misses attacks along diagonals in this direction every time",
    ),
    "a return inside the loop": (
        edited("columns", "    return True", "        return True"),
        ("rejects_safe", 1, 10),
        "`promising(x)` gives None",
        "line 10 is indented one level less",
    ),
    "a queen against herself": (
        edited("columns", "range(x)", "range(x + 1)"),
        ("rejects_safe", 1, 7),
        "Line 8 rejects (0, 0), but no queen attacks it.",
        "`row[x] == row[i]` is true, with row[0] = 0, x = 0, i = 0",
    ),
    "a set that is never cleared": (
        edited("sets_and_boards", "sums.remove(r + c)", "# sums.remove(r + c)"),
        ("not_undone", 4, 14),
        "3 is still in sums: line 14 put it there for a queen that has since been taken off.",
    ),
    "no pop": (
        edited("last_row", "                queens.pop()\n", ""),
        ("not_undone", 4, 16),
        "`queens.pop()` is added after line 17",
    ),
    "one row for every row": (
        edited("by_column", "[[0] * n for _ in range(n)]", "[[0] * n] * n"),
        ("rejects_safe", 4, 4),
        "self.board = [[0] * n for _ in range(n)]",
    ),
    "a column left out": (
        edited("from_one", "range(1, n + 1)", "range(1, max(n, 2))"),
        ("never_tries", 4, 22),
        "After (0, 1), it never tries (1, 3)",
        "tries only columns 0 to 2 of row 1",
    ),
    "only the first solution": (
        edited("flags", "total += search(r + 1)", "if search(r + 1): return 1"),
        ("never_tries", 4, 17),
        "Line 17 leaves the loop after (0, 1).",
    ),
    "a mask that moves the wrong way": (
        edited("bitmask", ">> 1", "<< 1"),
        ("accepts_attack", 2, 13),
        "the queen on (0, 1) attacks it along a diagonal",
    ),
    "a full board that is not counted": (
        edited("columns", "x == n", "x == n + 1", "[0] * n", "[0] * (n + 1)"),
        ("miscounts", 1, 15),
        "the board is a solution, but it is not counted",
    ),
    "a count that is overwritten": (
        edited("flags", "total += search", "total = search"),
        ("miscounts", 4, 17),
        "rightly finds 2 solutions",
    ),
    "a fault beside the mirror trick": (
        edited("mirror_trick", "for y in range(n)", "for y in range(n > 3, n)"),
        ("never_tries", 4, 16),
        "After (1, 3), it never tries (2, 0)",
    ),
    "a fault beside looking ahead": (
        edited("looks_ahead", "== 0:\n            return None", "<= (gap > 1):\n            return None"),
        ("rejects_safe", 5, 5),
        "Line 5 rejects",
    ),
    "a short list": (
        edited("flags", "rising = [False] * (2 * n - 1)", "rising = [False] * n"),
        ("crashes", 2, 3),
        "Line 12 raises IndexError",
        "c = 1",
    ),
    "no way down": (
        edited("columns", "place(x + 1)", "place(x)"),
        ("crashes", 1, 21),
        "RecursionError",
    ),
    "a loop that never ends": (
        edited("bitmask", "        free ^= bit\n", ""),
        ("never_ends", 1, 10),
        "ran over 1,000 times in a row, with free = 1",
    ),
    "a search that is never started": (
        edited("columns", "place(0)\n", ""),
        ("never_tries", 1, 21),
        "`place` is never called",
    ),
    "a mark that another queen clears": (
        edited("cell_index", "+= change", "= max(change, 0)"),
        ("accepts_attack", 3, 6),
        "line 6 cleared the mark when another queen was taken off",
    ),
    "a flag that is set inside a loop": (
        edited("tests_on_entry", "range(i)", "range(i, -1, -1)"),
        ("rejects_safe", 1, 3),
        "Line 4 rejects (0, 0)",
    ),
    "missing brackets": (
        edited("bitmask", "(left | bit) << 1", "left | bit << 1"),
        ("never_tries", 4, 13),
        "(left | bit) << 1",
    ),
    "a counter that starts too high": (
        edited("columns", "answer = 0", "answer = 2"),
        ("miscounts", 1, 3),
        "if line 3 becomes `answer = 0`",
    ),
    "a stack of its own": (
        edited("own_stack", "row - r ", "row + r "),
        ("unknown", 3, 11),
        "if line 11 becomes",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault(fault, tmp_path):
    text, (cause, n, line), *phrases = FAULTS[fault]
    found = explain_text(tmp_path, text)
    assert (found.ok, found.cause, found.n, found.advice) == (False, cause, n, ()), found.message
    assert line in found.lines, found.message
    assert len(found.lines) <= 3
    for phrase in phrases:
        assert phrase in found.message


def test_a_mark_that_is_never_undone():
    found = qs.explain(SOLVERS / "not_undone.py")
    assert found.message.splitlines()[:2] == [
        "Wrong at n = 4. Line 10 rejects (0, 1), but no queen attacks it.",
        "falling[3] is still True: line 14 set it for a queen that has since been taken off.",
    ]
    assert (found.cause, found.lines[0], found.board) == ("not_undone", 14, qs.Board(4))
    assert found.trace.steps[found.trace.mistake.index] == ("prune", 0, 1)


def test_the_board_and_the_player_are_at_the_first_mistake():
    found = qs.explain(SOLVERS / "short_loop.py", 5)
    assert (found.cause, found.lines[0], found.board) == ("accepts_attack", 7, qs.Board(5, [(0, 0), (1, 0)]))
    assert found.trace.mistake.index == 1


def test_a_doubled_middle_column_is_wrong_only_for_odd_sizes():
    odd, even = (qs.explain(SOLVERS / "mirror.py", n) for n in (5, 6))
    assert (odd.cause, odd.lines[0]) == ("miscounts", 12)
    assert "middle column" in odd.message
    assert even.ok
    assert "but not at n = 1" in even.message


def test_a_second_print_is_no_cure_and_no_right_answer(tmp_path):
    text = edited("mirror_trick", "answer += below(1)", "pass")
    assert "print(" not in explain_text(tmp_path, text).message
    assert not explain_text(tmp_path, edited("flags", "print(search(0))", "print(search(0))\nprint(7)")).ok


def test_a_fixed_size():
    found = qs.explain(SOLVERS / "fixed_n.py")
    assert (found.cause, found.lines) == ("ignores_n", (1,))


def test_a_fault_with_no_cause_gets_none(tmp_path):
    found = explain_text(tmp_path, "def solution(n):\n    return n * n * 7\n")
    assert (found.ok, found.cause, found.lines, found.board) == (False, "unknown", (), None)


@pytest.mark.slow
def test_random_mutants_have_their_line_named(tmp_path):
    """`benches/mutants.py` tries them all."""
    every = [mutant for path in sorted(SHAPES.glob("*.py")) for mutant in mutants(path.read_text())]
    sample = random.Random(13).sample([each for each in every if each.kind in ("flip", "shift")], 6)
    for mutant in sample:
        found = explain_text(tmp_path, mutant.text)
        assert found.ok == (fate(mutant.text, seconds=30) == "right"), mutant.text
        assert found.ok or mutant.line in found.lines, mutant.text
