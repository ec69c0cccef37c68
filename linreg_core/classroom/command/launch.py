"""`linreg-course` alone: open JupyterLab where the student stopped."""

import os
from pathlib import Path

from ..checker.record import last_worked
from .course import FIRST_LESSON

SETTINGS = Path(__file__).parents[1] / "jupyter"


def open_lab(folder: Path, port: int | None, browser: bool) -> None:
    """Serve `folder` on loopback, with a token, until the student stops JupyterLab."""
    from jupyterlab.labapp import LabApp  # slow to import, and only needed here

    # The course's defaults (no news pop-up, no update check) apply to this run only.
    add_to_path("JUPYTER_CONFIG_PATH", SETTINGS)
    lesson = last_worked(folder)
    options = [
        f"--ServerApp.root_dir={folder.resolve()}",
        f"--LabApp.default_url=/lab/tree/{lesson.name if lesson else FIRST_LESSON}",
        "--ip=127.0.0.1",
        "--allow-root",
        "--LabApp.extension_manager=readonly",  # the default one searches the internet
    ]
    if port is not None:
        options.append(f"--port={port}")
    if not browser:
        options.append("--no-browser")
    LabApp.launch_instance(options)


def add_to_path(variable: str, folder: Path) -> None:
    os.environ[variable] = os.pathsep.join(filter(None, [os.environ.get(variable), str(folder)]))
