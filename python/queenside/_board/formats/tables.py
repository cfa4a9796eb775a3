"""The third stage, for grids: take off labels and rulings, and leave one character for each square."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from queenside._board.formats.numbers import whole_number
from queenside._board.formats.passage import Line, Passage
from queenside._support import arguments
from queenside._support.text import counted

WIDEST = arguments.MAX_PUZZLE_SIZE
TOO_LARGE = f"text with a character for each square can be at most {WIDEST:,} squares wide"
_TO_SPACES = str.maketrans(',;\t\n|"', "      ")
_DELIMITER = re.compile(r"[,;\t|]")
_ITEM = re.compile(r""""([^"\n]*)"|'([^'\n]*)'|([^\s,;"']+)|["']""")
_ROW_LABEL = re.compile(r'[ |"]*(\d{1,5}|[A-Za-z])(?![^\s,;|:")])"? *[,;\t:)]?')
_RULING_SYMBOLS = "-+=~*_.#:"
_WORDS = {"true": "1", "false": "0", "none": "0", "null": "0"}


def tables(passage: Passage, skipped: list[Line]) -> Iterator[list[Line]]:
    """The rows of each board. They need not make a square. Labels and spare rows go to `skipped`."""
    if passage.is_listed:
        rows = [row for each in passage.rows() for row in _rows_of_list(each)]
    else:
        rows = _without_rulings(_without_labels(list(passage.lines()), skipped), skipped)
    start = 0
    while start < len(rows):
        # A row of one symbol that could be a ruling is one, if it is to spare and is not inside a board.
        spare = not passage.is_listed and _is_one_symbol(rows[start].text)
        left, n = len(rows) - start, len(rows[min(start + 1, len(rows) - 1) if spare else start].text)
        if spare and (left > n or (start and left < n)):
            skipped.append(rows[start])
            start += 1
        else:
            yield rows[start : start + len(rows[start].text)]
            start += len(rows[start].text)


def _is_one_symbol(row: str) -> bool:
    return len(row) > 2 and row[0] in _RULING_SYMBOLS and not row.strip(row[0])


def _rows_of_list(inside: Line) -> Iterator[Line]:
    """A list holds the squares of one row, or else a string for each row."""
    if not re.search(r"""["']|[-._#Qq]{2}|[_#Qq][01]|[01][_#Qq]|(?<!\d)\.[01]""", inside.text[:99]):
        yield _squares(inside)
        return
    number, position, items = inside.number, 0, []
    for found in _ITEM.finditer(inside.text):
        if found.lastindex is None:
            raise inside.error("a quotation mark is not closed", found.start())
        number, position = number + inside.text.count("\n", position, found.start()), found.start()
        items.append(Line(number, found[found.lastindex]))
    first = items[0].text
    if len(first) != len(items) and (len(first.strip()) < 2 or (_one_square(first) and len(set(first)) > 1)):
        yield _squares(Line(inside.number, " ".join(item.text.strip() or "." for item in items)))
        return
    for item in items:
        yield _squares(
            item._replace(text=item.text.replace(" ", ".")) if len(item.text) == len(items) else item
        )


def _without_labels(lines: list[Line], skipped: list[Line]) -> list[Line]:
    rows: list[Line] = []
    for line in lines:
        words = line.text[:999].translate(_TO_SPACES).split(maxsplit=99)[:99]
        is_heading = len(words) > 2 and words[0] in ["0", "1", "a", "A"] and _is_run(words, (1,))
        (skipped if is_heading else rows).append(line)
    labels = {row.number: _ROW_LABEL.match(row.text) for row in rows if re.search(r"[^\W_]", row.text[:50])}
    names = [label[1] for label in labels.values() if label]
    if len(names) < max(3, len(labels)) or len(set(names[:3])) < 3 or not _is_run(names, (1, -1), names[0]):
        return rows
    texts = {number: label.string[label.end() :].rstrip(" ") for number, label in labels.items() if label}
    if all(text.endswith((f" {name}", f"|{name}")) for text, name in zip(texts.values(), names, strict=True)):
        texts = {number: text.rstrip(name) for (number, text), name in zip(texts.items(), names, strict=True)}
    return [Line(row.number, texts.get(row.number, row.text)) for row in rows]


def _is_run(words: list[str], steps: tuple[int, ...], restart: str = "") -> bool:
    """Whether the words are numbers or letters in order."""
    values = (int(word) if word.isdecimal() and len(word) < 6 else ord(word[0]) * len(word) for word in words)
    return all(
        b - a in steps or word == restart for (a, b), word in zip(pairwise(values), words[1:], strict=True)
    )


