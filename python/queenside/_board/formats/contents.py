"""All that a text holds: the readings of each passage, and an account of every line that is left out."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from queenside import ParseError
from queenside._board.formats import columns, scanning, squares, words
from queenside._board.formats.choices import Choice, choice_of, parts_of
from queenside._board.formats.cleaning import clean
from queenside._board.formats.numbers import lone_number
from queenside._board.formats.rows import Misfit, Passage, Row
from queenside._support import arguments
from queenside._support.text import counted

# Beside another format, a smaller board is more likely a piece of a damaged one.
_SMALLEST_PART = 4
# Words that may be a damaged board, among boards that are written in a certain way.
_DAMAGED = {
    # "Solution 1: 0", with the other rows below it
    columns.VERTICAL: re.compile(r"[^\W\d]+ #?\d+:? +\d+"),
    # "Solution 1: 24" or "24ab3"
    columns.DIGITS: re.compile(r"(?:[^\W\d]+ )?#?\d+: \S*\d\S*|(?:[a-z]*\d){3}\w*"),
}
_TWO_HEADINGS = re.compile(r'"?\w+"? ?[,;\t] ?"?\w+"?')
_COLUMN_FIRST = re.compile(r"\W*col\w*\W+row", re.IGNORECASE)


@dataclass
class Contents:
    choices: list[Choice] = field(default_factory=list)
    skipped: list[Row] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    #: What a reader may pass over with a warning, but a check may not.
    faults: list[str] = field(default_factory=list)
    #: The numbers of the lines that have words before a board.
    captions: set[int] = field(default_factory=set)


def find(text: str, format: str | None, *, from_one: bool = False) -> Contents:
    """`from_one` says that a line of columns with no 0 counts from 1, as Baekjoon's answers do."""
    passages, titles, comments = scanning.outline(clean(text))
    contents = Contents(skipped=comments + titles)
    numbers: list[tuple[Row, int]] = []  # each with how many choices come before it
    for passage in passages:
        passage.from_one = from_one
        contents.captions |= {row.line for row in passage.data if row.has_words}
        for part in _read(passage, format):
            if isinstance(part, Row):
                numbers.append((part, len(contents.choices)))
            elif isinstance(part, Misfit):
                contents.faults.append(str(part))
            else:
                contents.choices.append(part)
                _question_size(contents, passage, part)
    if numbers and not contents.choices and not contents.faults:  # with nothing to count, it is a board
        contents.choices.append(choice_of(passages[0], format))
        _question_size(contents, passages[0], contents.choices[0])
        numbers = [(row, 1) for row, _ in numbers[1:]]
    if not contents.choices:
        raise ParseError(contents.faults[0]) if contents.faults else _no_board(titles)
    _question_numbers(contents, numbers)
    _question_titles(contents, titles)
    return contents


def _read(passage: Passage, format: str | None) -> list[Choice | Row | Misfit]:
    """The parts of a passage. A Row is a number alone, and a Misfit is why a line with words is no board."""
    first, *others = passage.data
    is_number = not others and lone_number(first) is not None
    if is_number and len(first.text.strip()) < _SMALLEST_PART:
        return [first]
    try:
        return [choice_of(passage, format)]
    except Misfit as error:
        if is_number:
            return [first]
        if first.has_words and not others:
            return [Misfit(error.line, f"this line may hold data, but is not a board: {error.cause}")]
        if len(parts := parts_of(passage)) < 2:
            raise
        try:
            found = [each for part in parts for each in _read(part, format)]
        except Misfit as other:
            # Half a pair looks like a number between two boards, unless the text starts with a size.
            if error.cause.startswith(squares.HALF_A_PAIR) and (lone_number(first) or 0) < 2:
                raise error from None
            # The reader that got further has the better reason.
            raise max(error, other, key=lambda each: each.line) from None
        captions = {row.line for row in passage.data if row.has_words}
        boards = [board for each in found if isinstance(each, Choice) for board in each.usual.boards]
        if len(boards) > 1 and any(
            board.n < _SMALLEST_PART and line not in captions for line, board in boards
        ):
            raise
        return found


def _no_board(titles: list[Row]) -> Misfit:
    if not titles:
        return Misfit(1, "there is no board here: the text is empty or has only comments and rulings")
    last = titles[-1]
    return last.error(f"{arguments.shown(last.text)} is not a board in any format, and no board follows it")


def _question_size(contents: Contents, passage: Passage, choice: Choice) -> None:
    if passage.title and (sizes := choice.usual.sizes - {passage.size}):
        cause = f"the title gives the size {passage.size}, but the board has size {min(sizes)}"
        if words.is_size(passage.title.text):
            raise passage.title.error(cause)
        contents.faults.append(str(passage.title.error(cause)))


def _question_numbers(contents: Contents, numbers: list[tuple[Row, int]]) -> None:
    """A number alone on a line must be the size or the number of the next board, or a count of solutions."""
    readings = [choice.usual for choice in contents.choices]
    total = sum(len(reading.boards) for reading in readings)
    for row, before in numbers:
        number, beside = lone_number(row) or 0, readings[min(before, len(readings) - 1)]
        n, is_last = min(beside.sizes, default=0), before == len(readings)
        contents.skipped.append(row)
        if (is_last or not before) and number == total:
            continue
        if not is_last and number not in (n, before + 1):
            raise row.error(f"the size is given as {number:,}, but the board has size {n:,}")
        if is_last:  # a solver may count more solutions than it prints
            digits, boards = row.text.strip(" \t,;"), counted(total, "board")
            error = row.error(f"{arguments.shown(digits)} may be a count, but the text has {boards}")
            if {columns.VERTICAL, columns.DIGITS} & {*beside.how} or len(digits) >= n:  # or a damaged board
                raise error
            contents.doubts.append(str(error))


def _question_titles(contents: Contents, titles: list[Row]) -> None:
    """Whether a line of words is only a title can depend on how the boards are written."""
    ways = {way for choice in contents.choices for way in (choice.usual.format, *choice.usual.how)}
    for line, text, *_ in titles:
        note = f"line {line}: {arguments.shown(text)} may hold data, but is not a board"
        if any(way in ways and sign.fullmatch(text) for way, sign in _DAMAGED.items()):
            contents.faults.append(note)
        elif columns.VERTICAL in ways and text.isalpha():
            contents.doubts.append(note)
        elif columns.VERTICAL in ways and _TWO_HEADINGS.fullmatch(text):
            contents.doubts.append(f"line {line} has two headings, but each line below it has one number")
        elif "squares" in ways and _COLUMN_FIRST.match(text):
            contents.doubts.append(f"line {line} names the column first, but a pair is read as (row, column)")
