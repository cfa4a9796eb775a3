"""Reading and writing boards as text."""

import io
import json
import random
import re
from contextlib import suppress
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from board_strategies import boards, repeatable
from queenside import Board, ParseError
from queenside._board import square_set
from queenside._board.formats import FORMATS, columns
from queenside._cli.board_input import FORMAT_NAMES
from queenside._support import arguments, cells

FOUR = Board.from_columns([1, 3, 0, 2])
PARTIAL = Board.from_columns([1, None, None, 2])
BLOCKED = Board(4, blocked=[(0, 1), (2, 3)])
ROWS = [".Q..", "...Q", "Q...", "..Q."]
GRID = "\n".join(ROWS)
MATRIX = np.array([[square == "Q" for square in row] for row in ROWS], int)

HOLDABLE = {
    "grid": boards(smallest=1, overlap=False),
    "leetcode": boards(overlap=False),
    "columns": boards(blocked=False, one_a_row=True),
    "boj": boards(blocked=False, one_a_row=True),
    "fen": boards(smallest=1, blocked=False),
    "csplib": boards(),
    "squares": boards(smallest=1, blocked=False).filter(lambda board: board.queens),
}
SAMPLES = {name: BLOCKED if name == "csplib" else PARTIAL for name in FORMATS}


def saved_by_numpy(array):
    file = io.StringIO()
    np.savetxt(file, array)
    return file.getvalue()


@pytest.mark.parametrize("format", FORMATS)
@repeatable(60)
@given(data=st.data())
def test_what_is_written_reads_back(format, data):
    board = data.draw(HOLDABLE[format])
    text = board.to_text(format)
    assert Board.parse(text, format) == board
    assert Board.parse(text) == board


def every_board(n):
    everywhere = [*product(range(n), repeat=2)]
    for marks in product("Q.#" if n < 3 else "Q.", repeat=n * n):
        queens, blocked = (
            [at for at, mark in zip(everywhere, marks, strict=True) if mark == sign] for sign in "Q#"
        )
        yield Board(n, queens, blocked)


@pytest.mark.parametrize("format", FORMATS)
def test_what_is_written_keeps_its_meaning_where_another_is_fair(format):
    chance = random.Random(1)
    tiny = [board for n in range(4) for board in every_board(n)]
    partial = [Board.from_columns(columns) for columns in product(range(-1, 4), repeat=4)]
    like_a_matrix = [Board.from_columns(chance.choices([0, 1], k=n)) for n in (9, 16) * 5]
    like_queens = [Board(4, blocked=enumerate(columns)) for columns in permutations(range(4))]
    written = {}
    for board in [*tiny, *partial, *like_a_matrix, *like_queens]:
        with suppress(ValueError):
            written[board.to_text(format)] = board
    assert len(written) > 600
    assert {text: Board.parse(text) for text in written} == written


@pytest.mark.parametrize("format", FORMATS)
def test_the_paths_for_large_boards_read_and_write_the_same(format, monkeypatch):
    text = SAMPLES[format].to_text(format)
    monkeypatch.setattr(square_set, "_FEW", 0)
    monkeypatch.setattr(columns, "_PIECE", re.compile(columns._PIECE.pattern.replace("1000000", "2")))
    assert SAMPLES[format].to_text(format) == text
    assert Board.parse(text) == SAMPLES[format]


def test_a_long_column_of_numbers_keeps_its_line_numbers():
    numbers = [*map(str, range(2500))]
    assert Board.parse("Title\n" + "\n\n".join(numbers)) == Board.from_columns(range(2500))
    numbers[1700] = "2500"
    with pytest.raises(ParseError, match="line 1702: 2500 is off"):
        Board.parse("Title\n" + "\n".join(numbers))


def test_each_format_is_written_as_documented():
    assert {name: board.to_text(name) for name, board in SAMPLES.items()} == {
        "grid": ".Q..\n....\n....\n..Q.",
        "columns": "1 -1 -1 2",
        "leetcode": '[".Q..","....","....","..Q."]',
        "boj": "4\n2 0 0 3",
        "fen": "1Q2/4/4/2Q1",
        "csplib": "letting n = 4\nletting blocks = [[1,2],\n[3,4]]",
        "squares": "N = 4\n[(0, 1), (3, 2)]",
    }
    assert PARTIAL.to_text("csplib") == "letting n = 4\nletting init = [[0,1],\n[3,2]]"
    assert tuple(re.split(", | or ", FORMAT_NAMES)) == FORMATS


