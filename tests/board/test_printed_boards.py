"""Boards as programs print them: other symbols, rulings, labels, and several in one text."""

import re

import pytest

from queenside import Board, ParseError, ParseWarning, solutions, solve

pytestmark = pytest.mark.filterwarnings("error::queenside.ParseWarning")

FIRST, SECOND = Board.from_columns([1, 3, 0, 2]), Board.from_columns([2, 0, 3, 1])


def drawn(board, queen="Q", empty=".", between=" ", line="{squares}"):
    rows = (
        between.join(queen if at == column else empty for at in range(board.n)) for column in board.columns
    )
    return "\n".join(line.format(squares=each, row=row, rank=board.n - row) for row, each in enumerate(rows))


STYLES = [
    *(
        (queen, empty, between)
        for queen, empty in ("Qx", "*.", "O-", "●○", "王口", "Q+")
        for between in ("", " ")
    ),
    ("Q", "--", " "),
    ("Q", "_", ""),
    ("_Q_", "___", " "),
    ("[Q]", "[ ]", ""),
    ("[ Q ]", "[ . ]", " "),
    ("true", "false", ", ", "[{squares}]"),
    ("1", "0", ", ", "{{{squares}}},"),
    ("1", "", ","),
    ("♛", " ", " │ ", "│ {squares} │\n├───┼───┤"),
    ("Q", ".", " ", "{rank} {squares} {rank}"),
    ("Q", "-", "\t", "{row}\t{squares}\n"),
    ("Q", ".", " ", "Row {row}: {squares}"),
    ("\x1b[31mQ\x1b[0m", "."),
]


@pytest.mark.parametrize("style", STYLES, ids=ascii)
def test_any_style_of_drawing(style):
    for n in (4, 7, 12):
        boards = [solve(n, seed=seed) for seed in range(3)]
        assert Board.parse(drawn(boards[0], *style)) == boards[0]
        for between in ("\n\n", "\n==========\n", "\nNext solution\n"):
            assert Board.parse_all(between.join(drawn(board, *style) for board in boards)) == boards


@pytest.mark.parametrize(
    "text",
    [
        *(
            "{0: 1, 1: 3, 2: 0, 3: 2}",
            "0 1\n1 3\n2 0\n3 2",
            "4\n1 2\n2 4\n3 1\n4 3",
            "Queens: b4, d3, a2, c1",
        ),
        *(
            "FEN: 1Q2/3Q/Q3/2Q1 w - - 0 1",
            "int columns[4] = {1, 3, 0, 2};",
            "Answer: 1 3 0 2\n" + drawn(FIRST),
        ),
        "\n".join(f"Queen {row + 1}: ({row}, {column})" for row, column in FIRST.queens),
        "row,column\n0,1\n,\n1,3\n2,0\n3,2",
        "_Q__ ___Q Q___ __Q_",
        "Enter n:\n4\nSolution:\n1 3 0 2",
        f"Solution 1: {drawn(FIRST, 'Q', '_', '')}",
        f"True\n{drawn(FIRST, line='{rank} |{squares}|')}\n   a b c d",
    ],
)
def test_other_ways_to_give_one_board(text):
    assert Board.parse(text) == FIRST


@pytest.mark.parametrize(
    "text",
    [
        *(
            "2 4 1 3\n3 1 4 2",
            "1: 1 3 0 2\n2: 2 0 3 1",
            "1. [1, 3, 0, 2]\n2. [2, 0, 3, 1]",
            repr([FIRST, SECOND]),
        ),
        *(
            "2413\n3142",
            "Solution 1: 2413\nSolution 2: 3142",
            "1302\n2031\n2",
            "2\n1 3 0 2\n2 0 3 1",
            "[1, 3, 0, 2]\n[2, 0, 3, 1]\nTotal:\n2",
        ),
        *("Solution 1 1 3 0 2\nSolution 2 2 0 3 1", "Board #1 [1, 3, 0, 2]\nBoard #2 [2, 0, 3, 1]"),
        *(f"{first}\n{drawn(SECOND, '1', '0')}\n2" for first in ("[1, 3, 0, 2]", "2 4 1 3", "b4 d3 a2 c1")),
        f"1\n{drawn(FIRST)}\n\n2\n{drawn(SECOND)}",
        "1\n3\n0\n2\n.......\n2\n0\n3\n1",
        "".join(drawn(board, "Q", "-", "") + "\n----\n" for board in (FIRST, SECOND)),
        str([board.to_text().split() for board in (FIRST, SECOND)]),
        "\n".join(str(list(map(list, board.queens))) for board in (FIRST, SECOND)),
        "\n,,,\n".join(drawn(board, "Q", "", ",") for board in (FIRST, SECOND)),
    ],
)
def test_two_boards(text):
    assert Board.parse_all(text) == [FIRST, SECOND]
    with pytest.raises(ParseError, match="second board"):
        Board.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        *("2414", "1 3 0 2\n1 3", "1 3 0 2\n7\n2 0 3 1", "7\n1 3 0 2\n2 0 3 1", "2413\nNext\n3143"),
        *(
            "Solution 0 2 4 1 3",
            "Solution 4 1 3 0 2",
            "1: c4 a3 d2 b1\n\n2: b4 d3",
            "1 3 0 2\nQ",
            repr(Board(5, [(1, 1)], [(4, 0)])),
        ),
    ],
)
def test_text_that_would_need_a_guess_is_refused(text):
    with pytest.raises(ParseError):
        Board.parse_all(text)


