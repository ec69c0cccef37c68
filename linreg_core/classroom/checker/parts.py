"""Use the solution as a guide: to choose between repairs, and to find the part that is wrong."""

import ast
import re
from collections import Counter

from .bench import Search
from .causes import Cause, Finding
from .edits import is_value, quote, rewrite
from .program import Program
from .values import form


def distance(text: str, solution: Program) -> int:
    """Count the names, numbers and operators that one has and the other lacks."""
    a, b = (
        Counter(re.findall(r"[^\W_]+|\*\*|[-+*/@&|~<>:]", code.partition("\n")[2]))
        for code in (text, solution.text)
    )
    return (a - b).total() + (b - a).total()


def faulty_part(search: Search, solution: Program) -> Finding | None:
    """Find the smallest expression that can be exchanged for a part of the solution."""
    p = search.program
    own = set(p.variables(p.main)) - set(p.parameters)  # their fault lies where they are made
    nodes = [node for node in p.nodes if is_value(p, node) and p.code(node) not in own]
    nodes.sort(key=lambda node: len(p.code(node)))
    parts = _parts(solution, p.parameters)
    candidates = (
        [rewrite(p.span(node), f"({part})", Cause.WRONG_PART, quote(p, node))]
        for node in nodes
        for part in parts
    )
    for [edit], _ in search.repairs(candidates):
        ((start, end, part),) = edit.changes
        spot = start, end
        theirs, ours = (search.values_of({spot: code}) for code in (p.text[start:end], part))
        text = f"Look at {edit.message}: changing only that can make your function right."
        if theirs and ours and form(theirs[spot]) != form(ours[spot]):
            text += f" In one trial it is {form(theirs[spot])}, where {form(ours[spot])} is needed."
        return Finding(edit.cause, text, p.point(spot))
    return None


def _parts(solution: Program, parameters: list[str]) -> list[str]:
    """Return the solution's expressions in terms of these parameters, but not its whole result."""
    meanings = dict(zip(solution.parameters, parameters, strict=False)) | {"np": "_np"}

    def spelt_out(node: ast.AST) -> str:
        name = r"(?<![\w.])\w+\b(?!=)"
        return re.sub(name, lambda found: meanings.get(found[0], found[0]), ast.unparse(node))

    parts = []
    for statement in solution.main.body:
        whole = statement.value if isinstance(statement, ast.Return) else None
        inside = [node for node in ast.walk(statement) if node is not whole]
        parts += [spelt_out(node) for node in inside if is_value(solution, node)]
        match statement:
            case ast.Assign([ast.Name(name)], value):
                meanings[name] = f"({spelt_out(value)})"
    return list(dict.fromkeys(parts))
