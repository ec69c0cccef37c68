"""What an edit is, and the edits that mend a slip in Python itself.

Each rule looks at one node and proposes edits. A message is shown only once its edit has made the
function pass, and it names the kind of slip without spelling out the new code.
"""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import NamedTuple

import numpy as np

from .causes import Cause
from .program import Change, Program, Span, is_read


class Edit(NamedTuple):
    cause: Cause
    message: str
    spots: tuple[Span, ...]
    changes: tuple[Change, ...]


Edits = Iterator[Edit]
Rule = Callable[[Program, ast.AST], Edits]

CARET = "In Python `^` is not a power: it works on the bits of whole numbers. A power is `**`."
LOOPS = (ast.For, ast.While)
ALL_LINES = range(sys.maxsize)


def edits(program: Program, rules: Iterable[Rule]) -> Edits:
    for rule in rules:
        for node in program.nodes:
            yield from rule(program, node)


def rewrite(span: Span, new: str, cause: Cause, message: str) -> Edit:
    return Edit(cause, message, (span,), (Change(*span, new),))


def wrap(span: Span, pattern: str, cause: Cause, message: str) -> Edit:
    """Put the span in place of the `□` of a pattern, leaving its inside free for another edit."""
    (start, end), (before, after) = span, pattern.split("□")
    changes = Change(start, start, f"({before}("), Change(end, end, f"){after})")
    return Edit(cause, message, (span,), changes)


def rename(
    p: Program, old: str, new: str, cause: Cause, message: str, lines: range = ALL_LINES
) -> Edit:
    """Replace a name wherever it is read."""
    names = [node for node in p.nodes if isinstance(node, ast.Name) and is_read(node)]
    spans = [p.span(name) for name in names if name.id == old and name.lineno in lines]
    return Edit(cause, message, tuple(spans), tuple(Change(*span, new) for span in spans))


def quote(p: Program, node: ast.AST) -> str:
    code = " ".join(p.code(node).split())
    return f"`{code}`" if len(code) <= 50 else "the marked part"


def between(p: Program, left: ast.AST, right: ast.AST) -> Span:
    """Find the operator that joins two nodes."""
    start, end = p.span(left)[1], p.span(right)[0]
    gap = re.sub("#.*", lambda comment: " " * len(comment[0]), p.text[start:end])
    found = re.search(r"[^\s()\\]+", gap)
    return (start + found.start(), start + found.end()) if found else (start, end)


def is_called(p: Program, node: ast.AST) -> bool:
    parent = p.parents[node]
    return isinstance(parent, ast.Call) and parent.func is node


def is_value(p: Program, node: ast.AST) -> bool:
    """Tell something that can be computed with from a module, a function's name or a slice."""
    if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred):
        return False
    if not is_read(node) or is_called(p, node):
        return False
    root: ast.AST = node
    while isinstance(root, ast.Attribute):
        root = root.value
    if isinstance(root, ast.Name):
        return root.id in p.variables(node) or is_data(p.outside.get(root.id))
    return not (isinstance(node, ast.Tuple) and isinstance(p.parents[node], ast.Subscript))


def is_data(value: object) -> bool:
    """Tell an array, a number, a table or a fitted model from a module or a function."""
    return not (value is None or callable(value) or isinstance(value, ModuleType))


def enclosing_loop(p: Program, node: ast.AST) -> ast.For | ast.While | None:
    while node in p.parents:
        node = p.parents[node]
        if isinstance(node, ast.For | ast.While):
            return node
    return None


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
    """Move a line out of the loop that it ends or begins, or into the loop that it follows."""
    if not isinstance(node, ast.stmt):
        return
    parent, (start, end) = p.parents[node], p.span(node)
    line_start, code = start - node.col_offset, p.code(node)

    def moved(message: str, *changes: Change) -> Edit:
        return Edit(Cause.INDENTATION, message, ((start, end),), changes)

    loop = enclosing_loop(p, node)
    if loop and isinstance(node, ast.Return):
        message = (
            "This `return` is indented inside the loop, so the function ends on the first pass."
        )
        while loop:
            after = p.span(loop)[1]
            outside = Change(after, after, f"\n{' ' * loop.col_offset}{code}")
            yield moved(message, Change(start, end, "pass"), outside)
            loop = enclosing_loop(p, loop)
    elif isinstance(parent, LOOPS):
        message = "This line is inside the loop, so it runs on every pass. It should run once"
        (before, after), indent = p.span(parent), "\n" + " " * parent.col_offset
        gone = Change(start, end, "pass")
        yield moved(f"{message}, beforehand.", gone, Change(before, before, code + indent))
        yield moved(f"{message}, afterwards.", gone, Change(after, after, indent + code))
    siblings = getattr(parent, "body", [])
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


def sizes(p: Program, node: ast.AST) -> list[str]:
    return [size for name in p.variables(node) for size in (f"len({name})", f"{name}.shape[1]")]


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
