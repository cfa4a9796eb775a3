"""Checks of arguments: a wrong type is a TypeError, and a wrong value a ValueError."""

from __future__ import annotations

import operator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

MAX_COUNT_SIZE = 30
MAX_LIST_SIZE = 64
MAX_PUZZLE_SIZE = 10_000
MAX_BOARD_SIZE = 10_000_000
MAX_BLOCKED = 10_000_000
MAX_TRACE_STEPS = 1_000_000
MAX_THREADS = 1_024


def shown(value: object) -> str:
    """A caller's value, short enough for a one-line message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = repr(value[:60] if isinstance(value, str) else value)
    return text if len(text) <= 50 else text[:47] + "..."


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")


def _is_bool(value: object) -> bool:
    # NumPy's own bool is no subclass of Python's.
    return type(value).__name__ in ("bool", "bool_")


def integer(name: str, value: object, low: int, high: int, expected: str = "an integer") -> int:
    if type(value) is not int:
        if _is_bool(value):
            raise wrong_type(name, expected, value)
        try:
            value = operator.index(value)  # type: ignore[arg-type]
        except TypeError:
            raise wrong_type(name, expected, value) from None
    if not low <= value <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}, not {shown(value)}")
    return value


def flag(name: str, value: object) -> bool:
    if value is True or value is False or _is_bool(value):
        return bool(value)
    raise wrong_type(name, "True or False", value)


def choice(name: str, value: object, allowed: Sequence[str]) -> str:
    if not isinstance(value, str):
        raise wrong_type(name, "a string", value)
    if value not in allowed:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, allowed))}, not {shown(value)}")
    return value


def seconds(name: str, value: object) -> float:
    """A length of time above zero; infinity is allowed."""
    from numbers import Real

    if _is_bool(value) or not isinstance(value, Real):
        raise wrong_type(name, "a number of seconds", value)
    if value <= 0 or value != value:
        raise ValueError(f"{name} must be more than 0 seconds, not {shown(value)}")
    try:
        return float(value)
    except OverflowError:
        return float("inf")


def threads(value: object) -> int | None:
    """A number of threads, or None for every core."""
    return None if value is None else integer("threads", value, 1, MAX_THREADS)


def seed(value: object) -> int | None:
    return None if value is None else integer("seed", value, 0, 2**64 - 1)
