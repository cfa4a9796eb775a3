"""Checking what a program printed, or what a driver saved for the function that it called.

A driver's file has a JSON value on each line. The first is an object. If that has a `value`, the function
returned it; if not, each further line is an item of a list. It may also have `seconds` and `cpu` for
the call, and `one_object` if all the items were the same object.
"""

from __future__ import annotations

import json
from itertools import chain, islice
from pathlib import Path
from typing import Any

from queenside._compare.loading.recipes import Recipe
from queenside._compare.running.outcomes import Outcome
from queenside._search.published import SOLUTIONS
from queenside._solver import answers, printed
from queenside._solver.answers import WrongAnswer

FILE_NAME = "result.jsonl"
_BATCH = 2_000


def check_result(n: int, path: Path, output: str, outcome: Outcome, recipe: Recipe) -> None:
    """Fills in the outcome, or raises `WrongAnswer`."""
    if not path.exists():
        raise WrongAnswer("ended the program before its function had returned")
    try:
        with path.open(encoding="utf-8", errors="replace") as lines:
            items = map(json.loads, lines)
            head = next(items)
            if "seconds" in head:
                outcome.times, outcome.cpu_times = [head["seconds"]], [head["cpu"]]
            gave_nothing = head.get("value", 0) is None
            if gave_nothing and recipe.has_fixed_size:  # a script's function may print its answer
                check_printed(n, output, outcome, count_only=False)
            elif gave_nothing and recipe.source.language != "Python" and not output.strip():
                raise WrongAnswer(f"returned nothing, expected {SOLUTIONS[n]}", cause="no_answer")
            elif "value" in head:
                _check_value(n, head["value"], output, outcome)
            else:
                outcome.listed = True
                outcome.answer = _check_items(n, items, head.get("one_object", False))
    except (json.JSONDecodeError, StopIteration):
        raise WrongAnswer("returned something that is neither a count nor boards") from None


def check_printed(n: int, output: str, outcome: Outcome, *, count_only: bool) -> None:
    outcome.answer, outcome.listed = printed.check_output(n, output, count_only=count_only)
    if outcome.listed:
        outcome.cause, outcome.detail = "prints_boards", printed.PRINTS_BOARDS


def _check_value(n: int, value: Any, output: str, outcome: Outcome) -> None:
    if isinstance(value, dict) and "type" in value:
        raise WrongAnswer(f"returned a value of type {value['type']}, expected {SOLUTIONS[n]}")
    if value is None or isinstance(value, bool):
        outcome.answer = printed.check_in_place_of_result(n, value, output)
        outcome.listed, outcome.cause, outcome.detail = True, "prints_boards", printed.PRINTS_BOARDS
    elif (count := answers.as_count(n, value)) is not None:
        outcome.answer = answers.check_count(n, count)
    else:
        outcome.listed = True
        outcome.answer = answers.check_listing(n, value)


def _check_items(n: int, items: Any, is_one_object: bool) -> int:
    first = [*islice(items, _BATCH)]
    if is_one_object and not isinstance(first[0], int):
        first = first[:1] * len(first)
    if len(first) < _BATCH:
        return answers.check_listing(n, first)
    listing = answers.Listing(n)
    for batch in chain([first], iter(lambda: [*islice(items, _BATCH)], [])):
        listing.add_all(batch)
    return listing.finish()
