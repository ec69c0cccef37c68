"""Edits that do the same steps in another order. See edits.py."""

import ast
from typing import Any

from ..causes import Cause
from ..program import Program
from .edits import Edits, Rule, rewrite

PRECEDENCE = "It works out `**` first, then `*`, `/` and `@` from left to right, then `+` and `-`."


def brackets(p: Program, step: ast.AST) -> Edits:
    """Take away the brackets round a step, or put brackets round all that is on one side of it."""
    if not isinstance(step, ast.BinOp):
        return
    (start, end), (before, after) = p.span(step), p.between(step.left, step.right)
    outer: ast.AST = step
    while isinstance(outer := p.parents[outer], ast.BinOp):
        if p.text[start - 1] + p.text[end : end + 1] == "()":
            message = f"These brackets make {_name(p, outer)} apply to all of {p.quote(step)}."
            yield rewrite((start - 1, end + 1), p.code(step), Cause.GROUPING, message)
            return
        for piece in ((p.span(outer)[0], before), (after, p.span(outer)[1])):
            message = f"Brackets are missing: Python does not take {p.quote(piece)} as one piece."
            new = f"({p.text[slice(*piece)]})"
            yield rewrite(piece, new, Cause.GROUPING, f"{message} {PRECEDENCE}")


def too_early(p: Program, step: ast.AST) -> Edits:
    """Exchange a call and the step round it or within it: `sum(a) * b` and `sum(a * b)`."""
    for inner in _operands(p, step):
        if isinstance(step, ast.Call) or isinstance(inner, ast.Call):
            for operand in _operands(p, inner):
                first = p.code_with(step, inner, f"({p.code(operand)})")
                new = p.code_with(inner, operand, f"({first})")
                message = f"You apply {_name(p, inner)} before {_name(p, step)}, which is too soon."
                yield rewrite(p.span(step), f"({new})", Cause.GROUPING, message)


def _operands(p: Program, step: ast.AST) -> list[ast.expr]:
    """Return what a step works on: both sides of `a + b`; the `a` of `a.sum()` or `np.sum(a)`."""
    if isinstance(step, ast.Call):
        subject = p.callee(step)[1]
        return [subject] if subject else step.args[:1]
    return [step.left, step.right] if isinstance(step, ast.BinOp) else []


def _name(p: Program, step: Any) -> str:
    if isinstance(step, ast.Call):
        return f"`{p.callee(step)[0]}`"
    return p.quote(p.between(step.left, step.right))


RULES: list[Rule] = [brackets, too_early]
