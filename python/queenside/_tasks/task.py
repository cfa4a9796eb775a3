"""`Task`: what `compare` and `explain` need to know of an exercise."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar

from queenside._run.outcomes import Cause, Given, Outcome


class WrongAnswer(Exception):
    """The message says what is wrong. `answer` is the count that was given, if one was."""

    def __init__(self, message: str, answer: int | None = None, cause: Cause | None = None) -> None:
        super().__init__(message)
        self.answer = answer
        self.cause = cause


class Task(ABC):
    """A case goes by its number. A task travels to child processes, so it must pickle."""

    #: Whether that number is the size of a board. Only then are there programs, a judge and forecasts.
    has_sizes: ClassVar[bool]
    #: Our own ways to solve it, in teaching order, and where they can run.
    methods: ClassVar[tuple[str, ...]]
    runtimes: ClassVar[tuple[str, ...]]
    #: The cases to run unless others are named, and quick ones to warm a function up on.
    cases: tuple[int, ...]
    warm_ups: ClassVar[tuple[int, ...]] = ()
    #: If it has no sizes, the right answer to its one case.
    solutions: int | None = None

    def prepare(self) -> None:  # noqa: B027
        """In a worker, before anything is timed."""

    @abstractmethod
    def arguments(self, n: int, function: Callable[..., object]) -> tuple[object, ...]:
        """For one call, which may change them."""

    def input(self, n: int) -> str:
        """What a program reads."""
        return f"{n}\n"

    def check(self, n: int, given: Given) -> Outcome:
        """A lazy result is read here, so this raises whatever that raises."""
        outcome = Outcome("ok")
        try:
            outcome.answer = self._count(n, given, outcome)
        except WrongAnswer as wrong:
            outcome.verdict, outcome.detail = "wrong", str(wrong)
            outcome.answer, outcome.cause = wrong.answer, wrong.cause
        outcome.shows_solutions |= outcome.cause == "finds_one"
        return outcome

    @abstractmethod
    def _count(self, n: int, given: Given, outcome: Outcome) -> int:
        """The number of solutions, or else `WrongAnswer`. It notes in `outcome` how they were given."""

    @abstractmethod
    def bytes_to_check_a_solution(self, n: int) -> int:
        """They are ours, and are not charged to the solver."""

    def reconsider(self, outcomes: Mapping[int, Outcome]) -> None:  # noqa: B027
        """Mend any outcome that reads otherwise beside the same solver's others."""

    def is_too_quick(self, n: int, seconds: float) -> bool:
        """Whether an answer in this time must have been looked up."""
        return False
