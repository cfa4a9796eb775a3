"""N-Queens and backtracking, with a Rust core.

>>> import queenside as qs
>>> qs.count(8)
92
>>> qs.METHODS
('dfs', 'cell_scan', 'attack_map', 'promising', 'flags', 'bitmask', 'colour_split')

`METHODS` names the ways to count, in teaching order.

Only the names in `__all__` and the module `queenside.reference` are public.
"""

from queenside._native import VERSION as _VERSION

# Importing `typing` for this constant would double the time that `import queenside` takes.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from queenside import reference
    from queenside.backtracking import backtrack
    from queenside.board import Board
    from queenside.comparison.comparing import compare
    from queenside.comparison.contenders import Command
    from queenside.comparison.results import Comparison
    from queenside.counting import count
    from queenside.display import Gallery, gallery
    from queenside.errors import CheckpointError, ParseError
    from queenside.machine import info
    from queenside.methods import METHODS
    from queenside.runs.auditing import AuditReport, audit
    from queenside.search import solutions, solutions_array, solve
    from queenside.search_stats import Stats, stats
    from queenside.tracing import Trace, trace

__version__ = _VERSION

__all__ = [
    "METHODS",
    "AuditReport",
    "Board",
    "CheckpointError",
    "Command",
    "Comparison",
    "Gallery",
    "ParseError",
    "Stats",
    "Trace",
    "audit",
    "backtrack",
    "compare",
    "count",
    "gallery",
    "info",
    "reference",
    "solutions",
    "solutions_array",
    "solve",
    "stats",
    "trace",
]

_HOMES = {
    "METHODS": "methods",
    "AuditReport": "runs.auditing",
    "Board": "board",
    "CheckpointError": "errors",
    "Command": "comparison.contenders",
    "Comparison": "comparison.results",
    "Gallery": "display",
    "ParseError": "errors",
    "Stats": "search_stats",
    "Trace": "tracing",
    "audit": "runs.auditing",
    "backtrack": "backtracking",
    "compare": "comparison.comparing",
    "count": "counting",
    "gallery": "display",
    "info": "machine",
    "solutions": "search",
    "solutions_array": "search",
    "solve": "search",
    "stats": "search_stats",
    "trace": "tracing",
}

if not TYPE_CHECKING:  # a type checker would take it to mean that every name exists

    def __getattr__(name: str) -> object:
        """Import a public name on first use, so that a short run pays only for what it calls."""
        from importlib import import_module

        if name == "reference":
            return import_module("queenside.reference")
        if name not in _HOMES:
            raise AttributeError(f"module 'queenside' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"queenside.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