NUMBERINGS = [
    "{}. ",
    "{}) ",
    "{}: ",
    "({}) ",
    "#{} ",
    "#{}: ",
    "[{}] ",
    "{}.\t",
    "{}.\n",
    "{})\n",
    "({})\n",
    "#{}\n",
]


@pytest.mark.parametrize("numbering", NUMBERINGS)
@pytest.mark.parametrize("format", ["columns", "grid", "leetcode", "fen"])
def test_a_numbered_list(numbering, format):
    for boards in ([FIRST], [SECOND, FIRST], [*solutions(9)][:120]):
        items = (numbering.format(number) + board.to_text(format) for number, board in enumerate(boards, 1))
        assert Board.parse_all("\n".join(items)) == boards


@pytest.mark.parametrize("numbering", ["{} - ", "{}\t", "{})"])
def test_other_ways_to_number_columns(numbering):
    assert Board.parse_all(f"{numbering}1 3 0 2\n{numbering}2 0 3 1".format(1, 2)) == [FIRST, SECOND]


def following(remedy, text):
    """The boards, after doing what an error says."""
    format = None
    for step in re.split(" and (?=give)", remedy):
        if named := re.fullmatch(r'give format="(\w+)"', step):
            format = named[1]
        elif line := re.fullmatch('write "?(.*?)"? on a line above it', step):
            text = f"{line[1]}\n{text}"
        else:
            assert step == "write Q for each queen and . for each empty square"
            text = text.replace("#", "Q")
    return Board.parse_all(text, format)


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        ("4\n1\n3\n0\n2", [Board.from_columns([4, 1, 3, 0, 2]), FIRST]),
        ("4\n1\n-1\n-1\n2", [Board(5, [(0, 4), (1, 1), (4, 2)]), Board(4, [(0, 1), (3, 2)])]),
        ("4\n1,3,0,2", [Board.from_columns([0, 2, None, 1]), FIRST]),
        (drawn(FIRST, "#"), [Board(4, blocked=FIRST.queens), FIRST]),
        ("N = 8\n(1, 2), (3, 3)", [Board(8, [(1, 2), (3, 3)]), Board(8, [(0, 1), (2, 2)])]),
        ("(0, 0)\n(1, 1)", [Board(2, [(1, 0), (1, 1)]), Board(2, [(0, 0), (1, 1)])]),
        ("0,1,0,0,0,0,0,0,1", [Board.from_columns([0, 1, *[0] * 6, 1]), Board(3, [(0, 1), (2, 2)])]),
        (",,,,\n,,Q,,\n,,,,Q\n,Q,,,\n,,,Q,", [Board.from_columns([None, 2, 4, 1, 3]), FIRST]),
        ("1 1 3 0 2\n2 2 0 3 1", [Board.from_columns([1, 1, 3, 0, 2]), FIRST]),
        ("1,\n1,", [Board(1, [(0, 0)]), Board.from_columns([0, 0]), Board.from_columns([1, 1])]),
        ("N = 2\n1, 1", [Board.from_columns([1, 1]), Board(2, [(1, 1)]), Board(2, [(0, 0)])]),
        ("1", [Board(1, [(0, 0)]), Board(1)]),
        ("1,\n0,", [Board(1), Board.from_columns([1, 0]), Board(1, [(0, 0)])]),
    ],
)
def test_two_fair_readings_are_named_and_each_way_to_choose_works(text, boards):
    with pytest.raises(ParseError, match="the text is ambiguous") as error:
        Board.parse_all(text)
    ways = re.findall(r"\((Board.*?\)): (.*?)\)(?:, or |$)", str(error.value))
    assert [shown for shown, _ in ways] == [*map(repr, boards)]
    assert [following(remedy, text)[0] for _, remedy in ways] == boards


def test_a_skipped_count_is_a_warning_at_the_callers_line(tmp_path):
    (tmp_path / "board").write_text(text := f"{drawn(FIRST)}\n2")
    with pytest.warns(
        ParseWarning, match="line 5 was skipped as a count, but the text has 1 board"
    ) as caught:
        assert Board.parse(text) == Board.read(tmp_path / "board") == FIRST
    assert [warning.filename for warning in caught] == [__file__] * 2


@pytest.mark.parametrize("style", [".1f", ".18e", ".0E"])
def test_pairs_may_be_written_as_floats(style):
    assert Board.parse("\n".join(f"{row:{style}},{column:{style}}" for row, column in FIRST.queens)) == FIRST
