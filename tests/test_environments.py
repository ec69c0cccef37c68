"""pip, conda and Binder each have a dependency list. They must ask for the same things."""

import tomllib
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    ("file", "extra"),
    [
        ("environment.yml", ["-e ."]),
        ("binder/environment.yml", ["ipykernel>=7.4", "notebook>=7.6"]),
    ],
)
def test_a_conda_environment_agrees_with_pyproject(file, extra):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    environment = yaml.safe_load((ROOT / file).read_text(encoding="utf-8"))
    *from_conda, from_pip = environment["dependencies"]

    # conda-forge's "matplotlib" would add Qt; "matplotlib-base" is what PyPI calls matplotlib.
    listed = [name.replace("matplotlib-base", "matplotlib") for name in from_conda]
    # repo2docker understands "python=", but not "python>=".
    expected = ["python=3.12", "pip", *project["dependencies"], *extra]
    assert sorted(listed + from_pip["pip"]) == sorted(expected)
    assert environment["channels"] == ["conda-forge", "nodefaults"]
