"""Build edited copies of a function that cannot touch the student's files or variables.

This guards against accidents, not attacks. Code that does anything but compute is never copied.
"""

import __future__

import ast
import builtins
import math
import re
from copy import deepcopy
from numbers import Number
from types import ModuleType
from typing import Any

import numpy as np

from .program import Program
from .trial import Function, is_library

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
LARGEST_EXACT_POWER = 2**20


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
    namespace |= {"_np": np, "_power": _power, "print": _ignore, "display": _ignore, **extra}
    try:
        source = _GuardPowers().visit(ast.parse(text)) if "**" in text else text
        exec(compile(source, FILE, "exec", __future__.annotations.compiler_flag), namespace)
    except Exception:
        return None
    return namespace[program.main.name]


def _is_harmless(value: Any) -> bool:
    if isinstance(value, ModuleType):
        return value.__name__ in MODULES
    if isinstance(value, np.ndarray):
        return type(value) is np.ndarray and value.size <= MOST_ENTRIES and value.dtype != object
    if isinstance(value, list | tuple | set):
        return len(value) <= MOST_ENTRIES and all(map(_is_plain, value))
    if isinstance(value, dict):
        return _is_harmless(list(value.values()))
    if callable(value):
        module = getattr(value, "__module__", None) or ""
        known = isinstance(value, np.ufunc) or module in MODULES or is_library(module)
        return known and not OUTWARD.fullmatch(getattr(value, "__name__", ""))
    return _is_plain(value) or isinstance(value, np.random.Generator | np.random.RandomState)


def _is_plain(value: Any) -> bool:
    if isinstance(value, np.ndarray | tuple):
        return _is_harmless(value)
    return (
        value is None
        or isinstance(value, Number | str | np.generic)
        or is_library(type(value).__module__)
    )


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


class _GuardPowers(ast.NodeTransformer):
    """A tower of whole-number powers would run for years inside one line."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Pow):
            return node
        power = ast.copy_location(ast.Name("_power", ast.Load()), node)
        return ast.copy_location(ast.Call(power, [node.left, node.right], []), node)


def _power(base: Any, exponent: Any) -> Any:
    if type(base) is int and type(exponent) is int and exponent > 0:
        rough = math.pow(base, exponent)  # raises OverflowError at once
        if abs(rough) > LARGEST_EXACT_POWER:
            return rough  # nor can a float be the size of an array
    return base**exponent


def _ignore(*_: Any, **__: Any) -> None:
    """Stands in for `print`."""
