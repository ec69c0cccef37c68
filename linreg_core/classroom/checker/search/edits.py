"""What an edit is, and the order in which edits are tried.

A rule looks at one node and proposes edits. A message is shown only once its edit has made the
function pass, and it names the kind of slip without spelling out the new code.
"""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from ..causes import Cause
from ..program import Change, Program, Span

TOKEN = re.compile(r"\d[\d.]*(?:e-?\d+)?|[^\W_]+|\*\*|[-+*/@&|~<>:]")  # number, name or operator


class Edit(NamedTuple):
    cause: Cause
    message: str
    changes: tuple[Change, ...]  # the feedback marks the text that these replace


Edits = Iterator[Edit]
Rule = Callable[[Program, ast.AST], Edits]


def rewrite(span: Span, new: str, cause: Cause, message: str) -> Edit:
    return Edit(cause, message, (Change(*span, new),))


def keep_only(part: Span, whole: Span, cause: Cause, message: str) -> Edit:
    return Edit(cause, message, (Change(whole[0], part[0], "("), Change(part[1], whole[1], ")")))


def edits(p: Program, rules: Iterable[Rule]) -> Edits:
    """Yield each rule's edits one by one; and then, as a slip is often repeated, alike ones as one.

    It may be repeated on one line, in one role (such as an index), or everywhere.
    """
    for rule in rules:
        alike: dict[Any, list[Edit]] = defaultdict(list)
        for node in p.nodes:
            for edit in rule(p, node):
                yield edit
                for where in (node.lineno, type(p.parents[node]), "everywhere"):
                    alike[where, edit.message, *(c.new for c in edit.changes)].append(edit)
        for first, *others in alike.values():
            if others:
                changes = tuple(change for edit in [first, *others] for change in edit.changes)
                yield Edit(first.cause, first.message, changes)


def gains(p: Program, rules: Iterable[Rule], solution: Program | None) -> dict[Edit, int]:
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


def substitute(code: str, meanings: dict[str, str]) -> str:
    """Replace names in code. An edited copy knows NumPy as `_np`, whatever the student imported."""
    name, meanings = r"(?<![\w.])\w+\b(?!=)", meanings | {"np": "_np"}
    return re.sub(name, lambda found: meanings.get(found[0], found[0]), code)


def _tokens(p: Program) -> Counter[str]:
    return Counter(TOKEN.findall(" ".join(p.outline(p))))
