"""Time the waits that have no benchmark of their own."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import psutil
from timing import header, ms, race, row

sys.path.insert(0, str(Path(__file__).parents[1]))
import linreg_core as core
from harness.lab import run_all, running_lab
from linreg_core.classroom import demos

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9]*.ipynb"))
STOPWATCH = "import time; start = time.perf_counter()\n{}\nprint(time.perf_counter() - start)"


def cold(*programs, times=7):
    """Return the median time of each program in a fresh interpreter, taking turns."""
    commands = [[sys.executable, "-c", STOPWATCH.format(program)] for program in programs]
    runs = [[float(subprocess.check_output(c).split()[-1]) for c in commands] for _ in range(times)]
    return [median(column) for column in zip(*runs, strict=True)]


def library_calls(rows, features):
    """Return (name, our call, the same in bare NumPy) for a table of this size."""
    random = np.random.default_rng(rows)
    X = random.normal(size=(rows, features))
    y = X.sum(axis=1) + random.normal(size=rows)
    w0, w = core.train_linear_regression(X, y)

    def formula():
        X_b = np.column_stack([np.ones(rows), X])
        return np.linalg.inv(X_b.T @ X_b) @ (X_b.T @ y)

    return [
        ("train_linear_regression", lambda: core.train_linear_regression(X, y), formula),
        ("predict", lambda: core.predict(X, w0, w), lambda: X @ w + w0),
    ]


def library():
    header("call", "ms", "times bare NumPy")
    ours, theirs = cold("import linreg_core", "import numpy", times=15)
    row("`import linreg_core`", ms(ours), f"{ours / theirs:.1f}")
    for rows, features in [(9, 3), (70_000, 7), (10**6, 20)]:
        for name, *calls in library_calls(rows, features):
            ours, theirs = race(*calls, seconds=1.5)
            row(f"`{name}`, {rows:,} × {features}", ms(ours), f"{ours / theirs:.1f}")


def spread(label, values, unit):
    worst = max(values, key=values.get)
    middle, most = (float(f"{each:.3g}") for each in (median(values.values()), values[worst]))
    row(label, f"{middle:,g} {unit}", f"{most:,g} {unit} ({worst})")


def in_jupyterlab():
    header("in JupyterLab", "median", "worst")
    start, seconds, memory = time.perf_counter(), {}, {}
    with running_lab() as lab:
        server = psutil.Process(lab.server.pid)
        with lab.open(LESSONS[0].name):
            row("from `linreg-course` to lesson 00", f"{time.perf_counter() - start:.1f} s", "")
        for path in LESSONS:
            with lab.open(path.name) as page:
                start, lesson = time.perf_counter(), f"lesson {path.name[:2]}"
                run_all(page)
                seconds[lesson] = time.perf_counter() - start
                memory[lesson] = max(kernel.memory_info().rss for kernel in server.children()) / 1e6
        row("the server's memory", f"{server.memory_info().rss / 1e6:.0f} MB", "")
    spread("a kernel's memory after Run All", memory, "MB")
    spread("Run All", seconds, "s")
    calls = [lambda demo=demo: demo().still() for demo in demos.ALL]
    times = zip(demos.ALL, race(*calls, seconds=0.03), strict=True)
    spread(
        "a demo's first picture", {f"`{demo.__name__}`": 1000 * each for demo, each in times}, "ms"
    )


def commands():
    def run(*arguments):
        start = time.perf_counter()
        command = Path(sys.executable).with_name("linreg-course")
        subprocess.run([command, *arguments], check=True, capture_output=True)
        return f"{time.perf_counter() - start:.1f}"

    header("command", "s")
    with tempfile.TemporaryDirectory() as scratch:
        row("`copy`", run("copy", f"{scratch}/0"))
        for student in range(1, 500):
            shutil.copytree(f"{scratch}/0", f"{scratch}/{student}")
        row("`report`, 500 students with every notebook", run("report", scratch))


if __name__ == "__main__":
    for table in (library, in_jupyterlab, commands):
        table()
        print()
