"""NIST's eleven reference problems, from the JSON file that NIST_CERTIFIED names."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np

from linreg_core.checks.inputs import Array


def load_problems() -> dict[str, tuple[Array, Array, dict[str, Any]]]:
    """Return {name: (X, y, certified results)}, or {} if no file is given."""
    path = os.environ.get("NIST_CERTIFIED")
    problems = json.loads(Path(path).read_text()) if path else {}
    return {name: (_features(p), np.array(p["y"], float), p) for name, p in problems.items()}


def _features(problem: dict[str, Any]) -> Array:
    x = np.array(problem["x"], float)
    return x ** np.arange(1, problem["degree"] + 1) if x.shape[1] == 1 else x
