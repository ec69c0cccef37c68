"""Edits to whole lines: where they stand, and what they store. See edits.py."""

import ast

from ..causes import Cause
from ..program import Change, Program
from .edits import Edit, Edits, Rule, rewrite


def thrown_away(p: Program, node: ast.AST) -> Edits:
    if isinstance(node, ast.Expr):
        message = (
            f"The result of {p.quote(node)} is thrown away. It makes a new value and changes "
            "nothing, so keep it under a name with `=`."
        )
        for name in [*p.variables(node), *p.borrowed]:
            yield rewrite(p.span(node), f"{name} = {p.code(node)}", Cause.THROWN_AWAY, message)


def indentation(p: Program, node: ast.AST) -> Edits:
    """Move a line out of a loop, or into a loop beside it."""
    if not isinstance(node, ast.stmt):
        return
    parent, code = p.parents[node], p.code(node)

    def moved(anchor: ast.stmt, after: bool, message: str, left_behind: str = "pass") -> Edit:
        (start, end), newline = p.span(anchor), "\n" + " " * anchor.col_offset
        put = Change(end, end, newline + code) if after else Change(start, start, code + newline)
        return Edit(Cause.INDENTATION, message, (Change(*p.span(node), left_behind), put))

    for loop in p.loops_round(node):
        effect = "can end it early" if isinstance(node, ast.Return) else "runs on every pass"
        message = f"This line is inside the loop, so it {effect}. It should run once"
        yield moved(loop, False, f"{message}, beforehand.")
        yield moved(loop, True, f"{message}, afterwards.")
    for other in ast.iter_child_nodes(parent):
        if isinstance(other, ast.For | ast.While) and other.lineno > node.lineno:
            message = "This line runs only once, before the loop. It is needed on every pass."
            yield moved(other.body[0], False, message, left_behind=code)
        elif isinstance(other, ast.For | ast.While) and other.lineno < node.lineno:
            message = "This line is not indented into the loop, so it runs only once, after it."
            yield moved(other.body[-1], True, message)


def overwritten(p: Program, node: ast.AST) -> Edits:
    if isinstance(node, ast.Assign) and (loops := p.loops_round(node)):
        spot = p.between(node.targets[-1], node.value)
        message = "This replaces the whole value on every pass of the loop. It should"
        for operator in ("+=", "-="):
            yield rewrite(spot, operator, Cause.OVERWRITTEN, f"{message} build on it.")
        entry = ", ".join(p.code(loop.target) for loop in loops[::-1] if isinstance(loop, ast.For))
        yield rewrite(spot, f"[{entry}] =", Cause.OVERWRITTEN, f"{message} set one entry.")


def never_used(p: Program, node: ast.AST) -> Edits:
    if not isinstance(node, ast.Name) or not p.is_value(node) or node.id in p.borrowed:
        return
    for target in p.never_read:
        if target.lineno < node.lineno:
            message = f"You work out `{target.id}` and then never use it. The marked spot needs it."
            yield rewrite(p.span(node), target.id, Cause.THROWN_AWAY, message)
        message = f"You store this as `{target.id}`, but the function goes on to read `{node.id}`."
        yield rewrite(p.span(target), node.id, Cause.THROWN_AWAY, message)


RULES: list[Rule] = [thrown_away, never_used, indentation, overwritten]
