"""Use the solution as a guide: to choose between repairs, and to find the part that is wrong."""

import ast
import re
from collections import Counter
from collections.abc import Sequence

from .bench import Search
from .causes import Cause, Finding
from .edits import Edit, Edits, Rule, edits, is_value, quote, rewrite
from .glossary import callee, wrong_function
from .program import Program
from .values import form

TOKEN = re.compile(r"\d[\d.]*(?:e-?\d+)?|[^\W_]+|\*\*|[-+*/@&|~<>:]")  # number, name or operator


def gains(p: Program, rules: Sequence[Rule], solution: Program | None) -> dict[Edit, int]:
    """Return the edits, with how many tokens nearer to the solution each comes. Nearest first.

    Several edits may pass, and the nearest is the least likely to do so by a fluke.
    """
    wanted = _tokens(solution) if solution else Counter()
    wanted.subtract(_tokens(p))

    def gain(edit: Edit) -> int:
        added: Counter[str] = Counter()
        for start, end, new in edit.changes:
            added.update(TOKEN.findall(new))
            added.subtract(TOKEN.findall(p.text[start:end]))
        del added["np"]
        nearer = sum(abs(wanted[token]) - abs(wanted[token] - n) for token, n in added.items())
        return nearer if +added else max(nearer, 0)  # taking away brings in nothing foreign

    scored = [(edit, gain(edit)) for edit in edits(p, rules)]
    return dict(sorted(scored, key=lambda pair: -pair[1]))


def distance(a: Program, b: Program) -> int:
    return ((_tokens(a) - _tokens(b)) + (_tokens(b) - _tokens(a))).total()


def _tokens(p: Program) -> Counter[str]:
    return Counter(TOKEN.findall(" ".join(p.outline(p))))


def solutions_function(solution: Program | None) -> Rule:
    """Make a rule that tries the NumPy functions of the solution in place of the student's."""
    calls = [n for n in solution.nodes if isinstance(n, ast.Call)] if solution else []
    names = [ast.unparse(call.func) for call in calls]
    theirs = [f"_{n}" if n.startswith("np.") else f"_np.{n.rpartition('.')[2]}" for n in names]

    def rule(p: Program, node: ast.AST) -> Edits:
        if not isinstance(node, ast.Call):
            return
        name, subject = callee(p, node)
        arguments = [p.code(part) for part in [subject, *node.args, *node.keywords] if part]
        for new in theirs:
            for kept in (arguments, arguments[:1]):
                if not new.endswith(f".{name}"):
                    code = f"{new}({', '.join(kept)})"
                    edit = rewrite(p.span(node), code, Cause.WRONG_FUNCTION, wrong_function(name))
                    yield edit._replace(spots=(p.span(node.func),))

    return rule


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
    for [edit] in search.repairs(candidates):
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
