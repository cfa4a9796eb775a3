"""Telling what kind of solver a Python file is, without running it."""

import pytest

from queenside._run.python_shape import parse, shape_of
from queenside._run.source import UnusableSource, read_source, source_of

SOLVE = "def solve(n):\n    return n\n"
CLASS = "class Solution:\n    def totalNQueens(self, n):\n        return n\n"


def shape(text):
    return shape_of(parse(source_of("sol.py", text, "Python")))


@pytest.mark.parametrize(
    ("text", "entry", "left_out"),
    [
        (SOLVE + "print(solve(int(input())))", None, ()),
        (SOLVE + "import sys\nprint(solve(int(sys.stdin.readline())))", None, ()),
        (SOLVE + "print(solve(int(open(0).read())))", None, ()),
        (CLASS + "print(Solution().totalNQueens(int(input())))", None, ()),
        (SOLVE + "# n = int(input())", "solve", ()),
        ("def safe(q):\n    return q\ndef queens(n):\n    return safe(n)", "queens", ()),
        (SOLVE + "print(solve(8))", "solve", (3,)),
        (SOLVE + "n = 8\nanswer = solve(n)\nprint(answer)", "solve", (4, 5)),
        ("N = 8\nrows = [0] * N\n" + SOLVE + "print(solve(N))", None, ()),
        ("n = 8\ndef place(row):\n    return n\nprint(place(0))", None, ()),
        ("n = 8\ndef solution(row):\n    return n\nprint(solution(0))", None, ()),
        ("total = 0\ndef solution(n):\n    return total\nprint(solution(4))", "solution", (4,)),
        ("def solution(n, row=0):\n    return n\nsolution = cache(solution)", "solution", ()),
        (CLASS, "Solution.totalNQueens", ()),
        (CLASS + "    def solveNQueens(self, n):\n        return []", "Solution.totalNQueens", ()),
        (CLASS + "s = Solution()\nprint(s.totalNQueens(int(input('n? '))))", "Solution.totalNQueens", (4, 5)),
        (CLASS + "def main():\n    Solution().totalNQueens(4)\nmain()", "Solution.totalNQueens", (6,)),
        ("import sys\ninput = sys.stdin.readline\n" + SOLVE, "solve", ()),
        ("input = sys.stdin.readline\n" + SOLVE + "print(solve(8))", "solve", (4,)),
        ("read = sys.stdin.readline\n" + SOLVE + "print(solve(int(read())))", None, ()),
        ("lines = sys.stdin\n" + SOLVE + "for line in lines: print(solve(int(line)))", None, ()),
        (SOLVE + "print(solve(8))\ninput('Press Enter')", "solve", (3, 4)),
        (CLASS + "for input in 4, 8: print(Solution().totalNQueens(input))", "Solution.totalNQueens", (4,)),
        (CLASS + "unittest.main()", "Solution.totalNQueens", (4,)),
        ("solution = lambda n: n", "solution", ()),
        ("def solution(q):\n    print(q)\nsolution(int(sys.argv[1]))", None, ()),
        ("print(92)", None, ()),
    ],
)
def test_the_shape_of_a_file(text, entry, left_out):
    found = shape(text)
    assert (found.entry, found.left_out) == (entry, left_out)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SOLVE + "def other(n):\n    return n", r"several functions of n \(solve, other\)"),
        ("def place(row, n):\n    return n", "never calls"),
        ("print 92", r"(?s)does not compile.*print 92"),
        ("return 92", "outside function"),
        ("x = 1\0", "as UTF-8"),
        (" \n", "empty"),
    ],
)
def test_a_file_that_cannot_be_run_says_why(text, words):
    with pytest.raises(UnusableSource, match=words):
        shape(text)


@pytest.mark.parametrize(
    ("first_line", "encoding"),
    [
        ("#", "cp949"),
        ("#", "utf-16"),
        ("#", "utf-8-sig"),
        ("# coding: cp949", "cp949"),
        ("# coding: cp949", "utf-8"),
    ],
)
def test_source_is_read_in_the_encoding_that_it_has(first_line, encoding, tmp_path):
    path = tmp_path / "sol.py"
    path.write_bytes(f"{first_line}\r\n개수 = '여왕'\r\n".encode(encoding))
    names = {}
    exec(read_source(str(path)).text.encode(), names)
    assert names["개수"] == "여왕"
