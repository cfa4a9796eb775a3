"""From a diagnosis and the cures that were found, to the three lines to look at."""

from __future__ import annotations

import ast
from collections.abc import Sequence

from queenside._explain.faults.diagnosis import Diagnosis
from queenside._explain.recording.log import Log
from queenside._explain.repairs.trials import Cure
from queenside._support.text import ranges

_MOST_LINES = 3


def add_cures(diagnosis: Diagnosis, cures: Sequence[Cure], logs: Sequence[Log]) -> None:
    idle = _idle_lines(logs)
    if cures:
        best = cures[0]
        if best.edit.undoes and diagnosis.cause not in ("crashes", "never_ends", "not_undone"):
            diagnosis.cause = "not_undone"
            diagnosis.sentences.append(
                f"What line {best.edit.undoes} does is not undone when the queen is taken off."
            )
        diagnosis.remedies.append(f"It is right at n = {ranges(best.sizes)} if {best.words}.")
    elif idle:
        diagnosis.remedies.append(
            f"Line {idle[0]} is `pass`, which does nothing. Is a statement missing there?"
        )

    first, *others = [cure.edit.lines for cure in cures] or [(*idle[:1],)]
    if (
        cures and cures[0].edit.start == cures[0].edit.end
    ):  # a statement is missing, so a `pass` may mark its place
        first = (*first, *idle[:1])
    likeliest = [
        *first,
        *(lines[0] for lines in others[:1]),
        *diagnosis.lines,
        *(line for each in others for line in each),
    ]
    lines = [*dict.fromkeys(likeliest)][:_MOST_LINES]
    for line in diagnosis.named:
        if line not in lines:
            lines[_MOST_LINES - 1 :] = [line]
    diagnosis.lines = lines


def _idle_lines(logs: Sequence[Log]) -> list[int]:
    """Each `pass` that ran, apart from the usual one after `except`."""
    sites = {event.site for log in logs for event in log.events}
    handlers = (node for node in ast.walk(logs[0].scopes[0].site.node) if isinstance(node, ast.ExceptHandler))
    usual = {handler.body[0] for handler in handlers}
    return sorted(site.line for site in sites if isinstance(site.node, ast.Pass) and site.node not in usual)
