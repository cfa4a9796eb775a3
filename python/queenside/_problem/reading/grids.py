"""From pasted text to a square grid of cells, each row with the number of its line.

Only blank lines, ruled lines and comments are left out. Any other line is a row, or an error.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from queenside import ParseError
from queenside._board.formats.cleaning import plain_characters
from queenside._support import arguments
from queenside._support.text import counted

MAX_SIDE = 100
_LONGEST_TEXT = 1_000_000

_BOX_DRAWING = "\u2500-\u257f"
_BAR = re.compile(rf"[|!\xa6{_BOX_DRAWING}]")
_GAP = re.compile(r"""[\s,;|\[\](){}"'`]+""")
_COMMENT = re.compile(r"\s*(#(?![A-Z/0]+[!?])|//|```|<Problem with )")  # a spreadsheet's #REF! is a cell
_ONLY_STROKES = re.compile(rf"[-=_~+*.:'|!\s,;\"{_BOX_DRAWING}]*")
_HAS_STROKE = re.compile(r"[-=_~]{2}|[-+=~]|[─━═┄┅┈┉╌╍]|\*{3}")
_ASSIGNMENT = re.compile(r"\A\s*(Input:\s*)?(\w+\s*=\s*)?((np\.|numpy\.)?array\(\s*)?(?=[\[({])")
_ROW_END = re.compile(r"(?<=[\])}])[\s,]*(?=[\[({])")
_TITLE = re.compile(r"[^\W\d_]{3}")


class Line(NamedTuple):
    number: int
    text: str


class Row(NamedTuple):
    line: Line
    cells: Sequence[str]


Splitter = Callable[[str], Sequence[str]]


def error_at(line: Line, cause: str) -> ParseError:
    return ParseError(f"line {line.number}: {cause}")


def lines_of(given: object, puzzle: str, blanks: str = "", *, has_blank_rows: bool = False) -> list[Line]:
    """The lines that hold cells. `blanks` are the marks of an empty cell that can also rule a line."""
    text = plain_characters(_as_text(given)).replace("\u20e3", "")  # the key cap of an emoji digit
    if len(text) > _LONGEST_TEXT:
        raise ParseError(f"line 1: the text has over {_LONGEST_TEXT:,} characters, too many for {puzzle}")
    every = [Line(*each) for each in enumerate(text.split("\n"), 1)]
    # A row that starts with # is no comment, and must be refused, not lost.
    lengths = {len(row) for _, row in every if len(row.split()) == 1 and not _COMMENT.match(row)}
    lines = [line for line in every if not _COMMENT.match(line.text) or _could_be_a_row(line.text, lengths)]
    filled = [line.text for line in lines if not _ONLY_STROKES.fullmatch(line.text)]
    # A line of dashes is an empty row only where the other rows use dashes too, and are as long.
    marks = "".join(mark for mark in blanks if has_blank_rows or any(mark in text for text in filled))
    widths = {len(characters(text)) for text in filled} if marks else set()
    kept: list[Line] = []
    for number, text in lines:
        if _ONLY_STROKES.fullmatch(text) and _HAS_STROKE.search(text):
            cells = characters(text)
            if cells.strip(marks) or len(cells) not in widths:
                continue
        parts = _ROW_END.split(_BAR.sub("|", _ASSIGNMENT.sub("", text)))
        kept += [Line(number, part) for part in parts if part.strip(" ") and not _is_bracket(part)]
    if not any(characters(line.text) for line in kept):
        raise ParseError(f"line 1: expected {puzzle}, but the text has no cells")
    if len(kept) == 1:  # slashes may stand for the ends of lines
        return [Line(kept[0].number, part) for part in kept[0].text.split("/") if part.strip()] or kept
    return kept


def _could_be_a_row(comment: str, lengths: set[int]) -> bool:
    return comment.startswith("#") and len(comment.split()) == 1 and len(comment) in lengths


def characters(text: str) -> str:
    return _GAP.sub("", text)


def words(text: str) -> list[str]:
    return [word for word in _GAP.split(text) if word]


def with_cells(lines: Iterable[Line]) -> list[Line]:
    """Without the empty rows of a spreadsheet, and without a first line that gives the right size."""
    kept = [line for line in lines if characters(line.text)]
    return kept[1:] if len(kept) > 2 and words(kept[0].text) == [str(len(kept) - 1)] else kept


def split(lines: Iterable[Line], splitter: Splitter) -> list[Row]:
    return [Row(line, splitter(line.text)) for line in lines]


def is_square(rows: Sequence[Row]) -> bool:
    return bool(rows) and all(len(row.cells) == len(rows) for row in rows)


def why_not_square(readings: Iterable[Sequence[Row]], advice: str = "") -> ParseError:
    """The fault of the reading that is nearest to a square. `advice` is for a row that is too short."""
    rows = min(readings, key=_distance_from_square)
    width = _usual_width(rows)
    odd = next((row for row in rows if len(row.cells) != width), None)
    if odd is None:
        line = rows[min(width, len(rows) - 1)].line
        cause = f"there {'is' if len(rows) == 1 else 'are'} {counted(len(rows), 'row')}"
        cause += f" of {counted(width, 'cell')}, but the grid must be square"
        return error_at(line, cause + "; start a title with #" * (0 < len(rows) - width <= 2))
    shown = arguments.shown(odd.line.text.strip())
    cause = f"{shown} has {counted(len(odd.cells), 'cell')}, but other rows have {width:,}"
    if len(rows) > width and (odd is rows[0] or odd is rows[-1] or _TITLE.search(odd.line.text)):
        return error_at(odd.line, f"{cause}; if it is not a row, remove it or start it with #")
    return error_at(odd.line, cause + (advice if len(odd.cells) < width else ""))


def _usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width == len(rows)))


def _distance_from_square(rows: Sequence[Row]) -> int:
    width = _usual_width(rows)
    return abs(width - len(rows)) + sum(len(row.cells) != width for row in rows)


def _is_bracket(text: str) -> bool:
    return not characters(text) and any(bracket in text for bracket in "[](){}")


def _as_text(given: Any) -> str:
    """A list of rows is read as the text that shows it."""
    if isinstance(given, str):
        return given
    if not _is_list(given):
        raise arguments.wrong_type("text", "a string or a list of rows", given)
    return "\n".join(map(_row_text, islice(given, MAX_SIDE + 1)))


def _is_list(given: Any) -> bool:
    return isinstance(given, list | tuple) or (
        hasattr(type(given), "tolist") and getattr(given, "ndim", 0) > 0
    )


def _row_text(row: Any) -> str:
    if isinstance(row, str):
        return row
    if not _is_list(row):
        raise arguments.wrong_type("each row of text", "a string or a list of cells", row)
    return " ".join(map(_cell_text, islice(row, MAX_SIDE + 1)))


def _cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell.strip() or "."
    return arguments.shown(cell.item() if getattr(cell, "ndim", None) == 0 else cell)
