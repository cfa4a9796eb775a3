"""Look ahead: cross out the values that a choice forbids, and refuse it if a variable has none left."""

from __future__ import annotations

import queenside
from queenside._problem.rules import AllDifferent, Rule
from queenside.reference._ladder import Chosen, Left, Model
from queenside.reference.problem_promising import allows


def count(problem: queenside.Problem) -> int:
    """The number of solutions.

    >>> from queenside import problems
    >>> count(problems.queens(6))
    4
    """
    return queenside.reference.count(problem, method="forward_checking")


def start(model: Model) -> Left | None:
    """Some values break a rule with no other choice made."""
    left = list(model.given)
    for rule in model.rules:
        if not isinstance(rule, AllDifferent):
            for variable in rule.variables:
                left[variable] = _allowed(model, rule, left, {}, variable)
    return left if all(left) else None


def choose(left: Left, chosen: Chosen) -> int:
    return len(chosen)


def place(model: Model, left: Left, chosen: Chosen, variable: int) -> Left | None:
    left = list(left)
    for rule in model.rules_on[variable]:
        for later in rule.variables:
            if later in chosen:
                continue
            if isinstance(rule, AllDifferent):
                keys = model.keys(rule)
                taken = keys[variable][chosen[variable]]
                left[later] = [value for value in left[later] if keys[later][value] != taken]
            else:
                left[later] = _allowed(model, rule, left, chosen, later)
            if not left[later]:
                return None
    return left


def _allowed(model: Model, rule: Rule, left: Left, chosen: Chosen, later: int) -> list[int]:
    return [value for value in left[later] if allows(model, rule, {**chosen, later: value})]
