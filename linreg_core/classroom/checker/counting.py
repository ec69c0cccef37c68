"""Edits of sizes, indices and numbers. See edits.py."""

import ast
import re

from .causes import Cause
from .edits import Edit, Edits, enclosing_loop, is_value, quote, rewrite, sizes, wrap
from .program import Change, Program

TOLERANCE = 1e-8  # between rounding noise and any real error
COUNTING = "Counting starts at 0, and a slice stops before its end."


def size(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.Call(ast.Name("len"), [value]) | ast.Subscript(
            ast.Attribute(value, "shape"), ast.Constant(0)
        ):
            counts = "the rows or entries"
        case ast.Subscript(ast.Attribute(value, "shape")):
            counts = "the columns"
        case ast.Attribute(value, "size"):
            counts = "all the entries"
        case ast.Attribute(value, "shape"):
            counts = "both the rows and the columns"
        case _:
            return
    message = (
        f"{quote(p, node)} counts {counts} of {quote(p, value)}, which is the wrong size here."
    )
    for new in sizes(p, node):
        yield from _with_twins(p, node, new, Cause.WRONG_SIZE, message)


def row_or_column(p: Program, node: ast.AST) -> Edits:
    if not isinstance(node, ast.Subscript):
        return
    old = p.code(node.slice)
    match node.slice:
        case ast.Tuple([ast.Slice(None, None), column]):
            options = {p.code(column): "picks from the columns, not the rows."}
        case ast.Tuple([row, ast.Slice(None, None)]):
            options = {f":, {p.code(row)}": "picks from the rows, not the columns."}
        case ast.Tuple(parts) if ":" not in old:
            options = {
                f":, {p.code(part)}": "picks one entry, not a whole column." for part in parts
            }
        case ast.Slice():
            options = {f":, {old}": "picks from the rows, not the columns."}
            options[old.replace(":", ":, ")] = (
                "has no comma, so it is a slice of rows, not a column."
            )
        case _:
            options = {f":, {old}": "picks a row, not a column."}
            options[f"{old}, {old}"] = "picks a whole row, not one entry."
    for new, what in options.items():
        edit = rewrite(p.span(node.slice), new, Cause.WRONG_INDEX, f"{quote(p, node)} {what}")
        yield edit._replace(spots=(p.span(node),))
    message = f"{quote(p, node)} picks the wrong entries: it is the whole diagonal that is needed."
    yield rewrite(p.span(node), f"_np.diag({p.code(node.value)})", Cause.WRONG_INDEX, message)


def position(p: Program, node: ast.AST) -> Edits:
    if not isinstance(node, ast.Subscript) or not is_value(p, node.value):
        return
    picked, parts = quote(p, node), getattr(node.slice, "elts", [node.slice])
    wrong = f"{picked} is the wrong position. Counting starts at 0."
    if len(parts) == 2 and p.code(parts[0]) == p.code(parts[1]):
        yield rewrite(p.span(node.slice), "0, 0", Cause.WRONG_INDEX, wrong)
    for part in parts:
        old = p.code(part)
        if isinstance(part, ast.Slice):
            one = f"In {picked}, the colon of `{old}` makes a slice, where one position is needed."
            bounds = f"In {picked}, `{old}` is the wrong range. {COUNTING}"
            options = dict.fromkeys([old.strip(":") or "0", "0"], one)
            options |= dict.fromkeys(["1:", ":-1", ":"], bounds)
        else:
            several = f"In {picked}, `{old}` is one position, where a slice of several is needed."
            options = dict.fromkeys(["0", "1", "-1"], wrong) | {f"{old}:": several, ":": several}
        for new, message in options.items():
            yield rewrite(p.span(part), new, Cause.WRONG_INDEX, message)


def missing_index(p: Program, node: ast.AST) -> Edits:
    """Try here each choice of rows that is made elsewhere."""
    if isinstance(node, ast.Name) and node.id in p.parameters and is_value(p, node):
        message = f"Here you use all of `{node.id}`, though elsewhere you pick from an array."
        for index in [p.code(n.slice) for n in p.nodes if isinstance(n, ast.Subscript)]:
            yield wrap(p.span(node), f"□[{index}]", Cause.WRONG_INDEX, message)


def typed_number(p: Program, node: ast.AST) -> Edits:
    if re.fullmatch(r"-?\d*\.?\d+\.?(e-?\d+)?", p.code(node)):
        loop = enclosing_loop(p, node)
        counters = [p.code(loop.target)] if isinstance(loop, ast.For) else []
        counts = [] if p.code(node) in ("0", "1") else sizes(p, node)  # nobody types these as sizes
        for new in [*(a.arg for a in p.owner(node).args.args), *counters, *counts]:
            message = f"You typed {quote(p, node)}, where the number depends on the input."
            if new in p.variables(node) and new not in p.read_names:
                message += f" You never use `{new}`."
            yield from _with_twins(p, node, new, Cause.TYPED_NUMBER, message)


def number(p: Program, node: ast.AST) -> Edits:
    match p.parents[node], node:
        case _, ast.Constant(bool(value)):
            message = f"This `{value}` says the opposite of what you mean."
            yield rewrite(p.span(node), str(not value), Cause.WRONG_NUMBER, message)
        case ast.Call(ast.Name("range"), [first, _]), ast.Constant(1) if node is first:
            message = "Counting starts at 0, so a range that starts at 1 skips the first entry."
            yield from _with_twins(p, node, "0", Cause.OFF_BY_ONE, message)
        case ast.Compare() | ast.keyword(), ast.Constant(float(value)):
            how = "tight: it does not allow for rounding noise" if value < TOLERANCE else "loose"
            message = f"A tolerance of {quote(p, node)} is too {how}."
            yield rewrite(p.span(node), str(TOLERANCE), Cause.WRONG_NUMBER, message)
        case _, ast.Constant(int(value) | float(value)):
            message = f"The marked {quote(p, node)} is the wrong number."
            for new in (value - 1, value + 1, 0, 2, 0.5):
                yield rewrite(p.span(node), f"({new})", Cause.WRONG_NUMBER, message)


def _with_twins(p: Program, node: ast.AST, new: str, cause: Cause, message: str) -> Edits:
    """Make a change here; and then wherever it has the same role."""
    yield rewrite(p.span(node), new, cause, message)
    alike = [other for other in p.nodes if type(p.parents[other]) is type(p.parents[node])]
    twins = tuple(p.span(other) for other in alike if p.code(other) == p.code(node))
    yield Edit(cause, message, twins, tuple(Change(*span, new) for span in twins))


def off_by_one(p: Program, node: ast.AST) -> Edits:
    match p.parents[node], node:
        case ast.Call(ast.Name("range") | ast.Attribute(_, "arange")) as call, _ if (
            node in call.args
        ):
            note = " A range starts at its first number, or at 0, and stops before its last."
            if len(call.args) == 1:
                message = "This range starts at 0, which is one too early."
                yield rewrite(p.span(node), f"1, {p.code(node)}", Cause.OFF_BY_ONE, message)
        case (ast.Subscript(), ast.Name()) | (_, ast.Call() | ast.Subscript()):
            note = ""
        case _:
            return
    for pattern, how in (("□ + 1", "small"), ("□ - 1", "large")):
        message = f"Here {quote(p, node)} is too {how} by one.{note}"
        yield wrap(p.span(node), pattern, Cause.OFF_BY_ONE, message)
