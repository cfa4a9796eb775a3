"""`trace`: a search recorded step by step, which plays itself in a notebook."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, SupportsIndex, cast

from queenside import _native, problems
from queenside._board.board import Board
from queenside._pickles import pickled_by_public_name
from queenside._problem.problem import Problem
from queenside._search.methods import LOOKAHEAD_METHODS, TEXTBOOK_METHODS
from queenside._search.routing import size_for_board_method
from queenside._support import arguments
from queenside._support.type_aliases import StatsMethod
from queenside._support.waiting import finish
from queenside._trace import backtracking, ladder, user_rule
from queenside._trace.player.page import embedded, page, save_page
from queenside._trace.records import BoardSearch, ProblemSearch, Record, record_in, state_of
from queenside._trace.steps import KINDS, CallStep, Mistake, Step
from queenside._trace.summary import summary
from queenside._trace.user_rule import Rule

DEFAULT_LIMIT = 20_000
_ALL_METHODS: tuple[StatsMethod, ...] = (*TEXTBOOK_METHODS, *LOOKAHEAD_METHODS)


@pickled_by_public_name
class Trace:
    """A recorded search. A notebook shows it step by step in a player.

    `trace` makes one for a method, `watch` for the calls of any function, and `explain` for your solver.

    >>> import queenside as qs
    >>> qs.trace(4)
    <Trace of promising for n = 4: 78 steps, 16 placed, 44 pruned, 2 solutions>
    """

    __slots__ = ("_record",)

    _record: Record

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("a Trace is made by queenside.trace")

    @property
    def n(self) -> int:
        """The size of the board. For a `Problem`, it is the number of variables.

        It is None in a trace from `watch` or of `backtrack`.

        >>> import queenside as qs
        >>> qs.trace(4).n
        4
        """
        return cast("int", getattr(self._record, "n", None))

    @property
    def method(self) -> str | None:
        """The name of the method, or None for your own rule or code.

        >>> import queenside as qs
        >>> qs.trace(4).method
        'promising'
        """
        return getattr(self._record, "method", None)

    @property
    def steps(self) -> tuple[Step, ...]:
        """Each step's `kind`, `row` and `column`.

        The kind is "place", "prune", "backtrack" or "solution". A backtrack has the square of the
        queen that is removed. A solution has the square of the last queen.
        In a trace from `watch`, each step is a `CallStep`. For a `Problem`, a puzzle, a method that crosses
        values out, or `backtrack`, a step has `kind`, `variable`, `value`, `crossed_out` and `reason`.

        >>> import queenside as qs
        >>> [tuple(step) for step in qs.trace(4).steps[:4]]
        [('place', 0, 0), ('prune', 1, 0), ('prune', 1, 1), ('place', 1, 2)]
        """
        return cast("tuple[Step, ...]", self._record.steps)

    @property
    def truncated(self) -> bool:
        """Whether the search has more than `limit` steps, so that its end is missing.

        >>> import queenside as qs
        >>> qs.trace(8).truncated, qs.trace(9).truncated
        (False, True)
        """
        return self._record.truncated

    @property
    def mistake(self) -> Mistake | None:
        """The first step where your rule accepts an attacked square or rejects a safe one, or None.

        It has the step's `index` in `steps`, the `columns` that the rule was given, whether it
        `accepted` them, and a `message`. In a trace from `watch`, it is always None.

        >>> import queenside as qs
        >>> print(qs.trace(4, promising=lambda columns: columns[-1] not in columns[:-1]).mistake)
        At step 3, your rule accepts square (1, 1), but the queen on (0, 0) attacks it along a diagonal.
        """
        return getattr(self._record, "mistake", None)

    @property
    def result(self) -> Any:
        """What the function given to `watch` returned; for a generator, a list of what it yielded.

        It is None if the function raised an exception, and in a trace that is not from `watch`.

        >>> import queenside as qs
        >>> def fib(n):
        ...     return n if n < 2 else fib(n - 1) + fib(n - 2)
        >>> qs.watch(fib, 10).result
        55
        """
        return getattr(self._record, "result", None)

    @property
    def error(self) -> BaseException | None:
        """The exception that ended the function given to `watch`, or None.

        >>> import queenside as qs
        >>> def count_down(n):
        ...     return count_down(n - 1)
        >>> type(qs.watch(count_down, 3).error)
        <class 'RecursionError'>
        """
        return getattr(self._record, "error", None)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the player as one HTML page, which needs no network and no other file.

        For a picture, open the page and use its SVG or PNG button.

        >>> import pathlib, tempfile
        >>> import queenside as qs
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     page = pathlib.Path(folder, "four.html")
        ...     qs.trace(4).save(page)
        ...     page.read_text(encoding="utf-8").splitlines()[0]
        '<!doctype html>'
        """
        save_page(path, page(self._record))

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        return None, state_of(self._record)

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        self._record = record_in(state[1])

    def __repr__(self) -> str:
        return f"<Trace of {' '.join(summary(self._record)).removesuffix('.')}>"

    def _repr_html_(self) -> str:
        return embedded(self._record)


