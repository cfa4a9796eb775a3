"""`trace`, a user's own rule, saving a page, and `queenside trace`."""

import errno
import json
import os
import pickle
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

import queenside as qs
from published import SOLUTIONS


def right_rule(columns):
    new = len(columns) - 1
    return all(abs(columns[new] - columns[row]) not in (0, new - row) for row in range(new))


def test_four_queens_begins_as_the_textbook_does():
    trace = qs.trace(4)
    assert trace.steps[:4] == (("place", 0, 0), ("prune", 1, 0), ("prune", 1, 1), ("place", 1, 2))
    assert Counter(step.kind for step in trace.steps) == {
        "place": 16,
        "prune": 44,
        "backtrack": 16,
        "solution": 2,
    }
    assert (trace.n, trace.method, trace.truncated, trace.mistake) == (4, "promising", False, None)


@pytest.mark.parametrize("method", qs.METHODS[:6])
@pytest.mark.parametrize("n", range(6))
def test_a_trace_agrees_with_the_python_reference(n, method):
    kinds = Counter(step.kind for step in qs.trace(n, method=method).steps)
    stats = qs.reference.stats(n, method=method)
    assert kinds["place"] == kinds["backtrack"] == stats.placed
    assert kinds["place"] + kinds["prune"] == stats.tried
    assert kinds["solution"] == SOLUTIONS[n]


@pytest.mark.parametrize("options", [{}, {"promising": right_rule}])
def test_a_limit_keeps_the_first_steps_and_says_so(options):
    whole = qs.trace(4).steps
    for limit in range(1, len(whole) + 2):
        trace = qs.trace(4, limit=limit, **options)
        assert trace.steps == whole[:limit]
        assert trace.truncated == (limit < len(whole)) == ("stops at its limit" in repr(trace))


@pytest.mark.parametrize("n", [0, 1, 2, 3, 6, 30])
def test_a_right_rule_takes_the_same_steps_as_rust(n):
    mine, rust = qs.trace(n, promising=right_rule, limit=2_000), qs.trace(n, limit=2_000)
    assert (mine.steps, mine.truncated, mine.mistake, mine.method) == (rust.steps, rust.truncated, None, None)
    assert "Your rule is right" in repr(mine)


def test_a_rule_is_called_once_a_square_with_a_tuple():
    calls = []
    qs.trace(4, promising=lambda columns: calls.append(columns) or np.bool_(right_rule(columns)), limit=4)
    assert calls == [(0,), (0, 0), (0, 1), (0, 2)]


@pytest.mark.parametrize(
    ("rule", "columns", "words"),
    [
        (lambda c: True, (0, 0), "accepts square (1, 0), but the queen on (0, 0) attacks it along a column"),
        (lambda c: right_rule(c[-2:]), (0, 2, 0), "accepts square (2, 0), but the queen on (0, 0)"),
        (lambda c: right_rule(c) and c[-1] < 3, (0, 3), "rejects square (1, 3), but no queen attacks it."),
        (lambda c: None, (0,), "is a return statement missing?"),
    ],
)
def test_the_first_mistake_is_where_the_steps_part_from_the_right_ones(rule, columns, words):
    trace = qs.trace(4, promising=rule)
    pairs = zip(trace.steps, qs.trace(4).steps, strict=False)
    index = next(index for index, (mine, right) in enumerate(pairs) if mine != right)
    mistake = trace.mistake
    assert (mistake.index, mistake.columns, mistake.accepted) == (index, columns, "accepts" in words)
    assert words in mistake.message
    assert mistake.message.rstrip(".") in repr(trace)
    assert mistake.message in trace._repr_html_()


@pytest.mark.parametrize("error", [IndexError("mine"), StopIteration(), KeyboardInterrupt()])
def test_an_exception_in_a_rule_reaches_the_user_as_it_is(error):
    def rule(columns):
        raise error

    with pytest.raises(type(error)) as caught:
        qs.trace(4, promising=rule)
    assert caught.value is error


