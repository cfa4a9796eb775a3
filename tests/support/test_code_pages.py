"""A file in any code page gives the right board, Sudoku or map, or else advice to save it as UTF-8."""

import io
from itertools import product

import pytest

from own_puzzles import REGIONS, SUDOKU, written
from queenside import Board, ParseError, solutions
from queenside._problem.reading.regions import read_regions
from queenside._problem.reading.sudoku import read_sudokus
from queenside._support.cells import opened

CODE_PAGES = [
    *("cp949", "cp932", "euc_jp", "gbk", "big5", "koi8_r", "mac_roman", "cp437", "cp850", "cp866", "cp874"),
    *(f"cp{number}" for number in range(1250, 1259)),
    *("utf-16-le", "utf-16-be", "utf-32", "utf-32-be"),
]
TITLES = ["", "Problème des dames\n", "정답\n", "Ферзи\n"]


def drawn(board, queen, empty, between):
    return "\n".join(
        between.join(queen if at == each else empty for at in range(board.n)) for each in board.columns
    )


def board_texts():
    partial = Board.from_columns([None, 0, 2, None, 4, None])
    even = Board.from_columns([0, 2, 4, 6, 0, 2, 4, 6])
    symbols = ["Q·", "×·", "Q×", "×.", "■□", "●○", "Q–", "•·", "Ф·", "Q°"]
    for boards in ([*solutions(4)], [*solutions(5)][:1], [*solutions(8)][:2], [partial], [even]):
        for (queen, empty), between in product(symbols, ["", " ", "\xa0", "│"]):
            text = "\n\n".join(drawn(board, queen, empty, between) for board in boards)
            yield text
            yield f"{text}\nNext\n{boards[0].to_text()}"
    yield from ("–1 3 –1 2", "–1\n3\n–1\n2", "1\xa03\xa00\xa02", "4×4\n1 3 0 2", ".Q..\n…Q\nQ…\n..Q.")


def sudoku_texts():
    for empty, between, rows in product("·×–□", ["", " ", "\xa0"], ["\n", " "]):
        yield written(SUDOKU, between, empty, rows)
        yield f"Grid 1\n{written(SUDOKU, between, empty, rows)}\nGrid 2\n{written(SUDOKU)}"


def map_texts():
    for names, between in product(
        ["AB×DE", "ÀÉÎÕÜ", "AéBèC", "АБВГД", "가나다라마", "■□●○◆"], ["", " ", ","]
    ):
        yield written([[names["ABCDE".index(letter)] for letter in row] for row in REGIONS], between)


def shapes_of_map(text):
    names = [name for row in read_regions(text) for name in row]
    return [*map(names.index, names)]


KINDS = {
    "boards": (board_texts, Board.parse_all),
    "sudokus": (sudoku_texts, lambda text: [sudoku.grid for sudoku in read_sudokus(text)]),
    "maps": (map_texts, shapes_of_map),
}


def outcome(read, data):
    try:
        with opened("file", io.BytesIO(data)) as text:
            return read(text)
    except ParseError as error:
        return str(error)


@pytest.mark.parametrize("kind", KINDS)
def test_no_code_page_gives_a_wrong_result(kind):
    texts, read = KINDS[kind]
    right = refused = 0
    for text in (title + text for title, text in product(TITLES, texts())):
        expected = outcome(read, text.encode())
        saved = {text.encode(page) for page in CODE_PAGES if text.encode(page, "ignore").decode(page) == text}
        for data in () if isinstance(expected, str) else saved:
            found = outcome(read, data)
            assert found == expected or "UTF-8" in found, (text, data)
            right, refused = right + (found == expected), refused + (found != expected)
    assert right > 50
    assert refused > 50


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp949"])
def test_these_encodings_keep_their_symbols(encoding):
    board = Board.from_columns([1, 3, 0, 2])
    assert outcome(Board.parse, f"정답\n{drawn(board, '■', '□', ' ')}".encode(encoding)) == board


def test_an_error_in_utf_8_has_no_advice_about_it():
    assert outcome(Board.parse, "정답\n♛.\n.".encode()).endswith("(read as grid)")
