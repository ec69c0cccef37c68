"""Edits that put one thing in place of another. See edits.py."""

import ast
from itertools import combinations, pairwise

from .causes import Cause
from .counting import missing_index, number, off_by_one, position, row_or_column, size, typed_number
from .edits import (
    ALL_LINES,
    Edit,
    Edits,
    Rule,
    between,
    is_value,
    quote,
    rename,
    rewrite,
    wrap,
)
from .glossary import CONTRASTS, FAMILIES, OPERATORS, TAKES_AXIS, callee, wrong_function
from .grouping import GROUPING
from .program import Change, Program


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
                yield rewrite(p.span(node), f"{name}.T", Cause.WRONG_VARIABLE, message)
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


# Likeliest first, which settles a tie. The narrow ones seldom pass by a fluke.
NARROW_SWAPS: list[Rule] = [python_logic, one_over, joining, exact_equality, size, axis]
NARROW_SWAPS += [row_or_column]
SWAPS: list[Rule] = [spare_transpose, *GROUPING, operator, position, function, order, variable]
SWAPS += [typed_number, number, missing_transpose, missing_index, off_by_one]
