"""Every fair meaning of a passage, or the best reason why it has none."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby

from queenside import ParseError
from queenside._board.formats import columns, csplib, fen, grid, squares
from queenside._board.formats.columns import ITEM
from queenside._board.formats.passages import Meaning, Passage, lone_number, starts_with_words
from queenside._support.cells import Line, whole_number

IF_A_TITLE = "if it is only a title, start it with //"
# The first to find a board of size 3 or more wins, so a reader that is added goes last.
_READERS = {
    "boj": columns.read_boj,
    "grid": grid.read,
    "columns": columns.read,
    "fen": fen.read,
    "csplib": csplib.read,
    "squares": squares.read,
    "json": columns.read_json,
    "columns as digits": columns.read_digits,
}
# The reader whose error is shown for a kind of row, or a format, that has no reader of its name.
_READER_OF = {"number": "columns", "digits": "columns", "bits": "grid", "leetcode": "grid"}
_NUMBER = re.compile(r"[-+]?\d[\d.e+]*|none|null", re.IGNORECASE)
_SAMPLE_LENGTH = 200
# Beside another format, a smaller board is more likely a piece of a damaged one.
_SMALLEST_PART = 4


def parts_in(passage: Passage) -> list[Passage | Line]:
    """The parts of a passage. A `Line` is a number alone."""
    first, *others = passage.data
    is_number = not others and lone_number(first) is not None
    if is_number and len(first.text.strip()) < _SMALLEST_PART:
        return [first]
    try:
        return [with_meanings(passage)]
    except ParseError as error:
        if is_number:
            return [first]
        if starts_with_words(first) and not others:
            raise ParseError(f"{error}; this line may hold data, but {IF_A_TITLE}") from None
        if len(parts := _parts_of(passage)) < 2:
            raise
        try:
            found = [each for part in parts for each in parts_in(part)]
        except ParseError as other:
            # Half a pair looks like a number between two boards, unless the text starts with a size.
            if squares.HALF_A_PAIR in str(error) and (lone_number(first) or 0) < 2:
                raise error from None
            # The reader that got further has the better reason.
            raise max(error, other, key=_reach) from None
        boards = [board for each in found if isinstance(each, Passage) for board in each.meanings[0].boards]
        small = {line for line, board in boards if board.n < _SMALLEST_PART}
        if len(boards) > 1 and small - {row.number for row in passage.data if starts_with_words(row)}:
            raise
        return found


def _reach(error: ParseError) -> tuple[int, bool]:
    return int(str(error).split()[1].rstrip(":")), IF_A_TITLE in str(error)


def with_meanings(passage: Passage) -> Passage:
    found, errors = _attempt(passage)
    found += _below_size(passage, found)
    if not found:
        name = passage.format or _likeliest(passage)
        raise ParseError(f"{errors[_READER_OF.get(name, name)]} (read as {name})")
    found = [each for each in found if each.format == passage.format] or found
    passage.meanings = [each for each in found if each.sizes == {passage.size}] or found
    return passage


def _attempt(passage: Passage) -> tuple[list[Meaning], dict[str, ParseError]]:
    format = passage.format
    # An answer to Baekjoon's problem has no N above it.
    wanted = (format, "columns") if format == "boj" and passage.from_one else (format,)
    found, errors = [], {}
    for name, read in _READERS.items():
        try:
            meanings = list(read(passage))
        except ParseError as error:
            errors[name] = error
            continue
        errors[name] = passage.data[0].error(f"this is in the {meanings[0].format} format")
        found += [each for each in meanings if format is None or each.format in wanted]
        if found and min(found[0].sizes, default=0) > 2:  # only a tiny board can be in two formats
            break
    return found, errors


def _below_size(passage: Passage, found: list[Meaning]) -> list[Meaning]:
    """The meanings in which the first line is the size of the boards."""
    first, *others = passage.data
    if not others or not (n := lone_number(first)):
        return []
    # Read it again only if that line was taken for a row, or a 0 below it for an empty row.
    boards = [board for _, board in found[0].boards] if found else []
    if boards and n > 1 and not any(board.n == n + 1 or len(board.queens) < board.n == n for board in boards):
        return []
    more, _ = _attempt(replace(passage, lines=passage.lines[passage.lines.index(first) + 1 :], size=n))
    return [each._replace(how=(*each.how, "with its size above it")) for each in more if each.sizes == {n}]


def _kind_of(row: Line) -> str:
    """What a row looks like. This only matters if no reader can read all of its passage."""
    sample = row.text[:_SAMPLE_LENGTH].strip()
    items = ITEM.findall(sample.partition("\n")[0] if not row.depth else sample)
    if re.match(columns.JSON, sample + "\n"):
        return "json"
    if re.match(csplib.TEXT, sample + "\n"):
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


def _parts_of(passage: Passage) -> list[Passage]:
    """The passage cut at its captions, or else at numbers that stand alone, or else between kinds of row."""
    kinds = [_kind_of(row) for row in passage.lines]
    rows = list(zip(passage.lines, kinds, strict=True))
    # A caption is one line. A list or a grid may go on below its label.
    captions = [
        row.number if starts_with_words(row) and kind not in ("grid", "bits") and not row.depth else 0
        for row, kind in rows
    ]
    numbers = [kind == "number" and not row.depth for row, kind in rows]
    for keys in (captions, numbers, kinds):
        runs = groupby(zip(keys, passage.lines, strict=True), lambda each: each[0])
        parts = [replace(passage, lines=[row for _, row in run]) for _, run in runs]
        if len(parts := [part for part in parts if part.data]) > 1:
            break
    return parts
