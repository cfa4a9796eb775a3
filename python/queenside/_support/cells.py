"""The one reader that cuts text into cells, for boards, Sudokus, maps of regions and a solver's output.

`opened` gives the text of a file, and `plain` makes its characters plain. `scan` cuts it into lines,
without their comments, labels and brackets. `words`, `characters` and `fields` cut a line into cells.
"""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import groupby
from typing import BinaryIO, NamedTuple

from queenside import ParseError
from queenside._native import MEGABYTE, decode
from queenside._support import arguments
from queenside._support.text import megabytes

#: Room for the largest grid with a separator after each square, in UTF-16.
MAX_BYTES = 512 * MEGABYTE
# How zip, gzip, older Office, PNG and PDF files start.
_PACKED = (b"PK\x03\x04", b"\x1f\x8b", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"%PDF")

_PLAIN = {
    **dict.fromkeys("♛♕", "Q"),
    **dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f\u20e3", ""),  # invisible marks, a key cap
    **dict.fromkeys("\x85\u2028\u2029", "\n"),
    **dict.fromkeys(map(chr, range(0x2500, 0x2580)), "-"),  # the strokes of a drawn box
    **dict.fromkeys("│┃║┆┇┊┋╎╏¦", "|"),
    **dict(zip("\u2018\u2019“”–−·×", "''\"\"--.x", strict=True)),  # what a word processor makes of ASCII
    "…": "...",
    **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},  # East Asian full-width forms
}
# A character without which there is no need to search, and a pattern whose group is all that is kept.
_WRAPPERS = (
    ("\x1b", r"\x1b\[[0-9;]{0,30}m()"),  # a terminal's colours
    ("(", r"np\.u?int\d{1,2}\((-?\d{1,20})\)"),  # np.int64(3)
    ("=", r",([ \n]{0,99})dtype=[\w.'<]{1,30}(?=\s{0,99}\))"),  # the dtype of an array
    ("(", r"(?:(?:np\.|numpy\.)?array|Board\.from_columns)\((\s{0,99}(?:\[[^()]*|\([^()]*\)\s*))\)"),
    ('"', r'\[FEN\s{1,99}"([^"\n]*)"\]'),  # the tag of a chess game
)
_ROW_OF_BOXES = re.compile(r"(?m)(?:^|(?<=[:=]))[ \t]*(?:\[ ?[^][\n] ?\] ?){3,}$")  # [Q][ ][ ]
_EXCEL_SEPARATOR = re.compile(r'(?i)"?sep=(.)"?[ \t,;]*(?=\n)')

#: Only this much of a line is searched for words.
LONGEST_TITLE = 500
#: "N = 8" or "8x8".
SIZE = re.compile(r"(?i)(?<![\w.])(?:n\s*[=:]\s*([0-9]{1,18})|([0-9]{1,18})\s*x\s*\2)(?!\.?\d)")
#: "1)", "1:", "(1)" or "#1.", which can only be the number of an item in a list.
NUMBERING = r"(?:#?\d+\.?[):]|#\d+\.|\(\d+\))"
# A spreadsheet's #REF! or $3 stands where a row should, so it is no comment.
_COMMENT = re.compile(r"(?m)^[ \t]*(?:#(?![A-Z/0]+[!?])|[$%](?!\d)|//|```).*")
# Two letters make a word, and so does one Chinese, Japanese or Korean character.
_WORD = re.compile(r"[^\W\d_]{2,}|(?=[^\W\d_])[\u2e80-\ud7ff]")
# Values, and the castling rights of FEN, are no words.
_VALUE = re.compile(r"(?i)(.)\1+|none|null|nil|nan?|inf|infinity|true|false|k?qk?q?")
# One sign three times or more, or the edge of a table, or nothing at all.
_RULING = re.compile(r"(?:[-=:]{3,}|~{3,}|\*{3,}|_{3,}|\.{3,}|#{3,}|\+[-=+]+\+)?")
_RULING_WITH_JOINTS = re.compile(r"(?=.*[-=+~])[-=_~+*.:]*")

