"""Runs edited copies of a solver, to find the edits that make it right."""

from __future__ import annotations

import ast
import gc
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from types import CodeType

from queenside._explain.record import syntax
from queenside._explain.record.instrumenting import Program
from queenside._explain.record.log import Log
from queenside._explain.repair.additions import Additions
from queenside._explain.repair.changes import changes, sizes_read
from queenside._explain.repair.edits import Edit, Text
from queenside._explain.runner import Run, Runner

#: The search goes on for the first of these times if it has found a cure, and else for the second.
_USUAL_SECONDS, _LONGEST_SECONDS = 0.2, 1.5
_MOST_CURES = 3
#: A cure is checked at these sizes, each with its processor time. It may be too slow for those above 5.
_SECONDS_AT = {4: 0.015, 5: 0.08, 1: 0.004, 2: 0.004, 3: 0.006, 6: 0.1, 7: 0.1, 8: 0.1}
_LARGEST_REQUIRED = 5
#: A cure must be seen to work at the size that fails, and a larger one takes too long.
LARGEST_CURED = 10


@dataclass(frozen=True)
class Cure:
    edit: Edit
    words: str
    #: The sizes at which the edited solver was run, and was right.
    sizes: tuple[int, ...]


def find_cures(
    runner: Runner, program: Program, failed: Run, logs: Sequence[Log], suspects: Sequence[int]
) -> list[Cure]:
    """Best first, each at other lines. With no whole cure, a dropped result that mends the failing size."""
    text = Text(runner.solver.text, program.tree)
    own = runner.solver.own_lines
    ran = {site.line for log in logs for site in {event.site for event in log.events}}
    every = sizes_read(text) if failed.ignored_input else (*changes(text, _numbers(logs)), *Additions(text))
    edits = {(edit.start, edit.end, edit.text): edit for edit in every}
    in_order = sorted(
        (edit for edit in edits.values() if own is None or own.issuperset(edit.lines)),
        key=lambda edit: (
            edit.rank + 2 * ran.isdisjoint(edit.lines) - (not set(suspects).isdisjoint(edit.lines)) / 2
        ),
    )

    def tried(edit: Edit, sizes: Iterable[int]) -> Cure | None:
        try:
            code = runner.compiled(text.edited(edit))
        except (SyntaxError, ValueError):
            return None
        right = _right_at(runner, code, failed, sizes)
        return Cure(edit, text.words_for(edit), right) if right else None

    sizes = dict.fromkeys([min(failed.n, 4), *_SECONDS_AT, failed.n])
    cures: list[Cure] = []
    gc.freeze()  # or each run would look through the edits for its files
    began = time.process_time()
    for edit in in_order:
        spent = time.process_time() - began
        if spent > (_USUAL_SECONDS if cures else _LONGEST_SECONDS) or runner.seconds_left() < 0.5:
            break
        if all(_adds_to(cure.edit, edit) for cure in cures) and (cure := tried(edit, sizes)):
            cures.append(cure)
        if len(cures) == _MOST_CURES:
            break
    if cures:
        simpler = (tried(each, sizes) for each in _without_its_test(text, cures[0].edit))
        return [next(filter(None, simpler), cures[0]), *cures[1:]]
    partly = (tried(edit, [failed.n]) for edit in in_order if edit.keeps_result)
    return [*islice(filter(None, partly), 1)]


def _without_its_test(text: Text, edit: Edit) -> Iterator[Edit]:
    """A changed comparison may cure only by always being true, as `x >= 0` does."""
    for node in ast.walk(text.tree):
        if isinstance(node, ast.Compare) and (span := text.span(node))[0] <= edit.start < edit.end <= span[1]:
            for value in "True", "False":
                words = f"`{syntax.text_of(node)}` on line {node.lineno} is always {value.lower()}"
                yield Edit(*span, value, edit.lines, 0, f"{words}, so this test can go")


def _adds_to(known: Edit, edit: Edit) -> bool:
    """Whether it would be worth naming beside an edit that works."""
    is_alike = known.lines[0] == edit.lines[0] or known.text == edit.text or (known.undoes and edit.undoes)
    return not is_alike and edit.rank <= known.rank + 1


def _right_at(runner: Runner, code: CodeType, failed: Run, sizes: Iterable[int]) -> tuple[int, ...]:
    """Empty unless it is right wherever it finishes."""
    failing, right = failed.n, []
    # Whatever the solver does before it searches, a copy will do too.
    overhead = 0.0 if failed.verdict == "unfinished" else min(2 * failed.busy_seconds, _LONGEST_SECONDS / 10)
    may_say_more = any(map(str.isalpha, failed.output))
    for n in sizes:
        run = runner.run(n, _SECONDS_AT.get(n, _LONGEST_SECONDS) + overhead, code)
        if run.verdict == "unfinished" and n > max(_LARGEST_REQUIRED, failing):
            break
        if run.verdict != "right" or (run.outcome.cause == "extra_output" and not may_say_more):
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
