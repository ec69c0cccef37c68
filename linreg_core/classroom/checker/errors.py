"""Explain an exception in a beginner's words: where it came from, and what was there."""

import ast
import inspect
import re
from collections.abc import Iterator
from difflib import get_close_matches
from traceback import StackSummary, TracebackException, walk_tb

import numpy as np

import linreg_core

from .causes import Cause, Finding
from .program import Program
from .search.runner import Search
from .search.sandbox import FILE
from .trial import Function
from .values import LONGEST_TEXT, form

# The first pattern that occurs in the error says what rule was broken. None is a guess.
RULES: dict[Cause | None, dict[str, str]] = {
    Cause.CALLS_ITSELF: {
        "RecursionError": (
            "Your function calls itself without end. Once you define a name, it means your "
            "function, and no longer one that was imported."
        ),
    },
    None: {
        "NoneType": "`None` is what a call gives if it returns nothing, as a list's `append` does.",
        "values to unpack": "The names on the left are not as many as the values.",
        "to Python scalars": "`float`, `int` and `math` take one number. For arrays, use NumPy's.",
    },
    Cause.NOT_CALLED: {
        "builtin_function_or_method|'method'|'function' and|and 'function'|Dispatcher": (
            "A function or method is used here as if it were a value. A call has round brackets."
        ),
    },
    Cause.NO_INVERSE: {
        "must be square|at least two-dimensional": "Only a square matrix has an inverse.",
        "Singular matrix": "That matrix has no inverse: its columns are dependent.",
    },
    Cause.SHAPE_MISMATCH: {
        "matmul.*enough dimensions|for @": "`@` needs two arrays. A number multiplies with `*`.",
        "matmul|not aligned": "A product needs as many columns on its left as rows on its right.",
        "broadcast": "They cannot be paired entry by entry, as `*`, `+` and `-` need.",
        "concatenat|same shape|inhomogeneous": "The pieces differ in size where they should meet.",
        "same number of dimensions": "A flat array cannot be joined to a table in this way.",
        "boolean index": "A mask needs one True or False for each row that it chooses from.",
    },
    Cause.ARRAY_AS_TRUTH: {
        "truth value": (
            "Python's `and`, `or`, `not`, `max`, `if` and `a < b < c` are for single values, and "
            "here one meets a whole array. For arrays use `&`, `|`, `~`, `np.max` and `np.all`."
        ),
    },
    Cause.GROUPING: {
        r"bitwise_(and|or)|'invert'|for [&|]:": (
            "`&`, `|` and `~` are for True and False, and here they meet other numbers. They are "
            "applied before `<` and `>`, so each comparison needs its own round brackets."
        ),
    },
    Cause.CALL_BRACKETS: {
        "not callable": "Round brackets call a function. Use `[ ]` to pick, or `*` to multiply.",
    },
    Cause.WRONG_AXIS: {"AxisError": "That array has no such axis: a flat one has only axis 0."},
    Cause.WRONG_INDEX: {
        "IndexError.*out of": "That position does not exist. Counting starts at 0."
    },
    Cause.MISSING_STEP: {"missing .* argument": "This call is not given all that it needs."},
}
SELF_EXPLAINING = (Cause.ARRAY_AS_TRUTH, Cause.GROUPING)  # the rule says it all


def explain(error: BaseException, function: Function, search: Search | None) -> Finding:
    """Say what went wrong. With a search, also mark the spot and give the shapes there."""
    what = f"{type(error).__name__}: {error}"
    broken = ((c, rule) for c in RULES for key, rule in RULES[c].items() if re.search(key, what))
    cause, rule = next(broken, (None, ""))
    if isinstance(error, UnboundLocalError):
        name = str(error).split("'")[1]
        cause, rule = Cause.UNKNOWN_NAME, f"`{name}` is used before it has been given a value."
    elif isinstance(error, NameError | AttributeError) and not rule:
        cause, rule = Cause.UNKNOWN_NAME, _unknown_name(error, function)
    if cause is Cause.CALLS_ITSELF:
        return Finding(cause, rule)
    node = _culprit(search) if search else None
    if search is None or node is None:
        return Finding(cause, f"{_from_traceback(error, function)} {rule}".strip())
    p, marked = search.program, search.program.point(search.program.span(node))
    if cause in (Cause.UNKNOWN_NAME, *SELF_EXPLAINING):
        return Finding(cause, rule, marked)
    values = search.values_of({p.span(part): p.code(part) for part in _operands(p, node)})
    shapes = ", and ".join(f"{p.quote(spot)} is {form(value)}" for spot, value in values.items())
    here = f"Here {shapes}." if shapes else ""
    # NumPy's own words for these two are no help to a beginner.
    if len(values) > 1 and cause is Cause.SHAPE_MISMATCH:
        misfit = f"The shapes do not fit: {shapes}."
        return Finding(cause, f"{misfit} {rule}", marked, misfit)
    if here and cause is Cause.NO_INVERSE:
        return Finding(cause, f"{here} {rule}", marked, here)
    said = ["The marked code", _raised(error), here, rule]
    return Finding(cause, " ".join(filter(None, said)), marked)


