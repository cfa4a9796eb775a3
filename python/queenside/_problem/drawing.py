"""How problems and their solutions show themselves."""

from __future__ import annotations

from queenside._problem.problem import Problem, index_of, rules_of
from queenside._problem.solution import Solution
from queenside._support.text import counted


def problem_text(problem: Problem) -> str:
    variables, rules = len(index_of(problem)), len(rules_of(problem))
    return f"<Problem with {counted(variables, 'variable')} and {counted(rules, 'rule')}>"


def problem_html(problem: Problem) -> str | None:
    return None


def solution_text(solution: Solution) -> str:
    return repr(dict(solution))


def solution_html(solution: Solution) -> str | None:
    return None
