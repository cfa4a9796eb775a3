"""`columns` and `boj`: a number for each row, which is the column of its queen."""

from __future__ import annotations

import json
import re
from array import array
from collections.abc import Iterator
from itertools import count, islice
from math import isqrt

from queenside import ParseError
from queenside._board.formats.passages import Meaning, Passage, lone_number
from queenside._board.square_set import Position, SquareSet, checked_columns
from queenside._support import arguments, cells
from queenside._support.cells import HUGE, Line, whole_number
from queenside._support.text import counted

VERTICAL, DIGITS = "one number a line", "one digit a row"
_PIECE_ROWS = 1 << 16
# Fewer numbers are more likely a pair, or stray numbers, than one of several boards.
_SMALLEST_OF_SEVERAL = 3
_ROW_OF_MATRIX = re.compile(r"""[\s,;"']*[01](?:\.0*[\s,;])?[\s,;"']*[01][\s,;"'.01]*""")
_TWO_ON_A_LINE = re.compile(r"""[^\s,;"'][ \t,;"']+[^\s,;"']""")
_QUOTES = re.compile(r"""(["'])[^\s,;"']+\1|["']""")
_EMPTY_CELL = re.compile(r'\A[\s"]*[,;]|[,;][\s"]*[,;]')
_EMPTY_CELL_IN_TABS = re.compile(r"\d\t\t+-?\d")
_NO_COMMA = re.compile(r"\w\s+[-\w]")
_NUMBERED = re.compile(r"\s*\d+\.\s+-?\d+(?![.\d])")
#: An object as `solve --json` and `list --json` print it.
JSON = r'[ \t]*\{\s*"(?:n|columns|count|solutions|solvable)"\s*:[^}]*(?:\}.*|(?=\n))'
#: Baekjoon's answer when there is no solution.
IMPOSSIBLE = "-1"
ITEM = re.compile(r"""[^\s,;"']+""")
# Ten million words at once would be costly, so a row is read in pieces that end between two numbers.
_PIECE = re.compile(r"""(?s).{1,1000000}[^\s,;"']*""")
_ONLY_DIGITS = re.compile(r"""[0-9\s,;"']*""")


def read(passage: Passage) -> Iterator[Meaning]:
    rows = passage.data
    is_vertical = len(rows) > 1 and not any(row.depth or _TWO_ON_A_LINE.search(row.text) for row in rows)
    # Rows of 0 and 1 are a matrix even if one is damaged, and nobody writes column 1 of four as 0001.
    binary = sum(bool(_ROW_OF_MATRIX.fullmatch(row.text)) for row in rows)
    if binary >= (len(rows) if is_vertical else max(2, len(rows) / 2)):
        raise rows[0].error("these are the rows of a grid of 0 and 1, not columns")
    if is_vertical:
        rows = [_as_one_row(group) for group in passage.groups(at_blank_lines=False)]
    lists = [_numbers(row, is_vertical, is_alone=len(rows) == 1) for row in rows]
    yield _meaning(rows, lists, passage.from_one, (VERTICAL,) if is_vertical else ())

    n = isqrt(len(lists[0]))
    if len(lists) == 1 and n > 2 and n * n == len(lists[0]) and set(lists[0]) == {0, 1}:
        queens = SquareSet.of_cells(n, [cell for cell, number in enumerate(lists[0]) if number])
        yield Meaning("grid", [(rows[0].number, Position(queens))], ("with all its rows in one",))
    numbered = map(_follows_its_number, lists, count(lists[0][0] if lists[0] else 0))
    if len(lists) > 1 and all(numbered):
        yield _meaning(rows, [numbers[1:] for numbers in lists], False, ("each after its number",))


def _follows_its_number(numbers: array[int], number: int) -> bool:
    """Whether the first is `number`, and the others are each column once."""
    n = len(numbers) - 1
    return n > 3 and numbers[0] == number and set(numbers[1:]) in ({*range(n)}, {*range(1, n + 1)})


