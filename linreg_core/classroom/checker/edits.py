"""What an edit is, and what the rules that propose edits have in common.

Each rule looks at one node and proposes edits. A message is shown only once its edit has made the
function pass, and it names the kind of slip without spelling out the new code.
"""

import ast
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import NamedTuple

from .causes import Cause
from .program import Change, Program, Span, is_read


class Edit(NamedTuple):
    cause: Cause
    message: str
    spots: tuple[Span, ...]
    changes: tuple[Change, ...]


Edits = Iterator[Edit]
Rule = Callable[[Program, ast.AST], Edits]

ALL_LINES = range(sys.maxsize)


def edits(program: Program, rules: Iterable[Rule]) -> Edits:
    for rule in rules:
        for node in program.nodes:
            yield from rule(program, node)


def rewrite(span: Span, new: str, cause: Cause, message: str) -> Edit:
    return Edit(cause, message, (span,), (Change(*span, new),))


def wrap(span: Span, pattern: str, cause: Cause, message: str) -> Edit:
    """Put the span in place of the `□` of a pattern, leaving its inside free for another edit."""
    (start, end), (before, after) = span, pattern.split("□")
    changes = Change(start, start, f"({before}("), Change(end, end, f"){after})")
    return Edit(cause, message, (span,), changes)


def rename(
    p: Program, old: str, new: str, cause: Cause, message: str, lines: range = ALL_LINES
) -> Edit:
    """Replace a name wherever it is read."""
    names = [node for node in p.nodes if isinstance(node, ast.Name) and is_read(node)]
    spans = [p.span(name) for name in names if name.id == old and name.lineno in lines]
    return Edit(cause, message, tuple(spans), tuple(Change(*span, new) for span in spans))


def quote(p: Program, node: ast.AST) -> str:
    code = " ".join(p.code(node).split())
    return f"`{code}`" if len(code) <= 50 else "the marked part"


def between(p: Program, left: ast.AST, right: ast.AST) -> Span:
    """Find the operator that joins two nodes."""
    start, end = p.span(left)[1], p.span(right)[0]
    gap = re.sub("#.*", lambda comment: " " * len(comment[0]), p.text[start:end])
    found = re.search(r"[^\s()\\]+", gap)
    return (start + found.start(), start + found.end()) if found else (start, end)


def is_called(p: Program, node: ast.AST) -> bool:
    parent = p.parents[node]
    return isinstance(parent, ast.Call) and parent.func is node


def is_value(p: Program, node: ast.AST) -> bool:
    """Tell something that can be computed with from a module, a function's name or a slice."""
    if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred):
        return False
    if not is_read(node) or is_called(p, node):
        return False
    root: ast.AST = node
    while isinstance(root, ast.Attribute):
        root = root.value
    if isinstance(root, ast.Name):
        return root.id in p.variables(node) or is_data(p.outside.get(root.id))
    return not (isinstance(node, ast.Tuple) and isinstance(p.parents[node], ast.Subscript))


def is_data(value: object) -> bool:
    """Tell an array, a number, a table or a fitted model from a module or a function."""
    return not (value is None or callable(value) or isinstance(value, ModuleType))


def enclosing_loop(p: Program, node: ast.AST) -> ast.For | ast.While | None:
    while node in p.parents:
        node = p.parents[node]
        if isinstance(node, ast.For | ast.While):
            return node
    return None


def sizes(p: Program, node: ast.AST) -> list[str]:
    return [size for name in p.variables(node) for size in (f"len({name})", f"{name}.shape[1]")]
