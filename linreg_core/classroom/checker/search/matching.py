"""Turn a table of patterns into a rule. patterns.py describes the notation."""

import ast
from collections.abc import Iterator
from typing import Any

from ..causes import Cause
from ..program import Program, Span
from .edits import Edits, Rule, keep_only, rewrite, substitute

Table = dict[Cause, dict[str, str]]

VALUES = ("a", "b", "c", "i", "j")


def table(entries: Table) -> Rule:
    swaps = []
    for cause, messages in entries.items():
        for pattern, message in messages.items():
            olds, news = (side.split("; ") for side in pattern.split(" -> "))
            swaps += [(ast.parse(old, mode="eval").body, news, cause, message) for old in olds]

    def rule(p: Program, node: ast.AST) -> Edits:
        if isinstance(node, ast.Constant) or p.code(node) == "[]":  # swaps.py sees to numbers
            return
        for old, news, cause, message in swaps:
            holes = {"it": p.span(node)}
            if _matches(p, old, node, holes):
                for new in news:
                    yield from _edits(p, node, holes, new, cause, message)

    return rule


def _matches(p: Program, pattern: Any, code: Any, holes: dict[str, Span]) -> bool:
    """Compare two trees, and note the span of code that each hole in the pattern stands for."""
    match pattern:
        case ast.Name(hole) if len(hole) == 1:
            if code is None or (hole in VALUES and not p.is_value(code)):
                return False
            if hole == "s" and not isinstance(code, ast.Slice):
                return False
            holes[hole] = p.span(code)
        case [ast.Starred(ast.Name(hole))] if code:
            holes[hole] = p.span(code[0])[0], p.span(code[-1])[1]
        case list():
            pairs = zip(pattern, code, strict=False)
            return len(pattern) == len(code) and all(_matches(p, *pair, holes) for pair in pairs)
        case ast.AST():
            fields = (field for field in ast.iter_fields(pattern) if field[0] != "ctx")
            return type(code) is type(pattern) and all(
                _matches(p, part, getattr(code, name), holes) for name, part in fields
            )
        case _:
            return bool(pattern == code)
    return True


def _edits(
    p: Program, node: ast.AST, holes: dict[str, Span], new: str, cause: Cause, message: str
) -> Edits:
    quoted = {hole: p.quote(span) for hole, span in holes.items()}
    if new in holes:
        yield keep_only(holes[new], holes["it"], cause, message.format(**quoted))
        return
    code = {hole: p.text[slice(*span)] for hole, span in holes.items()}
    code |= {hole: f"({code[hole]})" for hole in VALUES if hole in code}
    if new.startswith("f"):  # only the brackets change, which leaves `f` free for a second edit
        brackets = holes["f"][1], holes["it"][1]
        yield rewrite(brackets, substitute(new[1:], code), cause, message.format(**quoted))
        return
    for choice in _choices(p, node, new):
        filled = substitute(new, code | choice)
        yield rewrite(holes["it"], f"({filled})", cause, message.format(**quoted, **choice))


def _choices(p: Program, node: ast.AST, new: str) -> Iterator[dict[str, str]]:
    variables = p.variables(node)
    if "size" in new:
        yield from ({"size": size} for size in p.sizes(node))
    elif "unused" in new:
        yield from ({"unused": name} for name in variables if name not in p.read_names)
    elif "used" in new:
        yield from ({"used": name} for name in variables if name in p.read_names)
    else:
        yield {}
