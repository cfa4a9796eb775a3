"""A rule means what it meant when it was added, and reads objects afresh."""

import copy
import math
import pickle
from functools import partial

import cloudpickle
import pytest

import queenside as qs
from queenside import _native, reference


def run(source):
    """As a script or a notebook runs it: its variables are globals."""
    names = {"qs": qs, "partial": partial, "p": qs.Problem()}
    names["p"].variables("xy", range(10))
    exec(source, names)
    return names


def count(problem):
    (found,) = {qs.count(problem), reference.count(problem), qs.count(copy.copy(problem))}
    return found


def test_a_test_can_read_the_variables_of_a_loop():
    problem = qs.Problem()
    problem.variables(range(8), range(8))
    problem.all_different(range(8))
    for i in range(8):
        for j in range(i + 1, 8):
            problem.require(lambda a, b: abs(a - b) != j - i, [i, j])  # noqa: B023
    assert count(problem) == count(pickle.loads(cloudpickle.dumps(problem))) == 92


@pytest.mark.parametrize(
    "setup",
    [
        "test = lambda a: a < limit",
        "test = lambda a: all(each < limit for each in [a])",
        "def below(a): return a < limit\ntest = lambda a: below(a)",
        "def below(a, n=2): return below(a, n - 1) if n else a < limit\ntest = lambda a: below(a)",
        "def below(a): return a < limit\ntest = lambda a, helper=below: helper(a)",
        "def below(_, a): return a < limit\ntest = partial(below, 0)",
        "class Rule:\n    def below(self, a): return a < limit\ntest = Rule().below",
        "class Rule:\n    def __call__(self, a): return a < limit\ntest = Rule()",
    ],
)
def test_each_rule_keeps_the_globals_that_it_was_added_with(setup):
    names = run(f"{setup}\nlimit = 2\np.require(test, 'x')\nlimit = 7\np.require(test, 'y')\nlimit = 0")
    assert count(names["p"]) == 2 * 7


def test_eval_finds_the_globals_too():
    assert qs.count(run("limit = 2\np.require(lambda a: eval('a < limit'), 'x')\nlimit = 7")["p"]) == 20


def test_a_helper_that_is_defined_again_changes_no_rule():
    names = run("ok = lambda a: a < 2\np.require(lambda a: ok(a), 'x')\nok = lambda a: True")
    assert count(names["p"]) == 20


def test_a_name_that_does_not_exist_yet_is_looked_up_at_each_search():
    names = run("low = 1\np.require(lambda a: low <= a < later, 'x')\nlow = 0")
    with pytest.raises(ValueError, match="NameError"):
        qs.count(names["p"])
    for names["later"] in 3, 5:
        assert count(names["p"]) == 10 * (names["later"] - 1)

    problem = run("")["p"]
    problem.require(lambda a: a < later, "x")
    for later in 3, 5:
        assert count(problem) == 10 * later


@pytest.mark.parametrize(
    ("setup", "change"),
    [
        ("busy = [0]\np.require(lambda a: a not in busy, 'x')", "busy.append(1)"),
        ("busy = ([0],)\np.require(lambda a: a not in busy[0], 'x')", "busy[0].append(1)"),
        ("busy = [0]\np.require(lambda a, busy=busy: a not in busy, 'x')", "busy.append(1)"),
        ("free = {*range(1, 10)}\np.require(free.__contains__, 'x')", "free.remove(1)"),
        ("class Box: low = 1\np.require(lambda a: a >= Box.low, 'x')", "Box.low = 2"),
        ("def ok(a): return a >= ok.low\nok.low = 1\np.require(ok, 'x')", "ok.low = 2"),
        (
            "class Box: low = 1\np.variable('z', [Box])\np.require(lambda a, box: a >= box.low, 'xz')",
            "Box.low = 2",
        ),
    ],
)
def test_objects_are_read_afresh(setup, change):
    names = run(setup)
    assert qs.count(names["p"]) == 90
    exec(change, names)
    assert qs.count(names["p"]) == 80
    assert qs.solve(names["p"], method="promising")["x"] == 2


def test_a_test_can_keep_a_tally():
    names = run(
        "calls, limit = 0, 2\n"
        "def note():\n    global calls\n    calls += 1\n"
        "p.require(lambda a: note() or (calls > 0 and a < limit), 'x')\n"
        "calls, limit = 100, 9"
    )
    assert (qs.count(names["p"]), names["calls"]) == (20, 110)

    calls, problem = 0, run("")["p"]

    def note():
        nonlocal calls
        calls += 1

    problem.require(lambda a: note() or calls > 0, "x")
    assert (qs.count(problem), calls) == (100, 10)


def test_a_table_that_cannot_change_is_made_once_for_all_rules_and_searches(monkeypatch):
    made, tabulate = [], _native.tabulate
    monkeypatch.setattr(_native, "tabulate", lambda host, rules: made.extend(rules) or tabulate(host, rules))
    problem, gaps = qs.Problem(), (1, 2)
    problem.variables("xyz", range(4))

    def near(a, b):
        return math.floor(b - a) in gaps

    problem.require(near, "xy")
    assert qs.count(problem) == 20
    problem.require(near, "yz")
    assert qs.count(problem) == qs.stats(problem).solutions == 4
    assert made == [0]


LIMIT = 2


def below_the_limit(a):
    return math.floor(a) < LIMIT


def test_a_pickle_keeps_what_was_bound(monkeypatch):
    problem = run("")["p"]
    problem.require(below_the_limit, "x")
    saved = pickle.dumps(problem)
    monkeypatch.setitem(globals(), "LIMIT", 7)
    problem.require(below_the_limit, "y")
    assert (qs.count(pickle.loads(saved)), qs.count(pickle.loads(pickle.dumps(problem)))) == (20, 14)


@pytest.mark.parametrize(
    "rule",
    [
        "p.require(all_of(lambda a: a >= 0, lambda a: a < limit), name)",
        "checks = [lambda a: a < limit]; p.require(lambda a: all(f(a) for f in checks), name)",
        "checks = {'k': [('low', lambda a: a < limit)]}; p.require(lambda a: checks['k'][0][1](a), name)",
        "p.require(lambda a: Rules().allow(a), name)",
        "p.require(lambda a, rules=Rules(): rules.allow(a), name)",
        "p.require(Rules().check, name)",
        "mixed = [*range(500), *[[]] * 20, lambda a: a < limit]; p.require(lambda a: mixed[-1](a), name)",
        "p.require(counting, name)",
    ],
)
def test_names_are_bound_in_functions_that_cannot_be_copied(rule):
    names = run(f"""
def all_of(*tests): return lambda a: all(test(a) for test in tests)
class Rules:
    def check(self, a): return self.allow(a)
    @staticmethod
    def allow(a): return a < limit
calls = 0
def counting(a):
    global calls
    calls += 1
    return a < limit
for name, limit in ("x", 2), ("y", 7):
    {rule}
limit = 9
""")
    assert (qs.count(names["p"]), names["limit"]) == (14, 9)
    assert names["calls"] == 20 * ("counting" in rule)
    assert count(names["p"]) == count(pickle.loads(cloudpickle.dumps(names["p"]))) == 14


@pytest.mark.parametrize(
    "source",
    [
        "class B:\n def ok(self): return now < 3\ndef test(a):\n global now; now = a; return B().ok()",
        "class B:\n def put(self, a):\n  global now; now = a\ndef test(a): return B().put(a) or now < 3",
    ],
)
def test_a_global_that_is_assigned_during_a_call_is_shared(source):
    assert count(run(f"now = 0\n{source}\np.require(test, 'x')")["p"]) == 30
