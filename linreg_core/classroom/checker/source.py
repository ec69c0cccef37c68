"""Read a function's code from the cell or file that defined it."""

import ast
import inspect
import linecache
import textwrap
from functools import lru_cache

from .program import Program, variables_in
from .trial import Function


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


def _free_names(text: str) -> list[str]:
    tree = ast.parse(text)
    own = variables_in(tree)
    return [node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and node.id not in own]
