"""Seeded random problems, each with its solutions by brute force, which shares no code with queenside."""

import random
from itertools import product

import queenside as qs


def random_problem(seed, most_variables=6):
    """A problem, and its solutions as tuples of values, in the order of nested loops."""
    chance = random.Random(seed)
    problem, checks = qs.Problem(), []
    count = chance.randint(1, most_variables)
    shared = _values(chance, count) if chance.random() < 0.4 else None
    domains = [shared or _values(chance, chance.randint(1, 5)) for _ in range(count)]
    for name, values in enumerate(domains):
        problem.variable(name, values)
    kinds = chance.choice([_KINDS, _KINDS, [_different, _keyed], [_total], [_test], [_different, _test]])
    widest = chance.choice([2, count, count])
    for _ in range(chance.randint(0, 5)):
        names = chance.sample(range(count), min(count, chance.choice([chance.randint(0, widest), widest])))
        checks.append((names, chance.choice(kinds)(problem, names, chance)))
    solutions = [
        values
        for values in product(*domains)
        if all(holds([values[i] for i in names]) for names, holds in checks)
    ]
    return problem, solutions


def _values(chance, size):
    size = min(size, 5)
    start = chance.randint(-2, 2)
    shuffled = chance.sample(range(-3, 5), size)
    return chance.choice(
        [range(start, start + size), range(start, start - 2 * size, -2), shuffled, sorted(shuffled)]
    )


def _different(problem, names, chance):
    offsets = chance.choice([None, [chance.randint(-2, 2) for _ in names]])
    problem.all_different(names, offsets=offsets)
    return lambda values: (
        len({v + (offsets[i] if offsets else 0) for i, v in enumerate(values)}) == len(values)
    )


def _keyed(problem, names, chance):
    keys = {
        (name, value): chance.randint(0, len(names) - chance.randint(0, 1))
        for name in names
        for value in range(-12, 9)
    }
    problem.all_different(names, key=lambda name, value: keys[name, value])
    return lambda values: len({keys[pair] for pair in zip(names, values, strict=True)}) == len(values)


def _total(problem, names, chance):
    weights = [chance.randint(-3, 3) for _ in names]
    low, high = chance.randint(-8, 2), chance.randint(-1, 8)
    bounds = chance.choice(
        [{"equals": high // 2}, {"at_least": low}, {"at_most": high}, {"at_least": low, "at_most": high}]
    )
    problem.total(names, weights=weights, **bounds)

    def holds(values):
        total = sum(weight * value for weight, value in zip(weights, values, strict=True))
        return (
            bounds.get("at_least", total) <= total <= bounds.get("at_most", total)
            and bounds.get("equals", total) == total
        )

    return holds


def _test(problem, names, chance):
    salt, share = chance.randrange(1000), chance.choice([3, 6, 8])

    def test(*values):
        return hash((salt, *values)) // 7 % 10 < share

    problem.require(test, names)
    return lambda values: test(*values)


_KINDS = [_different, _keyed, _total, _test]
