"""Runs inside Pyodide: do what students do, scene by scene, and compile what that imports.

A student's Python waits for the files of "start", fetches those of "soon" in the background,
and gets those of another scene when it needs one of them.
"""

import json
import sys
from importlib import import_module
from pathlib import Path

EVERYDAY = r"""
import matplotlib.pyplot as plt
plt.plot([1, 2], label="line")
plt.legend(title=r"$\hat y = w_0$")
plt.show()
get_ipython().object_inspect_mime("np.linalg.inv")
get_ipython().kernel.complete("np.lin", 6)
"""
MISTAKES = ("no_such_name", "1 +", "np.linalg.inv(np.zeros((2, 2)))")


def lessons(pattern: str) -> list[str]:
    notebooks = (json.loads(path.read_bytes()) for path in sorted(Path("/lessons").glob(pattern)))
    cells = (cell for notebook in notebooks for cell in notebook["cells"])
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def play() -> None:
    import_module("piplite")
    shell = import_module("pyodide_kernel").ipython_shell
    sys.stderr, sys.excepthook = sys.__stderr__, sys.__excepthook__  # the kernel took them over
    shell.send_comm = lambda *message: None  # no page is listening
    scenes = {
        "start": lessons("00_*"),
        "soon": [*lessons("0[1-5]_*"), EVERYDAY, *MISTAKES],
        "tables": lessons("10_*"),
        "workbooks": ["import openpyxl"],
        "html": ["import bs4"],
    }
    announce = import_module("js").announce
    for scene, cells in scenes.items():
        announce(scene)
        for cell in cells:
            result = shell.run_cell(cell)
            if cell not in MISTAKES:
                result.raise_error()
    announce(None)


def compile_imported() -> None:
    from py_compile import PycInvalidationMode, compile

    for module in list(sys.modules.values()):
        spec = getattr(module, "__spec__", None)
        if spec and spec.cached and not Path(spec.cached).exists():
            # Unchecked, or Python would open the source to compare.
            compile(spec.origin, doraise=True, invalidation_mode=PycInvalidationMode.UNCHECKED_HASH)


if __name__ == "__main__":
    play()
    compile_imported()
