"""Edits that mend a slip in Python itself. See edits.py."""

import ast

import numpy as np

from .causes import Cause
from .edits import (
    ALL_LINES,
    Edit,
    Edits,
    Rule,
    between,
    enclosing_loop,
    is_data,
    is_value,
    quote,
    rename,
    rewrite,
    sizes,
    wrap,
)
from .program import Change, Program, is_read

CARET = "In Python `^` is not a power: it works on the bits of whole numbers. A power is `**`."
RETURN_IN_LOOP = "This `return` is inside the loop, so the function ends on the first pass."
LOOPS = (ast.For, ast.While)


def caret(p: Program, node: ast.AST) -> Edits:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
        found = [n for n in p.nodes if isinstance(n, ast.BinOp) and isinstance(n.op, ast.BitXor)]
        spans = tuple(between(p, n.left, n.right) for n in found)
        yield Edit(Cause.CARET, CARET, spans, tuple(Change(*span, "**") for span in spans))


def not_called(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.Attribute(_, name) if is_value(p, node) and callable(getattr(np.ndarray, name, 0)):
            message = f"`.{node.attr}` names the method but does not run it. A call ends in `()`."
            yield rewrite(p.span(node), f"{p.code(node)}()", Cause.NOT_CALLED, message)


def call_brackets(p: Program, node: ast.AST) -> Edits:
    cause = Cause.CALL_BRACKETS
    match node:
        case ast.Call(function, [], []):
            message = f"{quote(p, function)} is a value, not a function, so it takes no `()`."
            yield rewrite(p.span(node), p.code(function), cause, message)
        case ast.Call(function, [first, *others] as arguments):
            inside = p.span(first)[0], p.span(arguments[-1])[1]
            listed = ", ".join(map(p.code, arguments))
            message = f"{quote(p, function)} takes square brackets. Round ones call a function."
            yield rewrite(p.span(node), f"{p.code(function)}[{listed}]", cause, message)
            if others:
                message = (
                    f"{quote(p, function)} wants these as one argument, inside a pair of brackets "
                    "of their own. As it is, it takes the second for something else."
                )
                yield rewrite(inside, f"({listed})", cause, message)
            elif isinstance(first, ast.Tuple | ast.List):
                message = f"{quote(p, function)} wants these bare, without the inner brackets."
                yield rewrite(inside, ", ".join(map(p.code, first.elts)), cause, message)
        case ast.Subscript(function, index) if is_read(node):
            message = f"{quote(p, function)} is a function, so it takes round brackets."
            listed = ", ".join(map(p.code, getattr(index, "elts", [index])))
            for inner in (listed, f"[{listed}]"):
                yield rewrite(p.span(node), f"{p.code(function)}({inner})", cause, message)


def bare_number(p: Program, node: ast.AST) -> Edits:
    if isinstance(node, ast.Name) and isinstance(p.parents[node], ast.List | ast.Tuple):
        message = f"`{node.id}` is a single number. To be joined to an array it must be in a list."
        yield wrap(p.span(node), "[□]", Cause.CALL_BRACKETS, message)


def compared(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as left, [ast.Eq()], [right])):
            message = (
                "`==` only asks whether two things are equal, so this line changes nothing. One "
                "`=` sets a value."
            )
            yield rewrite(between(p, left, right), "=", Cause.WRONG_OPERATOR, message)


