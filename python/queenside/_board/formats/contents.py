"""All that a text holds: the readings of each passage, and an account of every line that is left out."""

from __future__ import annotations

from dataclasses import dataclass, field

from queenside import ParseError
from queenside._board.formats import prose, records, surroundings
from queenside._board.formats.cleaning import clean
from queenside._board.formats.passage import Line, Passage
from queenside._board.formats.readings import Choice, choice_of
from queenside._support import arguments


@dataclass
class Contents:
    choices: list[Choice] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    #: What a reader may pass over with a warning, but a check may not.
    faults: list[str] = field(default_factory=list)


def find(text: str, format: str | None, *, from_one: bool = False) -> Contents:
    """`from_one` says that a line of columns with no 0 counts from 1, as Baekjoon's answers do."""
    if not isinstance(text, str):
        raise arguments.wrong_type("text", "a string", text)
    text = clean(text)
    if (record := records.read(text)) and format in (None, record.format):
        return Contents([Choice([record])])
    outline = surroundings.outline(text)
    contents = Contents(skipped=outline.comments + outline.prose)
    passages = [each for each in outline.passages if not each.is_ruling] or outline.passages
    for passage in passages:
        passage.from_one = from_one
        _add(contents, passage, format)
    if not contents.choices:
        raise ParseError(contents.faults[0]) if contents.faults else _no_board(outline.prose)
    _question_prose(contents, outline.prose)
    return contents


def _add(contents: Contents, passage: Passage, format: str | None) -> None:
    try:
        choice = choice_of(passage, format)
    except ParseError as error:
        if not passage.is_labelled:
            raise
        # It may be only a title, such as "Weeks: 7 8 9 10".
        contents.faults.append(str(error))
        contents.skipped += passage.lines()
        return
    contents.choices.append(choice)
    if passage.title and (sizes := choice.usual.sizes - {passage.size}):
        mismatch = passage.title.error(
            f"the title gives the size {passage.size}, but the board has size {min(sizes)}"
        )
        if prose.is_size(passage.title.text):
            raise mismatch
        contents.faults.append(str(mismatch))


def _no_board(lines: list[Line]) -> ParseError:
    if not lines:
        return ParseError("line 1: there is no board here: the text is empty or has only comments")
    last = lines[-1]
    return last.error(f"{arguments.shown(last.text)} is not a board in any format, and no board follows it")


def _question_prose(contents: Contents, lines: list[Line]) -> None:
    has_column = any(choice.usual.is_vertical for choice in contents.choices)
    for line in lines:
        note = f"line {line.number}: {arguments.shown(line.text)} may hold data, but is not a board"
        if prose.may_hold_data(line.text) or (has_column and prose.FIRST_OF_COLUMN.fullmatch(line.text)):
            contents.faults.append(note)
        elif has_column and line.text.isalpha():  # with one number a line, a word alone may stand for a row
            contents.doubts.append(note)
