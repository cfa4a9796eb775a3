"""Values and rules in a few words. They hold the user's own text, so escape them on the way out."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import islice

from queenside._problem.rules import AllDifferent, Rule, Total
from queenside._support.shown_values import shown_value
from queenside._support.text import clipped, printable

_LONGEST_LABEL = 30
_MOST_LISTED = 9


def label(thing: object) -> str:
    """A name or a value. A plain word needs no quotes, but '1' must not pass for 1."""
    if type(thing) is str and thing[:1].isalpha() and len(thing) <= _LONGEST_LABEL and thing.isprintable():
        return thing
    return shown_value(thing, _LONGEST_LABEL)


def listed(labels: Iterable[str], count: int, between: str = ", ") -> str:
    """The first few of `count` labels."""
    text = between.join(islice(labels, _MOST_LISTED))
    return text if count <= _MOST_LISTED else f"{text}{between}... ({count:,} in all)"


def values_text(values: Sequence[object]) -> str:
    if type(values) is range and values.step == 1 and len(values) > 3:
        return f"{label(values[0])} to {label(values[-1])}"
    return listed(map(label, values), len(values)) or "none"


def rule_text(rule: Rule, names: Sequence[Hashable]) -> str:
    labels: Iterable[str] = (label(names[variable]) for variable in rule.variables)
    count = len(rule.variables)
    if isinstance(rule, AllDifferent):
        if rule.offsets is not None:
            labels = map(_shifted, labels, rule.offsets)
        return f"all different{' by key' if rule.keys else ''}: {listed(labels, count)}"
    if isinstance(rule, Total):
        weights = "" if all(weight == 1 for weight in rule.weights) else values_text(rule.weights)
        return f"total {bounds_text(rule)}: {listed(labels, count)}{weights and f', with weights {weights}'}"
    return f"require {test_name(rule.test.function)}: {listed(labels, count)}"


def bounds_text(rule: Total) -> str:
    if rule.at_least == rule.at_most:
        return f"equals {label(rule.at_least)}"
    bounds = {"at least": rule.at_least, "at most": rule.at_most}
    return " and ".join(f"{words} {label(bound)}" for words, bound in bounds.items() if bound is not None)


def test_name(test: object) -> str:
    name = getattr(getattr(test, "func", test), "__name__", None)
    return (
        clipped(printable(name), _LONGEST_LABEL) if isinstance(name, str) and name != "<lambda>" else "a test"
    )


def _shifted(name: str, offset: int) -> str:
    return f"{name} ({'+' if offset > 0 else ''}{label(offset)})" if offset else name
