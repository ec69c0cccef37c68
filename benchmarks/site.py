"""Time the browser-only course beside a stock JupyterLite. Run `make site PYODIDE=FOLDER` first.

Both use the Pyodide in FOLDER. The stock site has one cell, which installs ipywidgets from the
site itself and shows an `interact` plot. The clock runs from following the link, through Run All
Cells, until a slider and its picture are on the page. The slow link has 2 Mbit/s and a 100 ms
round trip.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import nullcontext
from importlib.metadata import version
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import sync_playwright
from timing import header, row

from harness.lab import menu
from harness.relay import slow_link
from harness.site import browser, run_all, serving, wait_for_python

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


def visit(playwright, profile, address, picture):
    """Return the seconds until the notebook can be read, and until its picture is live."""
    with browser(playwright, profile) as page:
        page.set_default_timeout(600_000)
        start = time.perf_counter()
        page.goto(address)
        page.locator(".jp-CodeCell").first.wait_for()
        readable = time.perf_counter() - start
        page.locator(".jp-Toolbar-kernelName", has_text="Python").wait_for()
        menu(page, "Run", "Run All Cells")
        page.locator(picture).first.wait_for()
        return readable, time.perf_counter() - start


def two_days(playwright, slow, server, notebook, picture):
    """Return a first visit's two times, the next day's time, and the first visit's megabytes."""
    link = slow_link(server.server_port) if slow else nullcontext()
    with link as relay, tempfile.TemporaryDirectory() as profile:
        address = server.lesson(notebook)
        if relay:
            address = address.replace(f"http://127.0.0.1:{server.server_port}", relay.address)
        server.sent, server.max_age = [], 0  # so that the second visit finds its cache expired
        first = visit(playwright, profile, address, picture)
        size, server.max_age = sum(size for _, size in server.sent), 600
        return *first, visit(playwright, profile, address, picture)[1], size / 1e6


def race_to_first_demo(playwright, ours, pyodide, rounds):
    header("site", "link", "text (s)", "live demo (s)", "next day (s)", "download (MB)")
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(build_stock(pyodide, Path(folder))) as stock,
    ):
        sites = {
            "lesson 00": (ours, "00_start_here.ipynb", ".linreg-demo svg"),
            "stock JupyterLite": (stock, "stock.ipynb", ".widget-interact img"),
        }
        for link, slow in {"loopback": False, "slow": True}.items():
            runs = [[two_days(playwright, slow, *s) for s in sites.values()] for _ in range(rounds)]
            for name, results in zip(sites, zip(*runs, strict=True), strict=True):
                row(name, link, *(f"{median(each):.1f}" for each in zip(*results, strict=True)))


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