_HUGE_DIGITS = 18
#: Stands for any number too long to be on a board.
HUGE: int = 10**_HUGE_DIGITS
# "1.000" is left out, as it is a thousand in much of the world.
_WHOLE = re.compile(r"([+-]?)([0-9]+)(?:\.(?!000$)0*)?")
_SCIENTIFIC = re.compile(r"(?i)-?[0-9](?:\.[0-9]{1,30})?e[+-]?0?[0-9]")

#: What may stand between two cells, or around one.
SEPARATORS = " \t\n,;|\"'`[](){}"
#: The separators that can have an empty cell between them.
DELIMITERS = ",;\t|"
#: A string in double or single quotes.
QUOTED = re.compile(r""""([^"\n]*)"|'([^'\n]*)'""")
BRACKET = re.compile(r"[\[\](){}]")
_TO_SPACES = str.maketrans(dict.fromkeys(SEPARATORS, " "))
_TO_NOTHING = str.maketrans(dict.fromkeys(SEPARATORS))
_STRING = re.compile(rf"""{QUOTED.pattern}|([^\s,;"']+)|["']""")
_LIST_START = re.compile(r"[ \t,;]*(?!\[\w+\] +\w)[\[({]")  # but not one marked cell, as in [A] B B
_BRACKET_OR_LINE_END = re.compile(r"[\[\](){}\n]")
_LIST_OR_BRACKET = re.compile(r"[\[({](?P<inside>[^\[\](){}]*)[\])}]|[\[\](){}]")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}


class Line(NamedTuple):
    """A line after its label, or the inside of a list that holds no list."""

    number: int
    text: str = ""
    #: How many lists it is in.
    depth: int = 0
    label: str = ""
    is_title: bool = False

    def matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        """Each match, after the number of the line where it starts."""
        number, position = self.number, 0
        for found in pattern.finditer(self.text):
            number, position = number + self.text.count("\n", position, found.start()), found.start()
            yield number, found

    def error(self, cause: str, offset: int = 0) -> ParseError:
        number = self.number + self.text.count("\n", 0, offset)
        return ParseError(f"line {number}: {cause}")

    def unexpected(self, expected: str, offset: int = 0) -> ParseError:
        if found := re.compile(r"\S[^\n]{0,60}").search(self.text, offset):
            return self.error(f"expected {expected}, not {arguments.shown(found[0].rstrip())}", found.start())
        return self.error(f"expected {expected}, but the text ends", len(self.text.rstrip()))


@contextmanager
def opened(path: str | os.PathLike[str], stream: BinaryIO | None = None) -> Iterator[str]:
    """The text of a file, or of a `stream` with that name. A ParseError in the block gets the name."""
    advice = ""
    try:
        with nullcontext(stream) if stream else open(arguments.path("path", path), "rb") as file:
            data = _bytes_of(file)
        text = decode(data)
        if "\0" in text or not (text.isascii() or data.endswith(text.encode())):
            advice = "; if the text looks right to you, save it as UTF-8"
        del data
        yield text
    except ParseError as error:
        raise ParseError(f"{os.fsdecode(path)}: {error}{advice}") from None


def _bytes_of(stream: BinaryIO) -> bytes:
    data = bytearray(stream.read(MEGABYTE))
    if data.startswith(_PACKED) or bytes(8) in data:
        raise Line(1).error("this is not a text file; save it as plain text or CSV, in UTF-8")
    while len(data) <= MAX_BYTES and (piece := stream.read(MEGABYTE)):
        data += piece
    if len(data) > MAX_BYTES:
        raise Line(1).error(f"the text is longer than the limit of {megabytes(MAX_BYTES)}")
    return bytes(data)