def read_digits(passage: Passage) -> Iterator[Meaning]:
    """Columns with nothing between them. "2413" is no plain number, as it has each column once."""
    rows = [row._replace(text=row.text.strip()) for row in passage.data]
    n = len(rows[0].text)
    if not 4 <= n <= 10 or not all(re.fullmatch(f"[0-9]{{{n}}}", row.text) for row in rows):
        raise rows[0].unexpected("a digit for each row")
    if not any("".join(sorted(row.text)) in ("0123456789"[:n], "123456789"[:n]) for row in rows):
        raise rows[0].unexpected("each column once")
    lists = [array("q", map(int, row.text)) for row in rows]
    spaced = [row._replace(text=" ".join(row.text)) for row in rows]
    yield _meaning(spaced, lists, passage.from_one, (DIGITS,))


def read_boj(passage: Passage) -> Iterator[Meaning]:
    """N, then N columns from 1 with 0 for an empty row, as in Baekjoon problem 30242."""
    first, *rest = passage.data
    if (n := lone_number(first)) is None:
        raise first.unexpected("N alone on a line")
    row = rest[0] if rest else Line(first.number, "")
    if len(rest) > 1 or row.depth or "\n" in row.text:
        raise rest[-1].error("only one line of columns, with no brackets, may follow N")
    numbers = _numbers_of(row)
    if len(numbers) != n:
        raise row.error(f"N is {n:,}, but this line has {counted(len(numbers), 'number')} for columns")
    _require_range(row, numbers, 0, n, f"columns are from 1 to {n}, or 0 for none")
    board = _board_of_columns(numbers, first=1)
    yield Meaning("boj", [(first.number, board)], ("counted from 1", "with 0 for an empty row"))


def read_json(passage: Passage) -> Iterator[Meaning]:
    boards = [board for row in passage.data for board in _boards_in_json(row)]
    yield Meaning("columns", boards, ("in JSON", "counted from 0"))


def _boards_in_json(row: Line) -> list[tuple[int, Position]]:
    if not re.match(JSON, row.text + "\n"):
        raise row.unexpected("a JSON object")
    try:
        record = json.loads(row.text)
        listed = record["solutions"] if "solutions" in record else [record["columns"]]
        boards = [Position(checked_columns(columns)) for columns in listed if columns is not None]
    except json.JSONDecodeError as error:
        raise row.error(f"this JSON is cut short or damaged: {error.msg}", error.pos) from None
    except KeyError:
        raise row.error('this JSON has no "columns" or "solutions"') from None
    except (TypeError, ValueError, RecursionError) as error:
        raise row.error(f"this is not a board: {error}") from None
    has_wrong_size = any(record.get("n", board.n) != board.n for board in boards)
    if has_wrong_size or record.get("count", len(boards)) != len(boards):
        raise row.error("the n or the count of this JSON does not match its boards")
    has_board_a_line = row.text.count("\n") == len(boards) + 1  # as `list` writes it
    return [(row.number + index * has_board_a_line, board) for index, board in enumerate(boards, 1)]


def _as_one_row(rows: list[Line]) -> Line:
    """The blank lines are put back, so that an error names the right line."""
    parts: list[str] = []
    line = rows[0].number
    for row in rows:
        parts += "\n" * (row.number - line), row.text
        line = row.number + row.text.count("\n")
    return Line(rows[0].number, "".join(parts))


def _numbers(row: Line, is_vertical: bool, *, is_alone: bool) -> array[int]:
    """Refuses a layout in which a number may be missing, or two may be one."""
    numbers, text = _numbers_of(row), row.text
    for quotes in _QUOTES.finditer(text) if "'" in text or '"' in text else ():
        if not quotes[1]:
            raise row.unexpected("a number", quotes.start())
    if _NUMBERED.match(text):
        raise row.error("only the first number ends in a dot; if it is no column, remove it")
    if not is_alone and len(numbers) < _SMALLEST_OF_SEVERAL:
        raise row.error("the numbers must be all on one line, or one on each line")
    if not is_vertical:
        empty_cell = ("," in text or ";" in text) and _EMPTY_CELL.search(text)
        if not empty_cell and "\t\t" in text and re.search(r"\d\t-?\d", text):
            empty_cell = _EMPTY_CELL_IN_TABS.search(text)
        if empty_cell:
            raise row.error("a cell is empty; remove it, or write -1 for an empty row", empty_cell.end())
        # In "1,000 2" the comma is no separator, and in "1, 2 3" one may be missing.
        if "," in text and (spaced := _NO_COMMA.search(text)):
            raise row.error("some numbers have a comma between them and some do not", spaced.end())
    return numbers


