"""Figures in plain words, and other people's text made to fit."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from queenside.comparison.rows import MEGABYTE
from queenside.wording import printable

#: Timings that differ by less than this are within a busy machine's noise.
SAME_SPEED = 1.15

_UNITS = (
    (2 * 31_557_600, 31_557_600, "years"),
    (2 * 86_400, 86_400, "days"),
    (7_200, 3_600, "h"),
    (180, 60, "min"),
    (1, 1, "s"),
    (1e-3, 1e-3, "ms"),
    (1e-6, 1e-6, "us"),
    (0, 1e-9, "ns"),
)


def figure(value: float, digits: int = 2) -> str:
    """`value` to so many significant digits, with no exponent."""
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:,.0f}" if rounded >= 10 ** (digits - 1) else f"{rounded:#.{digits}g}"


def duration(seconds: float, digits: int = 3) -> str:
    seconds = max(float(f"{seconds:.{digits}g}"), 0)
    size, unit = next((size, unit) for least, size, unit in _UNITS if seconds >= least)
    return f"{figure(seconds / size, digits)} {unit}"


def time_limit(seconds: float) -> str:
    return f"{seconds:g} s"


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,.0f} MB" if size >= MEGABYTE or size == 0 else f"{size / MEGABYTE:.2g} MB"


def speed(ratio: float) -> str:
    """How fast one thing is, when the other takes `ratio` times as long."""
    if 1 / SAME_SPEED < ratio < SAME_SPEED:
        return "about as fast"
    return f"{figure(ratio)} times as fast" if ratio > 1 else f"{figure(1 / ratio)} times as slow"


def sizes(values: Sequence[int]) -> str:
    """Ascending sizes, as in "1, 4 to 9"."""
    runs: list[list[int]] = []
    for value in values:
        if runs and runs[-1][-1] == value - 1:
            runs[-1].append(value)
        else:
            runs.append([value])
    return ", ".join(f"{run[0]} to {run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs)


def lines(text: str) -> list[str]:
    return [printable(line.rstrip("\r").expandtabs(4)) for line in text.split("\n")]


def clipped(text: str, most: int) -> str:
    """At most about `most` characters, from both ends: an error's cause may stand at either."""
    return text if len(text) <= most else f"{text[: most // 2]}...{text[-(most // 2) :]}"


def width(text: str) -> int:
    """The columns that `text` fills in a terminal, where Hangul takes two."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))
