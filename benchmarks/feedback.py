"""Time `check`; and, for a file of wrong answers, print each one's mistake beside its feedback.

The file is a JSON list of {"lesson", "exercise", "function", "code", "mistake"}. Each answer runs
among its lesson's variables. Whether the feedback names the mistake is for a reader to judge.
"""

import argparse
import json
import re
import statistics
import sys
import textwrap
import time
from contextlib import redirect_stdout, suppress
from functools import cache
from io import StringIO
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

import linreg_core  # noqa: E402
from harness.cells import run_cell  # noqa: E402
from linreg_core.classroom import exercise  # noqa: E402
from linreg_core.classroom.exercises.kinds import EXERCISES, Task  # noqa: E402

DRAWS_OR_TIMES = re.compile(r"\b(demos|plots|stopwatch|plt)\.|progress\(|\.check\(.*\.\.\.")


def timed(name, answer):
    start = time.perf_counter()
    feedback = exercise(name).check(answer)
    return feedback, 1000 * (time.perf_counter() - start)


def print_times(rows):
    print("| answers | count | median ms | slowest ms |\n| --- | --- | --- | --- |")
    for label, times in rows.items():
        print(f"| {label} | {len(times)} | {statistics.median(times):.0f} | {max(times):.0f} |")


def time_every_task():
    tasks = [item for item in EXERCISES.values() if isinstance(item, Task)]

    def written(item, code):
        return run_cell(code, fit=linreg_core.fit, rmse=linreg_core.rmse)[item.name]

    right = [written(item, item.solution().block) for item in tasks]
    # No edit mends this, so the whole search is run.
    lost = "\n    spare = 0\n    return 7 * spare + 13 / 11"
    hopeless = [
        written(t, t.solution().block.replace("return ", "result = ") + lost) for t in tasks
    ]
    print_times(
        {
            "right, first check": [timed(f.__name__, f)[1] for f in right],
            "right, again": [timed(f.__name__, f)[1] for f in right],
            "a listed mistake": [timed(t.name, m.answer)[1] for t in tasks for m in t.mistakes],
            "beyond repair": [timed(f.__name__, f)[1] for f in hopeless],
        }
    )


@cache
def variables_of(lesson):
    notebook = run_cell("")
    for cell in json.loads(lesson.read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and not DRAWS_OR_TIMES.search(source):
            with redirect_stdout(StringIO()), suppress(Exception):  # some cells show an error
                run_cell(source, notebook)
    return notebook


def show_answers(path, lessons):
    times = []
    for number, answer in enumerate(json.loads(path.read_bytes()), start=1):
        notebook = variables_of(lessons / answer["lesson"])
        before = dict(notebook)
        run_cell(answer["code"], notebook)
        feedback, milliseconds = timed(answer["exercise"], notebook[answer["function"]])
        notebook.clear()
        notebook.update(before)
        times.append(milliseconds)
        print(
            f"### {number}. {answer['exercise']} ({milliseconds:.0f} ms, cause {feedback.cause})\n"
        )
        print(textwrap.indent(answer["code"].rstrip(), "    "))
        print(f"\nMistake: {answer['mistake']}\n\n{textwrap.indent(feedback.message, '> ')}\n")
    print_times({path.name: times})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answers", nargs="?", type=Path)
    parser.add_argument(
        "--lessons",
        type=Path,
        default=ROOT / "notebooks",
        help="the folder of lessons that the answers were written for",
    )
    arguments = parser.parse_args()
    if arguments.answers:
        show_answers(arguments.answers, arguments.lessons)
    else:
        time_every_task()
