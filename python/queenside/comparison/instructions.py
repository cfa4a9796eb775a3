"""What the caller hands to the referee, and the referee to a worker."""

from __future__ import annotations

from dataclasses import dataclass

from queenside.comparison.contenders import Contender
from queenside.comparison.rows import Limits


@dataclass(frozen=True)
class Parcel:
    """A function, with the source of any notebook cell that it came from."""

    pickled: bytes
    sources: dict[str, list[str]]
    recursion_limit: int


@dataclass(frozen=True)
class Entry:
    contender: Contender
    code: Parcel | tuple[str, ...]  # a function, or the words of a command


@dataclass(frozen=True)
class Match:
    entries: list[Entry]
    sizes: tuple[int, ...]
    limits: Limits
    may_drop: bool
    caller: int
