"""`grid` and `leetcode`: a symbol for each square. The board itself shows which symbol means what."""

from __future__ import annotations

import re
from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise

from queenside import ParseError
from queenside._board.formats import passages
from queenside._board.formats.passages import Meaning, Passage, limit
from queenside._board.square_set import Position, SquareSet
from queenside._support import arguments, cells
from queenside._support.cells import Line, whole_number
from queenside._support.text import counted

WIDEST = arguments.MAX_PUZZLE_SIZE
TOO_LARGE = f"text with a character for each square can be at most {WIDEST:,} squares wide"
# Enough of a row to tell what kind it is.
_SAMPLE_LENGTH = 100
_DELIMITER = re.compile(f"[{cells.DELIMITERS}]")
_SYMBOL_OF_WORD = {"true": "1", "false": "0", "none": "0", "null": "0"}
_USUAL = {"Q": "Q", "q": "Q", "1": "Q", ".": ".", "_": ".", "-": ".", "0": ".", " ": ".", "#": "#"}
_WITHOUT_USUAL = str.maketrans(dict.fromkeys(_USUAL))
_ROW_LABEL = re.compile(r'[ |"]*(\d{1,5}|[A-Za-z])(?![^\s,;|:")])"? *[,;\t:)]?')
_EMPTY_CELL = re.compile(r'^[ "]*[,;\t]|[,;\t][ "]*(?:[,;\t]|$)')
# A smaller board with a margin could as well be a puzzle.
_SMALLEST_WITH_MARGIN = 4


def read(passage: Passage) -> Iterator[Meaning]:
    first, *others = passage.data
    format = "leetcode" if first.depth else "grid"
    if first.depth == 1 and not others and not first.text.strip():
        yield Meaning(format, [(first.number, Position(SquareSet(0)))])
        return
    if first.depth == 1 and not others and re.match(r"\s*-?\d", first.text):  # that is the columns format
        raise first.unexpected("a row in quotes")
    if any("\n" in row.text and not row.depth for row in others):  # a long column of numbers
        raise first.unexpected("a row of squares")
    lines = [part for row in passage.lines if row.text or row.depth for part in _strings_of(row)]
    headings = {row for row in lines if _is_heading(row)}
    lines = _without_labels([row for row in lines if row not in headings])
    for tables, spare, layout in _tables(lines, first):
        for symbols, how in _symbols([row for rows in tables for row in rows], passage.format):
            boards = [(rows[0].number, _board(rows, symbols)) for rows in tables]
            remedy = "write Q for each queen and . for each empty square" * bool(how)
            yield Meaning(format, boards, (*layout, *how), [*headings, *spare], remedy)


def _tables(lines: list[Line], first: Line) -> Iterator[tuple[list[list[Line]], set[Line], tuple[str, ...]]]:
    """The rows of each board, with a character for each square; the blank rows left out; and how."""
    # On a board with no queens, every row looks like a ruling.
    drawn = [row for row in lines if not passages.is_ruling(row)]
    if not (drawn := drawn or [*filter(passages.may_be_empty_row, lines)]):
        raise first.unexpected("a row of squares")
    rows = _rows_of_sheet(lines, drawn) or _rows_of_drawing(lines, drawn)
    kept, inner = _without_spare_rows(rows), _without_margin(rows)
    if not inner or len(kept) == len(kept[0].text):
        tables, spare = _dealt(kept, lines), set(rows) - set(kept)
        if spare and not inner and (odd := next((table[0] for table in tables if _is_blank(table[0])), None)):
            cause = f"this blank row could be a row of the board, or line {min(spare).number} could"
            raise odd.error(f"{cause}; remove the blank rows that are no part of the board")
        yield tables, spare, ()
    if inner:
        yield [inner], set(), ("without its empty margin",)


