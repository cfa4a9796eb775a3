"""`compare` and `%%queenside` in a real Jupyter kernel."""

import shutil

import pytest
from jupyter_client.manager import start_new_kernel

from solver_files import SOLVERS

SECONDS = 120


@pytest.fixture(scope="module")
def run_cell():
    manager, client = start_new_kernel(startup_timeout=SECONDS)

    def run(cell):
        messages = []
        client.execute_interactive(cell, output_hook=messages.append, timeout=SECONDS)
        return [each["content"] for each in messages if each["msg_type"] not in ("status", "execute_input")]

    try:
        assert run("%load_ext queenside\nimport queenside as qs") == []
        yield run
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)


def report_of(outputs):
    return " ".join(outputs[-1]["data"]["text/plain"].split())


def test_a_function_from_a_notebook_cell(run_cell):
    cells = (
        """
from functools import lru_cache

@lru_cache(maxsize=None)
def search(n, columns=()):
    row = len(columns)
    free = [c for c in range(n) if all(abs(c - q) not in (0, row - r) for r, q in enumerate(columns))]
    return 1 if row == n else sum(search(n, (*columns, c)) for c in free)

def mine(n):
    return search(n) + 0 // (n - 7)  # a mistake
""",
        """
import queenside as qs
result = qs.compare(mine, sizes=[6, 7], progress=False)
result
""",
        "result.plot()",
    )
    table, chart = (output for cell in cells for output in run_cell(cell))
    assert "Right at n = 6." in table["data"]["text/plain"]
    assert "return search(n) + 0 // (n - 7)  # a mistake" in table["data"]["text/html"]
    assert '<img src="data:image/png' in table["data"]["text/html"]
    assert "image/png" in chart["data"]


@pytest.mark.slow
def test_a_recursive_numba_function_with_a_signature(run_cell):
    pytest.importorskip("numba")
    cell = """
from numba import njit

@njit("int64(int64, int64, int64, int64)")
def below(every, columns, falling, rising):
    total, free = int(columns == every), every & ~(columns | falling | rising)
    while free:
        bit = free & -free
        free ^= bit
        total += below(every, columns | bit, (falling | bit) << 1, (rising | bit) >> 1)
    return total

@njit("int64(int64)")
def compiled(n):
    return below((1 << n) - 1, 0, 0, 0)

solvers = compiled, lambda n: below((1 << n) - 1, 0, 0, 0)
[each["correct"] for each in qs.compare(*solvers, sizes=[8], progress=False).summary()]
"""
    assert report_of(run_cell(cell)) == "[True, True]"


def test_a_cell_is_a_script_whose_line_numbers_are_those_on_the_screen(run_cell):
    text = (SOLVERS / "script.py").read_text()
    assert "cell Right at n = 4 to 6." in report_of(
        run_cell(f"%%queenside --sizes 4-6 --no-progress\n{text}")
    )
    assert 'File "cell.py", line 3' in report_of(
        run_cell("%%queenside --sizes 4 --no-progress\ninput()\n1 / 0")
    )


@pytest.mark.slow
def test_a_cell_in_another_language_is_judged_without_the_colours_that_jupyter_asks_for(run_cell):
    shutil.which("node") or pytest.skip("Node is not installed")
    run_cell("import os; os.environ['FORCE_COLOR'] = '1'")
    text = (SOLVERS / "bitmask.js").read_text()
    outputs = run_cell(f"%%queenside judge js --time-limit 100 --no-progress\n{text}")
    assert report_of(outputs).endswith("Accepted: cell passed N = 1 to 14.")


def test_a_cell_is_explained_with_the_line_numbers_that_the_notebook_shows(run_cell):
    (output,) = run_cell(f"%%queenside explain -n 5\n{(SOLVERS / 'not_undone.py').read_text()}")
    assert output["data"]["text/plain"].startswith("Wrong at n = 5. Line 11 rejects")
    assert "<iframe" in output["data"]["text/html"]


def test_a_class_from_a_cell_is_explained(run_cell):
    run_cell(f"from typing import List\n{(SOLVERS / 'leetcode.py').read_text()}")
    (output,) = run_cell("qs.explain(Solution).placed")
    assert output["data"]["text/plain"] == "152"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("cobol", "not a language"),
        ("--sizes x", "such as 8"),
        ("'", "split"),
        ("explain java", "only the Python"),
    ],
)
def test_a_bad_first_line_gets_one_line_of_help(run_cell, line, words):
    (output,) = run_cell(f"%%queenside {line}\nprint(1)")
    assert output["text"].startswith("UsageError: ")
    assert words in output["text"]


@pytest.mark.slow
def test_a_cell_and_a_function_import_what_is_beside_the_notebook(run_cell, tmp_path):
    shutil.copy(SOLVERS / "student.py", tmp_path / "beside.py")
    shutil.copy(SOLVERS / "script.py", tmp_path / "back\\slash.py")
    run_cell(f"import os; before = os.getcwd(); os.chdir({str(tmp_path)!r})")
    cell = "import beside\nprint(beside.solve(int(input())))"
    report = report_of(run_cell(f"%%queenside --sizes 4 --no-progress back\\slash.py\n{cell}"))
    assert "cell Right at n = 4. back\\slash.py Right at n = 4." in report
    assert report_of(run_cell(f"%%queenside explain\n{cell}")).startswith("Right at")
    run_cell("def mine(n):\n    import beside\n    return beside.solve(n)")
    verdicts = "qs.explain(mine).ok, qs.compare(mine, sizes=4, progress=False).rows[0].verdict"
    assert report_of(run_cell(verdicts)) == "(True, 'ok')"
    run_cell("os.chdir(before)")
