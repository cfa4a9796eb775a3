"""Records `backtrack`, by running it with functions that note what they are asked."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from queenside._problem.wording import label
from queenside._search.backtrack import backtrack
from queenside._support import arguments
from queenside._support.shown_values import shown_value
from queenside._trace.steps import ProblemKind, ProblemStep

_FUNCTIONS = ("candidates", "promising", "complete")
_MOST_CHOICES_SHOWN = 12


class _Enough(BaseException):
    """It ends a search that may be endless."""


def is_backtracking(subject: object) -> bool:
    return inspect.isgenerator(subject) and subject.gi_code in backtrack.__code__.co_consts


def search(iterator: Any, limit: int) -> tuple[list[ProblemStep], bool]:
    """A new search with the same three functions. The caller's iterator does not move."""
    variables = inspect.getgeneratorlocals(iterator)
    if not variables:
        raise arguments.bad_value("this search has finished; give trace a new backtrack(...)")
    candidates, promising, complete = (variables[name] for name in _FUNCTIONS)
    recorder = _Recorder(promising, limit)
    with suppress(_Enough):
        for number, answer in enumerate(backtrack(candidates, recorder.promising, complete), 1):
            reason = f"{_shown(answer)} is complete. This is solution {number:,}, and it is not extended."
            recorder.add("solution", answer, reason)
        recorder.go_back_to(0)
        return recorder.steps, False
    return recorder.steps, True


class _Recorder:
    def __init__(self, promising: Callable[[tuple[Any, ...]], object], limit: int) -> None:
        self.steps: list[ProblemStep] = []
        self._promising, self._limit = promising, limit
        self._standing: tuple[Any, ...] = ()

    def promising(self, chosen: tuple[Any, ...]) -> bool:
        self.go_back_to(len(chosen) - 1)
        if not self._promising(chosen):
            self.add("prune", chosen, f"{_shown(chosen)} is not promising, so nothing after it is tried.")
            return False
        self.add("place", chosen, f"{_shown(chosen)} is promising, so the search goes on from it.")
        self._standing = chosen
        return True

    def go_back_to(self, depth: int) -> None:
        while len(self._standing) > depth:
            reason = f"Nothing is left to try after {label(self._standing[-1])}, so it is taken back."
            self.add("backtrack", self._standing, reason)
            self._standing = self._standing[:-1]

    def add(self, kind: ProblemKind, chosen: tuple[Any, ...], reason: str) -> None:
        if len(self.steps) == self._limit:
            raise _Enough
        depth, choice = (len(chosen) - 1, chosen[-1]) if chosen else (None, None)
        self.steps.append(ProblemStep(kind, depth, choice, (), reason))


def _shown(chosen: tuple[Any, ...]) -> str:
    """The newest choices matter most."""
    text = shown_value(chosen[-_MOST_CHOICES_SHOWN:], 120)
    return f"(..., {text[1:]}" if len(chosen) > _MOST_CHOICES_SHOWN else text
