"""The second stage: tell the lines that hold boards from the titles, comments and labels around them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby

from queenside._board.formats import csplib
from queenside._board.formats.passage import RULING, Line, Passage

_LONGEST_PROSE = 500
# Only a line with one of these, or with a character beyond ASCII, needs a closer look.
_SIGNS = bytes(
    chr(code) in "$%)/:=?[`" or (chr(code).isalpha() and chr(code) not in "Qq") for code in range(256)
)
# A spreadsheet's #REF! or $3 stands where a row should, so it is no comment.
_COMMENT = re.compile(r"[ \t]*(?:(#)(?![A-Z/0]+[!?])|//|[$%](?!\d)|```)")
_WORD = re.compile(r"[^\W\d_]{2,}|(?=[^\W\d_])[\u2e80-\ud7ff]")
_NOT_A_WORD = re.compile(r"q+|none|null|nil|nan?|inf|infinity|true|false", re.IGNORECASE)
SIZE = re.compile(r"(?<![\w.])(?:n\s*[=:]\s*([0-9]{1,18})|([0-9]{1,18})\s*x\s*\2)(?!\.?\d)", re.IGNORECASE)
_NAME_OF_LIST = re.compile(r"\s*[^\W\d][^=]*?[=:]\s*(?=[\[({])")
_NUMBERING = re.compile(r"\s*#?\d+(?:[:)] +(?=[^\s,;]+[ ,;]+[^\s,;]|[\[({])|\. +(?=[\[({]))")
# Words are not enough to make these prose: to skip one could drop a part of a board.
_DATA = re.compile(
    r"""
      =\s*[\[({] | \[(?![^\[\]"',]*\]) | array\( | from_columns\(    # a list
    | ^"?[pnbrqk\d]+(/[pnbrqk\d]+)+"?(\s|$) | ^[q\d]+\s+[wb]\s      # FEN
    | ^[q\d]*q[q\d]*/                                               # a damaged FEN
    | ^([-q.\#_\d]+[\s,;]+){3} | ([,;\t][-q.\#_01]){3}$              # columns, or a row of a grid
    | ^[.\#q]*(\.[a-z]q|q[a-z]\.)[.\#q]*$                            # a row with a typing mistake
    | ^-?\d+\s*(\#|//) | ^\#[a-z/0]+[!?]$                           # a number with a note, or a bad cell
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TO_NOTHING = str.maketrans("", "", " \t,;|\"'")


def passages(text: str, prose: list[Line], comments: list[Line]) -> Iterator[Passage]:
    """The passages of a clean text. What is left out is added to `prose` and `comments`."""
    title = size = None
    for kind, run in groupby(_pieces(text, comments), lambda piece: piece[0]):
        lines = [line for _, line in run]
        if kind == "prose":
            for _, alike in groupby(lines, lambda line: re.sub(r"\d+", "", line.text)):
                if column := _labelled_numbers(some := list(alike)):
                    yield Passage(column, labelled=True)
                else:
                    prose += some
            for line in lines:
                if found := SIZE.search(line.text):
                    title, size = line, int(found[1] or found[2])
        elif re.search(r"[^\s,;]", body := "".join(line.text for line in lines)):
            yield Passage(Line(lines[0].number, body), title, size, labelled=kind == "labelled")
            title, size = (title, size) if kind == "labelled" and title else (None, None)


def _pieces(text: str, comments: list[Line]) -> Iterator[tuple[str, Line]]:
    """The text in order, with what is not data taken out. Each piece comes after its kind."""
    position, number, kind, in_csplib = 0, 1, "data", False
    may_be_csplib = cache(lambda: re.search(r"(?i)letting\s|\bn\s*(=|be\b)", text))
    signs = text.encode("ascii", "replace").translate(_SIGNS)  # far quicker to search than the text
    while (sign := signs.find(1, position)) >= 0:
        start = text.rfind("\n", 0, sign) + 1
        end = text.find("\n", start) + 1 or len(text)
        if start > position:
            yield "data", Line(number, text[position:start])
            kind, number = "data", number + text.count("\n", position, start)
        line, position = text[start:end], end
        whole, words = Line(number, line.strip(" \t\n,;")), line[: _LONGEST_PROSE * 2].strip(" \t\n,;")
        in_csplib = in_csplib or bool(csplib.STATEMENT.match(words) and may_be_csplib())
        wordy = _has_word(words) and not _is_like_its_neighbour(text, start, end)
        if (comment := _COMMENT.match(line)) and (wordy or not comment[1]) and not _is_row(text, start, end):
            comments.append(whole)
            kind, line = "labelled" if kind == "labelled" else "data", "\n"
        elif in_csplib:
            kind = "data"
        elif cut := _label_length(line[:_LONGEST_PROSE], wordy):
            if SIZE.search(line, 0, cut):
                yield "prose", Line(number, line[:cut].strip())
            elif wordy and not re.search(r"[:=]", line[:cut]):  # the word may stand for a number
                comments.append(Line(number, line[:cut]))
            goes_on = line[cut:].lstrip().startswith("[") or not re.search(r"[^\s,;({]", line[cut:])
            kind, line = "labelled" if wordy and not goes_on and "=" not in line[:cut] else "data", line[cut:]
        elif (
            SIZE.fullmatch(words.strip('"# '))
            or re.fullmatch(r"[A-Za-z]\w?\s*[=:]", words)
            or (wordy and len(whole.text) <= _LONGEST_PROSE and not _DATA.search(words))
        ):
            kind, line, position = "prose", whole.text, _after_underline(text, end)
        else:
            kind = "data"
        yield kind, Line(number, line)
        number += text.count("\n", start, position)
    yield "data", Line(number, text[position:])


def _labelled_numbers(lines: list[Line]) -> Line | None:
    """Four or more lines such as "Column of queen 1: 2", as one number a line."""
    ends = [re.search(r"[:=] *([0-9]{1,8})\Z", line.text) for line in lines]
    numbers = [end[1] for end in ends if end and int(end[1]) <= len(lines)]
    return Line(lines[0].number, "\n".join(numbers)) if len(numbers) == len(lines) > 3 else None


def _has_word(line: str) -> bool:
    if line.lower() in ("true", "false"):  # alone, it is what a solver returned
        return True
    return any(not _NOT_A_WORD.fullmatch(word[0]) for word in _WORD.finditer(line, 0, _LONGEST_PROSE))


def _is_like_its_neighbour(text: str, start: int, end: int) -> bool:
    """XOXX is no word if the line before or after it is as long, and is made of the same two symbols."""
    if end - start > 4 * _LONGEST_PROSE:
        return False
    row = text[start:end].rstrip("\n").translate(_TO_NOTHING)
    if len(row) < 3 or len(set(row)) > 2:
        return False
    reach = 2 * (end - start) + 9
    near = text[max(0, start - reach) : start].split("\n")[-3:] + text[end : end + reach].split("\n")[:2]
    others = (line.translate(_TO_NOTHING) for line in near)
    return any(len(other) == len(row) and len(set(row + other)) == 2 for other in others)


def _is_row(text: str, start: int, end: int) -> bool:
    """A board may be drawn with $ or %, which also start comments."""
    return "Q" in text[start:end] and _is_like_its_neighbour(text, start, end)


def _label_length(line: str, wordy: bool) -> int:
    """How much of the line is a label such as "Solution 1:", if what follows could be a board or a row."""
    found = _NAME_OF_LIST.match(line) or _NUMBERING.match(line)
    if found and (not _has_word(line[found.end() :]) or _DATA.search(line[found.end() :])):
        return found.end()
    if not wordy or line.lstrip()[:1] in "[({#":
        return 0
    words = (word.end() for word in _WORD.finditer(line) if not _NOT_A_WORD.fullmatch(word[0]))
    last_word = max(words, default=len(line))
    found = re.compile(r"[^:=\[({]*(?:[:=]|(?=[\[({]))").match(line, last_word)
    cut = found.end() if found else last_word
    rest = line[cut:].strip(" \t\n,;")
    numbers = [int(digits) for digits in re.findall(r"\d+", rest)]
    items = re.split(r"[\s,;/]+", rest)
    is_row = re.fullmatch(r"(?=.*Q)[-._Q ]{4,}|[\[(]\d+, ?\d+[\])]|[\dQq]+(/[\dQq]+){3,}( [wb].*)?", rest)
    is_list = len(items) > 3 and numbers and (max(numbers) <= 2 * len(items) or len(line) == _LONGEST_PROSE)
    return cut if is_row or (is_list and not re.search(r"\d[.:]\d|[-=*~] ", rest)) else 0


def _after_underline(text: str, position: int) -> int:
    """Dashes under a title are a row of a grid, unless the rows below write an empty square another way."""
    dashes = re.compile(r"[\s,;]{0,99}-{3,}[ \t,;]*\n").match(text, position)
    below = text[dashes.end() : dashes.end() + _LONGEST_PROSE] if dashes else ""
    return dashes.end() if dashes and not re.search(r"-(?!1)|^[\sQq#]*$", below) else position


def parts(passage: Passage) -> Iterator[Passage]:
    """The passage, cut wherever the kind of line changes: a solver may print each board in two ways."""
    kind: object = None

    def kind_of(line: Line) -> object:
        nonlocal kind
        if re.fullmatch(r"\s*(0|[1-9]\d*)\s*", line.text) and not re.fullmatch(r"\s*[01]{3,}\s*", line.text):
            kind = line.number
        elif not RULING.fullmatch(line.text):
            kind = (
                bool(re.search(r"[\[\]()'\"]", line.text)),
                bool(re.match(r"[^Q.|]*[2-9][^Q.|]*$", line.text[:99])),
            )
        return kind

    lines = passage.whole.text.split("\n")
    for _, run in groupby(passage.lines(), kind_of):
        numbers = [line.number - passage.whole.number for line in run]
        part = Line(passage.whole.number + numbers[0], "\n".join(lines[numbers[0] : numbers[-1] + 1]))
        yield Passage(part, passage.title, passage.size, from_one=passage.from_one)
