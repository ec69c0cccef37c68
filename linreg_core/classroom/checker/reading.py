"""What can be seen in a wrong answer's code, without running it."""

import ast

import numpy as np

from .causes import Cause, Finding
from .program import Program

METHODS = {name for name, member in vars(np.ndarray).items() if callable(member)}
CARET = "In Python `^` is not a power: it works on the bits of whole numbers. A power is `**`."
RETURN_IN_LOOP = "This `return` is inside the loop, so the function ends on the first pass."
ONLY_ASKS = (
    "`==` only asks whether two things are equal, so this changes nothing. `=` sets a value."
)


def blanks(p: Program) -> list[ast.expr]:
    """Return each `...` that stands for missing code, unlike the one in `X[..., 0]`."""
    indices = [node.slice for node in p.nodes if isinstance(node, ast.Subscript)]
    meant = [part for index in indices for part in getattr(index, "elts", [])]
    return [n for n in p.nodes if isinstance(n, ast.Constant) and n.value is ... and n not in meant]


def no_return(p: Program | None, printed: str) -> Finding:
    if printed:
        text = "Your function prints, but returns nothing. End it with `return` and the result."
    elif p and any(isinstance(node, ast.Return) and node.value for node in p.nodes):
        text = "Your function returns `None`. Does it reach its `return`, and with what value?"
    else:
        text = "Your function returns nothing. End it with a `return` line that gives the result."
    return Finding(Cause.NO_RETURN, text)


def plain_slip(p: Program) -> Finding | None:
    """Find code that cannot mean what it says, whatever the task."""
    for node in p.nodes:
        match node:
            case ast.BinOp(a, ast.BitXor(), b) if p.code(b).lstrip("-")[0].isdigit():
                return Finding(Cause.CARET, CARET, p.point(p.between(a, b)))
            case ast.Expr(ast.Compare(ast.Name() | ast.Subscript() as a, [ast.Eq()], [b])):
                return Finding(Cause.WRONG_OPERATOR, ONLY_ASKS, p.point(p.between(a, b)))
            case ast.For(body=[*_, ast.Return() as last]) if "continue" not in p.code(node):
                return Finding(Cause.INDENTATION, RETURN_IN_LOOP, p.point(p.span(last)))
            case ast.Attribute(_, name) if p.is_value(node) and name in METHODS:
                text = f"`.{name}` names the method but does not run it. A call ends in `()`."
                return Finding(Cause.NOT_CALLED, text, p.point(p.span(node)))
            case ast.For(ast.Name(name), body=[*_, last]):
                match last.body[-1] if isinstance(last, ast.If) else last:
                    case ast.Assign([ast.Name(target)]) as line if target == name:
                        text = f"Setting `{name}` changes only that name, not what you loop over."
                        return Finding(Cause.THROWN_AWAY, text, p.point(p.span(line)))
    return None


def borrowed(p: Program, solution: Program | None) -> Finding | None:
    """Find the notebook's data. A number may be a named constant, unless an argument is unused."""
    names = [n for n in p.borrowed if not np.isscalar(p.outside[n]) or _unused(p, solution)]
    spots = [p.span(node) for node in p.nodes if isinstance(node, ast.Name) and node.id in names]
    text = from_notebook(p, *[name for name in names if name in p.read_names])
    return Finding(Cause.NOTEBOOK_VARIABLE, text, p.point(*spots)) if spots else None


def from_notebook(p: Program, *names: str) -> str:
    given = ", ".join(f"`{name}`" for name in p.parameters)
    used = " and ".join(f"`{name}`" for name in names)
    return (
        f"You use the notebook's {used}, from outside the function, so the result does not follow "
        f"the input. Work only from what the function is given: {given}."
    )


def unused(p: Program, solution: Program | None) -> Finding | None:
    if argument := _unused(p, solution):
        return Finding(Cause.UNUSED_ARGUMENT, f"You never use the argument `{argument}`.")
    for target in p.never_read:
        return Finding(Cause.THROWN_AWAY, f"You work out `{target.id}` and then never use it.")
    return None


def early_return(p: Program) -> Finding | None:
    for node in p.nodes:
        match node:
            case ast.Return(ast.Constant(True)) if p.loops_round(node):
                text = "`return True` is inside a loop, so the first entry that passes decides."
                return Finding(Cause.INDENTATION, text, p.point(p.span(node)))
    return None


def _unused(p: Program, solution: Program | None) -> str | None:
    """Find an argument that the solution needs and this answer never reads."""
    needed = [name in solution.read_names for name in solution.parameters] if solution else []
    pairs = zip(p.parameters, needed, strict=False)
    return next((name for name, is_needed in pairs if is_needed and name not in p.read_names), None)
