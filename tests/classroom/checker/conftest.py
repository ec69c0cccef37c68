import inspect
import math
import textwrap

import pytest

import linreg_core
from harness.cells import run_cell
from linreg_core.classroom import exercise
from linreg_core.classroom.checker.search import runner
from linreg_core.classroom.exercises.kinds import ADDED


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """What the search finds must not depend on how busy the machine is."""
    monkeypatch.setattr(runner, "SEARCH_SECONDS", math.inf)
    monkeypatch.setattr(runner, "COPY_SECONDS", math.inf)
    before = dict(ADDED)
    yield
    ADDED.clear()
    ADDED.update(before)


@pytest.fixture
def check():
    """Check a function with this body, written in a notebook that has these variables."""

    def check(name, body, above="", **variables):
        parameters = ", ".join(inspect.signature(exercise(name).answer).parameters)
        cell = f"{above}\ndef {name}({parameters}):\n{textwrap.indent(body, '    ')}\n"
        notebook = run_cell(cell, linreg_core=linreg_core, **variables)
        return exercise(name).check(notebook[name])

    return check
