"""The three kinds of rule, as plain values. A variable is its index, in the order of adding."""

from __future__ import annotations

from collections.abc import Awaitable, Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from queenside._problem.binding import BoundTest
from queenside._support import arguments

_MOST_NAMES_SHOWN = 6


class AllDifferent(NamedTuple):
    """No two variables have the same key. A value's key is itself, unless there are offsets or keys."""

    variables: tuple[int, ...]
    offsets: tuple[int, ...] | None = None
    #: For each variable, the key of each of its values.
    keys: tuple[tuple[Hashable, ...], ...] | None = None

    def keys_of(self, position: int, values: Sequence[Any]) -> Sequence[Hashable]:
        """The key of each value of `variables[position]`. `values` must be all of its values."""
        if self.keys is not None:
            return self.keys[position]
        if self.offsets is not None:
            return [value + self.offsets[position] for value in values]
        return values


class Total(NamedTuple):
    """The weighted sum is within the bounds. None is no bound, and `equals` sets both."""

    variables: tuple[int, ...]
    weights: tuple[int, ...]
    at_least: int | None
    at_most: int | None


class Require(NamedTuple):
    """`test(*values)` is true."""

    variables: tuple[int, ...]
    test: BoundTest

    def passes(self, values: Sequence[object], names: Sequence[Hashable]) -> bool:
        """Run the test. `names` are those of the whole problem, for an error to use."""
        try:
            answer = self.test.call(*values)
        except Exception as error:
            raise self.failure(error, values, names) from error
        return answer if type(answer) is bool else self.truth(answer, values, names)

    def truth(self, answer: object, values: Sequence[object], names: Sequence[Hashable]) -> bool:
        """Python calls a generator true, whatever it would give."""
        if isinstance(answer, Iterator | Awaitable):
            missing = "is all() missing?" if isinstance(answer, Iterator) else "a test cannot be async"
            raise arguments.bad_type(f"{self.title(names)} returns a {type(answer).__name__}: {missing}")
        try:
            return bool(answer)
        except Exception as error:
            raise self.failure(error, values, names) from error

    def failure(self, error: Exception, values: Sequence[object], names: Sequence[Hashable]) -> ValueError:
        cause = f"{type(error).__name__}: {str(error)[:200]}".removesuffix(": ")
        return arguments.bad_value(f"{self.title(names)} raised {cause}, for the values {_listed(values)}")

    def title(self, names: Sequence[Hashable]) -> str:
        name = str(getattr(self.test.function, "__name__", type(self.test.function).__name__))[:60]
        return f"the test {name} of {_listed([names[variable] for variable in self.variables])}"


Rule = AllDifferent | Total | Require


def _listed(things: Sequence[object]) -> str:
    shown = [arguments.shown(thing) for thing in things[:_MOST_NAMES_SHOWN]]
    return f"({', '.join(shown + ['...'] * (len(things) > len(shown)))})"
