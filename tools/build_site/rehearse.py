"""Runs inside Pyodide: do the first lesson, note what it imports, and compile those modules."""

import json
import site
import sys
import zipfile
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash
from marshal import dumps
from pathlib import Path

STAGE = Path("/stage")
UNCHECKED_HASH = (1).to_bytes(4, "little")  # PEP 552: unpacking changes every file's date
# Later lessons import these. Their bytecode is shipped too, but not fetched at the start.
LATER = ("pandas", "pandas.io.formats.html", "openpyxl", "bs4", "matplotlib.pyplot")


def run_first_lesson() -> None:
    import_module("piplite")
    shell = import_module("pyodide_kernel").ipython_shell
    sys.stderr, sys.excepthook = sys.__stderr__, sys.__excepthook__  # the kernel took them over
    shell.send_comm = lambda *message: None  # no page is listening
    import_module("course_loader").warm_up()
    for cell in json.loads((STAGE / "lesson.ipynb").read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            shell.run_cell("".join(cell["source"])).raise_error()


def compile_imported() -> None:
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    roots = {stdlib: "stdlib", site.getsitepackages()[0]: "site"}
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
    for root, kind in roots.items():
        folder = zipfile.Path(root) if root == stdlib else Path(root)
        for file in sorted(files):
            if file.startswith(root) and file.endswith(".py"):
                name = file.removeprefix(f"{root}/")
                source = (folder / name).read_bytes()
                code = compile(source, file, "exec", dont_inherit=True)
                target = STAGE / "bytecode" / kind / f"{name}c"
                target.parent.mkdir(parents=True, exist_ok=True)
                target.write_bytes(
                    MAGIC_NUMBER + UNCHECKED_HASH + source_hash(source) + dumps(code)
                )


def main() -> None:
    run_first_lesson()
    (STAGE / "at_start.txt").write_text(" ".join({name.split(".")[0] for name in sys.modules}))
    for name in LATER:
        import_module(name)
    compile_imported()


if __name__ == "__main__":
    main()