def _symbols(rows: list[Line], format: str | None) -> Iterator[tuple[dict[str, str], tuple[str, ...]]]:
    """Each way to turn the symbols into Q, . and #, with its words for the user."""
    text = "".join(row.text for row in rows)
    unusual = Counter(text.translate(_WITHOUT_USUAL))
    counts = unusual + Counter({symbol: text.count(symbol) for symbol in _USUAL if symbol in text})
    if not unusual:
        yield _USUAL, ()
    if len(counts) == 2 and len(rows[0].text) > 2:
        (empty, _), (queen, fewest) = counts.most_common()
        if unusual:
            is_fair = fewest == len(rows) or (queen in "Qq" and not empty.isdigit())
            # In the wrong code page, two symbols can turn into one Asian letter, and one board into two.
            is_unbroken = len({after.number - row.number for row, after in pairwise(rows)}) == 1
            is_fair &= not (empty > "\u2e80" and is_unbroken and len(rows) > len(rows[0].text))
        else:  # a format that is named keeps its own symbols
            is_usual = (_USUAL[queen], _USUAL[empty]) == ("Q", ".")
            is_fair = not (format or is_usual) and all(row.text.count(queen) == 1 for row in rows)
        if is_fair:
            yield {queen: "Q", empty: "."}, (f"with {queen!r} for a queen and {empty!r} for an empty square",)
            return
        if queen in unusual and not queen.isdigit():
            cause = f"{queen!r} could be a queen or a blocked square; write Q or # in its place"
            raise next(row for row in rows if queen in row.text).error(f"{cause}, and . for an empty square")
    if unusual:
        stray = unusual.most_common()[-1][0]
        raise _not_a_square(next(row for row in rows if stray in row.text), stray)


def _strings_of(row: Line) -> list[Line]:
    """A row may hold a string for each row of a board, as in LeetCode. In quotes, a space is a square."""
    first, *others = cells.words(row.text[:_SAMPLE_LENGTH]) or [""]
    is_value = len(first) < 2 or whole_number(first) is not None or first.lower() in _SYMBOL_OF_WORD
    if (is_value or not others) and not (row.depth and ('"' in row.text or "'" in row.text)):
        return [row]
    items = [*cells.strings(row)]
    if len(items[0].text) == len(items):
        return [item._replace(text=item.text.replace(" ", ".")) for item in items]
    if _symbol_of(items[0].text.strip() or "."):
        return [row._replace(text=" ".join(item.text.strip() or "." for item in items))]
    return items if row.depth else [row]


def _squares_of(row: Line, marks: list[str]) -> Line:
    """One cell alone is squares with nothing between them."""
    text = "".join(marks)
    if not text:
        raise row.error("this row has no squares")
    if 1 < len(marks) < len(text) and len(marks) <= WIDEST:
        symbols = {cell: _symbol_of(cell) for cell in dict.fromkeys(marks)}
        for cell, symbol in symbols.items():
            if not symbol:
                raise _not_a_square(row, cell)
        text = "".join(map(symbols.__getitem__, marks))
    if len(text) > WIDEST:
        raise row.error(TOO_LARGE)
    return row._replace(text=text)