def _meaning(rows: list[Line], lists: list[array[int]], from_one: bool, how: tuple[str, ...]) -> Meaning:
    has_no_zero = all(min(numbers, default=0) >= 1 for numbers in lists)
    is_one_to_n = (max(numbers) == len(numbers) == len(set(numbers)) for numbers in lists)
    first = int(has_no_zero and (from_one or any(is_one_to_n)))
    boards = []
    for row, numbers in zip(rows, lists, strict=True):
        n = len(numbers)
        rule = f"with {counted(n, 'row')}, columns are from {first} to {n - 1 + first}"
        if n == 1:
            rule = "one number alone is the column of a 1 by 1 board, not a size"
        elif not first and n in numbers:
            rule += f"; they count from 1 only if they are exactly 1 to {n}, or in the boj format"
        if row.text.endswith((",", ";")):
            rule += "; the empty cell at the end is no row"
        _require_range(row, numbers, first - 1, n - 1 + first, rule)
        boards.append((row.number, _board_of_columns(numbers, first)))
    return Meaning("columns", boards, (f"counted from {first}", *how))


def _numbers_of(row: Line) -> array[int]:
    """The numbers in a row, with -1 for None and null."""
    numbers, most = array("q"), arguments.MAX_BOARD_SIZE
    for found in _PIECE.finditer(row.text):
        is_plain = _ONLY_DIGITS.fullmatch(found[0])
        words = cells.words(found[0]) if is_plain else ITEM.findall(found[0])
        if len(numbers) + len(words) > most:
            raise _error_at(row, most, f"a board can have at most {most:,} rows")
        if is_plain and max(map(len, words), default=0) < len(str(HUGE)) - 1:
            numbers.extend(map(int, words))
            continue
        for word in words:
            number = -1 if word.lower() in ("-1", "none", "null") else whole_number(word)
            if number is None:
                raise _error_at(row, len(numbers), f"{arguments.shown(word)} is not a whole number")
            numbers.append(number)
    return numbers


def _require_range(row: Line, numbers: array[int], low: int, high: int, rule: str) -> None:
    if numbers and (min(numbers) < low or max(numbers) > high):
        index = next(index for index, number in enumerate(numbers) if not low <= number <= high)
        number = "a huge number" if numbers[index] == HUGE else numbers[index]
        raise _error_at(row, index, f"{number} is off the board: {rule}")


def _error_at(row: Line, index: int, cause: str) -> ParseError:
    return row.error(cause, next(islice(ITEM.finditer(row.text), index, None)).start())


def _board_of_columns(numbers: array[int], first: int) -> Position:
    return Position(SquareSet.of_columns(array("q", map((-1).__add__, numbers)) if first else numbers))


def write(board: Position) -> str:
    numbers = joined(board.queens, first=0)
    # Bare, these would be no text at all, or a grid as well.
    return f"[{numbers}]" if board.n <= 1 else numbers


def write_boj(board: Position) -> str:
    return f"{board.n}\n{joined(board.queens, first=1)}".rstrip()


def joined(queens: SquareSet, *, first: int, between: str = " ") -> str:
    """Each row's column, counted from `first`, with `first - 1` for an empty row."""
    columns = queens.columns()
    pieces = (columns[start : start + _PIECE_ROWS] for start in range(0, queens.n, _PIECE_ROWS))
    numbers = (map(first.__add__, piece) if first else piece for piece in pieces)
    return between.join(between.join(map(str, piece)) for piece in numbers)