def plain(text: str) -> str:
    """Plain characters in place of those that editors and programs put in. The lines keep their numbers."""
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    for letter in [*"\v\f\x1c\x1d\x1e\x1f", *(() if text.isascii() else set(text) - set(" \t\n"))]:
        if letter in _PLAIN or letter.isspace():
            text = text.replace(letter, _PLAIN.get(letter, " "))
    if "\x1a" in text:  # the Windows `copy` command ends a file with Ctrl-Z
        text = text.rstrip().rstrip("\x1a")
    if named := _EXCEL_SEPARATOR.match(text):
        text = text[named.end() :].replace(named[1], named[1] if named[1] in " \t;" else ",")
    for sign, pattern in _WRAPPERS:
        text = re.sub(pattern, r"\1", text, flags=re.IGNORECASE) if sign in text else text
    if "][" in text or "] [" in text:
        text = _ROW_OF_BOXES.sub(lambda row: re.sub(r"\] ?\[|[][]", "|", row[0]), text)
    return text


def without_comments(text: str, is_row: Callable[[str], bool]) -> tuple[str, list[Line]]:
    """The text, and its comments. `is_row` tells a row that only starts like a comment."""
    found = Line(1, text).matches(_COMMENT) if any(sign in text for sign in "#$%/`") else ()
    if comments := [Line(number, match[0]) for number, match in found if not is_row(match[0].strip())]:
        text = _COMMENT.sub(lambda match: match[0] if is_row(match[0].strip()) else "", text)
    return text, comments


def has_word(text: str) -> bool:
    if all(_VALUE.fullmatch(word) for word in _WORD.findall(text, 0, LONGEST_TITLE)):
        return False
    # XOXX is a row of a grid: it has two letters, and one of them is rare.
    counts = Counter(filter(str.isalpha, text[:LONGEST_TITLE]))
    total = counts.total()
    return len(counts) > 2 or total < 4 or (len(counts) == 2 and 4 * min(counts.values()) > total)


def is_ruling(text: str, *, has_joints: bool = False) -> bool:
    """Whether a line looks as if it only divides others. With joints, `---+---` and `*---*` do too."""
    signs = characters(text) if text.isascii() else "?"  # which saves time on a large grid
    return bool(_RULING.fullmatch(signs) or (has_joints and _RULING_WITH_JOINTS.fullmatch(signs)))


def scan(
    text: str,
    is_title: Callable[[str], bool],
    label_of: Callable[[str, int], str],
    block: re.Pattern[str] | None = None,
    run: re.Pattern[str] | None = None,
) -> Iterator[Line]:
    """The lines and the titles. `label_of` is given a line and the number of labels so far.

    What `block` matches at the start of a line, or `run` at the end of one, is not cut.
    """
    if "\0" in text:
        raise Line(1, text).error("there is a NUL character here", text.index("\0"))
    text += "\n"
    start, number, labels = 0, 1, 0
    while start < len(text):
        end = text.index("\n", start)
        line = text[start:end]
        label = label_of(line, labels)
        labels += bool(label)
        if block and (found := block.match(text, start)):
            end = found.end()
            yield Line(number, found[0])
        elif label == line != "" or (not label and is_title(line.strip(" \t,;"))):
            yield Line(number, line.strip(" \t,;"), is_title=True)
        else:
            if SIZE.search(label):
                yield Line(number, label.strip(), is_title=True)
            if _LIST_START.match(line, len(label)):
                end = _end_of_lists(text, start + len(label))
                yield from _insides(Line(number, text[start + len(label) : end], label=label))
            else:
                yield Line(number, line[len(label) :], label=label)
        number += text.count("\n", start, end)
        while run and line and (found := run.match(text, end)):
            yield Line(number + 1, found[0][1:])
            number, end = number + found[0].count("\n"), found.end()
        start, number = end + 1, number + 1


