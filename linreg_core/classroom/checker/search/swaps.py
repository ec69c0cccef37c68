"""Edits that put one operator, name, position or number in place of another. See edits.py."""

import ast
import re
from itertools import combinations

from ..causes import Cause
from ..program import Change, Program
from ..reading import from_notebook
from .edits import Edit, Edits, Rule, keep_only, rewrite
from .glossary import explained

# Operators as they are written, and those that are tried in their place.
OPERATORS = {
    "+ - * / // @ ** ^": "@ * / + - **",
    "& | ^ + *": "& |",
    "< <= > >= == !=": "> < >= <= ==",
}
COMMON = ("sum", "mean", "all", "any", "dot", "multiply", "zeros", "column_stack", "hstack")
TAKES_AXIS = "(nan)?(sum|mean|median|std|var|max|min)|any|all|norm|concatenate|stack|insert|delete"
FROM_A_SIZE = r"[\w, ]*= *(len\(|\w+\.(shape|size))"
TOLERANCE = 1e-8  # between rounding noise and any real error
AXES = "`axis=0` works down the rows, for one result a column; `axis=1` works along each row."
COUNTING = "Counting starts at 0, and a range or a slice stops before its end."


def spare_step(p: Program, node: ast.AST) -> Edits:
    """Take out a call, an option or a line. patterns.py has the other spare steps."""
    match node:
        case ast.Call():
            name, subject = p.callee(node)
            message = explained(f"`{name}` is a step too many here.", name)
            for kept in [subject] if subject else node.args:
                yield keep_only(p.span(kept), p.span(node), Cause.SPARE_STEP, message)
            for word in node.keywords[-1:]:
                message = f"The option {p.quote(word)} does not belong here."
                yield rewrite(p.span(word), "", Cause.SPARE_STEP, message)
        case ast.Assign() | ast.AugAssign() | ast.Expr() | ast.Break() | ast.If():
            message = "This line does not belong: the function is right without it."
            yield rewrite(p.span(node), "pass", Cause.SPARE_STEP, message)


