"""Every method against brute force, its Python twin, and counts that are known."""

import random
from collections import Counter
from itertools import combinations, pairwise, product
from math import comb, factorial

import pytest

import queenside as qs
from published import SOLUTIONS
from queenside import reference
from queenside._search.problems.recording import record
from random_problems import random_problem

METHODS = ("auto", *qs.PROBLEM_METHODS)
every_method = pytest.mark.parametrize("method", METHODS)
ladder = pytest.mark.parametrize("method", qs.PROBLEM_METHODS)


@pytest.fixture(scope="module")
def examples():
    return [random_problem(seed, most_variables=5) for seed in range(300)]


def rows(solutions):
    return [tuple(solution.values()) for solution in solutions]


def latin_squares(n):
    problem = qs.Problem()
    problem.variables(range(n * n), range(n))
    for i in range(n):
        problem.all_different(range(i * n, i * n + n))
        problem.all_different(range(i, n * n, n))
    return problem


def magic_squares(n):
    problem, cells = qs.Problem(), range(n * n)
    problem.variables(cells, range(1, n * n + 1))
    problem.all_different(cells)
    lines = [line for i in range(n) for line in (cells[i * n : i * n + n], cells[i::n])]
    for line in [*lines, cells[:: n + 1], cells[n - 1 : -1 : n - 1]]:
        problem.total(line, equals=n * (n * n + 1) // 2)
    return problem


@every_method
def test_random_problems_against_brute_force(examples, method):
    for seed, (problem, expected) in enumerate(examples):
        found = rows(qs.solutions(problem, method=method))
        in_order = method in ("promising", "forward_checking")
        assert found == expected if in_order else sorted(found) == sorted(expected), seed
        assert qs.count(problem, method=method) == len(expected), seed
        one = qs.solve(problem, method=method)
        assert tuple(one.values()) in expected if expected else one is None, seed


@ladder
def test_twins_do_the_same_work_and_find_the_same_order(examples, method):
    for seed, (problem, expected) in enumerate(examples):
        if len(expected) < 100:
            assert qs.stats(problem, method=method) == reference.stats(problem, method=method), seed
            assert qs.solve(problem, method=method) == reference.solve(problem, method=method), seed


@ladder
def test_a_record_has_what_stats_counts_and_crosses_out_only_what_is_there(examples, method):
    for problem, expected in examples:
        if len(expected) >= 100:
            continue
        events, truncated = record(problem, method, 10**6)
        stats, kinds = qs.stats(problem, method=method), Counter(event.kind for event in events)
        refused = sum(event.kind == "refuse" and event.variable is not None for event in events)
        assert (kinds["place"], kinds["backtrack"], refused) == (
            stats.placed,
            stats.placed,
            stats.tried - stats.placed,
        )
        assert (kinds["solution"], truncated) == (len(expected), False)
        assert record(problem, method, 7) == (events[:7], len(events) > 7)
        crossed, is_refusal = [set()], False
        for kind, variable, value, *_ in events:
            if is_refusal and kind != "cross_out":
                crossed.pop()
                is_refusal = False
            if kind in ("place", "refuse", "cross_out"):
                assert not any((variable, value) in each for each in crossed)
            if kind in ("place", "refuse"):
                crossed.append(set())
                is_refusal = kind == "refuse"
            elif kind == "cross_out":
                crossed[-1].add((variable, value))
            elif kind == "backtrack":
                crossed.pop()


@ladder
def test_boards_and_sizes_take_the_ladder(method):
    assert [qs.count(n, method=method) for n in range(10)] == [SOLUTIONS[n] for n in range(10)]
    assert qs.stats(6, method=method) == reference.stats(6, method=method)
    assert qs.stats(qs.Board(6), method=method) == qs.stats(qs.problems.queens(6), method=method)
    boards = (
        qs.Board(7, [(3, 1)], [(0, 0), (6, 2)]),
        qs.Board(5, [(0, 0), (0, 2)]),
        qs.Board(5, [(0, 0), (1, 1)]),
    )
    for board in boards:
        assert qs.count(board, method=method) == reference.count(board, method=method) == qs.count(board)
        assert qs.stats(board, method=method) == reference.stats(board, method=method)


def test_each_rung_of_the_ladder_places_fewer_queens():
    placed = [qs.stats(8, method=method).placed for method in qs.PROBLEM_METHODS]
    assert placed[0] == 2056
    assert all(more > fewer for more, fewer in pairwise(placed))


@every_method
def test_latin_and_magic_squares(method):
    assert [qs.count(latin_squares(n), method=method) for n in range(1, 5)] == [1, 2, 12, 576]
    assert qs.count(magic_squares(3), method=method) == 8


def test_larger_latin_and_magic_squares():
    assert qs.count(latin_squares(5)) == 161_280
    assert qs.count(magic_squares(4)) == 7_040


@every_method
def test_chromatic_polynomials(method):
    ring = [(i, (i + 1) % 5) for i in range(5)]
    petersen = [*ring, *((i, i + 5) for i in range(5)), *((i + 5, (i + 2) % 5 + 5) for i in range(5))]
    wheel = [*ring, *(("hub", i) for i in range(5))]
    for k, of_petersen in enumerate([0, 0, 0, 120, 12_960]):
        counts = [
            qs.count(qs.problems.colouring(edges, k), method=method) for edges in (ring, wheel, petersen)
        ]
        assert counts == [(k - 1) ** 5 - (k - 1), k * ((k - 2) ** 5 - (k - 2)), of_petersen]


def test_random_graphs_against_deletion_and_contraction():
    def colourings(vertices, edges, k):
        if not edges:
            return k**vertices
        (a, b), *rest = edges
        merged = {tuple(sorted(a if end == b else end for end in edge)) for edge in rest}
        return colourings(vertices, rest, k) - colourings(vertices - 1, sorted(merged), k)

    chance = random.Random(5)
    for k in [2, 3, 4, 5, 20, 40, 70] * 3:
        edges = chance.sample(list(combinations(range(6 if k < 20 else 4), 2)), 8 if k < 20 else 5)
        vertices = len({end for edge in edges for end in edge})
        assert qs.count(qs.problems.colouring(edges, k)) == colourings(vertices, edges, k)


@pytest.mark.parametrize("simd", qs.info()["simd"])
@pytest.mark.parametrize("size", [15, 16, 31, 32, 63, 64, 130])
def test_every_width_of_word(size, simd):
    problem = qs.Problem()
    problem.variables("xyz", range(size))
    problem.all_different("xyz", offsets=[0, 1, 2])
    problem.total("xyz", weights=[1, -2, 3], at_least=size, at_most=size + 1)
    problem.require(lambda x, z: (x + z) % 3, "xz")
    expected = sum(
        0 <= y < size and len({x, y + 1, z + 2}) == 3 and (x + z) % 3 > 0
        for x, z in product(range(size), repeat=2)
        for y in [(x + 3 * z - size) // 2]
    )
    assert qs.count(problem, simd=simd) == qs.count(problem, method="arc_consistency") == expected


@pytest.mark.parametrize("method", ["auto", "mrv"])
def test_threads_share_a_count(method):
    n = 12 if method == "auto" else 10
    before = qs._native.extra_threads_started()
    assert qs.count(qs.problems.queens(n), method=method, threads=3) == SOLUTIONS[n]
    assert qs._native.extra_threads_started() == before + 2


def test_counts_far_too_large_to_visit():
    problem = qs.Problem()
    problem.variables(range(200), range(7))
    for first in range(0, 150, 3):
        problem.require(lambda a, b, c: a < b < c, range(first, first + 3))
    assert qs.count(problem) == comb(7, 3) ** 50 * 7**50
    for first in range(149, 199):
        problem.require(lambda a, b: a != b, [first, first + 1])
    assert qs.count(problem) == comb(7, 3) ** 50 * 6**50

    assert qs.count(qs.problems.subset_sum([1] * 200, 100)) == comb(200, 100)
    assert qs.count(qs.problems.colouring(combinations(range(40), 2), 40)) == factorial(40)
    names = random.Random(1).sample(range(150), 150)
    assert qs.count(qs.problems.colouring(pairwise([*names, names[0]]), 4)) == 3**150 + 3


def test_problems_with_no_solution_that_backtracking_would_never_finish():
    crowded = qs.Problem()
    crowded.variables(range(30), range(29))
    crowded.variable("roomy", range(100))
    crowded.all_different([*range(30), "roomy"])
    clique = qs.problems.colouring(combinations(range(25), 2), 24)
    endless_and_impossible = qs.problems.queens(40)
    endless_and_impossible.variables("ab", range(3))
    endless_and_impossible.total("ab", weights=[2, 2], equals=3)
    for problem in crowded, clique, endless_and_impossible:
        assert (qs.count(problem), qs.solve(problem), list(qs.solutions(problem))) == (0, None, [])
    assert qs.solve(qs.problems.subset_sum(range(2, 122, 2), 1_831)) is None


def test_solving_starts_again_until_it_finds_a_way():
    problem = qs.problems.queens(200)
    listed = qs.solutions(problem)
    found = [qs.solve(problem, seed=1), qs.solve(problem, seed=2), next(listed), next(listed)]
    assert all(qs.Board.from_columns(solution.values()).is_solution for solution in found)
    assert len(set(found)) == 4
    assert qs.solve(problem, seed=1) == found[0]
    grid = qs.solve(qs.problems.sudoku([[0] * 25] * 25))
    assert all(
        len({grid[i, j] for j in range(25)}) == len({grid[j, i] for j in range(25)}) == 25 for i in range(25)
    )


def test_a_search_100_000_deep():
    problem = qs.Problem()
    for name in range(100_000):
        problem.variable(name, (name, name + 1))
    problem.all_different(range(100_000))
    for method in METHODS:
        assert qs.solve(problem, method=method)[99_999] == 99_999


def test_millions_of_values():
    problem = qs.Problem()
    problem.variables("xy", range(4_000_000))
    problem.total("xy", weights=[1_001, 1_000], equals=1_001_000_000)
    assert qs.count(problem) == 1_001
