"""Build JupyterLite around the notebooks, and add the course's bar to its notebook page."""

import json
import shutil
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from typing import Any

import nbformat

from . import BROWSER_FILES, LAB_EXTENSIONS, ROOT
from .packages import KERNEL, KERNEL_NEEDS

APPS = ("notebooks", "tree", "edit", "consoles")  # a lesson, the list of files, and what it opens
EXTENSIONS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
)
KERNEL_SETTINGS = {
    "pyodideUrl": "./python/loader.js",
    "loadPyodideOptions": {"packages": [*KERNEL, *KERNEL_NEEDS, "jedi"]},  # do not install these
}
SHARED_SETTINGS = ROOT / "linreg_core/classroom/jupyter/labconfig/default_setting_overrides.json"
KERNELSPEC = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def build(output: Path, source: Path) -> None:
    (source / "files").mkdir(parents=True)
    for path in (ROOT / "notebooks").glob("*.ipynb"):
        # nbformat joins the lines of each output. JupyterLite would put commas between them.
        notebook = nbformat.read(path, as_version=4)
        write_json(source / "files" / path.name, for_the_browser(notebook))
    config = read_json(BROWSER_FILES / "jupyter-lite.json")
    settings = config["jupyter-config-data"]
    settings["litePluginSettings"] = {f"{EXTENSIONS[0]}:kernel": KERNEL_SETTINGS}
    settings["settingsOverrides"] = read_json(SHARED_SETTINGS)
    write_json(source / "jupyter-lite.json", config)
    run_jupyterlite(source, output)
    add_scripts(output)


def run_jupyterlite(source: Path, output: Path) -> None:
    options = {
        "apps": APPS,
        "output_dir": str(output),
        "no_sourcemaps": True,
        "ignore_sys_prefix": True,  # or every extension that happens to be installed would load
        "federated_extensions": [str(LAB_EXTENSIONS / name) for name in EXTENSIONS],
    }
    write_json(source / "jupyter_lite_config.json", {"LiteBuildConfig": options})
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    result = subprocess.run(command, cwd=source, capture_output=True, text=True)
    if result.returncode:
        sys.exit(result.stdout + result.stderr)


def for_the_browser(notebook: dict[str, Any]) -> dict[str, Any]:
    """Name the browser's kernel, and stamp the text so that a saved copy can tell it is old."""
    text = json.dumps([cell["source"] for cell in notebook["cells"]])
    stamp = {"kernelspec": KERNELSPEC, "edition": sha256(text.encode()).hexdigest()[:12]}
    return notebook | {"metadata": notebook["metadata"] | stamp}


def add_scripts(output: Path) -> None:
    for name in ("bar.css", "bar.js", "touch.js", "work.js", "zip.js"):
        shutil.copyfile(BROWSER_FILES / name, output / "notebooks" / name)
    for app in APPS:
        added = b'<script type="module" src="../notebooks/touch.js"></script>'
        if app == "notebooks":
            added += (BROWSER_FILES / "bar.html").read_bytes()
        page = output / app / "index.html"
        start, end = page.read_bytes().split(b"</body>")
        page.write_bytes(start + added + b"</body>" + end)
    worker = output / "service-worker.js"
    worker.write_bytes((BROWSER_FILES / "keep.js").read_bytes() + worker.read_bytes())


def read_json(path: Path) -> dict[str, Any]:
    return json.loads(path.read_bytes())


def write_json(path: Path, content: dict[str, Any]) -> None:
    path.write_text(json.dumps(content), encoding="utf-8")
