"""The boards in what `solve --json` and `list --json` print."""

from __future__ import annotations

import json
import re
from typing import Any

from queenside import ParseError
from queenside._board.board import Board
from queenside._board.formats.passage import Reading

_JSON = re.compile(r'\s*\{\s*"(?:n|columns|count|solutions|solvable)"\s*:')
_FENCE_OR_COMMENT = re.compile(r"^(```|//).*", re.MULTILINE)


def read(text: str) -> Reading | None:
    """None if the text is something else."""
    text = _FENCE_OR_COMMENT.sub("", text) if "`" in text or "/" in text else text
    if not _JSON.match(text):
        return None
    try:
        boards = _boards(json.loads(text))
    except json.JSONDecodeError as error:
        raise ParseError(f"line {error.lineno}: this JSON is cut short or damaged: {error.msg}") from None
    except KeyError:
        raise ParseError('line 1: this JSON has no "columns" or "solutions"') from None
    except (TypeError, ValueError, RecursionError) as error:
        raise ParseError(f"line 1: this is not a board: {error}") from None
    has_board_a_line = text.strip().count("\n") == len(boards) + 1  # as `list` writes it
    numbered = [(number if has_board_a_line else 1, board) for number, board in enumerate(boards, 2)]
    return Reading("columns", numbered, ("in JSON", "counted from 0"))


def _boards(record: dict[str, Any]) -> list[Board]:
    listed = record["solutions"] if "solutions" in record else [record["columns"]]
    boards = [Board.from_columns(columns) for columns in listed if columns is not None]
    has_wrong_size = any(record.get("n", board.n) != board.n for board in boards)
    if has_wrong_size or record.get("count", len(boards)) != len(boards):
        raise ValueError("its n or its count does not match its boards")
    return boards