def _symbol_of(cell: str) -> str:
    """One character for a square such as "Q", "--", "_Q_", "1.0" or "True", and none for any other cell."""
    if (len(set(cell)) == 1 and not cell[1:].isalnum()) or (len(cell) == 3 and cell[::2] == "__"):
        return cell[len(cell) // 2]
    if not cell.isdigit() and (number := whole_number(cell)) in (0, 1):
        return str(number)
    return _SYMBOL_OF_WORD.get(cell.lower(), "")


def _not_a_square(row: Line, word: str) -> ParseError:
    cause = f"{arguments.shown(word)} is not a square"
    return row.error(f"{cause}: use Q for a queen, . for empty and # for blocked")


def _is_heading(row: Line) -> bool:
    labels = cells.words(row.text[:_SAMPLE_LENGTH])
    if len(row.text) > _SAMPLE_LENGTH:  # the last cell may be cut
        labels = labels[:-1]
    counts_up = not row.depth and _steps(labels) == {1} and labels.count(labels[0]) == 1
    return counts_up and labels[0] in ("0", "1", "a", "A")


def _without_labels(rows: list[Line]) -> list[Line]:
    """Labels count up or down, and start again with each board. They may stand on the right as well."""
    labels = {row: label for row in rows if not row.depth and (label := _ROW_LABEL.match(row.text))}
    if _steps([label[1] for label in labels.values()]) not in ({1}, {-1}):
        return rows
    texts = {row: row.text[label.end() :].rstrip(" ") for row, label in labels.items()}
    if all(texts[row].endswith((f" {label[1]}", f"|{label[1]}")) for row, label in labels.items()):
        texts = {row: text.removesuffix(labels[row][1]) for row, text in texts.items()}
    return [row._replace(text=texts.get(row, row.text)) for row in rows]


def _steps(labels: list[str]) -> set[int]:
    """How far apart numbers or letters are. It takes three to be sure, as "0 1" is a row of a matrix."""
    if len(set(labels)) < 3 or not all(label.isdecimal() or len(label) == 1 for label in labels):
        return set()
    values = [int(label) if label.isdecimal() else ord(label) for label in labels]
    return {after - value for value, after in pairwise(values) if after != values[0]}


def _rows_of_sheet(lines: list[Line], drawn: list[Line]) -> list[Line]:
    """The rows of a spreadsheet or a table with bars, if an empty square is an empty cell in it."""
    symbols: set[str] = set()
    for row in drawn:
        symbols |= set(row.text.replace("q", "Q")) - {*cells.SEPARATORS, "#"}
        if len(symbols) > 1 or symbols & set("._-0") or row.depth or not _DELIMITER.search(row.text):
            return []
    lines = [row for row in lines if _DELIMITER.search(row.text) and not re.search("[-=_]", row.text)]
    table = cells.fields([row.text for row in lines], WIDEST + 2)
    rows = [*map(_squares_of, lines, ([mark or " " for mark in marks] for marks in table))]
    # If the filled cells are a board by themselves, the empty ones may be only padding.
    widths = [width for row in rows if (width := len(row.text.replace(" ", "")))]
    is_full = set(widths) == {len(widths)} and (len(widths) > 1 or len(rows) == 1)
    return [] if is_full and any(len(row.text) != len(rows) for row in rows) else rows


def _rows_of_drawing(lines: list[Line], drawn: list[Line]) -> list[Line]:
    """A ruling is a row if it has the width of the others, and a symbol that they use or could use."""
    rows = {row: _squares_of(row, cells.words(row.text, WIDEST)) for row in drawn}
    n = len(rows[drawn[0]].text)
    used = {symbol for symbol in "-=~*_.#+" if any(symbol in row.text for row in rows.values())}
    usable = ".#-_" if len(drawn) < n else ".#"
    for ruling in set(lines) - set(drawn):
        signs = cells.words(ruling.text, WIDEST)
        if len(set("".join(signs))) == 1 and ("|" in ruling.text) == ("|" in drawn[0].text):
            row = _squares_of(ruling, signs)
            # A row that is one square too long or too short counts, so that it gives an error.
            sign, excess = row.text[0], len(row.text) - n
            if (sign in used and abs(excess) <= 1) or (sign in usable and not excess):
                rows[ruling] = row
    return [rows[row] for row in lines if row in rows]


def _without_spare_rows(rows: list[Line]) -> list[Line]:
    """Dashes or empty cells are spare after the last board, and before one that can do without them."""
    n = next((len(row.text) for row in rows if not _is_blank(row)), len(rows))
    rows = [row for row in rows if len(row.text) == n or not row.text.isspace()] or rows
    runs = [list(run) for _, run in groupby(rows, _is_blank)]
    kept: list[Line] = []
    for run, after in pairwise([*runs, []]):
        is_empty_board = len(run) >= n and not run[0].text.isspace()
        if _is_blank(run[0]) and not is_empty_board and (len(after) >= n or (kept and not after)):
            run = run[: -len(kept) % n]  # only those that finish a board
        kept += run
    return kept


def _is_blank(row: Line) -> bool:
    return not row.depth and not row.text.strip(" -_")


def _without_margin(rows: list[Line]) -> list[Line]:
    """The board inside empty rows and columns, if a queen in each row and column shows its edges."""
    filled = [row for row in rows if not row.text.isspace()]
    n = len(filled)
    # With no blank row, it may be a board that lost a row.
    if not _SMALLEST_WITH_MARGIN <= n < len(rows) or filled[-1].number - filled[0].number >= n:
        return []
    columns = sorted(len(row.text.rstrip()) - 1 for row in filled if len(row.text.strip()) == 1)
    if not columns or columns != list(range(columns[0], columns[0] + n)):
        return []
    return [row._replace(text=row.text[columns[0] :].ljust(n)[:n]) for row in filled]


def _dealt(rows: list[Line], lines: list[Line]) -> list[list[Line]]:
    boards, start = [], 0
    while start < len(rows):
        n = len(rows[start].text)
        boards.append(board := rows[start : start + n])
        start += n
        if odd := next((row for row in board if len(row.text) != n), None):
            short = min(odd, board[0], key=lambda row: len(row.text))
            texts = (row.text for row in lines if row.number == short.number)
            if " " not in short.text and any(map(_EMPTY_CELL.search, texts)):
                raise short.error("a cell is empty or missing; give it a symbol, as the other cells have")
            raise odd.error(f"this row has {counted(len(odd.text), 'square')}, but the first has {n:,}")
        if len(board) != n:
            cause = f"the board ends after {counted(len(board), 'row')}, but it has {counted(n, 'column')}"
            if len(boards) > 1:
                cause += "; if it is a part of the board above, a column is empty or missing"
            elif " " in board[0].text:
                cause += "; an empty column counts too"
            raise board[-1].error(cause)
    if len(boards) > 1 and min(map(len, boards)) <= 2:  # such tiny boards are more likely stray rows
        raise boards[1][0].error("this row is one too many; is it a second board?")
    return boards


def _board(rows: list[Line], symbols: dict[str, str]) -> Position:
    table = str.maketrans(symbols)
    texts = [row.text.translate(table) for row in rows]
    queens = blocked = 0
    for row, text in zip(rows, texts, strict=True):
        limit(row, queens := queens + text.count("Q"), arguments.MAX_BOARD_SIZE, "queens")
        limit(row, blocked := blocked + text.count("#"), arguments.MAX_BLOCKED, "blocked squares")
    return Position(_marked(texts, "Q"), _marked(texts, "#"))


def _marked(rows: list[str], mark: str) -> SquareSet:
    marks = re.finditer(mark, "".join(rows))
    return SquareSet.of_cells(len(rows), array("q", map(re.Match.start, marks)))


def write(board: Position) -> str:
    return "\n".join(_rows_of(board))


def write_list(board: Position) -> str:
    return "[" + ",".join(f'"{row}"' for row in _rows_of(board)) + "]"


def _rows_of(board: Position) -> Iterator[str]:
    n = board.n
    if n > WIDEST:
        raise arguments.bad_value(TOO_LARGE)
    for square in board.queens.select(board.blocked, inside=True):
        raise arguments.bad_value(f"the queen on {square} stands on a blocked square")
    marks = bytearray(b".") * (n * n)
    for squares, mark in ((board.blocked, ord("#")), (board.queens, ord("Q"))):
        for cell in squares.cells():
            marks[cell] = mark
    return (marks[row * n : (row + 1) * n].decode() for row in range(n))
