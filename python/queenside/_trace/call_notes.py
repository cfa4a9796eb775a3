"""What `watch` adds to the steps of a function's calls, for the player."""

from __future__ import annotations

from typing import NamedTuple

from queenside._trace.annotation import Variables


class CallNotes(NamedTuple):
    """`calls` and `variables` have an entry for each step. All of the text may be a user's."""

    #: The call that was watched, such as "fib(5)".
    title: str
    #: What became of it, such as "returns 5".
    outcome: str
    #: Each file's name, and the lines to show from it with their numbers.
    sources: tuple[tuple[str, tuple[tuple[int, str], ...]], ...]
    #: For each call in order: its function's name, its arguments, and the index of its file.
    signatures: tuple[tuple[str, tuple[str, ...], int], ...]
    #: The index of the step's call in `signatures`.
    calls: tuple[int, ...]
    variables: tuple[Variables, ...]
    notices: tuple[str, ...]
