"""Gather the course and everything that it needs in the browser."""

import re
import subprocess
import sys
import tempfile
import tomllib
from dataclasses import dataclass
from importlib import metadata
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

from . import BROWSER_FILES, LAB_EXTENSIONS, ROOT
from .distribution import Distribution

Files = dict[str, bytes]

COURSE = "linreg-course"
KERNEL_WHEELS = LAB_EXTENSIONS / "@jupyterlite/pyodide-kernel-extension/static/pypi"
KERNEL = ("pyodide-kernel", "ipykernel", "piplite")  # JupyterLite's own wheels
KERNEL_NEEDS = ("comm", "ipython", "matplotlib-inline", "micropip")
NOT_CARRIED = {
    # These run a server, or only hold JavaScript.
    *("jupyterlab", "notebook", "voila", "nbclient", "nbformat"),
    *("jupyterlab-widgets", "widgetsnbextension"),
    "jedi",  # IPython completes names without it
    # Pyodide supplies these when a cell imports them.
    *("scikit-learn", "scipy", "statsmodels"),
}
NOT_FOR_STUDENTS = ("linreg_core/classroom/command/", "linreg_core/classroom/jupyter/")
NEVER_OPENED = re.compile(r"/tests/|\.data/|/$|\.(h|c|a|pxd|pyx|pxi|pyi|map)$")


@dataclass
class Package:
    name: str
    version: str
    files: Files


def gather(distribution: Distribution) -> list[Package]:
    """Take each package from Pyodide where its version will do, and otherwise from PyPI."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    found = {COURSE: course(project["version"])}
    for name in KERNEL:
        found[name] = _from_wheel(next(KERNEL_WHEELS.glob(f"{name.replace('-', '_')}-*.whl")))

    from_pypi: dict[str, str] = {}
    queue = [*project["dependencies"], *KERNEL_NEEDS]
    while queue:
        wanted = Requirement(queue.pop(0))
        name = canonicalize_name(wanted.name)
        if name in {*found, *from_pypi, *NOT_CARRIED} or not _applies(wanted, distribution):
            continue
        entry = distribution.packages.get(name)
        if entry and entry["version"] in wanted.specifier:
            found[name] = Package(name, entry["version"], unzip(distribution.read_package(entry)))
            queue += entry["depends"]
        else:
            # The installed version, so that a widget's Python matches its JavaScript.
            from_pypi[name] = metadata.version(name)
            queue += metadata.requires(name) or []
    return [*found.values(), *_download(from_pypi, distribution.info["python"])]


def course(version: str) -> Package:
    """The library as it stands in this checkout, with the module that starts each kernel."""
    files = {
        name: path.read_bytes()
        for path in (ROOT / "linreg_core").rglob("*")
        if path.is_file()
        and "__pycache__" not in path.parts
        and not (name := path.relative_to(ROOT).as_posix()).startswith(NOT_FOR_STUDENTS)
    }
    files |= {path.name: path.read_bytes() for path in BROWSER_FILES.glob("*.py")}
    about = f"Metadata-Version: 2.1\nName: {COURSE}\nVersion: {version}\n"
    files[f"linreg_course-{version}.dist-info/METADATA"] = about.encode()
    return Package(COURSE, version, files)


def _applies(wanted: Requirement, distribution: Distribution) -> bool:
    python = distribution.info["python"]
    browser = {
        "sys_platform": "emscripten",
        "python_full_version": python,
        "python_version": python.rpartition(".")[0],
    }
    return wanted.marker is None or wanted.marker.evaluate(browser)


def _download(versions: dict[str, str], python: str) -> list[Package]:
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--only-binary=:all:"]
    pins = [f"{name}=={version}" for name, version in versions.items()]
    with tempfile.TemporaryDirectory() as folder:
        target = ["--platform=any", f"--python-version={python}", f"--dest={folder}"]
        subprocess.run([*pip, *target, *pins], check=True)
        return [_from_wheel(wheel) for wheel in sorted(Path(folder).iterdir())]


def _from_wheel(wheel: Path) -> Package:
    name, version, *_ = parse_wheel_filename(wheel.name)
    return Package(name, str(version), unzip(wheel.read_bytes()))


def unzip(data: bytes) -> Files:
    with ZipFile(BytesIO(data)) as archive:
        names = (name for name in archive.namelist() if not NEVER_OPENED.search(name))
        return {name: archive.read(name) for name in names}
