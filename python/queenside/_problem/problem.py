"""`Problem`: variables, the values that each may take, and rules."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, SupportsIndex

import queenside
from queenside._problem import domains, drawing
from queenside._problem.binding import BoundTest
from queenside._problem.domains import MAX_VALUES, MAX_VARIABLES, Domain
from queenside._problem.drawing import Look
from queenside._problem.rules import AllDifferent, Require, Rule, Total
from queenside._support import arguments

_PICKLE_VERSION = 2


def _require(variables: tuple[int, ...], *test: Any) -> Require:
    return Require(variables, BoundTest(*test))


_RULE_KINDS: dict[str, Any] = {"all_different": AllDifferent, "total": Total, "require": _require}

#: One for each name: in the order of the names, or by name.
Numbers = Iterable[SupportsIndex] | Mapping[Any, SupportsIndex]


class Problem:
    """A constraint problem: choose a value for each variable, so that every rule holds.

    Add variables, then rules, and give the problem to `count`, `solve`, `solutions`, `stats`, `trace` or
    `compare`. Names and values are any hashable objects. They are told apart as a dictionary's keys are,
    so 1, 1.0 and True are the same. The limits are 100,000 variables and 10,000,000 values in all.

    A search works on the problem as it was at the call, so a later change does not disturb it. A problem
    can be pickled if its names, values and tests can.

    >>> import queenside as qs
    >>> p = qs.Problem()
    >>> p.variables(range(8), range(8))
    >>> for step in (0, 1, -1):
    ...     p.all_different(range(8), offsets=[step * row for row in range(8)])
    >>> qs.count(p)
    92
    """

    __slots__ = (
        "__weakref__",
        "_domains",
        "_index",
        "_look",
        "_memo",
        "_names",
        "_numbered",
        "_rules",
        "_rules_in_look",
        "_snapshot",
        "_value_count",
    )

    def __init__(self) -> None:
        self._index: dict[Hashable, int] = {}
        self._names: list[Hashable] = []
        self._domains: list[Domain] = []
        self._numbered: tuple[list[Domain], list[int]] = [], []
        self._value_count = 0
        self._rules: list[Rule] = []
        self._look: Look = ()
        self._rules_in_look = 0
        self._snapshot: Problem | None = None
        self._memo: dict[Hashable, Any] = {}

    def variable(self, name: Hashable, values: Iterable[Hashable]) -> None:
        """Add a choice to make. Its values are tried in the order given, and a repeated one counts once.

        >>> import queenside as qs
        >>> p = qs.Problem()
        >>> p.variable("drink", ["tea", "coffee"])
        >>> qs.solve(p)["drink"]
        'tea'
        """
        index, domain = self._index, domains.checked_domain(values)
        variable, value_count = len(index), self._value_count + len(domain.values)
        if variable >= MAX_VARIABLES or value_count > MAX_VALUES:
            raise domains.too_many_variables() if variable >= MAX_VARIABLES else domains.too_many_values()
        try:
            if index.setdefault(name, variable) != variable:
                raise _name_taken(name)
        except TypeError:
            domains.check_hashable("a name", name)
            raise
        self._names.append(name)
        self._domains.append(domain)
        self._value_count, self._snapshot = value_count, None

    def variables(self, names: Iterable[Hashable], values: Iterable[Hashable]) -> None:
        """Add a variable for each name, all with the same values. A string stands for its letters.

        >>> import queenside as qs
        >>> p = qs.Problem()
        >>> p.variables("xyz", range(10))
        >>> qs.count(p)
        1000
        """
        added: dict[Hashable, int] = {}
        for name in domains.listed("names", names, MAX_VARIABLES):
            domains.check_hashable("a name", name)
            if name in self._index or name in added:
                raise _name_taken(name)
            added[name] = len(self._index) + len(added)
        if len(self._index) + len(added) > MAX_VARIABLES:
            raise domains.too_many_variables()
        domain = domains.checked_domain(values)
        value_count = self._value_count + len(added) * len(domain.values)
        if value_count > MAX_VALUES:
            raise domains.too_many_values()
        self._index.update(added)
        self._names += added
        self._domains += [domain] * len(added)
        self._value_count, self._snapshot = value_count, None

    def all_different(
        self,
        names: Iterable[Hashable],
        *,
        offsets: Numbers | None = None,
        key: Callable[[Any, Any], Hashable] | None = None,
    ) -> None:
        """The values of these variables must all differ.

        offsets: an integer for each name, which is added to its value first. The values must be integers.
        key: a function `key(name, value)`, whose results must differ in place of the values. It is
            called now, once for each value.

        >>> import queenside as qs
        >>> p = qs.Problem()
        >>> p.variables("ab", range(4))
        >>> p.all_different("ab")
        >>> qs.count(p)
        12
        >>> p.all_different("ab", offsets=[0, 1])  # a is not b + 1
        >>> qs.count(p)
        9
        >>> p.all_different("ab", key=lambda name, value: value % 2)  # one is odd, and one even
        >>> qs.count(p)
        5
        """
        variables = self._variables_named(names)
        if key is not None:
            if offsets is not None:
                raise arguments.bad_value("all_different takes offsets or a key, not both")
            self._add_rule(AllDifferent(variables, None, self._keys(variables, key)))
        elif offsets is not None:
            numbers = self._one_integer_each("offsets", offsets, names, variables)
            self._magnitudes("all_different with offsets", variables)
            self._add_rule(AllDifferent(variables, numbers))
        else:
            self._add_rule(AllDifferent(variables))

    def total(
        self,
        names: Iterable[Hashable],
        *,
        weights: Numbers | None = None,
        equals: SupportsIndex | None = None,
        at_least: SupportsIndex | None = None,
        at_most: SupportsIndex | None = None,
    ) -> None:
        """Bound the sum of these variables, each times its weight. All the numbers are integers.

        Give `equals`, or one or both of `at_least` and `at_most`. The weights are 1 by default; a dict or a
        pandas Series gives them by name. Without their signs, the terms must add up to less than 2**124.

        >>> import queenside as qs
        >>> p = qs.Problem()
        >>> p.variables(["twos", "fives"], range(11))
        >>> p.total(["twos", "fives"], weights=[2, 5], equals=20)
        >>> qs.count(p)
        3
        """
        variables = self._variables_named(names)
        factors = (1,) * len(variables)
        if weights is not None:
            factors = self._one_integer_each("weights", weights, names, variables)
        low, high = _bounds(equals, at_least, at_most)
        sizes = zip(factors, self._magnitudes("a total", variables), strict=True)
        if sum((abs(factor) or 1) * (size or 1) for factor, size in sizes) >= domains.NUMBER_LIMIT:
            raise arguments.bad_value("the terms of a total must add up to less than 2**124; use require")
        self._add_rule(Total(variables, factors, low, high))

    def require(self, test: Callable[..., object], names: Iterable[Hashable]) -> None:
        """`test(*values)` must be true of these variables' values.

        The names that the test reads are bound now, as default arguments are, so it can use a loop's
        variables. A list or another object is read afresh by each search. A search first calls the test
        for every combination of values.
        With over 2**20 combinations, the search calls the test as it goes, and warns that this is slow.

        >>> import queenside as qs
        >>> p = qs.Problem()
        >>> p.variables("abc", range(1, 14))
        >>> p.require(lambda a, b, c: a < b and a * a + b * b == c * c, "abc")
        >>> sorted(tuple(each.values()) for each in qs.solutions(p))
        [(3, 4, 5), (5, 12, 13), (6, 8, 10)]
        """
        if not callable(test):
            raise arguments.wrong_type("test", "a function, followed by the names", test)
        if isinstance(names, set | frozenset) and len(names) > 1:
            raise arguments.bad_type("a test takes its values in order, and a set of names has no order")
        self._add_rule(_require(self._variables_named(names), test))

    def __repr__(self) -> str:
        return drawing.problem_text(self._outline())

    def _repr_html_(self) -> str | None:
        return drawing.problem_html(self._outline())

    def _outline(self) -> drawing.Outline:
        return drawing.Outline(self._names, values_of(self), self._rules, self._look, self._rules_in_look)

    def __reduce__(self) -> tuple[Any, ...]:
        rules = [
            ("require", rule.variables, rule.test.function, rule.test.to_save())
            if isinstance(rule, Require)
            else ("total" if isinstance(rule, Total) else "all_different", *rule)
            for rule in self._rules
        ]
        state = _PICKLE_VERSION, [*self._names], values_of(self), rules, self._look, self._rules_in_look
        if type(self) is Problem:
            return queenside._unpickle, ("Problem", *state)
        return self._unpickle, state, getattr(self, "__dict__", None)

    @classmethod
    def _unpickle(cls, version: int, *state: Any) -> Problem:
        """Saved pickles call this by name: keep the name, and keep reading every version.

        Version 1 is the names, the values of each, the rules as a kind and its fields, the look, and how
        many of the rules that stands for. Version 2 adds, after each test, the values that were bound to it.
        """
        if version > _PICKLE_VERSION:
            raise arguments.bad_value("this Problem was pickled by a newer queenside; upgrade to read it")
        names, values, rules, look, rules_in_look = state
        problem = object.__new__(cls)
        Problem.__init__(problem)
        different = {id(each): each for each in values}
        checked = {key: domains.checked_domain(each) for key, each in different.items()}
        problem._domains = [checked[id(each)] for each in values]
        problem._value_count = sum(map(len, values))
        problem._names = [*names]
        problem._index = {name: variable for variable, name in enumerate(names)}
        problem._rules = [_RULE_KINDS[kind](*fields) for kind, *fields in rules]
        problem._look, problem._rules_in_look = look, rules_in_look
        return problem

    def _add_rule(self, rule: Rule) -> None:
        self._rules.append(rule)
        self._snapshot = None

    def _variables_named(self, given: object) -> tuple[int, ...]:
        names = given if type(given) is list else domains.listed("names", given, MAX_VARIABLES)
        try:
            index = self._index
            variables: tuple[int, ...] = (
                itemgetter(*names)(index) if len(names) > 1 else tuple(index[name] for name in names)
            )
        except (KeyError, TypeError):
            variables = ()
        if len(set(variables)) < len(names):
            raise self._bad_name(names, given)
        return variables

    def _one_integer_each(
        self, what: str, given: object, names: object, variables: Sequence[int]
    ) -> tuple[int, ...]:
        return domains.one_integer_each(what, given, names, [self._names[each] for each in variables])

    def _bad_name(self, names: Sequence[Hashable], given: object) -> ValueError:
        seen = set()
        for name in names:
            domains.check_hashable("a name", name)
            if name not in self._index:
                message = f"there is no variable named {arguments.shown(name)}"
                if isinstance(given, str):
                    message += f"; a string stands for its letters, so write [{arguments.shown(given)}]"
                elif type(given) is tuple and given in [*self._index]:
                    message += f"; for the one variable {arguments.shown(given)}, put it in a list"
                return arguments.bad_value(message)
            if name in seen:
                break
            seen.add(name)
        return arguments.bad_value(f"the name {arguments.shown(name)} is repeated in one rule")

    def _magnitudes(self, rule: str, variables: Sequence[int]) -> list[int]:
        """How large each variable's values are. They must be integers."""
        sizes = []
        for variable in variables:
            values, magnitude = self._domains[variable].values, self._domains[variable].magnitude
            if magnitude is None:
                name = arguments.shown(names_of(self)[variable])
                value = arguments.shown(next(each for each in values if not isinstance(each, int)))
                raise arguments.bad_type(f"{rule} needs integers, but the variable {name} can be {value}")
            sizes.append(magnitude)
        return sizes

    def _keys(
        self, variables: Sequence[int], key: Callable[[Any, Any], Hashable]
    ) -> tuple[tuple[Hashable, ...], ...]:
        if not callable(key):
            raise arguments.wrong_type("key", "a function key(name, value)", key)
        names, keys = names_of(self), []
        for variable in variables:
            name, values = names[variable], self._domains[variable].values
            try:
                keys.append(tuple([key(name, value) for value in values]))
                hash(keys[-1])
            except Exception as error:
                cause = f"{type(error).__name__}: {str(error)[:200]}"
                message = f"the key of all_different failed for {arguments.shown(name)} with {cause}"
                raise arguments.bad_value(message) from error
        return tuple(keys)


