"""Repack Pyodide for the course, so that it starts quickly and fetches only what is used.

A rehearsal under Node.js compiles what the lessons import, and notes when each file is first
opened. Files that are needed together make one compressed pack. docs/site/live/loader.js
downloads the first lesson's packs at once, and any other when Python opens a file in it.
"""

import json
import shutil
import subprocess
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path
from typing import Any

import zstandard
from jupyterlite_pyodide_kernel.constants import PYODIDE_PYTHON_VERSION

from . import BROWSER_FILES, ROOT
from .distribution import Distribution, Entry
from .packages import Files, Package, gather, unzip

SCRIPTS = ("pyodide.mjs", "pyodide.asm.mjs")
WASM = "pyodide.asm.wasm"
DECOMPRESSOR = "zstddec@0.3.4"  # from npm, as few browsers read Zstandard by themselves
LEVEL, QUICK_LEVEL = 19, 9  # of compression; the second is for seldom-used files
SPARE_PACK = 600_000  # bytes of seldom-used files to a pack: about a second at 2 Mbit/s
# Packed apart in every scene, so that a new edition of one leaves the others in a browser's cache,
# and `import csv` does not bring pandas.
APART = ("linreg_core", "matplotlib", "numpy", "stdlib")
LIBRARY = f"/lib/python{PYODIDE_PYTHON_VERSION}"
ENVIRONMENT = {
    "PYTHONPATH": LIBRARY,  # the standard library is not in its usual zip file
    "PYTHONSAFEPATH": "1",  # or IPython would add the student's folder before the big imports
    "PYTHONSTARTUP": f"{LIBRARY}/site-packages/course_startup.py",
    "PYTHONWARNINGS": "ignore:Parsing dates involving",  # JupyterLite's kernel sets this off
    "MPLCONFIGDIR": f"{LIBRARY}/matplotlib-cache",  # so that its list of fonts comes ready
}


def build(distribution: Distribution, folder: Path, stage: Path) -> None:
    """Fill `folder` with the packs, an index of them, and the loader that reads it."""
    folder.mkdir()
    packages = gather(distribution)
    # Other packages depend on ours by name, so the lock file lists them.
    bare: Entry = {"imports": [], "depends": []}
    ours = {p.name: bare | {"name": p.name, "version": p.version} for p in packages}
    entries = ours | other_entries(distribution, set(ours), folder)
    index = {
        "library": LIBRARY,
        "env": ENVIRONMENT,
        "lock": {"info": distribution.info, "packages": entries},
    }
    write(stage, {name: distribution.read(name) for name in (*SCRIPTS, WASM)})
    files, first_use = rehearse(library_files(distribution, packages), index, stage)
    with ThreadPoolExecutor() as pool:
        wasm = pool.submit(publish, "wasm", {WASM: (stage / WASM).read_bytes()}, folder)
        packs = [pool.submit(publish, *each, folder) for each in into_packs(files, first_use)]
    contents = {
        "carried": list(ours),
        "scripts": publish_scripts(stage, folder),
        "wasm": wasm.result(),
        "packs": [pack.result() for pack in packs],
        "folders": sorted({path.rpartition("/")[0] for path in files}),
    }
    (folder / "index.json").write_text(json.dumps(index | contents))
    shutil.copy(BROWSER_FILES / "loader.js", folder)


def library_files(distribution: Distribution, packages: list[Package]) -> Files:
    files = {f"site-packages/{name}": data for p in packages for name, data in p.files.items()}
    return unzip(distribution.read("python_stdlib.zip")) | files


def rehearse(files: Files, index: dict[str, Any], stage: Path) -> tuple[Files, dict[str, str]]:
    """Return the files with their bytecode, and the scene that first opened each."""
    library, script = stage / "library", Path(__file__).with_name("rehearse.mjs")
    write(library, files)
    write(stage, {"index.json": json.dumps(index).encode(), "empty.zip": b""})
    for _ in range(2):  # the first run leaves bytecode, so the second opens what a student will
        subprocess.run(["node", script, stage, ROOT / "notebooks"], check=True)
    paths = (path for path in library.rglob("*") if path.is_file())
    files = {path.relative_to(library).as_posix(): path.read_bytes() for path in paths}
    return files, json.loads((stage / "first_use.json").read_bytes())


def into_packs(files: Files, first_use: dict[str, str]) -> list[tuple[str, Files]]:
    """Group files by the scene that first opened them, and the rest by package."""
    packs, spare = defaultdict[str, Files](dict), Counter[str]()
    for path in sorted(files):
        owner = path.split("/")[1] if path.startswith("site-packages/") else "stdlib"
        name = first_use.get(path)
        if owner == "linreg_core" and name != "start":
            name = "soon"  # so a running kernel has its whole edition, whatever is published next
        if name is None:
            owner = "other" if "." in owner else owner
            spare[owner] += len(files[path])
            name = f"spare-{owner}-{spare[owner] // SPARE_PACK}"
        elif owner in APART:
            name = f"{name}-{owner}"
        packs[name][path] = files[path]
    return list(packs.items())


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


def publish_scripts(stage: Path, folder: Path) -> str:
    npm = ["npm", "install", "--loglevel=error", "--ignore-scripts", "--prefix", str(stage)]
    subprocess.run([*npm, DECOMPRESSOR], check=True, stdout=subprocess.DEVNULL)
    decompressor = stage / "node_modules" / "zstddec"
    paths = [stage / name for name in SCRIPTS] + [decompressor / "dist" / "zstddec.mjs"]
    scripts = {path.name: path.read_bytes() for path in paths}
    name = stamped("scripts", b"".join(scripts.values()))
    write(folder / name, scripts | {"zstddec.LICENSE": (decompressor / "LICENSE").read_bytes()})
    return name


def publish(name: str, files: Files, folder: Path) -> dict[str, Any]:
    """Write one pack, which is its files end to end, and return its entry for the index."""
    level = QUICK_LEVEL if name.startswith("spare") else LEVEL
    packed = zstandard.compress(b"".join(files.values()), level)
    name = f"{stamped(name, packed)}.zst"
    (folder / name).write_bytes(packed)
    return {"name": name, "size": len(packed), "files": {path: len(files[path]) for path in files}}


def stamped(name: str, data: bytes) -> str:
    """Name a file by its contents, so that a browser may keep it for ever."""
    return f"{name}.{sha256(data).hexdigest()[:10]}"


def write(folder: Path, files: Files) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
