"""Runs in the browser: fetch each of the course's packages when something first imports it.

JupyterLite only looks for imports in the text of a cell. It would miss the pandas that
`datasets.penguins()` imports, unless every lesson fetched pandas at the start.
"""

import gc
import os
import site
import sys
from contextvars import Context, copy_context
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from io import BytesIO
from zipfile import ZipFile

import js
import pyodide_js
from IPython import get_ipython
from pyodide.ffi import JsException


class FetchOnImport:
    """Asked last, so only about modules that are not here yet."""

    def __init__(self, names: list[str]) -> None:
        # Only the course's packages: pandas, for one, tries to import many that it can do without.
        packages = [getattr(pyodide_js.lockfile.packages, name) for name in names]
        self.providers = {module: package for package in packages for module in package.imports}

    def find_spec(self, module: str, path: object, target: object = None) -> ModuleSpec | None:
        if module not in self.providers:
            return None
        package = self.providers[module]
        with ZipFile(BytesIO(download(package.name, package.file_name))) as wheel:
            wheel.extractall(site.getsitepackages()[0])
        setattr(pyodide_js.loadedPackages, package.name, "default channel")
        invalidate_caches()
        return PathFinder.find_spec(module)


def download(name: str, file_name: str) -> bytes:
    request = js.XMLHttpRequest.new()
    request.open("GET", pyodide_js.lockfileBaseUrl + file_name, False)  # `import` cannot await
    request.responseType = "arraybuffer"
    try:
        request.send()
    except JsException:
        problem = "Check your connection, then run the cell again."
    else:
        if request.status == 200:
            return request.response.to_bytes()
        problem = "The site may have been updated: reload this page. Your work is saved."
    raise ImportError(f"Could not download {name}. {problem}")


def warm_up() -> None:
    """Import what every lesson starts with, while the student is still reading."""
    gc.disable()  # imports make many objects and no garbage
    try:
        for module in ("demos", "exercises", "plots"):
            import_module(f"linreg_core.classroom.{module}")
    finally:
        gc.freeze()
        gc.enable()


def share_context_between_cells() -> None:
    """NumPy keeps its print options in context variables, and here each cell is a new task."""
    kept = Context()

    def keep(result: object) -> None:
        nonlocal kept
        kept = copy_context()

    def restore(info: object) -> None:
        for variable, value in kept.items():
            variable.set(value)

    events = get_ipython().events
    events.register("post_run_cell", keep)
    events.register("pre_run_cell", restore)


def start() -> None:
    sys.meta_path.append(FetchOnImport(os.environ["COURSE_PACKAGES"].split()))
    share_context_between_cells()
    warm_up()