def _name_taken(name: Hashable) -> ValueError:
    return arguments.bad_value(f"there is already a variable named {arguments.shown(name)}")


def _bounds(equals: object, at_least: object, at_most: object) -> tuple[int | None, int | None]:
    if equals is not None:
        if at_least is not None or at_most is not None:
            raise arguments.bad_value("equals cannot be used with at_least or at_most")
        target = arguments.index("equals", equals)
        return target, target
    if at_least is None and at_most is None:
        raise arguments.bad_value("a total needs equals, at_least or at_most")
    return (
        None if at_least is None else arguments.index("at_least", at_least),
        None if at_most is None else arguments.index("at_most", at_most),
    )


# The rest of the package gets at a problem's storage through these functions, and in no other way.


def names_of(problem: Problem) -> Sequence[Hashable]:
    return problem._names


def index_of(problem: Problem) -> Mapping[Hashable, int]:
    return problem._index


def values_of(problem: Problem) -> list[Sequence[Any]]:
    """The values of each variable, in a new list at each call."""
    return [domain.values for domain in problem._domains]


def domains_of(problem: Problem) -> tuple[list[Domain], list[int]]:
    """The different domains, and the number of each variable's. More variables change no number."""
    if len(problem._numbered[1]) != len(problem._domains):
        numbers: dict[Domain, int] = {}
        of_variables = [numbers.setdefault(domain, len(numbers)) for domain in problem._domains]
        problem._numbered = list(numbers), of_variables
    return problem._numbered


