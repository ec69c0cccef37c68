"""Fingerprints of every edition of the notebooks, which tell our cells from a student's."""

import hashlib
import json
from functools import cache
from pathlib import Path
from typing import TypeAlias

from .course import Cell, Notebook, source

Edition: TypeAlias = dict[str, str]  # each cell's id, and the fingerprint of its source

RECORD = Path(__file__).with_name("editions.json")


def fingerprint(cell: Cell) -> str:
    text = source(cell).strip().encode(errors="surrogatepass")
    return hashlib.sha256(text).hexdigest()[:12]


def edition_of(notebook: Notebook) -> Edition:
    return {cell["id"]: fingerprint(cell) for cell in notebook["cells"]}


@cache
def recorded() -> dict[str, list[Edition]]:
    """Return the editions of each notebook, the oldest first."""
    return json.loads(RECORD.read_bytes())


def origin(name: str, theirs: Notebook, newest: Notebook) -> Edition:
    """Return the edition that a student's notebook began as: the one it differs from least."""
    cells = {fingerprint(cell) for cell in theirs["cells"]}
    editions = [edition_of(newest), *reversed(recorded().get(name, []))]
    return min(editions, key=lambda edition: len(cells ^ set(edition.values())))
