import json
import os
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import urlopen

import pytest

from linreg_core.classroom import command
from linreg_core.classroom.command import copy

NOTIFICATIONS = "@jupyterlab/apputils-extension:notification"
START = "urlpath=lab%2Ftree%2Fnotebooks%2F00_start_here.ipynb"


@pytest.fixture
def course(tmp_path, monkeypatch):
    """A course of two lessons, with the litter that JupyterLab leaves beside them."""
    source = tmp_path / "source"
    (source / ".ipynb_checkpoints").mkdir(parents=True)
    for name in ("a.ipynb", "b.ipynb"):
        (source / name).write_text(f"original {name}")
        (source / name).chmod(0o444)
    monkeypatch.setattr(copy, "LESSONS", source)
    return tmp_path / "class" / "mine"


def test_a_checkout_uses_its_live_notebooks():
    assert copy.LESSONS.samefile(Path(__file__).parents[3] / "notebooks")


def test_copy_makes_the_folder_and_writable_lessons(course, capsys):
    command.main(["copy", str(course)])
    contents = {path.name: path.read_text() for path in course.iterdir()}
    assert contents == {"a.ipynb": "original a.ipynb", "b.ipynb": "original b.ipynb"}
    assert (course / "a.ipynb").stat().st_mode & 0o200
    assert "2 copied, 0 already there" in capsys.readouterr().out


def test_copy_keeps_a_students_work_and_says_so(course, capsys):
    course.mkdir(parents=True)
    (course / "a.ipynb").write_text("my answers")
    command.main(["copy", str(course)])
    assert (course / "a.ipynb").read_text() == "my answers"
    assert (course / "b.ipynb").read_text() == "original b.ipynb"
    assert capsys.readouterr().out.splitlines()[1:] == ["Kept your a.ipynb"]


def test_copy_does_not_write_through_a_broken_link(course):
    course.mkdir(parents=True)
    (course / "a.ipynb").symlink_to(course / "elsewhere")
    assert copy.copy_lessons(course) == (["b.ipynb"], ["a.ipynb"])
    assert not (course / "elsewhere").exists()


@pytest.mark.parametrize(
    ("folder", "message"), [("notes", "notes is a file"), ("notes/in", "Cannot put the lessons in")]
)
def test_copy_names_a_folder_it_cannot_make(tmp_path, folder, message):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match=message):
        command.main(["copy", str(tmp_path / folder)])


@pytest.mark.parametrize(
    ("repo", "spec"),
    [
        ("https://github.com/OWNER/NAME", "gh/OWNER/NAME"),
        ("https://www.github.com/OWNER/NAME.git/", "gh/OWNER/NAME"),
        ("https://example.org/a/b/c.git", "git/https%3A%2F%2Fexample.org%2Fa%2Fb%2Fc.git"),
    ],
)
def test_binder_links(repo, spec, capsys):
    command.main(["links", repo])
    lines = capsys.readouterr().out.splitlines()
    link = f"https://mybinder.org/v2/{spec}/HEAD?{START}"
    assert f"[![Binder](https://mybinder.org/badge_logo.svg)]({link})" in lines
    assert link in lines
    assert lines[-1] == link.replace("00_start_here", "lecture")


@pytest.mark.parametrize(
    ("hub", "base"),
    [
        ("https://example.org", "https://example.org"),
        ("https://example.org/jupyter/", "https://example.org/jupyter"),
        ("https://example.org/jupyter/hub/home", "https://example.org/jupyter"),
        ("http://hub/hub", "http://hub"),
    ],
)
def test_hub_link(hub, base, capsys):
    command.main(["links", "https://example.org/course.git", "--hub", hub])
    assert capsys.readouterr().out.splitlines()[-1] == (
        f"{base}/hub/user-redirect/git-pull?repo=https%3A%2F%2Fexample.org%2Fcourse.git"
        "&targetPath=course&urlpath=lab%2Ftree%2Fcourse%2Fnotebooks%2F00_start_here.ipynb"
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["git@github.com:OWNER/NAME.git"], "start it with https://"),
        (["https://github.com/OWNER"], "the address you would clone"),
        (["https://github.com/OWNER/NAME/tree/main"], "the address you would clone"),
        (["https://example.org"], "the address you would clone"),
        (["https://me:secret@example.org/course"], "user name and password"),
        (["https://github.com/OWNER/NAME?tab=readme"], "from ? or # onwards"),
        (["https://example.org/course", "--hub", "example.org"], "--hub: 'example.org' is not"),
    ],
)
def test_links_refuses_an_address_that_would_give_a_dead_link(arguments, message, capsys):
    with pytest.raises(SystemExit):
        command.main(["links", *arguments])
    assert message in capsys.readouterr().err


def wait_until_listening(port):
    """JupyterLab prints its address a moment before it answers there."""
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


def test_the_bare_command_serves_the_first_lesson_behind_a_token(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = tmp_path / "config"
    private = {"JUPYTER_CONFIG_DIR": str(config), "JUPYTER_RUNTIME_DIR": str(tmp_path / "run")}
    command = [Path(sys.executable).with_name("linreg-course"), "--no-browser", f"--port={port}"]
    with subprocess.Popen(
        command, cwd=tmp_path, env=os.environ | private, stderr=subprocess.PIPE, text=True
    ) as lab:
        try:
            address = next(line.split()[-1] for line in lab.stderr if "?token=" in line)
            url = urlsplit(address)
            assert (url.hostname, url.path) == ("127.0.0.1", "/lab/tree/00_start_here.ipynb")
            wait_until_listening(url.port)

            news = f"http://{url.netloc}/lab/api/settings/{NOTIFICATIONS}"
            with urlopen(f"{news}?{url.query}", timeout=60) as reply:
                assert json.load(reply)["schema"]["properties"]["fetchNews"]["default"] == "false"

            lesson = f"http://{url.netloc}/api/contents/00_start_here.ipynb"
            with urlopen(f"{lesson}?{url.query}", timeout=60) as reply:
                assert json.load(reply)["type"] == "notebook"
            with pytest.raises(HTTPError, match="403"):
                urlopen(lesson, timeout=60)
        finally:
            lab.terminate()
    assert (tmp_path / "lessons" / "00_start_here.ipynb").is_file()
    assert not list(config.rglob("*.json"))
