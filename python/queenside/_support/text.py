"""Figures in plain words, and other people's text made safe and short."""

from __future__ import annotations

from collections.abc import Sequence

from queenside._native import MEGABYTE

_YEAR, _DAY, _HOUR = 31_557_600, 86_400, 3_600
#: From how many seconds a unit is used, its length, and its name.
_UNITS = (
    (2 * _YEAR, _YEAR, "years"),
    (2 * _DAY, _DAY, "days"),
    (2 * _HOUR, _HOUR, "h"),
    (180, 60, "min"),
    (1, 1, "s"),
    (1e-3, 1e-3, "ms"),
    (1e-6, 1e-6, "us"),
    (0, 1e-9, "ns"),
)
#: Harmless, and common in the names of folders that sites generate.
_ODD_SPACES = "\u00a0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u3000"


def counted(number: int, noun: str) -> str:
    """For example "1 queen" or "1,000 queens"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def figure(value: float, digits: int = 2) -> str:
    """`value` to so many significant digits, with no exponent."""
    rounded = float(f"{value:.{digits}g}")
    return f"{rounded:,.0f}" if rounded >= 10 ** (digits - 1) else f"{rounded:#.{digits}g}"


def duration(seconds: float, digits: int = 3) -> str:
    seconds = max(float(f"{seconds:.{digits}g}"), 0)
    length, unit = next((length, unit) for least, length, unit in _UNITS if seconds >= least)
    return f"{figure(seconds / length, digits)} {unit}"


def rough_duration(seconds: float) -> str:
    """For a clock that someone watches: whole seconds, or two digits of a longer unit."""
    return f"{seconds:.0f} s" if seconds < 180 else duration(seconds, 2)


def limit_in_seconds(seconds: float) -> str:
    return f"{seconds:g} s"


def megabytes(size: int) -> str:
    return f"{size / MEGABYTE:,.0f} MB" if size >= MEGABYTE or size == 0 else f"{size / MEGABYTE:.2g} MB"


def ranges(values: Sequence[int]) -> str:
    """Ascending numbers, as in "1, 4 to 9"."""
    groups: list[list[int]] = []
    for value in values:
        if groups and groups[-1][-1] == value - 1:
            groups[-1].append(value)
        else:
            groups.append([value])
    return ", ".join(
        f"{group[0]} to {group[-1]}" if len(group) > 2 else ", ".join(map(str, group)) for group in groups
    )


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would obey."""
    return "".join(
        letter if letter.isprintable() or letter in _ODD_SPACES else ascii(letter)[1:-1] for letter in text
    )


def printable_lines(text: str) -> list[str]:
    return [printable(line.rstrip("\r").expandtabs(4)) for line in text.split("\n")]


def clipped(text: str, most: int) -> str:
    """At most about `most` characters, from both ends: an error's cause may stand at either."""
    return text if len(text) <= most else f"{text[: most // 2]}...{text[-(most // 2) :]}"