@pytest.mark.parametrize(
    "text",
    [
        *(GRID.replace("Q", queen).replace(".", empty) for queen in "Qq♛♕1" for empty in "._-0"),
        *("\n".join(map(between.join, ROWS)) for between in (" ", ",", ", ", ";", "\t", "  ", "\xa0", " | ")),
        "\n".join(",".join(f'"{square}"' for square in row) for row in ROWS),
        ",Q,,\n,,,Q\nQ,,,\n,,Q,",
        "\tQ\t\t\n\t\t\tQ\nQ\t\t\t\n\t\tQ\t",
        "My board,,,,\n,,,,\n" + "\n".join(",".join(row) + "," for row in ROWS),
        GRID.replace("...", "…").replace("Q", "♛\ufe0f"),
        *(
            f"{above}\n{GRID}"
            for above in ("4", "N = 4", "4x4", "Board\n----", "Board\n=====", "정답", "답 1")
        ),
        f"```text\n{GRID}\n```\n# the end",
        *(str(form) for form in (MATRIX, MATRIX.astype(float), MATRIX.tolist(), repr(MATRIX))),
        saved_by_numpy(MATRIX),
        *("1 3 0 2", "1,3,0,2,", "1;3;0;2", "1\t3\t0\t2", "1\n3\n0\n2", "01 03 00 02", "\uff11 3 0 2"),
        *("2 4 1 3", "2\n4\n1\n3", "[2, 4, 1, 3]", "(1, 3, 0, 2)", "[1 3 0 2]", "['1', '3', '0', '2']"),
        *("cols = [1, 3, 0, 2];", "array([1, 3, 0, 2], dtype=int8)", "1.0 3.0 0.0 2.0", repr(FOUR)),
        str(list(np.asarray(FOUR))),
        saved_by_numpy(np.asarray(FOUR)),
        *(json.dumps(form, indent=2) for form in (FOUR.columns, ROWS, [ROWS], list(map(list, ROWS)))),
        *(str(form) for form in (ROWS, tuple(ROWS), [list(row.replace(".", " ")) for row in ROWS])),
        "\n".join(str(list(row)) for row in ROWS),
        "[.Q.., ...Q, Q..., ..Q.]",
        f"Output: {json.dumps([ROWS])}",
        json.dumps(ROWS).replace('"', "“"),
        "4\n2 4 1 3",
        *(f"1Q2/3q/Q3/2Q1{fields}" for fields in ("", " w", " b KQkq e3", " w - - 0 1")),
        *("Qb4 Qd3 Qa2 Qc1", "Queens: Qb4, Qd3, Qa2, Qc1", "♛b4\n♛d3\n♛a2\n♛c1", "QB4 QD3 QA2 QC1"),
        *("sep=;\n1;3;0;2", "sep=:\r\n:Q::\r\n:::Q\r\nQ:::\r\n::Q:", '"sep=,"\n1,3,0,2'),
        *("[1. 3. 0. 2.]", "1. 3. 0. 2.", "1.\n3.\n0.\n2.", "1.  3.  0.  2", "0. 1\n1. 3\n2. 0\n3. 2"),
        *("2413", "column\n1\n3\n0\n2", "column,row\n1,0\n3,1\n0,2\n2,3"),
        "\n".join(f"{number}. {' '.join(row)}" for number, row in enumerate(ROWS, 1)),
        '[FEN "1Q2/3Q/Q3/2Q1 w - - 0 1"]',
    ],
)
def test_every_spelling_of_one_board(text):
    assert Board.parse(text) == FOUR


@pytest.mark.parametrize(
    ("text", "board"),
    [
        *((text, PARTIAL) for text in ("[1, None, None, 2]", "[1, null, NULL, 2]", "1\nNone\n-1\n2")),
        ("None\n0", Board(2, [(1, 0)])),
        ("1 1 2", Board.from_columns([1, 1, 2])),
        ("# Q\n# .", Board(2, [(0, 1)], [(0, 0), (1, 0)])),
        ("0000\n0000\n0001\n0000", Board(4, [(2, 3)])),
        ("10\n" + "0000000000\n" * 9 + "1000000000", Board(10, [(9, 0)])),
        ("0000000010\n" + "0000000000\n" * 9, Board(10, [(0, 8)])),
        (",Q,\n,,\n,,", Board(3, [(0, 1)])),
        ("Board\n---\n---\n-Q-", Board(3, [(2, 1)])),
        ("10Q/" + "11/" * 9 + "Q10", Board(11, [(0, 10), (10, 0)])),
        ("[]", Board(0)),
        ("\tQ\t#\n\t#\t#", Board(2, [(0, 0)], [(0, 1), (1, 0), (1, 1)])),
        ("0 0 1\n1 0 0\n0 0 1", Board.from_columns([2, 0, 2])),
        ("-1,\n-1,\n-1,\n-1", Board(4)),
        ("Puzzle (1, 1)\n[0]", Board(1, [(0, 0)])),
        *((text, Board(1)) for text in ("1\n.", "1\n|_|", "1\n| - |")),
        ("Puzzle (1, 2)\n- -\n- -", Board(2)),
        ("language ESSENCE' 1.0\nletting blocks be [[1,2], $ one\n[3,4],\n]\nletting n be 4", BLOCKED),
        ("N = 4\nletting n = 4\nletting blocks = [[1,2],[3,4]]", BLOCKED),
    ],
)
def test_text_that_is_easy_to_misread(text, board):
    assert Board.parse(text) == board


