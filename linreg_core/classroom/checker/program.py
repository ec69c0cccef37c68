"""A function as text: read it from its cell, find the parts of it, and point at one."""

import ast
import inspect
import linecache
import textwrap
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from .trial import Function

Span = tuple[int, int]  # positions in Program.text


class Change(NamedTuple):
    start: int
    end: int
    new: str


class Program:
    """A function, and after it the student's own functions that it calls.

    Attributes
    ----------
    outside
        The other names that it takes from the notebook, with their values.
    """

    def __init__(self, text: str, outside: dict[str, Any]):
        self.text, self.outside = text, outside
        self.tree = ast.parse(text)
        self.functions = [node for node in self.tree.body if isinstance(node, ast.FunctionDef)]
        self.main = self.functions[0]
        self.parameters = [parameter.arg for parameter in self.main.args.args]
        self.parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self._variables = {function: _variables(function) for function in self.functions}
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
        return {node.id for node in self.nodes if isinstance(node, ast.Name) and is_read(node)}

    def owner(self, node: ast.AST) -> ast.FunctionDef:
        while not (isinstance(node, ast.FunctionDef) and node in self.functions):
            node = self.parents[node]
        return node

    def variables(self, node: ast.AST) -> list[str]:
        """Return the parameters and other variables of the function that holds this node."""
        return self._variables[self.owner(node)]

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

    def point(self, *spans: Span) -> str:
        """Return the lines that hold these spans, each with a row of ^ under the spot."""
        shown = []
        for line, first in zip(self._lines, self._starts, strict=False):
            marks = [any(a <= first + i < b for a, b in spans) for i in range(len(line))]
            if any(marks):
                indent = len(line) - len(line.lstrip())
                under = "".join("^" if mark else " " for mark in marks)
                shown += [line[indent:], under[indent:].rstrip()]
        return "\n".join(shown)

    def _position(self, line: int, column: int) -> int:
        # Python counts columns in bytes, and a name may be θ.
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode())


def read(function: Function) -> Program | None:
    """Return the function's code, or None if Python has not kept it."""
    if not inspect.isfunction(function) or (text := definition(function)) is None:
        return None
    texts, outside, waiting = {function: text}, {}, [function]
    while waiting:
        user = waiting.pop()
        within_reach = user.__globals__ | dict(inspect.getclosurevars(user).nonlocals)
        for name in _free_names(texts[user]):
            if name not in within_reach:
                continue
            value = within_reach[name]
            is_helper = inspect.isfunction(value) and value.__globals__ is function.__globals__
            if is_helper and value.__name__ == name and (text := definition(value)):
                if value not in texts:
                    texts[value] = text
                    waiting.append(value)
            else:
                outside[name] = value
    return Program("\n".join(texts.values()), outside)


def is_read(node: ast.AST) -> bool:
    """Tell a value from the target of an assignment."""
    return isinstance(getattr(node, "ctx", ast.Load()), ast.Load)


def definition(function: Function) -> str | None:
    """Return the text of a function. IPython files each cell in linecache, in the browser too."""
    code = function.__code__
    cell = "".join(linecache.getlines(code.co_filename, function.__globals__))
    found = _definitions(cell).get((code.co_name, code.co_firstlineno), [])
    if len(found) != 1:  # two lambdas on a line cannot be told apart
        return None
    node = found[0]
    if isinstance(node, ast.Lambda):
        return f"def answer({ast.unparse(node.args)}):\n    return {ast.unparse(node.body)}"
    text = textwrap.dedent("\n".join(cell.split("\n")[node.lineno - 1 : node.end_lineno]))
    return text if text.startswith("def") else ast.unparse(node)  # a line began left of `def`


@lru_cache(maxsize=32)
def _definitions(cell: str) -> dict[tuple[str, int], list[ast.FunctionDef | ast.Lambda]]:
    """Return the functions in a cell or a file, by name and first line."""
    found: dict[tuple[str, int], list[ast.FunctionDef | ast.Lambda]] = {}
    try:
        tree = ast.parse(cell)
    except SyntaxError:
        return found
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
            found[node.name, first] = [node]
        elif isinstance(node, ast.Lambda):
            found.setdefault(("<lambda>", node.lineno), []).append(node)
    return found


def _walk(nodes: Iterable[ast.AST]) -> Iterable[ast.AST]:
    """Visit nodes in reading order, but pass over docstrings and prints."""
    for node in nodes:
        match node:
            case ast.Expr(ast.Constant(str()) | ast.Call(ast.Name("print" | "display"))):
                continue
        yield node
        if not isinstance(node, ast.JoinedStr):  # Python 3.11 has no positions inside an f-string
            yield from _walk(ast.iter_child_nodes(node))


def _variables(function: ast.AST) -> list[str]:
    names = []
    for node in ast.walk(function):
        if isinstance(node, ast.arg):
            names.append(node.arg)
        elif isinstance(node, ast.Name) and not is_read(node):
            names.append(node.id)
    return list(dict.fromkeys(names))


def _free_names(text: str) -> list[str]:
    tree = ast.parse(text)
    own = _variables(tree)
    return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id not in own]
