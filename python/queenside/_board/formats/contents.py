"""All that a text holds: the readings of each passage, and an account of every line that is left out."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from queenside import ParseError
from queenside._board.formats import records, surroundings
from queenside._board.formats.cleaning import clean
from queenside._board.formats.passage import Line, Passage, Reading
from queenside._board.formats.readings import READERS, readings_of
from queenside._support import arguments

_LIKE_DATA = re.compile(r"(?:\b\d+[\s,;]+){2}\d|\d, ?\d+[\])]|[.Q]{4}(?<!\.{4})|(?:[.Q] ){3}[.Q]")


@dataclass
class Contents:
    """All that a text holds. Each of `choices` has the fair readings of one passage, the usual one first."""

    choices: list[list[Reading]] = field(default_factory=list)
    skipped: list[Line] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    #: What a reader may pass over with a warning, but a check may not.
    faults: list[str] = field(default_factory=list)
    #: The choices with no usual reading, and those from lines such as "Answer: 1 3 0 2".
    ambiguous: list[list[Reading]] = field(default_factory=list)
    labelled: set[int] = field(default_factory=set)


def find(text: str, format: str | None, *, from_one: bool = False) -> Contents:
    """`from_one` says that a line of columns with no 0 counts from 1, as Baekjoon's answers do."""
    if not isinstance(text, str):
        raise arguments.wrong_type("text", "a string", text)
    names = [*READERS] if format is None else [format]
    text, contents = clean(text), Contents()
    if (record := records.read(text)) and record.format in names:
        return Contents([[record]])
    prose: list[Line] = []
    passages = list(surroundings.passages(text, prose, contents.skipped))
    passages = [each for each in passages if each.is_listed or each.head or _is_grid(each)] or passages
    for passage in passages:
        passage.from_one = from_one
        _add(contents, passage, names + ["columns"] * (from_one and format == "boj"), len(passages) == 1)
    if not contents.choices:
        if contents.faults:
            raise ParseError(contents.faults[0])
        if last := max(prose + [each.whole for each in passages], default=None):
            raise last.error(
                f"{arguments.shown(last.text.strip())} is not a board in any format, and no board follows it"
            )
        raise ParseError("line 1: there is no board here: the text is empty or has only comments")
    # Next to one number a line, a word alone may stand for a row.
    edges = {
        number + step
        for each, *_ in contents.choices
        if "a line" in each.how
        for number, board in each.boards
        for step in range(-1, board.n + 1, board.n + 1)
    }
    for line in prose:
        if _LIKE_DATA.search(line.text) or (line.number in edges and line.text.isalpha()):
            contents.doubts.append(
                f"line {line.number}: {arguments.shown(line.text)} may hold data, but was skipped"
            )
    contents.skipped += prose
    return contents


def _is_grid(passage: Passage) -> bool:
    """Lines that all look like rulings are a board with no queens if there are enough of them."""
    widths = [width for line in passage.lines() if (width := len(re.sub(r"[\s,;|=~]", "", line.text)))]
    return len(widths) > 2 or set(widths) == {len(widths)}


def _add(contents: Contents, passage: Passage, names: Sequence[str], is_alone: bool) -> None:
    whole = passage.whole
    if not is_alone and (lone := _lone_number(passage)):
        contents.skipped.append(lone)
        contents.doubts.append(
            f"line {lone.number}: the number {lone.text} belongs to no board, and was skipped"
        )
        return
    try:
        choice, is_ambiguous = readings_of(passage, names)
    except ParseError as error:
        if passage.labelled:
            is_long = len(re.findall(r"\d+|Q", whole.text)) > 3 or "Q" in whole.text
            (contents.faults if is_long else contents.doubts).append(
                f"{error}, so it was skipped" if not is_alone else str(error)
            )
            contents.skipped += passage.lines()
        elif not _add_parts(contents, passage, names):
            raise
        return
    if passage.labelled and not is_alone and choice[0].boards[0][1].n < 4:  # as in "Puzzle (1, 1)"
        contents.skipped += passage.lines()
        return
    if passage.labelled:
        contents.labelled.add(len(contents.choices))
    # A size after a board, as in "Total for N = 4: 2", may be about that board and not the next.
    sizes = {board.n for _, board in choice[0].boards} - {passage.size}
    if (
        passage.title
        and sizes
        and not (contents.choices and contents.choices[-1][0].boards[-1][1].n == passage.size)
    ):
        mismatch = passage.title.error(
            f"the title gives the size {passage.size}, but the board has size {min(sizes)}"
        )
        if surroundings.SIZE.fullmatch(passage.title.text.strip('"')):
            raise mismatch
        contents.faults.append(str(mismatch))
    contents.choices.append(choice)
    contents.ambiguous += [choice] * is_ambiguous


def _lone_number(passage: Passage) -> Line | None:
    head = passage.head if not passage.is_listed else []
    word = head[0].text.strip(" \t,;") if len(head) == 1 else ""
    is_lone = re.fullmatch(r"[0-9]{1,30}(\.[0-9]+)?", word) and not (
        3 < len(set(word)) == len(word) >= int(max(word).replace(".", "0"))
    )
    return Line(head[0].number, word) if is_lone and len(list(passage.lines())) < 4 else None


def _add_parts(contents: Contents, passage: Passage, names: Sequence[str]) -> bool:
    """Whether the passage can be read as several of different kinds."""
    if passage.whole.text.count("\n") > 999_999 or (
        not passage.is_listed and passage.is_vertical and _is_number(passage.head[1])
    ):
        return False
    parts = [
        part
        for part in surroundings.parts(passage)
        if part.is_listed or _is_grid(part) or part.whole.text.strip("-=*~_+ \n")
    ]
    inner = Contents()
    try:
        for part in parts if len(parts) > 1 else ():
            _add(inner, part, names, False)
    except ParseError:
        return False
    boards = [board for choice in inner.choices for _, board in choice[0].boards]
    # A number above the boards must be their size, their count, or the number of the first.
    if (
        not boards
        or inner.ambiguous
        or ((first := _lone_number(parts[0])) and first.text not in (str(boards[0].n), str(len(boards)), "1"))
    ):
        return False
    for name in ("choices", "skipped", "doubts", "faults"):
        getattr(contents, name).extend(getattr(inner, name))
    return True


def _is_number(line: Line) -> bool:
    return bool(re.fullmatch(r"[\s,;]*(-?[1-9]\d*|0)[\s,;]*", line.text))
