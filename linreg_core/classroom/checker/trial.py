"""Run a function on one input, within limits, and leave the student's notebook as it was."""

import dis
import math
import random
import sys
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from io import StringIO
from traceback import walk_stack
from types import FrameType
from typing import Any

import numpy as np

import linreg_core

from .values import is_bottomless, same

Function = Callable[..., Any]
Case = tuple[Any, ...]

LONGEST_PRINTOUT = 1000  # characters: a few shapes and a small matrix
UNTIMED_LINES = 50  # the clock is for loops, so a slow import at the top does not count
# In `while True: pass`, Python 3.11 never reports a new line.
JUMP_TO_ITSELF = bytes([dis.opmap["JUMP_BACKWARD"], 1])


class Endless(BaseException):
    """Stops a function that has run too long. `except Exception` does not catch it."""


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    seconds: float = 0
    arguments: Case = ()  # as the function left them
    library_calls: set[str] = field(default_factory=set)

    def matches(self, other: "Outcome") -> bool:
        if self.error or other.error:
            return repr(self.error) == repr(other.error)
        return same(self.value, other.value)


def attempt(
    function: Function,
    case: Case,
    watch: Function | None = None,
    seconds: float = math.inf,
    lines: float = math.inf,
) -> Outcome:
    """Call the function on copies of the arguments. Only an interrupt gets out."""
    outcome, printout = Outcome(arguments=deepcopy(case)), _Printout()
    tracer, tracer_before = _Tracer(_namespace(function), seconds, lines), sys.gettrace()
    start = time.perf_counter()
    with redirect_stdout(printout), redirect_stderr(printout):
        sys.settrace(tracer.on_call)
        try:
            arguments = outcome.arguments
            outcome.value = watch(function, *arguments) if watch else function(*arguments)
        except (Exception, SystemExit, Endless) as error:
            outcome.error = error
        finally:
            sys.settrace(tracer_before)
    outcome.seconds, outcome.library_calls = time.perf_counter() - start, tracer.library_calls
    outcome.printed = printout.getvalue().rstrip()
    return outcome


def changed(case: Case, outcome: Outcome) -> list[int]:
    """Return the positions of the arguments that the function wrote into."""
    return [
        i
        for i, (before, after) in enumerate(zip(case, outcome.arguments, strict=True))
        if not same(after, before) and same(deepcopy(before), before)  # some cannot be compared
    ]


@contextmanager
def undisturbed(function: Function) -> Iterator[None]:
    """Afterwards, put back NumPy's settings and the random generators the function can reach."""
    nearby = list(_namespace(function).values())
    modern = [v.bit_generator for v in nearby if isinstance(v, np.random.Generator)]
    legacy: list[Any] = [np.random, *(v for v in nearby if isinstance(v, np.random.RandomState))]
    modern_states = [generator.state for generator in modern]
    legacy_states = [generator.get_state(legacy=False) for generator in legacy]
    pythons_state = random.getstate()
    try:
        with np.printoptions(), np.errstate(all="ignore"), warnings.catch_warnings(action="ignore"):
            yield
    finally:
        for generator, state in zip(modern, modern_states, strict=True):
            generator.state = state
        for old, state in zip(legacy, legacy_states, strict=True):
            old.set_state(state)
        random.setstate(pythons_state)


def is_library(module: str) -> bool:
    """Tell the mathematics of linreg_core from everything else."""
    return module.partition(".")[0] == "linreg_core" and ".classroom" not in module


def _namespace(function: Function) -> Mapping[str, Any]:
    return getattr(function, "__globals__", {})


class _Printout(StringIO):
    def write(self, text: str) -> int:
        room = LONGEST_PRINTOUT - self.tell()
        if room >= 0:
            super().write(text if len(text) <= room else f"{text[:room]} …")
        return len(text)


class _Tracer:
    """Counts the lines run, since a browser has neither threads nor signals to stop a loop."""

    def __init__(self, namespace: Mapping[str, Any], seconds: float, lines: float):
        self.namespace, self.seconds, self.lines = namespace, seconds, lines
        self.count, self.calls, self.deadline = 0, 0, math.inf
        self.library_calls: set[str] = set()

    def on_call(self, frame: FrameType, *_: Any) -> Any:
        self.calls += 1  # a loop written in C, as in `max(np.c_)`, shows only in what it calls
        if self.calls > self.lines:
            raise Endless
        if _is_public(frame) and not any(_is_public(f) for f, _ in walk_stack(frame.f_back)):
            self.library_calls.add(frame.f_code.co_name)
        if frame.f_globals is not self.namespace:
            return None
        if JUMP_TO_ITSELF in frame.f_code.co_code:
            frame.f_trace_opcodes = True
        return self.on_line

    def on_line(self, frame: FrameType, *_: Any) -> Any:
        self.count += 1
        if self.count == UNTIMED_LINES:
            self.deadline = time.perf_counter() + self.seconds
        if self.count > self.lines or time.perf_counter() > self.deadline:
            raise Endless
        if self.lines < math.inf and any(map(is_bottomless, frame.f_locals.values())):
            raise Endless  # an edit has made `rows.append(rows)`
        return self.on_line


def _is_public(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__") or ""
    return frame.f_code.co_name in linreg_core.__all__ and is_library(module)
