"""The first stage: plain characters in place of those that editors and programs put in. Lines are kept."""

from __future__ import annotations

import re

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
_BOXES = dict.fromkeys(range(0x2500, 0x2571), "-") | dict.fromkeys(map(ord, "│┃║"), "|")
# A character without which there is no need to search, and a pattern whose group is all that is kept.
_WRAPPERS = (
    ("\x1b", r"\x1b\[[0-9;]{0,30}m()"),  # a terminal's colours
    ("(", r"np\.u?int\d{1,2}\((-?\d{1,20})\)"),  # np.int64(3)
    ("=", r",([ \n]{0,99})dtype=[\w.'<]{1,30}(?=\s{0,99}\))"),  # the dtype of an array
    ("(", r"(?:np\.array|array|Board\.from_columns)\((\s{0,99}(?:\[[^()]*|\([^()]*\)\s*))\)"),  # a repr
    ('"', r'\[FEN\s{1,99}"([^"\n]*)"\]'),  # the tag of a chess game
)
_ROW_OF_BOXES = re.compile(r"^[ \t]*(?:\[ ?[^][\n] ?\] ?){3,}$", re.MULTILINE)  # [Q][ ][ ]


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


def clean(text: str) -> str:
    text = plain_characters(text)
    for sign, pattern in _WRAPPERS:
        text = re.sub(pattern, r"\1", text, flags=re.IGNORECASE) if sign in text else text
    if "][" in text or "] [" in text:
        text = _ROW_OF_BOXES.sub(lambda row: re.sub(r"\] ?\[|[][]", "|", row[0]), text)
    return text if text.isascii() else text.translate(_BOXES)
