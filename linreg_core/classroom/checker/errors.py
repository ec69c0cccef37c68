"""Explain an exception in a beginner's words: where it came from, and what was there."""

import ast
import inspect
import re
from difflib import get_close_matches
from traceback import extract_tb
from typing import Any

import numpy as np

import linreg_core

from .bench import Search
from .causes import Cause, Finding
from .edits import quote
from .glossary import callee
from .sandbox import FILE
from .slips import CARET
from .trial import Function
from .values import LONGEST_TEXT, form

PRODUCT = "A matrix product needs as many columns on its left as there are rows on its right."
LOGIC = (
    "`&`, `|` and `~` are for True and False, and here they meet other numbers. They are applied "
    "before `<` and `>`, so each comparison needs its own round brackets."
)
# The first entry whose pattern occurs in the error says what rule was broken. None is a guess.
RULES: dict[str, tuple[Cause | None, str]] = {
    "RecursionError": (
        Cause.CALLS_ITSELF,
        "Your function calls itself without end. Once you define a name, it means your function, "
        "and no longer one that was imported.",
    ),
    "NoneType.*append": (
        None,
        "`append` changes its list and returns `None`, so do not store its result.",
    ),
    "NoneType": (None, "A value here is `None`, which is what a call gives if it returns nothing."),
    "builtin_function_or_method|'method'|'function' and|and 'function'|Dispatcher": (
        Cause.NOT_CALLED,
        "A function or method is used here as if it were a value. A call has round brackets.",
    ),
    "must be square|at least two-dimensional": (
        Cause.NO_INVERSE,
        "Only a square matrix has an inverse.",
    ),
    "Singular matrix": (Cause.NO_INVERSE, "That matrix has no inverse: its columns are dependent."),
    "matmul.*enough dimensions|for @": (
        Cause.SHAPE_MISMATCH,
        "`@` needs an array on each side. A single number multiplies with `*`.",
    ),
    "matmul|not aligned": (Cause.SHAPE_MISMATCH, PRODUCT),
    "broadcast": (
        Cause.SHAPE_MISMATCH,
        "They cannot be paired entry by entry, as `*`, `+` and `-` need.",
    ),
    "concatenation axis|same shape": (
        Cause.SHAPE_MISMATCH,
        "The pieces differ in size where they should meet.",
    ),
    "same number of dimensions": (
        Cause.FLAT_OR_COLUMN,
        "A flat array cannot be joined to a table in this way.",
    ),
    "zero-dimensional": (
        Cause.CALL_BRACKETS,
        "A single number must be put in a list to be joined.",
    ),
    "inhomogeneous": (
        Cause.SHAPE_MISMATCH,
        "The pieces of one array must all have the same shape.",
    ),
    "boolean index did not match": (
        Cause.SHAPE_MISMATCH,
        "A mask needs one True or False for each row that it chooses from.",
    ),
    "truth value": (
        Cause.ARRAY_AS_TRUTH,
        "Python's `and`, `or`, `not`, `max`, `if` and `a < b < c` are for single values, and here "
        "one meets a whole array. For arrays use `&`, `|`, `~`, `np.max` and `np.all`.",
    ),
    r"bitwise_xor|for \^": (Cause.CARET, CARET),
    r"bitwise_|'invert'|for [&|]:": (Cause.GROUPING, LOGIC),
    "boolean negative|boolean subtract": (
        Cause.WRONG_OPERATOR,
        "A minus sign does not turn True into False. `~` does.",
    ),
    "can be converted to Python scalars": (
        None,
        "`float`, `int` and the `math` functions take one number, and this is a whole array. "
        "NumPy has its own.",
    ),
    "not callable": (
        Cause.CALL_BRACKETS,
        "Round brackets call a function, and this is not one. Picking entries takes square "
        "brackets, and multiplying takes `*`.",
    ),
    "AxisError": (Cause.WRONG_AXIS, "That array has no such axis: a flat one has only axis 0."),
    "too many indices|index to scalar": (
        Cause.WRONG_INDEX,
        "There are more indices than this has dimensions.",
    ),
    "IndexError.*out of": (
        Cause.WRONG_INDEX,
        "That position does not exist. Counting starts at 0.",
    ),
    "takes .* positional": (
        Cause.CALL_BRACKETS,
        "If these pieces belong together, put them all in one list.",
    ),
    "missing .* argument": (Cause.MISSING_STEP, "This call is not given all that it needs."),
    "values to unpack": (None, "The names on the left are not as many as the values."),
    "Cannot cast ufunc": (None, "`+=` and its kin cannot put fractions into an array of integers."),
}
SELF_EXPLAINING = (Cause.ARRAY_AS_TRUTH, Cause.CARET, Cause.GROUPING)  # the rule says it all


