"""The words in a text: comments, titles, and the labels that stand before boards."""

from __future__ import annotations

import re
from collections import Counter

# Only this much of a line is searched for words.
_LONGEST = 500
#: "N = 8" or "8x8".
SIZE = re.compile(r"(?<![\w.])(?:n\s*[=:]\s*([0-9]{1,18})|([0-9]{1,18})\s*x\s*\2)(?!\.?\d)", re.IGNORECASE)
#: A spreadsheet's #REF! or $3 stands where a row should, so it is no comment.
COMMENT = re.compile(r"^[ \t]*(#(?![A-Z/0]+[!?])|[$%](?!\d)|//|```).*", re.MULTILINE)

# Two letters make a word, and so does one Chinese, Japanese or Korean character.
_WORD = re.compile(r"[^\W\d_]{2,}|(?=[^\W\d_])[\u2e80-\ud7ff]")
# Values, and the castling rights of FEN, are no words.
_VALUE = re.compile(r"(.)\1+|none|null|nil|nan?|inf|infinity|true|false|k?qk?q?", re.IGNORECASE)
# What a solver returned, or a short name for what stands below it.
_ALSO_A_TITLE = re.compile(r"true|false|[a-z]\w?\s*[=:]", re.IGNORECASE)

_LIST = r"[\[({]"
_BOARD = "|".join(
    (
        r"(?:(?:-1|[a-z]?\d+|None)[\s,;]+){3}[-\w]",  # the start of four columns or chess squares
        r"(?:[\dQq]+/){3}",  # of FEN
        r"(?=.*Q)[-._Q ]{4}",  # of a row of a grid
        r"(?<=\d: )\d{4,10}\s*$",  # the digits in "Solution 1: 2413"
    )
)
_LABELS = (
    re.compile(rf"\s*[^\s\[({{].*?[:=]\s*(?={_LIST}|{_BOARD})"),  # "Solution 1:" or "columns ="
    re.compile(rf"\s*#?\d+(?:\) +(?={_BOARD})|[.)] +(?={_LIST}))"),  # "1)" or "1."
    re.compile(rf"\s*[^\W\d][^\[({{]* (?={_LIST}(?:[^,]*,){{3}})"),  # any words before a long list
    re.compile(rf"\s*[^\W\d]{{2,}} #?(?P<number>\d+)(?:\.|\s+->?)?\s+(?={_BOARD})"),  # "Solution 1"
)

_ITEM = re.compile(r"""[^\s,;|\[\](){}"']+""")
# A square, a small number or a chess square, but no date, time or fraction.
_ITEM_OF_BOARD = re.compile(r"(?:[Q._]|0|-?[1-9]\d{0,2}|[a-z]\d\d?|\d:\d):?")
_SIGN_OF_DAMAGE = re.compile(
    r"""
      \.\.Q | \.Q\. | Q\.\. | \.[a-z]Q | Q[a-z]\.        # a piece of a grid
    | Q\d*/\d | \d/\d*Q | (?i:^([pnbrqk\d]+/){3})        # a piece of FEN
    | ^-?\d+\s*(\#|//) | ^\#[A-Z/0]+[!?]                 # a number with a note, or a spreadsheet's error
    """,
    re.VERBOSE,
)


def has_word(line: str) -> bool:
    if all(_VALUE.fullmatch(word) for word in _WORD.findall(line, 0, _LONGEST)):
        return False
    # XOXX is a row of a grid: it has two letters, and one of them is rare.
    counts = Counter(filter(str.isalpha, line[:_LONGEST]))
    return (
        len(counts) > 2
        or counts.total() < 4
        or (len(counts) == 2 and 4 * min(counts.values()) > counts.total())
    )


def is_comment(found: re.Match[str]) -> bool:
    """A row of a grid can start with #, and even with $ or % if that is one of its two symbols."""
    if found[1] == "#":
        return has_word(found[0])
    symbols = "".join(found[0][:_LONGEST].split())
    return found[1] not in "$%" or len(symbols) < 4 or len(set(symbols)) != 2


def is_size(line: str) -> bool:
    return bool(SIZE.fullmatch(line.strip('"# ')))


def is_title(line: str) -> bool:
    """Whether a line is only words. One that could be a damaged board is not: to skip it could hide that."""
    if is_size(line) or _ALSO_A_TITLE.fullmatch(line):
        return True
    if len(line) > _LONGEST or not has_word(line) or _SIGN_OF_DAMAGE.search(line):
        return False
    items = _ITEM.findall(line)
    fitting = sum(bool(_ITEM_OF_BOARD.fullmatch(item)) for item in items)
    return fitting < 3 or 2 * fitting <= len(items)


def label_of(line: str, labels_before: int) -> str:
    """The start of a line, if what follows it could be a board or a row."""
    for pattern in _LABELS:
        found = pattern.match(line, 0, _LONGEST)
        # With no colon after it, a number could be the first column, unless it counts the labels.
        is_label = found and found.groupdict().get("number", "1") in ("1", str(labels_before + 1))
        if found and is_label and not has_word(line[found.end() :]):
            return found[0]
    return ""
