"""Time read_table beside read_csv, and weigh it at the limits: python benchmarks/tables.py"""

import contextlib
import io
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from timing import header, ms, race, row

from linreg_core import fit_table
from linreg_core.tables import read_table


def cars(rows):
    """Six columns of numbers, one with gaps, and two of categories."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(50, 20, (rows, 6)).round(2), columns=list("abcdey"))
    table.loc[::50, "a"] = np.nan
    table["fuel"] = rng.choice(["gas", "diesel", "electric"], rows)
    table["gears"] = rng.choice(["manual", "automatic"], rows)
    return table


def styles(table):
    """Yield a name, the file, and the options that read_csv needs for it."""
    yield "plain", table.to_csv(index=False), {}
    european = {"sep": ";", "decimal": ","}
    yield "`;` and decimal commas", table.to_csv(index=False, **european), european
    total = table.select_dtypes("number").sum().round(2).to_frame().T
    yield "a row of totals", pd.concat([table, total]).to_csv(index=False), {}
    dollars = table.assign(y=(table["y"] * 100).map("${:,.2f}".format))
    yield "`$1,234.50`, which read_csv leaves as text", dollars.to_csv(index=False), {}


def quietly_read(source):
    with contextlib.redirect_stdout(io.StringIO()):
        return read_table(source)


def compare(name, rows, data, options):
    table = quietly_read(io.BytesIO(data))
    peer, ours, fitting = race(
        lambda: pd.read_csv(io.BytesIO(data), **options),
        lambda: quietly_read(io.BytesIO(data)),
        lambda: fit_table(table, "y"),
    )
    row(name, f"{rows:,}", ms(peer), ms(ours), f"{ours / peer:.1f}", ms(fitting))


def at_the_limits():
    """Yield a name and a table that is as large as one of the limits allows."""
    rng = np.random.default_rng(0)

    def digits(rows, columns):
        return pd.DataFrame(rng.integers(0, 10, (rows, columns))).add_prefix("x")

    yield "20 MB of numbers and categories", cars(395_000), ".csv"
    yield "a million rows of 5 digits", digits(1_000_000, 5), ".csv"
    gaps = digits(999_000, 5).astype("Int64").mask(rng.random((999_000, 5)) < 0.02)
    summaries = gaps.agg(["sum", "max"])
    yield "the same with gaps and summary rows", pd.concat([gaps, summaries]), ".csv"
    yield "1,000 columns", digits(5_000, 1_000), ".csv"
    groups = rng.choice(list("abcdefghi"), 1_000_000)
    yield "10 million cells in X", digits(1_000_000, 3).assign(group=groups), ".csv"
    letters = rng.integers(97, 123, (800_000, 4, 4), dtype=np.uint8).view("S4")[..., 0]
    yield "3.2 million words", pd.DataFrame(letters.astype(str)).join(digits(800_000, 2)), ".csv"
    yield "a workbook that unpacks to 20 MB", cars(55_000), ".xlsx"


def weigh(path):
    """Read and fit in this process, and print the seconds and its peak memory in MB."""
    start = time.perf_counter()
    table = quietly_read(path)
    fit_table(table, table.select_dtypes("number").columns[-1])
    seconds = time.perf_counter() - start
    status = Path("/proc/self/status")
    if status.exists():  # Linux's getrusage would count the parent's memory too
        peak = int(status.read_text().split("VmHWM:")[1].split()[0]) * 1024
    else:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"{seconds:.1f} {peak / 1e6:.0f}")


def times():
    print(f"pandas {pd.__version__}; medians, in milliseconds\n")
    header("file", "rows", "`read_csv`", "`read_table`", "ratio", "`fit_table`")
    for rows in (3_000, 30_000, 300_000):
        for name, text, options in styles(cars(rows)):
            compare(name, rows, text.encode(), options)


def memory():
    header("file", "seconds to read and fit", "peak memory of the process, MB")
    with tempfile.TemporaryDirectory() as folder:
        for name, table, suffix in at_the_limits():
            path = Path(folder, "table" + suffix)
            (table.to_csv if suffix == ".csv" else table.to_excel)(path, index=False)
            row(name, *subprocess.check_output([sys.executable, __file__, path], text=True).split())


if __name__ == "__main__":
    if len(sys.argv) > 1:
        weigh(sys.argv[1])
    else:
        times()
        print()
        memory()
