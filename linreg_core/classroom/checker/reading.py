"""What can be seen in a wrong answer's code, without running it."""

import ast
from itertools import chain

import numpy as np

from .causes import Cause, Finding
from .edits import edits, enclosing_loop, is_data
from .program import Program
from .slips import RETURN_IN_LOOP, compared, from_notebook, not_called, thrown_away

# Methods and functions that return a new array, and that students expect to work in place.
NOT_IN_PLACE = {"astype", "reshape", "ravel", "flatten", "squeeze", "transpose", "abs", "round"}


def blanks(p: Program) -> list[ast.expr]:
    """Return each `...` that stands for missing code, unlike the one in `X[..., 0]`."""
    found = []
    for node in p.nodes:
        if isinstance(node, ast.Constant) and node.value is ...:
            parent = p.parents[node]
            if not (isinstance(parent, ast.Tuple) and isinstance(p.parents[parent], ast.Subscript)):
                found.append(node)
    return [*found]


def no_return(p: Program | None, printed: str) -> Finding:
    if p and any(isinstance(node, ast.Return) and node.value for node in ast.walk(p.main)):
        text = "Your function returns `None`. Does it reach its `return`, and with what value?"
        if "return print(" in p.text:
            text = "You return what `print` gives back, which is `None`. Return the value itself."
    elif printed:
        text = "Your function prints its result instead of returning it. End it with `return`."
    else:
        text = "Your function returns nothing. End it with a `return` line that gives the result."
    return Finding(Cause.NO_RETURN, text)


def borrowed(p: Program, solution: Program | None) -> Finding | None:
    """Find the notebook's own data.

    A single number may be a constant that the student named, unless an argument goes unused.
    """
    numbers_too = _unused_argument(p, solution) is not None
    spots = {
        node: node.id
        for node in p.nodes
        if isinstance(node, ast.Name)
        and is_data(p.outside.get(node.id))
        and (numbers_too or not np.isscalar(p.outside[node.id]))
        and node.id not in p.variables(node)
    }
    if not spots:
        return None
    text = from_notebook(p, *dict.fromkeys(spots.values()))
    return Finding(Cause.NOTEBOOK_VARIABLE, text, p.point(*map(p.span, spots)))


def idle_code(p: Program) -> Finding | None:
    """Find a step that is written down but has no effect, or a loop that cannot repeat."""
    for edit in edits(p, [not_called]):
        return Finding(edit.cause, edit.message, p.point(*edit.spots))
    for node in p.nodes:
        match node:
            case ast.For(body=[*_, ast.Return() as last]):
                return Finding(Cause.INDENTATION, RETURN_IN_LOOP, p.point(p.span(last)))
            case ast.Assign([ast.Name(name)]) if _is_spent_loop_variable(p, node, name):
                text = f"Setting `{name}` changes only that name, and not what you loop over."
                return Finding(Cause.THROWN_AWAY, text, p.point(p.span(node)))
            case ast.Expr(ast.Call(ast.Attribute(_, name))) if name not in NOT_IN_PLACE:
                continue
            case ast.Expr(ast.Call(ast.Attribute()) | ast.BinOp() | ast.Compare()):
                for edit in chain(compared(p, node), thrown_away(p, node)):
                    return Finding(edit.cause, edit.message, p.point(*edit.spots))
    return None


def unused(p: Program, solution: Program | None) -> Finding | None:
    """Find an argument that the solution needs and this answer never reads."""
    if argument := _unused_argument(p, solution):
        return Finding(Cause.UNUSED_ARGUMENT, f"You never use the argument `{argument}`.")
    for node in p.nodes:
        match node:
            case ast.Assign([ast.Name(name)]) if name not in p.read_names:
                return Finding(Cause.THROWN_AWAY, f"You work out `{name}` and then never use it.")
    return None


def early_return(p: Program) -> Finding | None:
    for node in p.nodes:
        match node:
            case ast.Return(ast.Constant(True)) if enclosing_loop(p, node):
                text = (
                    "`return True` is inside a loop, so the first entry that passes decides, and "
                    "the rest are never looked at."
                )
                return Finding(Cause.INDENTATION, text, p.point(p.span(node)))
    return None


def _unused_argument(p: Program, solution: Program | None) -> str | None:
    needed = [name in solution.read_names for name in solution.parameters] if solution else []
    pairs = zip(p.parameters, needed, strict=False)
    return next((name for name, is_needed in pairs if is_needed and name not in p.read_names), None)


def _is_spent_loop_variable(p: Program, line: ast.Assign, name: str) -> bool:
    match enclosing_loop(p, line):
        case ast.For(target=ast.Name(variable)) if variable == name:
            uses = [node for node in p.nodes if isinstance(node, ast.Name) and node.id == name]
            return all(use.lineno <= (line.end_lineno or 0) for use in uses)
    return False
