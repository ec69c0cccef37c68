"""Teach a simulated class on a real JupyterHub, and derive the sizing table. Linux only.

All students arrive at once. Each runs every lesson, cell by cell, and works every demo.
"""

import argparse
import asyncio
import contextlib
import math
import os
import random
import re
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import psutil
from hub_kernel import Kernel
from hub_server import PATIENCE, Hub, running_hub
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

from linreg_core.classroom.command.copy import LESSONS, copy_lessons

LOG = Path(__file__).parents[1] / "build" / "hub.log"

# What the sizing table assumes of a real student; docs/hosting.md explains each.
OPEN_LESSONS = 3
SECONDS_PER_LESSON = 20 * 60
SECONDS_PER_MOVE = 5
SECONDS_TO_START_ALL = 60
MEMORY_HEADROOM = 1.3
CPU_HEADROOM = 2


def samples() -> dict[str, list[float]]:
    return defaultdict(list)


@dataclass
class Results:
    failures: list[str] = field(default_factory=list)
    seconds: dict[str, list[float]] = field(default_factory=samples)  # by what was waited for
    kernel_mb: dict[str, list[float]] = field(default_factory=samples)  # by lesson
    cell_seconds: dict[str, list[float]] = field(default_factory=samples)  # by lesson
    server_mb: list[float] = field(default_factory=list)
    start_cpu: list[float] = field(default_factory=list)
    lesson_cpu: list[float] = field(default_factory=list)
    move_cpu: list[float] = field(default_factory=list)

    @contextlib.contextmanager
    def timing(self, what: str) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.seconds[what].append(time.perf_counter() - start)

    @contextlib.contextmanager
    def noting_failure(self, where: str) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # of any kind: counting them is the point
            self.failures.append(f"{where}: {error!r}")


def peak_mb(process: psutil.Process) -> float:
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024 / 1e6


def cpu_seconds(process: psutil.Process) -> float:
    times = process.cpu_times()
    return times.user + times.system


class Student:
    def __init__(self, name: str, hub: Hub, results: Results, options: argparse.Namespace) -> None:
        self.name, self.hub, self.results, self.options = name, hub, results, options
        self.rng = random.Random(name)

    async def attend(self, lessons: list[str]) -> None:
        with self.results.noting_failure(f"{self.name}, server"):
            copy_lessons(self.hub.homes / self.name)
            with self.results.timing("server starts"):
                self.server = await self.hub.start_server(self.name)
            self.results.start_cpu.append(cpu_seconds(self.server))
            for lesson in lessons:
                with self.results.noting_failure(f"{self.name}, {lesson}"):
                    await self.take(lesson)
            self.results.server_mb.append(peak_mb(self.server))

    async def take(self, lesson: str) -> None:
        api = f"/user/{self.name}/api"
        notebook = await self.hub.request("GET", f"{api}/contents/{lesson}")
        cells = [cell for cell in notebook["content"]["cells"] if cell["cell_type"] == "code"]
        async with contextlib.AsyncExitStack() as cleanup:
            with self.results.timing("kernel starts"):
                key = (await self.hub.request("POST", f"{api}/kernels"))["id"]
                cleanup.push_async_callback(self.hub.request, "DELETE", f"{api}/kernels/{key}")
                url = f"ws://{self.hub.host}{api}/kernels/{key}/channels"
                request = HTTPRequest(url, headers=self.hub.headers, request_timeout=PATIENCE)
                kernel = Kernel(await websocket_connect(request))
                cleanup.callback(kernel.socket.close)
                await kernel.run("")
            (process,) = (p for p in self.server.children() if key in " ".join(p.cmdline()))

            cpu_on_moves = 0.0
            for cell in cells:
                await self.think()
                first_widget = len(kernel.widgets)
                with self.results.timing("cell runs"):
                    errors = await kernel.run(cell["source"])
                self.results.cell_seconds[lesson].append(self.results.seconds["cell runs"][-1])
                if errors:
                    raise RuntimeError(errors[0])
                for control in kernel.demo_controls(first_widget) * self.options.moves:
                    cpu_on_moves += await self.move(kernel, process, control)
            self.results.kernel_mb[lesson].append(peak_mb(process))
            self.results.lesson_cpu.append(cpu_seconds(process) - cpu_on_moves)

    async def move(self, kernel: Kernel, process: psutil.Process, key: str) -> float:
        """Move one control, and return the CPU seconds it cost the kernel."""
        await self.think()
        before = cpu_seconds(process)
        first, sharp = await kernel.move(key, self.rng)
        self.results.seconds["move: first picture"].append(first)
        self.results.seconds["move: sharp picture"].append(sharp)
        self.results.move_cpu.append(cpu_seconds(process) - before)
        return self.results.move_cpu[-1]

    async def think(self) -> None:
        await asyncio.sleep(self.options.pause * self.rng.uniform(0.5, 1.5))


