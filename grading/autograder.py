"""Pack one homework for Otter: the zip file that Gradescope and `otter run` take."""

import json
import shutil
import tomllib
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from otter.generate import main as otter_generate

from .checks import KEYS

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ["grading", "linreg_core"]  # packed whole, so that the grader needs no copy of its own
ID_TEST = "student_id"

TEST = """\
from otter.test_files import test_case

from grading.checks import check_answer, check_id

OK_FORMAT = False
name = {name!r}


@test_case(points={points}, hidden={hidden})
def test(env):
    {call}
"""


def assignment_name(homework: int) -> str:
    """The name in the notebook's metadata, by which Otter turns away the wrong notebook."""
    return f"homework_{homework}"


def build(homework: int, target: Path) -> None:
    # Only the ID's test is public: the others would let a student guess until they pass.
    tests = [TEST.format(name=ID_TEST, points=0, hidden=False, call="check_id(env)")]
    for name, question in KEYS[homework].QUESTIONS.items():
        call = f"check_answer({homework}, {name!r}, env)"
        tests.append(TEST.format(name=name, points=question.points, hidden=True, call=call))
    config = {"assignment_name": assignment_name(homework), "show_hidden": True}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

    target = target.resolve()
    with TemporaryDirectory() as scratch, chdir(scratch):  # Otter packs from the current folder
        Path("tests").mkdir()
        for number, test in enumerate(tests):
            Path(f"tests/q{number:02}.py").write_text(test, encoding="utf-8")
        Path("otter_config.json").write_text(json.dumps(config), encoding="utf-8")
        Path("requirements.txt").write_text("\n".join(project["dependencies"]), encoding="utf-8")
        for package in PACKAGES:
            shutil.copytree(ROOT / package, package, ignore=shutil.ignore_patterns("__pycache__"))
        otter_generate(output_path=str(target), files=PACKAGES)
