"""The second stage: cut a text into rows, and tell them from the titles and comments around them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from queenside._board.formats import csplib, records, words
from queenside._board.formats.rows import Passage, Row

# A thousand lines with one number each make one row, because ten million rows would be costly.
_LONG_COLUMN = re.compile(r"(?:\n{1,3}[ \t]*(?:-1|None|0|[1-9][0-9]{0,7})[ \t,;]*(?=\n)){1000}")
_LIST_START = re.compile(r"[ \t,;]*[\[({]")
_BRACKET_OR_LINE_END = re.compile(r"[\[\](){}\n]")
# A list with no list in it, or else one bracket.
_LIST_OR_BRACKET = re.compile(r"[\[({](?P<inside>[^\[\](){}]*)[\])}]|[\[\](){}]")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


def outline(text: str) -> tuple[list[Passage], list[Row], list[Row]]:
    """The passages, the titles and the comments."""
    found = Row(1, text).matches(words.COMMENT) if any(sign in text for sign in "#$%/`") else ()
    if comments := [Row(line, match[0]) for line, match in found if words.is_comment(match)]:
        text = words.COMMENT.sub(lambda match: "" if words.is_comment(match) else match[0], text)
    passages, titles, title, size = [], [], None, None
    for is_title, run in groupby(_scan(text), lambda each: each[0]):
        rows = [row for _, row in run]
        if is_title:
            titles += rows
            for row in rows:
                if stated := words.SIZE.search(row.text):
                    title, size = row, int(stated[1] or stated[2])
        elif (passage := Passage(rows, title, size)).data:
            passages.append(passage)
            title = size = None
    return passages, titles, comments


def _scan(text: str) -> Iterator[tuple[bool, Row]]:
    """Each title and each row, in order, after whether it is a title."""
    text += "\n"
    start, number, labels = 0, 1, 0
    while start < len(text):
        end = text.index("\n", start)
        line = text[start:end]
        if record := csplib.TEXT.match(text, start) or records.TEXT.match(text, start):
            end = record.end()
            yield False, Row(number, record[0])
        elif not (label := words.label_of(line, labels)) and words.is_title(line.strip(" \t,;")):
            yield True, Row(number, line.strip(" \t,;"))
        else:
            labels += bool(label)
            if words.SIZE.search(label):
                yield True, Row(number, label.strip())
            has_words = line.lstrip(' \t"')[:1].isalpha() and words.has_word(line)
            if _LIST_START.match(line, len(label)):
                end = _end_of_lists(text, start + len(label))
                for row in _rows_of_lists(Row(number, text[start + len(label) : end])):
                    yield False, row._replace(has_words=has_words)
            else:
                yield False, Row(number, line[len(label) :], has_words=has_words)
        number += text.count("\n", start, end)
        while column := _LONG_COLUMN.match(text, end):
            yield False, Row(number + 1, column[0][1:])
            number, end = number + column[0].count("\n"), column.end()
        start, number = end + 1, number + 1


def _end_of_lists(text: str, start: int) -> int:
    """The end of the first line after which no list is open."""
    depth = 0
    for found in _BRACKET_OR_LINE_END.finditer(text, start):
        if found[0] != "\n":
            depth += 1 if found[0] in _CLOSERS else -1
        elif depth <= 0:
            return found.start()
    return len(text) - 1


def _rows_of_lists(lists: Row) -> Iterator[Row]:
    """A row for each innermost list. An empty row sets apart the lists that belong together."""
    closers: list[str] = []
    position = count = 0
    for count, (line, found) in enumerate(lists.matches(_LIST_OR_BRACKET), 1):  # noqa: B007
        _require_separators(lists, position, found.start())
        position, first, last = found.end(), found[0][0], found[0][-1]
        if first in _CLOSERS:
            closers.append(_CLOSERS[first])
        yield Row(line, "") if found["inside"] is None else Row(line, found["inside"], len(closers))
        if last not in _CLOSERS and (not closers or closers.pop() != last):
            raise lists.error(f"this {last} has no matching opening bracket", position)
    if closers:
        raise lists.unexpected(f"a closing {closers[-1]}", len(lists.text))
    _require_separators(lists, position, len(lists.text))
    if count > 1:
        yield Row(line, "")


def _require_separators(lists: Row, start: int, end: int) -> None:
    if stray := lists.text[start:end].lstrip(" \t\n,;"):
        raise lists.unexpected("a bracket", end - len(stray))
