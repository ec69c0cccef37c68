"""Time what a user waits for, apart from `fit`, tables and a demo's response."""

import subprocess
import sys
import time
import tracemalloc
from pathlib import Path
from statistics import median

import nbformat
import numpy as np
from nbclient import NotebookClient
from timing import header, ms, race, row

sys.path.insert(0, str(Path(__file__).parents[1]))
import linreg_core as core
from harness.lab import running_lab
from linreg_core.classroom import demos
from linreg_core.classroom.exercises.kinds import EXERCISES, Task

LESSONS = sorted((Path(__file__).parents[1] / "notebooks").glob("[0-9]*.ipynb"))
STOPWATCH = "import time; start = time.perf_counter()\n{}\nprint(time.perf_counter() - start)"


def cold(*programs, times=7):
    """Return the median time of each program in a fresh interpreter, taking turns."""
    commands = [[sys.executable, "-c", STOPWATCH.format(program)] for program in programs]
    runs = [[float(subprocess.check_output(c).split()[-1]) for c in commands] for _ in range(times)]
    return [median(column) for column in zip(*runs, strict=True)]


def compare(label, ours, reference, theirs):
    row(label, ms(ours), reference, ms(theirs), f"{ours / theirs:.2f}")


def peak_memory(function):
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def library_calls(rows, features):
    """Return (name, our call, the same in bare NumPy) for a table of this size."""
    random = np.random.default_rng(rows)
    X = random.normal(size=(rows, features))
    y = X.sum(axis=1) + random.normal(size=rows)
    model = core.fit(X, y)
    w0, w = model.intercept, model.weights

    def formula():
        X_b = np.column_stack([np.ones(rows), X])
        return np.linalg.inv(X_b.T @ X_b) @ (X_b.T @ y)

    return [
        ("train_linear_regression", lambda: core.train_linear_regression(X, y), formula),
        ("predict", lambda: core.predict(X, w0, w), lambda: X @ w + w0),
        ("Fit.predict", lambda: model.predict(X), lambda: X @ w + w0),
        ("fit", lambda: core.fit(X, y), formula),
    ]


def library():
    header("wait", "ms", "beside", "ms", "ratio")
    ours, theirs = cold("import linreg_core", "import numpy", times=21)
    compare("`import linreg_core`", ours, "`import numpy`", theirs)
    for size in [(9, 3), (10**6, 20)]:
        for name, *calls in library_calls(*size)[:3]:
            ours, theirs = race(*calls, seconds=1.5)
            compare(f"`{name}`, {size[0]:,} × {size[1]}", ours, "bare NumPy", theirs)


def growth():
    header("ten times the rows", "from", "time grows", "in bare NumPy", "peak memory grows")
    for rows, features in [(200_000, 12), (500_000, 24)]:
        pairs = zip(library_calls(rows, features), library_calls(10 * rows, features), strict=True)
        for (name, small, bare_small), (_, large, bare_large) in pairs:
            a, b, c, d = race(small, large, bare_small, bare_large)
            ratios = b / a, d / c, peak_memory(large) / peak_memory(small)
            row(f"`{name}`", f"{rows:,} × {features}", *(f"{ratio:.1f}x" for ratio in ratios))


def lessons():
    header("lesson", "first cell (ms)", "ratio to the three imports", "Run All (s)")
    for path in LESSONS:
        notebook = nbformat.read(path, as_version=4)
        first = next(cell.source for cell in notebook.cells if cell.cell_type == "code")
        ours, theirs = cold(first, "import numpy, matplotlib.pyplot, ipywidgets", times=15)
        start = time.perf_counter()
        NotebookClient(notebook, store_widget_state=False).execute()
        row(path.stem, ms(ours), f"{ours / theirs:.2f}", f"{time.perf_counter() - start:.1f}")


def launch():
    start = time.perf_counter()
    with running_lab() as lab, lab.open(LESSONS[0].name):
        seconds = time.perf_counter() - start
    print(f"From `linreg-course` to lesson 00 with its kernel ready: {seconds:.1f} s")


def classroom():
    header("wait", "median (ms)", "slowest (ms)", "slowest is")
    tasks = [task for task in EXERCISES.values() if isinstance(task, Task)]
    groups = {
        "a demo's first picture": {
            demo.__name__: lambda demo=demo: demo()._repr_mimebundle_() for demo in demos.ALL
        },
        "`check`, right answer": {t.name: lambda t=t: t.check(t.answer) for t in tasks},
        "`check`, unknown mistake": {t.name: lambda t=t: t.check(lambda *_: 7) for t in tasks},
    }
    for label, calls in groups.items():
        times = dict(zip(calls, race(*calls.values(), seconds=0.03), strict=True))
        worst = max(times, key=times.get)
        row(label, ms(median(times.values())), ms(times[worst]), f"`{worst}`")


if __name__ == "__main__":
    for table in (library, growth, lessons, classroom, launch):
        table()
        print()
