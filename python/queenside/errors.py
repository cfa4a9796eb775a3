"""The errors that queenside adds to Python's own."""


class ParseError(ValueError):
    """Text that cannot be read as a board. The message names the line and the cause.

    >>> import queenside as qs
    >>> try:
    ...     qs.Board.parse("Q..\\n.Q")
    ... except qs.ParseError:
    ...     print("not a board")
    not a board
    """

    __module__ = "queenside"


class CheckpointError(Exception):
    """A checkpoint that cannot be used: damaged, in use, too new, or for another problem.

    >>> import queenside as qs
    >>> try:
    ...     qs.audit(qs.__file__)
    ... except qs.CheckpointError:
    ...     print("not a checkpoint")
    not a checkpoint
    """

    __module__ = "queenside"