@pytest.mark.parametrize("few", [0, 1000])
@pytest.mark.parametrize("n", [1, 2, 5])
def test_excluded_diagonals_follow_their_definition(n, few, monkeypatch):
    monkeypatch.setattr(square_set, "_FEW", few)
    everywhere = [(row, column) for row in range(n) for column in range(n)]
    for rising in range(2 * n - 1):
        for falling in range(2 * n - 1):
            text = f"n =  {n}\nnumdiags =  2\ndiags =  [[{rising}, 1], [{falling}, 0]]\n"
            blocked = [(r, c) for r, c in everywhere if r + c == rising or r - c + n - 1 == falling]
            assert Board.parse(text) == Board(n, blocked=blocked)


HABITS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t \n").encode(),
    "indented": lambda text: ("  " + text.replace("\n", "\n  ")).encode(),
    "blank lines": lambda text: ("\n \n" + text.replace("\n", "\n\n")).encode(),
    "title": lambda text: f"Puzzle 12: 4 queens (easy)\n\n{text}".encode(),
    "comment": lambda text: f"# saved today\n{text}// that is all".encode(),
    "korean title": lambda text: f"퀸 배치\n{text}".encode("cp949"),
    "french title": lambda text: f"Problème des dames\n{text}".encode("cp1252"),
    "upper case": lambda text: text.upper().encode(),
    "lower case": lambda text: text.lower().encode(),
    "ctrl-z": lambda text: text.encode() + b"\x1a",
    **{
        encoding: lambda text, encoding=encoding: text.encode(encoding)
        for encoding in ("utf-8-sig", "utf-16")
    },
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_file_as_people_save_it_reads_as_a_clean_one(habit, tmp_path):
    path = tmp_path / "board"
    for format, board in SAMPLES.items():
        path.write_bytes(HABITS[habit](board.to_text(format) + "\n"))
        assert Board.read(path) == Board.read(str(path), format) == board


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "no board"),
        ("hello\nworld", 2, "not a board in any format"),
        ("Title\r\n\r\n.Q..\r\n...Q\r\nQ..\r\n..Q.", 5, "3 squares, but the first has 4"),
        ("0100\n0001\n100\n0010", 3, "3 squares"),
        (".Q..\n...Q\nQ...", 3, "ends after 3 rows"),
        (f"{GRID}\n\n{GRID}", 6, "second board"),
        (".Q..\n..xQ\nQ...\n..Q.", 2, "'x' is not a square"),
        (". Q\n. \x1b", 2, r"'\x1b' is not a square"),
        ("inf,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0", 1, "'inf' is not a square"),
        ("0,1,0\n0,,1\n1,0,0", 2, "a cell is empty"),
        ("0,1,0,\n0,0,0,\n1,0,0,\n0,0,1,", 4, "a column is empty or missing"),
        (",Q,,,\n,,,Q,\nQ,,,,\n,,Q,,", 4, "an empty column counts too"),
        ("1,3,0,", 1, "the empty cell at the end is no row"),
        ("around 0,1,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0", 1, "'around' is not a square"),
        (",Q,,\n,,,\n,,,", 3, "ends after 3 rows"),
        (f"5\n{GRID}", 1, "size is given as 5"),
        (f"Board\nN = 5\n{GRID}", 2, "title gives the size 5"),
        ("8", 1, "not a size"),
        ("N = 4\n0", 1, "title gives the size 4"),
        ("[[0. 1. 0.]\n [0. 0. 1.]\n [1. 0. 0. 0.]]", 3, "4 squares"),
        ("1\n3\n\n7\n2", 4, "7 is off the board"),
        ("2 4 1 1", 1, "exactly 1 to 4"),
        ("[1,\n-2]", 2, "-2 is off the board"),
        ("0 " + "9" * 5000, 1, "a huge number is off"),
        ("0 -" + "9" * 5000, 1, "a huge number is off"),
        ("1 3 0 2.5", 1, "'2.5' is not a whole number"),
        ("1.000 0", 1, "'1.000' is not a whole number"),
        *((f"1\n{cell}\n0", 2, "not a whole number") for cell in ("$2", "#REF!")),
        ("1\n0\ntwo\n3", 4, "'3' may be a count"),
        *((f"{cell}\n1\n0", 1, "") for cell in ("#DIV/0!", "inf", "NaN", "2 # first row")),
        ("[1,2 3, 0, 2]", 1, "comma between them"),
        ("2Q2/Q4/5/1Q3/oops\nQ", 1, "'o' is not a queen"),
        ("4 # size\n2 0 0 0", 1, ""),
        ("1.\n1\n3\n0\n2", 1, "only the first number ends in a dot"),
        ("Qb4\nQd3\nQa2\nKc1", 4, "not 'Kc1'"),
        ("Solution for N = 8\n1 3 0 2", 1, "the size 8, but the board has size 4"),
        ("Answer: 2 0 3 1\n1 3 0 2", 2, "second board"),
        ("1 3 0 2\nThen 2 0 3 came", 2, "may hold data"),
        ("2 0 3 1\n4", 2, "'4' may be a count, or a piece of a board"),
        ("1 3 0 2\nTime:\n1234", 3, "may be a count, or columns"),
        ("row,column\n1,\n3,\n0,\n2,", 1, "may hold data"),
        ("empty\n2\n0\n1", 1, "may hold data"),
        ("N = 4\nabout 0,1\n1,3\n2,0", 2, "may hold data"),
        ("row\n1\n3\n0\n2", 1, "may hold data"),
        ("N = 3\n1", 1, "title gives the size 3"),
        ("X..\n...\n...", 1, "'X' could be a queen or a blocked square"),
        (",,,\n,Q,,\n,,,\n,,Q,\n,,,", 1, "could be a row of the board, or line 5 could"),
        ("1 3\n0 2", 1, "off a board of size 2"),
        *((f"0,1\n1,{cell}\n2,0\n3,2", 2, "") for cell in ("2.5", "2.5e+00", "3.000")),
        ("0,\n1,3\n2,0\n3,2", 1, "only one number"),
        *((f"0,1\n{half}\n2,0\n3,2", 2, "only one number") for half in ("1,", ",3", "1")),
        ("4,\n0,1\n1,3\n2,0\n3,9", 5, "'3,9' is off a board of size 4"),
        *((text, 1, "cell is empty") for text in ("1,,0,2", ",1,0", "1,0,,", "1\t\t0\t2")),
        ('1\n""\n0', 2, "expected a number"),
        ("[1, 3, 0, 2", 1, "closing ]"),
        ("[1, 0, 0]\n[0, 1, 0]\n[0, 0, 1]\n[0, 0, 0]", 4, "ends after 1 row"),
        ("4\n2 4 1", 2, "N is 4, but this line has 3"),
        ("4\n2 5 1 3", 2, "5 is off the board"),
        ('[".Q",\n"Q"]', 2, "1 square,"),
        ('[".Q",\n"Q.]', 2, "not closed"),
        (json.dumps([ROWS, ROWS]), 1, "second board"),
        ('[[["Q"]], [["Q"]]]', 1, "second board"),
        ("[" * 5000 + '"Q"' + "]" * 4999, 1, "closing ]"),
        ("[(0, 1), (7, 3)]", 1, "write N = 8"),
        ('{"n": 4, "solutions": [\n[1, 3, 0, 2],', 2, "cut short"),
        ('{"n": 5, "columns": [1, 3, 0, 2]}', 1, "does not match"),
        ("1Q2/3Q/Q4/2Q1", 1, "'Q4' is 5 squares wide"),
        ("1Q2/3K/Q3/2Q1", 1, "'K' is not a queen"),
        ("1Q/Q1 w KQkq - 0 1\nQ1/1Q", 2, "second board"),
        ("letting n = 4\nletting blocks = [[1,2],\n[0,1]]", 3, "[0, 1] is off the board"),
        ("letting n = 4\nletting blocks = [[1,2],\n[3,", 3, "expected a pair"),
        ("letting n = 4\n", 1, "blocks or diags"),
        ("letting n = 4\nletting init = [[1,4]]", 2, "from 0 to 3"),
        ("letting walls = [[1,2]]\nletting n = 4\nletting blocks = []", 1, "expected a value"),
        ("n = 4\nnumdiags = 2\ndiags = [[1, 1]]", 2, "numdiags to be 1"),
        ("n = 4\nnumdiags = 1\ndiags = [[7, 1]]", 3, "from 0 to 6"),
        ("letting n = 4\nletting n = 5\nletting blocks = []", 2, "twice"),
        ("Title\nQ" + "." * 10_000, 2, "at most 10,000"),
        (json.dumps(["." * 10_001]), 1, "at most 10,000"),
        ("N = 10000001\n(1, 2), (3, 4)", 2, "at most 10,000,000 rows"),
        ("letting n = " + "9" * 5000 + "\nletting blocks = []", 1, "at most 10,000,000 rows"),
        ("n = 9000000\ndiags = [[8999999, 1], [9000000, 1]]", 2, "at most 10,000,000 blocked"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_error_names_the_line_and_the_cause(text, line, cause):
    with pytest.raises(ParseError, match=f"^line {line}: .*{re.escape(cause)}"):
        Board.parse(text)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("0\n" * 30, 11),
        ("/".join(["11"] * 11), 1),
        ("QQQQ\n" * 4, 3),
        ("####\n" * 4, 3),
        ("letting n = 4\nletting blocks = [" + "[1,1]," * 11 + "]", 2),
        ("n = 7\ndiags = [[6, 0], [6, 1]]", 2),
    ],
)
def test_too_many_rows_or_squares_are_refused(text, line, monkeypatch):
    monkeypatch.setattr(arguments, "MAX_BOARD_SIZE", 10)
    monkeypatch.setattr(arguments, "MAX_BLOCKED", 10)
    with pytest.raises(ParseError, match=f"line {line}: .*at most 10 "):
        Board.parse(text)


