"""The parts of the site's build that need no browser. tests/browser/test_site.py has the rest."""

import json
import sys
from hashlib import sha256
from importlib import import_module

import pytest
import zstandard

from harness.site import serving
from tools.build_site import live, runtime
from tools.build_site.distribution import Distribution

WHEEL = b"stands in for a wheel"


@pytest.fixture
def pyodide(tmp_path):
    folder = tmp_path / "pyodide"
    folder.mkdir()
    entry = {"file_name": "scipy.whl", "sha256": sha256(WHEEL).hexdigest()}
    lock = {"info": {"python": "3.14.2"}, "packages": {"scipy": entry, "numpy": {}}}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))
    (folder / "scipy.whl").write_bytes(WHEEL)
    return folder


def test_other_packages_are_copied_from_a_folder_and_linked_at_an_address(pyodide, tmp_path):
    with serving(pyodide) as server:
        entries = runtime.other_entries(Distribution(server.address), {"numpy"}, tmp_path)
    assert entries["scipy"]["file_name"] == f"{server.address}scipy.whl"
    assert not (tmp_path / "scipy.whl").exists()

    entries = runtime.other_entries(Distribution(str(pyodide)), {"numpy"}, tmp_path)
    assert list(entries) == ["scipy"]
    assert (tmp_path / entries["scipy"]["file_name"]).read_bytes() == WHEEL


def test_a_damaged_wheel_and_another_python_are_refused(pyodide):
    distribution = Distribution(str(pyodide))
    (pyodide / "scipy.whl").write_bytes(WHEEL[:-1])
    with pytest.raises(ValueError, match="scipy.whl does not match"):
        distribution.read_package(distribution.packages["scipy"])
    (pyodide / "pyodide-lock.json").write_text('{"info": {"python": "3.12.7"}, "packages": {}}')
    with pytest.raises(ValueError, match="Python 3.12.7"):
        Distribution(str(pyodide))


def test_a_missing_folder_is_named_and_the_last_site_is_kept(tmp_path, monkeypatch):
    (tmp_path / "site").mkdir()
    monkeypatch.setattr("shutil.which", lambda program: program)
    monkeypatch.setattr(sys, "argv", ["build", "--pyodide=no_such_folder", f"--into={tmp_path}"])
    with pytest.raises(SystemExit, match="No usable Pyodide at no_such_folder"):
        import_module("tools.build_site.__main__").main()
    assert (tmp_path / "site").exists()


def test_files_are_packed_by_when_they_are_needed(monkeypatch):
    monkeypatch.setattr(runtime, "SPARE_PACK", 10)
    expected = {
        "os.py": "start-stdlib",
        "site-packages/IPython/a.py": "start",
        "site-packages/linreg_core/a.py": "start-linreg_core",
        "site-packages/linreg_core/b.py": "soon-linreg_core",
        "site-packages/linreg_core/c.py": "soon-linreg_core",
        "site-packages/numpy/a.py": "tables-numpy",
        "site-packages/numpy/b.py": "spare-numpy-0",
        "site-packages/numpy/c.py": "spare-numpy-1",
    }
    first_use = dict(zip(expected, [*["start"] * 3, "tables", None, "tables"], strict=False))
    packs = runtime.into_packs(dict.fromkeys(expected, b"source"), first_use)
    assert {path: name for name, files in packs for path in files} == expected


def test_a_pack_keeps_its_name_until_its_contents_change(tmp_path):
    def name(files):
        return runtime.publish("start", files, tmp_path)["name"]

    first = name({"a.py": b"1", "b.py": b"2"})
    assert zstandard.decompress((tmp_path / first).read_bytes()) == b"12"
    assert first == name({"a.py": b"1", "b.py": b"2"}) != name({"a.py": b"1", "b.py": b"3"})


def test_only_a_change_of_text_makes_a_new_edition():
    def edition(**cell):
        return live.for_the_browser({"cells": [cell], "metadata": {}})["metadata"]["edition"]

    assert edition(source="x", outputs=[1]) == edition(source="x", outputs=[2])
    assert edition(source="x") != edition(source="y")
