"""Carry a student's work from the edition that they began with into the newest one."""

from collections import defaultdict
from typing import NamedTuple
from uuid import uuid4

from .course import Cell, Notebook, exercise_in, source
from .editions import Edition, fingerprint


class Work(NamedTuple):
    """What a student did in one notebook."""

    answers: dict[str, Cell]  # by exercise
    edits: dict[str, Cell]  # our other cells that they changed, by id
    own: list[Cell]
    order: list[str]  # the ids of all their cells, ours included, from the top


def find_work(theirs: Notebook, began_as: Edition) -> Work:
    work = Work({}, {}, [], [])
    cells = _with_our_ids(theirs["cells"], began_as)
    # A cell of their own is the answer to a task only if our cell for that task is gone.
    in_place = {exercise_in(cell) for cell in cells if cell["id"] in began_as}
    for cell in cells:
        work.order.append(cell["id"])
        original, exercise = began_as.get(cell["id"]), exercise_in(cell)
        if original == fingerprint(cell):
            continue
        if exercise and exercise not in work.answers and (original or exercise not in in_place):
            work.answers[exercise] = cell
        elif original is None:
            work.own.append(cell)
        else:
            work.edits[cell["id"]] = cell
    return work


def merge(newest: Notebook, began_as: Edition, work: Work) -> Notebook:
    """Return `newest` with each answer in its task, and all other work near where it stood."""
    answers, edits = dict(work.answers), dict(work.edits)
    cells: dict[str, Cell] = {}
    stands_at = {cell["id"]: cell["id"] for cell in newest["cells"]}
    for ours in newest["cells"]:
        key = ours["id"]
        if answer := answers.pop(exercise_in(ours) or "", None):
            stands_at[answer["id"]] = key
            cells[key] = answer | {"id": key}
        elif key in edits and (exercise_in(ours) or began_as[key] == fingerprint(ours)):
            cells[key] = edits.pop(key)
        else:
            cells[key] = ours

    loose = {cell["id"]: cell for cell in [*work.own, *answers.values()]}
    loose |= {key: _quoted(cell) for key, cell in edits.items()}
    below: defaultdict[str | None, list[Cell]] = defaultdict(list)
    above = None
    for key in work.order:
        above = stands_at.get(key, above)
        if key in loose:
            below[above].append(loose[key] | {"id": _new_id()})
    merged = below[None] + [each for key, cell in cells.items() for each in [cell, *below[key]]]
    return newest | {"cells": merged}


def _with_our_ids(cells: list[Cell], began_as: Edition) -> list[Cell]:
    """Give each cell an id of its own. Some editors renew ids, so know ours by their text too."""
    ids = [str(cell.get("id")) for cell in cells]
    missing = defaultdict(list)
    for key, text in began_as.items():
        if key not in ids:
            missing[text].append(key)
    named: dict[str, Cell] = {}
    for cell, key in zip(cells, ids, strict=True):
        if key not in began_as or key in named:
            same_text = missing[fingerprint(cell)]
            key = same_text.pop(0) if same_text else _new_id()
        named[key] = cell | {"id": key}
    return list(named.values())


def _quoted(cell: Cell) -> Cell:
    """Keep an edit to a cell that we changed too as text: run, it could undo the new lesson."""
    text = source(cell)
    if cell["cell_type"] == "code":
        text = "\n".join(f"    {line}" for line in text.splitlines())
    note = "*The update changed or removed a cell that you had edited. This was your version:*"
    return {"cell_type": "markdown", "metadata": {}, "source": f"{note}\n\n{text}"}


def _new_id() -> str:
    return uuid4().hex[:8]
