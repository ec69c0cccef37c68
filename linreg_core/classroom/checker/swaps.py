"""Edits that put one thing in place of another. See edits.py."""

import ast
import re
from itertools import combinations, pairwise

from .causes import Cause
from .edits import (
    ALL_LINES,
    Edit,
    Edits,
    Rule,
    between,
    enclosing_loop,
    is_value,
    quote,
    rename,
    rewrite,
    sizes,
    wrap,
)
from .glossary import CONTRASTS, FAMILIES, OPERATORS, TAKES_AXIS, callee, wrong_function
from .grouping import GROUPING
from .program import Change, Program

TOLERANCE = 1e-8  # between rounding noise and any real error
COUNTING = "Counting starts at 0, and a slice stops before its end."


def operator(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            spots = [between(p, left, right)]
        case ast.Compare(left, _, others):
            spots = [between(p, a, b) for a, b in pairwise([left, *others])]
        case _:
            return
    for spot in spots:
        in_place = "=" if isinstance(node, ast.AugAssign) else ""
        old = p.text[slice(*spot)].removesuffix(in_place)
        meaning, others_like_it = OPERATORS.get(old, ("", ""))
        for new in others_like_it.split():
            contrast = CONTRASTS.get((old, new), meaning)
            message = f"The marked `{old}{in_place}` is the wrong operator here. It {contrast}."
            yield rewrite(spot, new + in_place, Cause.WRONG_OPERATOR, message)


def python_logic(p: Program, node: ast.AST) -> Edits:
    advice = "works on single values. Arrays are combined entry by entry with `&`, `|` and `~`."
    match node:
        case ast.BoolOp(op, values):
            message = f"Python's `{type(op).__name__.lower()}` {advice}"
            for symbol in "&|":
                new = symbol.join(f"({p.code(value)})" for value in values)
                yield rewrite(p.span(node), new, Cause.ARRAY_AS_TRUTH, message)
        case ast.Compare(_, [_, _], [middle, _]):
            message = f"A chain like `a < b < c` hides an `and`, which {advice}"
            twice = f"{p.code(middle)}) & ({p.code(middle)}"
            yield rewrite(
                p.span(node), f"({p.code_with(node, middle, twice)})", Cause.ARRAY_AS_TRUTH, message
            )
        case ast.UnaryOp(ast.Not(), value):
            new, message = f"~({p.code(value)})", f"Python's `not` {advice}"
            yield rewrite(p.span(node), new, Cause.ARRAY_AS_TRUTH, message)


def one_over(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.BinOp(ast.Constant(1), ast.Div(), matrix) | ast.BinOp(
            matrix, ast.Pow(), ast.UnaryOp(ast.USub())
        ):
            message = (
                f"{quote(p, node)} turns each entry over separately. That is not the inverse of a "
                "matrix."
            )
            yield rewrite(
                p.span(node), f"_np.linalg.inv({p.code(matrix)})", Cause.ONE_OVER, message
            )


def joining(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.BinOp(left, ast.Add(), right) if ast.List in (type(left), type(right)):
            message = "`+` joins two lists, but with an array it adds the numbers, entry by entry."
            new = f"_np.concatenate([{p.code(left)}, {p.code(right)}])"
            yield rewrite(p.span(node), new, Cause.WRONG_OPERATOR, message)
        case ast.Call(ast.Attribute(_, "append"), [first, second]):
            message = wrong_function("append")
            new = f"_np.column_stack([{p.code(first)}, {p.code(second)}])"
            yield rewrite(p.span(node), new, Cause.WRONG_FUNCTION, message)


def exact_equality(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
            message = (
                "This asks whether the two are exactly the same, and floats carry rounding noise."
            )
            new = f"_np.allclose({p.code(left)}, {p.code(right)})"
            edit = rewrite(p.span(node), new, Cause.EXACT_EQUALITY, message)
            yield edit._replace(spots=(between(p, left, right),))


def spare_transpose(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.Attribute(value, "T") | ast.Call(ast.Attribute(value, "transpose"), []):
            message = f"The transpose is spare: {quote(p, value)} is already the right way round."
            yield rewrite(p.span(node), f"({p.code(value)})", Cause.TRANSPOSE, message)


def missing_transpose(p: Program, node: ast.AST) -> Edits:
    if is_value(p, node) and not isinstance(node, ast.Constant):
        message = (
            f"Here {quote(p, node)} needs its rows and columns exchanged: a transpose is missing."
        )
        yield wrap(p.span(node), "□.T", Cause.TRANSPOSE, message)


def order(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.BinOp(left, _, right):
            parts = [left, right]
            if isinstance(left, ast.BinOp) and type(left.op) is type(node.op):
                parts = [right, left.right, left.left, left]  # the factors of `a @ b @ c`
        case ast.Call(_, parts) | ast.Tuple(parts) | ast.List(parts):
            pass
        case _:
            return
    for a, b in combinations(parts, 2):
        message = (
            f"The order matters here, and {quote(p, a)} and {quote(p, b)} are the wrong way round."
        )
        new_a, new_b = (p.code(n) if isinstance(n, ast.Slice) else f"({p.code(n)})" for n in (b, a))
        changes = Change(*p.span(a), new_a), Change(*p.span(b), new_b)
        yield Edit(Cause.WRONG_ORDER, message, (p.span(a), p.span(b)), changes)


def variable(p: Program, node: ast.AST) -> Edits:
    if isinstance(node, ast.Name) and is_value(p, node):
        for name in p.variables(node):
            message = f"`{node.id}` is the wrong variable where it is marked."
            if name not in p.read_names:
                message += f" You never use `{name}`."
            if name != node.id:
                yield rewrite(p.span(node), name, Cause.WRONG_VARIABLE, message)
                for lines in (range(node.lineno, node.lineno + 1), ALL_LINES):
                    yield rename(p, node.id, name, Cause.WRONG_VARIABLE, message, lines)


def function(p: Program, node: ast.AST) -> Edits:
    if not isinstance(node, ast.Call):
        return
    name, subject = callee(p, node)
    message = wrong_function(name)
    start, end = p.span(node.func)
    for wanted, others in FAMILIES.items():
        if name in [member.rpartition(".")[2] for member in f"{wanted} {others}".split()]:
            for new in wanted.split():
                span, code = (
                    ((end - len(name), end), new) if subject else ((start, end), f"_np.{new}")
                )
                yield rewrite(span, code, Cause.WRONG_FUNCTION, message)


def axis(p: Program, node: ast.AST) -> Edits:
    if not isinstance(node, ast.Call):
        return
    name, subject = callee(p, node)
    given = [word.value for word in node.keywords if word.arg == "axis"]
    rule = "`axis=0` works down the rows, for one result a column; `axis=1` works along each row."
    for value in given:
        span = p.span(p.parents[value])
        for new in ("axis=0", "axis=1"):
            yield rewrite(span, new, Cause.WRONG_AXIS, f"This is the wrong axis. {rule}")
        message = f"With an `axis`, `{name}` gives several results. Here it should give just one."
        yield rewrite(span, "axis=None", Cause.WRONG_AXIS, message)
    if given:
        return
    arguments = "".join(f"{p.code(argument)}, " for argument in [*node.args, *node.keywords])
    if isinstance(node.func, ast.Name) and name in ("sum", "max", "min", "any", "all", "round"):
        message = f"Python's own `{name}` sees a table only as a list of rows. Use NumPy's."
        for extra in ("", "axis=1"):
            yield rewrite(
                p.span(node), f"_np.{name}({arguments}{extra})", Cause.WRONG_AXIS, message
            )
    elif TAKES_AXIS.fullmatch(name):
        message = f"`{name}` has not been told which way to work: it needs an `axis`. {rule}"
        for new in ("axis=0", "axis=1"):
            code = f"{p.code(node.func)}({arguments}{new})"
            yield rewrite(p.span(node), code, Cause.WRONG_AXIS, message)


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
        yield rewrite(p.span(node), new, Cause.WRONG_SIZE, message)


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
    """Change a number here; and then wherever it has the same role."""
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


# Likeliest first, which settles a tie. The narrow ones seldom pass by a fluke.
NARROW_SWAPS: list[Rule] = [python_logic, one_over, joining, exact_equality, size, axis]
NARROW_SWAPS += [row_or_column]
SWAPS: list[Rule] = [spare_transpose, *GROUPING, operator, position, function, order, variable]
SWAPS += [typed_number, number, missing_transpose, off_by_one]
