"""N-Queens and backtracking, with a Rust core.

>>> import queenside as qs
>>> qs.count(8)
92
>>> qs.METHODS
('dfs', 'cell_scan', 'attack_map', 'promising', 'flags', 'bitmask', 'colour_split')
>>> qs.PROBLEM_METHODS
('promising', 'forward_checking', 'mrv', 'arc_consistency')

`METHODS` names the ways to count queens, in teaching order, and `PROBLEM_METHODS` those for any `Problem`.

Only the names in `__all__`, and those of its modules `problems` and `reference`, are public.
"""

from queenside import _moved
from queenside._native import VERSION as _VERSION

# Importing `typing` for this constant would double the time that `import queenside` takes.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from queenside import reference
    from queenside._board.board import Board
    from queenside._compare.compare import compare
    from queenside._compare.judging.forecasts import Forecast
    from queenside._compare.judging.speedups import Speedup
    from queenside._compare.loading.contenders import Command
    from queenside._compare.report.comparison import Comparison
    from queenside._compare.rows import Row
    from queenside._display.galleries import Gallery, gallery
    from queenside._explain.explain import explain
    from queenside._explain.explanation import Explanation
    from queenside._explain.watch import watch
    from queenside._problem import problems
    from queenside._problem.problem import Problem
    from queenside._problem.solution import Solution
    from queenside._search.backtrack import backtrack
    from queenside._search.count import count
    from queenside._search.long_counts.audit import AuditReport, audit
    from queenside._search.methods import METHODS, PROBLEM_METHODS
    from queenside._search.solutions import solutions, solutions_array, solve
    from queenside._search.stats import Stats, stats
    from queenside._support.machine import info
    from queenside._trace.problem_steps import ProblemStep
    from queenside._trace.steps import CallStep, Step
    from queenside._trace.trace import Trace, trace
    from queenside._trace.user_rule import Mistake

__version__ = _VERSION

__all__ = [
    "METHODS",
    "PROBLEM_METHODS",
    "AuditReport",
    "Board",
    "CallStep",
    "CheckpointError",
    "Command",
    "Comparison",
    "Explanation",
    "Forecast",
    "Gallery",
    "Mistake",
    "ParseError",
    "ParseWarning",
    "Problem",
    "ProblemStep",
    "Row",
    "Solution",
    "Speedup",
    "Stats",
    "Step",
    "Trace",
    "audit",
    "backtrack",
    "compare",
    "count",
    "explain",
    "gallery",
    "info",
    "problems",
    "reference",
    "solutions",
    "solutions_array",
    "solve",
    "stats",
    "trace",
    "watch",
]

_HOMES = {
    "METHODS": "_search.methods",
    "PROBLEM_METHODS": "_search.methods",
    "AuditReport": "_search.long_counts.audit",
    "Board": "_board.board",
    "CallStep": "_trace.steps",
    "Command": "_compare.loading.contenders",
    "Comparison": "_compare.report.comparison",
    "Explanation": "_explain.explanation",
    "Forecast": "_compare.judging.forecasts",
    "Gallery": "_display.galleries",
    "Mistake": "_trace.user_rule",
    "Problem": "_problem.problem",
    "ProblemStep": "_trace.problem_steps",
    "Row": "_compare.rows",
    "Solution": "_problem.solution",
    "Speedup": "_compare.judging.speedups",
    "Stats": "_search.stats",
    "Step": "_trace.steps",
    "Trace": "_trace.trace",
    "audit": "_search.long_counts.audit",
    "backtrack": "_search.backtrack",
    "compare": "_compare.compare",
    "count": "_search.count",
    "explain": "_explain.explain",
    "gallery": "_display.galleries",
    "info": "_support.machine",
    "solutions": "_search.solutions",
    "solutions_array": "_search.solutions",
    "solve": "_search.solutions",
    "stats": "_search.stats",
    "trace": "_trace.trace",
    "watch": "_explain.watch",
}


# The errors are defined here, so that a traceback shows the names by which they are caught.
class ParseError(ValueError):
    """Text that cannot be read as a board. The message names the line and the cause.

    >>> import queenside as qs
    >>> try:
    ...     qs.Board.parse("Q..\\n.Q")
    ... except qs.ParseError:
    ...     print("not a board")
    not a board
    """


class ParseWarning(UserWarning):
    """Text that was read as a board, but has a second fair reading, or a skipped line that may hold data.

    >>> import warnings
    >>> import queenside as qs
    >>> with warnings.catch_warnings(record=True) as caught:
    ...     warnings.simplefilter("always")
    ...     board = qs.Board.parse("4\\n1\\n3\\n0\\n2")
    >>> board.n, caught[0].category is qs.ParseWarning
    (5, True)
    """


class CheckpointError(Exception):
    """A checkpoint that cannot be used: damaged, in use, too new, or for another problem.

    >>> import queenside as qs
    >>> try:
    ...     qs.audit(qs.__file__)
    ... except qs.CheckpointError:
    ...     print("not a checkpoint")
    not a checkpoint
    """


if not TYPE_CHECKING:  # a type checker would take it to mean that every name exists

    def __getattr__(name: str) -> object:
        """Import a public name on first use, so that a short run pays only for what it calls."""
        from importlib import import_module

        if name == "reference" or name in _moved.OLD_MODULES:
            return import_module(f"queenside.{name}")
        if name == "problems":
            return import_module("queenside._problem.problems")
        if name not in _HOMES:
            raise AttributeError(f"module 'queenside' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"queenside.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


def load_ipython_extension(shell: object) -> None:
    """IPython calls this for `%load_ext queenside`, which adds the cell magic `%%queenside`."""
    from queenside._cli import magic

    magic.register(shell)


def _unpickle(name: str, *values: object) -> object:
    """Saved pickles call this by name, so it must stay here. See `_support/pickling.py`."""
    import sys

    cls = getattr(sys.modules[__name__], name)
    return cls._unpickle(*values) if hasattr(cls, "_unpickle") else cls.__new__(cls, *values)


_moved.install()
