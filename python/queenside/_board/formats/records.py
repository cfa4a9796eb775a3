"""The boards in what `solve --json` and `list --json` print."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator

from queenside._board.board import Board
from queenside._board.formats.rows import Passage, Reading, Row

TEXT = re.compile(r'[ \t]*\{\s*"(?:n|columns|count|solutions|solvable)"\s*:[^}]*(?:\}.*|(?=\n))')


def read(passage: Passage) -> Iterator[Reading]:
    boards = [board for row in passage.data for board in _boards(row)]
    yield Reading("columns", boards, ("in JSON", "counted from 0"))


def _boards(row: Row) -> list[tuple[int, Board]]:
    if not TEXT.match(row.text + "\n"):
        raise row.unexpected("a JSON object")
    try:
        record = json.loads(row.text)
        listed = record["solutions"] if "solutions" in record else [record["columns"]]
        boards = [Board.from_columns(columns) for columns in listed if columns is not None]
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
    return [(row.line + index * has_board_a_line, board) for index, board in enumerate(boards, 1)]
