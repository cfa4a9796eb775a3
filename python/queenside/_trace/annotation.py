"""What `explain` adds to the steps of a user's own search, for the player."""

from __future__ import annotations

from typing import Literal, NamedTuple

from queenside._board.square_set import Square

#: Names and values, each already as short text.
Variables = tuple[tuple[str, str], ...]


class Annotation(NamedTuple):
    """`lines` and `variables` have an entry for each step. All of the text may be a user's."""

    #: The name of the file or function.
    title: str
    #: The lines to show, each with its number. There may be gaps between the numbers.
    source: tuple[tuple[int, str], ...]
    lines: tuple[int | None, ...]
    variables: tuple[Variables, ...]
    #: What one level of the tree chooses a square from.
    level: Literal["row", "column", "cell"]
    #: The verdict and the advice, as sentences.
    notices: tuple[str, ...]
    #: The lines to look at, likeliest first.
    suspects: tuple[int, ...] = ()
    #: The square that the mistake is about. It need not be that of a step, if it was never tried.
    square: Square | None = None
    #: The queen that attacks that square, or the one that has gone and left a mark on it.
    queen: Square | None = None
