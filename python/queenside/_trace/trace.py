"""`trace`: a search recorded step by step, which plays itself in a notebook."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, cast

from queenside import _native
from queenside._board.board import Board, size_and_puzzle
from queenside._problem.problem import Problem, index_of
from queenside._search.methods import LOOKAHEAD_METHODS, TEXTBOOK_METHODS
from queenside._search.subjects import is_problem, size_for_board_method
from queenside._support import arguments, hints
from queenside._support.pickling import pickled_by_public_name
from queenside._support.waiting import finish
from queenside._trace import backtracking, ladder, user_rule
from queenside._trace.annotation import Annotation
from queenside._trace.call_notes import CallNotes
from queenside._trace.problem_steps import ProblemNotes, ProblemStep
from queenside._trace.steps import KINDS, CallStep, Step
from queenside._trace.user_rule import Mistake, Rule

DEFAULT_LIMIT = 20_000
_ALL_METHODS: tuple[hints.StatsMethod, ...] = (*TEXTBOOK_METHODS, *LOOKAHEAD_METHODS)


@pickled_by_public_name
class Trace:
    """A recorded search. A notebook shows it step by step in a player.

    `trace` makes one for a method, `watch` for the calls of any function, and `explain` for your solver.

    >>> import queenside as qs
    >>> qs.trace(4)
    <Trace of promising for n = 4: 78 steps, 16 placed, 44 pruned, 2 solutions>
    """

    __slots__ = (
        "_annotation",
        "_call_notes",
        "_error",
        "_method",
        "_mistake",
        "_n",
        "_problem_notes",
        "_result",
        "_steps",
        "_truncated",
    )

    _n: int
    _method: str | None
    _steps: tuple[Step, ...]
    _truncated: bool
    _mistake: Mistake | None
    # The rest are set only in the traces that have them, as in the pickles of earlier releases.
    # The first three are plain tuples, because a pickle must not name a private class.
    _annotation: tuple[Any, ...]
    _call_notes: tuple[Any, ...]
    _problem_notes: tuple[Any, ...]
    _result: object
    _error: BaseException | None

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("a Trace is made by queenside.trace")

    @classmethod
    def _of(
        cls, n: int, method: str | None, steps: Iterable[Step], truncated: bool, mistake: Mistake | None
    ) -> Trace:
        recorded = object.__new__(cls)
        recorded._n = n
        recorded._method = method
        recorded._steps = tuple(steps)
        recorded._truncated = truncated
        recorded._mistake = mistake
        return recorded

    @classmethod
    def _of_code(
        cls, n: int, steps: Iterable[Step], truncated: bool, mistake: Mistake | None, annotation: Annotation
    ) -> Trace:
        recorded = cls._of(n, None, steps, truncated, mistake)
        recorded._annotation = tuple(annotation)
        return recorded

    @property
    def n(self) -> int:
        """The size of the board. For a `Problem`, it is the number of variables.

        It is None in a trace from `watch` or of `backtrack`.

        >>> import queenside as qs
        >>> qs.trace(4).n
        4
        """
        return self._n

    @property
    def method(self) -> str | None:
        """The name of the method, or None for your own rule or code.

        >>> import queenside as qs
        >>> qs.trace(4).method
        'promising'
        """
        return self._method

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
        return self._steps

    @property
    def truncated(self) -> bool:
        """Whether the search has more than `limit` steps, so that its end is missing.

        >>> import queenside as qs
        >>> qs.trace(8).truncated, qs.trace(9).truncated
        (False, True)
        """
        return self._truncated

    @property
    def mistake(self) -> Mistake | None:
        """The first step where your rule accepts an attacked square or rejects a safe one, or None.

        It has the step's `index` in `steps`, the `columns` that the rule was given, whether it
        `accepted` them, and a `message`. In a trace from `watch`, it is always None.

        >>> import queenside as qs
        >>> print(qs.trace(4, promising=lambda columns: columns[-1] not in columns[:-1]).mistake)
        At step 3, your rule accepts square (1, 1), but the queen on (0, 0) attacks it along a diagonal.
        """
        return self._mistake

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
        return getattr(self, "_result", None)

    @property
    def error(self) -> BaseException | None:
        """The exception that ended the function given to `watch`, or None.

        >>> import queenside as qs
        >>> def count_down(n):
        ...     return count_down(n - 1)
        >>> type(qs.watch(count_down, 3).error)
        <class 'RecursionError'>
        """
        return getattr(self, "_error", None)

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
        from queenside._trace.player.page import page, save_page

        save_page(path, page(self))

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        state = {name: getattr(self, name) for name in self.__slots__ if hasattr(self, name)}
        if "_problem_notes" in state:  # plain tuples take less room
            state["_steps"] = _converted(self._steps, tuple)
        return None, state

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        for name, value in state[1].items():
            setattr(self, name, value)
        if "_problem_notes" in state[1]:
            self._steps = _converted(self._steps, ProblemStep._make)

    def __repr__(self) -> str:
        from queenside._trace.summary import summary

        return f"<Trace of {' '.join(summary(self)).removesuffix('.')}>"

    def _repr_html_(self) -> str:
        from queenside._trace.player.page import embedded

        return embedded(self)


if TYPE_CHECKING:

    class CallTrace(Trace):
        """A `Trace` from `watch`, as a type checker should see it."""

        @property
        def n(self) -> None: ...  # type: ignore[override]
        @property
        def steps(self) -> tuple[CallStep, ...]: ...  # type: ignore[override]

else:
    CallTrace = Trace


def trace_of_calls(
    steps: Iterable[CallStep], truncated: bool, notes: CallNotes, result: object, error: BaseException | None
) -> CallTrace:
    recorded: Any = Trace._of(0, None, (), truncated, None)
    recorded._n, recorded._steps, recorded._call_notes = None, tuple(steps), tuple(notes)
    recorded._result, recorded._error = result, error
    return cast("CallTrace", recorded)


def annotation_of(recorded: Trace) -> Annotation | None:
    return Annotation(*recorded._annotation) if hasattr(recorded, "_annotation") else None


def calls_of(recorded: Trace) -> tuple[tuple[CallStep, ...], CallNotes] | None:
    """The steps and notes of a trace from `watch`. None for a search on a board."""
    if not hasattr(recorded, "_call_notes"):
        return None
    return cast("CallTrace", recorded).steps, CallNotes(*recorded._call_notes)


def problem_steps_of(recorded: Trace) -> tuple[tuple[ProblemStep, ...], ProblemNotes] | None:
    """The steps and notes of the ladder or of `backtrack`. None for any other trace."""
    if not hasattr(recorded, "_problem_notes"):
        return None
    return cast("tuple[ProblemStep, ...]", recorded.steps), ProblemNotes(*recorded._problem_notes)


def _converted(steps: tuple[Any, ...], convert: Callable[[Any], Any]) -> tuple[Any, ...]:
    """Steps that were one object stay one."""
    converted = {key: convert(step) for key, step in {id(step): step for step in steps}.items()}
    return tuple(converted[id(step)] for step in steps)


def _of_problem(
    n: int | None, method: str, steps: Iterable[ProblemStep], truncated: bool, notes: ProblemNotes
) -> Trace:
    recorded: Any = Trace._of(0, method, (), truncated, None)
    recorded._n, recorded._steps, recorded._problem_notes = n, tuple(steps), tuple(notes)
    return cast("Trace", recorded)


def trace(
    n: hints.SupportsIndex | Board | Problem | Iterator[tuple[Any, ...]],
    *,
    method: hints.StatsMethod = "promising",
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
        return _of_problem(None, "backtrack", *backtracking.search(n, limit), ProblemNotes("", None, ()))
    size = size_for_board_method(n, method, TEXTBOOK_METHODS)
    method = arguments.choice("method", method, _ALL_METHODS)
    if size is not None:
        return _of_board(size, method, promising, limit)
    if promising is not None:
        raise arguments.bad_value("promising= needs an empty board, and cannot be used with another method")
    problem = n if is_problem(n) else _queens(n)
    recorded = ladder.search(problem, method, limit, is_board=not is_problem(n))
    return _of_problem(len(index_of(problem)), method, *recorded)


def _queens(board: Any) -> Problem:
    from queenside._problem import problems  # it brings the readers of text, which are slow to load

    size_and_puzzle(board, arguments.MAX_COUNT_SIZE)  # an empty board has the same limit for every method
    return problems.queens(board)


def _of_board(n: int, method: str, promising: Rule | None, limit: int) -> Trace:
    if promising is None:
        moves, truncated = finish(_native.trace(n, method, limit))
        # Few steps differ, so a long trace shares them.
        steps = {move: Step(KINDS[move[0]], move[1], move[2]) for move in set(moves)}
        return Trace._of(n, method, map(steps.__getitem__, moves), truncated, None)
    if not callable(promising):
        raise arguments.wrong_type("promising", "a function of the columns so far", promising)
    if method != "promising":
        raise arguments.bad_value(
            f"promising= always searches row by row, so it cannot be used with method={method!r}"
        )
    return Trace._of(n, None, *user_rule.search(n, promising, limit))
