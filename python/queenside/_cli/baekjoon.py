"""The protocol of Baekjoon problem 9663: N on standard input, the count alone on standard output."""

from __future__ import annotations

import sys

from queenside._cli import status
from queenside._native import MEGABYTE, decode
from queenside._search.count import count
from queenside._support import arguments

MAX_INPUT_BYTES = MEGABYTE
# A byte-order mark, a zero-width space from a web page, and the Ctrl-Z that ends some Windows files.
_INVISIBLE = str.maketrans("\ufeff\u200b\x1a", "   ")
_WANTED = "the board size N on standard input, as in `echo 8 | queenside`"


def run() -> int:
    if sys.stdin is None or sys.stdin.isatty():
        raise arguments.bad_value(f"give {_WANTED}, or a command: see `queenside --help`")
    print(count(read_size(sys.stdin.buffer.read(MAX_INPUT_BYTES + 1))))
    return status.ANSWER


def read_size(data: bytes) -> int:
    if len(data) > MAX_INPUT_BYTES:
        raise arguments.bad_value(f"the input is too long: give only {_WANTED}")
    text = decode(data).translate(_INVISIBLE).strip()
    if len(text) > 2 and text[0] == text[-1] and text[0] in "\"'":
        text = text[1:-1].strip()  # `echo "8"` in cmd.exe keeps its quotes
    if not text:
        raise arguments.bad_value(f"the input is empty: give {_WANTED}")
    if "\0" in text or "\ufffd" in text:
        cause = f"the input {arguments.shown(text)} cannot be read as a number"
        raise arguments.bad_value(f"{cause}; if it looks right to you, save it as UTF-8")
    if len(text.split()) > 1:
        raise arguments.bad_value(f"the input must be one number, N, not {arguments.shown(text)}")
    digits = text[1:] if text[0] in "+-" else text
    if not digits.isdecimal() or len(digits) > 100:
        limit = arguments.MAX_COUNT_SIZE
        raise arguments.bad_value(f"N must be a whole number from 0 to {limit}, not {arguments.shown(text)}")
    return arguments.integer("N", int(text), 0, arguments.MAX_COUNT_SIZE)