def value_named(problem: Problem, name: Hashable, choices: Sequence[int]) -> Any:
    """A variable's value, given the position of each variable's."""
    variable = problem._index[name]
    return problem._domains[variable].values[choices[variable]]


def rules_of(problem: Problem) -> Sequence[Rule]:
    return problem._rules


def look_of(problem: Problem) -> Look:
    """It stays when a user adds variables or rules, so whatever draws it must allow for those."""
    return problem._look


def grid_kind(problem: Problem) -> str | None:
    """It is "queens", "regions" or "sudoku", if that grid holds all of the variables."""
    if not look_of(problem):
        return None
    kind, grid, *_ = look_of(problem)
    size = grid.n if kind == "queens" else len(grid) ** (2 if kind == "sudoku" else 1)
    return str(kind) if size == len(index_of(problem)) else None


def set_look(problem: Problem, look: Look) -> None:
    problem._look, problem._rules_in_look = look, len(problem._rules)
    problem._snapshot = None


def memo_of(problem: Problem) -> dict[Hashable, Any]:
    """Where the search keeps what it has worked out. A problem shares it with its snapshots."""
    return problem._memo


def snapshot(problem: Problem, *, rules: bool = True) -> Problem:
    """A copy that nobody changes. With its rules, it is the same object until the problem changes."""
    if rules and problem._snapshot is not None:
        return problem._snapshot
    copy = Problem()
    copy._index = problem._index.copy()
    copy._names = problem._names.copy()
    copy._domains = problem._domains.copy()
    copy._value_count = problem._value_count
    copy._look, copy._rules_in_look = problem._look, problem._rules_in_look
    if rules:
        copy._rules = problem._rules.copy()
        copy._memo = problem._memo
        problem._snapshot = copy
    return copy
