"""A real JupyterLab on loopback, driven in Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import urlopen

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=30_000)


class Lab:
    def __init__(self, browser, address, token, folder):
        self.browser, self.address, self.token, self.folder = browser, address, token, folder
        self.outside_requests = []

    @contextmanager
    def open(self, notebook, width=1280, height=900, **options):
        context = self.browser.new_context(viewport={"width": width, "height": height}, **options)
        context.on("request", self._note_request)
        page = context.new_page()
        page.goto(f"{self.address}/lab/tree/{notebook}?reset&token={self.token}")
        expect(page.locator(".jp-Notebook .jp-Cell").first).to_be_visible()
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        wait_until_idle(page)
        try:
            yield page
        finally:
            page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
            context.close()

    def _note_request(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("blob", "data") and url.hostname != "127.0.0.1":
            self.outside_requests.append(request.url)


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def wait_until_idle(page):
    page.wait_for_function(
        "jupyterapp.shell.currentWidget?.sessionContext?.kernelDisplayStatus === 'idle'"
    )


def run_all(page):
    command(page, "notebook:run-all-cells")
    wait_until_idle(page)


@contextmanager
def running_lab():
    """Start `linreg-course` as a student would, in a scratch folder with scratch settings."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        home, token = Path(scratch), secrets.token_hex()
        (home / "jupyter_server_config.json").write_text(
            '{"LabApp": {"expose_app_in_browser": true}}'
        )
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        folders = dict.fromkeys(["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"], scratch)
        launcher = Path(sys.executable).with_name("linreg-course")
        with open(home / "log", "w") as log:
            server = subprocess.Popen(
                [launcher, "--dir", home / "lessons", "--port", str(port), "--no-browser"],
                env=os.environ | folders | {"JUPYTER_TOKEN": token},
                stdout=log,
                stderr=log,
            )
        try:
            address = f"http://127.0.0.1:{port}"
            _wait_for(address, home / "log")
            browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
            yield Lab(browser, address, token, home / "lessons")
        finally:
            server.terminate()
            server.wait()


def _wait_for(address, log):
    for _ in range(600):
        try:
            return urlopen(f"{address}/api").close()
        except OSError:
            time.sleep(0.1)
    raise RuntimeError(f"JupyterLab did not start:\n{log.read_text()}")
