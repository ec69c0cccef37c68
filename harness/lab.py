"""A real JupyterLab on loopback, driven in Chromium as a student would: by menus and keys."""

import json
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
from urllib.request import Request, urlopen

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
expect.set_options(timeout=30_000)


class Lab:
    def __init__(self, browser, home):
        self.browser, self.home, self.folder = browser, home, home / "lessons"
        self.token = secrets.token_hex()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self.outside_requests = []

    def start(self, command=None):
        """Start `linreg-course`, or another command that takes --port and --no-browser."""
        launcher = [Path(sys.executable).with_name("linreg-course"), "--dir", self.folder]
        folders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR"]
        settings = dict.fromkeys(folders, str(self.home)) | {"JUPYTER_TOKEN": self.token}
        with open(self.home / "log", "w") as log:
            self.server = subprocess.Popen(
                [*(command or launcher), "--port", str(self.port), "--no-browser"],
                env=os.environ | settings,
                stdout=log,
                stderr=log,
            )
        for _ in range(600):
            try:
                return urlopen(f"{self.address}/api").close()
            except OSError:
                time.sleep(0.1)
        raise RuntimeError(f"Jupyter did not start:\n{(self.home / 'log').read_text()}")

    def stop(self):
        self.server.terminate()
        self.server.wait()

    def write(self, name, *sources, hidden=False):
        """Put a notebook with these code cells among the lessons, their code `hidden` or not."""
        folded = {"jupyter": {"source_hidden": hidden}}
        cells = [nbformat.v4.new_code_cell(source, metadata=folded) for source in sources]
        kernel = {"name": "python3", "display_name": "Python 3"}
        notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def open(self, notebook, width=1280, height=900, address=None, route="lab/tree", **options):
        """Yield a page that shows the notebook. Notebook 7's `route` is "notebooks"."""
        context = self.browser.new_context(viewport={"width": width, "height": height}, **options)
        context.on("request", self._note_request)
        page = context.new_page()
        try:
            page.goto(f"{address or self.address}/{route}/{notebook}?reset&token={self.token}")
            expect(page.locator(".jp-Notebook .jp-Cell").first).to_be_visible(timeout=90_000)
            expect(page.locator("#jupyterlab-splash")).to_have_count(0)
            wait_until_idle(page)
            yield page
        finally:
            context.close()
            self._end_session(notebook)

    def _end_session(self, notebook):
        """Tidy up, so that the next page to open the notebook gets a new kernel."""
        if self.server.poll() is not None:
            return
        sessions, token = f"{self.address}/api/sessions", f"?token={self.token}"
        with urlopen(sessions + token) as listing:
            mine = [each["id"] for each in json.load(listing) if each["path"] == notebook]
        for session in mine:
            urlopen(Request(f"{sessions}/{session}{token}", method="DELETE")).close()

    def _note_request(self, request):
        url = urlsplit(request.url)
        if url.scheme not in ("blob", "data") and url.hostname != "127.0.0.1":
            self.outside_requests.append(request.url)


def menu(page, title, *items):
    """Choose from the menu bar, as in menu(page, "Run", "Run All Cells")."""
    page.locator(".lm-MenuBar").get_by_text(title, exact=True).click()
    for item in items:
        page.locator(".lm-Menu").get_by_text(item, exact=True).click()


def wait_until_idle(page):
    # The indicator also says "idle" before there is a kernel.
    expect(page.locator(".jp-Toolbar-kernelName").last).to_contain_text("Python", timeout=120_000)
    indicator = page.locator(".jp-Notebook-ExecutionIndicator").last
    expect(indicator).to_have_attribute("data-status", "idle", timeout=120_000)


def run_all(page):
    menu(page, "Run", "Run All Cells")
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=120_000)
    wait_until_idle(page)


@contextmanager
def running_lab(command=None):
    """Start `linreg-course` as a student would, in a scratch folder with scratch settings."""
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        lab = Lab(playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET), Path(scratch))
        try:
            lab.start(command)
            yield lab
        finally:
            lab.stop()
