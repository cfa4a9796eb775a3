"""What one line is: a comment, words, a label with a board after it, or a part of a board."""

from __future__ import annotations

import re

#: A longer line is never prose.
LONGEST = 500

# A spreadsheet's #REF! or $3 stands where a row should, so it is no comment.
_COMMENT = re.compile(r"[ \t]*(?:(?P<hash>#)(?![A-Z/0]+[!?])|//|[$%](?!\d)|```)")
# Two letters make a word, and so does one Chinese, Japanese or Korean character.
_WORD = re.compile(r"[^\W\d_]{2,}|(?=[^\W\d_])[\u2e80-\ud7ff]")
_VALUE = re.compile(r"q+|none|null|nil|nan?|inf|infinity|true|false", re.IGNORECASE)
#: "N = 8" or "8x8".
SIZE = re.compile(r"(?<![\w.])(?:n\s*[=:]\s*([0-9]{1,18})|([0-9]{1,18})\s*x\s*\2)(?!\.?\d)", re.IGNORECASE)
_SHORT_NAME = re.compile(r"[A-Za-z]\w?\s*[=:]")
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

_NAME_OF_LIST = re.compile(r"\s*[^\W\d][^=]*?[=:]\s*(?=[\[({])")
# "1: " or "1) " before several items or a list, or "1. " before a list.
_NUMBERING = re.compile(r"\s*#?\d+(?:[:)] +(?=[^\s,;]+[ ,;]+[^\s,;]|[\[({]|\w+/)|\. +(?=[\[({]))")
_LABEL = re.compile(r"\s*[^\s\[({#].*[:=]")
_BOARD_AFTER_LABEL = re.compile(
    r"""
      (?=.*Q)[-._Q ]{4,}                                # a row of a grid
    | [\dQq]+(/[\dQq]+){3,}([ ][wb].*)?                 # FEN
    | ((-1|[a-z]?\d+|None)[\s,;]+){3,}[-a-z]?\w*        # four or more columns or chess squares
    """,
    re.VERBOSE,
)

_ITEM = re.compile(r"""[^\s,;|\[\](){}"']+""")
# A small number or a chess square, but no date, time or fraction.
_ITEM_OF_BOARD = re.compile(r"(?:0|-?[1-9]\d{0,2}|[a-z]\d\d?|\d:\d):?")
_PIECE_OF_DRAWING = re.compile(r"\.\.Q|\.Q\.|Q\.\.|Q\d*/\d|\d/\d*Q")
_FEWEST_ITEMS = 3
#: "Solution 1: 0", where the board may go on below with one number a line.
FIRST_OF_COLUMN = re.compile(r"[^\W\d]+ #?\d+: *\d+")


def has_word(line: str) -> bool:
    if line.lower() in ("true", "false"):  # alone, it is what a solver returned
        return True
    return any(not _VALUE.fullmatch(word[0]) for word in _WORD.finditer(line, 0, LONGEST))


def is_comment(line: str) -> bool:
    found = _COMMENT.match(line)
    # A row of a grid can start with # too.
    return found is not None and (not found["hash"] or has_word(line))


def is_size(line: str) -> bool:
    return bool(SIZE.fullmatch(line.strip('"# ')))


def is_prose(line: str) -> bool:
    if len(line) > LONGEST:
        return False
    return is_size(line) or bool(_SHORT_NAME.fullmatch(line)) or (has_word(line) and not _DATA.search(line))


def label_of(line: str) -> str:
    """The start of the line, such as "Solution 1:", if what follows it could be a board or a row."""
    line = line[:LONGEST]
    found = _NAME_OF_LIST.match(line) or _NUMBERING.match(line)
    if found and not is_prose(line[found.end() :]):
        return found[0]
    found = _LABEL.match(line)
    if found and has_word(found[0]) and _BOARD_AFTER_LABEL.fullmatch(line[found.end() :].strip(" \t\n,;")):
        return found[0]
    return ""


def may_hold_data(line: str) -> bool:
    """Whether prose could be a damaged board: it has more of a board's items than of anything else."""
    items = _ITEM.findall(line)
    fitting = sum(bool(_ITEM_OF_BOARD.fullmatch(item)) for item in items)
    is_mostly_items = fitting >= _FEWEST_ITEMS and 2 * fitting > len(items)
    return is_mostly_items or bool(_PIECE_OF_DRAWING.search(line))
