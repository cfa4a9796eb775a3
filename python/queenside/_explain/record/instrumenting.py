"""Adds calls of the hooks to a copy of a solver's code, without changing what the code does."""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from types import CodeType
from typing import Any

from queenside._explain.job import FILENAME
from queenside._explain.record import syntax
from queenside._explain.record.log import Kind, Site
from queenside._run.python_driver import compiled

#: The built-in name under which the code finds its `Hooks`.
HOOKS = "_queenside_"
_SILENT = (ast.Global, ast.Nonlocal, ast.ImportFrom, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Program:
    """A solver's syntax tree, and its sites. Site 0 is the top level."""

    def __init__(self, text: str, left_out: Container[int], with_reads: bool) -> None:
        self._text, self._left_out = text, left_out
        self.tree = self._kept(syntax.parsed(text))
        self.sites = [Site("call", self.tree, None, None)]
        self._numbers: dict[tuple[Kind, ast.AST], int] = {}
        self.code = self.instrumented(lambda site: with_reads or site.kind != "read")

    def instrumented(self, is_wanted: Callable[[Site], bool]) -> CodeType:
        tree = self._kept(ast.parse(self._text))
        originals = dict(zip(ast.walk(tree), ast.walk(self.tree), strict=True))
        try:
            _Instrumenter(self, originals, is_wanted).visit(tree)
            return compile(ast.fix_missing_locations(tree), FILENAME, "exec", dont_inherit=True)
        except (AttributeError, SyntaxError, TypeError, ValueError):  # syntax that is newer than this code
            return compiled(self._text, FILENAME, self._left_out)

    def number(self, kind: Kind, node: ast.AST, loop: Site | None, function: Site | None) -> int:
        if (kind, node) not in self._numbers:
            self._numbers[kind, node] = len(self.sites)
            self.sites.append(Site(kind, node, loop, function))
        return self._numbers[kind, node]

    def _kept(self, tree: ast.Module) -> ast.Module:
        tree.body = [node for node in tree.body if node.lineno not in self._left_out]
        return tree


def _hook(name: str, near: Any, *values: object) -> ast.expr:
    given = [value if isinstance(value, ast.expr) else ast.Constant(value) for value in values]  # type: ignore[arg-type]
    call = ast.Call(ast.Attribute(ast.Name(HOOKS, ast.Load()), name, ast.Load()), given, [])
    return ast.copy_location(call, near.target if isinstance(near, ast.comprehension) else near)


def _statement(hook: ast.expr) -> ast.stmt:
    return ast.copy_location(ast.Expr(hook), hook)


def _before(hook: ast.expr | None, value: ast.expr) -> ast.expr:
    """The value of `None or value` is `value`."""
    return ast.copy_location(ast.BoolOp(ast.Or(), [hook, value]), value) if hook else value


def _loaded(node: ast.expr) -> ast.expr:
    loaded = copy.deepcopy(node)
    if hasattr(loaded, "ctx"):
        loaded.ctx = ast.Load()
    return loaded


def _named_values(nodes: Sequence[ast.expr]) -> tuple[object, ast.expr]:
    return tuple(map(ast.unparse, nodes)), ast.Tuple([*map(_loaded, nodes)], ast.Load())


class _Instrumenter(ast.NodeTransformer):
    def __init__(
        self, program: Program, originals: dict[ast.AST, Any], is_wanted: Callable[[Site], bool]
    ) -> None:
        self._program, self._originals, self._is_wanted = program, originals, is_wanted
        self._function = program.sites[0]
        self._loop: Site | None = None

    def _number(self, kind: Kind, node: ast.AST) -> int:
        return self._program.number(kind, self._originals[node], self._loop, self._function)

    def _hook(self, name: str, kind: Kind, node: ast.AST, *values: object) -> ast.expr | None:
        number = self._number(kind, node)
        return _hook(name, node, number, *values) if self._is_wanted(self._program.sites[number]) else None

    def _hooks(self, name: str, kind: Kind, node: ast.AST, *values: object) -> list[ast.stmt]:
        return [_statement(hook)] if (hook := self._hook(name, kind, node, *values)) else []

    @contextmanager
    def _inside(self, kind: Kind, node: ast.AST) -> Iterator[None]:
        outer = self._function, self._loop
        site = self._program.sites[self._number(kind, node)]
        self._function, self._loop = (site, None) if kind == "call" else (self._function, site)
        yield
        self._function, self._loop = outer

    def _block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        block: list[ast.stmt] = []
        for node in statements:
            is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if isinstance(node, ast.For | ast.While):
                block += self._hooks("reach", "loop", node)
            elif not is_docstring and not isinstance(node, _SILENT):
                block += self._hooks("reach", "statement", node)
            before, after = self._around(node)
            block += [*before, self.visit(node), *after]
        return block

    def _around(self, node: Any) -> tuple[list[ast.stmt], list[ast.stmt]]:
        """The hooks that note what a statement changes."""
        before: list[ast.stmt] = []
        after: list[ast.stmt] = []
        if isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign) and node.value:
            for target in syntax.targets_of(node):
                name = ast.unparse(target)
                if isinstance(target, ast.Name):
                    after += self._hooks("assigned", "assign", target, name, _loaded(target))
                elif isinstance(target, ast.Subscript) and self._can_precede(target, node):
                    place = _loaded(target.value), _loaded(target.slice)
                    before += self._hooks("before_change", "write", target, *place)
                    after += self._hooks("after_change", "write", target, name)
        elif isinstance(node, ast.Expr) and syntax.called_name(call := node.value) in syntax.CHANGING_METHODS:
            owner = getattr(call.func, "value", None)  # type: ignore[attr-defined]
            if owner and syntax.is_pure(owner):
                before += self._hooks("before_change", "write", call, _loaded(owner))
                after += self._hooks("after_change", "write", call, "")
        return before, after

    def _can_precede(self, target: ast.expr, statement: ast.stmt) -> bool:
        """In `i = a[i] = 0`, the item cannot be named before the statement runs."""
        set_here = {
            each.id for each in ast.walk(statement) if isinstance(each, ast.Name) and _is_stored(each)
        }
        return syntax.is_pure(target) and not set_here.intersection(syntax.names_in(target))

    def generic_visit(self, node: Any) -> Any:
        for field, value in ast.iter_fields(node):
            if field in ("annotation", "pattern", "type_params"):
                continue
            if isinstance(value, list) and value and isinstance(value[0], ast.stmt):
                value[:] = self._block(value)
            elif isinstance(value, list):
                value[:] = [self.visit(each) if isinstance(each, ast.AST) else each for each in value]
            elif isinstance(value, ast.expr) and field == "test":
                node.test = self._condition(value)
            elif isinstance(value, ast.AST):
                setattr(node, field, self.visit(value))
        return node

    def _condition(self, node: ast.expr) -> ast.expr:
        """Each part between `and`, `or` and `not` is a test of its own."""
        if isinstance(node, ast.BoolOp):
            node.values = [*map(self._condition, node.values)]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self._condition(node.operand)
        elif not isinstance(node, ast.Constant):
            value = self._comparison(node) if isinstance(node, ast.Compare) else self.visit(node)
            return self._hook("test", "test", node, value) or value
        return node

    def visit_BoolOp(self, node: ast.expr) -> ast.expr:
        return self._condition(node)

    def visit_Compare(self, node: ast.expr) -> ast.expr:
        return self._condition(node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        return self._condition(node) if isinstance(node.op, ast.Not) else self.generic_visit(node)

    def _comparison(self, node: ast.Compare) -> ast.expr:
        parts = node.left, node.comparators[0]
        is_membership = isinstance(node.ops[0], ast.In | ast.NotIn) and all(map(syntax.is_pure, parts))
        hook = self._hook("look_for", "read", node, *map(_loaded, parts)) if is_membership else None
        return _before(hook, self.generic_visit(node))

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        is_item = isinstance(node.ctx, ast.Load) and syntax.is_pure(node)
        hook = self._hook("look", "read", node, _loaded(node.value), _loaded(node.slice)) if is_item else None
        return _before(hook, self.generic_visit(node))

    def visit_Return(self, node: ast.Return) -> ast.stmt:
        if node.value:
            value = self.visit(node.value)
            node.value = self._hook("give", "return", node, value) or value
        return node

    def _entering(self, node: Any) -> ast.expr | None:
        names = [ast.Name(name, ast.Load()) for name in syntax.parameters(node)]
        return self._hook("enter", "call", node, *_named_values(names))

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.stmt:
        enter = self._entering(node)
        with self._inside("call", node):
            node.body = self._block(node.body)
        if enter:
            docstring = node.body[:1] if ast.get_docstring(self._originals[node]) else []
            guarded = ast.Try(node.body, [], [], [_statement(_hook("leave", node))])
            node.body = [*docstring, _statement(enter), ast.copy_location(guarded, node)]
        return node

    def visit_AsyncFunctionDef(self, node: ast.stmt) -> ast.stmt:
        return node

    def visit_Lambda(self, node: ast.Lambda) -> ast.expr:
        enter = self._entering(node)
        with self._inside("call", node):
            body = self._element(node.body)
        node.body = _hook("leave", node, _before(enter, body)) if enter else body
        return node

    def _element(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.Starred):
            return node
        return _before(self._hook("reach", "statement", node), self.visit(node))

    def _turning(self, node: ast.AST) -> ast.expr | None:
        targets = [target for target in syntax.targets_of(node) if syntax.is_pure(target)]
        if isinstance(node, ast.While):
            targets = [ast.Name(name, ast.Load()) for name in _always_read(node.test)]
        match getattr(node, "iter", None), targets:
            case ast.Call(ast.Name("range"), [ast.Call(ast.Name("len"), [ast.Name() as options])]), [index]:
                chosen = ast.Subscript(options, _loaded(index), ast.Load())
                is_there = ast.Compare(
                    _loaded(index), [ast.Lt()], [ast.Call(ast.Name("len", ast.Load()), [options], [])]
                )
                if any(ast.unparse(each) == ast.unparse(chosen) for each in ast.walk(self._originals[node])):
                    targets.append(ast.IfExp(is_there, chosen, ast.Constant(None)))
        return self._hook("turn", "turn", node, *_named_values(targets))

    def _loop_statement(self, node: Any) -> Any:
        turn = self._turning(node)
        if isinstance(node, ast.While):
            node.test = self._condition(node.test)
        else:
            node.iter = self.visit(node.iter)
        with self._inside("turn", node):
            node.body = [*map(_statement, filter(None, [turn])), *self._block(node.body)]
        node.orelse = self._block(node.orelse)
        return node

    visit_For = visit_While = _loop_statement

    def _comprehension(self, node: Any) -> ast.expr:
        self._generators(node, node.generators)
        if isinstance(node, ast.GeneratorExp):
            return node
        return _hook("resume", node, self._number("statement", node), node)

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _comprehension

    def _generators(self, node: Any, generators: list[ast.comprehension]) -> None:
        if not generators:
            # From Python 3.15, `{**d for ...}` has no value.
            for field in (each for each in ("key", "value", "elt") if getattr(node, each, None)):
                setattr(node, field, self._element(getattr(node, field)))
            return
        first = generators[0]
        first.iter = _before(self._hook("reach", "loop", first), self.visit(first.iter))
        turn = self._turning(first)
        with self._inside("turn", first):
            first.ifs = [*filter(None, [turn]), *map(self._condition, first.ifs)]
            self._generators(node, generators[1:])

    def visit_Call(self, node: ast.Call) -> ast.expr:
        has_generator = any(isinstance(each, ast.GeneratorExp) for each in node.args)
        number = self._number("statement", node)  # also so that the loop around each call is known
        self.generic_visit(node)
        return _hook("resume", node, number, node) if has_generator else node


def _is_stored(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Store)


def _always_read(test: ast.expr) -> list[str]:
    """The variables that surely have a value once the test has been made."""
    while isinstance(test, ast.BoolOp):
        test = test.values[0]
    is_plain = not any(
        isinstance(each, (*syntax.COMPREHENSIONS, ast.IfExp, ast.BoolOp)) for each in ast.walk(test)
    )
    return syntax.names_in(test) if is_plain else []
