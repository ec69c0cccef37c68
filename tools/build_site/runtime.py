"""Repack Pyodide for the course, so that it starts quickly and fetches only what a lesson uses.

Most of a stock start goes on compiling Python source. So we run the first lesson once, in
Pyodide under Node.js, and ship the bytecode of every module that it imported.
"""

import json
import re
import subprocess
from dataclasses import replace
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import Any

from . import ROOT
from .distribution import Distribution, Entry
from .packages import COURSE, KERNEL, KERNEL_NEEDS, Files, Package, gather, unzip, zipped

FOLDER = "python"  # below live/
INTERPRETER = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
STDLIB = "python_stdlib.zip"
FIRST_LESSON = ROOT / "notebooks" / "00_start_here.ipynb"
# Students meet the source of these in tracebacks and through `??`. For others, bytecode will do.
READ_BY_STUDENTS = (COURSE, "numpy", "pandas")
NEVER_USED = re.compile(
    r"""
    /tests/ | \.data/
    | /mpl-data/(sample_data/ | images/ | fonts/ttf/DejaVu(Serif|SansMono)-)
    | \.(h|c|a|pxd|pyx|pxi|map)$
    | ^(?!jedi/) .* \.pyi$  # Jedi completes names from its own stubs, but not from these:
    | ^jedi/third_party/(django-stubs | typeshed/(stdlib/2|third_party/2|third_party/2and3))/
    """,
    re.VERBOSE,
)


def build(distribution: Distribution, folder: Path, stage: Path) -> dict[str, Any]:
    """Fill `folder`, and return the settings with which JupyterLite's kernel loads it."""
    packages = [replace(p, files=used_files(p.files)) for p in gather(distribution)]
    at_start, bytecode = rehearse(distribution, packages, stage)

    folder.mkdir()
    for name in INTERPRETER:
        (folder / name).write_bytes((stage / name).read_bytes())
    entries = other_entries(distribution, {package.name for package in packages}, folder)
    python = distribution.info["python"].rpartition(".")[0]
    for package in packages:
        tag = f"cpython-{python.replace('.', '')}" if package.name in READ_BY_STUDENTS else None
        files = with_bytecode(package.files, bytecode / "site", tag)
        entries[package.name] = publish_package(replace(package, files=files), folder)
    stdlib = with_bytecode(unzip((stage / STDLIB).read_bytes()), bytecode / "stdlib")
    lock = json.dumps({"info": distribution.info, "packages": entries}, sort_keys=True)
    return {
        "pyodideUrl": f"./{FOLDER}/pyodide.mjs",
        "loadPyodideOptions": {
            "lockFileURL": f"./{FOLDER}/{publish(lock.encode(), 'lock.json', folder)}",
            "stdLibURL": f"./{FOLDER}/{publish(zipped(stdlib), STDLIB, folder)}",
            "packages": sorted(
                {p.name for p in packages if at_start & set(p.imports)} | {*KERNEL, *KERNEL_NEEDS}
            ),
            "env": {
                "PYTHONSTARTUP": f"/lib/python{python}/site-packages/course_startup.py",
                "COURSE_PACKAGES": " ".join(package.name for package in packages),
            },
        },
    }


def used_files(files: Files) -> Files:
    return {name: data for name, data in files.items() if not NEVER_USED.search(name)}


def rehearse(
    distribution: Distribution, packages: list[Package], stage: Path
) -> tuple[set[str], Path]:
    """Return the top-level modules that the first lesson imports, and a folder of bytecode."""
    stage.mkdir()
    for name in (*INTERPRETER, STDLIB):
        (stage / name).write_bytes(distribution.read(name))
    entries = {package.name: publish_package(package, stage) for package in packages}
    lock = {"info": distribution.info, "packages": entries}
    (stage / "pyodide-lock.json").write_text(json.dumps(lock))
    (stage / "lesson.ipynb").write_bytes(FIRST_LESSON.read_bytes())
    subprocess.run(["node", Path(__file__).with_name("rehearse.mjs"), stage], check=True)
    return set((stage / "at_start.txt").read_text().split()), stage / "bytecode"


def with_bytecode(files: Files, bytecode: Path, tag: str | None = None) -> Files:
    """Put bytecode in place of its source or, given the interpreter's tag, beside it."""
    result = dict(files)
    for name in files:
        source, compiled = PurePosixPath(name), bytecode / f"{name}c"
        if source.suffix != ".py" or not compiled.exists():
            continue
        if tag:
            target = str(source.parent / "__pycache__" / f"{source.stem}.{tag}.pyc")
        else:
            target = f"{name}c"
            del result[name]
        result[target] = compiled.read_bytes()
    return result


def other_entries(distribution: Distribution, ours: set[str], folder: Path) -> dict[str, Entry]:
    """Keep the rest of Pyodide within reach: a folder is copied, and an address is linked to."""
    entries = {}
    for name, entry in distribution.packages.items():
        if name in ours:
            continue
        if distribution.is_remote:
            entries[name] = entry | {"file_name": f"{distribution.url}/{entry['file_name']}"}
        else:
            (folder / entry["file_name"]).write_bytes(distribution.read_package(entry))
            entries[name] = entry
    return entries


def publish_package(package: Package, folder: Path) -> Entry:
    data = zipped(package.files)
    wheel = f"{package.name.replace('-', '_')}-{package.version}-py3-none-any.whl"
    return {
        "name": package.name,
        "version": package.version,
        "file_name": publish(data, wheel, folder),
        "sha256": sha256(data).hexdigest(),
        "imports": package.imports,
        "depends": [],  # course_loader fetches each one when it is imported
        "install_dir": "site",
        "package_type": "package",
    }


def publish(data: bytes, name: str, folder: Path) -> str:
    """Name a file by its contents, so that no browser mixes a cached edition with a new one."""
    path = PurePosixPath(name)
    unique = f"{path.stem}.{sha256(data).hexdigest()[:10]}{path.suffix}"
    (folder / unique).write_bytes(data)
    return unique
