"""What the operators and functions in a student's code do, and which get mixed up."""

import ast
import re

from .edits import is_value
from .program import Program

# Each operator's meaning, to follow "It", and those it is mistaken for.
OPERATORS = {
    "+": ("adds", "- * @"),
    "-": ("subtracts", "+ / *"),
    "*": ("multiplies", "@ ** / + -"),
    "@": ("is the matrix product, which multiplies and then adds up", "* -"),
    "/": ("divides", "* @ -"),
    "//": ("divides and then drops the fraction", "/"),
    "**": ("raises each entry to a power", "*"),
    "&": ("is True only where both sides are", "|"),
    "|": ("is True where either side is", "&"),
    "^": ("is True where just one side is", "| &"),
    "<": ("asks whether the left side is smaller", "> <= >="),
    "<=": ("asks whether the left side is smaller or equal", ">= < == >"),
    ">": ("asks whether the left side is larger", "< >= == <="),
    ">=": ("asks whether the left side is larger or equal", "<= > == <"),
    "==": ("asks for exact equality", "!= > <"),
    "!=": ("is True where the sides differ", "== >"),
}
CONTRASTS = {
    ("*", "@"): "multiplies entry by entry, and adds nothing up",
    ("*", "**"): "multiplies, which is not the same as raising to a power",
    ("/", "@"): "divides entry by entry, which is no operation on matrices",
}
DOING = {"+": "Adding", "-": "Subtracting", "*": "Multiplying by", "@": "Multiplying by"}
DOING |= {"/": "Dividing by", "**": "Raising to the power"}

MEANING = {
    "sum": "adds the entries up",
    "mean": "takes the average",
    "median": "takes the middle value",
    "max": "finds the largest entry",
    "min": "finds the smallest entry",
    "argmax": "gives the position of the largest entry, not its value",
    "std": "measures the spread about the mean",
    "var": "gives the variance, the square of the standard deviation",
    "norm": "gives the root of the sum of all the squares",
    "len": "counts the rows, whatever they hold",
    "size": "counts all the entries, whatever they hold",
    "any": "is True if even one entry is",
    "all": "is True only if every entry is",
    "abs": "drops minus signs",
    "sqrt": "takes a square root",
    "square": "squares each entry",
    "round": "drops digits",
    "int": "drops the fraction",
    "ones": "fills an array with ones",
    "zeros": "fills an array with zeros",
    "empty": "leaves an array filled with whatever was in memory",
    "eye": "makes an identity matrix",
    "arange": "counts up from 0",
    "diag": "picks out a matrix's diagonal, or makes a diagonal matrix of a flat array",
    "trace": "adds up the diagonal",
    "inv": "inverts a matrix",
    "det": "gives the determinant, a single number",
    "transpose": "exchanges rows and columns",
    "invert": "flips bits, and has nothing to do with matrices",
    "reciprocal": "turns each entry over separately",
    "dot": "multiplies and then adds up",
    "multiply": "multiplies entry by entry, and adds nothing up",
    "outer": "makes a table of every entry times every other",
    "column_stack": "puts its pieces side by side, as columns",
    "vstack": "puts its pieces one above another, as rows",
    "hstack": "joins flat pieces end to end, and does not turn them into columns",
    "stack": "makes each piece a row",
    "array": "makes each piece of a list a row",
    "concatenate": "joins pieces end to end, and does not turn flat ones into columns",
    "append": "flattens its pieces and joins them end to end",
    "allclose": "gives one verdict for the whole array",
    "isclose": "gives a separate verdict for each entry",
    "array_equal": "asks for exact equality, and forgives no rounding",
    "logical_and": "is True only where both sides are",
    "logical_or": "is True where either side is",
    "isnan": "marks the gaps",
    "isinf": "marks infinities, not gaps",
    "isfinite": "marks the entries that are present",
}

TAKES_AXIS = re.compile(
    "(nan)?(sum|mean|median|std|var|max|min)|any|all|norm|concatenate|stack|insert|delete|append"
)

# Functions that are taken for one another, by their names in NumPy: those that a course on least
# squares may need, and those that are only written in their place.
FAMILIES = {
    "sum mean max min": "median argmax std var norm len size trace",
    "any all sum mean": "",
    "ones zeros eye": "empty arange",
    "linalg.inv transpose": "det invert reciprocal",
    "dot multiply": "outer",
    "column_stack vstack concatenate": "hstack stack array",
    "allclose": "isclose array_equal",
    "logical_and logical_or": "",
    "isnan isfinite": "isinf",
}


def wrong_function(name: str) -> str:
    return f"`{name}` is the wrong function here. {meaning(name)}".strip()


def meaning(name: str) -> str:
    return f"It {MEANING[name]}." if name in MEANING else ""


def callee(p: Program, call: ast.Call) -> tuple[str, ast.expr | None]:
    """Return the name called and, if it is a method, the value in front of the dot."""
    match call.func:
        case ast.Attribute(value, name):
            return name, value if is_value(p, value) else None
        case ast.Name(name):
            return name, None
    return "", None
