"""What Sudokus and maps of regions share: rows of cells, from a text or from a list."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from queenside import ParseError
from queenside._support import arguments, cells
from queenside._support.cells import Line
from queenside._support.text import counted

MAX_SIDE = 100
# As in "board = [" or "Input: [[", but not in "Level: (hard)".
_NAME_OF_LIST = re.compile(r"""\s*\w[^=]*?(?:=\s*(?=[\[({])|:\s*(?=[\[({]\s*(?:$|[\[({"']|\d+,)))""")


class GridRow(NamedTuple):
    line: Line
    cells: Sequence[str]


def passages(given: object, is_title: Callable[[str], bool]) -> list[list[Line]]:
    """The lines between one title and the next."""
    text = cells.plain(_as_text(given))
    # A row that starts with # is no comment, and must be refused, not lost.
    lengths = {len(row) for row in re.findall(r"(?m)^\w\S*$|^\.\S*$", text)} if "#" in text else ()
    text, _ = cells.without_comments(text, lambda row: len(row) in lengths and " " not in row)
    return [lines for lines in cells.groups(cells.scan(text, is_title, _label_of)) if not lines[0].is_title]


def _label_of(line: str, _labels_before: int) -> str:
    found = _NAME_OF_LIST.match(line, 0, cells.LONGEST_TITLE)
    return found[0] if found else ""


def usual_width(rows: Sequence[GridRow]) -> int:
    widths = Counter(len(row.cells) for row in rows)
    return max(widths, key=lambda width: (widths[width], width == len(rows)))


def require_width(rows: Sequence[GridRow], width: int, advice: str = "") -> None:
    """`advice` is for a row that is too short."""
    for row in rows:
        if len(row.cells) != width:
            shown, count = arguments.shown(row.line.text.strip()), counted(len(row.cells), "cell")
            cause = f"{shown} has {count}, but other rows have {width:,}{advice * (len(row.cells) < width)}"
            raise row.line.error(
                cause + "; if it is not a row, start it with #" * (row in (rows[0], rows[-1]))
            )


def not_square(rows: Sequence[GridRow]) -> ParseError:
    width = len(rows[0].cells)
    shape = f"{'is' if len(rows) == 1 else 'are'} {counted(len(rows), 'row')} of {counted(width, 'cell')}"
    advice = "; start a title with #" * (0 < len(rows) - width <= 2)
    return rows[min(width, len(rows) - 1)].line.error(f"there {shape}, but the grid must be square{advice}")


def _as_text(given: Any) -> str:
    """A list of rows is read as the text that shows it."""
    if isinstance(given, str):
        return given
    if not _is_list(given):
        raise arguments.wrong_type("text", "a string or a list of rows", given)
    return "\n".join(map(_row_text, islice(given, MAX_SIDE + 1)))


def _is_list(given: Any) -> bool:
    is_array = hasattr(type(given), "tolist") and getattr(given, "ndim", 0) > 0
    return is_array or isinstance(given, list | tuple)


def _row_text(row: Any) -> str:
    if isinstance(row, str):
        return row
    if not _is_list(row):
        raise arguments.wrong_type("each row of text", "a string or a list of cells", row)
    return "\t".join(map(_cell_text, islice(row, MAX_SIDE + 1)))


def _cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell.strip() or "."
    return arguments.shown(cell.item() if getattr(cell, "ndim", None) == 0 else cell)