if TYPE_CHECKING:

    class CallTrace(Trace):
        """A `Trace` from `watch`, as a type checker should see it."""

        @property
        def n(self) -> None: ...  # type: ignore[override]
        @property
        def steps(self) -> tuple[CallStep, ...]: ...  # type: ignore[override]

else:
    CallTrace = Trace


def trace_of(record: Record) -> Trace:
    recorded = object.__new__(Trace)
    recorded._record = record
    return recorded


def record_of(recorded: Trace) -> Record:
    return recorded._record


def trace(
    n: SupportsIndex | Board | Problem | Iterator[tuple[Any, ...]],
    *,
    method: StatsMethod = "promising",
    promising: Rule | None = None,
    limit: int = DEFAULT_LIMIT,
) -> Trace:
    """Record the first `limit` steps of a search of a board size, a `Board` or a `Problem`.

    The methods of `PROBLEM_METHODS` take all three, and the other textbook methods an empty board.

    >>> import queenside as qs
    >>> qs.trace(4, method="bitmask")
    <Trace of bitmask for n = 4: 34 steps, 16 placed, 0 pruned, 2 solutions>
    >>> qs.trace(qs.problems.subset_sum([1, 2, 3], 3), method="forward_checking")
    <Trace of forward_checking for 3 variables: ... 2 solutions>

    It also takes what `backtrack` returns, and records that search from its start.

    >>> qs.trace(qs.backtrack(lambda chosen: "ab", lambda chosen: True, lambda chosen: len(chosen) == 2))
    <Trace of backtrack: 16 steps, 6 placed, 0 pruned, 4 solutions>

    To try a test of your own, pass it as `promising`. It is given the column of each row's queen,
    as a tuple with the new queen last. It returns whether the search should continue from there.

    >>> def promising(columns):
    ...     *earlier, new = columns
    ...     return all(abs(new - old) not in (0, len(earlier) - row) for row, old in enumerate(earlier))
    >>> mine = qs.trace(6, promising=promising)
    >>> mine.mistake is None and mine.steps == qs.trace(6).steps
    True
    """
    limit = arguments.integer("limit", limit, 1, arguments.MAX_TRACE_STEPS)
    if backtracking.is_backtracking(n):
        if promising is not None or arguments.choice("method", method, _ALL_METHODS) != "promising":
            raise arguments.bad_value("backtrack has its own test, so it takes no method= or promising=")
        steps, truncated = backtracking.search(n, limit)
        return trace_of(ProblemSearch(None, "backtrack", (*steps,), truncated))
    size = size_for_board_method(n, method, TEXTBOOK_METHODS)
    method = arguments.choice("method", method, _ALL_METHODS)
    if size is not None:
        return trace_of(_of_board(size, method, promising, limit))
    if promising is not None:
        raise arguments.bad_value("promising= needs an empty board, and cannot be used with another method")
    if isinstance(n, Problem):
        return trace_of(ladder.search(n, method, limit, is_board=False))
    return trace_of(ladder.search(problems.queens(cast("Board", n)), method, limit, is_board=True))


def _of_board(n: int, method: str, promising: Rule | None, limit: int) -> BoardSearch:
    if promising is None:
        moves, truncated = finish(_native.trace(n, method, limit))
        # Few steps differ, so a long trace shares them.
        steps = {move: Step(KINDS[move[0]], move[1], move[2]) for move in set(moves)}
        return BoardSearch(n, method, (*map(steps.__getitem__, moves),), truncated)
    if not callable(promising):
        raise arguments.wrong_type("promising", "a function of the columns so far", promising)
    if method != "promising":
        raise arguments.bad_value(
            f"promising= always searches row by row, so it cannot be used with method={method!r}"
        )
    taken, truncated, mistake = user_rule.search(n, promising, limit)
    return BoardSearch(n, None, (*taken,), truncated, mistake)
