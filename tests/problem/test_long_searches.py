"""Stopping a search of a `Problem`, following its progress, and tests too large to tabulate."""

import _thread
import multiprocessing
import threading
import time
import warnings
from functools import partial
from itertools import islice
from operator import lt

import pytest

import queenside as qs
from published import SOLUTIONS
from queenside import reference
from queenside._search.problems import tables
from random_problems import random_problem


def slow_test(values):
    problem = qs.Problem()
    problem.variables("xy", range(values))
    problem.require(lambda x, y: time.sleep(0.001), "xy")
    return problem


def cheap_at_first():
    problem = qs.Problem()
    problem.variables("xy", range(1_000))
    problem.require(lambda x, y: x < 5 or time.sleep(0.01), "xy")
    return problem


def endless_spreading():
    problem = qs.Problem()
    problem.variables("xy", range(10**6))
    problem.require(lambda x, y: False, "xy")
    return problem


# Each would run for minutes at the least.
ENDLESS = {
    **{
        m: lambda m=m, **k: qs.count(qs.problems.queens(28), method=m, **k)
        for m in ("auto", *qs.PROBLEM_METHODS)
    },
    "solve": lambda **options: qs.solve(qs.problems.queens(26, torus=True), **options),
    "stats": partial(qs.stats, 28, method="mrv"),
    "tabulating": lambda **options: qs.count(slow_test(1_000), **options),
    "cheap at first": lambda **options: qs.count(cheap_at_first(), **options),
    "slow and untabulated": lambda **options: qs.count(slow_test(2_000), **options),
    "before any choice": lambda **options: qs.count(endless_spreading(), method="arc_consistency", **options),
}
endless = pytest.mark.parametrize("search", ENDLESS.values(), ids=ENDLESS)
quiet = pytest.mark.filterwarnings("ignore:the test .* to tabulate")


def interrupt(work, after=0.05):
    def run():
        timer = threading.Timer(after, _thread.interrupt_main)
        timer.start()
        try:
            work()
        finally:
            timer.cancel()

    with pytest.raises(KeyboardInterrupt):
        run()


@endless
@quiet
def test_timeout_and_ctrl_c_stop_a_search(search):
    with pytest.raises(TimeoutError):
        search(timeout=0.03)
    interrupt(search)


@quiet
def test_a_listing_goes_on_after_ctrl_c_and_skips_nothing(monkeypatch):
    monkeypatch.setattr(tables, "LARGEST_TABLE", 0)
    calls = iter(range(10**6))

    def less(a, b):
        if next(calls) % 37 == 36:
            raise KeyboardInterrupt
        return a < b

    problem = qs.Problem()
    problem.variables("xyz", range(9))
    problem.require(less, "xy")
    problem.require(less, "yz")
    listed, found, interruptions = qs.solutions(problem, method="forward_checking"), [], 0
    while True:
        try:
            found.append(tuple(next(listed).values()))
        except KeyboardInterrupt:
            interruptions += 1
        except StopIteration:
            break
    assert found == [(x, y, z) for x in range(9) for y in range(x + 1, 9) for z in range(y + 1, 9)]
    assert interruptions > 5


def test_listing_is_lazy_and_can_be_interrupted():
    assert len(list(islice(qs.solutions(qs.problems.queens(40)), 3))) == 3
    interrupt(partial(next, qs.solutions(qs.problems.queens(26, torus=True))))


@pytest.mark.parametrize("method", ["auto", "mrv"])
def test_progress_rises(method):
    shares = []

    def report(done, total):
        shares.append(done / total)
        if len(set(shares)) == 3:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        qs.count(qs.problems.queens(17 if method == "mrv" else 16), method=method, progress=report)
    assert shares == sorted(shares)
    assert shares[-1] < 1


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="there is no fork here")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_count_and_go_on_listing():
    problem = qs.problems.queens(11)
    listed = qs.solutions(problem)
    next(listed)
    assert qs.count(problem, threads=2) == SOLUTIONS[11]

    def child():
        assert qs.count(problem, threads=2) == 1 + sum(1 for _ in listed) == SOLUTIONS[11]

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    process.join()
    assert process.exitcode == 0


def test_a_test_too_large_to_tabulate_says_so_once():
    problem = qs.Problem()
    problem.variables("abcdefg", range(8))
    problem.all_different("abcdefg")
    problem.total("abc", equals=3)
    problem.require(lambda *digits: digits == tuple(sorted(digits)), "abcdefg")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert qs.count(problem) == 5
        problem.require(lt, "ag")
        assert len(list(qs.solutions(problem))) == 5
    (warning,) = caught
    assert "<lambda> of ('a', 'b'" in str(warning.message)
    assert (warning.category, warning.filename) == (RuntimeWarning, __file__)


@quiet
def test_without_tables_the_answers_the_work_and_the_errors_are_the_same(monkeypatch):
    monkeypatch.setattr(tables, "LARGEST_TABLE", 2)
    for seed in range(1_000, 1_060):
        problem, expected = random_problem(seed, most_variables=4)
        assert qs.count(problem) == len(list(qs.solutions(problem))) == len(expected), seed
        for method in qs.PROBLEM_METHODS:
            assert qs.stats(problem, method=method) == reference.stats(problem, method=method), seed
    problem = qs.Problem()
    problem.variables("xy", range(3))
    problem.require(divmod, "xy")
    with pytest.raises(ValueError, match=r"the test divmod of \('x', 'y'\) raised ZeroDivisionError"):
        qs.count(problem)
