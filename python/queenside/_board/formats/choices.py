"""Every fair way to read one passage, the usual one first."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from queenside._board.board import queens_of
from queenside._board.formats import boj, columns, csplib, fen, grid, records, squares
from queenside._board.formats.numbers import ITEM, lone_number, whole_number
from queenside._board.formats.rows import Misfit, Passage, Reading, Row, is_whole

# In order of preference. A reader that is added goes last, so that older texts keep their meaning.
_READERS = {
    "boj": boj.read,
    "grid": grid.read,
    "columns": columns.read,
    "fen": fen.read,
    "csplib": csplib.read,
    "squares": squares.read,
    "json": records.read,
    "columns as digits": columns.read_digits,
}
# The reader whose error is shown for a kind of row, or a format, that has no reader of its name.
_READER_OF = {"number": "columns", "digits": "columns", "bits": "grid", "leetcode": "grid"}
_NUMBER = re.compile(r"[-+]?\d[\d.e+]*|none|null", re.IGNORECASE)
_SAMPLE_LENGTH = 200


class Choice(NamedTuple):
    readings: list[Reading]
    #: The text is too short to call any of the readings the usual one.
    is_ambiguous: bool = False

    @property
    def usual(self) -> Reading:
        return self.readings[0]


def choice_of(passage: Passage, format: str | None) -> Choice:
    found, errors = _attempt(passage, format)
    if format is None and _is_ambiguous(passage, found):
        return Choice(found, is_ambiguous=True)
    found += _below_size(passage, format, found)
    if not found:
        name = format or _likeliest(passage)
        error = errors[_READER_OF.get(name, name)]
        raise Misfit(error.line, f"{error.cause} (read as {name})")
    usual, *more = [each for each in found if each.sizes == {passage.size}] or found
    # A second reading is only fair if it makes sense of every queen.
    fair = [each for each in more if all(is_whole(board) for _, board in each.boards)]
    return Choice(_distinct([usual, *fair]))


def _attempt(passage: Passage, format: str | None) -> tuple[list[Reading], dict[str, Misfit]]:
    # An answer to Baekjoon's problem has no N above it.
    wanted = (format, "columns") if format == "boj" and passage.from_one else (format,)
    found, errors = [], {}
    for name, read in _READERS.items():
        try:
            readings = list(read(passage))
        except Misfit as error:
            errors[name] = error
            continue
        errors[name] = passage.data[0].error(f"this is in the {readings[0].format} format")
        found += [each for each in readings if format is None or each.format in wanted]
        if found and min(found[0].sizes, default=0) > 2:  # only a tiny board can be in two formats
            break
    return found, errors


def _is_ambiguous(passage: Passage, found: list[Reading]) -> bool:
    """Only one or two symbols, such as 1 above 0, have no usual reading."""
    is_bare = all(not row.depth and len(ITEM.findall(row.text, 0, 20)) == 1 for row in passage.data[:2])
    return is_bare and len(_distinct(found)) > 1 and max(found[0].sizes) <= 2


def _below_size(passage: Passage, format: str | None, found: list[Reading]) -> list[Reading]:
    """The readings in which the first line is the size of the boards."""
    first, *others = passage.data
    if not others or not (n := lone_number(first)):
        return []
    if found:  # read a huge text again only if the rest could be a whole board
        _, board = found[0].boards[0]
        if board.n != n + 1 and len(queens_of(board)) != n - 1:
            return []
    more, _ = _attempt(replace(passage, rows=passage.rows[passage.rows.index(first) + 1 :], size=n), format)
    return [each._replace(how=(*each.how, "with its size above it")) for each in more if each.sizes == {n}]


def _distinct(readings: list[Reading]) -> list[Reading]:
    boards = [[board for _, board in reading.boards] for reading in readings]
    return [reading for index, reading in enumerate(readings) if boards[index] not in boards[:index]]


def _kind_of(row: Row) -> str:
    """What a row looks like. This only matters if no reader can read all of its passage."""
    sample = row.text[:_SAMPLE_LENGTH].strip()
    items = ITEM.findall(sample.partition("\n")[0] if not row.depth else sample)
    if records.TEXT.match(sample + "\n"):
        return "json"
    if csplib.TEXT.match(sample + "\n"):
        return "csplib"
    if re.search(r"\w/\w|^[\dQq]+ [wb]\b", sample):  # two rows, or one row and whose move it is
        return "fen"
    if re.search(r"""^\W*[a-z]\d|\d["']?:""", sample):  # a chess square, or the key of a dict
        return "squares"
    numbers = list(filter(_NUMBER.fullmatch, items))
    if 2 * len(numbers) <= len(items):
        return "grid"
    if re.fullmatch("[01]{3,}", sample) or (len(numbers) > 2 and set(map(whole_number, numbers)) <= {0, 1}):
        return "bits"
    if re.fullmatch("[0-9]{4,}", sample):
        return "digits"
    return {1: "number", 2: "squares"}.get(len(items), "columns")


def _likeliest(passage: Passage) -> str:
    """The format that unreadable rows were meant to be in."""
    first, *others = passage.data
    if len(others) == 1 and lone_number(first) is not None and _kind_of(others[0]) in ("columns", "bits"):
        return "columns" if others[0].depth else "boj"
    if not others and all(map(_NUMBER.fullmatch, ITEM.findall(first.text[:_SAMPLE_LENGTH]))):
        return "columns"
    [(kind, _)] = Counter(map(_kind_of, passage.data[:_SAMPLE_LENGTH])).most_common(1)
    name = _READER_OF.get(kind, kind)
    return "leetcode" if name == "grid" and first.depth else name


def parts_of(passage: Passage) -> list[Passage]:
    """The passage cut at its captions, or else at numbers that stand alone, or else between kinds of row."""
    kinds = [_kind_of(row) for row in passage.rows]
    rows = list(zip(passage.rows, kinds, strict=True))
    # A caption is one line. A list or a grid may go on below its label.
    captions = [
        row.line if row.has_words and kind not in ("grid", "bits") and not row.depth else 0
        for row, kind in rows
    ]
    numbers = [kind == "number" and not row.depth for row, kind in rows]
    for keys in (captions, numbers, kinds):
        runs = groupby(zip(keys, passage.rows, strict=True), lambda each: each[0])
        parts = [replace(passage, rows=[row for _, row in run]) for _, run in runs]
        if len(parts := [part for part in parts if part.data]) > 1:
            break
    return parts
