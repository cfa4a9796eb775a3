"""Boards as text: all that a text holds, with an account of every line that is left out."""

from __future__ import annotations

import re
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

from queenside import ParseWarning
from queenside._board.formats import columns, csplib, fen, grid, passages, squares
from queenside._board.formats.choices import IF_A_TITLE, parts_in, with_meanings
from queenside._board.formats.passages import Meaning, Passage, lone_number
from queenside._board.square_set import Position
from queenside._support import arguments, cells
from queenside._support.cells import Line
from queenside._support.text import counted

_WRITERS: dict[str, Callable[[Position], str]] = {
    "grid": grid.write,
    "columns": columns.write,
    "leetcode": grid.write_list,
    "boj": columns.write_boj,
    "fen": fen.write,
    "csplib": csplib.write,
    "squares": squares.write,
}
FORMATS = tuple(_WRITERS)

_IF_A_COUNT = "for a count, write Total: before it"
_BLOCK = re.compile(f"{csplib.TEXT}|{columns.JSON}")
# A thousand lines with one number each are kept as one, because ten million would be costly.
_LONG_COLUMN = re.compile(r"(?:\n{1,3}[ \t]*(?:-1|None|0|[1-9][0-9]{0,7})[ \t,;]*(?=\n)){1000}")
_PIECE_LETTER = re.compile(r"[Qq](?<![\w./].)(?=[a-zA-Z]\d\d?(?![\w/]))")  # the Q of Qd1
# Titles that may be a part of a board, among boards that are written in a certain way.
_DAMAGED = {
    # "Solution 1: 0" above the other rows, two headings above one column, or a word for a value
    columns.VERTICAL: re.compile(
        r'(?i)[^\W\d]+ #?\d+:? +\d+|"?\w+"? ?[,;\t] ?"?\w+"?|row|empty|blank|missing|unknown|error|없음|빈칸'
        "|zero|one|two|three|four|five|six|seven|eight|nine|ten"
    ),
    # "about 0,1"
    "squares": re.compile(r".*\b\d\d?[,;\t] ?\d\d?"),
    # "Solution 1: 24" or "24ab3"
    columns.DIGITS: re.compile(r"(?:[^\W\d]+ )?#?\d+: \S*\d\S*|(?:[a-z]*\d){3}\w*"),
}


