"""The words for a run that crashed, never ended, ignored N, or got its sum wrong."""

from __future__ import annotations

import ast
from collections import Counter

from queenside._explain.faults.deviations import counted_nodes
from queenside._explain.faults.diagnosis import Diagnosis
from queenside._explain.faults.values import with_values
from queenside._explain.following.reading import Reading
from queenside._explain.following.tree import Tree
from queenside._explain.recording import syntax
from queenside._explain.recording.instrumenting import Program
from queenside._explain.recording.log import Log, Scope
from queenside._explain.recording.recorder import Recorder
from queenside._explain.running.runner import Run
from queenside._search.published import SOLUTIONS
from queenside._solver import printed
from queenside._support.shown_values import shown_value
from queenside._support.text import clipped, counted, duration

#: No loop of a search on a small board needs nearly so many turns with the same values.
_STUCK_TURNS = 1_000


def about_the_answer(run: Run) -> str:
    is_about_a_board = run.detail.startswith(("its ", "solution "))
    sentence = f"{run.detail[0].upper()}{run.detail[1:]}" if is_about_a_board else f"It {run.detail}"
    return sentence if sentence.endswith((".", "?")) else f"{sentence}."


def crash(run: Run) -> Diagnosis:
    error, lines = run.error, [*dict.fromkeys(run.lines)]
    try:
        cause = clipped(str(error).strip().partition("\n")[0], 200)
    except Exception:
        cause = ""
    told = f"{type(error).__name__}: {cause}".removesuffix(": ").removesuffix(".")
    if isinstance(error, SystemExit):
        said = run.output.strip().rpartition("\n")[2]
        told = f"SystemExit({shown_value(error.code)})" + (
            f", after it printed {shown_value(said)}" if said else ""
        )
    if isinstance(error, RecursionError) and lines:
        line, depth = Counter(run.lines).most_common(1)[0]
        sentence = (
            f"The call on line {line} was {depth:,} calls deep, and the board has {counted(run.n, 'row')}."
        )
        return Diagnosis("crashes", ["It raises RecursionError.", sentence], [line, *lines], named=[line])
    sentence = f"Line {lines[0]} raises {told}." if lines else f"It raises {told}."
    return Diagnosis("crashes", [sentence], lines, named=lines[:1])


def add_values_of_crash(diagnosis: Diagnosis, run: Run, recorder: Recorder, log: Log) -> None:
    if (
        isinstance(run.error, RecursionError | NameError)
        or not log.events
        or [log.events[-1].site.line] != run.lines[:1]
    ):
        return
    last = log.events[-1]
    own = (event.site for event in reversed(log.events) if event.site.line == last.site.line)
    if site := next((site for site in own if site.kind in ("statement", "loop")), None):
        node = getattr(site.node, "test", None) or getattr(site.node, "iter", site.node)
        if values := with_values(recorder, log, len(log.events) - 1, node):
            diagnosis.sentences.append(f"It runs `{syntax.text_of(node)}`{values}.")


def stuck_turn(log: Log) -> Scope | None:
    """The last turn of a `while` loop whose variables have long stopped changing."""
    streaks: dict[object, tuple[int, Scope]] = {}
    for scope in log.scopes:
        if isinstance(scope.site.node, ast.While):
            key = scope.site, scope.parent
            turns, last = streaks.get(key, (0, scope))
            is_same = scope.values == last.values and any(
                value is not None for value in scope.values.values()
            )
            streaks[key] = (turns + 1 if is_same else 1), scope
    turns, last = max(streaks.values(), key=lambda streak: streak[0], default=(0, log.scopes[0]))
    return last if turns >= _STUCK_TURNS else None


def never_ends(run: Run, before: Run | None) -> Diagnosis:
    headline = f"It had not finished after {duration(run.seconds, 2)}"
    headline += f", although n = {before.n} took {duration(before.seconds, 2)}." if before else "."
    where = [f"It was stopped on line {run.lines[0]}."] if run.lines else []
    return Diagnosis("never_ends", [headline, *where], run.lines)


