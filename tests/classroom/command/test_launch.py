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

NOTIFICATIONS = "@jupyterlab/apputils-extension:notification"


def wait_until_listening(port):
    """JupyterLab prints its address a moment before it answers there."""
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


@pytest.mark.kernel
def test_the_bare_command_opens_where_the_student_stopped_behind_a_token(tmp_path):
    command.main(["copy", str(tmp_path / "lessons")])
    worked = tmp_path / "lessons" / "02_gram_matrix.ipynb"
    worked.write_bytes(worked.read_bytes().replace(b'"waiting"', b'"passed"'))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    config = tmp_path / "config"
    private = {"JUPYTER_CONFIG_DIR": str(config), "JUPYTER_RUNTIME_DIR": str(tmp_path / "run")}
    line = [Path(sys.executable).with_name("linreg-course"), "--no-browser", f"--port={port}"]
    with subprocess.Popen(
        line, cwd=tmp_path, env=os.environ | private, stderr=subprocess.PIPE, text=True
    ) as lab:
        try:
            address = next(line.split()[-1] for line in lab.stderr if "?token=" in line)
            url = urlsplit(address)
            assert (url.hostname, url.path) == ("127.0.0.1", "/lab/tree/02_gram_matrix.ipynb")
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


@pytest.mark.parametrize("port", ["99999", "0", "-1", "eighty"])
def test_a_port_that_cannot_exist_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        command.main([f"--port={port}"])
    assert "from 1 to 65535" in capsys.readouterr().err


@pytest.mark.kernel
def test_a_plain_jupyter_server_beside_the_course_shows_no_picture_without_the_token(tmp_path):
    (tmp_path / "private.png").write_text("mine")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    line = [sys.executable, "-m", "jupyter_server", "--allow-root", f"--port={port}"]
    with subprocess.Popen(line, cwd=tmp_path, stderr=subprocess.DEVNULL) as server:
        try:
            wait_until_listening(port)
            with pytest.raises(HTTPError, match="403"):
                urlopen(f"http://127.0.0.1:{port}/voila/files/private.png", timeout=60)
        finally:
            server.terminate()
