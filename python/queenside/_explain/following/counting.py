"""Finding the statements that count a board."""

from __future__ import annotations

import ast

from queenside._explain.following.tree import Node, Tree
from queenside._explain.recording import syntax
from queenside._explain.recording.log import Event, Site


def counting_sites(tree: Tree) -> frozenset[Site]:
    """One that ran as often as the answer says; or else those that ran only for the fullest boards."""
    nodes_at: dict[Site, list[Node]] = {}
    may_count: dict[Site, bool] = {}
    for event in tree.log.events:
        site = event.site
        if site not in may_count:
            may_count[site] = _may_count(site, tree)
        if may_count[site] and counts(event):
            node = tree.node_of[event.scope]
            if node.parent or site.function in tree.recursion.functions:
                nodes_at.setdefault(site, []).append(node)
    once_each = {site: nodes for site, nodes in nodes_at.items() if len(set(nodes)) == len(nodes)}

    def depths(site: Site) -> set[int]:
        return {node.depth for node in once_each[site]}

    exact = [site for site, nodes in once_each.items() if len(nodes) == tree.log.answer]
    if level := [site for site in exact if len(depths(site)) == 1]:
        return frozenset([max(level, key=lambda site: (depths(site), site.kind != "return"))])
    if full := [site for site in once_each if depths(site) == {tree.n}]:
        return frozenset(full)
    return frozenset([site for site in exact if _adds_one(site.node)][:1])


def counts(event: Event) -> bool:
    return event.site.kind != "return" or event.value == 1


def _may_count(site: Site, tree: Tree) -> bool:
    node = site.node
    if site.kind == "return":
        return site.function in tree.recursion.functions
    if site.kind != "statement" or not isinstance(node, ast.stmt):
        return False
    inside = set(ast.walk(node))
    if any(call.node in inside for call in tree.recursion.calls):
        return False
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Yield | ast.Call)
    return _adds_one(node) or (isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Add))


def _adds_one(node: ast.AST) -> bool:
    value = getattr(node, "value", None)
    if isinstance(node, ast.AugAssign):
        return isinstance(node.op, ast.Add) and syntax.integer_in(value) == 1
    if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add):
        return 1 in (syntax.integer_in(value.left), syntax.integer_in(value.right))
    return isinstance(node, ast.Return) and syntax.integer_in(value) == 1