class Contents:
    """The boards of a text. `option` is how the user names a format, and `from_one` is as in `Passage`."""

    def __init__(
        self, text: str, format: str | None, option: str = "format=", from_one: bool = False
    ) -> None:
        if not isinstance(text, str):
            raise arguments.wrong_type("text", "a string", text)
        format = None if format is None else arguments.choice("format", format, FORMATS)
        text = _PIECE_LETTER.sub("", cells.plain(text))
        self._text, self.skipped = cells.without_comments(text, passages.is_row)
        self._option, self._titles, self._parts = option, list[Line](), list[Passage]()
        self._numbers: list[tuple[Line, int]] = []  # each with how many parts come before it
        self.meanings, self.warnings = list[Meaning](), list[str]()
        found = [*self._passages(format, from_one)]
        if not found and self._titles:
            last = self._titles[-1]
            raise last.error(f"{arguments.shown(last.text)} is not a board in any format, and none follows")
        if not found:
            raise Line(1).error("there is no board here: the text is empty or has only comments and rulings")
        for part in (part for passage in found for part in parts_in(passage)):
            if isinstance(part, Line):
                self._numbers.append((part, len(self._parts)))
            else:
                self._parts.append(part)
        if not self._parts:  # with nothing to count, a number is a board
            self._parts.append(with_meanings(found[0]))
            self._numbers = [(line, 1) for line, _ in self._numbers[1:]]

    def boards(self, hints: Sequence[Callable[[Meaning], bool]] = ()) -> list[tuple[int, Position, str]]:
        """Each board, between its first line and its format. This fills in the account of the text."""
        self._question_titles([part.meanings[0] for part in self._parts])
        self.meanings = [self._decided(part, hints) for part in self._parts]
        boards = [(*board, meaning.format) for meaning in self.meanings for board in meaning.boards]
        self._question_numbers(len(boards))
        self.skipped += [*self._titles, *(line for meaning in self.meanings for line in meaning.skipped)]
        return boards

    def only_board(self) -> tuple[Position, str]:
        """The one board, and its format. It may be shown again in other formats."""
        if not (found := self.boards()):
            raise Line(1).error("there is no board here: the text says that there is no solution")
        if len({board.key for _, board, _ in found}) > 1 or len({name for *_, name in found}) < len(found):
            advice = "use parse_all or read_all" if self._option == "format=" else "give only one"
            raise Line(found[1][0]).error(f"a second board starts here; {advice}")
        return found[-1][1:]

    def answers(self, puzzle: Position | None) -> list[tuple[int, Position, str]]:
        """Of two meanings, an answer has the one that fits the puzzle or the others, or that has a queen."""
        sure = [part.meanings[0] for part in self._parts if len(_distinct(part.meanings)) == 1]
        sizes = {puzzle.n} if puzzle else {n for meaning in sure for n in meaning.sizes}
        ways, given = {(each.format, each.how) for each in sure}, puzzle.queens if puzzle else ()
        hints: list[Callable[[Meaning], bool]] = [
            lambda meaning: meaning.sizes <= sizes,
            lambda meaning: all(square in board.queens for _, board in meaning.boards for square in given),
            lambda meaning: (meaning.format, meaning.how) in ways,
            lambda meaning: all(board.queens for _, board in meaning.boards),
        ]
        return self.boards(hints)

    def _passages(self, format: str | None, from_one: bool) -> Iterator[Passage]:
        title, size, heading = None, None, ""
        scanned = cells.scan(self._text, passages.is_title, passages.label_of, _BLOCK, _LONG_COLUMN)
        for lines in cells.groups(scanned):
            if lines[0].is_title:
                self._titles += lines
                headings = [line.text for line in lines if squares.HEADING.search(line.text)]
                heading = "\n".join(headings) or heading
                for line in lines:
                    if stated := cells.SIZE.search(line.text):
                        title, size = line, int(stated[1] or stated[2])
            elif (passage := Passage(lines, title, size, heading, format, from_one)).data:
                yield passage
                title = size = None

    def _decided(self, passage: Passage, hints: Sequence[Callable[[Meaning], bool]]) -> Meaning:
        meanings = _distinct(passage.meanings)
        if passage.title and (sizes := meanings[0].sizes - {passage.size}):
            cause = f"the title gives the size {passage.size}, but the board has size {min(sizes)}"
            raise passage.title.error(f"{cause}; correct the title, or start it with //")
        for fits in hints if len(meanings) > 1 else ():
            meanings = [*filter(fits, meanings)] or meanings
        if len(meanings) > 1:
            written = [each for each in passage.meanings if self._is_as_written(each, passage)]
            # `check` must not call an answer wrong that may well be right.
            if not written or (hints and any(map(_is_whole, meanings)) and not _is_whole(written[0])):
                ways = (f"{each} ({each.boards[0][1]!r}: {self._remedy(each, passage)})" for each in meanings)
                raise passage.data[0].error(f"the text is ambiguous: it can be {', or '.join(ways)}")
            meanings = written
        return meanings[0]

    @cached_property
    def _lines(self) -> list[str]:
        return self._text.split("\n")

    def _is_as_written(self, meaning: Meaning, passage: Passage) -> bool:
        """Whether the passage is what `write` makes of one board, apart from spaces and case."""
        given = [f"N = {passage.size}"] * (meaning.format == "squares")
        given += filter(str.strip, self._lines[passage.data[0].number - 1 : passage.data[-1].number])
        written = write(meaning.boards[0][1], meaning.format).split("\n")
        return [line.lower().split() for line in written] == [line.lower().split() for line in given]

    def _remedy(self, meaning: Meaning, passage: Passage) -> str:
        rivals, steps = [each for each in passage.meanings if each.keys != meaning.keys], []
        if meaning.remedy:
            steps, rivals = [meaning.remedy], [each for each in rivals if each.format != meaning.format]
        elif any(each.format == meaning.format and not each.remedy for each in rivals):
            steps.append(f"write N = {min(meaning.sizes)} on a line above it")
            rivals = [each for each in rivals if each.sizes == meaning.sizes]
        name = f'"{meaning.format}"' if self._option.endswith("=") else f" {meaning.format}"
        return " and ".join(steps + [f"give {self._option}{name}"] * bool(rivals))

    def _question_numbers(self, total: int) -> None:
        """A number alone on a line must be the size or the number of the next board, or a count."""
        for line, before in self._numbers:
            number, beside = lone_number(line) or 0, self.meanings[min(before, len(self.meanings) - 1)]
            n, is_last = min(beside.sizes, default=0), before == len(self.meanings)
            self.skipped.append(line)
            if not is_last and number not in (n, before + 1, n if before else total):
                raise line.error(f"the size is given as {number:,}, but the board has size {n:,}")
            if is_last and number != total:  # a solver may count more solutions than it prints
                digits, boards = line.text.strip(" \t,;"), counted(total, "board")
                may_be_column = number <= n + 1 and beside.format in ("columns", "boj", "squares")
                if may_be_column or {columns.VERTICAL, columns.DIGITS} & {*beside.how} or len(digits) >= n:
                    raise line.error(f"'{number}' may be a count, or a piece of a board; {_IF_A_COUNT}")
                self.warnings.append(f"line {line.number} was skipped as a count, but the text has {boards}")

    def _question_titles(self, meanings: list[Meaning]) -> None:
        """Whether a line is only a title or a count can depend on how the boards are written."""
        ways = {way for meaning in meanings for way in (meaning.format, *meaning.how)}
        signs = [sign for way, sign in _DAMAGED.items() if way in ways]
        for line in self._titles:
            if any(sign.fullmatch(line.text) for sign in signs):
                raise line.error(f"{arguments.shown(line.text)} may hold data, but {IF_A_TITLE}")
        in_digits = [each.boards[0][0] for each in meanings if columns.DIGITS in each.how]
        if 0 < len(in_digits) < len(meanings):
            raise Line(in_digits[0]).error(f"this may be a count, or columns that need spaces; {_IF_A_COUNT}")


