"""Questions about pieces of Python source."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from queenside._support.text import clipped

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
CHANGING_METHODS = {"add", "append", "appendleft", "clear", "discard", "insert", "pop", "popleft", "remove"}
_PURE_CALLS = {"abs", "len"}
_PURE_NODES = (
    *(ast.Name, ast.Constant, ast.Attribute, ast.Subscript, ast.Tuple, ast.BinOp, ast.UnaryOp),
    *(ast.expr_context, ast.operator, ast.unaryop),
)


def parsed(text: str) -> ast.Module:
    """Each node that is on one line keeps that line, so that it can be quoted as its author wrote it."""
    tree, lines = ast.parse(text), [line.encode() for line in text.split("\n")]
    for node in ast.walk(tree):
        if isinstance(node, ast.expr | ast.stmt) and node.lineno == node.end_lineno:
            vars(node)["written"] = lines[node.lineno - 1][node.col_offset : node.end_col_offset]
    return tree


def as_written(node: ast.AST) -> str:
    return str(vars(node)["written"], "utf-8") if "written" in vars(node) else ast.unparse(node)


def text_of(node: ast.AST) -> str:
    return clipped(as_written(node), 90)


def is_pure(node: ast.AST) -> bool:
    """Whether working it out once more would change nothing."""
    return all(
        isinstance(each, _PURE_NODES)
        or (isinstance(each, ast.Call) and isinstance(each.func, ast.Name) and each.func.id in _PURE_CALLS)
        for each in ast.walk(node)
    )


def called_name(node: ast.AST) -> str | None:
    """`f` for both `f(x)` and `self.f(x)`."""
    if not isinstance(node, ast.Call):
        return None
    return getattr(node.func, "id", None) or getattr(node.func, "attr", None)


def within(node: ast.AST) -> Iterator[ast.AST]:
    """All below a node in the order of the source, apart from the insides of other functions."""
    for child in ast.iter_child_nodes(node):
        yield child
        if not isinstance(child, FUNCTIONS):
            yield from within(child)


def names_in(node: ast.AST) -> list[str]:
    return [*dict.fromkeys(each.id for each in (node, *within(node)) if isinstance(each, ast.Name))]


def parameters(function: ast.AST) -> list[str]:
    if not isinstance(function, FUNCTIONS):
        return []
    given = function.args
    return [each.arg for each in (*given.posonlyargs, *given.args, *given.kwonlyargs)]


def targets_of(node: ast.AST) -> Iterator[ast.expr]:
    """Each variable, attribute or item that a statement or a loop sets."""
    waiting = [*getattr(node, "targets", ()), *filter(None, [getattr(node, "target", None)])]
    while waiting:
        target = waiting.pop(0)
        if isinstance(target, ast.Tuple | ast.List):
            waiting[:0] = target.elts
        elif not isinstance(target, ast.Starred):
            yield target


def line_of(node: ast.AST) -> int:
    if isinstance(node, ast.comprehension):
        return node.target.lineno
    return getattr(node, "lineno", 1)


def integer_in(node: ast.AST | None) -> int | None:
    """The value of a literal such as 3 or -1."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        value = integer_in(node.operand)
        return None if value is None else -value
    return node.value if isinstance(node, ast.Constant) and type(node.value) is int else None
