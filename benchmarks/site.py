"""Time the browser-only course beside a stock JupyterLite. Run `make site PYODIDE=FOLDER` first.

Both use the Pyodide in FOLDER, over loopback. The stock site has one cell, which installs
ipywidgets from the site itself and shows an `interact` plot. The clock runs from following the
link, through Run All Cells, until a slider and its picture are on the page.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import sync_playwright
from timing import header, row

from harness.lab import menu
from harness.site import PATIENCE_MS, browser, run_all, serving, wait_for_python

STOCK_CELL = """%pip install -q ipywidgets
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import interact

@interact(slope=(0.0, 2.0))
def line(slope=1.0):
    x = np.arange(8)
    plt.plot(x, slope * x)
    plt.show()
"""
STOCK_WHEELS = ("comm", "ipywidgets", "jupyterlab-widgets")
HEAVIEST = ("00_start_here", "06_why_it_works", "09_what_it_costs", "10_real_data")
RECORD_CELLS = """() => {
  const started = new Map();
  window.cellTimes = [];
  jupyterapp.shell.currentWidget.sessionContext.iopubMessage.connect((_, message) => {
    const { msg_id, msg_type } = message.parent_header;
    if (msg_type !== "execute_request") return;
    if (!started.has(msg_id)) started.set(msg_id, performance.now());
    if (message.content.execution_state === "idle")
      cellTimes.push(performance.now() - started.get(msg_id));
  });
}"""
RECORD_ANSWERS = """(demo) => {
  let pressed;
  window.answerTimes = [];
  demo.addEventListener("keydown", (event) => (pressed = event.timeStamp), { capture: true });
  const marks = demo.querySelector(".linreg-picture").shadowRoot.getElementById("marks");
  new MutationObserver(() => answerTimes.push(performance.now() - pressed))
    .observe(marks, { childList: true });
}"""


def build_stock(pyodide, folder):
    shutil.copytree(pyodide, folder / "static" / "pyodide")
    pins = [f"{name}=={version(name)}" for name in STOCK_WHEELS]
    download = ["download", "--quiet", "--no-deps", "--dest", folder / "pypi", *pins]
    subprocess.run([sys.executable, "-m", "pip", *download], check=True, capture_output=True)
    (folder / "files").mkdir()
    kernelspec = {"name": "python", "display_name": "Python (Pyodide)"}
    cells = [nbformat.v4.new_code_cell(STOCK_CELL)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernelspec})
    nbformat.write(notebook, folder / "files" / "stock.ipynb")
    installed = Path(sys.prefix, "share/jupyter/labextensions")
    needed = ["@jupyterlite/pyodide-kernel-extension", "@jupyter-widgets/jupyterlab-manager"]
    options = {
        "output_dir": "site/live",
        "ignore_sys_prefix": True,
        "federated_extensions": [str(installed / name) for name in needed],
    }
    (folder / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
    lite = [sys.executable, "-m", "jupyterlite_core", "build"]
    subprocess.run(lite, cwd=folder, check=True, capture_output=True)
    return folder / "site"


def cold_and_warm(playwright, server, notebook, picture):
    """Return the seconds of a first visit and of one after a restart, and the first's bytes."""
    seconds = []
    server.sent.clear()
    with tempfile.TemporaryDirectory() as profile:
        for _ in range(2):
            with browser(playwright, profile) as page:
                start = time.perf_counter()
                page.goto(server.lesson(notebook))
                page.locator(".jp-Toolbar-kernelName", has_text="Python").wait_for()
                menu(page, "Run", "Run All Cells")
                page.locator(picture).first.wait_for(timeout=PATIENCE_MS)
                seconds.append(time.perf_counter() - start)
    return *seconds, sum(size for _, size in server.sent)


def race_to_first_demo(playwright, ours, pyodide, rounds):
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(build_stock(pyodide, Path(folder))) as stock,
    ):
        sites = {
            "lesson 00": (ours, "00_start_here.ipynb", ".linreg-demo svg"),
            "stock JupyterLite": (stock, "stock.ipynb", ".widget-interact img"),
        }
        runs = [[cold_and_warm(playwright, *s) for s in sites.values()] for _ in range(rounds)]
    header("link to first live demo", "cold (s)", "warm (s)", "download (MB)")
    for name, results in zip(sites, zip(*runs, strict=True), strict=True):
        cold, warm, size = map(median, zip(*results, strict=True))
        row(name, f"{cold:.1f}", f"{warm:.1f}", f"{size / 1e6:.1f}")


def answer_time(page, demo):
    demo.evaluate(RECORD_ANSWERS)
    slider = demo.get_by_role("slider").first
    low = slider.evaluate("(range) => range.valueAsNumber < range.max")
    for i, key in enumerate(["ArrowRight", "ArrowLeft"][:: 1 if low else -1] * 6):
        slider.press(key)
        page.wait_for_function(f"answerTimes.length > {i}")
    return median(page.evaluate("answerTimes"))


def time_lessons(playwright, server, lessons):
    header("lesson", "slowest cell (s)", "key press to new picture, each demo with a slider (ms)")
    with tempfile.TemporaryDirectory() as profile, browser(playwright, profile) as page:
        for lesson in lessons:
            page.goto(server.lesson(f"{lesson}.ipynb"))
            wait_for_python(page)
            page.evaluate(RECORD_CELLS)
            run_all(page)
            slowest = max(page.evaluate("cellTimes")) / 1000
            demos = page.locator(".linreg-demo", has=page.get_by_role("slider")).all()
            answers = [f"{answer_time(page, demo):.0f}" for demo in demos]
            row(lesson, f"{slowest:.1f}", ", ".join(answers))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pyodide", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=2, help="of the race; 0 leaves it out")
    parser.add_argument("--lessons", nargs="*", default=HEAVIEST)
    args = parser.parse_args()
    with serving() as server, sync_playwright() as playwright:
        if args.rounds:
            race_to_first_demo(playwright, server, args.pyodide, args.rounds)
            print()
        time_lessons(playwright, server, args.lessons)


if __name__ == "__main__":
    main()