@pytest.mark.parametrize(
    ("n", "options", "error", "words"),
    [
        (31, {}, ValueError, "0 to 30"),
        (True, {}, TypeError, "n must be"),
        (4, {"limit": 0}, ValueError, "limit"),
        (4, {"limit": 1_000_001}, ValueError, "1,000,000"),
        (4, {"method": "colour_split"}, ValueError, "'bitmask'"),
        (4, {"promising": True}, TypeError, "promising must be a function"),
        (4, {"promising": right_rule, "method": "dfs"}, ValueError, "promising=.*method='dfs'"),
    ],
)
def test_bad_arguments_are_named(n, options, error, words):
    with pytest.raises(error, match=words):
        qs.trace(n, **options)


def test_a_trace_survives_pickling_without_its_rule():
    trace = qs.trace(4, promising=lambda columns: True)
    copy = pickle.loads(pickle.dumps(trace))
    assert (copy.steps, copy.mistake) == (trace.steps, trace.mistake)


def test_notebook_output_stores_moves_not_frames():
    short, long = qs.trace(8, limit=1_000)._repr_html_(), qs.trace(8)._repr_html_()
    assert len(long) < 150_000
    assert len(long) - len(short) < 3 * len(qs.trace(8).steps)


def test_a_page_names_no_other_file(tmp_path):
    qs.trace(4).save(str(tmp_path / "page.html"))
    page = (tmp_path / "page.html").read_text(encoding="ascii")
    assert {link[:5] for link in re.findall(r'(?:src|href)="([^"]*)', page)} == {"data:"}
    assert not re.search(r"^import |url\(", page, re.MULTILINE)


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    page = tmp_path / "page.html"
    page.write_text("precious")
    monkeypatch.setattr(Path, "replace", fill_the_disk)
    with pytest.raises(OSError, match=r"page\.html"):
        qs.trace(4).save(page)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["precious"]


def test_save_refuses_what_is_no_file_name(tmp_path):
    for path, error in [(1, TypeError), ("", ValueError), (tmp_path, OSError), (f"{tmp_path}/new/", OSError)]:
        with pytest.raises(error):
            qs.trace(1).save(path)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["search.gif", "search.PNG", "search.svg"])
def test_save_refuses_the_name_of_a_picture(tmp_path, name):
    with pytest.raises(ValueError, match=r"\.html.*SVG or PNG"):
        qs.trace(4).save(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


def test_the_command_writes_the_same_page(command, tmp_path):
    result = command("trace", 6, "--method", "flags", "-o", "page.html", cwd=tmp_path)
    qs.trace(6, method="flags").save(tmp_path / "expected.html")
    assert (result.returncode, result.stderr) == (0, "")
    assert "4 solutions" in result.stdout
    assert (tmp_path / "page.html").read_bytes() == (tmp_path / "expected.html").read_bytes()


def test_the_command_prints_the_steps_without_a_file(command):
    lines = command("trace", 4, "--limit", 31).stdout.splitlines()
    assert lines[:2] == ["place (0, 0)", "  prune (1, 0): the queen on (0, 0) attacks it along a column"]
    assert lines[30].strip() == "solution [1, 3, 0, 2]"
    assert "limit of 31 steps" in lines[-1]


def test_the_command_prints_json(command):
    assert json.loads(command("trace", 4, "--limit", 1, "--json").stdout) == {
        "n": 4,
        "method": "promising",
        "truncated": True,
        "steps": [{"kind": "place", "row": 0, "column": 0}],
    }


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["31", "-o", "page.html"], "0 to 30"),
        (["4", "-o", "search.gif"], "web page"),
        (["4", "-o", "no/page.html"], "no/page.html"),
    ],
)
def test_the_command_names_bad_input_and_writes_nothing(command, tmp_path, words, cause):
    result = command("trace", *words, cwd=tmp_path)
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in result.stderr
