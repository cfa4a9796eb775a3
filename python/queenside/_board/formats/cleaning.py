"""From text as people save it to text as the readers expect it, with every line number kept."""

from __future__ import annotations

import re
from typing import NamedTuple

from queenside import ParseError
from queenside._board.formats import csplib
from queenside._board.formats.lines import Line, content_lines, error_at, first_lines, line_number
from queenside._support import arguments

_PLAIN = {
    **dict.fromkeys("♛♕", "Q"),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f", ""),  # invisible marks
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\u2018\u2019", "'"),  # from here on, what a word processor makes of ASCII
    **dict.fromkeys("\u201c\u201d", '"'),
    **dict.fromkeys("\u2013\u2212", "-"),
    "\u00b7": ".",
    "\u00d7": "x",
    "\u2026": "...",
    **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},  # East Asian full-width forms
}

_LONGEST_TITLE = 500
_MOST_TITLE_LINES = 1_000
# A spreadsheet's #REF! or $3 stands where a row should, so it is no comment.
_COMMENT = re.compile(r"^[ \t]*(?:(#)(?![A-Z/0]+[!?])|//|[$%](?!\d)|```)[^\n]*", re.MULTILINE)
_NUMPY_INTEGER = re.compile(r"np\.u?int\d{1,2}\((-?\d{1,20})\)")
_WORD = re.compile(r"[^\W\d_]{2,}|(?=[^\W\d_])[\u2e80-\ud7ff]")
_NOT_A_WORD = re.compile(r"q+|none|null|nil|nan?|inf|infinity", re.IGNORECASE)
_RULE = re.compile(r"[=*~]{3,}")
_SIZE = re.compile(r"n\s*[=:]\s*([0-9]{1,18})|([0-9]{1,18})\s*x\s*\2", re.IGNORECASE)
# Words are not enough to make these a title: to skip one could drop a part of the board.
_DATA = re.compile(
    r"""
      =\s*[\[(] | \[(?![^\[\]"',]*\]) | array\( | from_columns\(    # a list
    | ^"?[pnbrqk\d]+(/[pnbrqk\d]+)+"?(\s|$) | ^[q\d]+\s+[wb]\s      # FEN
    | ^[q\d]*q[q\d]*/                                               # a damaged FEN
    | ^([-q.\#_\d]+[\s,;]+){3} | ([,;\t][-q.\#_01]){3}$              # columns, or a row of a grid
    | ^-?\d+\s*(\#|//) | ^\#[a-z/0]+[!?]$                           # a number with a note, or a bad cell
    """,
    re.IGNORECASE | re.VERBOSE,
)


class StatedSize(NamedTuple):
    n: int
    line: int


def clean(text: str) -> tuple[str, StatedSize | None]:
    """The text with titles and comments blanked, and the size that a title such as "N = 8" gives.

    Text that has no board in it is refused, so a reader can count on one line at least.
    """
    text = _COMMENT.sub(_without_comment, plain_characters(text))
    if "np." in text:
        text = _NUMPY_INTEGER.sub(r"\1", text)
    if not first_lines(text, 1):
        raise ParseError("line 1: there is no board here: the text is empty or has only comments")
    return _without_title(text)


def plain_characters(text: str) -> str:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if not text.isascii():
        for letter in set(text):
            if letter in _PLAIN:
                text = text.replace(letter, _PLAIN[letter])
            elif letter.isspace() and not letter.isascii():
                text = text.replace(letter, " ")
    for space in "\v\f\x1c\x1d\x1e\x1f":
        text = text.replace(space, " ")
    # The Windows `copy` command ends a file with Ctrl-Z.
    return text.rstrip().rstrip("\x1a") if "\x1a" in text else text


def _has_word(line: str) -> bool:
    return any(not _NOT_A_WORD.fullmatch(word) for word in _WORD.findall(line[:_LONGEST_TITLE]))


def _without_comment(comment: re.Match[str]) -> str:
    # A row of a grid can start with # too.
    return comment[0] if comment[1] and not _has_word(comment[0]) else ""


def _without_title(text: str) -> tuple[str, StatedSize | None]:
    titles: list[Line] = []
    stated_size = None
    for line in content_lines(text):
        words = line.text.strip(" \t,;")
        if len(words) > _LONGEST_TITLE or len(titles) == _MOST_TITLE_LINES:
            break
        if size := _SIZE.fullmatch(words.strip('"')):
            if csplib.is_next(text, line.end):
                break
            stated_size = StatedSize(int(size[1] or size[2]), line_number(text, line.start))
        elif not (_is_title(words) or (titles and _is_underline(text, line))):
            break
        titles.append(line)
    else:
        last = arguments.shown(titles[-1].text.strip())
        raise error_at(
            text, titles[-1].start, f"{last} is not a board in any format, and no board follows it"
        )

    kept, position = [], 0
    for title in titles:
        kept.append(text[position : title.start])
        position = title.end
    return "".join([*kept, text[position:]]), stated_size


def _is_title(words: str) -> bool:
    if _DATA.search(words) or csplib.STATEMENT.match(words):
        return False
    return _has_word(words) or bool(_RULE.fullmatch(words))


def _is_underline(text: str, line: Line) -> bool:
    """Dashes are a row of a grid, unless the rows below write an empty square some other way."""
    dashes = re.fullmatch(r"-{3,}", line.text.strip(" \t,;"))
    below = text[line.end : line.end + _LONGEST_TITLE]
    return bool(dashes and not re.search(r"-(?!1)|^[\sQq#]*$", below))