def thrown_away(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.Expr(value):
            message = (
                f"The result of {quote(p, value)} is thrown away. It makes a new value and changes "
                "nothing, so keep it under a name with `=`."
            )
            borrowed = [name for name in p.outside if is_data(p.outside[name])]
            for name in [*p.variables(node), *borrowed]:
                yield rewrite(p.span(node), f"{name} = {p.code(value)}", Cause.THROWN_AWAY, message)
        case ast.Assign([ast.Name(name) as target]) if name not in p.read_names:
            message = f"You work out `{name}` and then never use it. The marked spot needs it."
            later = ALL_LINES[node.lineno + 1 :]
            for other in p.variables(node):
                yield rename(p, other, name, Cause.THROWN_AWAY, message, later)
                renamed = f"You store this as `{name}`, but the function goes on to read `{other}`."
                yield rewrite(p.span(target), other, Cause.THROWN_AWAY, renamed)


def indentation(p: Program, node: ast.AST) -> Edits:
    """Move a line out of the loop that it ends or begins, or into a loop beside it."""
    if not isinstance(node, ast.stmt):
        return
    parent, (start, end) = p.parents[node], p.span(node)
    line_start, code = start - node.col_offset, p.code(node)

    def moved(message: str, *changes: Change) -> Edit:
        return Edit(Cause.INDENTATION, message, ((start, end),), changes)

    loop = enclosing_loop(p, node)
    if loop and isinstance(node, ast.Return):
        while loop:
            after = p.span(loop)[1]
            outside = Change(after, after, f"\n{' ' * loop.col_offset}{code}")
            yield moved(RETURN_IN_LOOP, Change(start, end, "pass"), outside)
            loop = enclosing_loop(p, loop)
    elif isinstance(parent, LOOPS):
        message = "This line is inside the loop, so it runs on every pass. It should run once"
        (before, after), indent = p.span(parent), "\n" + " " * parent.col_offset
        gone = Change(start, end, "pass")
        yield moved(f"{message}, beforehand.", gone, Change(before, before, code + indent))
        yield moved(f"{message}, afterwards.", gone, Change(after, after, indent + code))
    siblings = getattr(parent, "body", [])
    for later in siblings[siblings.index(node) + 1 :] if node in siblings else []:
        if isinstance(later, LOOPS) and isinstance(node, ast.Assign):
            first = later.body[0]
            inside = Change(p.span(first)[0], p.span(first)[0], f"{code}\n{' ' * first.col_offset}")
            yield moved(
                "This line runs only once, before the loop. It is needed on every pass.", inside
            )
    if node in siblings and isinstance(previous := siblings[siblings.index(node) - 1], LOOPS):
        message = "This line is not indented into the loop, so it runs only once, after it."
        yield moved(message, Change(line_start, start, " " * previous.body[0].col_offset))


def overwritten(p: Program, node: ast.AST) -> Edits:
    if isinstance(node, ast.Assign) and enclosing_loop(p, node):
        message = "This replaces the value on every pass of the loop. It should build on it."
        for operator in ("+=", "-="):
            spot = between(p, node.targets[-1], node.value)
            yield rewrite(spot, operator, Cause.OVERWRITTEN, message)
        loops = [n for n in reversed(p.nodes) if isinstance(n, ast.For)]
        entry = f"[{', '.join(p.code(loop.target) for loop in loops)}] ="
        message = (
            "This replaces the whole array on every pass of the loop. It should set one entry."
        )
        yield rewrite(spot, entry, Cause.OVERWRITTEN, message)


def notebook_variable(p: Program, node: ast.AST) -> Edits:
    if isinstance(node, ast.Name) and is_data(p.outside.get(node.id)):
        for new in [*p.variables(node), *sizes(p, node), "0"]:
            yield rename(p, node.id, new, Cause.NOTEBOOK_VARIABLE, from_notebook(p, node.id))


def from_notebook(p: Program, *names: str) -> str:
    given = ", ".join(f"`{name}`" for name in p.parameters)
    used = " and ".join(f"`{name}`" for name in names)
    return (
        f"You use the notebook's {used}, from outside the function, so the result does not follow "
        f"the input. Work only from what the function is given: {given}."
    )


# When one of these mends a function, the student had the right idea.
PYTHON_SLIPS: list[Rule] = [
    caret,
    not_called,
    call_brackets,
    bare_number,
    compared,
    thrown_away,
    indentation,
]
PYTHON_SLIPS += [overwritten, notebook_variable]
