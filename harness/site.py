"""A built site on loopback, served as GitHub Pages serves it, and a student's moves on it."""

import gzip
import mimetypes
import threading
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit
from zlib import crc32

from playwright.sync_api import expect

from .lab import CHROMIUM, QUIET, menu

SITE = Path(__file__).parents[1] / "build" / "site"
PREFIX = "/course/"
PATIENCE_MS = 120_000  # for Python to start on a busy machine
ALREADY_COMPRESSED = (".whl", ".zip", ".zst", ".png", ".woff", ".woff2")

compress = cache(lambda data: gzip.compress(data, compresslevel=6))


class Pages(BaseHTTPRequestHandler):
    """Below a sub-path, compressed, cached for ten minutes, and with no special headers."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        path = unquote(urlsplit(self.path).path)
        name = path.removeprefix(PREFIX) + ("index.html" if path.endswith("/") else "")
        file = (self.server.folder / name).resolve()
        if not file.is_relative_to(self.server.folder):
            return self.reply(404)
        if file.is_dir():
            return self.reply(301, {"Location": self.path.replace(path, f"{path}/", 1)})
        if not (file.is_file() or name in self.server.replaced):
            return self.reply(404)
        data = self.server.replaced.get(name) or file.read_bytes()
        tag = f'"{self.server.deployment}-{crc32(data)}"'
        headers = {"Cache-Control": f"max-age={self.server.max_age}", "ETag": tag}
        if self.headers["If-None-Match"] == tag:
            return self.reply(304, headers)
        headers["Content-Type"] = mimetypes.guess_type(name)[0] or "application/octet-stream"
        if "gzip" in self.headers["Accept-Encoding"] and file.suffix not in ALREADY_COMPRESSED:
            data, headers["Content-Encoding"] = compress(data), "gzip"
        self.server.sent.append((name, len(data)))
        if name in self.server.broken:
            headers["Content-Length"], self.close_connection = len(data), True
            data = data[: len(data) // 2]
        self.reply(200, headers, data)

    def reply(self, status, headers=None, data=b""):
        self.send_response(status)
        for header in {"Content-Length": len(data), **(headers or {})}.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *message):
        pass


class Server(ThreadingHTTPServer):
    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Pages)
        self.folder = folder.resolve()
        self.address = f"http://127.0.0.1:{self.server_port}{PREFIX}"
        self.max_age = 600  # seconds for which a browser need not ask again
        self.deployment = 1  # each one gives every file a new tag, changed or not
        self.broken = set()  # names whose download breaks off half-way
        self.sent = []  # each file's name, and its size on the wire
        self.replaced = {}  # names and contents that stand in for the folder's

    def lesson(self, name):
        return f"{self.address}live/notebooks/index.html?path={name}"

    def handle_error(self, request, client_address):
        """A closing browser drops its connections."""


@contextmanager
def serving(folder=SITE):
    with Server(folder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@contextmanager
def browser(playwright, profile, **options):
    """Chromium with its cache and storage in `profile`, so that it can be closed and reopened."""
    options = {"viewport": {"width": 1280, "height": 900}} | options
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=CHROMIUM, args=QUIET, **options
    )
    try:
        yield context.pages[0]
    finally:
        context.close()


def wait_for_python(page):
    status = page.locator("#course-status")
    expect(status).to_have_attribute("data-python", "ready", timeout=PATIENCE_MS)


def run_all(page):
    """Run every cell, and wait for the last one. Cells that an error cancels lose their star."""
    menu(page, "Run", "Run All Cells")
    wait_for_python(page)
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0, timeout=PATIENCE_MS)
