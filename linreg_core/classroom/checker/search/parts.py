"""Where no small edit helps, find the faulty part by putting parts of the solution in its place."""

import ast

from ..causes import Cause, Finding
from ..program import Program
from ..values import form
from .edits import rewrite, substitute
from .runner import Search


def faulty_part(search: Search, solution: Program) -> Finding | None:
    """Find the smallest expression that can be exchanged for a part of the solution."""
    p = search.program
    own = set(p.variables(p.main)) - set(p.parameters)  # their fault lies where they are made
    nodes = [node for node in p.nodes if p.is_value(node) and p.code(node) not in own]
    parts = _parts(solution, p.parameters)
    for node in sorted(nodes, key=lambda node: len(p.code(node))):
        spot, text = p.span(node), f"Look at {p.quote(node)}: changing only that can make it right."
        if repair := search.first_repair([rewrite(spot, n, Cause.WRONG_PART, text)] for n in parts):
            right = repair[0].changes[0].new
            theirs, ours = (search.values_of({spot: code}) for code in (p.code(node), right))
            if theirs and ours and (found := form(theirs[spot])) != form(ours[spot]):
                text += f" In one trial it is {found}, where {form(ours[spot])} is needed."
            return Finding(Cause.WRONG_PART, text, p.point(spot))
    return None


def _parts(solution: Program, parameters: list[str]) -> list[str]:
    """Return the solution's expressions in terms of these parameters, but not its whole result."""
    meanings = dict(zip(solution.parameters, parameters, strict=False))
    parts = []
    for statement in solution.main.body:
        whole = statement.value if isinstance(statement, ast.Return) else None
        inside = [n for n in ast.walk(statement) if n is not whole and solution.is_value(n)]
        parts += [f"({substitute(ast.unparse(node), meanings)})" for node in inside]
        match statement:
            case ast.Assign([ast.Name(name)], value):
                meanings[name] = f"({substitute(ast.unparse(value), meanings)})"
    return parts
