"""Runs edited copies of a solver, to find the edits that make it right."""

from __future__ import annotations

import ast
import os
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from types import CodeType

from queenside._explain.recording import syntax
from queenside._explain.recording.instrumenting import Program
from queenside._explain.recording.log import Log
from queenside._explain.repairs.additions import Additions
from queenside._explain.repairs.changes import changes
from queenside._explain.repairs.edits import Edit, Text
from queenside._explain.running.runner import Run, Runner

#: The search goes on for the first of these times if it has found a cure, and else for the second.
_USUAL_SECONDS, _LONGEST_SECONDS = 0.2, 1.5
_MOST_CURES = 3
#: A cure is checked at these sizes, each with its processor time. It may be too slow for those above 5.
_SECONDS_AT = {4: 0.015, 5: 0.08, 1: 0.004, 2: 0.004, 3: 0.006, 6: 0.1, 7: 0.1, 8: 0.1}
_LARGEST_REQUIRED, _LARGEST_TRIED = 5, 10
_REACHES_OUT = ("os.", "shutil.", "socket.", "subprocess.", "ctypes.", "sqlite3.", "tempfile.", "winreg.")
_HARMLESS = ("os.listdir", "os.scandir", "os.chdir")


@dataclass(frozen=True)
class Cure:
    edit: Edit
    words: str
    #: The sizes at which the edited solver was run, and was right.
    sizes: tuple[int, ...]


class _Fence:
    """Nobody has read an edited copy, so it may not change a file, start a program or use the network."""

    def __init__(self) -> None:
        self.is_up = False
        sys.addaudithook(self._check)

    def _check(self, event: str, details: tuple[object, ...]) -> None:
        if not self.is_up:
            return
        if event == "open":
            path, _, flags = details
            is_barred = (
                not isinstance(path, int) and isinstance(flags, int) and flags & (os.O_WRONLY | os.O_RDWR)
            )
        else:
            is_on_open_file = event == "os.truncate" and isinstance(details[0], int)
            is_barred = event.startswith(_REACHES_OUT) and event not in _HARMLESS and not is_on_open_file
        if is_barred:
            raise PermissionError("an edited copy of a solver may only compute")


def find_cures(
    runner: Runner, program: Program, failed: Run, logs: Sequence[Log], suspects: Sequence[int]
) -> list[Cure]:
    """Best first, and each at other lines."""
    text = Text(runner.solver.text, program.tree)
    own = runner.solver.own_lines
    ran = {site.line for log in logs for site in {event.site for event in log.events}}
    edits = {
        (edit.start, edit.end, edit.text): edit for edit in (*changes(text, _numbers(logs)), *Additions(text))
    }
    in_order = sorted(
        (edit for edit in edits.values() if own is None or own.issuperset(edit.lines)),
        key=lambda edit: (
            edit.rank + 2 * ran.isdisjoint(edit.lines) - (not set(suspects).isdisjoint(edit.lines)) / 2
        ),
    )
    cures: list[Cure] = []
    fence, began = _Fence(), time.process_time()
    for edit in in_order:
        spent = time.process_time() - began
        if spent > (_USUAL_SECONDS if cures else _LONGEST_SECONDS) or runner.seconds_left() < 0.5:
            break
        if not all(_adds_to(cure.edit, edit) for cure in cures):
            continue
        try:
            code = runner.compiled(text.edited(edit))
        except (SyntaxError, ValueError):
            continue
        fence.is_up = True
        try:
            sizes = _right_at(runner, code, failed)
        finally:
            fence.is_up = False
        if sizes:
            cures.append(Cure(edit, text.words_for(edit), sizes))
        if len(cures) == _MOST_CURES:
            break
    return cures


def _adds_to(known: Edit, edit: Edit) -> bool:
    """Whether it would be worth naming beside an edit that works."""
    is_alike = known.lines[0] == edit.lines[0] or known.text == edit.text or (known.undoes and edit.undoes)
    return not is_alike and edit.rank <= known.rank + 1


def _right_at(runner: Runner, code: CodeType, failed: Run) -> tuple[int, ...]:
    """Empty unless it is right wherever it finishes."""
    failing, right = failed.n, []
    # Whatever the solver does before it searches, a copy will do too.
    overhead = 0.0 if failed.verdict == "unfinished" else min(2 * failed.busy_seconds, _LONGEST_SECONDS / 10)
    may_say_more = any(map(str.isalpha, failed.output))
    for n in dict.fromkeys([min(failing, 4), *_SECONDS_AT, min(failing, _LARGEST_TRIED)]):
        run = runner.run(n, _SECONDS_AT.get(n, _LONGEST_SECONDS) + overhead, code)
        if run.verdict == "unfinished" and n > max(_LARGEST_REQUIRED, failing):
            break
        if run.verdict != "right" or (run.cause == "extra_output" and not may_say_more):
            return ()
        right.append(n)
    return tuple(sorted(right))


def _numbers(logs: Sequence[Log]) -> dict[ast.AST | None, set[str]]:
    numbers: dict[ast.AST | None, set[str]] = {}
    seen = {scope.site: scope for log in logs for scope in log.scopes}
    for scope in seen.values():
        function = scope.call.site.node if isinstance(scope.call.site.node, syntax.FUNCTIONS) else None
        names = (name for name, value in scope.values.items() if type(value) is int and name.isidentifier())
        numbers.setdefault(function, set()).update(names)
    return numbers
