"""The ready-made problems, against brute force and known counts."""

import pickle
import random
from importlib import import_module
from itertools import combinations, permutations, product

import pytest

import queenside as qs
from own_puzzles import REGIONS, SOLVED, SUDOKU
from queenside import problems


def found(problem):
    return sorted(tuple(solution.values()) for solution in qs.solutions(problem))


def attack(first, second, n, torus, knights):
    moves = [(steps * down, steps * across) for steps in range(n) for down, across in [(1, 1), (1, -1)]]
    moves += [(1, 2), (1, -2), (2, 1), (2, -1)] * knights
    landings = [(first[0] + down, first[1] + across) for down, across in moves]
    return second in ([(row % n, column % n) for row, column in landings] if torus else landings)


@pytest.mark.parametrize(("torus", "knights"), [*product([False, True], repeat=2)])
def test_queens_of_each_kind(torus, knights):
    for n in range(7):
        expected = [
            columns
            for columns in permutations(range(n))
            if not any(attack(*pair, n, torus, knights) for pair in permutations(enumerate(columns), 2))
        ]
        assert found(problems.queens(n, torus=torus, knights=knights)) == expected


def test_published_counts_with_knights_and_on_a_torus():
    assert [qs.count(problems.queens(n, knights=True)) for n in (9, 10, 11)] == [0, 4, 44]
    assert [qs.count(problems.queens(n, torus=True)) for n in (7, 8, 11)] == [28, 0, 88]


def test_a_knight_goes_round_a_torus():
    # All the solutions for n = 11 are lines, and a line is safe from a knight unless its slope is 2 or 1/2.
    slopes = [slope for slope in range(2, 10) if slope not in (2, 9, 5, 6)]
    lines = [
        tuple((start + slope * row) % 11 for row in range(11)) for start in range(11) for slope in slopes
    ]
    assert found(problems.queens(11, torus=True, knights=True)) == sorted(lines)


def test_the_module_can_be_imported_by_its_public_name():
    assert import_module("queenside.problems") is problems is qs.problems


def test_queens_on_a_board():
    board = qs.Board(7, [(2, 3)], [(0, 0), (5, 1)])
    assert found(problems.queens(board)) == sorted(each.columns for each in qs.solutions(board)) != []


def test_regions_of_seeded_maps():
    generator, total = random.Random(1), 0
    for n in [1, 2, 3, 4, 5, 5, 6, 6, 6]:
        cells = [*"ABCDEF"[:n]] * n
        generator.shuffle(cells)
        rows = ["".join(cells[start : start + n]) for start in range(0, n * n, n)]
        expected = [
            columns
            for columns in permutations(range(n))
            if len({rows[row][column] for row, column in enumerate(columns)}) == n
            and all(abs(columns[row] - columns[row - 1]) > 1 for row in range(1, n))
        ]
        assert found(problems.regions("\n".join(rows))) == expected
        total += len(expected)
    assert total > 3


def test_sudoku():
    solutions = list(qs.solutions(problems.sudoku(SUDOKU)))
    assert {(row, column): SOLVED[row][column] for row in range(9) for column in range(9)} in solutions
    assert list(solutions[0]) == list(product(range(9), repeat=2))
    assert qs.count(problems.sudoku("." * 16)) == 288
    # A sixth of the 28,200,960 grids for each given, until the first row is full.
    assert qs.count(problems.sudoku("123456" + "." * 30)) == 28_200_960 // 720
    assert qs.count(problems.sudoku("1..1" + "." * 12)) == 0


def test_colouring_gives_chromatic_polynomials():
    cycle = [(vertex, (vertex + 1) % 5) for vertex in range(5)]
    for k in range(5):
        assert qs.count(problems.colouring(cycle * 2, k)) == (k - 1) ** 5 - (k - 1)
    assert qs.count(problems.colouring(combinations("abcd", 2), ["red", "green", "blue", "pink"])) == 24
    assert qs.count(problems.colouring({"a": ["b"], "alone": []}, 3)) == 18
    assert qs.count(problems.colouring([(1, 1)], 3)) == 0
    assert qs.count(problems.colouring([], 3)) == 1


def test_subset_sum_with_zeros_and_negatives():
    numbers = [3, 0, -2, 5, 0, 2, -3]
    for target in range(-6, 12):
        subsets = product([0, 1], repeat=len(numbers))
        expected = [each for each in subsets if sum(map(int.__mul__, each, numbers)) == target]
        assert found(problems.subset_sum(numbers, target)) == expected
    assert [qs.count(problems.subset_sum([], target)) for target in (0, 1)] == [1, 0]


@pytest.mark.parametrize(
    "problem",
    [
        problems.queens(qs.Board(5, [(0, 0)]), torus=True),
        problems.regions(REGIONS),
        problems.sudoku(SUDOKU),
        problems.colouring([(1, 2), (2, 2)], 2),
        problems.subset_sum([1, 2, 3], 3),
    ],
    ids=["queens", "regions", "sudoku", "colouring", "subset_sum"],
)
def test_each_can_be_pickled(problem):
    copy = pickle.loads(pickle.dumps(problem))
    assert (found(copy), repr(copy)) == (found(problem), repr(problem))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: problems.queens(8, torus="yes"), TypeError, "torus must be True or False"),
        (lambda: problems.sudoku(81), TypeError, "text must be a string or a list of rows"),
        (lambda: problems.colouring([(1, 2, 3)], 3), ValueError, r"a pair of vertices, not \(1, 2, 3\)"),
        (lambda: problems.colouring([([1], 2)], 3), TypeError, "a vertex must be hashable"),
        (lambda: problems.colouring([(1, 2)], "red"), TypeError, "colours must be a number of colours"),
        (lambda: problems.colouring([(1, 2)], -1), ValueError, "colours must be from 0"),
        (lambda: problems.subset_sum([1.5], 3), TypeError, "each of the numbers must be an integer"),
        (lambda: problems.subset_sum([1], None), TypeError, "target must be an integer"),
    ],
)
def test_bad_arguments(call, error, message):
    with pytest.raises(error, match=message):
        call()