def print_table(header: list[str], rows: list[list[object]]) -> None:
    print()
    for row in [header, ["---"] * len(header), *rows]:
        print("|", " | ".join(map(str, row)), "|")


def print_measurements(results: Results) -> None:
    print_table(
        ["wait", "count", "median, s", "95th percentile, s", "longest, s"],
        [
            [what, len(times), *(f"{t:.2f}" for t in np.percentile(times, [50, 95, 100]))]
            for what, times in results.seconds.items()
        ],
    )
    rows: list[list[object]] = []
    for lesson, sizes in sorted(results.kernel_mb.items()):
        slowest = f"{max(results.cell_seconds[lesson]):.1f}"
        rows.append([lesson, len(sizes), round(max(sizes)), slowest])
    print_table(["lesson", "finished", "kernel peak, MB", "slowest cell, s"], rows)


def print_sizing(results: Results, hub_mb: float) -> None:
    server_mb = max(results.server_mb)
    largest = sorted(map(max, results.kernel_mb.values()))[-OPEN_LESSONS:]
    student_mb = MEMORY_HEADROOM * (server_mb + sum(largest))
    per_start = np.mean(results.start_cpu)
    per_lesson, per_move = np.mean(results.lesson_cpu), np.mean(results.move_cpu)
    working = CPU_HEADROOM * (per_lesson / SECONDS_PER_LESSON + per_move / SECONDS_PER_MOVE)
    cores = max(working, per_start / SECONDS_TO_START_ALL)
    print(f"\nPeak memory: hub and proxy {hub_mb:.0f} MB, a student's server {server_mb:.0f} MB.")
    print(f"CPU: {per_start:.1f} s to start, {per_lesson:.2f} s a lesson, {per_move:.3f} s a move.")
    print(f"Allow each student {student_mb:.0f} MB and {cores:.3f} cores.")
    print_table(
        ["students at once", "memory, GB", "cores"],
        [
            [count, math.ceil((hub_mb + count * student_mb) / 1000), 1 + math.ceil(count * cores)]
            for count in (20, 50, 100, 200, 500)
        ],
    )


async def teach(lessons: list[str], options: argparse.Namespace) -> tuple[Results, float]:
    """Return the class's results, and the peak MB of the hub and its proxy."""
    AsyncHTTPClient.configure(None, max_clients=options.students)  # no queue on our side
    results = Results()
    LOG.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        async with running_hub(Path(folder), LOG) as hub:
            shared = [hub.process, *hub.process.children(recursive=True)]
            names = [f"student{number}" for number in range(1, options.students + 1)]
            await asyncio.gather(
                *(Student(n, hub, results, options).attend(lessons) for n in names)
            )
            return results, sum(map(peak_mb, shared))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=20)
    parser.add_argument("--lessons", default="[0-9]*", help="a pattern, such as '0[0-8]*'")
    parser.add_argument("--moves", type=int, default=3, help="moves of each control")
    parser.add_argument("--pause", type=float, default=2, help="mean seconds between actions")
    options = parser.parse_args()
    lessons = sorted(p.name for p in LESSONS.glob("*.ipynb") if p.match(options.lessons))
    if not lessons:
        parser.error(f"no lesson in {LESSONS} matches {options.lessons!r}")
    if min(options.students, options.moves) < 1:
        parser.error("--students and --moves must be at least 1")

    print(f"{options.students} students, {len(lessons)} lessons, {os.cpu_count()} cores.")
    print(f"The hub's log is {LOG}", flush=True)
    results, hub_mb = asyncio.run(teach(lessons, options))
    if not results.move_cpu:
        results.failures.append("No demo answered a move.")
    print_measurements(results)
    print(f"\n{len(results.failures)} failures", *results.failures, sep="\n")
    if results.failures:
        sys.exit("No sizing table: it would rest on a class that failed.")
    print_sizing(results, hub_mb)


if __name__ == "__main__":
    main()
