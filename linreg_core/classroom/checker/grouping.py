"""Edits that move a bracket, so that the same steps are done in another order. See edits.py."""

import ast
from itertools import combinations

from .causes import Cause
from .edits import Edit, Edits, Rule, between, quote, rewrite
from .glossary import callee
from .program import Change, Program, Span


def missing_brackets(p: Program, node: ast.AST) -> Edits:
    if not isinstance(node, ast.BinOp):
        return
    (start, end), signs = p.span(node), _signs(p, node)
    starts, ends = [start, *(sign[1] for sign in signs)], [*(sign[0] for sign in signs), end]
    for i, j in combinations(range(len(starts)), 2):
        code = p.text[starts[i] : ends[j]].strip()
        first = p.text.index(code, starts[i])
        message = (
            f"Brackets are missing: Python does not take `{code}` as one piece. It works out `**` "
            "first, then `*`, `/` and `@` from left to right, then `+` and `-`."
        )
        changes = Change(starts[i], starts[i], "("), Change(ends[j], ends[j], ")")
        yield Edit(Cause.GROUPING, message, ((first, first + len(code)),), changes)


def spare_brackets(p: Program, node: ast.AST) -> Edits:
    parent = p.parents[node]
    if isinstance(node, ast.BinOp) and isinstance(parent, ast.BinOp) and _in_brackets(p, node):
        start, end = p.span(node)
        outer = p.text.rindex("(", 0, start), p.text.index(")", end) + 1
        message = (
            f"These brackets make the `{_sign(p, parent)}` apply to all of {quote(p, node)}, "
            "which is too much."
        )
        yield rewrite(outer, p.code(node), Cause.GROUPING, message)


def call_too_early(p: Program, node: ast.AST) -> Edits:
    if not isinstance(node, ast.BinOp):
        return
    for call in (node.left, node.right):
        if isinstance(call, ast.Call) and (held := _held(p, call)):
            whole = f"({p.code_with(node, call, f'({p.code(held)})')})"
            message = (
                f"`{callee(p, call)[0]}` is applied too early, to {quote(p, held)} alone. The "
                f"`{_sign(p, node)}` should come first."
            )
            yield rewrite(p.span(node), p.code_with(call, held, whole), Cause.GROUPING, message)


def call_too_late(p: Program, node: ast.AST) -> Edits:
    if not isinstance(node, ast.Call):
        return
    name, held = callee(p, node)[0], _held(p, node)
    if isinstance(held, ast.BinOp):
        parts: list[ast.expr | None] = [held.left, held.right]
        message = f"`{name}` is applied too late. It should come before the `{_sign(p, held)}`."
    elif isinstance(held, ast.Call):
        parts = [_held(p, held)]
        message = f"You apply `{callee(p, held)[0]}` and then `{name}`. That is the wrong order."
    else:
        return
    for part in filter(None, parts):
        new = p.code_with(held, part, p.code_with(node, held, f"({p.code(part)})"))
        yield rewrite(p.span(node), f"({new})", Cause.GROUPING, message)


def _held(p: Program, call: ast.Call) -> ast.expr | None:
    """Return what a call works on: the `a` of `a.sum()` or of `np.sum(a)`."""
    return callee(p, call)[1] or next(iter(call.args), None)


def _sign(p: Program, node: ast.BinOp) -> str:
    return p.text[slice(*between(p, node.left, node.right))]


def _signs(p: Program, node: ast.BinOp) -> list[Span]:
    """Find the operators of an expression, but not those within brackets."""
    left, right = (
        _signs(p, side) if isinstance(side, ast.BinOp) and not _in_brackets(p, side) else []
        for side in (node.left, node.right)
    )
    return [*left, between(p, node.left, node.right), *right]


def _in_brackets(p: Program, operand: ast.AST) -> bool:
    start, end = p.span(operand)
    return p.text[:start].rstrip().endswith("(") and p.text[end:].lstrip().startswith(")")


GROUPING: list[Rule] = [missing_brackets, spare_brackets, call_too_early, call_too_late]
