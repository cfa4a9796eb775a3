"""Boards as programs print them: other symbols, rulings, labels, and several in one text."""

import pytest

from queenside import Board, ParseError, ParseWarning, solve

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
        *("Solution 0 2 4 1 3", "Solution 4 1 3 0 2", "1 3 0 2\nQ", repr(Board(5, [(1, 1)], [(4, 0)]))),
    ],
)
def test_text_that_would_need_a_guess_is_refused(text):
    with pytest.raises(ParseError):
        Board.parse_all(text)


@pytest.mark.parametrize(
    ("text", "board", "words"),
    [
        ("4\n1\n3\n0\n2", Board.from_columns([4, 1, 3, 0, 2]), "could also be columns, 4 by 4"),
        ("4\n1 3 0 2", Board.from_columns([0, 2, None, 1]), "could also be columns"),
        (drawn(FIRST, "#"), Board(4, blocked=FIRST.queens), "'#' for a queen"),
        ("Solution for N = 8\n1 3 0 2", FIRST, "size 8"),
        ("Answer: 2 0 3 1\n1 3 0 2", FIRST, "line 1 was skipped"),
        ("1 3 0 2\nThen 2 0 3 came", FIRST, "line 2: .* may hold data"),
        ("2413", FIRST, "2413 was taken for 4 columns"),
        ("1 3 0 2\n2", FIRST, "line 2: '2' may be a count, but the text has 1 board"),
        ("column,row\n0,1\n1,3\n2,0\n3,2", FIRST, "line 1 names the column first"),
        ("row,column\n1,\n3,\n0,\n2,", FIRST, "line 1 has two headings"),
        ("X..\n...\n...", Board(3, [(0, 0)]), "'X' was taken for a queen"),
        ("N = 8\n(1, 2), (3, 3)", Board(8, [(1, 2), (3, 3)]), "could count from 1"),
    ],
)
def test_a_guess_comes_with_a_warning_at_the_callers_line(text, board, words, tmp_path):
    (tmp_path / "board").write_text(text)
    with pytest.warns(ParseWarning, match=words) as caught:
        assert Board.parse(text) == Board.read(tmp_path / "board") == board
    assert [warning.filename for warning in caught] == [__file__] * 2


def test_older_code_pages_keep_their_symbols(tmp_path):
    for text, encoding in ((drawn(FIRST, "■", "□"), "cp949"), (drawn(FIRST, "Q", "·", ""), "cp1252")):
        (tmp_path / "board").write_bytes(text.encode(encoding))
        assert Board.read(tmp_path / "board") == FIRST


@pytest.mark.parametrize("style", [".1f", ".18e", ".0E"])
def test_pairs_may_be_written_as_floats(style):
    assert Board.parse("\n".join(f"{row:{style}},{column:{style}}" for row, column in FIRST.queens)) == FIRST