def groups(lines: Iterable[Line]) -> Iterator[list[Line]]:
    """Each run of titles, and each run of other lines."""
    for are_titles, run in groupby(lines, lambda line: line.is_title):
        group = [*run]
        if are_titles and len(group) >= 3 and _are_like_a_grid([line.text for line in group]):
            raise group[0].error("these lines have the shape of a grid, but hold words in place of cells")
        yield group


def _are_like_a_grid(titles: list[str]) -> bool:
    """In the wrong code page, two symbols can turn into one letter, and so rows into words."""
    letters = Counter(re.findall(r"[^\0-\x7f]", "".join(titles)))
    widths = Counter(
        len(text) + sum("\xff" < each != "\ufffd" for each in text) for text in {*titles} if " " not in text
    )
    most = max(letters.values(), default=0)
    return most > max(len(titles), letters.total() / 3) or any(3 <= n <= widths[n] for n in widths)


def _end_of_lists(text: str, start: int) -> int:
    """The end of the first line after which no list is open."""
    depth = 0
    for found in _BRACKET_OR_LINE_END.finditer(text, start):
        if found[0] != "\n":
            depth += 1 if found[0] in _CLOSERS else -1
        elif depth <= 0:
            return found.start()
    return len(text) - 1


def _insides(lists: Line) -> Iterator[Line]:
    """A line for each innermost list. An empty line sets apart the lists that belong together."""
    closers: list[str] = []
    position = count = 0
    for count, (number, found) in enumerate(lists.matches(_LIST_OR_BRACKET), 1):  # noqa: B007
        _require_separators(lists, position, found.start())
        position, first, last, inside = found.end(), found[0][0], found[0][-1], found["inside"]
        if first in _CLOSERS:
            closers.append(_CLOSERS[first])
        yield Line(number, inside or "", 0 if inside is None else len(closers), lists.label)
        if last not in _CLOSERS and (not closers or closers.pop() != last):
            raise lists.error(f"this {last} has no matching opening bracket", position)
    if closers:
        raise lists.unexpected(f"a closing {closers[-1]}", len(lists.text))
    _require_separators(lists, position, len(lists.text))
    if count > 1:
        yield Line(number, "")


def _require_separators(lists: Line, start: int, end: int) -> None:
    if stray := lists.text[start:end].lstrip(" \t\n,;"):
        raise lists.unexpected("a bracket", end - len(stray))


def words(text: str, most: int = -1) -> list[str]:
    """The cells, if something stands between them. After `most` cells, the rest is one."""
    return text.translate(_TO_SPACES).split(maxsplit=most)


def characters(text: str) -> str:
    """The cells, if each is one character."""
    return text.translate(_TO_NOTHING)


def fields(texts: Sequence[str], most: int = -1) -> list[list[str]]:
    """The cells of each row of a spreadsheet or a table with bars. A cell may be empty, or hold spaces."""
    sample = "".join(text[:LONGEST_TITLE] for text in texts[:100])
    mark = max(DELIMITERS, key=sample.count)
    if mark == "|" and all(re.fullmatch(r"\s*\|.*\|\s*", text) for text in texts if mark in text):  # a frame
        texts = [text.strip()[1:-1] for text in texts]
    return [[cell.strip(" \t\n\"'") for cell in text.split(mark, most)] for text in texts]


def whole_number(word: str) -> int | None:
    """The value of "7", "07", "7.0" or "7.000e+00"; None if it is no whole number."""
    if whole := _WHOLE.fullmatch(word):
        digits = whole[2].lstrip("0")
        return int(whole[1] + "0" + digits) if len(digits) < _HUGE_DIGITS else HUGE
    if _SCIENTIFIC.fullmatch(word) and float(word).is_integer():
        return int(float(word))
    return None


def strings(line: Line) -> Iterator[Line]:
    """Each word of a line, and the inside of each pair of quotes."""
    for number, found in line.matches(_STRING):
        if found.lastindex is None:
            raise Line(number).error("a quotation mark is not closed")
        yield line._replace(number=number, text=found[found.lastindex])
