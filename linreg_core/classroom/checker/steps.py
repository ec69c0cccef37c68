"""Edits that take a step away, or add one. See edits.py."""

import ast
from collections.abc import Iterator

from .causes import Cause
from .edits import Edit, Edits, between, is_value, quote, rewrite, wrap
from .glossary import DOING, callee, meaning
from .program import Change, Program

# What may be missing round a value, and what to say of that value.
MISSING = {
    "_np.abs(□)": (Cause.MISSING_STEP, "can be negative, and only its size should count"),
    "_np.sqrt(□)": (Cause.MISSING_STEP, "is the square of what is needed: a root is missing"),
    "□ ** 2": (Cause.MISSING_STEP, "has not been squared"),
    "_np.linalg.inv(□)": (Cause.MISSING_STEP, "has not been inverted"),
    "_np.diag(□)": (Cause.MISSING_STEP, "is used whole, where only a diagonal is wanted"),
    "_np.all(□)": (Cause.MISSING_STEP, "holds a verdict for each entry, and one for all is needed"),
    "_np.sum(□)": (Cause.MISSING_STEP, "has not been added up"),
    "_np.mean(□)": (Cause.MISSING_STEP, "has not been averaged"),
    "_np.max(□)": (Cause.MISSING_STEP, "holds many numbers, and only the largest is needed"),
    "□.ravel()": (Cause.FLAT_OR_COLUMN, "is not flat, and a flat array is needed"),
    "□.reshape(-1, 1)": (Cause.FLAT_OR_COLUMN, "is flat, and a column of shape (m, 1) is needed"),
    "□.sum(axis=1)": (Cause.MISSING_STEP, "has not been added up along each row"),
    "□.any(axis=1)": (Cause.MISSING_STEP, "has a verdict for each entry, and one a row is needed"),
    "len(□)": (Cause.WRONG_SIZE, "is the array itself, where its length is needed"),
    "-□": (Cause.WRONG_SIGN, "has the wrong sign"),
    "~□": (Cause.WRONG_SIGN, "is True just where it should be False"),
}


def spare_step(p: Program, node: ast.AST) -> Edits:
    def only(kept: ast.AST, message: str, cause: Cause = Cause.SPARE_STEP) -> Edit:
        (start, end), (first, last) = p.span(node), p.span(kept)
        spots = (start, first), (last, end)
        return Edit(cause, message, spots, (Change(start, end, f"({p.code(kept)})"),))

    match node:
        case ast.Call():
            name, subject = callee(p, node)
            for kept in [subject] if subject else node.args:
                yield only(kept, f"`{name}` is a step too many here. {meaning(name)}".strip())
            for word in node.keywords:
                rest = ", ".join(p.code(a) for a in [*node.args, *node.keywords] if a is not word)
                message = f"The option {quote(p, word)} does not belong here."
                edit = rewrite(
                    p.span(node), f"{p.code(node.func)}({rest})", Cause.SPARE_STEP, message
                )
                yield edit._replace(spots=(p.span(word),))
        case ast.BinOp(left, _, right):
            sign = p.text[slice(*between(p, left, right))]
            doing = DOING.get(sign, f"The `{sign}` with")
            if p.code(right) == "1" and sign in "+-":
                message = f"{quote(p, node)} is off by one: the `{sign} 1` does not belong."
                yield only(left, message, Cause.OFF_BY_ONE)
            yield only(left, f"{doing} {quote(p, right)} is a step too many here.")
            doing = doing if sign in "+*@" else f"The `{sign}` with"
            yield only(right, f"{doing} {quote(p, left)} is a step too many here.")
        case ast.UnaryOp(ast.USub(), value):
            yield only(value, "This minus sign does not belong here.", Cause.WRONG_SIGN)
        case ast.UnaryOp(ast.Invert() | ast.Not(), value):
            message = "This turns True into False and back, which is the opposite of what you need."
            yield only(value, message, Cause.WRONG_SIGN)
        case ast.Subscript(value, _, ast.Load()) if is_value(p, value):
            message = f"The index does not belong: here {quote(p, value)} is needed as it stands."
            yield only(value, message, Cause.WRONG_INDEX)
        case ast.List([value]) | ast.Tuple([value]):
            message = f"The brackets round {quote(p, value)} put it in a list that is not wanted."
            yield only(value, message, Cause.CALL_BRACKETS)
        case ast.Assign() | ast.AugAssign() | ast.Expr() | ast.Break() | ast.If():
            message = "This line does not belong: the function is right without it."
            yield rewrite(p.span(node), "pass", Cause.SPARE_STEP, message)


def rounding(p: Program, node: ast.AST) -> Edits:
    """Take out every `round` at once."""
    calls = [n for n in p.nodes if isinstance(n, ast.Call) and callee(p, n)[0] == "round"]
    if node in calls[:1]:
        spans = tuple(map(p.span, calls))
        kept = [p.code(callee(p, call)[1] or call.args[0]) for call in calls]
        changes = tuple(Change(*span, f"({code})") for span, code in zip(spans, kept, strict=True))
        yield Edit(Cause.ROUNDED, "Do not round here: round only when you print.", spans, changes)


def conversion(p: Program, node: ast.AST) -> Edits:
    """Many NumPy functions convert as a side effect, so this goes before `missing_step`."""
    match node:
        case ast.BinOp(ast.List([ast.List() | ast.BinOp(ast.List())]), ast.Mult()):
            message = (
                "Multiplying a list of lists repeats one and the same row, so writing into one "
                "row writes into them all. Start from a NumPy array."
            )
            yield wrap(p.span(node), "_np.asarray(□, float)", Cause.PLAIN_LIST, message)
        case ast.Name() | ast.Call() | ast.List() | ast.ListComp() | ast.BinOp() if is_value(
            p, node
        ):
            message = f"Here {quote(p, node)} is a plain list, where a NumPy array is needed."
            yield wrap(p.span(node), "_np.asarray(□)", Cause.PLAIN_LIST, message)
            message = (
                f"Here {quote(p, node)} holds integers, which keep no fractions or huge values."
            )
            yield wrap(p.span(node), "_np.asarray(□, float)", Cause.INTEGERS, message)


def missing_step(p: Program, node: ast.AST) -> Edits:
    if is_value(p, node) and not isinstance(node, ast.Constant):
        for pattern, (cause, what) in MISSING.items():
            yield wrap(p.span(node), pattern, cause, f"Here {quote(p, node)} {what}.")


def missing_term(p: Program, node: ast.AST) -> Edits:
    if not is_value(p, node) or isinstance(node, ast.Constant):
        return
    for pattern, what in _terms(p, node):
        message = f"Something is left out at {quote(p, node)}: {what}."
        yield wrap(p.span(node), pattern, Cause.MISSING_STEP, message)


def _terms(p: Program, node: ast.AST) -> Iterator[tuple[str, str]]:
    yield "2 * □", "a constant factor"
    for name in p.variables(node):
        yield f"□ / len({name})", "a division by a count"
        if name in p.read_names:
            patterns, what = ["□ @ {}", "□ @ {}.T", "{} @ □"], "one more matrix in the product"
        else:
            patterns = ["□ + {}", "□ - {}", "{} - □", "□ * {}", "□ @ {}", "{} @ □"]
            what = f"you never use `{name}`"
        for pattern in patterns:
            yield pattern.format(name), what
