"""The second stage: tell the passages that hold boards from the titles, comments and labels around them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from queenside._board.formats import csplib, prose
from queenside._board.formats.passage import Line, Passage

# Only a line with one of these needs a closer look, so a huge board is passed over in one step.
_SIGN_OF_PROSE = re.compile(r"[A-PR-Za-pr-z$%)/:=?\[`\x80-\U0010ffff]")
_NOT_BLANK = re.compile(r"[^\s,;]")
_UNDERLINE = re.compile(r"[\s,;]{0,99}-{3,}[ \t,;]*\n")
_MAY_USE_DASHES = re.compile(r"-(?!1)|^[\sQq#]*$")
_WITHOUT_SEPARATORS = str.maketrans("", "", " \t\n,;|\"'")
_LONGEST_ROW_OF_LETTERS = 2_000


class _Kind(Enum):
    DATA = auto()
    LABELLED = auto()
    PROSE = auto()


class Outline(NamedTuple):
    passages: list[Passage]
    prose: list[Line]
    comments: list[Line]


def outline(text: str) -> Outline:
    found = Outline([], [], [])
    title = size = None
    for kind, run in groupby(_pieces(text, found.comments), lambda piece: piece[0]):
        lines = [line for _, line in run]
        if kind is _Kind.PROSE:
            found.prose.extend(lines)
            for line in lines:
                if stated := prose.SIZE.search(line.text):
                    title, size = line, int(stated[1] or stated[2])
        elif _NOT_BLANK.search(body := "".join(line.text for line in lines)):
            found.passages.append(Passage(Line(lines[0].number, body), title, size, kind is _Kind.LABELLED))
            if kind is _Kind.DATA:
                title = size = None
    return found


def _pieces(text: str, comments: list[Line]) -> Iterator[tuple[_Kind, Line]]:
    """The text in order, without its labels. Each comment goes to `comments`, and leaves an empty line."""
    position, number, in_csplib = 0, 1, False
    while sign := _SIGN_OF_PROSE.search(text, position):
        start = text.rfind("\n", 0, sign.start()) + 1
        end = text.find("\n", start) + 1 or len(text)
        if start > position:
            yield _Kind.DATA, Line(number, text[position:start])
            number += text.count("\n", position, start)
        line, position = text[start:end], end
        words = line.strip(" \t\n,;")
        in_csplib = in_csplib or bool(csplib.STATEMENT.match(words))
        is_row = _is_row_of_two_symbols(text, start, end)
        if prose.is_comment(line) and not (is_row and "Q" in line):
            comments.append(Line(number, words))
            yield _Kind.DATA, Line(number, "\n")
        elif is_row or in_csplib:
            yield _Kind.DATA, Line(number, line)
        elif label := prose.label_of(line):
            yield from _split_at_label(Line(number, line), label)
        elif prose.is_prose(words):
            yield _Kind.PROSE, Line(number, words)
            position = _after_underline(text, end)
        else:
            yield _Kind.DATA, Line(number, line)
        number += text.count("\n", start, position)
    yield _Kind.DATA, Line(number, text[position:])


def _split_at_label(line: Line, label: str) -> Iterator[tuple[_Kind, Line]]:
    rest = line.text[len(label) :]
    if prose.SIZE.search(label):
        yield _Kind.PROSE, Line(line.number, label.strip())
    # A list or an assignment may go on below, so it must stay in one passage with the next lines.
    may_go_on = "=" in label or rest.startswith(("[", "{"))
    yield _Kind.LABELLED if prose.has_word(label) and not may_go_on else _Kind.DATA, Line(line.number, rest)


def _is_row_of_two_symbols(text: str, start: int, end: int) -> bool:
    """XOXX is no word, and $Q$$ no comment, if a line beside it is as long and has the same two symbols."""
    if end - start > _LONGEST_ROW_OF_LETTERS:
        return False
    row = text[start:end].translate(_WITHOUT_SEPARATORS)
    if len(row) < 3 or len(set(row)) != 2:
        return False
    reach = 3 * (end - start)  # far enough to look past a ruling
    near = text[max(0, start - reach) : start].splitlines()[-2:] + text[end : end + reach].splitlines()[:2]
    others = (line.translate(_WITHOUT_SEPARATORS) for line in near)
    return any(len(other) == len(row) and set(other) <= set(row) for other in others)


def _after_underline(text: str, position: int) -> int:
    """Dashes under a title are a row of a grid, unless the rows below write an empty square another way."""
    dashes = _UNDERLINE.match(text, position)
    if dashes and not _MAY_USE_DASHES.search(text[dashes.end() : dashes.end() + prose.LONGEST]):
        return dashes.end()
    return position
