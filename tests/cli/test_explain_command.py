"""`queenside explain`."""

import json

from solver_files import SOLVERS


def test_a_right_solver_exits_with_0(command):
    result = command("explain", SOLVERS / "script.py", "-n", 5, "--json")
    found = json.loads(result.stdout)
    assert (result.returncode, found["ok"], found["placed"], found["method"]) == (0, True, 53, "promising")
    assert {busy["line"] for busy in found["busiest"][:2]} == {7, 8}


def test_a_wrong_solver_exits_with_1_and_still_gets_its_page(command, tmp_path):
    result = command("explain", SOLVERS / "short_loop.py", "-o", tmp_path / "page.html")
    assert (result.returncode, result.stderr) == (1, "")
    assert "7  for i in range(x - 1):" in result.stdout
    assert "<iframe" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_another_language_is_bad_input(command):
    result = command("explain", SOLVERS / "Main.java")
    assert (result.returncode, result.stdout) == (2, "")
    assert "only Python" in result.stderr