def _unknown_name(error: NameError | AttributeError, function: Function) -> str:
    name, parameters = error.name, list(inspect.signature(function).parameters)
    if not name:  # NumPy's own message, for a name that it once had
        return str(error).partition("\n")[0]
    if name == "np" or (isinstance(error, NameError) and name in linreg_core.__all__):
        return f"`{name}` has not been imported. Choose Run ▸ Run All Cells, or import it."
    if isinstance(error, AttributeError):
        owner = getattr(error.obj, "__name__", type(error.obj).__name__)
        text, known = f"`{owner}` has no `{name}`.", dir(error.obj)
        if hasattr(np.ndarray, name) and not inspect.ismodule(error.obj):
            return f"{text} That is for NumPy arrays."
    else:
        given = ", ".join(f"`{parameter}`" for parameter in parameters)
        text = f"`{name}` is not defined. The function is given {given}; it must work out the rest."
        known = [*parameters, *getattr(getattr(function, "__code__", None), "co_varnames", ())]
        if name in ("m", "n"):
            return f"{text} A size comes from `len` or `.shape`."
    for prefix, module in (("np", np), ("np.linalg", np.linalg), ("np.random", np.random)):
        if callable(vars(module).get(name)):
            return f"{text} NumPy's function is written `{prefix}.{name}(…)`."
    lower = {option.lower(): option for option in known}
    close = get_close_matches(name.lower(), lower, n=1, cutoff=0.75)
    return f"{text} Did you mean `{lower[close[0]]}`?" if close else text


def _culprit(search: Search) -> ast.AST | None:
    """Find the part of the program that was running when the error came."""
    error = search.rerun().error
    # In a browser, looking up NumPy's lines would download its source.
    stack = TracebackException.from_exception(error, lookup_lines=False).stack if error else []
    frames = [frame for frame in stack if frame.filename == FILE]
    if not frames:
        return None
    end, column = (frames[-1].end_lineno, frames[-1].end_colno), frames[-1].colno or 0
    ending = [n for n in search.program.nodes if (n.end_lineno, n.end_col_offset) == end]
    return min(ending, key=lambda node: abs(node.col_offset - column), default=None)


def _operands(p: Program, node: ast.AST) -> Iterator[ast.AST]:
    """Yield the values that a step works on. Those in a list or an index count one by one."""
    for part in ast.iter_child_nodes(node):
        if isinstance(part, ast.List | ast.Tuple) or part is getattr(node, "func", None):
            yield from _operands(p, part)
        elif p.is_value(part):
            yield part


def _from_traceback(error: BaseException, function: Function) -> str:
    """Without a copy to run: quote the line, and give the shape of each array named on it."""
    theirs = getattr(function, "__globals__", None)
    steps = [step for step in walk_tb(error.__traceback__) if step[0].f_globals is theirs]
    if not steps or not (line := StackSummary.extract(iter(steps[-1:]))[0].line):
        return f"Your function {_raised(error)}"
    variables = steps[-1][0].f_globals | dict(steps[-1][0].f_locals)
    names = dict.fromkeys(re.findall(r"\w+", line))
    arrays = [name for name in names if isinstance(variables.get(name), np.ndarray)]
    shapes = [f"`{name}` is {form(variables[name])}." for name in arrays]
    return " ".join([f"The line `{line}` {_raised(error)}", *shapes])


def _raised(error: BaseException) -> str:
    what = f"{type(error).__name__}: {error}"
    return f"raised {what[:LONGEST_TEXT].rstrip('. ')}."
