"""`count`: its answers on every instruction set, its options, and what it loads."""

import subprocess
import sys

import numpy as np
import pytest

import queenside as qs
from published import SOLUTIONS, UNIQUE
from queenside import _native
from queenside._support.waiting import finish

SIMD = qs.info()["simd"]
THREADS = [1, 2, 3, 16]
PUZZLE = qs.Board(8, queens=[(4, 1), (3, 3)])


@pytest.mark.parametrize("simd", SIMD)
@pytest.mark.parametrize("threads", THREADS)
def test_published_counts_to_15(simd, threads):
    assert [qs.count(n, simd=simd, threads=threads) for n in range(16)] == [SOLUTIONS[n] for n in range(16)]


@pytest.mark.parametrize(
    ("simd", "threads"), [(simd, None) for simd in SIMD] + [(None, threads) for threads in (1, 3, 16)]
)
def test_published_counts_at_16_and_17(simd, threads):
    assert [qs.count(n, simd=simd, threads=threads) for n in (16, 17)] == [SOLUTIONS[16], SOLUTIONS[17]]


@pytest.mark.parametrize(("method", "sizes"), [("auto", range(18)), ("colour_split", range(12))])
def test_published_counts_up_to_symmetry(method, sizes):
    assert [qs.count(n, method=method, unique=True) for n in sizes] == [UNIQUE[n] for n in sizes]


def test_a_total_that_fails_the_symmetry_check_is_never_returned():
    with pytest.raises(RuntimeError, match="symmetry check"):
        finish(_native.count_classes(8, 94, None, [], _native.Subtotals()))


def test_the_most_threads_allowed():
    before = _native.extra_threads_started()
    assert qs.count(17, threads=1024) == SOLUTIONS[17]
    # Four to a core are enough to keep it busy, and more would only cost memory.
    assert _native.extra_threads_started() - before == 4 * qs.info()["threads"] - 1


def test_an_empty_board_is_its_size():
    assert qs.count(qs.Board(8), unique=True, method="flags") == 12
    with pytest.raises(ValueError, match="from 0 to 30, not 31"):
        qs.count(qs.Board(31))


@pytest.mark.parametrize("method", ["auto", "colour_split"])
def test_a_puzzle(method):
    assert qs.count(PUZZLE, method=method) == 2
    assert qs.count(qs.Board(8, blocked=[(0, 0)]), method=method, threads=2, simd=SIMD[-1]) == 88
    assert qs.count(qs.Board(8, queens=[(0, 0), (1, 1)]), method=method) == 0


@pytest.mark.parametrize("kind", [np.uint8, np.int8, np.int64, np.uint64])
def test_numpy_integers_are_integers(kind):
    answer = qs.count(kind(8), threads=kind(2), unique=np.False_)
    assert (answer, type(answer)) == (92, int)
    assert qs.reference.count(kind(8), method="bitmask") == 92


@pytest.mark.parametrize("n", [True, np.True_, 8.0, "8", None, [8]])
def test_a_size_of_the_wrong_type(n):
    with pytest.raises(TypeError, match="n must be an integer or a Board"):
        qs.count(n)


@pytest.mark.parametrize("n", [-1, 31, 2**64, -(10**5000)], ids=["-1", "31", "2**64", "huge"])
def test_a_size_out_of_range(n):
    with pytest.raises(ValueError, match="n must be from 0 to 30"):
        qs.count(n)


@pytest.mark.parametrize(
    ("name", "value", "error"),
    [
        ("method", "fast", ValueError),
        ("method", None, TypeError),
        ("unique", "no", TypeError),
        ("unique", 1, TypeError),
        ("threads", 0, ValueError),
        ("threads", 1025, ValueError),
        ("threads", True, TypeError),
        ("simd", "mmx", ValueError),
        ("simd", 512, TypeError),
        ("progress", "yes", TypeError),
        ("timeout", 0, ValueError),
        ("timeout", float("nan"), ValueError),
        ("timeout", "1", TypeError),
    ],
)
def test_a_bad_option_is_named(name, value, error):
    with pytest.raises(error, match=f"^{name}"):
        qs.count(8, **{name: value})


@pytest.mark.parametrize(
    ("problem", "options", "name"),
    [
        (8, {"method": "flags", "threads": 2}, "threads"),
        (8, {"method": "flags", "simd": SIMD[0]}, "simd"),
        (8, {"method": "flags", "checkpoint": "run.db"}, "checkpoint"),
        (8, {"method": "flags", "executor": object()}, "executor"),
        (PUZZLE, {"unique": True}, "unique"),
        (PUZZLE, {"method": "dfs"}, "method='dfs'"),
        (PUZZLE, {"checkpoint": "run.db"}, "checkpoint"),
        (PUZZLE, {"unique": True, "executor": object()}, "unique and executor"),
        (qs.Board(40, queens=[(0, 0)]), {"method": "colour_split"}, "method='colour_split'"),
    ],
)
def test_options_that_make_no_sense_together(problem, options, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match=f"^{name} cannot be used with"):
        qs.count(problem, **options)
    assert not list(tmp_path.iterdir())


def test_a_textbook_method_accepts_one_thread():
    assert qs.count(8, method="flags", threads=1) == 92


def modules_loaded_by(code, stdin=""):
    script = f"import sys; before = set(sys.modules)\n{code}\nprint(*set(sys.modules) - before)"
    return set(subprocess.check_output([sys.executable, "-c", script], input=stdin, text=True).split())


@pytest.mark.parametrize(
    "code", ["import queenside; queenside.count(12)", "from queenside._cli import main; main([])"]
)
def test_a_short_count_imports_nothing_heavy(code):
    loaded = modules_loaded_by(code, stdin="12")
    assert "queenside._search.count" in loaded
    heavy = {"numpy", "matplotlib", "argparse", "tqdm", "psutil", "queenside._search.published"}
    assert not loaded & heavy


def test_no_submodule_replaces_a_public_name():
    script = """
import importlib, pkgutil, types, queenside
for module in pkgutil.walk_packages(queenside.__path__, "queenside."):
    importlib.import_module(module.name)
print(*[name for name in queenside.__all__ if isinstance(getattr(queenside, name), types.ModuleType)])
print(all(callable(getattr(queenside.reference, name)) for name in ("count", "stats", "solutions")))
"""
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert output.split() == ["problems", "reference", "True"]
