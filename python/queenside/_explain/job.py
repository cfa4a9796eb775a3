"""What the child process is asked to do, and what it answers."""

from __future__ import annotations

from dataclasses import dataclass, field
from types import CodeType
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from queenside._solver.packing import PackedFunction

Cause = Literal[
    "accepts_attack",
    "rejects_safe",
    "not_undone",
    "never_tries",
    "miscounts",
    "crashes",
    "never_ends",
    "ignores_n",
    "unknown",
]

#: The file name that a solver's code is compiled under.
FILENAME = "<solver>"
JOB_FILE, NEWS_FILE = "job.pickle", "news.pickle"


@dataclass(frozen=True)
class Solver:
    """A script, the function `entry` of a file, or a `packed` function."""

    name: str
    #: Empty for a function whose source cannot be found.
    text: str
    folder: str | None = None
    entry: str | None = None
    left_out: tuple[int, ...] = ()
    packed: PackedFunction | None = None
    #: For the `fingerprint` of each packed function, its place in `functions_in` the compiled text.
    places: dict[object, tuple[str, int]] = field(default_factory=dict)
    #: The lines that belong to it, if the text holds other code too.
    own_lines: frozenset[int] | None = None
    reads_n: bool = True
    has_fixed_size: bool = False
    notes: tuple[str, ...] = ()

    @property
    def is_script(self) -> bool:
        return self.entry is None and self.packed is None


@dataclass(frozen=True)
class Job:
    solver: Solver
    n: int | None
    seconds: float
    #: False for `compare`, which shows no player.
    wants_trace: bool = True


@dataclass
class Findings:
    """Plain values only: this is what a pickle of an `Explanation` holds."""

    name: str
    n: int
    cause: Cause | None = None
    message: str = ""
    lines: tuple[int, ...] = ()
    queens: tuple[tuple[int, int], ...] | None = None
    #: The square that the mistake is about, if it has no queen.
    square: tuple[int, int] | None = None
    placed: int | None = None
    tried: int | None = None
    method: str | None = None
    advice: tuple[str, ...] = ()
    #: For methods of the ladder: the name, the queens placed and the squares tried.
    ladder: tuple[tuple[str, int, int], ...] = ()
    #: A line's number, and how often it ran.
    busiest: tuple[tuple[int, int], ...] = ()
    #: Whether `busiest` is about only the start of the run.
    is_cut_short: bool = False
    notes: tuple[str, ...] = ()
    source: tuple[tuple[int, str], ...] = ()
    trace: Any = None


def fingerprint(code: CodeType) -> object:
    return code.co_filename, code.co_firstlineno, code.co_name, code.co_code, code.co_names


def functions_in(module: CodeType) -> dict[tuple[str, int], CodeType]:
    """Each function by its name and its rank among those of that name. An added line changes neither."""
    found: list[CodeType] = []
    waiting = [module]
    while waiting:
        inner = [value for value in waiting.pop().co_consts if isinstance(value, CodeType)]
        found += inner
        waiting += inner
    ranks: dict[str, int] = {}
    places = {}
    for code in sorted(found, key=lambda code: code.co_firstlineno):
        rank = ranks[code.co_name] = ranks.get(code.co_name, -1) + 1
        places[code.co_name, rank] = code
    return places
