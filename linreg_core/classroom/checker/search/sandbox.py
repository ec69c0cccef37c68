"""Build edited copies of a function that cannot touch the student's files or variables.

This guards against accidents, not attacks. Code that does anything but compute is never copied.
"""

import __future__

import ast
import builtins
import re
from copy import deepcopy
from numbers import Number
from types import ModuleType
from typing import Any

import numpy as np
from numpy.random import Generator, RandomState

from ..program import Program
from ..trial import Function, is_library

FILE = "<edited copy>"
MODULES = {"numpy", "numpy.linalg", "numpy.random", "math", "linreg_core"}
BUILTINS = re.compile(
    "abs|all|any|bool|dict|display|divmod|enumerate|filter|float|int|isinstance|len|list|map|max|"
    "min|next|pow|print|range|reversed|round|set|slice|sorted|str|sum|tuple|type|zip|.*Error"
)
# The parts of those modules that reach files, lasting settings or Python's own insides.
OUTWARD = re.compile(
    "save.*|load.*|genfromtxt|fromfile|fromregex|memmap|tofile|dump|lib|ctypeslib|f2py|test.*|"
    "setbufsize|set_bit_generator|datasets|tables|read_table|classroom|_.*"
)
# An edit such as `X @ X.T` must stay small in memory.
MOST_ENTRIES = 2000


def only_computes(program: Program) -> bool:
    """Say whether running copies of this code can have no effect but its result."""
    return all(map(_is_harmless, program.outside.values())) and not any(
        _reaches_out(node, program) for node in ast.walk(program.tree)
    )


def build(program: Program, text: str, **extra: Any) -> Function | None:
    """Define an edited text among copies of the notebook's variables, unless it is not Python."""
    namespace = {
        name: value if isinstance(value, ModuleType) or callable(value) else deepcopy(value)
        for name, value in program.outside.items()
    }
    namespace |= {"_np": np, "print": _ignore, "display": _ignore, **extra}
    try:
        source = _with_float_powers(ast.parse(text)) if "**" in text else text
        exec(compile(source, FILE, "exec", __future__.annotations.compiler_flag), namespace)
    except Exception:
        return None
    return namespace.get(program.main.name)


def _is_harmless(value: Any, depth: int = 0) -> bool:
    match value:
        case ModuleType():
            return value.__name__ in MODULES and not depth
        case list() | tuple() if len(value) <= MOST_ENTRIES and depth < 2:
            return all(_is_harmless(item, depth + 1) for item in value)
        case np.ndarray() if type(value) is not np.ndarray or value.dtype == object:
            return False
        case np.ndarray():
            return value.size <= MOST_ENTRIES
        case None | Number() | str() | np.generic() | Generator() | RandomState():
            return True
    module = getattr(value, "__module__", None) or ""
    known = isinstance(value, np.ufunc) or module in MODULES or is_library(module)
    return known and not OUTWARD.fullmatch(getattr(value, "__name__", ""))


def _reaches_out(node: ast.AST, program: Program) -> bool:
    match node:
        case ast.Global() | ast.Nonlocal() | ast.Try():  # a bare `except` could ignore Endless
            return True
        case ast.Import(names):
            return any(alias.name not in MODULES for alias in names)
        case ast.ImportFrom(module, names):
            return module not in MODULES or any(OUTWARD.fullmatch(alias.name) for alias in names)
        case ast.Attribute(_, name, context):
            return bool(OUTWARD.fullmatch(name)) or not isinstance(context, ast.Load)
        case ast.Name(name) if hasattr(builtins, name) and not BUILTINS.fullmatch(name):
            return name not in program.outside and name not in program.variables(node)
    return False


def _with_float_powers(tree: ast.Module) -> ast.Module:
    """A tower of whole-number powers would run for years inside one line. Floats overflow."""
    for node in ast.walk(tree):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Pow):
            node.right = ast.BinOp(node.right, ast.Mult(), ast.Constant(1.0))
    return ast.fix_missing_locations(tree)


def _ignore(*_: Any, **__: Any) -> None:
    """Stands in for `print`, which is slow on arrays."""