def explain(error: BaseException, function: Function, search: Search | None) -> Finding:
    """Say what went wrong. With a search, also mark the spot and give the shapes there."""
    what = f"{type(error).__name__}: {error}"
    cause, rule = next((RULES[key] for key in RULES if re.search(key, what)), (None, ""))
    if isinstance(error, NameError | AttributeError) and not cause and not rule:
        cause, rule = Cause.UNKNOWN_NAME, _unknown_name(error, function)
    if cause is Cause.CALLS_ITSELF:
        return Finding(cause, rule)
    raised = f"raised {what[:LONGEST_TEXT].rstrip('. ')}."
    node = _culprit(search) if search else None
    if search is None or node is None:
        where, shapes = _from_traceback(error, function)
        return Finding(cause, f"{where} {raised} {shapes}{rule}".strip())
    p = search.program
    operands = {p.span(part): part for part in _operands(search, node)}
    values = search.values_of({spot: p.code(part) for spot, part in operands.items()})
    shapes = ", and ".join(f"{quote(p, operands[s])} is {form(values[s])}" for s in values)
    marked = p.point(p.span(node))
    is_misfit = len(values) > 1 and cause in (Cause.SHAPE_MISMATCH, Cause.FLAT_OR_COLUMN)
    if is_misfit or (shapes and cause is Cause.NO_INVERSE):
        # NumPy's own words for these are no help to a beginner.
        misfit = (
            f"Here {shapes}." if cause is Cause.NO_INVERSE else f"The shapes do not fit: {shapes}."
        )
        return Finding(cause, f"{misfit} {rule}", marked, misfit)
    if cause in (Cause.UNKNOWN_NAME, *SELF_EXPLAINING):
        return Finding(cause, rule, marked)
    here = f"Here {shapes}." if shapes else ""
    return Finding(cause, " ".join(filter(None, ["The marked code", raised, here, rule])), marked)


def _unknown_name(error: NameError | AttributeError, function: Function) -> str:
    if isinstance(error, UnboundLocalError):
        name = str(error).split("'")[1]
        return f"`{name}` is used before the function has given it a value."
    name, parameters = error.name or "", list(inspect.signature(function).parameters)
    if isinstance(error, AttributeError):
        owner = (
            f"`{error.obj.__name__}`"
            if inspect.ismodule(error.obj)
            else f"This `{type(error.obj).__name__}`"
        )
        text, known = f"{owner} has no `{name}`.", dir(error.obj)
        if hasattr(np.ndarray, name) and not inspect.ismodule(error.obj):
            return f"{text} That is for NumPy arrays."
    else:
        given = ", ".join(f"`{parameter}`" for parameter in parameters)
        text = (
            f"`{name}` is not defined. The function is given {given}, and must work out the rest."
        )
        known = [*parameters, *getattr(getattr(function, "__code__", None), "co_varnames", ())]
        if name in ("m", "n"):
            return f"{text} A size comes from `len` or `.shape`."
        if name == "np" or name in linreg_core.__all__:
            return f"`{name}` has not been imported. Choose Run ▸ Run All Cells, or import it."
    for prefix, module in (("np", np), ("np.linalg", np.linalg), ("np.random", np.random)):
        if callable(vars(module).get(name)):
            return f"{text} NumPy's function is written `{prefix}.{name}(…)`."
    lower = {option.lower(): option for option in known}
    close = get_close_matches(name.lower(), lower, n=1, cutoff=0.75)
    return f"{text} Did you mean `{lower[close[0]]}`?" if close else text


def _culprit(search: Search) -> ast.AST | None:
    """Find the part of the program that was running when the error came."""
    error = search.rerun().error
    frames = [f for f in extract_tb(error.__traceback__ if error else None) if f.filename == FILE]
    if not frames:
        return None
    end, column = (frames[-1].end_lineno, frames[-1].end_colno), frames[-1].colno or 0
    ending = [n for n in search.program.nodes if (n.end_lineno, n.end_col_offset) == end]
    return min(ending, key=lambda node: abs(node.col_offset - column), default=None)


def _operands(search: Search, node: ast.AST) -> list[ast.AST]:
    match node:
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
            return [left, right]
        case ast.AugAssign(_, _, value) | ast.Assign(_, value):
            return [value]
        case ast.Call(_, [ast.List(parts) | ast.Tuple(parts), *_]) | ast.Subscript(
            ast.Attribute(_, "c_" | "r_"), ast.Tuple(parts)
        ):
            return [*parts]
        case ast.Call(_, arguments):
            subject = callee(search.program, node)[1]
            return [subject, *arguments] if subject else [*arguments]
        case ast.Subscript(value, index):
            return [value] if ":" in search.program.code(index) else [value, index]
    return []


def _from_traceback(error: BaseException, function: Function) -> tuple[str, str]:
    """Without a copy to run: quote the line, and give the shape of each array named on it."""
    step, found = error.__traceback__, ("Your function", "")
    while step:
        if step.tb_frame.f_globals is getattr(function, "__globals__", None):
            line = extract_tb(step, limit=1)[0].line or ""
            variables: dict[str, Any] = step.tb_frame.f_globals | dict(step.tb_frame.f_locals)
            shapes = [
                f"`{name}` is {form(variables[name])}. "
                for name in dict.fromkeys(re.findall(r"\w+", line))
                if isinstance(variables.get(name), np.ndarray)
            ]
            found = (f"The line `{line}`" if line else "Your function", "".join(shapes))
        step = step.tb_next
    return found
