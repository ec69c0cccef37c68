"""A function's code: find the parts of it, change them, and point at them."""

import ast
import re
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from types import ModuleType
from typing import Any, NamedTuple

Span = tuple[int, int]  # positions in Program.text


class Change(NamedTuple):
    start: int
    end: int
    new: str


class Program:
    """A function, and after it the student's own functions that it calls.

    Attributes
    ----------
    outside, borrowed
        The other names that it takes from the notebook, with their values; and those of them that
        hold data, not a module or a function.
    """

    def __init__(self, text: str, outside: dict[str, Any]):
        self.text, self.outside = text, outside
        self.borrowed = [name for name, value in outside.items() if _is_data(value)]
        self.tree = ast.parse(text)
        self.functions = [node for node in self.tree.body if isinstance(node, ast.FunctionDef)]
        self.main = self.functions[0]
        self.parameters = [parameter.arg for parameter in self.main.args.args]
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self._variables = {function: variables_in(function) for function in self.functions}
        self._lines = text.split("\n")
        self._starts = [0, *accumulate(len(line) + 1 for line in self._lines)]

    @cached_property
    def nodes(self) -> list[ast.stmt | ast.expr]:
        """Every statement and expression but the prints. Last lines first, and small parts first.

        A task's first lines are often given, so a slip is likelier near the end.
        """
        found: list[ast.stmt | ast.expr] = []
        for function in self.functions:
            inside = [n for n in _walk(function.body) if isinstance(n, ast.stmt | ast.expr)]
            found += sorted(inside, key=lambda node: (-node.lineno, len(self.code(node))))
        return found

    @cached_property
    def read_names(self) -> set[str]:
        parts = (n for node in self.nodes if isinstance(node, ast.expr) for n in ast.walk(node))
        return {part.id for part in parts if isinstance(part, ast.Name) and _is_read(part)}

    @cached_property
    def never_read(self) -> list[ast.Name]:
        """The names that are given a value with `=` and then not used."""
        targets = [node.targets[0] for node in self.nodes if isinstance(node, ast.Assign)]
        return [n for n in targets if isinstance(n, ast.Name) and n.id not in self.read_names]

    def owner(self, node: ast.AST) -> ast.FunctionDef:
        while not (isinstance(node, ast.FunctionDef) and node in self.functions):
            node = self.parents[node]
        return node

    def variables(self, node: ast.AST) -> list[str]:
        """Return the parameters and other variables of the function that holds this node."""
        return self._variables[self.owner(node)]

    def sizes(self, node: ast.AST) -> list[str]:
        """Return code for the length and the width of each of those variables."""
        return [size for v in self.variables(node) for size in (f"len({v})", f"{v}.shape[1]")]

    def loops_round(self, node: ast.AST) -> list[ast.For | ast.While]:
        """Return the loops that hold this node, innermost first."""
        parent = self.parents.get(node)
        further = self.loops_round(parent) if parent else []
        return [parent, *further] if isinstance(parent, ast.For | ast.While) else further

    def is_value(self, node: ast.AST) -> bool:
        """Tell something that can be computed with from a module, a function's name or a slice."""
        if not isinstance(node, ast.expr) or isinstance(node, ast.Slice | ast.Starred):
            return False
        if not _is_read(node) or node is getattr(self.parents[node], "func", None):
            return False
        root: ast.AST = node
        while isinstance(root, ast.Attribute):
            root = root.value
        if isinstance(root, ast.Name):
            return root.id in self.variables(node) or root.id in self.borrowed
        return not (isinstance(node, ast.Tuple) and isinstance(self.parents[node], ast.Subscript))

    def callee(self, call: ast.Call) -> tuple[str, ast.expr | None]:
        """Return the name called and, if it is a method, the value in front of the dot."""
        if isinstance(call.func, ast.Attribute):
            return call.func.attr, call.func.value if self.is_value(call.func.value) else None
        return getattr(call.func, "id", ""), None

    def outline(self, beside: "Program") -> list[str]:
        """Return the statements, without layout, prints or the names that `beside` does not use."""
        function, names = ast.parse(ast.unparse(self.main)).body[0], self.variables(self.main)
        own = set(names) - set(beside.variables(beside.main))
        for node in ast.walk(function):
            if isinstance(node, ast.Name) and node.id in own:
                node.id = f"variable{names.index(node.id)}"
        assert isinstance(function, ast.FunctionDef)
        return [
            " " * node.col_offset + ast.unparse(node).partition("\n")[0]
            for node in _walk(function.body)
            if isinstance(node, ast.stmt)
        ]

    def span(self, node: Any) -> Span:
        start = self._position(node.lineno, node.col_offset)
        return start, self._position(node.end_lineno, node.end_col_offset)

    def code(self, node: ast.AST) -> str:
        return self.text[slice(*self.span(node))]

    def quote(self, part: ast.AST | Span) -> str:
        start, end = part if isinstance(part, tuple) else self.span(part)
        code = " ".join(self.text[start:end].split())
        return f"`{code}`" if len(code) <= 50 else "the marked part"

    def between(self, left: ast.AST, right: ast.AST) -> Span:
        """Find the operator that joins two nodes."""
        start, end = self.span(left)[1], self.span(right)[0]
        gap = re.sub("#.*", lambda comment: " " * len(comment[0]), self.text[start:end])
        found = re.search(r"[^\s()\\]+", gap)
        return (start + found.start(), start + found.end()) if found else (start, end)

    def code_with(self, node: ast.AST, part: ast.AST, new: str) -> str:
        """Return the code of a node, with one part of it replaced."""
        (start, end), (first, last) = self.span(node), self.span(part)
        return self.text[start:first] + new + self.text[last:end]

    def edited(self, changes: Iterable[Change]) -> str | None:
        """Return the text with these changes made, or None if two of them overlap."""
        pieces, done = [], 0
        for start, end, new in sorted(changes, key=lambda change: change[:2]):
            if start < done:
                return None
            pieces += [self.text[done:start], new]
            done = end
        return "".join(pieces) + self.text[done:]

    def point(self, *spans: Span | Change) -> str:
        """Return the lines that hold these spans, each with a row of ^ under the spot."""
        shown = []
        for line, first in zip(self._lines, self._starts, strict=False):
            marks = [any(a <= first + i < b for a, b, *_ in spans) for i in range(len(line))]
            if any(marks):
                indent = len(line) - len(line.lstrip())
                under = "".join("^" if mark else " " for mark in marks)
                shown += [line[indent:], under[indent:].rstrip()]
        return "\n".join(shown)

    def _position(self, line: int, column: int) -> int:
        # Python counts columns in bytes, and a name may be θ.
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode())


def _is_data(value: object) -> bool:
    return not (value is None or callable(value) or isinstance(value, ModuleType))


def _is_read(node: ast.AST) -> bool:
    """Tell a value from the target of an assignment."""
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def _walk(nodes: Iterable[ast.AST]) -> Iterable[ast.AST]:
    """Visit nodes in reading order, but pass over docstrings and prints."""
    for node in nodes:
        match node:
            case ast.Expr(ast.Constant(str()) | ast.Call(ast.Name("print" | "display"))):
                continue
        yield node
        if not isinstance(node, ast.JoinedStr):  # Python 3.11 has no positions inside an f-string
            yield from _walk(ast.iter_child_nodes(node))


def variables_in(function: ast.AST) -> list[str]:
    names = []
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            names.append(node.arg)
        elif isinstance(node, ast.Name) and not _is_read(node):
            names.append(node.id)
    return list(dict.fromkeys(names))