def _distinct(meanings: Sequence[Meaning]) -> list[Meaning]:
    keys = [meaning.keys for meaning in meanings]
    return [meaning for index, meaning in enumerate(meanings) if keys[index] not in keys[:index]]


def _is_whole(meaning: Meaning) -> bool:
    """Whether each row and each column has one queen."""
    sets = (each for _, (queens, _) in meaning.boards for each in (queens, queens.turned(True, False, False)))
    return all(len(queens) == queens.n > 0 and queens.shared_row() is None for queens in sets)


def parse(text: str, format: str | None, *, is_one: bool) -> list[Position]:
    """For a method of `Board`. A warning points at the line that called the method."""
    contents = Contents(text, format)
    boards = [contents.only_board()[0]] if is_one else [board for _, board, _ in contents.boards()]
    for warning in contents.warnings[:1]:
        warnings.warn(warning, ParseWarning, stacklevel=3)
    return boards


def write(board: Position, format: str) -> str:
    name = arguments.choice("format", format, FORMATS)
    try:
        if name not in ("grid", "leetcode", "csplib") and board.blocked:
            raise arguments.bad_value("it has blocked squares")
        if name in ("grid", "fen") and not board.n:
            raise arguments.bad_value("it has no squares")
        return _WRITERS[name](board)
    except ValueError as error:
        if not arguments.is_bad_input(error):
            raise
        raise arguments.bad_value(f"the {name} format cannot hold this board: {error}") from None
