"""Edits to what is already there: an operator, a bound, a name or the indent of a statement."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator, Mapping
from typing import Any

from queenside._explain.recording import syntax
from queenside._explain.repairs.edits import Block, Edit, Text

_ORDERS = (ast.Eq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.NotEq)
_FAMILIES: tuple[tuple[type, ...], ...] = (
    _ORDERS,
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.And, ast.Or),
    (ast.Add, ast.Sub),
    (ast.LShift, ast.RShift),
    (ast.BitOr, ast.BitAnd, ast.BitXor),
    (ast.Div, ast.FloorDiv),
)
_OPPOSITES = {"all": "any", "any": "all", "min": "max", "max": "min"}
_JUMPS = (ast.Return, ast.Break, ast.Continue)


def changes(text: Text, numbers: Mapping[ast.AST | None, set[str]]) -> Iterator[Edit]:
    """`numbers` has the names that were seen to hold integers, for each function and for None."""
    for block in text.blocks():
        own = numbers.get(block.function, set())
        for index, statement in enumerate(block.statements):
            if isinstance(statement, (*syntax.FUNCTIONS, ast.ClassDef)):
                continue
            yield from _of_statement(text, block, index)
            for node, parent in _expressions(statement):
                for rank, other in _others(node, parent, own):
                    yield Edit(*text.span(node), f"({ast.unparse(other)})", (node.lineno,), rank)


def _expressions(parent: ast.AST) -> Iterator[tuple[ast.expr, ast.AST]]:
    for field, value in ast.iter_fields(parent):
        for node in value if isinstance(value, list) else [value]:
            if field == "annotation" or not isinstance(node, ast.expr | ast.comprehension | ast.keyword):
                continue
            if isinstance(node, ast.expr) and not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
                yield node, parent
            if not isinstance(node, ast.JoinedStr):
                yield from _expressions(node)


def _with(node: Any, **fields: object) -> Any:
    other = copy.copy(node)
    vars(other).update(fields)
    return other


def _relatives(operator: ast.AST) -> Iterator[Any]:
    families = (family for family in _FAMILIES if type(operator) in family)
    return (kind() for family in families for kind in family if kind is not type(operator))


def _others(node: ast.expr, parent: ast.AST, numbers: set[str]) -> Iterator[tuple[float, ast.expr]]:
    if isinstance(node, ast.Compare):
        for at, operator in enumerate(node.ops):
            yield from (
                (0.2, _with(node, ops=[*node.ops[:at], other, *node.ops[at + 1 :]]))
                for other in _relatives(operator)
            )
    elif isinstance(node, ast.BinOp | ast.BoolOp):
        yield from ((1, _with(node, op=other)) for other in _relatives(node.op))
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Sub):
            yield 2, ast.Call(ast.Name("abs"), [node], [])
            yield 2, _with(node, left=node.right, right=node.left)
    elif isinstance(node, ast.UnaryOp) and syntax.integer_in(node) is None:
        yield 0, node.operand
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield 0, ast.Constant(not node.value)
    elif isinstance(node, ast.Name) and node.id in _OPPOSITES:
        yield 1, ast.Name(_OPPOSITES[node.id])
    elif isinstance(node, ast.Name) and node.id in numbers:
        yield from ((3, ast.Name(other)) for other in sorted(numbers - {node.id}))
    if _is_condition(node, parent):
        yield 1, ast.UnaryOp(ast.Not(), node)
    yield from _shifted(node, parent)
    yield from _unshared(node)


def _is_condition(node: ast.expr, parent: ast.AST) -> bool:
    is_tested = getattr(parent, "test", None) is node or node in getattr(parent, "ifs", ())
    return (is_tested or isinstance(parent, ast.BoolOp)) and not isinstance(node, ast.UnaryOp)


def _shifted(node: ast.expr, parent: ast.AST) -> Iterator[tuple[int, ast.expr]]:
    """The expression, one more and one less."""
    if (value := syntax.integer_in(node)) is not None:
        if not _is_offset(parent) or node is not parent.right:  # type: ignore[attr-defined]
            yield from ((1, ast.Constant(value + step)) for step in (1, -1))
    elif _is_offset(node):
        assert isinstance(node, ast.BinOp)
        offset = (syntax.integer_in(node.right) or 0) * (1 if isinstance(node.op, ast.Add) else -1)
        yield from ((int(offset + step != 0), _plus(node.left, offset + step)) for step in (1, -1))
    elif _may_be_a_number(node, parent):
        yield from ((2, _plus(node, step)) for step in (1, -1))
        if isinstance(parent, ast.BinOp) and isinstance(parent.left, ast.List):
            yield 2, ast.BinOp(ast.Constant(2), ast.Mult(), node)


def _is_offset(node: ast.AST) -> bool:
    is_sum = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
    return is_sum and syntax.integer_in(node.right) is not None  # type: ignore[attr-defined]


def _may_be_a_number(node: ast.expr, parent: ast.AST) -> bool:
    if not isinstance(node, ast.Name | ast.Attribute | ast.Subscript | ast.BinOp | ast.Call):
        return False
    if isinstance(parent, ast.BinOp):
        return not isinstance(parent.op, ast.Add | ast.Sub | ast.BitOr | ast.BitAnd | ast.BitXor)
    if isinstance(parent, ast.Subscript):
        return node is parent.slice
    if isinstance(parent, ast.Call):
        return node is not parent.func
    return isinstance(parent, ast.Compare | ast.Slice | ast.Tuple | ast.List | ast.Assign | ast.Return)


def _plus(node: ast.expr, offset: int) -> ast.expr:
    return (
        ast.BinOp(node, ast.Add() if offset > 0 else ast.Sub(), ast.Constant(abs(offset))) if offset else node
    )


def _unshared(node: ast.expr) -> Iterator[tuple[int, ast.expr]]:
    """`[[0] * n] * n` is one row n times, and `found.append(board)` keeps a board that will change."""
    match node:
        case ast.BinOp(ast.List([ast.BinOp() as row]), ast.Mult(), rows):
            yield 1, _parsed(f"[{ast.unparse(row)} for _ in range({ast.unparse(rows)})]")
        case ast.Call(ast.Attribute(attr="append"), [ast.Name() | ast.Attribute() as kept]):
            for pattern in ("{}[:]", "[row[:] for row in {}]", '["".join(row) for row in {}]'):
                yield 1, _with(node, args=[_parsed(pattern.format(ast.unparse(kept)))])


def _parsed(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def _of_statement(text: Text, block: Block, index: int) -> Iterator[Edit]:
    node = block.statements[index]
    span, lines = text.span(node), (node.lineno,)
    if isinstance(node, ast.AugAssign):
        yield from (
            Edit(*span, ast.unparse(_with(node, op=other)), lines, 1) for other in _relatives(node.op)
        )
    elif isinstance(node, ast.Assign) and len(node.targets) == 1 and isinstance(node.targets[0], ast.Name):
        yield Edit(*span, f"{node.targets[0].id} += {ast.unparse(node.value)}", lines, 2)
    if isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and block.function:
        yield Edit(span[0], span[0], "yield from ", lines, 3)
        for name in counters(block.function):
            yield Edit(span[0], span[0], f"{name} += ", lines, 2)
    if isinstance(node, _JUMPS) and block.loops:
        yield from (
            Edit(*span, jump, lines, 1) for jump in ("continue", "break") if jump != ast.unparse(node)
        )
    if isinstance(node, (*_JUMPS, ast.Assign, ast.AugAssign)):
        yield Edit(*span, "pass", lines, 2, f"line {node.lineno} is taken out")
    yield from _reindented(text, block, index)


def counters(scope: ast.AST) -> list[str]:
    """What is set to 0 in there, or declared to belong outside."""
    found: list[str] = []
    for node in ast.walk(scope):
        if isinstance(node, ast.Global | ast.Nonlocal):
            found += node.names
        elif isinstance(node, ast.Assign) and syntax.integer_in(node.value) == 0:
            found += (
                ast.unparse(each) for each in node.targets if isinstance(each, ast.Name | ast.Attribute)
            )
    return [*dict.fromkeys(found)]


def _reindented(text: Text, block: Block, index: int) -> Iterator[Edit]:
    """Out of its block if it is the last there, or into the block just before it."""
    node = block.statements[index]
    indent = text.indent(node)
    if indent is None or node.lineno != node.end_lineno:
        return
    start = text.line_start(node.lineno)
    moves = []
    if index and node is block.statements[-1] and isinstance(block.owner, ast.stmt):
        moves.append((text.indent(block.owner), "less"))
    if index and isinstance(before := block.statements[index - 1], ast.If | ast.For | ast.While):
        moves.append((text.indent((before.orelse or before.body)[-1]), "more"))
    for other, way in moves:
        if other is not None:
            words = f"line {node.lineno} is indented one level {way}"
            yield Edit(start, start + len(indent), other, (node.lineno,), 1, words)
