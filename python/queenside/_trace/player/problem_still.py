"""The start of a problem's search, for wherever the player's script cannot run."""

from __future__ import annotations

from collections.abc import Sequence
from html import escape

from queenside._problem import drawing
from queenside._problem.looks import grid_kind
from queenside._trace.problem_steps import ProblemNotes, ProblemStep

_MOST_STEPS = 12


def first_steps(steps: Sequence[ProblemStep], notes: ProblemNotes) -> tuple[str, str]:
    """HTML and its caption."""
    picture = drawing.grid_image(notes.problem) if notes.problem and grid_kind(notes.problem) else ""
    items = "".join(f"<li>{escape(step.reason)}</li>" for step in steps[:_MOST_STEPS])
    return f"{picture}<ol>{items}</ol>", "The first steps." if len(
        steps
    ) > _MOST_STEPS else "All of the steps."