def add_endless_loop(diagnosis: Diagnosis, recorder: Recorder, log: Log) -> None:
    running = (
        [scope for scope in log.events[-1].scope.outwards() if scope.site.kind == "turn"]
        if log.events
        else []
    )
    turns = Counter((scope.site, scope.parent) for scope in log.scopes)
    busiest = max(running, key=lambda scope: turns[scope.site, scope.parent], default=None)
    if turn := stuck_turn(log):
        values = with_values(recorder, log, turn.start, turn.site.node.test)
        how = f"over {_STUCK_TURNS:,} times in a row{values}"
    elif (turn := busiest) and turns[turn.site, turn.parent] >= _STUCK_TURNS:
        how = f"over {_STUCK_TURNS:,} times without ending"
    else:
        return
    line = turn.site.line
    diagnosis.sentences[1:] = [f"The loop on line {line} ran {how}."]
    diagnosis.lines, diagnosis.named = [line, *diagnosis.lines], [line]


def fixed_sizes(tree: ast.Module, answer: int | None) -> list[ast.Assign]:
    """Each statement such as `n = 8`: for the size that has this answer, or else to a variable called n."""
    settings = [
        (node, syntax.integer_in(node.value)) for node in ast.walk(tree) if isinstance(node, ast.Assign)
    ]
    sizes = [(node, size) for node, size in settings if size is not None and 3 < size < len(SOLUTIONS)]
    fitting = [node for node, size in sizes if SOLUTIONS[size] == answer]
    return fitting or [node for node, _ in sizes if ast.unparse(node.targets[0]) in ("n", "N")]


def ignores_n(run: Run, tree: ast.Module) -> Diagnosis:
    size, does = printed.fixed_answer(run.output) if run.error is None else (None, "")
    sentences = ["It never reads N." + (f" It {does}." if does else "")]
    fixed = fixed_sizes(tree, None if size is None else SOLUTIONS[size])
    for node in fixed[:1]:
        name = syntax.text_of(node.targets[0])
        sentences.append(
            f"Line {node.lineno} is `{syntax.text_of(node)}`. A judge needs `{name} = int(input())`."
        )
    return Diagnosis("ignores_n", sentences, [node.lineno for node in fixed])


def never_called(program: Program, log: Log) -> Diagnosis | None:
    """For a solver whose only recursive function does not run."""
    functions = [
        site for site in program.sites if isinstance(site.node, ast.FunctionDef) and site.kind == "call"
    ]
    recursive = [site for site in functions if site.node.name in map(syntax.called_name, ast.walk(site.node))]
    if len(recursive) != 1 or any(scope.site is recursive[0] for scope in log.scopes):
        return None
    line, name = recursive[0].line, recursive[0].node.name
    return Diagnosis(
        "never_tries", [f"It tries no square: `{name}`, on line {line}, is never called."], [line]
    )


def wrong_sum(run: Run, tree: Tree, reading: Reading, uses_mirror: bool) -> Diagnosis:
    """For a search that takes no wrong step."""
    found, expected = counted_nodes(tree), SOLUTIONS[run.n]
    statements = [event.site for event in tree.log.events if event.site.kind == "statement"]
    doubling = [site for site in dict.fromkeys(statements) if uses_mirror and _doubles(site.node)]
    lines = [site.line for site in (*doubling[-1:], *reading.counting, *statements[-1:])]
    middle = sum(2 * node.path()[0].square[1] + 1 == run.n for node in found)
    if uses_mirror and middle and run.answer == 2 * len(found) == expected + middle:
        sentences = [
            "It doubles the solutions whose first queen is in the middle column.",
            "Their mirror images start in the middle too, so count them only once.",
        ]
        return Diagnosis("miscounts", sentences, lines)
    subject = "With mirror images, its search" if uses_mirror else "Its search"
    sentence = f"{subject} rightly finds {counted(expected, 'solution')}, so the fault comes after that."
    return Diagnosis("miscounts", [sentence], lines)


def _doubles(node: ast.AST) -> bool:
    return not isinstance(node, ast.If) and any(
        isinstance(each, ast.BinOp | ast.AugAssign)
        and isinstance(each.op, ast.Mult)
        and 2 in map(syntax.integer_in, ast.iter_child_nodes(each))
        for each in ast.walk(node)
    )
