"""The commands `solve`, `list` and `check`."""

import io
import json
import random
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from types import SimpleNamespace

import pytest

import queenside as qs
from published import SOLUTIONS, UNIQUE
from queenside import Board
from queenside._board.formats import FORMATS
from queenside._cli import main

TWO_WAYS = Board(8, queens=[(4, 1), (3, 3)])
BOTH_WAYS = {(4, 0, 7, 3, 1, 6, 2, 5), (4, 6, 0, 3, 1, 7, 5, 2)}


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Runs a command in this process, which is much quicker, in a folder with the given files."""
    monkeypatch.chdir(tmp_path)

    def run(line, stdin="", **files):
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        status = main(line.split())
        out, error = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, lines=out.splitlines(), error=error)

    return run


@pytest.mark.parametrize("n", [0, 1, 4, 100, 101, 30_000])
def test_what_solve_prints_passes_check(run, n):
    solved = run(f"solve {n}")
    assert (solved.status, solved.error) == (0, "")
    assert len(solved.lines) == (n if 0 < n <= 100 else 1)
    checked = run("check", solved.out)
    assert (checked.status, checked.lines) == (0, [f"a solution of the {n} by {n} board"])


def test_solve_says_when_there_is_no_solution(run):
    result = run("solve 3")
    assert (result.status, result.out) == (1, "no solution\n")
    result = run("solve 3 --json")
    assert (result.status, json.loads(result.out)) == (1, {"n": 3, "solvable": False, "columns": None})


def test_a_seed_picks_the_same_board_as_in_python(run):
    columns = list(qs.solve(30, seed=7).columns)
    assert json.loads(run("solve 30 --seed 7 --json").out) == {"n": 30, "solvable": True, "columns": columns}


@pytest.mark.parametrize("format", ["grid", "columns", "leetcode", "fen"])
def test_solve_answers_in_the_format_of_the_question(run, format):
    puzzle = TWO_WAYS.to_text(format)
    for result in (
        run("solve", puzzle),
        run(f"solve - --format {format}", puzzle),
        run("solve puzzle", puzzle=puzzle),
        run(f"solve puzzle --to {format.upper()}", puzzle=TWO_WAYS.to_text("boj")),
        run(f"solve 8 --queen 4,1 --queen 3,3 --format {format}"),
    ):
        assert Board.parse(result.out, format).columns in BOTH_WAYS


def test_a_grid_answer_keeps_the_blocked_squares(run):
    puzzle = "letting n = 4\nletting blocks = [[1,2]]"
    assert run("solve", puzzle).lines == run("solve 4 --block 0,1").lines == [".#Q.", "Q...", "...Q", ".Q.."]
    assert run("solve --to columns", puzzle).lines == ["2 0 3 1"]


def test_baekjoon_30242(run):
    assert run("solve", "4\n0 4 0 0\n").out == "2 4 1 3\n"
    assert run("solve --format boj", "1\n0\n").out == "1\n"
    assert run("list", "4\n0 0 0 0\n").lines == ["2 4 1 3", "3 1 4 2"]
    result = run("solve", "4\n1 0 0 0\n")
    assert (result.status, result.out) == (1, "-1\n")


def test_solve_reads_a_pipe_from_powershell(command):
    result = command("solve", stdin="4\r\n0 4 0 0\r\n".encode("utf-16"))
    assert (result.returncode, result.stdout, result.stderr) == (0, "2 4 1 3\n", "")


@pytest.mark.parametrize("n", [0, 1, 3, 10])
def test_list_prints_every_solution_in_order(run, n):
    result = run(f"list {n}")
    listed = [[int(word) for word in line.split()] for line in result.lines]
    assert (result.status, len(listed)) == (0 if SOLUTIONS[n] else 1, SOLUTIONS[n])
    assert listed == [list(board.columns) for board in qs.solutions(n)]
    assert json.loads(run(f"list {n} --json").out) == {"n": n, "solutions": listed, "count": SOLUTIONS[n]}
    assert len(run(f"list {n} --unique").lines) == UNIQUE[n]


@pytest.mark.parametrize(("format", "between"), [("grid", "\n\n"), ("leetcode", "\n"), ("fen", "\n")])
def test_list_in_another_format(run, format, between):
    texts = run(f"list 9 --format {format}").out.strip().split(between)
    assert [Board.parse(text, format) for text in texts] == list(qs.solutions(9))


def test_list_takes_a_puzzle_and_a_limit(run):
    assert {Board.parse(line).columns for line in run("list", TWO_WAYS.to_text()).lines} == BOTH_WAYS
    assert run("list 10 --limit 500").lines == run("list 10").lines[:500]
    assert json.loads(run("list 20 --limit 2 --json").out)["count"] == 2
    assert len(run("list 4 --limit 5").lines) == 2


def test_list_ends_quietly_when_its_reader_does():
    line = [sys.executable, "-m", "queenside", "list", "20"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            assert Board.parse(process.stdout.readline().decode()).is_solution
            process.stdout.close()
            assert (process.wait(240), process.stderr.read()) == (0, b"")
        finally:
            process.kill()


@pytest.mark.parametrize("line", ["list 64", "list 20 --json", "solve 10000000 --seed 1"])
def test_running_out_of_time_is_status_124(run, line):
    result = run(f"{line} --timeout 0.001")
    assert result.status == 124
    assert "timeout" in result.error
    assert "count" not in result.out


def test_check_names_each_mistake(run):
    result = run("check --puzzle puzzle", "QQ..\n....\nQ.Q.\n....", puzzle=".#..\n...Q\n....\n....")
    assert result.status == 1
    assert result.lines[1:] == [
        "the queens on (0, 0) and (0, 1) attack each other along row 0",
        "the queens on (0, 0) and (2, 0) attack each other along column 0",
        "the queens on (0, 0) and (2, 2) attack each other along a diagonal",
        "the queens on (2, 0) and (2, 2) attack each other along row 2",
        "rows 1 and 3 are empty",
        "the queen on (0, 1) is on a blocked square",
        "the puzzle's queen on (1, 3) is missing",
    ]


def test_check_agrees_with_a_naive_oracle(run):
    chance = random.Random(1)
    everywhere = [(row, column) for row in range(5) for column in range(5)]
    passed = 0
    for board in list(qs.solutions(5)) * 4:
        queens = sorted(set(board.queens) ^ set(chance.sample(everywhere, chance.randrange(3))))
        given, blocked = chance.sample(board.queens, 2), chance.sample(everywhere, 2)
        puzzle = Board(5, given, set(blocked) - set(given))
        result = run("check --puzzle puzzle --json", Board(5, queens).to_text(), puzzle=puzzle.to_text())
        report = json.loads(result.out)
        mistakes = {
            "attacks": [
                [[a, b], [c, d]]
                for (a, b), (c, d) in combinations(queens, 2)
                if a == c or b == d or abs(a - c) == abs(b - d)
            ],
            "empty_rows": [row for row in range(5) if row not in dict(queens)],
            "queens_on_blocked": [list(square) for square in queens if square in puzzle.blocked],
            "missing_queens": [list(square) for square in puzzle.queens if square not in queens],
        }
        report["attacks"] = [attack["queens"] for attack in report["attacks"]]
        assert {name: report[name] for name in mistakes} == mistakes
        assert report["is_solution"] == (result.status == 0) == (not any(mistakes.values()))
        passed += report["is_solution"]
    assert 0 < passed < 40


def test_a_solution_of_another_size_does_not_solve_the_puzzle(run):
    result = run("check --puzzle puzzle", "1 3 0 2", puzzle=TWO_WAYS.to_text())
    assert (result.status, result.lines[1:]) == (1, ["the board is 4 by 4, but the puzzle is 8 by 8"])


CASES = [
    json.loads(line)
    for line in (Path(__file__).parents[1] / "board/printed_boards.jsonl").read_bytes().splitlines()
]
TWO_WAY_CASES = {
    "title names another size": (2, "size 8", "size 4"),
    "a word in place of a number": (2, "line 1: 'empty' may hold data"),
    "N above an answer from 0": (2, "give --format boj", "give --format columns"),
    "N above one column a line": (2, "write N = 5", "write N = 4"),
    "spreadsheet with a margin": (2, "write N = 5", "write N = 4"),
    "a flat matrix": (2, "grid, 4 by 4", "16 by 16"),
    "one pair a line": (2, "give --format leetcode", "give --format squares"),
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_boards_as_people_print_them(run, case, tmp_path):
    (tmp_path / "board").write_bytes(case["text"].encode(case.get("encoding", "utf-8")))
    if "boards" in case:
        assert [list(board.columns) for board in Board.read_all("board")] == case["boards"]
    else:
        result, (status, *words) = run("check board"), TWO_WAY_CASES[case["name"]]
        assert (result.status, [each for each in words if each not in result.error]) == (status, [])


def test_baekjoons_input_has_one_meaning_as_a_puzzle(run):
    for text, answer in ("8\n0 4 7 5 2 6 1 3", "-1\n"), ("1\r\n0 \r\n", "1\n"), ("1\n1", "1\n"):
        result = run("solve", text)
        assert (result.out, result.error) == (answer, "")


@pytest.mark.parametrize(
    ("line", "text", "status"),
    [
        ("check --format columns", "4\n1 3 0 2", 0),
        ("check --format boj", "4\n1 3 0 2", 1),
        ("check --puzzle given", "4\n1 3 0 2", 0),
        ("check --puzzle empty", "4\n1 3 0 2", 2),
        ("check --puzzle empty", "4\n1\n3\n0\n2", 0),
        ("check", "First\n4\n2\n0\n3\n1\nSecond\n0\n2\n4\n1\n3", 0),
        ("check", "4\n2 0 0 3", 1),
        ("check", "1. 1 3 0 2\n2. 2 0 3 1", 0),
    ],
)
def test_check_decides_only_by_the_puzzle_or_the_other_boards(run, line, text, status):
    assert run(line, text, given="1 -1 -1 -1", empty="-1 -1 -1 -1").status == status


@pytest.mark.parametrize("n", [1, 4, 6])
@pytest.mark.parametrize("option", ["--json", *(f"--to {name}" for name in FORMATS)])
def test_all_of_our_own_output_passes_check(run, n, option):
    assert run("check", run(f"solve {n} {option}").out).status == 0
    report = json.loads(run("check --json", run(f"list {n} {option}").out).out)
    assert (report["is_solution"], report.get("different", 1)) == (True, SOLUTIONS[n])


@pytest.mark.parametrize("line", ["solve", "solve --json", "list --json"])
def test_check_tests_a_claim_that_there_is_no_solution(run, line):
    claim = run(f"{line} closed", closed="Q...\n....\n....\n....", open=".Q..\n....\n....\n....").out
    assert [run(f"check --puzzle {name}", claim).status for name in ("closed", "open")] == [0, 1]


def test_check_names_wrong_and_repeated_boards(run):
    text = "Solution 1: 1 3 0 2\nSolution 2: 1 3 2 0\nSolution 3: 1 3 0 2\nTotal: 3"
    result = run("check", text)
    assert (result.status, result.lines[2:]) == (
        1,
        ["board 3 (line 3) repeats board 1 (line 1)", "3 boards, 2 different: 1 wrong, 1 repeated"],
    )
    assert result.lines[0].startswith("board 2 (line 2): not a solution")
    report = json.loads(run("check --json", text).out)
    assert [board["repeats"] for board in report["boards"]] == [None, None, 1]
    assert (report["read_as"], report["skipped_lines"]) == (["columns, 4 by 4, counted from 0"], [4])
    assert run("check", "Solution 1: 0 1 2 7\n1 3 0 2").status == 2


def test_check_cuts_a_long_list_visibly(run):
    assert run("check --limit 2", "0 1 2 3").lines[3:] == ["... and more attacks"]
    assert json.loads(run("check --limit 2 --json", "0 1 2 3").out)["truncated"] == ["attacks"]
    assert json.loads(run("check --limit 6 --json", "0 1 2 3").out)["truncated"] == []


def test_check_reads_a_baekjoon_answer_from_1(run):
    files = {"easy": "4\n0 4 0 0", "impossible": "4\n1 0 0 0"}
    assert run("check --puzzle easy", "2 4 1 3", **files).status == 0
    assert run("check --puzzle easy", "1 3 0 2").status == 0
    assert "along column 0" in run("check --puzzle easy", "2 4 1 1").out
    assert "along column 0" in run("check --format boj", "2 3 1 1").out
    assert run("check --puzzle easy", "-1").status == 1
    assert run("check --puzzle impossible", "-1").status == 0
    assert json.loads(run("check --puzzle impossible --json", "-1").out)["solvable"] is False


@pytest.mark.parametrize(
    ("line", "stdin", "cause"),
    [
        ("solve -1", "", "from 0 to 10,000,000"),
        ("solve " + "9" * 5000, "", "10,000,000"),
        ("list 65", "", "from 0 to 64"),
        ("solve missing.txt", "", "missing.txt"),
        ("solve .", "", ".: "),
        ("solve", "", "standard input: line 1"),
        ("solve", "1", "give --format fen"),
        ("check one --puzzle -", "1", "give --puzzle-format fen"),
        ("check", "Q.\nQ", "line 2"),
        ("check one --format fen", "", "one: line 1"),
        ("check --puzzle -", "Q", "both"),
        ("check --puzzle-format boj", "Q", "needs --puzzle"),
        ("check --limit 0", "Q", "--limit"),
        ("check --timeout 0", "Q", "--timeout"),
        ("list 8 --limit 0", "", "--limit"),
        ("list 8 --unique --queen 0,0", "", "unique"),
        ("solve 8 --seed -1", "", "seed"),
        ("solve 8 --queen 8,0", "", "off the board"),
        ("solve 8 --queen b4", "", "ROW,COLUMN"),
        ("solve 8 --format svg", "", "'grid'"),
        ("solve", "1 3 0 2\n2 0 3 1", "second board"),
        ("check", '{"n": 3, "solvable": false, "columns": null}', "--puzzle"),
        ("solve 10001 --to grid", "", "at most 10,000"),
        ("solve 8 --to fen --json", "", "--json and --to"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_input_is_one_line_and_status_2(run, line, stdin, cause):
    result = run(line, stdin, one=".Q\nQ.")
    assert (result.status, result.out, result.error.count("\n")) == (2, "", 1)
    assert cause in result.error
