"""The values that a variable may take, and the checks of what a model is built from."""

from __future__ import annotations

import operator
from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any

from queenside._support import arguments

MAX_VARIABLES = 100_000
MAX_VALUES = 10_000_000
#: The engine adds in 128 bits. Below this size, no sum or difference that it forms can wrap.
NUMBER_LIMIT = 2**124

_ONLY_INT = frozenset([int])
_LARGEST_SHARED = 256


@dataclass(frozen=True, eq=False, slots=True)
class Domain:
    """Different values, in the order given. Variables with the same values often share one."""

    values: Sequence[Any]
    #: The largest absolute value, or None unless all are integers.
    magnitude: int | None


def checked_domain(given: Any) -> Domain:
    """A range stays a range, so that millions of values take no room."""
    kind = type(given)
    if kind is range:
        return _range_domain(given)
    if kind is list or kind is tuple:
        values = given
    elif hasattr(given, "ndim") and type(size := getattr(given, "size", 0)) is int and size > MAX_VALUES:
        raise too_many_values()  # now, because an array is slow to go through
    else:
        values = listed("values", given, MAX_VALUES)
    if len(values) <= _LARGEST_SHARED:
        for value in values:
            if type(value) is not int:  # others can be equal and yet not the same, as 1 and True are
                break
        else:
            return _shared_domain(*values)
    if len(values) > MAX_VALUES:
        raise too_many_values()
    if _ONLY_INT.issuperset(map(type, values)):
        return _integer_domain(values)
    values = [_without_numpy(value) for value in values]
    if all(isinstance(value, int) for value in values):
        return _integer_domain(values)
    try:
        return Domain(tuple(dict.fromkeys(values)), None)
    except TypeError:
        for value in values:
            check_hashable("a value", value)
        raise


def _integer_domain(values: Sequence[int]) -> Domain:
    return Domain(tuple(dict.fromkeys(values)), max(map(abs, values), default=0))


@lru_cache(maxsize=1024)
def _shared_domain(*values: int) -> Domain:
    return _integer_domain(values)


@lru_cache(maxsize=1024)
def _range_domain(values: range) -> Domain:
    if values[MAX_VALUES:]:
        raise too_many_values()
    return Domain(values, max(abs(values[0]), abs(values[-1])) if values else 0)


def too_many_variables() -> ValueError:
    return arguments.bad_value(f"a problem can have at most {MAX_VARIABLES:,} variables")


def too_many_values() -> ValueError:
    return arguments.bad_value(f"a problem can have at most {MAX_VALUES:,} values in all")


def listed(name: str, given: Any, most: int) -> Sequence[Any]:
    """The items of any iterable, text included. It stops at one more than `most`."""
    if type(given) is list or type(given) is tuple:
        return given
    items = given if isinstance(given, str | bytes) else arguments.items(name, given, "an iterable")
    return list(islice(items, most + 1))


def check_hashable(what: str, value: object) -> None:
    try:
        hash(value)
    except TypeError:
        message = f"{what} must be hashable, such as a number, a string or a tuple"
        raise arguments.bad_type(f"{message}, not {arguments.shown(value)}") from None


def one_integer_each(name: str, given: object, names: object, count: int) -> tuple[int, ...]:
    """Offsets or weights, which pair off with `names` by position."""
    if isinstance(given, Set | Mapping | str | bytes):
        raise arguments.wrong_type(name, "a sequence of integers, one for each name", given)
    if isinstance(names, set | frozenset):
        raise arguments.bad_type(f"with {name}, the names must be in order, and a set has no order")
    numbers = listed(name, given, count)
    if len(numbers) != count:
        found = "more" if len(numbers) > count else f"{len(numbers):,}"
        raise arguments.bad_value(f"{name} must have one number for each name: {count:,}, not {found}")
    if _ONLY_INT.issuperset(map(type, numbers)):
        return tuple(numbers)
    return tuple(arguments.index(f"each of the {name}", number) for number in numbers)


def _without_numpy(value: Any) -> Hashable:
    """NumPy's integers wrap, in a total and in a user's test."""
    if type(value).__module__ == "numpy" and getattr(value, "shape", None) == ():
        if value.dtype.kind == "b":
            return bool(value)
        if value.dtype.kind in "iu":
            return operator.index(value)
    return value  # type: ignore[no-any-return]