@pytest.mark.parametrize(
    ("board", "formats", "cause"),
    [
        (BLOCKED, "columns boj fen squares", "blocked squares"),
        (Board(4), "squares", "no queens"),
        (Board(2, [(1, 0), (1, 1)]), "columns boj", "row 1"),
        (Board(2, [(1, 0)], [(1, 0)]), "grid leetcode", r"\(1, 0\) stands on a blocked"),
        (Board(10_001), "grid leetcode", "at most 10,000"),
        (Board(0), "grid fen", "no squares"),
    ],
)
def test_a_format_that_cannot_hold_the_board_says_why(board, formats, cause):
    for format in formats.split():
        with pytest.raises(ValueError, match=f"the {format} format cannot hold .*{cause}"):
            board.to_text(format)


def test_bad_arguments_are_refused():
    for call in (lambda: Board.parse(b"Q"), lambda: Board.parse("Q", 1), lambda: Board.read(0)):
        with pytest.raises(TypeError):
            call()
    for call in (lambda: Board.parse("Q", "svg"), lambda: FOUR.to_text("svg")):
        with pytest.raises(ValueError, match="'grid', 'columns'"):
            call()


def test_a_bad_file_is_named(tmp_path, monkeypatch):
    path = tmp_path / "mine.txt"
    with pytest.raises(FileNotFoundError):
        Board.read(path)
    monkeypatch.setattr(cells, "MAX_BYTES", 100)
    for data, cause in ((b"Q.\nQ", "line 2"), (b"PK\3\4", "not a text"), (bytes(50), "not a text")):
        path.write_bytes(data)
        with pytest.raises(ParseError, match=f"mine.txt: .*{cause}"):
            Board.read(path)
    path.write_bytes(b"0 " * 100)
    with pytest.raises(ParseError, match="longer than the limit"):
        Board.read(path)


PIECES = [
    *"Qq.#_-0129 \t\n\n\r,;/[]()\"'=$|♛\0é\u0663\ud800",
    *("None", "letting ", "n = ", "blocks = ", "diags = ", "numdiags = ", "[1,1]", " w - - 0 1", "array("),
]


@st.composite
def damaged_texts(draw):
    format = draw(st.sampled_from(FORMATS))
    text = SAMPLES[format].to_text(format)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(["", *PIECES])) + text[start + draw(st.integers(0, 2)) :]
    return text


@repeatable(500)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join) | damaged_texts())
def test_any_text_gives_a_board_or_a_parse_error(text):
    outcomes = {}
    for format in (None, *FORMATS):
        try:
            outcomes[format] = Board.parse(text, format)
        except ParseError as error:
            outcomes[format] = str(error)
    for outcome in outcomes.values():
        assert isinstance(outcome, Board) or (re.match(r"line \d+: ", outcome) and outcome.isprintable())
    # What is recognised must be what a format makes of it, unless the text is of two kinds.
    if isinstance(outcomes[None], Board) and "\n" not in text.strip():
        assert outcomes[None] in [outcomes[format] for format in FORMATS]
