"""A trace in a few sentences, which are safe to print."""

from __future__ import annotations

from collections import Counter

from queenside._support.text import counted, printable, printable_lines
from queenside._trace.steps import board_fault, replay
from queenside._trace.trace import Trace, annotation_of, calls_of, problem_steps_of


def title(trace: Trace) -> str:
    if calls := calls_of(trace):
        return printable(calls[1].title)
    if found := problem_steps_of(trace):
        return f"{trace.method} for {found[1].subject}".removesuffix(" for ")
    annotation = annotation_of(trace)
    return f"{printable(annotation.title) if annotation else trace.method or 'your rule'} for n = {trace.n}"


def totals(trace: Trace) -> str:
    opening = f"{title(trace)}: {counted(len(trace.steps), 'step')}"
    if calls := calls_of(trace):
        notes = calls[1]
        outcome = f", {printable(notes.outcome)}" if trace.error is None else ""  # an error is a notice
        return f"{opening}, {counted(len(notes.signatures), 'call')}{outcome}"
    kinds = Counter(step.kind for step in trace.steps)
    wrong = 0 if trace.method else _wrong_boards(trace)
    found = counted(kinds["solution"] - wrong, "solution")
    if wrong:
        found += f", {counted(wrong, 'wrong board')}"
    return f"{opening}, {kinds['place']:,} placed, {kinds['prune']:,} pruned, {found}"


def _wrong_boards(trace: Trace) -> int:
    boards = (queens for step, queens in replay(trace.steps) if step.kind == "solution")
    return sum(board_fault(queens, trace.n) is not None for queens in boards)


def notices(trace: Trace) -> list[str]:
    """What a reader must not miss: the verdict on their code, and a search that was cut short."""
    sentences: list[str] = []
    cut = f"The trace stops at its limit of {counted(len(trace.steps), 'step')}; the search is longer."
    if calls := calls_of(trace):
        failure = [] if trace.error is None else [f"It {calls[1].outcome.removesuffix('.')}."]
        return [printable(notice) for notice in (*failure, *calls[1].notices)]
    if annotation := annotation_of(trace):
        sentences += (line for notice in annotation.notices for line in printable_lines(notice))
        cut = f"The trace stops after {counted(len(trace.steps), 'step')}; the search is longer."
    elif problem_steps_of(trace):  # steps that cross out very many values can end it before its limit
        cut = cut.replace("at its limit of", "after")
    elif trace.mistake:
        sentences.append(trace.mistake.message)
    elif trace.method is None:
        sentences.append(f"Your rule is right at {'these steps' if trace.truncated else 'every step'}.")
    return [*sentences, cut] if trace.truncated else sentences


def summary(trace: Trace) -> list[str]:
    return [f"{totals(trace)}.", *notices(trace)]