def _without_rulings(lines: list[Line], skipped: list[Line]) -> list[Line]:
    drawn = [line for line in lines if "Q" in line.text or line.text.strip(_RULING_SYMBOLS + ' \t,;|"')]
    drawn = drawn or [line for line in lines if len(set(line.text) - set(' \t,;|"')) > 1]
    drawn = drawn or [line for line in lines if re.fullmatch(r"[\s,;]*[^\s,;=~*+][^=~*+]*", line.text)]
    if not drawn:
        return []
    numbers, has_bars = {line.number for line in drawn}, all("|" in line.text for line in drawn)
    lines = [line for line in lines if not has_bars or "|" in line.text]
    if rows := _sheet(lines, drawn):
        return rows
    rows = [_squares(line) for line in drawn if line.text.strip(" \t,;")]
    widths = {len(row.text) + step for row in rows for step in (-1, 0, 1)}
    others = [
        _squares(line, strict=False)
        for line in lines
        if line.number not in numbers and line.text.strip(" \t,;|")
    ]
    fitting = [
        row for row in others if rows and len(row.text) == len(rows[0].text) and not row.text.strip("._-#")
    ]
    if others and (not rows or len(rows) + len(fitting) != len(rows[0].text)):
        used = "#" + "".join({symbol for row in rows for symbol in set(row.text)})
        fitting = [
            row
            for row in others
            if len(row.text) < 3 or (len(row.text) in widths and not row.text.strip(used))
        ]
        skipped += (row for row in set(others) - set(fitting) if row.text[0] in ".#")
    return sorted(rows + fitting)


def _sheet(lines: list[Line], drawn: list[Line]) -> list[Line]:
    """The rows of a spreadsheet or a ruled table, if an empty square is an empty cell in it."""
    symbols: set[str] = set()
    for line in drawn:
        symbols |= set(line.text[: 20 * WIDEST].replace("q", "Q")) - set(' \t,;|"#')
        if len(symbols) > 1 or symbols & set("._-0") or not _DELIMITER.search(line.text):
            return []
    is_boxed = all(re.fullmatch(r" *\|.*\| *", line.text) for line in drawn)
    rows, has_gap, is_indented = [], False, False
    for line in lines:
        if _DELIMITER.search(line.text) and not re.search(r"[-=_]{2}", line.text):
            cells = [cell.strip(' "') for cell in _DELIMITER.split(line.text, WIDEST + 2)]
            cells = cells[1:-1] if is_boxed else cells
            is_indented = is_indented or (any(cells) and not cells[0])
            has_gap = has_gap or (any(cells) and not all(cells))
            rows.append(_squares(Line(line.number, " ".join(cell or "." for cell in cells))))
    is_square = (
        all(len(row.text) == len(rows) for row in rows) and symbols <= {"Q"} and "|" not in lines[0].text
    )
    filled = [
        width
        for line in lines
        if (width := len(line.text.translate(_TO_SPACES).replace(" ", "").strip("=~")))
    ]
    is_padding = not is_indented and (not has_gap or set(filled) == {len(filled)} or symbols == {"1"})
    is_full = set(filled) == {len(rows)}
    return rows if is_square or not (is_padding or is_full) else []


def _squares(line: Line, strict: bool = True) -> Line:
    spaced = line.text.translate(_TO_SPACES).strip(" ")
    for step in (2, 3):  # evenly spaced symbols need no splitting
        row = spaced[::step]
        if " " not in row and 0 < len(row) == len(spaced) - spaced.count(" ") <= WIDEST:
            return Line(line.number, row)
    words = spaced.split(maxsplit=WIDEST)
    row = "".join(words)
    if len(words) > WIDEST or (len(words) == 1 and len(row) > WIDEST and strict):
        raise line.error(TOO_LARGE)
    if not row:
        raise line.error("this row has no squares")
    if len(row) > len(words) > 1:
        symbols = {word: _one_square(word) for word in dict.fromkeys(words)}
        if strict and (strays := [word for word, symbol in symbols.items() if not symbol]):
            raise not_a_square(line, strays[0])
        row = "".join(map(symbols.__getitem__, words)) or row
    return Line(line.number, row)


def _one_square(word: str) -> str:
    if len(word) == 1 or (len(set(word)) == 1 and not word.isalnum()):
        return word[0]
    if not word.isdigit() and (number := whole_number(word)) in (0, 1):  # as NumPy writes floats
        return str(number)
    return _WORDS.get(word.lower(), "Q" * (word == "_Q_"))


def not_a_square(line: Line, word: str) -> Exception:
    return line.error(
        f"{arguments.shown(word)} is not a square: use Q for a queen, . for empty and # for blocked"
    )


def require_square(rows: list[Line]) -> None:
    n = len(rows[0].text)
    for row in rows:
        if len(row.text) != n:
            raise row.error(f"this row has {counted(len(row.text), 'square')}, but the first has {n:,}")
    if len(rows) != n:
        raise rows[-1].error(
            f"the board ends after {counted(len(rows), 'row')}, but it has {counted(n, 'column')}"
        )
