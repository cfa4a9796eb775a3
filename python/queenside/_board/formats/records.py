"""What queenside prints besides the formats: the output of `--json`, and the `repr` of a puzzle."""

from __future__ import annotations

import json
import re

from queenside._board.board import Board
from queenside._board.formats.passage import Line, Reading

_JSON = re.compile(r'\s*\{\s*"(?:n|columns|count|solutions|solvable)"\s*:')
_REPR = re.compile(r"\s*Board\((\d{1,9})(?:, queens=(\[[^\]]*\]))?(?:, blocked=(\[[^\]]*\]))?\)\s*")


def read(text: str) -> Reading | None:
    """None if the text is something else."""
    text = re.sub(r"(?m)^(```|//).*", "", text) if "`" in text or "/" in text else text
    try:
        if found := _REPR.fullmatch(text):
            lists = (
                json.loads((each or "[]").replace("(", "[").replace(")", "]")) for each in found.groups()[1:]
            )
            return Reading("squares", [(1, Board(int(found[1]), *lists))], "as (row, column), counted from 0")
        if not _JSON.match(text):
            return None
        record = json.loads(text)
        listed = record["solutions"] if "solutions" in record else [record["columns"]]
        boards = [Board.from_columns(columns) for columns in listed if columns is not None]
        if record.get("count", len(boards)) != len(boards) or any(
            record.get("n", each.n) != each.n for each in boards
        ):
            raise ValueError("its n or its count does not match its boards")
    except json.JSONDecodeError as error:
        raise Line(error.lineno, "").error(f"this JSON is cut short or damaged: {error.msg}") from None
    except KeyError:
        raise Line(1, "").error('this JSON has no "columns" or "solutions"') from None
    except (TypeError, ValueError, RecursionError) as error:
        raise Line(1, "").error(f"this is not a board: {error}") from None
    first, step = (2, 1) if text.strip().count("\n") == len(boards) + 1 else (1, 0)  # as `list` writes it
    return Reading(
        "columns", [(first + step * k, each) for k, each in enumerate(boards)], "in JSON, counted from 0"
    )