def operator(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.BinOp(a, _, b) | ast.AugAssign(a, _, b) | ast.Compare(a, _, [b]):
            spot, in_place = p.between(a, b), "=" if isinstance(node, ast.AugAssign) else ""
            old = p.text[slice(*spot)].removesuffix(in_place)
            message = f"The marked `{old}{in_place}` is the wrong operator here."
            for written, others in OPERATORS.items():
                for new in others.split() if old in written.split() else []:
                    why = explained(message, f"{old} {new}", old)
                    yield rewrite(spot, new + in_place, Cause.WRONG_OPERATOR, why)


def position(p: Program, node: ast.AST) -> Edits:
    if isinstance(node, ast.Subscript) and p.is_value(node.value):
        for part in getattr(node.slice, "elts", [node.slice]):
            old = p.code(part)
            lead = f"In {p.quote(node)}, `{old}` picks"
            for new in ("0", "1", "-1", old.strip(":"), "1:", ":-1", ":"):
                if (":" in old) == (":" in new):
                    message = f"{lead} the wrong entries. {COUNTING}"
                elif ":" in old:
                    message = f"{lead} a slice, because of its colon, where one position is needed."
                else:
                    message = f"{lead} one position, where a slice of several is needed."
                yield rewrite(p.span(part), new, Cause.WRONG_INDEX, message)


def functions(solution: Program | None) -> Rule:
    """Make a rule that tries the solution's functions, and common ones, for the student's."""
    calls = [n.func for n in solution.nodes if isinstance(n, ast.Call)] if solution else []
    theirs = re.findall(r"(?m)(?:linalg\.|random\.)?\w+$", "\n".join(map(ast.unparse, calls)))

    def rule(p: Program, node: ast.AST) -> Edits:
        if isinstance(node, ast.Call):
            (name, subject), (start, end) = p.callee(node), p.span(node.func)
            spot, prefix = ((end - len(name), end), "") if subject else ((start, end), "_np.")
            message = explained(f"`{name}` is the wrong function here.", name)
            for new in [*theirs, *COMMON]:
                if new.rpartition(".")[2] != name:
                    yield rewrite(spot, prefix + new, Cause.WRONG_FUNCTION, message)

    return rule


def axis(p: Program, node: ast.AST) -> Edits:
    if not isinstance(node, ast.Call):
        return
    name, cause = p.callee(node)[0], Cause.WRONG_AXIS
    arguments = "".join(f"{p.code(argument)}, " for argument in [*node.args, *node.keywords])
    if given := next((word for word in node.keywords if word.arg == "axis"), None):
        for new in ("axis=0", "axis=1"):
            yield rewrite(p.span(given), new, cause, f"This is the wrong axis. {AXES}")
    elif isinstance(node.func, ast.Name) and name in ("sum", "max", "min", "any", "all", "round"):
        message = f"Python's own `{name}` sees a table only as a list of rows. Use NumPy's."
        for new in ("", "axis=1"):
            yield rewrite(p.span(node), f"_np.{name}({arguments}{new})", cause, message)
    elif re.fullmatch(TAKES_AXIS, name):
        message = f"`{name}` has not been told which way to work: it needs an `axis`. {AXES}"
        for new in ("axis=0", "axis=1"):
            yield rewrite(p.span(node), f"{p.code(node.func)}({arguments}{new})", cause, message)


def order(p: Program, node: ast.AST) -> Edits:
    match node:
        case ast.BinOp(ast.BinOp(a, first, b) as ab, second, c) if type(first) is type(second):
            parts = [c, b, a, ab]  # the factors of `a @ b @ c`
        case ast.BinOp(a, _, b):
            parts = [a, b]
        case _:
            parts = getattr(node, "elts", node.args if isinstance(node, ast.Call) else [])
    for a, b in combinations(parts, 2):
        message = f"The order matters: {p.quote(a)} and {p.quote(b)} are the wrong way round."
        new_a, new_b = (p.code(n) if isinstance(n, ast.Slice) else f"({p.code(n)})" for n in (b, a))
        changes = Change(*p.span(a), new_a), Change(*p.span(b), new_b)
        yield Edit(Cause.WRONG_ORDER, message, changes)


def variable(p: Program, node: ast.AST) -> Edits:
    if isinstance(node, ast.Name) and p.is_value(node):
        for new in p.variables(node):
            message = f"`{node.id}` is the wrong variable where it is marked.{_if_unused(p, new)}"
            yield rewrite(p.span(node), new, Cause.WRONG_VARIABLE, message)
        message = f"Here you use all of `{node.id}`, though elsewhere you pick from an array."
        for index in [p.code(n.slice) for n in p.nodes if isinstance(n, ast.Subscript)]:
            if node.id in p.parameters:
                yield rewrite(p.span(node), f"{node.id}[{index}]", Cause.WRONG_INDEX, message)


def named_size(p: Program, node: ast.AST) -> Edits:
    """A name such as `n` may hold the right size in one place, and the wrong one in another."""
    if isinstance(node, ast.Name) and re.search(rf"\b{node.id}\b{FROM_A_SIZE}", p.text):
        message = f"`{node.id}` is the wrong size where it is marked. What does it count?"
        for new in p.sizes(node) if p.is_value(node) else []:
            yield rewrite(p.span(node), new, Cause.WRONG_SIZE, message)


def notebook_variable(p: Program, node: ast.AST) -> Edits:
    if isinstance(node, ast.Name) and node.id in p.borrowed:
        for new in [*p.variables(node), *p.sizes(node), "0"]:
            yield rewrite(p.span(node), new, Cause.NOTEBOOK_VARIABLE, from_notebook(p, node.id))


def number(p: Program, node: ast.AST) -> Edits:
    if not re.fullmatch(r"-?\d*\.?\d+\.?(e-?\d+)?", p.code(node)):
        return
    spot, value = p.span(node), float(p.code(node))
    sizes = [] if value in (0, 1) else p.sizes(node)  # nobody types these as sizes
    message = f"You typed {p.quote(node)}, where the number depends on the input."
    loops = [n for n in ast.walk(p.owner(node)) if isinstance(n, ast.For | ast.comprehension)]
    for new in [*p.parameters, *(p.code(loop.target) for loop in loops), *sizes]:
        yield rewrite(spot, new, Cause.TYPED_NUMBER, message + _if_unused(p, new))
    if isinstance(p.parents[node], ast.Compare | ast.keyword) and 0 < value < 1:
        how = "tight: it does not allow for rounding noise" if value < TOLERANCE else "loose"
        yield rewrite(spot, str(TOLERANCE), Cause.WRONG_NUMBER, f"This tolerance is too {how}.")
    message = f"The marked {p.quote(node)} is the wrong number."
    for other in (value - 1, value + 1, 0, 2, 0.5):
        yield rewrite(spot, f"({other:g})", Cause.WRONG_NUMBER, message)


def off_by_one(p: Program, node: ast.AST) -> Edits:
    match p.parents[node]:
        case ast.Call(ast.Name("range") | ast.Attribute(_, "arange")) | ast.Subscript():
            code = p.code(node)
            for step, how in ((1, "small"), (-1, "large")) if p.is_value(node) else ():
                new = str(int(code) + step) if code.isdigit() else f"({code} {step:+})"
                message = f"Here {p.quote(node)} is too {how} by one. {COUNTING}"
                yield rewrite(p.span(node), new, Cause.OFF_BY_ONE, message)


def _if_unused(p: Program, new: str) -> str:
    return f" You never use `{new}`." if new.isidentifier() and new not in p.read_names else ""


RULES: list[Rule] = [operator, position, order, variable, named_size, off_by_one, number]
